//! A network's opinion of who gets each point, as further evidence of ownership.

use std::sync::Arc;

use tengen_board::{Board, Color};
use tengen_game::Game;
use tengen_net::Network;
use tengen_puct::{Evaluator, Symmetry};
use tengen_runtime::pause;

use super::ownership::Ownership;
use super::params::EVIDENCE;
use crate::Deadline;

/// The symmetries under which the network sees the board, with Black to move and with White.
const SYMMETRIES: [[u8; 2]; 2] = [[0, 7], [3, 4]];
/// How many evaluations a verdict asks of a network.
pub const NETWORK_EVALUATIONS: u32 = SYMMETRIES.as_flattened().len() as u32;

/// Blends the network's opinion into the playouts' `ownership`.
pub(super) async fn blend(
    network: &Arc<Network>,
    board: &Board,
    deadline: &Deadline,
    Ownership { black, seki }: &mut Ownership,
) {
    let size = board.size();
    // A network is careless in a game that is decided, so it is shown an even one.
    let Ok(mut game) = Game::from_board(board) else { return };
    let black_lead: f32 = size.points().map(|point| black[point]).sum();
    game.set_komi(black_lead.floor() + 0.5).expect("ownership is finite");

    let mut evaluator = Evaluator::new(Arc::clone(network));
    let weight = |point| EVIDENCE.network_weight * (1.0 - seki[point]);
    for point in size.points() {
        black[point] *= 1.0 - weight(point);
    }
    for (color, symmetries) in Color::BOTH.into_iter().zip(SYMMETRIES) {
        pause().await;
        if deadline.must_stop() {
            return;
        }
        let share = color.sign() / NETWORK_EVALUATIONS as f32;
        for evaluation in evaluator.evaluate(&game, color, &symmetries.map(Symmetry::new)) {
            for point in size.points() {
                black[point] += share * weight(point) * evaluation.ownership(point);
            }
        }
    }
}
