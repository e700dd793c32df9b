//! The review for programs. Fields may be added, but none changes without a new `version`.

use serde::{Deserialize, Serialize};
use serde_json::Value;
use tengen_board::{Color, Move};
use tengen_game::sgf::letter;
use tengen_io::Digest;
use tengen_judge::{Critique, Line, Standing};

use crate::Review;
use crate::judgement::{Formality, Grade, Judgement};
use crate::phase::Phase;

const VERSION: u32 = 1;

/// The whole file. `docs/review.md` describes the fields.
#[derive(Serialize)]
struct Report {
    version: u32,
    source: String,
    game: usize,
    id: String,
    fingerprint: String,
    digests: Digests,
    effort: Effort,
    #[serde(flatten)]
    findings: Findings,
}

/// Of the review's files, as they were written.
#[derive(Default, Serialize, Deserialize)]
#[serde(default)]
pub(crate) struct Digests {
    /// Of all in the JSON but this field.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub json: Option<String>,
    pub sgf: Option<String>,
    pub html: Option<String>,
    /// Of the earlier review's files that the other two were to replace. A file that still has one
    /// of these was left behind by a save that failed.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub replaced: Vec<String>,
}

#[derive(Default, Serialize, Deserialize)]
#[serde(default)]
pub(crate) struct Effort {
    pub playouts: Option<u64>,
    pub seconds: Option<f64>,
    pub multiply_adds: Option<usize>,
    /// The digest of all in the record.
    pub record: Option<String>,
}

/// All of the report that the page shows too.
#[derive(Serialize)]
pub(crate) struct Findings {
    width: usize,
    height: usize,
    rules: String,
    komi: f64,
    handicap: usize,
    date: Option<String>,
    result: Option<String>,
    counted: bool,
    network: Option<String>,
    warnings: Vec<String>,
    black: Player,
    white: Player,
    start: Outlook,
    moves: Vec<JudgedMove>,
}

#[derive(Serialize)]
struct Player {
    name: Option<String>,
    rank: Option<String>,
    margin: f32,
    stronger: bool,
    agreement: Option<f64>,
    worst: Vec<ListedMistake>,
}

#[derive(Serialize, Deserialize)]
pub(crate) struct ListedMistake {
    pub number: usize,
    #[serde(default)]
    repeats: Vec<usize>,
}

#[derive(Serialize)]
struct Outlook {
    black_win_rate: f64,
    black_lead: f64,
}

#[derive(Serialize)]
struct JudgedMove {
    number: usize,
    color: &'static str,
    #[serde(rename = "move")]
    vertex: String,
    phase: Phase,
    #[serde(flatten)]
    after: Outlook,
    #[serde(skip_serializing_if = "Option::is_none")]
    before: Option<Outlook>,
    points_lost: f64,
    best: String,
    best_line: Vec<String>,
    examined: bool,
    mistake: bool,
    unclear: bool,
    good: bool,
    #[serde(skip_serializing_if = "Option::is_none")]
    unjudged: Option<Formality>,
    #[serde(flatten)]
    details: Option<MistakeDetails>,
}

#[derive(Serialize)]
struct MistakeDetails {
    refutation: Vec<String>,
    better: Vec<BetterMove>,
    candidates: Vec<SearchedMove>,
    cause: Option<Cause>,
}

#[derive(Serialize)]
struct BetterMove {
    #[serde(rename = "move")]
    vertex: String,
    line: Vec<String>,
    #[serde(flatten)]
    outlook: Outlook,
}

#[derive(Serialize)]
struct SearchedMove {
    #[serde(rename = "move")]
    vertex: String,
    points_lost: f64,
}

#[derive(Serialize)]
struct Cause {
    kind: &'static str,
    point: Option<String>,
    text: String,
}

/// The text of the file. `digests` are those of the other files.
pub(crate) fn report(review: &Review, digests: Digests) -> String {
    let (source, method) = (&review.source, &review.method);
    let mut report = Report {
        version: VERSION,
        source: source.origin.path.to_string_lossy().into(),
        game: source.origin.number.unwrap_or(1),
        id: source.origin.id().to_string(),
        fingerprint: source.fingerprint().to_string(),
        digests,
        effort: Effort {
            playouts: method.playouts,
            seconds: method.seconds,
            multiply_adds: method.multiply_adds,
            record: Some(source.content().to_string()),
        },
        findings: Findings::of(review),
    };
    let text = |report: &Report| serde_json::to_string_pretty(report).expect("it has no maps");
    report.digests.json = digest(text(&report).as_bytes()).map(|digest| digest.to_string());
    text(&report) + "\n"
}

