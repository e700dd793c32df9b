//! What a search has found, in the one form that every front end prints.

use tengen_board::{Color, Move, Point, PointMap, Size};
use tengen_mcts::Report;

use crate::Evaluation;

/// The engine's opinion of a position. Every value in it is from the view of [`Self::to_move`].
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Analysis {
    /// The side to move, whose view is taken.
    pub to_move: Color,
    /// The size of the board that the moves refer to.
    pub size: Size,
    /// Finished playouts through this position, those kept from earlier searches included.
    pub visits: u64,
    /// The chance of winning, from 0 to 1, a draw counting half.
    pub win_rate: f32,
    /// The expected lead in points, komi included.
    pub score_lead: f32,
    /// The standard deviation of the final score.
    pub score_stdev: f32,
    /// What the search maximises: 1 for a win and -1 for a loss, with a share for the score.
    pub utility: f32,
    /// The weight of the visits. Each weighs one, unless the network says how sure it is.
    pub weight: f32,
    /// What the network said before the search. `None` with playouts.
    pub raw: Option<Evaluation>,
    /// The moves that the search considers, best first. The last may have no visits yet.
    pub candidates: Vec<Candidate>,
    /// Who will own each point, from -1 (the opponent) to 1, row by row from the top left.
    pub ownership: Vec<f32>,
    /// The tree has reached its memory cap. The search goes on, but no deeper.
    pub memory_full: bool,
    /// The komi is beyond what the network has learnt: it expects one side to lead, although the
    /// points that it gives each side put the other far ahead.
    pub komi_misjudged: bool,
    /// What went wrong, if a fault in the engine cost it some of this search.
    pub failure: Option<String>,
    /// What the human-style network beside the main one says, if a profile is set.
    pub human: Option<Evaluation>,
}

/// A searched move, from the view of its player.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Candidate {
    /// The move.
    pub mv: Move,
    /// Finished playouts that began with it.
    pub visits: u64,
    /// The chance of winning after it, from 0 to 1.
    pub win_rate: f32,
    /// A lower confidence bound on the win rate.
    pub lcb: f32,
    /// The expected lead in points after it.
    pub score_lead: f32,
    /// The standard deviation of the final score after it.
    pub score_stdev: f32,
    /// Like [`Analysis::utility`], after it.
    pub utility: f32,
    /// A lower confidence bound on the utility.
    pub utility_lcb: f32,
    /// Like [`Analysis::weight`], of its visits.
    pub weight: f32,
    /// How likely the move seemed before any search, from 0 to 1.
    pub prior: f32,
    /// The expected continuation, beginning with the move itself.
    pub variation: Vec<Move>,
    /// For each move of the variation, the visits of the position after it.
    pub variation_visits: Vec<u64>,
    /// The same without the visits that reached the position by a transposition.
    pub variation_edge_visits: Vec<u64>,
    /// Like [`Analysis::ownership`], after this move. Empty unless the task asked for
    /// [`moves_ownership`](crate::Task::moves_ownership).
    pub ownership: Vec<f32>,
}

impl Analysis {
    pub(crate) fn of(report: Report, size: Size) -> Self {
        let sign = report.to_move.sign();
        let ownership = |black: &PointMap<f32>| size.points().map(|p| sign * black[p]).collect();
        let candidates = report.candidates.into_iter().map(|candidate| Candidate {
            mv: candidate.mv,
            visits: candidate.visits,
            win_rate: candidate.win_rate,
            lcb: candidate.lower_bound,
            score_lead: candidate.lead,
            score_stdev: candidate.lead_deviation,
            utility: candidate.utility.mean,
            utility_lcb: candidate.utility_lower_bound,
            weight: candidate.utility.weight,
            prior: candidate.prior,
            variation_visits: candidate.variation_visits.iter().map(|it| it.position).collect(),
            variation_edge_visits: candidate.variation_visits.iter().map(|it| it.edge).collect(),
            variation: candidate.variation,
            ownership: candidate.black_ownership.as_deref().map_or_else(Vec::new, ownership),
        });
        Self {
            to_move: report.to_move,
            size,
            visits: report.visits,
            win_rate: report.win_rate,
            score_lead: report.lead,
            score_stdev: report.lead_deviation,
            utility: report.utility.mean,
            weight: report.utility.weight,
            raw: None,
            candidates: candidates.collect(),
            ownership: ownership(&report.black_ownership),
            memory_full: report.is_full,
            komi_misjudged: false,
            failure: None,
            human: None,
        }
    }

    /// The best move found.
    pub fn best(&self) -> Option<&Candidate> {
        self.candidates.first()
    }

    /// How surely `color` will own each point, from -1 to 1, row by row from the top left.
    pub fn ownership_for(&self, color: Color) -> impl Iterator<Item = (Point, f32)> {
        let sign = if color == self.to_move { 1.0 } else { -1.0 };
        self.size.points().zip(self.ownership.iter().map(move |owner| sign * owner))
    }

    /// Whether the lead contradicts a count of the ownership, for which the side to move gets `komi`.
    pub(crate) fn misjudges(&self, komi: f32) -> bool {
        let far = 2.0 * (self.size.area() as f32).sqrt();
        let counted = self.ownership.iter().sum::<f32>() + komi;
        komi.abs() > far && counted.abs() > far && counted * self.score_lead < 0.0
    }

    /// Whether a rival to the best move is close behind it, or behind it and looking better.
    pub fn is_unclear(&self) -> bool {
        let Some((best, rivals)) = self.candidates.split_first() else { return true };
        rivals.iter().any(|rival| {
            let share = rival.visits as f32 / best.visits.max(1) as f32;
            share > 0.6 || (share > 0.15 && rival.win_rate > best.win_rate)
        })
    }
}

#[cfg(test)]
mod tests {
    use tengen_game::Game;

    use super::*;
    use crate::{Runtime, SearchSetup, Task};

    #[test]
    fn only_a_lead_that_contradicts_a_huge_komi_is_misjudged() {
        let game = Game::new(Size::square(9).unwrap());
        let setup = SearchSetup::new(Runtime::new(1, 16).unwrap());
        let mut analysis = setup.study(&game, &Task::new(Color::White)).analysis();
        for (owner, komi, lead, is_misjudged) in [
            (0.0, 60.5, -20.0, true),
            (0.0, -60.5, 20.0, true),
            (0.0, 60.5, 40.0, false),
            (-1.0, 50.5, -30.0, false),
            (-0.7, 60.5, -2.0, false),
            (0.5, 7.5, -1.0, false),
        ] {
            analysis.ownership.fill(owner);
            analysis.score_lead = lead;
            assert_eq!(analysis.misjudges(komi), is_misjudged, "{owner} {komi} {lead}");
        }
    }
}
