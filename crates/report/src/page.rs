//! The review for people: one HTML file that needs nothing else.

use std::collections::BTreeMap;

use serde::Serialize;
use tengen_session::review::{Diagram, Findings, Review};

use crate::notes;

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
struct Data<'a> {
    #[serde(flatten)]
    findings: &'a Findings,
    /// The position after each number of moves.
    frames: Vec<&'a Diagram>,
    /// By a move's number, the position before it, where that is not the previous frame.
    frames_before: BTreeMap<usize, &'a Diagram>,
    /// By a mistake's number, the owners in each of its better lines.
    better_owners: BTreeMap<usize, &'a [String]>,
    event: Option<&'a str>,
    stated_result: Option<&'a str>,
    caveat: Option<String>,
    credit: String,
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

fn data(review: &Review) -> Data<'_> {
    let mut frames = vec![&review.start];
    let (mut frames_before, mut better_owners) = (BTreeMap::new(), BTreeMap::new());
    for (diagrams, number) in review.diagrams.iter().zip(1..) {
        frames.push(&diagrams.after);
        if let Some(before) = &diagrams.before {
            frames_before.insert(number, before);
        }
        if let Some(owners) = &diagrams.better_owners {
            better_owners.insert(number, owners.as_slice());
        }
    }
    let warnings = review.findings.warnings.iter().map(|warning| format!(" Warning: {warning}."));
    Data {
        findings: &review.findings,
        frames,
        frames_before,
        better_owners,
        event: review.event.as_deref(),
        stated_result: review.stated_result.as_deref(),
        caveat: notes::caveat(review),
        credit: notes::credit(review) + &warnings.collect::<String>(),
    }
}
