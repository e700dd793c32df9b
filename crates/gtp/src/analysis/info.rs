//! The `info` lines of Leela Zero and KataGo.

use tengen_engine::{Analysis, Candidate};

use super::{Dialect, Query};
use crate::text::vertices;

/// One update: every candidate on one line.
pub(crate) fn info_line(analysis: &Analysis, query: &Query) -> String {
    let line = Line { analysis, query, sign: query.view.sign(analysis.to_move) };
    let visited = analysis.candidates.iter().filter(|candidate| candidate.visits > 0).count();
    let shown = visited.max(query.min_moves).clamp(1, query.max_moves);
    let mut parts = Vec::new();
    for (order, candidate) in analysis.candidates.iter().take(shown).enumerate() {
        parts.extend(line.candidate(order, candidate));
    }
    if query.root_info {
        parts.extend(line.root());
    }
    if query.ownership {
        parts.push(format!("ownership {}", line.ownership(&analysis.ownership)));
    }
    parts.join(" ")
}

struct Line<'a> {
    analysis: &'a Analysis,
    query: &'a Query,
    /// Turns a lead of the side to move into one in the view that was asked for.
    sign: f32,
}

impl Line<'_> {
    fn candidate(&self, order: usize, candidate: &Candidate) -> Vec<String> {
        let Self { analysis, query, .. } = self;
        let (vertex, visits) = (analysis.size.vertex(candidate.mv), candidate.visits);
        let mut parts = vec![format!("info move {vertex} visits {visits}"), self.values(candidate)];
        if let Some(human) = analysis.human.as_ref().filter(|_| query.dialect == Dialect::KataGo) {
            parts.push(format!("humanPrior {:.6}", human.prior(candidate.mv)));
        }
        let variation = candidate.variation.iter().take(query.longest_variation).copied();
        parts.push(format!("order {order} pv {}", vertices(analysis.size, variation)));
        for (is_wanted, name, visits) in [
            (query.pv_visits, "pvVisits", &candidate.variation_visits),
            (query.pv_edge_visits, "pvEdgeVisits", &candidate.variation_edge_visits),
        ] {
            if is_wanted {
                parts.push(name.into());
                parts.extend(visits.iter().take(query.longest_variation).map(u64::to_string));
            }
        }
        if query.moves_ownership {
            let own = Some(&candidate.ownership).filter(|own| !own.is_empty());
            let owners = self.ownership(own.unwrap_or(&analysis.ownership));
            parts.push(format!("movesOwnership {owners}"));
        }
        parts
    }

    fn values(&self, candidate: &Candidate) -> String {
        let [win_rate, lcb] = [candidate.win_rate, candidate.lcb].map(|rate| self.win_rate(rate));
        let prior = candidate.prior.clamp(0.0, 1.0);
        match self.query.dialect {
            Dialect::LeelaZero => {
                let [win_rate, prior, lcb] =
                    [win_rate, prior, lcb].map(|x| (x * 1e4).round() as u32);
                format!("winrate {win_rate} prior {prior} lcb {lcb}")
            }
            // Always with a decimal point, by which some clients tell the two scales apart.
            Dialect::KataGo => format!(
                "utility {:.4} winrate {win_rate:.4} {} prior {prior:.6} lcb {lcb:.4} \
                 utilityLcb {:.4} weight {:.2}",
                self.sign * candidate.utility,
                self.score(candidate.score_lead, candidate.score_stdev),
                self.sign * candidate.utility_lcb,
                candidate.weight,
            ),
        }
    }

    fn root(&self) -> Vec<String> {
        let Analysis { visits, utility, win_rate, score_lead, score_stdev, weight, .. } =
            *self.analysis;
        let mut parts = vec![format!(
            "rootInfo visits {visits} utility {:.4} winrate {:.4} {} weight {weight:.2}",
            self.sign * utility,
            self.win_rate(win_rate),
            self.score(score_lead, score_stdev),
        )];
        if let Some(raw) = &self.analysis.raw {
            // KataGo has -1 for what an old network does not say.
            let [value, score, time] =
                [raw.value_error, raw.score_error, raw.variance_time].map(|it| it.unwrap_or(-1.0));
            parts.push(format!(
                "rawStWrError {:.4} rawStScoreError {score:.2} rawVarTimeLeft {time:.2}",
                value / 2.0
            ));
        }
        parts
    }

    fn win_rate(&self, win_rate: f32) -> f32 {
        (0.5 + self.sign * (win_rate - 0.5)).clamp(0.0, 1.0)
    }

    /// Lizzie reads `scoreMean` and Sabaki `scoreLead`.
    fn score(&self, lead: f32, stdev: f32) -> String {
        let lead = self.sign * lead;
        format!("scoreMean {lead:.2} scoreStdev {stdev:.2} scoreLead {lead:.2}")
    }

    fn ownership(&self, owners: &[f32]) -> String {
        let owners = owners.iter().map(|owner| format!("{:.3}", self.sign * owner));
        owners.collect::<Vec<_>>().join(" ")
    }
}
