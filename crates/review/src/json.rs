//! The review for programs. Fields may be added, but none changes without a new `version`.

use serde_json::{Value, json};
use tengen_board::{Color, Move};
use tengen_engine::critique::{Critique, Line, Standing};
use tengen_game::sgf::letter;
use tengen_io::Digest;

use crate::judgement::{Grade, Judgement};
use crate::phase::Phase;
use crate::review::Method;
use crate::{Review, Subject};

const VERSION: u32 = 1;

/// `sgf` and `html` are the review's other files.
pub(crate) fn report(review: &Review, sgf: &str, html: &str) -> Value {
    let mut report = findings(review);
    report["version"] = VERSION.into();
    report["id"] = review.subject.origin.id().to_string().into();
    report["fingerprint"] = review.subject.fingerprint().to_string().into();
    report["source"] = review.subject.origin.path.to_string_lossy().into();
    report["game"] = review.subject.origin.number.unwrap_or(1).into();
    report["effort"] = effort(&review.subject, &review.method);
    report["digests"] =
        json!({ "sgf": Digest::of(sgf).to_string(), "html": Digest::of(html).to_string() });
    report["digests"]["json"] = digest(&report).to_string().into();
    report
}

/// The digest of all in a report but the place for that digest.
pub(crate) fn digest(report: &Value) -> Digest {
    let mut rest = report.clone();
    rest.get_mut("digests").and_then(Value::as_object_mut).map(|digests| digests.remove("json"));
    Digest::of(rest.to_string())
}

/// What a review must have been made from, and how, to need no other.
pub(crate) fn effort(subject: &Subject, method: &Method) -> Value {
    json!({
        "playouts": method.effort.playouts,
        "seconds": method.effort.time.map(|time| time.as_secs_f64()),
        "record": subject.content().to_string(),
    })
}

/// All of the report that the page shows too.
pub(crate) fn findings(review: &Review) -> Value {
    let record = &review.subject.record;
    let size = record.game.size();
    json!({
        "width": size.width(),
        "height": size.height(),
        "rules": record.game.rules().to_string(),
        "komi": rounded(record.game.komi(), 3),
        "handicap": record.game.handicap().max(review.subject.handicap_moves()),
        "date": review.subject.info("DT"),
        "result": record.result.map(|result| result.to_string()),
        "counted": review.is_counted,
        "network": review.method.network,
        "warnings": review.warnings().collect::<Value>(),
        "black": player(review, Color::Black),
        "white": player(review, Color::White),
        "start": standing(&review.start.standing),
        "moves": review.moves.iter().map(|mv| judgement(review, mv)).collect::<Value>(),
    })
}

fn player(review: &Review, color: Color) -> Value {
    let worst = review.worst(color).into_iter();
    let worst = worst.map(|it| json!({ "number": it.judgement.number, "repeats": it.repeats }));
    json!({
        "name": review.player(color),
        "rank": review.subject.info(if color == Color::Black { "BR" } else { "WR" }),
        "margin": review.sight[color].margin,
        "stronger": review.sight[color].better_network.is_some(),
        "agreement": review.sight[color].agreement.map(|share| rounded(share, 2)),
        "worst": worst.collect::<Value>(),
    })
}

fn judgement(review: &Review, judgement: &Judgement) -> Value {
    let mut object = standing(&judgement.after.standing);
    object["number"] = judgement.number.into();
    object["color"] = letter(judgement.turn.color).into();
    object["move"] = review.vertex(judgement.turn.mv).into();
    object["phase"] =
        Phase::of(judgement.number, review.subject.record.game.size().area()).name().into();
    object["points_lost"] = rounded(judgement.points_lost, 1).into();
    object["best"] = review.vertex(judgement.best()).into();
    object["best_line"] = vertices(review, &judgement.best_line);
    object["mistake"] = (judgement.grade == Grade::Mistake).into();
    object["good"] = (judgement.grade == Grade::Good).into();
    object["examined"] = judgement.critique.is_some().into();
    if let Some(critique) = judgement.fault() {
        object["refutation"] = vertices(review, &critique.played.moves[1..]);
        object["better"] = judgement.better().map(|line| better(review, line)).collect();
        object["candidates"] = candidates(review, critique);
        object["cause"] = critique.cause.map_or(Value::Null, |cause| {
            let point = cause.point().map(|point| review.vertex(point.into()));
            json!({ "kind": cause.kind(), "point": point, "text": review.reason(judgement) })
        });
    }
    object
}

fn better(review: &Review, line: &Line) -> Value {
    let mut object = standing(&line.standing);
    object["move"] = review.vertex(line.first()).into();
    object["line"] = vertices(review, &line.moves);
    object
}

/// Every move that was searched, with what it loses against the best.
fn candidates(review: &Review, critique: &Critique) -> Value {
    let lines = critique.rivals.iter().chain([&critique.played]);
    let all = lines
        .map(|line| (line.first(), critique.loss() - critique.gain(line)))
        .chain(critique.also_tried.iter().copied());
    all.map(|(mv, lost)| json!({ "move": review.vertex(mv), "points_lost": rounded(lost, 1) }))
        .collect()
}

fn vertices(review: &Review, moves: &[Move]) -> Value {
    moves.iter().map(|&mv| review.vertex(mv)).collect()
}

fn standing(standing: &Standing) -> Value {
    json!({
        "black_win_rate": rounded(standing.black_win_rate, 3),
        "black_lead": rounded(standing.black_lead, 1),
    })
}

fn rounded(value: f32, decimals: i32) -> f64 {
    let scale = 10_f64.powi(decimals);
    (f64::from(value) * scale).round() / scale + 0.0
}
