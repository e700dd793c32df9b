//! Stones that are put on the board or taken off it without being played.

use tengen_board::{Board, Color, Point, PointSet};

use super::Game;

/// An edit of the position between two moves.
#[derive(Clone, Debug)]
pub(crate) struct Setup {
    pub after_turns: usize,
    pub stones: Vec<(Point, Option<Color>)>,
    pub to_move: Option<Color>,
}

/// Why a set-up was refused.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum SetupError {
    /// A point belongs to a board of another size.
    #[error("a set-up point is off the board")]
    OffBoard,
    /// A chain would be left without a liberty.
    #[error("the set-up leaves a chain without liberties")]
    NoLiberties,
}

impl Game {
    /// A game that starts from the stones on `board`, with Black to move.
    ///
    /// # Errors
    /// If a chain has no liberties.
    pub fn from_board(board: &Board) -> Result<Self, SetupError> {
        let stones = board.size().points().map(|point| (point, board.stone(point)));
        let mut game = Self::new(board.size());
        game.set_up(&stones.filter(|(_, stone)| stone.is_some()).collect::<Vec<_>>())?;
        Ok(game)
    }

    /// Puts stones on the board, or with `None` takes them off, at the start or in mid-game.
    /// Nothing is captured, and earlier positions no longer count for superko.
    ///
    /// # Errors
    /// If the result is no Go position. The game is then unchanged.
    pub fn set_up(&mut self, stones: &[(Point, Option<Color>)]) -> Result<(), SetupError> {
        if !stones.iter().all(|&(point, _)| self.size().contains(point)) {
            return Err(SetupError::OffBoard);
        }
        let mut board = self.board.clone();
        edit(&mut board, stones);
        let mut chains = self.size().points().filter_map(|point| board.chain(point));
        if chains.any(|chain| chain.liberty_count() == 0) {
            return Err(SetupError::NoLiberties);
        }
        // Of several entries for one point only the last counts, so one entry a point is kept.
        let touched: PointSet = stones.iter().map(|&(point, _)| point).collect();
        let edited = self.size().points().filter(|&point| touched.contains(point));
        self.record_setup(edited.map(|point| (point, board.stone(point))).collect(), None);
        Ok(())
    }

    /// Says whose turn it is.
    pub fn set_to_move(&mut self, color: Color) {
        self.record_setup(Vec::new(), Some(color));
    }

    pub(crate) fn setups(&self) -> &[Setup] {
        &self.setups
    }

    pub(super) fn record_setup(
        &mut self,
        stones: Vec<(Point, Option<Color>)>,
        to_move: Option<Color>,
    ) {
        let setup = Setup { after_turns: self.turns.len(), stones, to_move };
        self.apply_setup(&setup);
        match self.setups.last_mut().filter(|last| last.after_turns == setup.after_turns) {
            Some(last) => {
                last.stones.retain(|old| setup.stones.iter().all(|new| new.0 != old.0));
                last.stones.extend(setup.stones);
                last.to_move = setup.to_move.or(last.to_move);
            }
            None => self.setups.push(setup),
        }
    }

    pub(super) fn apply_setup(&mut self, setup: &Setup) {
        if !setup.stones.is_empty() {
            edit(&mut self.board, &setup.stones);
            self.forget_earlier_positions();
        }
        self.set_turn(setup.to_move.unwrap_or(self.to_move));
    }
}

fn edit(board: &mut Board, stones: &[(Point, Option<Color>)]) {
    for &(point, stone) in stones {
        board.set_stone(point, stone);
    }
}
