//! The review for programs. Fields may be added, but none changes without a new `version`.

use serde_json::{Value, json};
use tengen_board::Color;
use tengen_game::sgf::letter;
use tengen_io::Digest;

use crate::Review;
use crate::review::{Estimate, Judgement};

const VERSION: u32 = 1;

/// `sgf` and `html` are the review's other files.
pub(crate) fn report(review: &Review, sgf: &str, html: &str) -> Value {
    let mut report = findings(review);
    report["version"] = VERSION.into();
    report["id"] = review.subject.origin.id().to_string().into();
    report["fingerprint"] = review.subject.fingerprint().to_string().into();
    report["source"] = review.subject.origin.path.to_string_lossy().into();
    report["game"] = review.subject.origin.number.unwrap_or(1).into();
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

/// All of the report that the page shows too.
pub(crate) fn findings(review: &Review) -> Value {
    let record = &review.subject.record;
    let size = record.game.size();
    let worst = |color| -> Vec<Value> {
        let mistakes = review.worst(color).into_iter();
        mistakes.map(|it| json!({ "number": it.judgement.number, "repeats": it.repeats })).collect()
    };
    let player = |color| json!({ "name": review.player(color), "worst": worst(color) });
    json!({
        "width": size.width(),
        "height": size.height(),
        "rules": record.game.rules().to_string(),
        "komi": rounded(record.game.komi(), 3),
        "result": record.result.map(|result| result.to_string()),
        "network": review.network,
        "warnings": review.warnings().collect::<Value>(),
        "black": player(Color::Black),
        "white": player(Color::White),
        "start": estimate(&review.start),
        "moves": review.moves.iter().map(|mv| judgement(review, mv)).collect::<Value>(),
    })
}

fn judgement(review: &Review, judgement: &Judgement) -> Value {
    let mut object = estimate(&judgement.after);
    object["number"] = judgement.number.into();
    object["color"] = letter(judgement.turn.color).into();
    object["move"] = review.vertex(judgement.turn.mv).into();
    object["points_lost"] = rounded(judgement.points_lost, 1).into();
    object["best"] = review.vertex(judgement.best()).into();
    object["best_line"] = judgement.best_line.iter().map(|&mv| review.vertex(mv)).collect();
    object
}

fn estimate(estimate: &Estimate) -> Value {
    json!({
        "black_win_rate": rounded(estimate.black_win_rate, 3),
        "black_lead": rounded(estimate.black_lead, 1),
    })
}

fn rounded(value: f32, decimals: i32) -> f64 {
    let scale = 10_f64.powi(decimals);
    (f64::from(value) * scale).round() / scale + 0.0
}
