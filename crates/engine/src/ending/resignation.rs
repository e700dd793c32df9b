//! When a game is lost beyond hope.

use super::situation::Situation;
use crate::Rank;
use crate::judge::Judge;
use crate::verdict::Deadline;

/// How many hopeless searches in a row it takes, unless even every open point would not help.
const PATIENCE: u32 = 3;
/// A deficit within this many points may be an error in counting.
const COUNTING_ERROR: f32 = 2.0;
/// The share of the open points that the player who is behind may hope to gain beyond their due.
const COMEBACK: f32 = 0.1;
/// The same for White in a handicap game, which White can only win by coming back.
const HANDICAP_COMEBACK: f32 = 0.5;
/// A rank's opponent is as weak as it is, and may blunder so much for each rank below the strongest,
/// as a share of the geometric mean of the board and what is open of it.
const BLUNDERS_A_RANK: f32 = 0.015;
/// With no more than this share of the board open, the opening is over however few the moves.
const SETTLED: f32 = 0.1;

/// Whether the latest search, taken alone, sees no way to win or draw.
pub(super) fn looks_hopeless(situation: &Situation) -> bool {
    let Situation { analysis, settings, .. } = *situation;
    analysis.win_rate < settings.resign_threshold && analysis.score_lead < -COUNTING_ERROR
}

/// Whether to resign after `streak` hopeless searches. The verdict has to agree with them.
pub(super) fn is_due(situation: &Situation, streak: u32, judge: &mut Judge) -> bool {
    let Situation { game, color, analysis, settings, .. } = *situation;
    if !settings.resign || streak == 0 || game.long_cycle().is_some() {
        return false;
    }
    let comeback = if situation.gives_handicap() { HANDICAP_COMEBACK } else { COMEBACK };
    let area = game.size().area() as f32;
    let below = settings.playing_rank().map_or(0, |rank| Rank::STRONGEST.above(rank).max(0));
    let blunders = BLUNDERS_A_RANK * below as f32;
    let is_clear = |lead: f32, open: f32| {
        let hope = if streak >= PATIENCE { comeback * open } else { open };
        let hope = hope + blunders * (area * open).sqrt();
        let is_early = situation.is_opening() && open > SETTLED * area;
        !is_early && -lead > COUNTING_ERROR + hope
    };
    let searched_open = open_points(analysis.ownership.iter().copied());
    if !is_clear(analysis.score_lead, searched_open) {
        return false;
    }

    // A short search is sure of everything, so the verdict's playouts are asked as well.
    let never = Deadline::never();
    let deadline = situation.time_left.map_or(&never, |time| &time.usual);
    let Some(verdict) = situation.verdict(judge, deadline) else { return false };
    let open = open_points(game.size().points().map(|point| verdict.ownership(color, point)));
    let lead = verdict.assessment().count(game).lead(color);
    let (_, best_lead) = situation.lead_range(verdict.assessment());
    best_lead < -COUNTING_ERROR
        && is_clear(analysis.score_lead + best_lead - lead, open.max(searched_open))
}

fn open_points(ownership: impl Iterator<Item = f32>) -> f32 {
    ownership.map(|owner| 1.0 - owner.abs()).sum()
}
