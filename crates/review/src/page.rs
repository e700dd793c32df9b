//! The review for people: one HTML file that needs nothing else.

use serde_json::{Value, json};
use tengen_board::Color;
use tengen_engine::critique::Standing;

use crate::judgement::Frame;
use crate::subject::{Replay, main_line};
use crate::{Review, json};

const HTML: &str = include_str!("../page/page.html");
pub(crate) const THEME: &str = include_str!("../page/theme.css");
const STYLE: &str = include_str!("../page/page.css");
/// One script, in an order in which each part needs only those before it.
const SCRIPTS: [&str; 7] = [
    include_str!("../page/common.js"),
    include_str!("../page/view.js"),
    include_str!("../page/board.js"),
    include_str!("../page/graph.js"),
    include_str!("../page/words.js"),
    include_str!("../page/quiz.js"),
    include_str!("../page/page.js"),
];

pub(crate) fn html(review: &Review) -> String {
    // The file's text enters only as JSON, and without `<` it cannot close its element.
    let data = data(review).to_string().replace('<', "\\u003c");
    let page = HTML.replacen("/* style */", &[THEME, STYLE].concat(), 1);
    page.replacen("/* script */", &SCRIPTS.concat(), 1).replacen("/* data */", &data, 1)
}

fn data(review: &Review) -> Value {
    let positions = [&review.start].into_iter().chain(review.moves.iter().map(|mv| &mv.after));
    let frames =
        positions.zip(comments(review)).map(|(position, comment)| frame(position, &comment));
    let mut data = json::findings(review);
    data["frames"] = frames.collect();
    data["event"] = review.subject.info("EV").into();
    data["stated_result"] = review.subject.stated_result().into();
    data["caveat"] = review.caveat().into();
    let warnings = review.warnings().map(|warning| format!(" Warning: {warning}."));
    data["credit"] = (review.credit() + &warnings.collect::<String>()).into();

    for (index, judgement) in review.moves.iter().enumerate().filter(|(_, it)| it.fault().is_some())
    {
        let entry = &mut data["moves"][index];
        for (rank, line) in judgement.better().enumerate() {
            entry["better"][rank]["owners"] = owners(&line.standing).into();
        }
        // A set-up may have come since the last frame.
        if review.subject.follows_a_setup(index) {
            let game = Replay::new(&review.subject).before(index).clone();
            entry["stones_before"] =
                stones(game.size().points().map(|point| game.board().stone(point))).into();
        }
    }
    data
}

/// The comments for each number of moves. Those of a node without a move go to the move before.
fn comments(review: &Review) -> Vec<Vec<String>> {
    let (tree, mut comments) = (&review.subject.tree, vec![Vec::new(); review.moves.len() + 1]);
    for (id, moves) in main_line(tree) {
        if let Some(texts) = comments.get_mut(moves.end) {
            texts.extend(tree[id].values("C").map(|text| text.trim().to_owned()));
        }
    }
    comments
}

fn frame(position: &Frame, comments: &[String]) -> Value {
    json!({
        "stones": stones(position.stones.iter().copied()),
        "owners": owners(&position.standing),
        "prisoners": [position.prisoners.black, position.prisoners.white],
        "comment": comments.join("\n\n"),
    })
}

/// One character a point: `X`, `O` or `.`.
fn stones(stones: impl Iterator<Item = Option<Color>>) -> String {
    stones
        .map(|stone| stone.map_or('.', |color| if color == Color::Black { 'X' } else { 'O' }))
        .collect()
}

/// One character a point: `0` to `8`, from White's to Black's.
fn owners(standing: &Standing) -> String {
    let digit = |owner: &f32| char::from(b'0' + (4.0 * (owner + 1.0)).round().min(8.0) as u8);
    standing.black_ownership.iter().map(digit).collect()
}
