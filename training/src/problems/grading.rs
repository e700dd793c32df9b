//! A problem's grade, by the weakest rank that solves it.

use std::ops::ControlFlow;

use anyhow::Result;
use futures_lite::future::block_on;
use tengen_board::{Color, Move};
use tengen_engine::{Decision, Engine, Settings, Task};
use tengen_game::{Game, Restriction};

use super::position::Proved;

pub const GRADES: usize = 6;
/// The ranks that earn the second grade and those after it. What the first of them solves has the
/// first grade if it is about a capture, and what none solves has the last.
const RANKS: [&str; GRADES - 2] = ["23k", "8k", "1k", "5d"];
/// A rank solves a problem if it fails in at most so many of these tries.
const TRIES: u64 = 10;
const MOST_FAILURES: usize = 1;
/// It must find so many of the moves of the solution.
const MOST_MOVES: usize = 3;
const NODES: u64 = 60_000;
/// A problem that is read with fewer nodes is too plain for a grade, whatever a rank makes of it.
const LEAST_NODES: [u64; GRADES] = [0, 0, 60, 300, 800, 2_000];
/// One that takes more goes to a higher grade, since a network's first glance sees more than a beginner.
const MOST_NODES: [u64; GRADES] = [5_000, 800, 4_000, 15_000, u64::MAX, u64::MAX];

pub struct Grader {
    /// Its runtime serves all the ranks.
    pub engine: Engine,
}

/// Whether a problem takes about as much reading as those of a grade should.
pub fn suits(grade: usize, problem: &Proved) -> bool {
    let least_moves = [1, 1, 1, 3, 3, 5][grade];
    (LEAST_NODES[grade]..=MOST_NODES[grade]).contains(&problem.reading)
        && problem.solution.line.len() >= least_moves
        && problem.chains() <= [1, 2, 3, 4, 4, 4][grade]
        && (grade > 1 || problem.position.is_about_a_capture() == (grade == 0))
}

impl Grader {
    pub fn new() -> Result<Self> {
        let mut settings = Settings::default();
        (settings.threads, settings.resign) = (1, false);
        Ok(Self { engine: Engine::new(Game::new(tengen_board::Size::STANDARD), settings)? })
    }

    /// It counts from 0.
    pub fn grade(&self, problem: &Proved) -> usize {
        let questions = questions(problem);
        let solves = |&(rank, _): &(&str, usize)| {
            let mut failures =
                (0..TRIES).filter(|&seed| !self.solves(rank, seed, problem, &questions));
            failures.nth(MOST_FAILURES).is_none()
        };
        let by_rank = match RANKS.into_iter().zip(1..).find(solves) {
            Some((_, 1)) if problem.position.is_about_a_capture() => 0,
            Some((_, grade)) => grade,
            None => GRADES - 1,
        };
        by_rank + MOST_NODES[by_rank..].iter().take_while(|&&it| problem.reading > it).count()
    }

    fn solves(
        &self,
        rank: &str,
        seed: u64,
        problem: &Proved,
        questions: &[(Game, Vec<Move>)],
    ) -> bool {
        let mut settings = Settings::clone(self.engine.settings());
        (settings.rank, settings.seed) = (rank.parse().ok(), Some(seed));
        let here = Restriction::allow(Color::Black, problem.surroundings(), 1);
        let task = Task::new(Color::Black).restricted(vec![here]).advice();
        questions.iter().all(|(game, answers)| {
            let engine =
                Engine::on(&self.engine.search_setup().runtime, game.clone(), settings.clone());
            let choice =
                engine.expect("the settings are valid").think(&task, |_| ControlFlow::Continue(()));
            matches!(choice.decision, Decision::Move(mv) if answers.contains(&mv))
        })
    }
}

/// Each position of the solution in which Black needs a move, with those that work.
fn questions(proved: &Proved) -> Vec<(Game, Vec<Move>)> {
    let (mut problem, mut questions) = (proved.problem.clone(), Vec::new());
    for pair in proved.solution.line.chunks(2).take(MOST_MOVES) {
        let solution = block_on(problem.proof_within(NODES));
        let Some(solution) = solution.filter(|it| it.has_all_moves && !problem.needs_no_move(it))
        else {
            break;
        };
        questions.push((problem.game().clone(), solution.moves));
        if pair.iter().try_for_each(|&mv| problem.play(mv)).is_err() {
            break;
        }
    }
    questions
}
