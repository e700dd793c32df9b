//! From a finished search to a decision.

use std::panic::{AssertUnwindSafe, catch_unwind};
use std::thread;

use tengen_board::{Move, Point};

use crate::ending::{Situation, TimeLeft};
use crate::human::imitate;
use crate::rank::pick;
use crate::{Analysis, Decision, Engine, Task};

impl Engine {
    /// A legal move that the task permits, or a resignation. A fault on the way is noted in
    /// `analysis`. Without `time_left` there is no hurry.
    pub(crate) fn decide(
        &mut self,
        task: &Task,
        analysis: &mut Analysis,
        time_left: Option<&TimeLeft>,
    ) -> Decision {
        let seed = if task.afresh {
            self.settings.seed.unwrap_or_default()
        } else {
            self.searcher.fresh_seed()
        };
        let (share, turn) = (self.settings.playing_slant().human_share, self.game.turns().len());
        let noticed = imitate(analysis, task, share, seed.wrapping_add(turn as u64))
            .or_else(|| pick(self.settings.playing_rank()?.skill(), &self.game, analysis, seed));
        let wanted = match self.consult_ending(task, analysis, noticed, time_left) {
            Ok(Decision::Resign) => return Decision::Resign,
            Ok(Decision::Move(mv)) => Some(mv),
            Err(_) => {
                analysis.failure = Some("judging the end of the game failed".into());
                None
            }
        };
        let playable = |&mv: &Move| self.game.is_legal(task.color, mv) && task.permits(mv);
        let searched = analysis.candidates.iter().map(|candidate| candidate.mv);
        Decision::Move(wanted.into_iter().chain(searched).find(playable).unwrap_or(Move::Pass))
    }

    /// Holds the search's choice against the state of the game. It is an error if that panicked.
    fn consult_ending(
        &mut self,
        task: &Task,
        analysis: &Analysis,
        noticed: Option<Point>,
        time_left: Option<&TimeLeft>,
    ) -> thread::Result<Decision> {
        let situation = Situation {
            game: &self.game,
            color: task.color,
            analysis,
            noticed,
            by_network: self.searcher.uses_network(),
            settings: &self.settings,
            clean_up: task.clean_up || self.settings.capture_dead,
            time_left,
            pool: self.searcher.pool(),
        };
        let mut ending = self.ending.clone();
        let decision =
            catch_unwind(AssertUnwindSafe(|| ending.decide(&situation, &mut self.judge)));
        if !task.advice {
            self.ending = ending;
        }
        decision
    }
}
