//! What follows from the moves and set-ups, and how it is wound back.

use std::collections::hash_map::Entry;

use tengen_board::{Board, Color};

use super::{Game, Position, Turn};

/// A board is kept after every so many moves, so that an undo never replays more than that.
const CHECKPOINT_MOVES: usize = 256;

impl Game {
    /// Takes back the last move, and any set-up made since. `None` if no move has been made.
    pub fn undo(&mut self) -> Option<Turn> {
        let turn = self.turns.pop()?;
        let kept = self.setups.partition_point(|setup| setup.after_turns <= self.turns.len());
        self.setups.truncate(kept);
        if self.positions.len() > 1 {
            self.step_back();
        } else {
            self.replay();
        }
        self.set_turn(turn.color);
        Some(turn)
    }

    /// The board so many moves ago, or the first since stones were last set up if that is later.
    pub fn earlier_board(&self, moves_ago: usize) -> Board {
        match moves_ago {
            0 => self.board.clone(),
            _ => self.board_after(self.turns_since_setup().len().saturating_sub(moves_ago)),
        }
    }

    /// The board after so many of the moves since stones were last set up.
    fn board_after(&self, moves: usize) -> Board {
        let checkpoint = moves / CHECKPOINT_MOVES;
        let mut board = self.checkpoints[checkpoint].clone();
        board.allow_suicide(self.rules.suicide);
        for turn in &self.turns_since_setup()[checkpoint * CHECKPOINT_MOVES..moves] {
            board.force(turn.color, turn.mv);
        }
        board
    }

    pub(super) fn turns_since_setup(&self) -> &[Turn] {
        &self.turns[self.turns.len() + 1 - self.positions.len()..]
    }

    pub(super) fn record(&mut self, turn: Turn) {
        self.turns.push(turn);
        self.apply(turn);
    }

    pub(super) fn forget_earlier_positions(&mut self) {
        self.positions.clear();
        self.seen.clear();
        self.checkpoints.clear();
        self.remember_position();
    }

    pub(super) fn set_turn(&mut self, color: Color) {
        self.to_move = color;
        if let Some(present) = self.positions.last_mut() {
            present.to_move = color;
        }
    }

    /// Rebuilds everything from the moves and set-ups.
    pub(super) fn replay(&mut self) {
        self.board = Board::new(self.size());
        self.board.allow_suicide(self.rules.suicide);
        self.to_move = Color::Black;
        self.forget_earlier_positions();

        let setups = std::mem::take(&mut self.setups);
        let mut pending = setups.iter().peekable();
        for played in 0..=self.turns.len() {
            while let Some(setup) = pending.next_if(|setup| setup.after_turns == played) {
                self.apply_setup(setup);
            }
            if let Some(&turn) = self.turns.get(played) {
                self.apply(turn);
            }
        }
        self.setups = setups;
    }

    fn apply(&mut self, Turn { color, mv }: Turn) {
        self.board.force(color, mv);
        self.to_move = color.opponent();
        self.remember_position();
    }

    fn remember_position(&mut self) {
        if self.positions.len().is_multiple_of(CHECKPOINT_MOVES) {
            self.checkpoints.push(self.board.clone());
        }
        self.positions.push(Position { hash: self.board.hash(), to_move: self.to_move });
        *self.seen.entry(self.board.hash()).or_default() += 1;
    }

    /// Returns to the position before the present one, whose move is already off the record.
    fn step_back(&mut self) {
        self.positions.pop();
        if let Entry::Occupied(mut count) = self.seen.entry(self.board.hash()) {
            *count.get_mut() -= 1;
            if *count.get() == 0 {
                count.remove();
            }
        }
        let moves = self.positions.len() - 1;
        self.checkpoints.truncate(moves / CHECKPOINT_MOVES + 1);
        self.board = self.board_after(moves);
    }
}
