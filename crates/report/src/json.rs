//! The review for programs. Fields may be added, but none changes without a new `version`.

use serde::Serialize;
use tengen_session::review::Findings;
use tengen_storage::reviews::Header;

const VERSION: u32 = 1;

/// The whole file. `docs/review.md` describes the fields.
#[derive(Serialize)]
struct File<'a> {
    version: u32,
    #[serde(flatten)]
    header: &'a Header,
    #[serde(flatten)]
    findings: &'a Findings,
}

pub(crate) fn text(header: &Header, findings: &Findings) -> String {
    let file = File { version: VERSION, header, findings };
    serde_json::to_string_pretty(&file).expect("it has no maps") + "\n"
}
