//! The JSON of a stored review, as any release wrote it.

use std::path::Path;

use serde::Deserialize;
use tengen_board::Color;
use tengen_game::sgf;
use tengen_io::Digest;
use tengen_session::review::{GameUnderReview, ListedMistake, Method};

use super::header::{Digests, Effort};
use super::source::fingerprint;

/// Release 2's built-in network and the multiply-adds of one evaluation, which its reviews do not state.
const RELEASE_2_NETWORK: (&str, u64) = ("tengen-b6c96-1", 92_439_552);

/// The fields that are read back. Those that a release did not write are empty.
#[derive(Default, Deserialize)]
#[serde(default)]
pub(super) struct StoredJson {
    pub source: String,
    pub game: usize,
    pub id: String,
    pub fingerprint: Option<String>,
    pub digests: Digests,
    pub effort: Effort,
    network: Option<String>,
    pub width: usize,
    pub height: usize,
    pub date: Option<String>,
    pub result: Option<String>,
    black: StoredPlayer,
    white: StoredPlayer,
    start: StoredOutlook,
    pub moves: Vec<StoredMove>,
}

#[derive(Default, Deserialize)]
#[serde(default)]
pub(super) struct StoredPlayer {
    pub name: Option<String>,
    pub worst: Vec<ListedMistake>,
}

#[derive(Default, Deserialize)]
struct StoredOutlook {
    black_lead: Option<f64>,
}

#[derive(Default, Deserialize)]
#[serde(default)]
pub(super) struct StoredMove {
    pub color: String,
    #[serde(rename = "move")]
    pub vertex: String,
    pub points_lost: Option<f64>,
    pub best: String,
    pub best_line: Vec<String>,
    pub unjudged: Option<String>,
    pub cause: Option<StoredCause>,
}

#[derive(Deserialize)]
pub(super) struct StoredCause {
    #[serde(default)]
    pub kind: String,
    pub text: String,
}

impl StoredJson {
    /// `None` unless the file is a review's JSON.
    pub fn read(path: &Path) -> Option<Self> {
        Self::of(&crate::read_file(path).ok()?)
    }

    fn of(contents: &[u8]) -> Option<Self> {
        let stored: Self = tengen_session::stored::parse(contents).ok()?;
        if stored.fingerprint.is_none() && stored.start.black_lead.is_none() {
            return None;
        }
        Some(stored)
    }

    pub fn player(&self, color: Color) -> &StoredPlayer {
        if color == Color::Black { &self.black } else { &self.white }
    }

    pub fn method(&self) -> Method {
        let Effort { playouts, seconds, multiply_adds, .. } = self.effort;
        let (name, cost) = RELEASE_2_NETWORK;
        let multiply_adds =
            multiply_adds.or((self.network.as_deref() == Some(name)).then_some(cost));
        Method { network: self.network.clone(), multiply_adds, playouts, seconds }
    }

    /// What tells its game from others. It is one of that game's [`keys`].
    pub fn key(&self) -> String {
        self.fingerprint.clone().unwrap_or_else(|| {
            let moves = self.moves.iter().map(|mv| format!("{}{}", mv.color, mv.vertex));
            let names = Color::BOTH.map(|color| self.player(color).name.clone());
            release_1_key((self.width, self.height), names, moves)
        })
    }

    /// Whether a file with this digest is a part of an earlier review, which a failed save has left.
    pub fn is_stale(&self, digest: Digest) -> bool {
        self.digests.replaced.contains(&digest.to_string())
    }
}

/// Each [`Entry::key`](super::Entry::key) that a review of this game may have.
pub fn keys(game: &GameUnderReview) -> [String; 2] {
    let size = game.size();
    let turns = game.turns().iter();
    let moves = turns.map(|turn| format!("{}{}", sgf::letter(turn.color), size.vertex(turn.mv)));
    let names = ["PB", "PW"].map(|property| game.info(property));
    [fingerprint(game).to_string(), release_1_key((size.width(), size.height()), names, moves)]
}

/// Whether this is the JSON of a review, by any release.
pub fn is_a_review(json: &[u8]) -> bool {
    StoredJson::of(json).is_some()
}

/// Release 1 kept no fingerprint, but its JSON has the board, the players and the moves.
fn release_1_key(
    (width, height): (usize, usize),
    names: [Option<String>; 2],
    moves: impl Iterator<Item = String>,
) -> String {
    let [black, white] = names.map(Option::unwrap_or_default);
    let moves: String = moves.collect();
    Digest::of(format!("{width}x{height}\n{black}\n{white}\n{moves}")).to_string()
}
