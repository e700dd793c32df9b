//! The review for an editor: the original SGF with everything in it, and more.

use std::fmt::Display;

use tengen_board::{Color, Move, Size};
use tengen_game::sgf::{self, Node, NodeId, Tree};
use tengen_session::review::annotations::OURS;
use tengen_session::review::{GameUnderReview, Review, ReviewedMove, main_line};
use tengen_session::wire::Vertex;

use crate::notes;

const VERSION: u32 = 1;
/// The losses from which a move is marked bad and very bad. Smaller mistakes are doubtful.
const BAD: f32 = 4.0;
const VERY_BAD: f32 = 10.0;
/// A node may have only one of these.
const MOVE_ANNOTATIONS: [&str; 4] = ["BM", "DO", "IT", "TE"];

pub(crate) fn annotated(game: &GameUnderReview, review: &Review) -> Tree {
    let (original, size) = (game.tree(), game.size());
    let mut tree = original.clone();
    let root = &mut tree[Tree::ROOT];
    root.set("CA", "UTF-8");
    root.add(OURS, format_args!("version:{VERSION}"));
    add_comment(root, &notes::credit(review));
    if let Some(caveat) = notes::caveat(review) {
        add_comment(root, &caveat);
    }
    for warning in &review.findings.warnings {
        add_comment(root, &format!("Tengen's warning: {warning}."));
    }

    let parents = [None].into_iter().chain(original.main_line().map(Some));
    for (parent, (id, moves)) in parents.zip(main_line(original)) {
        // No other move can stand in for a node that also sets up stones or holds further moves.
        let parent = parent.filter(|_| moves.len() == 1 && !original[id].sets_up());
        for mv in moves.filter_map(|index| review.findings.moves.get(index)) {
            mark(size, &mut tree[id], mv);
            if let Some(parent) = parent {
                add_lines(size, &mut tree, parent, id, mv);
            }
        }
    }
    tree
}

/// Writes the judgement of a move into its node.
fn mark(size: Size, node: &mut Node, mv: &ReviewedMove) {
    // Sabaki draws its graph from these.
    node.set("SBKV", format_args!("{:.2}", 100.0 * mv.after.black_win_rate));
    node.set("SBKS", format_args!("{:.2}", mv.after.black_lead));
    if !mv.mistake && !mv.good {
        return;
    }
    let (lost, best) = (mv.points_lost, &mv.best);
    let (name, value) = match lost {
        _ if mv.good => ("TE", "1"),
        VERY_BAD.. => ("BM", "2"),
        BAD.. => ("BM", "1"),
        _ => ("DO", ""),
    };
    if MOVE_ANNOTATIONS.iter().all(|name| node.get(name).is_none()) {
        add(node, name, value);
    }
    if mv.good {
        return add_comment(node, "Tengen: a good move, and hard to find.");
    }
    if let Some(best @ Move::Play(_)) = best.on(size) {
        let place = sgf::spell(size, best);
        if !node.values("LB").any(|label| label.starts_with(&place)) {
            add(node, "LB", format_args!("{place}:!"));
        }
    }
    add_comment(node, &format!("Tengen: this loses about {lost:.1} points. {best} is better."));
    if let Some(reason) = mv.reason() {
        add_comment(node, reason);
    }
}

/// The better moves branch off before the mistake at `id`, and its refutation after it.
fn add_lines(size: Size, tree: &mut Tree, parent: NodeId, id: NodeId, mv: &ReviewedMove) {
    let Some(details) = &mv.details else { return };
    let (number, color) = (mv.number, Color::from(mv.color));
    for (rank, better) in details.better.iter().enumerate() {
        let gain = color.sign() * (better.outlook.black_lead - mv.after.black_lead);
        let title = match rank {
            0 => format!("Tengen's choice for move {number}."),
            _ => format!("Tengen: also better than move {number}, by about {gain:.1} points."),
        };
        add_line(size, tree, parent, color, &better.line, &title);
    }
    if details.refutation.is_empty() {
        return;
    }
    let title = format!("Tengen's answer to move {number}.");
    if tree.children(id).next().is_some() {
        add_line(size, tree, id, color.opponent(), &details.refutation, &title);
    } else {
        // A line below the last move would become part of the game, so it branches off before it.
        let whole: Vec<_> = mv.played_line().cloned().collect();
        add_line(size, tree, parent, color, &whole, &title);
    }
}

fn add_line(
    size: Size,
    tree: &mut Tree,
    parent: NodeId,
    first: Color,
    line: &[Vertex],
    title: &str,
) {
    let (mut last, mut color) = (parent, first);
    for mv in line.iter().map_while(|vertex| vertex.on(size)) {
        let node = tree.add_child(last);
        tree[node].add(sgf::letter(color), sgf::spell(size, mv));
        if last == parent {
            add_comment(&mut tree[node], title);
            tree[node].add(OURS, format_args!("line:{}", line.len()));
        }
        (last, color) = (node, color.opponent());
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
