//! A position as KataGo's networks of versions 8 to 17 expect it, from the side to move.
//!
//! The planes and globals for KataGo's clean-up phases and its button stay zero:
//! Tengen plays without them.

mod area;
mod cheap;
mod ladder;
#[cfg(test)]
mod tests;

use tengen_board::{Board, Point, Size};
use tengen_game::{Game, Scoring};
use tengen_mcts::GameState;
use tengen_net::{Header, Input};

pub use self::area::Area;
pub use self::cheap::{CheapFeatures, Purpose, white_bonus};
use self::ladder::LadderReader;
use crate::Symmetry;

const ON_BOARD: usize = 0;
/// The first of two planes: the stones of the side to move, then the opponent's.
const STONES: usize = 1;
/// The first of three planes, for stones with one, two and three liberties.
const LIBERTIES: usize = 3;
const KO_BAN: usize = 6;
/// The first of five planes, for the last five moves, newest first.
const MOVES: usize = 9;
/// The first of three planes, for stones caught in a ladder now, one move ago and two moves ago.
const LADDERED: usize = 14;
const LADDER_ATARIS: usize = 17;
/// The first of two planes: the area of the side to move, then the opponent's.
const AREA: usize = 18;

/// The boards from which those before any position of a search can be replayed.
#[derive(Clone)]
pub struct RecentBoards {
    /// The root, and the boards one and two moves before it where the game has them.
    boards: [Board; 3],
}

impl RecentBoards {
    pub fn of(game: &Game) -> Self {
        Self { boards: std::array::from_fn(|moves_ago| game.earlier_board(moves_ago)) }
    }

    /// Makes `board` the board `moves_ago` before `position`.
    fn recall(&self, position: &GameState, moves_ago: usize, board: &mut Board) {
        board.clone_from(&self.boards[moves_ago.saturating_sub(position.depth())]);
        let descent = &position.turns()[position.turns().len() - position.depth()..];
        for turn in &descent[..descent.len().saturating_sub(moves_ago)] {
            board.force(turn.color, turn.mv);
        }
    }
}

/// One thread's room for working out features.
pub struct Encoder {
    ladders: LadderReader,
    earlier: Board,
    assumes_suicide: bool,
}

impl Default for Encoder {
    fn default() -> Self {
        let earlier = Board::new(Size::STANDARD);
        Self { ladders: LadderReader::default(), earlier, assumes_suicide: false }
    }
}

impl Encoder {
    pub fn for_network(header: &Header) -> Self {
        Self { assumes_suicide: header.assumes_suicide, ..Self::default() }
    }

    pub fn encode(
        &mut self,
        past: &RecentBoards,
        position: &GameState,
        cheap: &CheapFeatures,
        symmetry: Symmetry,
        input: &mut Input,
    ) {
        let (board, player) = (position.board(), position.to_move());
        let size = board.size();
        input.globals = cheap.globals;
        if let Some(profile) = cheap.profile {
            input.metadata = profile.metadata(player, size);
        }
        input.planes.fill(1 << ON_BOARD);
        let mut set = |plane: usize, point: Point| {
            input.planes[symmetry.index(size, point)] |= 1 << plane;
        };

        for point in size.points() {
            let Some(color) = board.stone(point) else { continue };
            set(STONES + usize::from(color != player), point);
            if let liberties @ 1..=3 = board.liberty_count(point) {
                set(LIBERTIES + liberties - 1, point);
            }
        }
        cheap.banned.iter().for_each(|point| set(KO_BAN, point));
        for (age, turn) in position.turns().iter().rev().take(cheap.history).enumerate() {
            if let Some(point) = turn.mv.point() {
                set(MOVES + age, point);
            }
        }

        let mut ladders = self.ladders.read(board, player.opponent());
        ladders.ataris.iter().for_each(|point| set(LADDER_ATARIS, point));
        for moves_ago in 0..3 {
            // Where the history is too short, the oldest board in it is used again.
            if (1..=cheap.history).contains(&moves_ago) {
                past.recall(position, moves_ago, &mut self.earlier);
                ladders = self.ladders.read(&self.earlier, player);
            }
            ladders.caught.iter().for_each(|point| set(LADDERED + moves_ago, point));
        }

        if position.rules().scoring == Scoring::Area {
            let mut board = board;
            if self.assumes_suicide {
                self.earlier.clone_from(board);
                self.earlier.allow_suicide(true);
                board = &self.earlier;
            }
            let area = Area::estimate(board, position.rules().tax);
            for point in size.points() {
                if let Some(owner) = area.owners[point] {
                    set(AREA + usize::from(owner != player), point);
                }
            }
        }
    }
}
