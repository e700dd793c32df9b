//! When a game is lost beyond hope.

use tengen_judge::{Assessment, Deadline, Judge};

use super::params::RESIGNING;
use super::situation::Situation;
use crate::rank::Rank;

/// Whether the latest search, taken alone, sees no way to win or draw.
pub(super) fn looks_hopeless(situation: &Situation) -> bool {
    let Situation { analysis, settings, .. } = *situation;
    analysis.win_rate < settings.resign_threshold && analysis.score_lead < -RESIGNING.counting_error
}

/// Whether to resign after `streak` hopeless searches. The verdict has to agree with them.
pub(super) async fn is_due(situation: &Situation<'_>, streak: u32, judge: &mut Judge) -> bool {
    let Situation { game, color, analysis, settings, .. } = *situation;
    if !settings.resign || streak == 0 || game.long_cycle().is_some() {
        return false;
    }
    let comeback =
        if situation.gives_handicap() { RESIGNING.handicap_comeback } else { RESIGNING.comeback };
    let area = game.size().area() as f32;
    let below = settings.rank.map_or(0, |rank| Rank::STRONGEST.above(rank).max(0));
    let blunders = RESIGNING.blunders_a_rank * below as f32;
    let is_clear = |lead: f32, open: f32| {
        let hope = if streak >= RESIGNING.patience { comeback * open } else { open };
        let hope = hope + blunders * (area * open).sqrt();
        let is_early = situation.is_opening() && open > RESIGNING.settled * area;
        !is_early && -lead > RESIGNING.counting_error + hope
    };
    let searched_open = open_points(analysis.ownership.iter().copied());
    if !is_clear(analysis.score_lead, searched_open) {
        return false;
    }

    // A short search is sure of everything, so the verdict's playouts are asked as well.
    let never = Deadline::never();
    let deadline = situation.time_left.map_or(&never, |time| &time.usual);
    let Some(verdict) = situation.verdict(judge, deadline).await else { return false };
    let open = open_points(game.size().points().map(|point| verdict.ownership(color, point)));
    let lead = Assessment::behind(&verdict).count(game).lead(color);
    let (_, best_lead) = situation.lead_range(Assessment::behind(&verdict));
    best_lead < -RESIGNING.counting_error
        && is_clear(analysis.score_lead + best_lead - lead, open.max(searched_open))
}

fn open_points(ownership: impl Iterator<Item = f32>) -> f32 {
    ownership.map(|owner| 1.0 - owner.abs()).sum()
}
