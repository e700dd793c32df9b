//! The end of the game: when to pass, what to play first, and when to resign.
//!
//! A search only wants to win, so it has no reason to stop, and none to spare points that it does
//! not need. Near the end, its choice is therefore held against the verdict on the position.
//!
//! `closing` finds the stones that still achieve something, and `clean_up` those that capture dead
//! ones. `seki` spots a move that needs checking earlier in the game, `resignation` decides when to
//! give up, and `hurry` takes over when the clock leaves no time for a verdict.

mod clean_up;
mod closing;
mod hurry;
#[cfg(test)]
mod life_tests;
mod params;
mod resignation;
mod seki;
mod situation;
#[cfg(test)]
mod tests;
mod time_left;

use tengen_board::{ByColor, Move};
use tengen_judge::{Deadline, Judge};

use self::closing::Closing;
pub(crate) use self::situation::Situation;
pub(crate) use self::time_left::TimeLeft;
use crate::decision::Decision;

/// What is remembered from one move of a game to the next.
#[derive(Clone, Debug, Default)]
pub(crate) struct Ending {
    /// How many of each colour's latest searches in a row saw no hope.
    hopeless_searches: ByColor<u32>,
}

impl Ending {
    /// The search's choice, unless the game is over or hopeless.
    pub async fn decide(&mut self, situation: &Situation<'_>, judge: &mut Judge) -> Decision {
        // White starts a handicap game lost, where a search may well think a pass as good as any move.
        if situation.gives_handicap() && situation.is_opening() && situation.game.passes() == 0 {
            let searched = situation.analysis.candidates.iter().map(|candidate| candidate.mv);
            let mut moves = situation.noticed.map(Move::Play).into_iter().chain(searched);
            if let Some(stone) = moves
                .find(|&mv| mv != Move::Pass)
                .filter(|_| resignation::looks_hopeless(situation))
            {
                return Decision::Move(stone);
            }
        }

        let streak = &mut self.hopeless_searches[situation.color];
        *streak = if resignation::looks_hopeless(situation) { streak.saturating_add(1) } else { 0 };
        let streak = *streak;

        let harmless = situation.time_left.and_then(|_| hurry::harmless_move(situation));
        let deadline = match situation.time_left {
            Some(time) if harmless.is_some() => &time.usual,
            Some(time) => &time.last,
            None => &Deadline::never(),
        };
        let Some(mv) = judged_move(situation, judge, deadline).await else {
            return Decision::Move(
                harmless.map_or_else(|| hurry::last_resort(situation), Move::Play),
            );
        };
        // A game that has been played to its end is counted.
        let is_counted = mv == Move::Pass && situation.game.passes() > 0;
        if !is_counted && resignation::is_due(situation, streak, judge).await {
            return Decision::Resign;
        }
        Decision::Move(mv)
    }
}

/// The move to play. It is `None` if that takes a judgement, and the judgement missed its deadline.
async fn judged_move(
    situation: &Situation<'_>,
    judge: &mut Judge,
    deadline: &Deadline,
) -> Option<Move> {
    let may_be_over = situation.may_be_over();
    let wanted = situation.noticed.map_or(situation.choice(), Move::Play);
    // A rank's oversights are part of its strength, so only the search's own choice is checked.
    let doubtful = wanted.point().filter(|&point| {
        wanted == situation.choice()
            && seki::may_spoil_a_seki(situation.game.board(), situation.color, point)
    });
    if !may_be_over && doubtful.is_none() {
        return Some(wanted);
    }
    let verdict = situation.verdict(judge, deadline).await?;
    let closing = Closing::new(situation, &verdict, deadline);
    let plays_on = doubtful.filter(|_| !may_be_over).and_then(|point| closing.spare_sekis(point));
    let mv = plays_on.map_or_else(|| closing_move(&closing), Move::Play);
    if deadline.was_missed() { None } else { Some(mv) }
}

/// A stone that still achieves something, or else one that captures dead stones, or else a pass.
fn closing_move(closing: &Closing) -> Move {
    if closing.wins_only_by_passing() {
        return Move::Pass;
    }
    closing.next_move().or_else(|| clean_up::next_move(closing)).map_or(Move::Pass, Move::Play)
}
