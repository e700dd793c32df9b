//! From a finished search to a decision, in time.
//!
//! Under a clock, the judgement of whether the game is over runs on a thread of its own. If it is
//! late the search's choice is played, and the judgement gives up at its next step.

use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::{Arc, mpsc};
use std::thread;
use std::time::{Duration, Instant};

use tengen_board::{Move, Point};

use crate::ending::Situation;
use crate::human::imitate;
use crate::rank::pick;
use crate::verdict::Deadline;
use crate::{Analysis, Decision, Engine, Task};

impl Engine {
    /// A legal move that the task permits, or a resignation. A fault on the way is noted in
    /// `analysis`.
    pub(crate) fn decide(
        &mut self,
        task: &Task,
        analysis: &mut Analysis,
        deadline: Deadline,
    ) -> Decision {
        let seed = if task.afresh {
            self.settings.seed.unwrap_or_default()
        } else {
            self.searcher.fresh_seed()
        };
        let (share, turn) = (self.settings.playing_slant().human_share, self.game.turns().len());
        let noticed = imitate(analysis, task, share, seed.wrapping_add(turn as u64))
            .or_else(|| pick(self.settings.playing_rank()?.skill(), &self.game, analysis, seed));
        let wanted = match self.consult_ending(task, analysis, noticed, deadline) {
            Some(Ok(Decision::Resign)) => return Decision::Resign,
            Some(Ok(Decision::Move(mv))) => Some(mv),
            Some(Err(_)) => {
                analysis.failure = Some("judging the end of the game failed".into());
                None
            }
            None => noticed.map(Move::Play),
        };
        let playable = |&mv: &Move| self.game.is_legal(task.color, mv) && task.permits(mv);
        let searched = analysis.candidates.iter().map(|candidate| candidate.mv);
        Decision::Move(wanted.into_iter().chain(searched).find(playable).unwrap_or(Move::Pass))
    }

    /// `None` if the judgement is late, and an error if it panicked.
    fn consult_ending(
        &mut self,
        task: &Task,
        analysis: &Analysis,
        noticed: Option<Point>,
        deadline: Deadline,
    ) -> Option<thread::Result<Decision>> {
        let (game, settings, analysis) =
            (self.game.clone(), self.settings.clone(), analysis.clone());
        let (mut ending, mut judge) = (self.ending.clone(), self.judge.clone());
        let pool = Arc::clone(self.searcher.pool());
        let (color, clean_up) = (task.color, task.clean_up || settings.capture_dead);
        let by_network = self.searcher.uses_network();
        let consult = move || {
            let situation = Situation {
                game: &game,
                color,
                analysis: &analysis,
                noticed,
                by_network,
                settings: &settings,
                clean_up,
                deadline,
                pool: &pool,
            };
            let decision = catch_unwind(AssertUnwindSafe(|| ending.decide(&situation, &mut judge)));
            (decision, ending, judge)
        };
        let (decision, ending, judge) = match deadline.hard {
            Some(latest) => within(latest.saturating_duration_since(Instant::now()), consult)
                .filter(|_| Instant::now() < latest)?,
            None => consult(),
        };
        self.judge = judge;
        if !task.advice {
            self.ending = ending;
        }
        Some(decision)
    }
}

/// The result of `work`, unless it takes longer than `time`.
fn within<T: Send + 'static>(
    time: Duration,
    work: impl FnOnce() -> T + Send + 'static,
) -> Option<T> {
    let (sender, result) = mpsc::channel();
    thread::Builder::new().name("ending".into()).spawn(move || sender.send(work())).ok()?;
    result.recv_timeout(time).ok()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn late_work_is_not_waited_for() {
        let (_never_sent, blocked) = mpsc::channel::<()>();
        assert_eq!(within(Duration::from_millis(1), move || blocked.recv()), None);
        assert_eq!(within(Duration::MAX, || 7), Some(7));
    }
}
