//! The review for people: one HTML file that needs nothing else.

use serde_json::{Value, json};
use tengen_board::Color;
use tengen_game::sgf::Tree;

use crate::review::{Estimate, LEAST_MISTAKE};
use crate::{Review, annotate, json};

const HTML: &str = include_str!("../page/page.html");
const STYLE: &str = include_str!("../page/page.css");
/// One script, in an order in which each part needs only those before it.
const SCRIPTS: [&str; 4] = [
    include_str!("../page/common.js"),
    include_str!("../page/board.js"),
    include_str!("../page/graph.js"),
    include_str!("../page/page.js"),
];

pub(crate) fn html(review: &Review) -> String {
    // The file's text enters only as JSON, and without `<` it cannot close its element.
    let data = data(review).to_string().replace('<', "\\u003c");
    HTML.replacen("/* style */", STYLE, 1).replacen("/* script */", &SCRIPTS.concat(), 1).replacen(
        "/* data */",
        &data,
        1,
    )
}

fn data(review: &Review) -> Value {
    let tree = &review.subject.tree;
    let nodes = annotate::move_nodes(tree).map(|(_, node)| node);
    let comments = [Tree::ROOT].into_iter().chain(nodes).map(|node| tree[node].get("C"));
    let estimates = [&review.start].into_iter().chain(review.moves.iter().map(|mv| &mv.after));
    let frames =
        estimates.zip(comments).map(|(estimate, comment)| frame(estimate, comment.as_deref()));
    let particulars = ["EV", "DT"].into_iter().filter_map(|name| review.subject.info(name));

    let mut data = json::findings(review);
    data["frames"] = frames.collect();
    data["particulars"] = particulars.collect();
    let warnings = review.warnings().map(|warning| format!(" Warning: {warning}."));
    data["caveat"] = (review.caveat() + &warnings.collect::<String>()).into();
    data["least_mistake"] = LEAST_MISTAKE.into();
    data
}

/// One character a point: `X`, `O` or `.` for the stones, and `0` to `8` from White's to Black's.
fn frame(estimate: &Estimate, comment: Option<&str>) -> Value {
    let stone = |stone: &Option<Color>| match stone {
        Some(Color::Black) => 'X',
        Some(Color::White) => 'O',
        None => '.',
    };
    let owner = |owner: &f32| char::from(b'0' + (4.0 * (owner + 1.0)).round().min(8.0) as u8);
    json!({
        "stones": estimate.stones.iter().map(stone).collect::<String>(),
        "owners": estimate.black_ownership.iter().map(owner).collect::<String>(),
        "prisoners": [estimate.prisoners.black, estimate.prisoners.white],
        "comment": comment,
    })
}
