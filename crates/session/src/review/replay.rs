//! Reaching the positions of the game under review.

use tengen_game::sgf::Record;
use tengen_game::{Game, Turn};

use super::GameUnderReview;

/// Goes forward through a game without starting again for each position.
pub(crate) struct Replay<'a> {
    pub source: &'a GameUnderReview,
    game: Game,
    /// The index of the move whose set-up the game has had, if any.
    ready_for: Option<usize>,
}

impl<'a> Replay<'a> {
    pub fn new(source: &'a GameUnderReview) -> Self {
        Self { source, game: source.defaults.clone(), ready_for: None }
    }

    /// The game before the move at `index`.
    pub fn before(&mut self, index: usize) -> &Game {
        let GameUnderReview { tree, defaults, setups, .. } = self.source;
        let setups_up_to = |index| setups.partition_point(|&setup| setup <= index);
        let follows =
            self.ready_for.is_some_and(|ready| setups_up_to(ready) == setups_up_to(index));
        if !follows || self.game.turns().len() > index {
            let record = Record::from_tree_with(tree, defaults, Some(index + 1));
            self.game = record.expect("the whole game has been replayed before").game;
        }
        self.ready_for = Some(index);
        self.play_up_to(index)
    }

    pub fn after(&mut self, index: usize) -> &Game {
        self.before(index);
        self.play_up_to(index + 1)
    }

    fn play_up_to(&mut self, moves: usize) -> &Game {
        for &Turn { color, mv } in &self.source.turns()[self.game.turns().len()..moves] {
            self.game.force(color, mv).expect("the whole game has been replayed before");
        }
        &self.game
    }
}
