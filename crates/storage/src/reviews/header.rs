//! The first fields of a review's JSON, which say whose review it is and what its files hold.

use serde::{Deserialize, Serialize};
use serde_json::Value;
use tengen_io::Digest;
use tengen_session::review::Method;

use super::SourceGame;
use super::source::fingerprint;

/// `docs/review.md` describes the fields.
#[derive(Serialize)]
pub struct Header {
    source: String,
    game: usize,
    id: String,
    fingerprint: String,
    pub(super) digests: Digests,
    effort: Effort,
}

/// The digests of the review's files, as they were written.
#[derive(Default, Serialize, Deserialize)]
#[serde(default)]
pub(super) struct Digests {
    /// This one is of all in the JSON but this field.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub json: Option<String>,
    pub sgf: Option<String>,
    pub html: Option<String>,
    /// These are of the earlier review's files that the other two were to replace. A file that still has one
    /// of these was left behind by a save that failed.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub replaced: Vec<String>,
}

/// How deep the review is, and of which record.
#[derive(Default, Serialize, Deserialize)]
#[serde(default)]
pub(super) struct Effort {
    pub playouts: Option<u64>,
    pub seconds: Option<f64>,
    pub multiply_adds: Option<u64>,
    /// The digest of all in the record.
    pub record: Option<String>,
}

impl Header {
    pub(super) fn new(source: &SourceGame, method: &Method, digests: Digests) -> Self {
        Self {
            source: source.origin.path.to_string_lossy().into(),
            game: source.origin.number.unwrap_or(1),
            id: source.origin.id().to_string(),
            fingerprint: fingerprint(&source.game).to_string(),
            digests,
            effort: Effort {
                playouts: method.playouts,
                seconds: method.seconds,
                multiply_adds: method.multiply_adds,
                record: Some(source.content().to_string()),
            },
        }
    }
}

/// The digest of all in a review's JSON but the place for that digest, whatever its layout.
pub(super) fn json_digest(text: &[u8]) -> Option<Digest> {
    let mut json: Value = serde_json::from_slice(text).ok()?;
    json.get_mut("digests")?.as_object_mut()?.remove("json");
    Some(Digest::of(json.to_string()))
}
