//! The review for people: one HTML file that needs nothing else.

use std::collections::BTreeMap;

use serde::Serialize;
use tengen_session::guess::Tolerance;
use tengen_session::review::{Diagram, Findings, Review};
use tengen_session::wire::Vertex;

use crate::notes;

/// The link to the index has a line to itself, which begins so.
const INDEX_LINK: &str = r#"<a id="index" "#;

/// What the page's script reads. `review/data.js` has the same type.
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
    /// By a mistake's number, the empty points that were not allowed, each with the reason.
    forbidden: BTreeMap<usize, &'a [(Vertex, String)]>,
    /// For each move, what a guess in its place may lose.
    tolerances: Vec<Tolerance>,
    event: Option<&'a str>,
    stated_result: Option<&'a str>,
    caveat: Option<String>,
    credit: String,
}

pub(crate) fn html(review: &Review, index: Option<&str>) -> String {
    let link = index.map(|name| format!(r#"{INDEX_LINK}href="{name}">All reviews</a>"#));
    tengen_page::review_page(&link.unwrap_or_default(), &embedded(&data(review)))
}

/// A page as it is to leave its folder.
pub fn without_its_index(page: &str) -> String {
    page.split_inclusive('\n').filter(|line| !line.starts_with(INDEX_LINK)).collect()
}

/// JSON for a `script` element. Without `<`, no text in it can close that element.
pub(crate) fn embedded(data: &impl Serialize) -> String {
    serde_json::to_string(data).expect("its keys are plain").replace('<', "\\u003c")
}

fn data(review: &Review) -> Data<'_> {
    let mut frames = vec![&review.start];
    let (mut frames_before, mut better_owners) = (BTreeMap::new(), BTreeMap::new());
    let mut forbidden = BTreeMap::new();
    for (diagrams, number) in review.diagrams.iter().zip(1..) {
        frames.push(&diagrams.after);
        if let Some(before) = &diagrams.before {
            frames_before.insert(number, before);
        }
        if let Some(owners) = &diagrams.better_owners {
            better_owners.insert(number, owners.as_slice());
            forbidden.insert(number, diagrams.forbidden.as_slice());
        }
    }
    let warnings = review.findings.warnings.iter().map(|warning| format!(" Warning: {warning}."));
    let losses = review.findings.moves.iter().map(|it| it.points_lost);
    Data {
        findings: &review.findings,
        frames,
        frames_before,
        better_owners,
        forbidden,
        tolerances: losses.map(Tolerance::after_losing).collect(),
        event: review.event.as_deref(),
        stated_result: review.stated_result.as_deref(),
        caveat: notes::caveat(review),
        credit: notes::credit(review) + &warnings.collect::<String>(),
    }
}
