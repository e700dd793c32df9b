//! Where in a file the question is put, and to whom.

use tengen_board::{Color, Move, Size};
use tengen_game::sgf::{NodeId, Tree};

use super::answer::{as_move, move_of, next_moves, right_nodes};
use super::comments;

/// No file leads up to its question with more moves. It also bounds the work on a whole game.
const MOST_LEAD_IN_MOVES: usize = 8;

/// The position that a file asks about.
pub(super) struct Question {
    /// The nodes that describe it, whose comments and marks count.
    pub nodes: Vec<NodeId>,
    /// How many moves of the main line come before it.
    pub lead_in: usize,
    /// The side to move, if anything tells.
    pub solver: Option<Color>,
    /// The nodes of the moves that the file tries in it, by either side.
    pub firsts: Vec<NodeId>,
}

impl Question {
    /// The question of a file whose stones are set up.
    pub fn find(tree: &Tree, size: Size) -> Self {
        let nodes: Vec<_> =
            tree.main_line().take_while(|&id| move_of(&tree[id]).is_none()).collect();
        let last_set_up = nodes.iter().copied().rfind(|&id| tree[id].sets_up());
        let firsts = next_moves(tree, last_set_up.unwrap_or(Tree::ROOT));
        let texts = nodes.iter().flat_map(|&id| comments::texts(&tree[id]));
        let said = texts.into_iter().find_map(|text| comments::side_in(&text));
        let player = nodes.iter().rev().find_map(|&id| tree[id].get("PL")).map(|text| {
            if matches!(text.trim(), "W" | "w" | "2") { Color::White } else { Color::Black }
        });

        let mut question = Self { nodes, lead_in: 0, solver: None, firsts };
        for _ in 0..lead_in(tree, size, &question.firsts, said) {
            let played = question.firsts[0];
            question.nodes.push(played);
            question.firsts = next_moves(tree, played);
            question.lead_in += 1;
        }
        // The variations outrank `PL`, which editors often leave as it was before the set-up.
        let movers: Vec<_> = question.firsts.iter().filter_map(|&id| mover(tree, id)).collect();
        let stated = [player, said].into_iter().flatten();
        let confirmed = stated.clone().find(|color| movers.contains(color));
        question.solver = confirmed.or(movers.first().copied()).or(stated.into_iter().next());
        question
    }

    /// The position after so many moves of a game.
    pub fn after(tree: &Tree, moves: usize, solver: Color) -> Self {
        let played = tree.main_line().filter(|&id| move_of(&tree[id]).is_some());
        let nodes = vec![played.take(moves).last().unwrap_or(Tree::ROOT)];
        Self { nodes, lead_in: moves, solver: Some(solver), firsts: Vec::new() }
    }

    pub fn texts(&self, tree: &Tree) -> Vec<String> {
        self.nodes.iter().flat_map(|&id| comments::texts(&tree[id])).collect()
    }
}

fn mover(tree: &Tree, id: NodeId) -> Option<Color> {
    move_of(&tree[id]).map(|(color, _)| color)
}

/// How many moves only lead up to the question. `said` is the side that the first comment calls on.
fn lead_in(tree: &Tree, size: Size, firsts: &[NodeId], said: Option<Color>) -> usize {
    let mut choices = firsts.to_vec();
    for count in 1..=MOST_LEAD_IN_MOVES {
        let [only] = choices[..] else { break };
        let Some((color, value)) = move_of(&tree[only]) else { break };
        choices = next_moves(tree, only);
        let Some(next) = choices.first().and_then(|&id| mover(tree, id)) else { break };
        let is_called_on =
            comments::texts(&tree[only]).any(|text| comments::side_called_on(&text) == Some(next));
        let is_first = count == 1;
        if is_first && as_move(size, &value) == Move::Pass {
            return 1;
        }
        if is_first && said == Some(color) {
            break;
        }
        if is_called_on || (is_first && said == Some(next)) {
            return count;
        }
        if is_first && next != color && is_graded_choice(tree, &choices, next) {
            return 1;
        }
    }
    0
}

/// Whether the file grades these moves of `color` as a solver's: some but not all lead to lines that
/// are marked right, and each of those lines ends with a move of that colour.
fn is_graded_choice(tree: &Tree, choices: &[NodeId], color: Color) -> bool {
    let right: Vec<_> = choices.iter().map(|&id| right_nodes(tree, id, color)).collect();
    right.iter().any(Vec::is_empty)
        && !right.iter().all(Vec::is_empty)
        && right.iter().flatten().all(|&id| mover(tree, id) == Some(color))
}
