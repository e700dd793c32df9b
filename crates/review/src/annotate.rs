//! The review for an editor: the original SGF with everything in it, and more.

use tengen_board::{Color, Move, Size};
use tengen_game::sgf::{self, Node, NodeId, Tree};

use crate::Review;
use crate::review::Judgement;

/// The losses from which a move is marked bad and very bad. Smaller mistakes are doubtful.
const BAD: f32 = 4.0;
const VERY_BAD: f32 = 10.0;
/// A node may have only one of these.
const MOVE_ANNOTATIONS: [&str; 4] = ["BM", "DO", "IT", "TE"];

pub(crate) fn tree(review: &Review) -> Tree {
    let original = &review.subject.tree;
    let size = review.subject.record.game.size();
    let mut tree = original.clone();
    tree[Tree::ROOT].set("CA", "UTF-8");
    add_comment(&mut tree[Tree::ROOT], &review.caveat());
    for warning in review.warnings() {
        add_comment(&mut tree[Tree::ROOT], &format!("Tengen's warning: {warning}."));
    }

    for ((parent, id), judgement) in move_nodes(original).zip(&review.moves) {
        // Sabaki draws its graph from these.
        tree[id].set("SBKV", format_args!("{:.2}", 100.0 * judgement.after.black_win_rate));
        tree[id].set("SBKS", format_args!("{:.2}", judgement.after.black_lead));
        if judgement.is_mistake() {
            mark(&mut tree[id], size, judgement);
            let (lost, best) = (judgement.points_lost, review.vertex(judgement.best()));
            add_comment(
                &mut tree[id],
                &format!("Tengen: this loses about {lost:.1} points. {best} is better."),
            );
            parent.into_iter().for_each(|parent| add_line(&mut tree, parent, size, judgement));
        }
    }
    tree
}

/// The node of each move of the main line, after the node from which another move could branch in
/// its place. There is none such for a node that also sets up stones or holds further moves.
pub(crate) fn move_nodes(tree: &Tree) -> impl Iterator<Item = (Option<NodeId>, NodeId)> {
    let parents = [None].into_iter().chain(tree.main_line().map(Some));
    parents.zip(tree.main_line()).flat_map(|(parent, id)| {
        let count =
            |names: &[&str]| tree[id].properties().filter(|(name, _)| names.contains(name)).count();
        let moves = count(&["B", "W"]);
        let is_plain = moves == 1 && count(&["AB", "AW", "AE"]) == 0;
        std::iter::repeat_n((parent.filter(|_| is_plain), id), moves)
    })
}

fn mark(node: &mut Node, size: Size, judgement: &Judgement) {
    if MOVE_ANNOTATIONS.iter().all(|name| node.get(name).is_none()) {
        match judgement.points_lost {
            VERY_BAD.. => node.add("BM", 2),
            BAD.. => node.add("BM", 1),
            _ => node.add("DO", ""),
        }
    }
    let best = sgf::spell(size, judgement.best());
    if judgement.best() != Move::Pass && !node.values("LB").any(|label| label.starts_with(&best)) {
        node.add("LB", format_args!("{best}:!"));
    }
}

fn add_line(tree: &mut Tree, parent: NodeId, size: Size, judgement: &Judgement) {
    let first: Color = judgement.turn.color;
    let colors = [first, first.opponent()].into_iter().cycle();
    let mut last = parent;
    for (color, &mv) in colors.zip(&judgement.best_line) {
        let node = tree.add_child(last);
        tree[node].add(sgf::letter(color), sgf::spell(size, mv));
        if last == parent {
            tree[node].add("C", format_args!("Tengen's choice for move {}.", judgement.number));
        }
        last = node;
    }
}

fn add_comment(node: &mut Node, text: &str) {
    let mut paragraphs: Vec<_> = node.values("C").map(|comment| comment.into_owned()).collect();
    paragraphs.push(text.into());
    node.set("C", paragraphs.join("\n\n"));
}

/// The tree without what a review has added to it. A better line that is a plain row of moves is
/// taken out if `is_whole` says so of its move's number and its length.
pub(crate) fn without_ours(tree: &Tree, is_whole: impl Fn(usize, usize) -> bool) -> Tree {
    let mut plain = Tree::new();
    let mut pending = vec![(Tree::ROOT, Tree::ROOT)];
    while let Some((from, to)) = pending.pop() {
        plain[to] = own_part(&tree[from]);
        for child in tree.children(from) {
            if !better_line(tree, child).is_some_and(|(number, length)| is_whole(number, length)) {
                pending.push((child, plain.add_child(to)));
            }
        }
    }
    plain
}

/// The move's number and the length, if an untouched line of ours begins at `first`.
fn better_line(tree: &Tree, first: NodeId) -> Option<(usize, usize)> {
    let comment = tree[first].get("C")?;
    let number =
        comment.strip_prefix("Tengen's choice for move ")?.strip_suffix('.')?.parse().ok()?;
    let line = || std::iter::successors(Some(first), |&id| tree.children(id).next());
    let is_plain = |id| {
        tree[id].properties().count() == 1 + usize::from(id == first)
            && tree.children(id).nth(1).is_none()
    };
    line().all(is_plain).then(|| (number, line().count()))
}

fn own_part(node: &Node) -> Node {
    let comment = node.values("C").collect::<Vec<_>>().join("\n\n");
    let is_judged = comment.split("\n\n").any(is_judgement);
    let is_ours = |name: &str, value: &str| match name {
        "C" | "CA" | "SBKV" | "SBKS" => true,
        "BM" | "DO" => is_judged,
        "LB" => is_judged && value.ends_with(":!"),
        _ => false,
    };
    let mut own = Node::default();
    for (name, value) in node.properties().filter(|(name, value)| !is_ours(name, value)) {
        own.add(name, value);
    }
    let paragraphs = comment.split("\n\n").filter(|text| !is_judgement(text) && !is_caveat(text));
    let comment = paragraphs.collect::<Vec<_>>().join("\n\n");
    if !comment.is_empty() {
        own.add("C", comment);
    }
    own
}

/// Every word is checked, since somebody may have written on in the same paragraph.
fn is_judgement(text: &str) -> bool {
    let middle = text
        .strip_prefix("Tengen: this loses about ")
        .and_then(|it| it.strip_suffix(" is better."));
    let parts = middle.and_then(|middle| middle.split_once(" points. "));
    parts.is_some_and(|(lost, best)| {
        lost.parse::<f32>().is_ok() && !best.contains(char::is_whitespace)
    })
}

fn is_caveat(text: &str) -> bool {
    let network = text.strip_prefix("Reviewed by Tengen with the network ");
    network.is_some_and(|name| !name.contains(char::is_whitespace))
        || text.starts_with("Reviewed by Tengen without a network")
            && text.ends_with("gives much better ones.")
            && !text.contains('\n')
}
