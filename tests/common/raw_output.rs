//! Comparing replies to `kata-raw-nn`, for the tests with KataGo and those with its recordings.

use std::path::{Path, PathBuf};

use tengen_net::tiny::Design;

/// For probabilities and ownership. Scores get ten times as much, relative to their size.
pub const TOLERANCE: f64 = 0.002;

/// What KataGo said with a generated network. A line is `commands -> last reply`,
/// with ` / ` between the commands.
pub fn recording(design: Design) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join(format!("gtp-fixtures/katago/{}.txt", design.name()))
}

/// Each number's field and difference. The words must agree, and so must the illegal moves.
pub fn differences<'a>(ours: &'a str, theirs: &str) -> Vec<(&'a str, f64)> {
    assert_eq!(ours.split_whitespace().count(), theirs.split_whitespace().count());
    let (mut field, mut differences) = ("", Vec::new());
    for (our, their) in ours.split_whitespace().zip(theirs.split_whitespace()) {
        let (Ok(a), Ok(b)) = (our.parse::<f64>(), their.parse::<f64>()) else {
            assert_eq!(our, their);
            field = our;
            continue;
        };
        let is_score = ["Lead", "Score", "Time"].iter().any(|part| field.contains(part));
        let scale = if is_score { 10.0 * b.abs().max(1.0) } else { 1.0 };
        differences.push((field, if our == their { 0.0 } else { (a - b).abs() / scale }));
    }
    differences
}
