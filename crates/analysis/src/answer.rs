//! An [`Analysis`] in KataGo's words.

use serde_json::{Value, json};
use tengen_board::{Move, Size};
use tengen_engine::{Analysis, Candidate, Evaluation};
use tengen_game::sgf::letter;

use crate::query::Query;

/// KataGo's value for what an old network does not say.
const NOT_SAID: f32 = -1.0;
const RAW_NAMES: [&str; 5] =
    ["rawWinrate", "rawScoreSelfplay", "rawScoreSelfplayStdev", "rawStWrError", "rawStScoreError"];
const HUMAN_NAMES: [&str; 5] =
    ["humanWinrate", "humanScoreMean", "humanScoreStdev", "humanStWrError", "humanStScoreError"];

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

    /// What a network said before any search, under the names that KataGo has for each value.
    fn add_evaluation(self, raw: &Evaluation, names: [&str; 5], root: &mut Value) {
        let variance = raw.final_score_square - raw.final_score.powi(2);
        let values = [
            self.win_rate(0.5 + (raw.win - raw.loss) / 2.0),
            self.signed(raw.final_score),
            round(variance.max(0.0).sqrt()),
            round(raw.value_error.unwrap_or(NOT_SAID) / 2.0),
            round(raw.score_error.unwrap_or(NOT_SAID)),
        ];
        for (name, value) in names.into_iter().zip(values) {
            root[name] = value.into();
        }
    }

    /// What a position and a move have in common.
    fn values(self, visits: u64, win_rate: f32, lead: f32, deviation: f32) -> Value {
        json!({
            "visits": visits,
            "winrate": self.win_rate(win_rate),
            "scoreLead": self.signed(lead),
            "scoreSelfplay": self.signed(lead),
            "scoreStdev": round(deviation),
        })
    }
}

/// The results for one position. `policy` is the prior of every legal move, if it was asked for.
pub(crate) fn results(query: &Query, analysis: &Analysis, policy: Option<&[(Move, f32)]>) -> Value {
    let Analysis { to_move, size, .. } = *analysis;
    let view = View { sign: query.limits.view().sign(to_move) };

    // With every move ruled out, the search has fallen back on the pass.
    let task = query.task(to_move);
    let listed = analysis.candidates.iter().filter(|it| task.permits(it.mv)).enumerate();
    let listed: Vec<_> = listed.filter(|&(order, it)| order == 0 || it.visits > 0).collect();
    let moves: Value = (listed.iter())
        .map(|&(order, candidate)| {
            let mut info = move_info(query, view, size, candidate);
            info["order"] = order.into();
            // The order is by visits, except that the choice comes first however few it has.
            let least = if order == 0 { listed.get(1).map_or(1, |it| it.1.visits + 1) } else { 0 };
            info["playSelectionValue"] = (candidate.visits.max(least) as f64).into();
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

    let mut results = json!({ "rootInfo": root_info(view, analysis), "moveInfos": moves });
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

fn root_info(view: View, analysis: &Analysis) -> Value {
    let Analysis { visits, win_rate, score_lead, score_stdev, .. } = *analysis;
    let mut root = view.values(visits, win_rate, score_lead, score_stdev);
    root["utility"] = view.signed(analysis.utility).into();
    root["weight"] = round(analysis.weight).into();
    root["currentPlayer"] = letter(analysis.to_move).into();
    if let Some(raw) = &analysis.raw {
        view.add_evaluation(raw, RAW_NAMES, &mut root);
        root["rawLead"] = view.signed(raw.score_lead).into();
        root["rawNoResultProb"] = fine(raw.no_result).into();
        root["rawVarTimeLeft"] = round(raw.variance_time.unwrap_or(NOT_SAID)).into();
    }
    if let Some(human) = &analysis.human {
        view.add_evaluation(human, HUMAN_NAMES, &mut root);
    }
    root
}

fn move_info(query: &Query, view: View, size: Size, candidate: &Candidate) -> Value {
    let Candidate { visits, win_rate, score_lead, score_stdev, .. } = *candidate;
    let vertex = |&mv: &Move| size.vertex(mv).to_string();
    let length = query.variation_length.saturating_add(1);
    let mut info = view.values(visits, win_rate, score_lead, score_stdev);
    info["move"] = vertex(&candidate.mv).into();
    info["edgeVisits"] = visits.into();
    info["scoreMean"] = view.signed(score_lead).into();
    info["lcb"] = view.win_rate(candidate.lcb).into();
    info["prior"] = fine(candidate.prior).into();
    info["utility"] = view.signed(candidate.utility).into();
    info["utilityLcb"] = view.signed(candidate.utility_lcb).into();
    info["weight"] = round(candidate.weight).into();
    info["edgeWeight"] = round(candidate.weight).into();
    info["pv"] = candidate.variation.iter().take(length).map(vertex).collect();
    if query.pv_visits {
        info["pvVisits"] = candidate.variation_visits.iter().take(length).copied().collect();
        info["pvEdgeVisits"] =
            candidate.variation_edge_visits.iter().take(length).copied().collect();
    }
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
