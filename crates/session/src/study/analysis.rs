//! The live analysis of the position on the board.

use std::time::Duration;

use serde::{Deserialize, Serialize};
use tengen_game::Game;
use tengen_judge::Standing;
use tengen_runtime::{Effort, Run, SearchSetup, Study, Task};
use web_time::Instant;

use super::Line;
use crate::review::Outlook;
use crate::wire::Vertex;

/// A board that is left alone must not keep the processor busy for ever.
const LONGEST: Duration = Duration::from_secs(30);
/// The first report waits for a few visits, and the others come no faster than they can be read.
const FIRST_REPORT: Duration = Duration::from_millis(60);
const BETWEEN_REPORTS: Duration = Duration::from_millis(300);
/// People want to compare moves, so the search spreads as KataGo's analysis does.
const ROOT_NOISE: f32 = 0.04;
const MOST_CANDIDATES: usize = 8;
/// A move with less than this share of the best one's visits has a value that says little.
const LEAST_SHARE: f32 = 0.01;
const LONGEST_LINE: usize = 12;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Analysis {
    pub node: usize,
    pub outlook: Outlook,
    pub visits: u32,
    /// The best move comes first.
    pub candidates: Vec<Candidate>,
    /// How surely Black gets each point, from -1 to 1, row by row from the top left.
    pub black_ownership: Vec<f32>,
    /// Whether the komi is too far beyond what the network has learnt for the lead to be trusted.
    pub komi_misjudged: bool,
    pub is_finished: bool,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Candidate {
    pub vertex: Vertex,
    /// What it loses against the best move.
    pub points_lost: f32,
    pub visits: u32,
    pub line: Line,
}

/// The search keeps its tree from one position to the next.
#[derive(Default)]
pub(super) struct LiveAnalysis {
    study: Option<Study>,
    /// The search that is under way, and when its next report is due.
    run: Option<(Run, Instant)>,
    has_reported: bool,
}

impl LiveAnalysis {
    pub fn start(&mut self, setup: &SearchSetup, game: &Game, visits: Option<u64>) {
        let mut task = Task::new(game.to_move());
        task.options.wide_root_noise = ROOT_NOISE;
        let study = self.study.get_or_insert_with(|| setup.study(game, &task));
        study.set_network(setup.network.clone());
        study.move_to(game, &task);
        let run = Run::new(Effort { visits, time: Some(LONGEST) });
        (self.run, self.has_reported) = (Some((run, Instant::now() + FIRST_REPORT)), false);
    }

    pub fn stop(&mut self) {
        self.run = None;
    }

    pub fn is_running(&self) -> bool {
        self.run.is_some()
    }

    pub fn is_yet_to_report(&self) -> bool {
        self.is_running() && !self.has_reported
    }

    /// Searches for one slice, and returns a report if one is due. `game` is the one at `node`.
    pub fn step(&mut self, game: &Game, node: usize) -> Option<Result<Analysis, String>> {
        let (study, (run, due)) = self.study.as_mut().zip(self.run.as_mut())?;
        let is_finished = !run.step(study);
        if is_finished {
            self.run = None;
        } else if Instant::now() < *due {
            return None;
        } else if study.visits() > 0 {
            *due = Instant::now() + BETWEEN_REPORTS;
        }
        let found = study.analysis();
        if let Some(failure) = found.failure.as_ref().filter(|_| found.visits == 0) {
            self.run = None;
            return Some(Err(format!("The search has failed: {failure}")));
        }
        let best = found.best()?;
        self.has_reported = true;
        let least_visits = (LEAST_SHARE * best.visits as f32).ceil() as u64;
        let searched = found.candidates.iter().filter(|it| it.visits >= least_visits);
        let searched = searched.take(if best.visits == 0 { 1 } else { MOST_CANDIDATES });
        let candidates = searched.map(|it| Candidate {
            vertex: Vertex::new(found.size, it.mv),
            points_lost: (best.score_lead - it.score_lead).max(0.0),
            visits: it.visits as u32,
            line: Line::new(game, found.to_move, it.variation.iter().copied().take(LONGEST_LINE)),
        });
        let standing = Standing::of(&found);
        Some(Ok(Analysis {
            node,
            outlook: Outlook::from(&standing),
            visits: found.visits as u32,
            candidates: candidates.collect(),
            black_ownership: standing.black_ownership,
            komi_misjudged: found.komi_misjudged,
            is_finished,
        }))
    }
}
