//! When a game is lost beyond hope.

use tengen_board::Color;
use tengen_game::{Game, Rules};

use super::Situation;
use crate::verdict::{Assessment, Judge};

/// How many hopeless searches in a row it takes, unless even every open point would not help.
const PATIENCE: u32 = 3;
/// A deficit within this many points may be an error in counting.
const COUNTING_ERROR: f32 = 2.0;
/// The share of the open points that the player who is behind may hope to gain beyond their due.
const COMEBACK: f32 = 0.1;
/// The same for White in a handicap game, which White can only win by coming back.
const HANDICAP_COMEBACK: f32 = 0.5;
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
    let is_clear = |open: f32| {
        let hope = if streak >= PATIENCE { comeback * open } else { open };
        let is_early = situation.is_opening() && open > SETTLED * area;
        !is_early && -analysis.score_lead > COUNTING_ERROR + hope
    };
    if !is_clear(open_points(analysis.ownership.iter().copied())) {
        return false;
    }

    // A short search is sure of everything, so the verdict's playouts are asked as well.
    let verdict = situation.verdict(judge);
    let open = open_points(game.size().points().map(|point| verdict.ownership(color, point)));
    let is_lost = |game: &Game| is_behind(verdict.assessment(), game, color);
    let is_lost_under = |rules| {
        let mut game = game.clone();
        game.set_komi(game.komi()).expect("a game's komi is finite");
        game.set_rules(rules);
        is_lost(&game)
    };
    is_clear(open)
        && is_lost(game)
        && (!settings.rules_unknown
            || [Rules::CHINESE, Rules::JAPANESE].into_iter().all(is_lost_under))
}

fn open_points(ownership: impl Iterator<Item = f32>) -> f32 {
    ownership.map(|owner| 1.0 - owner.abs()).sum()
}

fn is_behind(position: &Assessment, game: &Game, color: Color) -> bool {
    position.count(game).lead(color) < -COUNTING_ERROR
}
