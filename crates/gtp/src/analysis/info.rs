//! The `info` lines of Leela Zero and KataGo.

use tengen_engine::{Analysis, Candidate};

use super::{Dialect, Query};
use crate::text::vertices;

/// One update: every candidate on one line, from the view of the side to move.
pub(crate) fn info_line(analysis: &Analysis, query: &Query) -> String {
    let visited = analysis.candidates.iter().filter(|candidate| candidate.visits > 0).count();
    let shown = visited.max(query.min_moves).clamp(1, query.max_moves);
    let mut parts: Vec<String> = (analysis.candidates.iter().take(shown).enumerate())
        .map(|(order, candidate)| {
            let human = analysis.human.as_ref().filter(|_| query.dialect == Dialect::KataGo);
            let human = human.map(|human| format!(" humanPrior {:.6}", human.prior(candidate.mv)));
            format!(
                "info move {} visits {} {}{} order {order} pv {}",
                analysis.size.vertex(candidate.mv),
                candidate.visits,
                values(candidate, query.dialect),
                human.unwrap_or_default(),
                vertices(analysis.size, candidate.variation.iter().copied()),
            )
        })
        .collect();
    if query.root_info {
        let Analysis { visits, win_rate, score_lead, score_stdev, .. } = *analysis;
        parts.push(format!(
            "rootInfo visits {visits} utility {:.4} winrate {win_rate:.4} {}",
            utility(win_rate),
            score(score_lead, score_stdev),
        ));
    }
    if query.ownership {
        parts.push("ownership".into());
        parts.extend(analysis.ownership.iter().map(|owner| format!("{owner:.3}")));
    }
    parts.join(" ")
}

fn values(candidate: &Candidate, dialect: Dialect) -> String {
    let [win_rate, prior, lcb] =
        [candidate.win_rate, candidate.prior, candidate.lcb].map(|value| value.clamp(0.0, 1.0));
    match dialect {
        Dialect::LeelaZero => {
            let [win_rate, prior, lcb] = [win_rate, prior, lcb].map(|x| (x * 1e4).round() as u32);
            format!("winrate {win_rate} prior {prior} lcb {lcb}")
        }
        // Always with a decimal point, by which some clients tell the two scales apart.
        Dialect::KataGo => format!(
            "utility {:.4} winrate {win_rate:.4} {} prior {prior:.6} lcb {lcb:.4}",
            utility(win_rate),
            score(candidate.score_lead, candidate.score_stdev),
        ),
    }
}

/// Lizzie reads `scoreMean` and Sabaki `scoreLead`.
fn score(lead: f32, stdev: f32) -> String {
    format!("scoreMean {lead:.2} scoreStdev {stdev:.2} scoreLead {lead:.2}")
}

fn utility(win_rate: f32) -> f32 {
    2.0 * win_rate - 1.0
}
