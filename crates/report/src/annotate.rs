//! The review for an editor: the original SGF with everything in it, and more.

use std::fmt::Display;

use tengen_board::{Color, Move};
use tengen_game::sgf::{self, Node, NodeId, Tree};

use crate::Review;
use crate::judgement::{Grade, Judgement};
use crate::source::{main_line, sets_up};
use crate::strip::OURS;

const VERSION: u32 = 1;
/// The losses from which a move is marked bad and very bad. Smaller mistakes are doubtful.
const BAD: f32 = 4.0;
const VERY_BAD: f32 = 10.0;
/// A node may have only one of these.
const MOVE_ANNOTATIONS: [&str; 4] = ["BM", "DO", "IT", "TE"];

pub(crate) fn tree(review: &Review) -> Tree {
    let original = &review.source.tree;
    let mut tree = original.clone();
    let root = &mut tree[Tree::ROOT];
    root.set("CA", "UTF-8");
    root.add(OURS, format_args!("version:{VERSION}"));
    let warnings = review.warnings().map(|warning| format!("Tengen's warning: {warning}."));
    for text in [review.credit()].into_iter().chain(review.caveat()).chain(warnings) {
        add_comment(root, &text);
    }

    let parents = [None].into_iter().chain(original.main_line().map(Some));
    for (parent, (id, moves)) in parents.zip(main_line(original)) {
        // No other move can stand in for a node that also sets up stones or holds further moves.
        let parent = parent.filter(|_| moves.len() == 1 && !sets_up(&original[id]));
        for judgement in moves.filter_map(|index| review.moves.get(index)) {
            judge(review, &mut tree[id], judgement);
            add_lines(review, &mut tree, parent, id, judgement);
        }
    }
    tree
}

fn judge(review: &Review, node: &mut Node, judgement: &Judgement) {
    // Sabaki draws its graph from these.
    node.set("SBKV", format_args!("{:.2}", 100.0 * judgement.after.standing.black_win_rate));
    node.set("SBKS", format_args!("{:.2}", judgement.after.standing.black_lead));
    let (lost, best) = (judgement.points_lost, judgement.best());
    let (mark, value) = match (judgement.grade, lost) {
        (Grade::Plain | Grade::Unclear | Grade::Unjudged(_), _) => return,
        (Grade::Good, _) => ("TE", "1"),
        (Grade::Mistake, VERY_BAD..) => ("BM", "2"),
        (Grade::Mistake, BAD..) => ("BM", "1"),
        (Grade::Mistake, _) => ("DO", ""),
    };
    if MOVE_ANNOTATIONS.iter().all(|name| node.get(name).is_none()) {
        add(node, mark, value);
    }
    if judgement.grade == Grade::Good {
        return add_comment(node, "Tengen: a good move, and hard to find.");
    }
    let place = sgf::spell(review.source.record.game.size(), best);
    if best != Move::Pass && !node.values("LB").any(|label| label.starts_with(&place)) {
        add(node, "LB", format_args!("{place}:!"));
    }
    add_comment(
        node,
        &format!("Tengen: this loses about {lost:.1} points. {} is better.", review.vertex(best)),
    );
    if let Some(reason) = review.reason(judgement) {
        add_comment(node, &reason);
    }
}

/// The better moves branch off before the mistake at `id`, and its refutation after it.
fn add_lines(
    review: &Review,
    tree: &mut Tree,
    parent: Option<NodeId>,
    id: NodeId,
    judgement: &Judgement,
) {
    let (Some(critique), Some(parent)) = (judgement.fault(), parent) else { return };
    let Judgement { number, turn, .. } = *judgement;
    for (rank, line) in judgement.better().enumerate() {
        let title = match rank {
            0 => format!("Tengen's choice for move {number}."),
            _ => format!(
                "Tengen: also better than move {number}, by about {:.1} points.",
                critique.gain(line)
            ),
        };
        add_line(review, tree, parent, turn.color, &line.moves, &title);
    }
    let title = format!("Tengen's answer to move {number}.");
    match &critique.played.moves[..] {
        [] | [_] => {}
        // A line below the last move would become part of the game, so it branches off before it.
        whole if tree.children(id).next().is_none() => {
            add_line(review, tree, parent, turn.color, whole, &title)
        }
        [_, answer @ ..] => add_line(review, tree, id, turn.color.opponent(), answer, &title),
    }
}

fn add_line(
    review: &Review,
    tree: &mut Tree,
    parent: NodeId,
    first: Color,
    moves: &[Move],
    title: &str,
) {
    let mut last = parent;
    for (color, &mv) in [first, first.opponent()].into_iter().cycle().zip(moves) {
        let node = tree.add_child(last);
        tree[node].add(sgf::letter(color), sgf::spell(review.source.record.game.size(), mv));
        if last == parent {
            add_comment(&mut tree[node], title);
            tree[node].add(OURS, format_args!("line:{}", moves.len()));
        }
        last = node;
    }
}

fn add(node: &mut Node, name: &str, value: impl Display) {
    node.add(name, &value);
    node.add(OURS, format_args!("{name}:{value}"));
}

fn add_comment(node: &mut Node, text: &str) {
    let mut paragraphs: Vec<_> = node.values("C").map(|comment| comment.into_owned()).collect();
    if paragraphs.iter().flat_map(|it| it.split("\n\n")).all(|paragraph| paragraph != text) {
        paragraphs.push(text.into());
        node.set("C", paragraphs.join("\n\n"));
    }
    node.add(OURS, format_args!("C:{text}"));
}
