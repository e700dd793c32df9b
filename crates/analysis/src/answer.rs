//! An [`Analysis`] in KataGo's words.

use serde_json::{Value, json};
use tengen_board::{Color, Move, Size};
use tengen_engine::{Analysis, Candidate, Evaluation};
use tengen_game::sgf::letter;

use crate::query::Query;

/// Turns values from the view of the side to move into the view that was asked for.
#[derive(Clone, Copy)]
struct View {
    sign: f32,
}

impl View {
    fn win_rate(self, win_rate: f32) -> f64 {
        round(0.5 + self.sign * (win_rate - 0.5))
    }

    fn signed(self, value: f32) -> f64 {
        round(self.sign * value)
    }

    fn ownership(self, ownership: &[f32]) -> Value {
        ownership.iter().map(|&owner| self.signed(owner)).collect()
    }

    fn add_human_values(self, human: &Evaluation, root: &mut Value) {
        let variance = human.final_score_square - human.final_score.powi(2);
        root["humanWinrate"] = self.win_rate(0.5 + (human.win - human.loss) / 2.0).into();
        root["humanScoreMean"] = self.signed(human.final_score).into();
        root["humanScoreStdev"] = round(variance.max(0.0).sqrt()).into();
        root["humanStWrError"] = round(human.value_error.unwrap_or(-2.0) / 2.0).into();
        root["humanStScoreError"] = round(human.score_error.unwrap_or(-1.0)).into();
    }

    /// What a position and a move have in common.
    fn values(self, visits: u64, win_rate: f32, lead: f32, deviation: f32) -> Value {
        json!({
            "visits": visits,
            "winrate": self.win_rate(win_rate),
            "utility": self.signed(2.0 * win_rate - 1.0),
            "scoreLead": self.signed(lead),
            "scoreSelfplay": self.signed(lead),
            "scoreStdev": round(deviation),
        })
    }
}

/// The results for one position. `policy` is the prior of every legal move, if it was asked for.
pub(crate) fn results(query: &Query, analysis: &Analysis, policy: Option<&[(Move, f32)]>) -> Value {
    let Analysis { to_move, size, visits, win_rate, score_lead, score_stdev, .. } = *analysis;
    let is_own = |color: Color| color == to_move;
    let view = View { sign: if query.limits.view.is_none_or(is_own) { 1.0 } else { -1.0 } };

    let mut root = view.values(visits, win_rate, score_lead, score_stdev);
    root["currentPlayer"] = letter(to_move).into();
    analysis.human.iter().for_each(|human| view.add_human_values(human, &mut root));
    // With every move ruled out, the search has fallen back on the pass.
    let task = query.task(to_move);
    let listed = analysis.candidates.iter().filter(|it| task.permits(it.mv)).enumerate();
    let listed = listed.filter(|&(order, candidate)| order == 0 || candidate.visits > 0);
    let moves: Value = listed
        .map(|(order, candidate)| {
            let mut info = move_info(query, view, size, candidate);
            info["order"] = order.into();
            if let Some(human) = &analysis.human {
                info["humanPrior"] = fine(human.prior(candidate.mv)).into();
            }
            if query.moves_ownership {
                let own = Some(&candidate.ownership).filter(|own| !own.is_empty());
                info["ownership"] = view.ownership(own.unwrap_or(&analysis.ownership));
            }
            info
        })
        .collect();

    let mut results = json!({ "rootInfo": root, "moveInfos": moves });
    if query.ownership {
        results["ownership"] = view.ownership(&analysis.ownership);
    }
    if let Some(policy) = policy {
        let prior = |mv| policy.iter().find(|known| known.0 == mv).map_or(-1.0, |known| known.1);
        results["policy"] =
            size.points().map(Move::Play).chain([Move::Pass]).map(|mv| fine(prior(mv))).collect();
    }
    if let Some(human) = analysis.human.as_ref().filter(|_| query.policy) {
        results["humanPolicy"] =
            human.policy.iter().map(|(_, prior)| fine(prior.unwrap_or(-1.0))).collect();
    }
    results
}

fn move_info(query: &Query, view: View, size: Size, candidate: &Candidate) -> Value {
    let Candidate { visits, win_rate, score_lead, score_stdev, .. } = *candidate;
    let vertex = |&mv: &Move| size.vertex(mv).to_string();
    let variation = candidate.variation.iter().take(query.variation_length.saturating_add(1));
    let mut info = view.values(visits, win_rate, score_lead, score_stdev);
    info["move"] = vertex(&candidate.mv).into();
    info["edgeVisits"] = visits.into();
    info["scoreMean"] = view.signed(score_lead).into();
    info["lcb"] = view.win_rate(candidate.lcb).into();
    info["prior"] = fine(candidate.prior).into();
    info["pv"] = variation.map(vertex).collect();
    info
}

/// Without this, JSON would show the noise of widening an `f32`, and a sign on zero.
fn round(value: f32) -> f64 {
    (f64::from(value) * 1e4).round() / 1e4 + 0.0
}

/// Clients rank moves by priors far too small for [`round`].
fn fine(prior: f32) -> f64 {
    (f64::from(prior) * 1e10).round() / 1e10
}
