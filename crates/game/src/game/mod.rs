//! One game: its rules, its komi and everything that has happened on the board.

mod handicap;
mod history;
mod legality;
mod setup;
#[cfg(test)]
mod tests;

use std::collections::HashMap;

use tengen_board::{Board, Color, Move, Size};

pub(crate) use self::setup::Setup;
pub use self::{handicap::HandicapError, legality::Violation, setup::SetupError};
use crate::{InvalidKomi, Rules};

/// A move and who made it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Turn {
    /// The player.
    pub color: Color,
    /// The stone or pass.
    pub mv: Move,
}

/// A position as the superko rules see it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Position {
    /// The [`Board::hash`] of its stones.
    pub hash: u64,
    /// Whose turn it was.
    pub to_move: Color,
}

/// A game of Go, from its first stone to the present.
///
/// Either colour may move at any time, and play may go on after two passes: GTP asks for both.
#[derive(Clone)]
pub struct Game {
    rules: Rules,
    rules_stated: bool,
    komi: Option<f32>,
    handicap: usize,
    trusts_inferred_handicap: bool,
    turns: Vec<Turn>,
    setups: Vec<Setup>,
    // The rest follows from the turns and set-ups.
    board: Board,
    to_move: Color,
    positions: Vec<Position>,
    /// How often each hash is in `positions`, which spares nearly every legality check a scan.
    seen: HashMap<u64, usize>,
    /// The boards of the first of `positions`, and of others at regular intervals.
    checkpoints: Vec<Board>,
}

impl Game {
    /// The length at which a game takes no more moves by [`force`](Self::force).
    pub const MAX_MOVES: usize = 200_000;

    /// An empty board, under Chinese rules until others are stated.
    pub fn new(size: Size) -> Self {
        let mut game = Self {
            rules: Rules::default(),
            rules_stated: false,
            komi: None,
            handicap: 0,
            trusts_inferred_handicap: false,
            turns: Vec::new(),
            setups: Vec::new(),
            board: Board::new(size),
            to_move: Color::Black,
            positions: Vec::new(),
            seen: HashMap::new(),
            checkpoints: Vec::new(),
        };
        game.replay();
        game
    }

    /// Starts again on an empty board of `size`. The rules and a komi that was set stay.
    pub fn restart(&mut self, size: Size) {
        self.handicap = 0;
        self.turns.clear();
        self.setups.clear();
        self.board = Board::new(size);
        self.replay();
    }

    /// The size of the board.
    pub fn size(&self) -> Size {
        self.board.size()
    }

    /// The present position. It allows suicide if the rules do.
    pub fn board(&self) -> &Board {
        &self.board
    }

    /// The rules in force.
    pub fn rules(&self) -> Rules {
        self.rules
    }

    /// Whether anybody chose the rules, as opposed to their being the default.
    pub fn rules_stated(&self) -> bool {
        self.rules_stated
    }

    /// States the rules. The moves so far stand, and so does a komi that was set.
    pub fn set_rules(&mut self, rules: Rules) {
        self.rules = rules;
        self.rules_stated = true;
        self.board.allow_suicide(rules.suicide);
    }

    /// The komi that was set, or else the rules' komi for an even or a handicap game.
    pub fn komi(&self) -> f32 {
        self.komi.unwrap_or_else(|| match self.counted_handicap() {
            0 => self.rules.default_komi,
            _ => self.rules.default_handicap_komi(),
        })
    }

    /// Sets the komi, for this game and those after a [`restart`](Self::restart).
    ///
    /// # Errors
    /// If it is not finite.
    pub fn set_komi(&mut self, komi: f32) -> Result<(), InvalidKomi> {
        if !komi.is_finite() {
            return Err(InvalidKomi);
        }
        // Adding zero turns -0 into 0, which prints without a sign.
        self.komi = Some(komi + 0.0);
        Ok(())
    }

    /// All that White gets beyond the board and the prisoners: komi and handicap compensation.
    pub fn white_bonus(&self) -> f32 {
        self.komi() + self.compensation() as f32
    }

    /// Whose turn it is.
    pub fn to_move(&self) -> Color {
        self.to_move
    }

    /// The moves so far, passes included, oldest first. Handicap and set-up stones are not moves.
    pub fn turns(&self) -> &[Turn] {
        &self.turns
    }

    /// Every position since stones were last set up, oldest first. The last is the present one.
    pub fn positions(&self) -> &[Position] {
        &self.positions
    }

    /// How many of the latest moves were passes.
    pub fn passes(&self) -> usize {
        self.turns_since_setup().iter().rev().take_while(|turn| turn.mv == Move::Pass).count()
    }

    /// How many stones `color` has captured.
    pub fn prisoners(&self, color: Color) -> usize {
        self.board.prisoners(color) as usize
    }
}

impl std::fmt::Debug for Game {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        let (rules, komi, moves) = (self.rules, self.komi(), self.turns.len());
        writeln!(f, "{rules}, komi {komi}, {moves} moves, {:?} to move", self.to_move)?;
        write!(f, "{}", self.board)
    }
}
