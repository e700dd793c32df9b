//! The answer that a problem file gives, in any of the ways in which collections mark it.

use tengen_board::{Color, Move, Size};
use tengen_game::Fate;
use tengen_game::sgf::{self, Node, NodeId, Tree};

use super::comments::{self, Grade};
use crate::{Problem, Solution};

/// What the variations of a file say.
#[derive(Clone, Debug, Default)]
pub struct Answer {
    /// The first moves that it gives as right.
    pub moves: Vec<Move>,
    /// The comments on the question and on the right lines.
    texts: Vec<String>,
}

/// How a solution compares with the answer in the file.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Comparison {
    Same,
    /// One of the file's moves is among the solution's, but no fate could be told.
    SameMove,
    /// Likewise, but the fate is not one that the file claims.
    OtherFate,
    OtherMove,
    /// The file's moves are proved to fail, but for stones that it has not marked and may not mean.
    OtherTarget,
}

/// Which lines a file marks.
#[derive(Clone, Copy)]
pub(super) enum Marking {
    OnlyWrong,
    Other,
}

/// What the lines that begin with one move are marked as.
#[derive(Default)]
struct Lines {
    /// The nodes that are marked right.
    right: Vec<NodeId>,
    /// Whether any node is marked wrong, and whether some line gets to its end without such a one.
    has_wrong: bool,
    has_unrefuted: bool,
}

pub(super) fn move_of(node: &Node) -> Option<(Color, String)> {
    let of_color = |color| Some((color, node.get(sgf::letter(color))?.into_owned()));
    Color::BOTH.into_iter().find_map(of_color)
}

pub(super) fn as_move(size: Size, value: &str) -> Move {
    let points = sgf::points(size, value).unwrap_or_default();
    points.first().map_or(Move::Pass, |&point| point.into())
}

/// The nodes of the moves that can follow `node`. A variation may begin with just a comment.
pub(super) fn next_moves(tree: &Tree, node: NodeId) -> Vec<NodeId> {
    let children = |id| tree.children(id).collect::<Vec<_>>().into_iter().rev();
    let (mut found, mut pending) = (Vec::new(), Vec::from_iter(children(node)));
    while let Some(id) = pending.pop() {
        if move_of(&tree[id]).is_some() {
            found.push(id);
        } else if !tree[id].sets_up() {
            pending.extend(children(id));
        }
    }
    found
}

/// How a node is marked for the `solver`, by SGF's own annotations or by its comment.
pub(super) fn grade(node: &Node, solver: Color) -> Option<Grade> {
    let has = |name| node.get(name).is_some();
    let good_for = |color| if color == Color::Black { "GB" } else { "GW" };
    let is_own_move = has(sgf::letter(solver));
    if has("WV") || (is_own_move && has("BM")) {
        return Some(Grade::Wrong);
    }
    if let Some(grade) = comments::texts(node).find_map(|text| comments::grade(&text)) {
        return Some(grade);
    }
    if has(good_for(solver)) || has("CH") || (is_own_move && has("TE")) {
        return Some(Grade::Right);
    }
    has(good_for(solver.opponent())).then_some(Grade::Wrong)
}

/// The nodes from `first` on that are marked right for the `solver`.
pub(super) fn right_nodes(tree: &Tree, first: NodeId, solver: Color) -> Vec<NodeId> {
    Lines::after(tree, first, solver).right
}

/// Whether a node says that the problem is solved. `TE` and a node's name only praise a move, and the
/// line may go on.
pub(super) fn is_concluded(node: &Node, solver: Color) -> bool {
    let is_praise = node.get("TE").or(node.get("N")).is_some();
    let comment = node.get("C").and_then(|text| comments::grade(text.trim()));
    grade(node, solver) == Some(Grade::Right) && (!is_praise || comment == Some(Grade::Right))
}

/// Those of the moves at `nodes` that lead to a line marked right. If the file marks only wrong lines,
/// they are the rest. Otherwise, where nothing further is marked right, it is the first variation.
pub(super) fn right_among(
    tree: &Tree,
    nodes: &[NodeId],
    solver: Color,
    marking: Marking,
) -> Vec<NodeId> {
    let all: Vec<_> = nodes.iter().map(|&id| (id, Lines::after(tree, id, solver))).collect();
    let those = |is_wanted: fn(&Lines) -> bool| {
        all.iter().filter(move |(_, lines)| is_wanted(lines)).map(|&(id, _)| id)
    };
    let marked: Vec<_> = those(|lines| !lines.right.is_empty()).collect();
    match marking {
        Marking::OnlyWrong => those(|lines| lines.has_unrefuted).collect(),
        Marking::Other if marked.is_empty() => those(|it| it.has_unrefuted).take(1).collect(),
        Marking::Other => marked,
    }
}