/// The digest of all in a report but the place for that digest, whatever its layout.
pub(crate) fn digest(report: &[u8]) -> Option<Digest> {
    let mut report: Value = serde_json::from_slice(report).ok()?;
    report.get_mut("digests")?.as_object_mut()?.remove("json");
    Some(Digest::of(report.to_string()))
}

impl Findings {
    pub fn of(review: &Review) -> Self {
        let record = &review.source.record;
        Self {
            width: record.game.size().width(),
            height: record.game.size().height(),
            rules: record.game.rules().to_string(),
            komi: rounded(record.game.komi(), 3),
            handicap: review.source.handicap(),
            date: review.source.info("DT"),
            result: record.result.map(|result| result.to_string()),
            counted: review.is_counted,
            network: review.method.network.clone(),
            warnings: review.warnings().map(Into::into).collect(),
            black: player(review, Color::Black),
            white: player(review, Color::White),
            start: outlook(&review.start.standing),
            moves: review.moves.iter().map(|mv| judged_move(review, mv)).collect(),
        }
    }
}

fn player(review: &Review, color: Color) -> Player {
    let worst = review.worst(color).into_iter();
    let worst = worst.map(|it| ListedMistake { number: it.judgement.number, repeats: it.repeats });
    Player {
        name: review.player(color),
        rank: review.source.info(if color == Color::Black { "BR" } else { "WR" }),
        margin: review.thresholds[color].margin,
        stronger: review.thresholds[color].better_network.is_some(),
        agreement: review.thresholds[color].agreement.map(|share| rounded(share, 2)),
        worst: worst.collect(),
    }
}

fn judged_move(review: &Review, judgement: &Judgement) -> JudgedMove {
    JudgedMove {
        number: judgement.number,
        color: letter(judgement.turn.color),
        vertex: review.vertex(judgement.turn.mv),
        phase: Phase::of(judgement.number, review.source.record.game.size().area()),
        after: outlook(&judgement.after.standing),
        before: judgement.before.as_ref().map(|frame| outlook(&frame.standing)),
        points_lost: rounded(judgement.points_lost, 1),
        best: review.vertex(judgement.best()),
        best_line: vertices(review, &judgement.best_line),
        examined: judgement.critique.is_some(),
        mistake: judgement.grade == Grade::Mistake,
        unclear: judgement.grade == Grade::Unclear,
        good: judgement.grade == Grade::Good,
        unjudged: if let Grade::Unjudged(why) = judgement.grade { Some(why) } else { None },
        details: judgement.fault().map(|critique| MistakeDetails {
            refutation: vertices(review, &critique.played.moves[1..]),
            better: judgement.better().map(|line| better_move(review, line)).collect(),
            candidates: candidates(review, critique),
            cause: critique.cause.map(|cause| Cause {
                kind: cause.kind(),
                point: cause.point().map(|point| review.vertex(point.into())),
                text: cause.sentence(review.source.record.game.size()),
            }),
        }),
    }
}

fn better_move(review: &Review, line: &Line) -> BetterMove {
    BetterMove {
        vertex: review.vertex(line.first()),
        line: vertices(review, &line.moves),
        outlook: outlook(&line.standing),
    }
}

/// Every move that was searched, with what it loses against the best.
fn candidates(review: &Review, critique: &Critique) -> Vec<SearchedMove> {
    let lines = critique.rivals.iter().chain([&critique.played]);
    let all = lines
        .map(|line| (line.first(), critique.loss() - critique.gain(line)))
        .chain(critique.also_tried.iter().copied());
    all.map(|(mv, lost)| SearchedMove { vertex: review.vertex(mv), points_lost: rounded(lost, 1) })
        .collect()
}

fn vertices(review: &Review, moves: &[Move]) -> Vec<String> {
    moves.iter().map(|&mv| review.vertex(mv)).collect()
}

fn outlook(standing: &Standing) -> Outlook {
    Outlook {
        black_win_rate: rounded(standing.black_win_rate, 3),
        black_lead: rounded(standing.black_lead, 1),
    }
}

fn rounded(value: f32, decimals: i32) -> f64 {
    let scale = 10_f64.powi(decimals);
    // Adding zero turns -0 into 0.
    (f64::from(value) * scale).round() / scale + 0.0
}
