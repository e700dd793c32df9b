//! Undoing and redoing, in which a person's move and Tengen's reply go together.

use tengen_board::Color;
use tengen_game::{Game, Turn};

/// The moves that were taken back, with the next one last.
#[derive(Default)]
pub(super) struct RedoStack(Vec<Turn>);

impl RedoStack {
    /// Takes back all but the first `moves` moves of the game.
    pub fn rewind(game: &mut Game, moves: usize) -> Self {
        let mut undone = Vec::new();
        while game.turns().len() > moves
            && let Some(turn) = game.undo()
        {
            undone.push(turn);
        }
        Self(undone)
    }

    /// Takes back up to `count` of `human`'s moves with all after them, and returns how many.
    pub fn undo(&mut self, game: &mut Game, human: Color, count: usize) -> usize {
        let (count, mut done) = (count.min(moves_of(game, human)), 0);
        while done < count
            && let Some(turn) = game.undo()
        {
            done += usize::from(turn.color == human);
            self.0.push(turn);
        }
        done
    }

    /// Plays up to `count` of `human`'s moves again with their replies, and returns how many.
    pub fn redo(&mut self, game: &mut Game, human: Color, count: usize) -> usize {
        let mut done = 0;
        while let Some(Turn { color, mv }) =
            self.0.pop_if(|turn| done < count || turn.color != human)
        {
            // Undoing has removed any setup between the moves, which may have made room for this one.
            if game.force(color, mv).is_err() {
                self.clear();
                break;
            }
            done += usize::from(color == human);
        }
        done
    }

    /// Keeps the rest of the moves only if `turn`, which was just played, was the next of them.
    pub fn follow(&mut self, turn: Turn) {
        if self.0.pop() != Some(turn) {
            self.clear();
        }
    }

    pub fn clear(&mut self) {
        self.0.clear();
    }
}

pub(super) fn moves_of(game: &Game, color: Color) -> usize {
    game.turns().iter().filter(|turn| turn.color == color).count()
}
