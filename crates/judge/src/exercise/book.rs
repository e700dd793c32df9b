//! A problem's variations as something to play through: the book's replies, and its verdicts.

use std::sync::Arc;

use tengen_board::{Color, Move, Size};
use tengen_game::sgf::{self, Node, NodeId, Tree};

use super::answer::{Marking, as_move, is_concluded, move_of, next_moves, right_among};

/// No more of a solution is shown.
const LONGEST_LINE: usize = 80;

/// The variations of a file that has some.
#[derive(Clone)]
pub struct Book {
    tree: Arc<Tree>,
    size: Size,
    solver: Color,
    marking: Marking,
    /// The nodes of the solver's first moves.
    firsts: Vec<NodeId>,
}

/// A move of the book.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct BookMove {
    pub mv: Move,
    /// Whether the solver is still on a right line after it.
    pub is_right: bool,
    node: NodeId,
}

impl Book {
    pub(super) fn new(
        tree: Arc<Tree>,
        size: Size,
        solver: Color,
        marking: Marking,
        firsts: Vec<NodeId>,
    ) -> Option<Self> {
        (!firsts.is_empty()).then_some(Self { tree, size, solver, marking, firsts })
    }

    /// The solver's moves `after` one of the book's, or else at the start. The right ones come first.
    pub fn choices(&self, after: Option<BookMove>) -> Vec<BookMove> {
        self.moves_of(self.solver, after)
    }

    /// The opponent's answer to a move of the solver's, unless the line ends there.
    pub fn reply(&self, to: BookMove) -> Option<BookMove> {
        let reply = self.moves_of(self.solver.opponent(), Some(to)).first().copied();
        // What is marked as a failure further on does not undo a move that is marked right.
        reply.filter(|reply| reply.is_right == to.is_right)
    }

    /// The first right line.
    pub fn solution(&self) -> Vec<Move> {
        let mut line = Vec::new();
        let mut last = None;
        while let Some(&choice) = self.choices(last).first().filter(|it| it.is_right)
            && line.len() < LONGEST_LINE
        {
            let reply = self.reply(choice);
            line.extend([choice.mv, reply.map_or(Move::Pass, |it| it.mv)]);
            last = reply.or(Some(choice));
        }
        line.pop_if(|mv| *mv == Move::Pass);
        line
    }

    /// The move's own node, and those that follow it without a move. They have its comments and marks.
    pub fn nodes(&self, of: BookMove) -> impl Iterator<Item = &Node> {
        let next = |&id: &NodeId| {
            self.tree.children(id).next().filter(|&child| move_of(&self.tree[child]).is_none())
        };
        std::iter::successors(Some(of.node), next).map(|id| &self.tree[id])
    }

    fn moves_of(&self, color: Color, after: Option<BookMove>) -> Vec<BookMove> {
        let is_over = |last: BookMove| self.nodes(last).any(|it| is_concluded(it, self.solver));
        let mut nodes = match after {
            None => self.firsts.clone(),
            Some(last) if last.is_right && is_over(last) => Vec::new(),
            Some(last) => next_moves(&self.tree, last.node),
        };
        nodes.retain(|&id| self.tree[id].get(sgf::letter(color)).is_some());
        let right = match after.is_none_or(|last| last.is_right) {
            true => right_among(&self.tree, &nodes, self.solver, self.marking),
            false => Vec::new(),
        };
        let book_move = |node: NodeId| {
            let mv = as_move(self.size, &move_of(&self.tree[node])?.1);
            Some(BookMove { mv, is_right: right.contains(&node), node })
        };
        let mut moves: Vec<_> = nodes.into_iter().filter_map(book_move).collect();
        moves.sort_by_key(|it| !it.is_right);
        moves
    }
}
