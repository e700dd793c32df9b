//! A problem's solution as a game tree, for an editor.

use tengen_board::{Color, Move};
use tengen_game::Game;
use tengen_game::sgf::{self, NodeId, Record, Tree};
use tengen_runtime::{Control, Effort, SearchSetup};

use crate::{Conclusion, Problem, Proofs, Solution};

/// So many wrong moves are refuted, and so many more right ones get a line of their own.
const MOST_VARIATIONS: usize = 4;

/// The position with the right lines, and then the tempting wrong moves with their refutations. Each
/// further line gets `effort`, and none is added once `control` is cancelled.
pub async fn solution_tree(
    problem: &Problem,
    solution: &Solution,
    setup: &SearchSetup,
    effort: Effort,
    control: Control,
) -> Tree {
    let (game, size) = (problem.game(), problem.game().size());
    let mut position = Game::from_board(game.board()).unwrap_or_else(|_| game.clone());
    position.set_rules(game.rules());
    let mut tree = Record::new(position).to_tree();
    let root = &mut tree[Tree::ROOT];
    root.remove("KM");
    root.set("PL", sgf::letter(game.to_move()));
    problem.target().iter().for_each(|stone| root.add("TR", sgf::spell(size, stone.into())));
    root.set("C", problem.describe(solution));

    let comment = |label: &str, of: &Solution| {
        format!("{label}. {}: {}.", problem.group_name(), of.conclusion)
    };
    let label = match solution.conclusion {
        Conclusion::Proof(fate) if fate == problem.failure() => "Wrong, like every move",
        Conclusion::Proof(_) => "Correct",
        Conclusion::Estimate(_) | Conclusion::Unknown => "Tengen's best guess",
    };
    add_line(&mut tree, game, &solution.line, &comment(label, solution));

    let mut others = Vec::new();
    if solution.conclusion.is_proof() && !solution.moves.contains(&Move::Pass) {
        let right = solution.moves.iter().copied().filter(|mv| solution.line.first() != Some(mv));
        others.extend(right.take(MOST_VARIATIONS));
    }
    if solution.has_all_moves {
        others.extend(tempting_moves(setup, problem, solution));
    }
    let proofs = Proofs::default();
    for mv in others {
        let mut next = problem.clone();
        if next.play(mv).is_err() {
            continue;
        }
        let answer = next.solve_with(&proofs, setup, effort, control.clone()).await;
        if control.is_cancelled() {
            break;
        }
        let is_right = solution.moves.contains(&mv);
        let comment = comment(if is_right { "Correct" } else { "Wrong" }, &answer);
        let first = add_line(&mut tree, game, &[&[mv], &answer.line[..]].concat(), &comment);
        if let Some(id) = first.filter(|_| !is_right) {
            tree[id].add("BM", 1);
        }
    }
    tree
}

/// The moves that fail although they look the likeliest.
fn tempting_moves(setup: &SearchSetup, problem: &Problem, solution: &Solution) -> Vec<Move> {
    let is_new = |mv: &Move| !solution.moves.contains(mv) && solution.line.first() != Some(mv);
    let likely = problem.likely_moves(setup).into_iter().map(Move::Play);
    likely.filter(is_new).take(MOST_VARIATIONS).collect()
}

/// Returns the node of the line's first move.
fn add_line(tree: &mut Tree, game: &Game, line: &[Move], comment: &str) -> Option<NodeId> {
    let colors =
        std::iter::successors(Some(game.to_move()), |color: &Color| Some(color.opponent()));
    let mut nodes = Vec::new();
    for (color, &mv) in colors.zip(line) {
        let node = tree.add_child(nodes.last().copied().unwrap_or(Tree::ROOT));
        tree[node].add(sgf::letter(color), sgf::spell(game.size(), mv));
        nodes.push(node);
    }
    tree[*nodes.last()?].add("C", comment);
    nodes.first().copied()
}
