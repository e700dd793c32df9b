//! A finished review as plain data.
//!
//! [`Findings`] and all within it are also the body of a review's JSON file, which `docs/review.md`
//! describes, so fields may be added there but not changed. Those that an earlier release did not
//! write have defaults. Numbers are rounded as they are written.

use serde::{Deserialize, Serialize, Serializer};
use tengen_board::{Color, Size};
use tengen_judge::Standing;

use super::{Method, Phase};
use crate::marks::Mark;
use crate::wire::{Side, Vertex};

pub(super) const SHORTAGE: &str = "memory ran short, so some searches were shallow; raise --memory";

/// All that was found about a game, and the boards to show it on.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Review {
    pub findings: Findings,
    pub method: Method,
    /// The position before the first move.
    pub start: Diagram,
    /// The boards for each of the moves in `findings`.
    pub diagrams: Vec<MoveDiagrams>,
    pub event: Option<String>,
    /// The result in the record's own words.
    pub stated_result: Option<String>,
    /// A network that would see more, if a player is [stronger](Player::stronger) than this one.
    pub better_network: Option<String>,
    /// Whether a search had to stop deepening for lack of memory.
    pub ran_short: bool,
}

/// The game's particulars, and a judgement of each player and each move.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Findings {
    pub width: usize,
    pub height: usize,
    pub rules: String,
    #[serde(serialize_with = "rounded::<3, _>")]
    pub komi: f32,
    #[serde(default)]
    pub handicap: usize,
    pub date: Option<String>,
    pub result: Option<String>,
    /// Whether the last lead is the count of a finished game.
    #[serde(default)]
    pub counted: bool,
    pub network: Option<String>,
    /// What was repaired in the record, and whether memory ran short.
    #[serde(default)]
    pub warnings: Vec<String>,
    pub black: Player,
    pub white: Player,
    pub start: Outlook,
    pub moves: Vec<ReviewedMove>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Player {
    pub name: Option<String>,
    pub rank: Option<String>,
    /// The least loss, in points, that counts as this player's mistake.
    #[serde(default)]
    pub margin: f32,
    /// Whether the player seems too strong for the network.
    #[serde(default)]
    pub stronger: bool,
    /// The share of the player's moves that the network would have thought of.
    pub agreement: Option<f64>,
    /// The worst mistakes, the largest first.
    pub worst: Vec<ListedMistake>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct ListedMistake {
    pub number: usize,
    /// The numbers of that player's smaller mistakes in the same fight.
    #[serde(default)]
    pub repeats: Vec<usize>,
}

/// How a position stands.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Outlook {
    #[serde(serialize_with = "rounded::<3, _>")]
    pub black_win_rate: f32,
    #[serde(serialize_with = "rounded::<1, _>")]
    pub black_lead: f32,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct ReviewedMove {
    /// Moves are numbered from 1.
    pub number: usize,
    pub color: Side,
    #[serde(rename = "move")]
    pub vertex: Vertex,
    #[serde(default)]
    pub phase: Phase,
    #[serde(flatten)]
    pub after: Outlook,
    /// Given only if the move follows a set-up or is out of turn.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[cfg_attr(test, ts(optional))]
    pub before: Option<Outlook>,
    /// The fall of the player's lead, which is never negative.
    #[serde(serialize_with = "rounded::<1, _>")]
    pub points_lost: f32,
    pub best: Vertex,
    pub best_line: Vec<Vertex>,
    /// Whether the move was searched at length beside its rivals.
    #[serde(default)]
    pub examined: bool,
    #[serde(default)]
    pub mistake: bool,
    /// Whether it seems to lose as much as a mistake, but the searches cannot confirm that.
    #[serde(default)]
    pub unclear: bool,
    #[serde(default)]
    pub good: bool,
    #[serde(skip_serializing_if = "Option::is_none")]
    #[cfg_attr(test, ts(optional))]
    pub unjudged: Option<Formality>,
    #[serde(flatten)]
    #[cfg_attr(test, ts(skip))]
    pub details: Option<MistakeDetails>,
}

/// A move that involves no choice worth judging.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "snake_case")]
pub enum Formality {
    /// One of Black's handicap stones, or a pass of White's between them.
    Handicap,
    /// A pass when nothing is left to play.
    ClosingPass,
}

/// What only a mistake has.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct MistakeDetails {
    /// The opponent's answer, and how the game goes on from there.
    pub refutation: Vec<Vertex>,
    /// The moves that would have saved at least half of the loss, the best first.
    pub better: Vec<BetterMove>,
    /// Every move that was searched.
    pub candidates: Vec<SearchedMove>,
    pub cause: Option<Cause>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct BetterMove {
    #[serde(rename = "move")]
    pub vertex: Vertex,
    /// The line begins with the move itself.
    pub line: Vec<Vertex>,
    #[serde(flatten)]
    pub outlook: Outlook,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct SearchedMove {
    #[serde(rename = "move")]
    pub vertex: Vertex,
    /// What the move loses against the best.
    #[serde(serialize_with = "rounded::<1, _>")]
    pub points_lost: f32,
}

/// Why a mistake lost points.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Cause {
    /// The name of a [`CauseKind`](tengen_judge::CauseKind).
    pub kind: String,
    pub point: Option<Vertex>,
    pub text: String,
    /// Whether what it says of a group has been read out.
    #[serde(default)]
    pub proved: bool,
    /// The stones in question.
    #[serde(default)]
    pub stones: Vec<Vertex>,
}

/// A position. Its strings have one character for each point, row by row from the top left.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Diagram {
    /// `X` is a black stone, `O` a white one and `.` an empty point.
    pub stones: String,
    /// The digits run from `0` for White's point to `8` for Black's.
    pub owners: String,
    /// Black's prisoners, and White's.
    pub prisoners: [usize; 2],
    /// What the record says here.
    pub comment: String,
    pub marks: Vec<Mark>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct MoveDiagrams {
    /// The position before the move, unless that is the one after the previous move.
    pub before: Option<Diagram>,
    pub after: Diagram,
    /// For a mistake, the [owners](Diagram::owners) in the line of each better move.
    pub better_owners: Option<Vec<String>>,
    /// For a mistake, the empty points that its player was not allowed to take, each with the reason.
    pub forbidden: Vec<(Vertex, String)>,
}

impl Review {
    /// The warning that memory ran short, if it did.
    pub fn shortage(&self) -> Option<&'static str> {
        self.ran_short.then_some(SHORTAGE)
    }
}

