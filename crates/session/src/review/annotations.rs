//! Taking a review's annotations out of a record, and leaving all that the user has added.
//!
//! A node says in its property `TG` what was added to it. Release 1 did not, and an editor may drop
//! the property, so the sentences of that release are also known by their words.

use tengen_game::sgf::{Node, NodeId, Tree};

/// Each value is `version:1`, `line:MOVES`, or a property and a value that were added, as in `BM:2`.
pub const OURS: &str = "TG";

pub(super) fn is_reviewed(tree: &Tree) -> bool {
    let root = &tree[Tree::ROOT];
    root.get(OURS).is_some() || root.values("C").any(|comment| comment.split("\n\n").any(is_credit))
}

/// The record without what a review added to it.
///
/// A line of ours is taken out if it is still a plain row of moves. One that does not state its
/// length must also satisfy `is_whole`, which is told its move's number and its length.
pub fn without_ours(tree: &Tree, is_whole: impl Fn(usize, usize) -> bool) -> Tree {
    let mut plain = Tree::new();
    let mut pending = vec![(Tree::ROOT, Tree::ROOT, true)];
    while let Some((from, to, is_main)) = pending.pop() {
        for (name, value) in users_part(&tree[from], is_main).properties() {
            plain[to].add(name, value);
        }
        for (place, child) in tree.children(from).enumerate() {
            let is_main = is_main && place == 0;
            // A line of ours stays if the user has made it the main line.
            if is_main || !is_our_line(tree, child, &is_whole) {
                pending.push((child, plain.add_child(to), is_main));
            }
        }
    }
    plain
}

fn is_our_line(tree: &Tree, first: NodeId, is_whole: impl Fn(usize, usize) -> bool) -> bool {
    const LONGEST_UNSTATED: usize = 10;
    let stated = tree[first]
        .values(OURS)
        .find_map(|value| value.strip_prefix("line:")?.parse::<usize>().ok());
    let number = tree[first].get("C").and_then(|comment| choice_for(&comment));
    let line = || std::iter::successors(Some(first), |&id| tree.children(id).next());
    let is_plain = |id| {
        users_part(&tree[id], true).properties().count() == 1 && tree.children(id).nth(1).is_none()
    };
    let has_its_length = match (stated, number) {
        (Some(moves), _) => line().count() == moves,
        (None, Some(number)) => {
            line().count() <= LONGEST_UNSTATED && is_whole(number, line().count())
        }
        (None, None) => false,
    };
    has_its_length && line().all(is_plain)
}

/// What the user wrote in a node. Only a node that `is_graphed` got the values for a graph from us.
fn users_part(node: &Node, is_graphed: bool) -> Node {
    let stated: Vec<_> = node.values(OURS).collect();
    let mut comment = node.values("C").collect::<Vec<_>>().join("\n\n");
    for text in stated.iter().filter_map(|value| value.strip_prefix("C:")) {
        comment = comment.replacen(text, "", 1);
    }
    let is_judged = stated.is_empty() && comment.split("\n\n").any(is_judgement);
    let is_ours = |name: &str, value: &str| match name {
        "C" | "CA" | OURS => true,
        "SBKV" | "SBKS" => is_graphed,
        _ if stated.iter().any(|it| it.split_once(':') == Some((name, value))) => true,
        "BM" | "DO" => is_judged,
        "LB" => is_judged && value.ends_with(":!"),
        _ => false,
    };
    let mut own = Node::default();
    for (name, value) in node.properties().filter(|(name, value)| !is_ours(name, value)) {
        own.add(name, value);
    }
    let is_users =
        |text: &&str| !is_judgement(text) && !is_credit(text) && choice_for(text).is_none();
    let paragraphs =
        comment.split("\n\n").filter(is_users).filter(|text| stated.is_empty() || !text.is_empty());
    let comment = paragraphs.collect::<Vec<_>>().join("\n\n");
    if !comment.trim().is_empty() {
        own.add("C", comment);
    }
    own
}

fn choice_for(text: &str) -> Option<usize> {
    text.strip_prefix("Tengen's choice for move ")?.strip_suffix('.')?.parse().ok()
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

fn is_credit(text: &str) -> bool {
    let network = text.strip_prefix("Reviewed by Tengen with the network ");
    network.is_some_and(|name| !name.contains(char::is_whitespace))
        || text.starts_with("Reviewed by Tengen without a network")
            && text.ends_with("gives much better ones.")
            && !text.contains('\n')
}