impl Marking {
    pub fn of(tree: &Tree, firsts: &[NodeId], solver: Color) -> Self {
        let all: Vec<_> = firsts.iter().map(|&id| Lines::after(tree, id, solver)).collect();
        let marks_right = all.iter().any(|lines| !lines.right.is_empty());
        let marks_wrong = all.iter().any(|lines| lines.has_wrong);
        if marks_wrong && !marks_right { Self::OnlyWrong } else { Self::Other }
    }
}

impl Lines {
    fn after(tree: &Tree, first: NodeId, solver: Color) -> Self {
        let mut lines = Self::default();
        let mut pending = vec![(first, false)];
        while let Some((id, mut is_refuted)) = pending.pop() {
            let node = &tree[id];
            // uliGo marks a wrong move with a triangle on its own stone.
            let own_move = node.get(sgf::letter(solver));
            let has_triangle = own_move.is_some_and(|mv| node.values("TR").any(|mark| mark == mv));
            match grade(node, solver) {
                Some(Grade::Right) => lines.right.push(id),
                Some(Grade::Wrong) if id == first => return Self { has_wrong: true, ..lines },
                Some(Grade::Wrong) => is_refuted = true,
                None => is_refuted |= has_triangle,
            }
            lines.has_wrong |= is_refuted;
            lines.has_unrefuted |= !is_refuted && tree.children(id).next().is_none();
            pending.extend(tree.children(id).map(|child| (child, is_refuted)));
        }
        lines
    }
}

impl Answer {
    /// `firsts` are the nodes of the solver's right first moves, and `question` the texts before them.
    pub(super) fn read(
        tree: &Tree,
        firsts: &[NodeId],
        solver: Color,
        size: Size,
        question: Vec<String>,
    ) -> Self {
        let mut answer = Self { moves: Vec::new(), texts: question };
        for &first in firsts {
            let mv = move_of(&tree[first]).map(|(_, value)| as_move(size, &value));
            answer.moves.extend(mv.filter(|mv| !answer.moves.contains(mv)));
            let right = right_nodes(tree, first, solver).into_iter();
            answer.texts.extend(right.flat_map(|id| comments::texts(&tree[id])));
        }
        answer
    }

    /// `None` if the file has no answer, or a proof was stopped before it came to the file's moves.
    pub fn compare(&self, problem: &Problem, solution: &Solution) -> Option<Comparison> {
        if self.moves.is_empty() {
            return None;
        }
        if !self.moves.iter().any(|mv| solution.moves.contains(mv)) {
            if !solution.conclusion.is_proof() {
                return Some(Comparison::OtherMove);
            }
            let is_idle = !problem.is_target_given() && problem.needs_no_move(solution);
            return match problem.has_a_guessed_target() || is_idle {
                true => (solution.has_all_moves || is_idle).then_some(Comparison::OtherTarget),
                false => solution.has_all_moves.then_some(Comparison::OtherMove),
            };
        }
        Some(match solution.conclusion.likely() {
            None => Comparison::SameMove,
            Some(fate) if self.fates(problem.success()).contains(&fate) => Comparison::Same,
            Some(_) => Comparison::OtherFate,
        })
    }

    /// The fates that would bear the file out. Unless it says more, that is any success.
    fn fates(&self, goal: Fate) -> Vec<Fate> {
        let mut fates = Vec::new();
        for text in &self.texts {
            let named = comments::fates_in(text);
            let partial = || named.iter().copied().filter(|it| matches!(it, Fate::Ko | Fate::Seki));
            let is_claimed = comments::is_a_caption(text) && partial().next().is_some();
            if !is_claimed && (named.contains(&goal) || partial().next().is_some()) {
                fates.push(goal);
            }
            fates.extend(partial());
        }
        if fates.is_empty() {
            fates = vec![goal, Fate::Seki, Fate::Ko];
        } else if fates.contains(&Fate::Alive) {
            // Books count a seki as life.
            fates.push(Fate::Seki);
        }
        fates
    }
}