impl Findings {
    pub fn player(&self, color: Color) -> &Player {
        if color == Color::Black { &self.black } else { &self.white }
    }
}

impl ReviewedMove {
    /// The move itself, and for a mistake how it is punished.
    pub fn played_line(&self) -> impl Iterator<Item = &Vertex> {
        let refutation = self.details.iter().flat_map(|it| &it.refutation);
        [&self.vertex].into_iter().chain(refutation)
    }

    /// The cause of a mistake as a sentence, if the cause is clear.
    pub fn reason(&self) -> Option<&str> {
        Some(&self.details.as_ref()?.cause.as_ref()?.text)
    }
}

impl Cause {
    pub(crate) fn new(size: Size, cause: &tengen_judge::Cause) -> Self {
        Self {
            kind: cause.kind.name().into(),
            point: cause.point.map(|point| Vertex::new(size, point)),
            text: cause.sentence.clone(),
            proved: cause.is_proved,
            stones: cause.stones.iter().map(|&stone| Vertex::new(size, stone)).collect(),
        }
    }
}

impl From<&Standing> for Outlook {
    fn from(standing: &Standing) -> Self {
        Self { black_win_rate: standing.black_win_rate, black_lead: standing.black_lead }
    }
}

pub(super) fn round(value: f32, decimals: i32) -> f64 {
    let scale = 10_f64.powi(decimals);
    // Adding zero turns -0 into 0.
    (f64::from(value) * scale).round() / scale + 0.0
}

fn rounded<const DECIMALS: i32, S: Serializer>(value: &f32, to: S) -> Result<S::Ok, S::Error> {
    to.serialize_f64(round(*value, DECIMALS))
}
