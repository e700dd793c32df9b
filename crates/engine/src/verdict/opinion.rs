//! A network's opinion of who gets each point, as further evidence of ownership.

use tengen_board::{Board, Color};
use tengen_game::Game;
use tengen_puct::{Evaluator, Symmetry};

use super::Deadline;
use super::ownership::Ownership;
use crate::Network;

/// The network's share in the ownership. It reads life and death far better than playouts, which
/// in turn are surer of what is settled, and of sekis: the share shrinks as they find one.
const WEIGHT: f32 = 0.75;
/// Each side moves first under two of these.
const SYMMETRIES: [[u8; 2]; 2] = [[0, 7], [3, 4]];

/// Blends the network's opinion into the playouts' `ownership`, if it knows the board and
/// can answer by the deadline.
pub(super) fn blend(
    network: &Network,
    board: &Board,
    deadline: Deadline,
    Ownership { black, seki, is_partial }: &mut Ownership,
) {
    let size = board.size();
    if !network.supports(size) {
        return;
    } else if !deadline.allows(network.batch_time(size) * SYMMETRIES.as_flattened().len() as u32) {
        *is_partial = true;
        return;
    }
    // A network is careless in a game that is decided, so it is shown an even one.
    let Ok(mut game) = Game::from_board(board) else { return };
    let black_lead: f32 = size.points().map(|point| black[point]).sum();
    game.set_komi(black_lead.floor() + 0.5).expect("ownership is finite");

    let mut evaluator = Evaluator::new(network.weights().clone());
    let weight = |point| WEIGHT * (1.0 - seki[point]);
    size.points().for_each(|point| black[point] *= 1.0 - weight(point));
    for (color, symmetries) in Color::BOTH.into_iter().zip(SYMMETRIES) {
        let share = color.sign() / SYMMETRIES.as_flattened().len() as f32;
        for evaluation in evaluator.evaluate(&game, color, &symmetries.map(Symmetry::new)) {
            size.points().for_each(|p| black[p] += share * weight(p) * evaluation.ownership(p));
        }
    }
}
