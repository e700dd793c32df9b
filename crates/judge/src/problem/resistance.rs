//! How to answer a pupil's move.

use tengen_board::{Move, Point};
use tengen_game::Restriction;
use tengen_runtime::{Control, Effort, Run, SearchSetup, Task};

use super::estimate::setting;
use super::{Problem, Solution};

/// So many of the likeliest moves are tried for one that threatens something.
const MOST_TRIES: usize = 8;
const LOCAL_VISITS: u64 = 60;

impl Problem {
    /// The stone that does best by this `solution`, or for a side that has lost, one that has to be
    /// answered. There is none once the result is plain.
    #[doc(hidden)]
    pub async fn most_testing_move(
        &self,
        setup: &SearchSetup,
        solution: &Solution,
    ) -> Option<Point> {
        if let Some(point) = solution.line.first().and_then(|mv| mv.point()) {
            return Some(point);
        }
        let is_lost = solution.conclusion.proved() == Some(self.failure());
        if !is_lost || self.settled().is_some() {
            return None;
        }
        for point in self.likely_moves(setup).into_iter().take(MOST_TRIES) {
            let mut next = self.clone();
            if next.play(point.into()).and_then(|()| next.play(Move::Pass)).is_ok()
                && next.quick_fate().await.is_some_and(|fate| fate != self.failure())
            {
                return Some(point);
            }
        }
        None
    }

    /// The stones in the region that a player would think of, the likeliest first.
    #[doc(hidden)]
    pub fn likely_moves(&self, setup: &SearchSetup) -> Vec<Point> {
        let prior = setup.study(&setting(self), &self.task_among(self.region().iter())).prior();
        prior.into_iter().filter_map(|(mv, _)| mv.point()).collect()
    }

    /// What a short search likes best on these `points`, whatever the target is.
    #[doc(hidden)]
    pub async fn best_among(
        &self,
        points: impl Iterator<Item = Point>,
        setup: &SearchSetup,
        effort: Effort,
        control: &Control,
    ) -> Option<Point> {
        let mut study = setup.study(&setting(self), &self.task_among(points));
        let visits = effort.visits.map_or(LOCAL_VISITS, |visits| visits.min(LOCAL_VISITS));
        let run = Run::new(Effort { visits: Some(visits), ..effort });
        run.finish(&mut study, |_| control.flow()).await;
        study.analysis().best()?.mv.point()
    }

    fn task_among(&self, points: impl Iterator<Item = Point>) -> Task {
        let color = self.game.to_move();
        let legal = points.map(Move::Play).filter(|&mv| self.game.is_legal(color, mv));
        Task::new(color).restricted(vec![Restriction::allow(color, legal.collect(), 1)])
    }
}
