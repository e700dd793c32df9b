//! Whether a group lives, with each side playing first.

use std::time::Duration;

use serde::{Deserialize, Serialize};
use tengen_board::{Move, Point};
use tengen_game::Game;
use tengen_judge::{Problem, Proofs};
use tengen_runtime::{Effort, Job, SearchSetup};

use super::Line;
use crate::wire::{NO_SUCH_POINT, Side, Vertex};

/// The longest time for each of the two answers.
const TIME: Duration = Duration::from_secs(5);

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct GroupQuestion {
    /// Such as `White's group at B2`.
    pub name: String,
    pub stones: Vec<Vertex>,
    /// The side to move comes first. The question is open until there are two.
    pub answers: Vec<GroupAnswer>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct GroupAnswer {
    pub first: Side,
    /// The group's fate with its certainty, as in `dead (proved)`.
    pub conclusion: String,
    /// Whether that side gets its way even by playing elsewhere.
    pub needs_no_move: bool,
    /// In a ko, the side that wins it if neither has a threat.
    pub ko_favours: Option<Side>,
    pub line: Line,
    /// The points beyond the margin within which a proof holds.
    pub frame: Vec<Vertex>,
}

pub(super) struct Inquiry {
    pub question: GroupQuestion,
    /// The answers that are still to come, with the next one last.
    jobs: Vec<Job<'static, GroupAnswer>>,
}

impl Inquiry {
    pub fn new(
        setup: &SearchSetup,
        effort: Effort,
        game: &Game,
        stone: &Vertex,
    ) -> Result<Self, String> {
        let size = game.size();
        let point = stone.on(size).and_then(Move::point).ok_or(NO_SUCH_POINT)?;
        let problem = Problem::of_group(game, point)
            .map_err(|_| format!("There is no stone on {}.", size.vertex(point)))?;
        let effort = Effort { time: effort.time.or(Some(TIME)), ..effort };
        let vertex = move |point: Point| Vertex::new(size, point);
        let proofs = Proofs::default();
        let jobs = [game.to_move().opponent(), game.to_move()].map(|first| {
            let (mut problem, setup, proofs) = (problem.clone(), setup.clone(), proofs.clone());
            if first != game.to_move() {
                problem.set_to_move(first);
            }
            Job::new(|control| async move {
                let solution = problem.solve_with(&proofs, &setup, effort, control).await;

                GroupAnswer {
                    first: first.into(),
                    conclusion: solution.conclusion.to_string(),
                    needs_no_move: solution.conclusion.proved() == Some(problem.success())
                        && solution.moves.first() == Some(&Move::Pass),
                    ko_favours: solution.ko_favours.map(Side::from),
                    line: Line::new(problem.game(), first, solution.line),
                    frame: solution.frame.into_iter().map(vertex).collect(),
                }
            })
        });
        let (name, stones) = (problem.group_name(), problem.target().iter().map(vertex).collect());
        Ok(Self {
            question: GroupQuestion { name, stones, answers: Vec::new() },
            jobs: jobs.into(),
        })
    }

    pub fn is_running(&self) -> bool {
        !self.jobs.is_empty()
    }

    pub fn step(&mut self) {
        if let Some(answer) = self.jobs.last_mut().and_then(Job::step) {
            self.jobs.pop();
            self.question.answers.push(answer);
        }
    }
}
