//! Shortages of liberties, as they arise when the dame of a finished game are filled carelessly. A
//! chain that was safe can then be taken, by a snapback, a double snapback or a connect-and-die.

use rand::Rng;
use rand::rngs::SmallRng;
use rand::seq::IteratorRandom;
use tengen_board::{Board, Chain, Color, Point, PointMap};
use tengen_game::Game;
use tengen_puct::{Evaluator, Symmetry};

use crate::corpus::Moves;

/// A network is sure of a point whose ownership is beyond this.
const SURE: f32 = 0.8;

/// The end of a game, whose dame are filled one by one.
pub struct Filling {
    pub game: Game,
    /// The stones that lived at the end of the game, and those put on dame since.
    living: PointMap<Option<Color>>,
}

impl Filling {
    /// `None` unless the network is sure of every stone in the last position.
    pub fn new(record: &Moves, evaluator: &mut Evaluator) -> Option<Self> {
        let mut game = Game::new(record.size);
        record.replay_into(&mut game, record.turns.len());
        let opinion = evaluator.evaluate(&game, Color::Black, &[Symmetry::default()]).remove(0);
        let mut living = PointMap::default();
        for chain in game.board().chains() {
            let held = chain.stones().map(|it| chain.color().sign() * opinion.ownership(it));
            match held.sum::<f32>() / chain.size() as f32 {
                held if held > SURE => {
                    chain.stones().for_each(|it| living[it] = Some(chain.color()))
                }
                held if held > -SURE && chain.size() > 1 => return None,
                _ => {}
            }
        }
        Some(Self { game, living })
    }

    /// Gives a dame to either side, without an atari. Returns false if none is left.
    pub fn fill_one(&mut self, random: &mut SmallRng) -> bool {
        let (board, size) = (self.game.board(), self.game.size());
        let color = Color::BOTH[random.random_range(0..2)];
        let is_dame = |&point: &Point| {
            let touches = |color| size.neighbours(point).any(|it| self.living[it] == Some(color));
            let mut theirs = board.adjacent_chains(point, color.opponent());
            Color::BOTH.into_iter().all(touches)
                && board.liberties_after::<2>(color, point).len() > 1
                && theirs.all(|chain| chain.liberty_count() > 2)
        };
        let dame = board.empty_points().iter().copied().filter(is_dame).choose(random);
        dame.is_some_and(|point| {
            self.living[point] = Some(color);
            self.game.set_up(&[(point, Some(color))]).is_ok()
        })
    }

    /// The chains that lived, and are now short of liberties.
    pub fn short_chains<'a>(&self, board: &'a Board) -> Vec<Chain<'a>> {
        let has_lived = |chain: &Chain| chain.stones().all(|it| self.living[it].is_some());
        board
            .chains()
            .filter(|it| it.size() >= 3 && it.liberty_count() <= 3)
            .filter(has_lived)
            .collect()
    }
}
