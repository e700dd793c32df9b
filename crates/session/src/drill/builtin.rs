//! The problems that come with Tengen. `tengen-train problems` makes them.

use tengen_board::Size;
use tengen_game::Game;
use tengen_game::sgf::{self, Record};

use super::Card;
use super::card::problem_id;

/// Problems of one grade.
#[derive(Clone, Copy)]
pub struct Collection {
    pub title: &'static str,
    sgf: &'static str,
}

impl Collection {
    /// The easiest comes first. People know them by their numbers, from 1.
    pub const ALL: [Self; 6] = [
        Self { title: "First captures", sgf: include_str!("../../problems/1.sgf") },
        Self { title: "Beginner", sgf: include_str!("../../problems/2.sgf") },
        Self { title: "Elementary", sgf: include_str!("../../problems/3.sgf") },
        Self { title: "Intermediate", sgf: include_str!("../../problems/4.sgf") },
        Self { title: "Advanced", sgf: include_str!("../../problems/5.sgf") },
        Self { title: "Dan level", sgf: include_str!("../../problems/6.sgf") },
    ];

    pub fn of_grade(grade: usize) -> Option<Self> {
        Self::ALL.get(grade.checked_sub(1)?).copied()
    }

    /// The ids of its cards. Each problem is set up in its root, so no group has to be looked for.
    pub fn ids(self) -> Vec<String> {
        let usual = Game::new(Size::STANDARD);
        let trees = sgf::Collection::new(self.sgf.as_bytes()).flatten();
        let starts = trees.flat_map(|tree| Record::from_tree_with(&tree, &usual, Some(1)));
        starts.map(|start| problem_id(&start.game)).collect()
    }

    pub fn cards(self) -> Vec<Result<Card, String>> {
        Card::all_in(self.sgf.as_bytes(), self.title)
    }
}
