//! The review for people: one HTML file that needs nothing else.

use std::collections::BTreeMap;

use serde::Serialize;
use tengen_board::Color;
use tengen_judge::Standing;

use crate::judgement::Frame;
use crate::source::main_line;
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

/// What the page's script reads. `common.js` has the same types.
#[derive(Serialize)]
struct Data {
    #[serde(flatten)]
    findings: json::Findings,
    /// The position after each number of moves.
    frames: Vec<FrameData>,
    /// By a move's number, the position before it, where that is not the previous frame.
    frames_before: BTreeMap<usize, FrameData>,
    /// By a mistake's number, the owners in each of its better lines.
    better_owners: BTreeMap<usize, Vec<String>>,
    event: Option<String>,
    stated_result: Option<String>,
    caveat: Option<String>,
    credit: String,
}

#[derive(Serialize)]
struct FrameData {
    stones: String,
    owners: String,
    prisoners: [usize; 2],
    comment: String,
}

pub(crate) fn html(review: &Review) -> String {
    let page = HTML.replacen("/* style */", &[THEME, STYLE].concat(), 1);
    let page = page.replacen("/* script */", &SCRIPTS.concat(), 1);
    page.replacen("/* data */", &embedded(&data(review)), 1)
}

/// JSON for a `script` element. Without `<`, no text in it can close that element.
pub(crate) fn embedded(data: &impl Serialize) -> String {
    serde_json::to_string(data).expect("its keys are plain").replace('<', "\\u003c")
}

fn data(review: &Review) -> Data {
    let positions = [&review.start].into_iter().chain(review.moves.iter().map(|mv| &mv.after));
    let frames = positions.zip(comments(review));
    let (mut frames_before, mut better_owners) = (BTreeMap::new(), BTreeMap::new());
    for judgement in &review.moves {
        if let Some(before) = &judgement.before {
            frames_before.insert(judgement.number, frame(review, before, &[]));
        }
        if judgement.fault().is_some() {
            let stones = &judgement.after.stones;
            let lines = judgement.better().map(|line| owners(review, stones, &line.standing));
            better_owners.insert(judgement.number, lines.collect());
        }
    }
    let warnings = review.warnings().map(|warning| format!(" Warning: {warning}."));
    Data {
        findings: json::Findings::of(review),
        frames: frames.map(|(position, comments)| frame(review, position, &comments)).collect(),
        frames_before,
        better_owners,
        event: review.source.info("EV"),
        stated_result: review.source.stated_result(),
        caveat: review.caveat(),
        credit: review.credit() + &warnings.collect::<String>(),
    }
}

/// The comments for each number of moves. Those of a node without a move go to the move before.
fn comments(review: &Review) -> Vec<Vec<String>> {
    let (tree, mut comments) = (&review.source.tree, vec![Vec::new(); review.moves.len() + 1]);
    for (id, moves) in main_line(tree) {
        if let Some(texts) = comments.get_mut(moves.end) {
            texts.extend(tree[id].values("C").map(|text| text.trim().to_owned()));
        }
    }
    comments
}

fn frame(review: &Review, position: &Frame, comments: &[String]) -> FrameData {
    let letter = |stone: &Option<Color>| match stone {
        Some(Color::Black) => 'X',
        Some(Color::White) => 'O',
        None => '.',
    };
    FrameData {
        stones: position.stones.iter().map(letter).collect(),
        owners: owners(review, &position.stones, &position.standing),
        prisoners: [position.prisoners.black, position.prisoners.white],
        comment: comments.join("\n\n"),
    }
}

/// One character a point: `0` to `8`, from White's to Black's.
fn owners(review: &Review, stones: &[Option<Color>], standing: &Standing) -> String {
    let mut black_ownership = standing.black_ownership.clone();
    for seki in &review.sekis {
        seki.clear_eyes(stones, &mut black_ownership);
    }
    let digit = |owner: &f32| char::from(b'0' + (4.0 * (owner + 1.0)).round().min(8.0) as u8);
    black_ownership.iter().map(digit).collect()
}
