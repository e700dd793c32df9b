//! Solving a problem: by proof where that is possible, and else by estimate.
//!
//! The reader begins, and most problems end there. Then a search with the network looks for the move.
//! The likely moves are those that it favours and that the reader has found hard to refute, and the
//! reader goes on with these. If that proves nothing either, it has a little time to refute them one by
//! one, and to hold the estimate to its own line.

use std::ops::ControlFlow;
use std::time::Duration;

use tengen_board::{Move, PointMap};
use tengen_life::{Finding, Reader};
use tengen_runtime::{Control, Effort, SearchSetup};
use web_time::Instant;

use super::estimate::{Variation, estimate};
use super::{Problem, Proofs, Solution};
use crate::Conclusion;

/// The shares of the time at which each stage ends.
const FIRST_READING: f32 = 0.12;
const ESTIMATE: f32 = 0.35;
const LAST_READING: f32 = 0.84;
const LIKELY_MOVES: f32 = 0.94;
/// The share that each later position of an estimate's line gets.
const ALONG_THE_LINE: f32 = 0.02;
/// Once a proof is there, the other moves get as long as it took, and at least this share.
const OTHER_MOVES: f32 = 0.1;
/// Behind a closed wall they are few, and worth waiting for.
const OTHER_MOVES_IF_CLOSED: f32 = 0.8;
/// No problem is worth more, and sums of times must not overflow.
const LONGEST: Duration = Duration::from_secs(1 << 30);

impl Problem {
    /// Solves it in at most about the effort's time; its visits limit an estimate. `control` is told
    /// the reader's nodes, and once it is cancelled the answer is what has been found.
    pub async fn solve(&self, setup: &SearchSetup, effort: Effort, control: Control) -> Solution {
        self.solve_with(&Proofs::default(), setup, effort, control).await
    }

    /// The same with the help of earlier `proofs`, to which it adds.
    #[doc(hidden)]
    pub async fn solve_with(
        &self,
        proofs: &Proofs,
        setup: &SearchSetup,
        effort: Effort,
        control: Control,
    ) -> Solution {
        if let Some(solution) = self.settled() {
            return solution;
        }
        let (mut reader, claim) = proofs.take(setup);
        let (time, reported) = (effort.time.unwrap_or(LONGEST).min(LONGEST), reader.nodes());
        let clock = Clock { began: Instant::now(), time, control: &control, reported };
        let solution = Solver { reader: &mut reader, clock }.solve(self, setup, effort).await;
        let nodes = reader.nodes() - reported;
        proofs.put_back((reader, claim));
        Solution { nodes, ..solution }
    }
}

struct Clock<'a> {
    began: Instant,
    time: Duration,
    control: &'a Control,
    /// The reader's nodes when the control was last told of them.
    reported: u64,
}

impl Clock<'_> {
    fn share_spent(&self) -> f32 {
        self.began.elapsed().div_duration_f32(self.time.max(Duration::from_nanos(1)))
    }

    fn is_before(&self, share: f32) -> bool {
        self.share_spent() < share.min(1.0) && !self.control.is_cancelled()
    }

    /// A watch that stops the reader at a `share` of the time.
    fn until(&mut self, share: f32) -> impl FnMut(u64) -> ControlFlow<()> + Send {
        move |nodes| {
            self.control.add_done(nodes - std::mem::replace(&mut self.reported, nodes));
            if self.is_before(share) { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
        }
    }
}

struct Solver<'a> {
    reader: &'a mut Reader,
    clock: Clock<'a>,
}

impl Solver<'_> {
    async fn solve(mut self, problem: &Problem, setup: &SearchSetup, effort: Effort) -> Solution {
        let first = match self.read(problem, FIRST_READING).await {
            Ok(solution) => return solution,
            Err(finding) => finding,
        };
        let time = Some(self.clock.time.mul_f32(ESTIMATE - FIRST_READING));
        let mut variations =
            estimate(problem, setup, Effort { time, ..effort }, self.clock.control)
                .await
                .variations;
        variations.sort_by(|a, b| promise(b, &first).total_cmp(&promise(a, &first)));
        self.reader.recommend(Some(doubts(&variations, &first)));
        let finding = match self.read(problem, LAST_READING).await {
            Ok(solution) => return solution,
            Err(finding) => finding,
        };
        let Variation { line, fate, .. } = match self.likeliest(problem, variations).await {
            Ok(read) => read,
            Err(unread) => self.held_to_its_line(problem, unread).await,
        };
        let fate = fate.map(|fate| fate.clamp(finding.least, finding.most));
        Solution {
            conclusion: fate.map_or(Conclusion::Unknown, Conclusion::Estimate),
            moves: vec![line.first().copied().unwrap_or(Move::Pass)],
            line,
            ..Solution::UNKNOWN
        }
    }

    /// The solution if it is proved by a `share` of the time, and else as much as is.
    async fn read(&mut self, problem: &Problem, share: f32) -> Result<Solution, Box<Finding>> {
        let began = self.clock.share_spent();
        let finding =
            problem.prove(self.reader, problem.game.to_move(), &mut self.clock.until(share)).await;
        let now = self.clock.share_spent();
        let least = if problem.is_closed() { OTHER_MOVES_IF_CLOSED } else { OTHER_MOVES };
        let watch = &mut self.clock.until(now + (now - began).max(least));
        problem.explain(&finding, self.reader, watch).await.ok_or(Box::new(finding))
    }

    /// The fate after `moves` with the line that follows, if that is proved by a `share` of the time.
    async fn after(&mut self, problem: &Problem, moves: &[Move], share: f32) -> Option<Variation> {
        let mut next = problem.clone();
        moves.iter().try_for_each(|&mv| next.play(mv)).ok()?;
        let solution = match next.settled() {
            Some(solution) => solution,
            None => {
                let finding = next
                    .prove(self.reader, problem.game.to_move(), &mut self.clock.until(share))
                    .await;
                let watch = &mut self.clock.until(self.clock.share_spent() + ALONG_THE_LINE);
                next.explain(&finding, self.reader, watch).await?
            }
        };
        let rest = solution.line.iter().take_while(|&&mv| mv != Move::Pass);
        let line = moves.iter().chain(rest).copied().collect();
        Some(Variation { line, fate: solution.conclusion.likely(), visits: 0 })
    }

    /// The first of the `variations` that the reader does not refute. It is `Ok` if it has been read.
    async fn likeliest(
        &mut self,
        problem: &Problem,
        variations: Vec<Variation>,
    ) -> Result<Variation, Variation> {
        let mut refuted = None;
        for variation in variations {
            let Some(first) = variation.line.get(..1) else {
                return refuted.ok_or(variation);
            };
            match self.after(problem, first, LIKELY_MOVES).await {
                Some(read) if read.fate != Some(problem.failure()) => return Ok(read),
                Some(read) => refuted = refuted.or(Some(read)),
                None => return Err(variation),
            }
        }
        refuted.ok_or(Variation { line: Vec::new(), fate: None, visits: 0 })
    }

    /// A network's line often ends where the reader can tell what its ownership could not, as in a seki.
    async fn held_to_its_line(&mut self, problem: &Problem, variation: Variation) -> Variation {
        for length in 2..=variation.line.len() {
            let share = self.clock.share_spent() + ALONG_THE_LINE;
            if self.clock.is_before(1.0)
                && let Some(read) = self.after(problem, &variation.line[..length], share).await
            {
                return read;
            }
        }
        variation
    }
}

/// The logarithm of how likely a variation's first move is to work, but for a constant.
fn promise(variation: &Variation, finding: &Finding) -> f32 {
    let point = variation.line.first().and_then(|mv| mv.point());
    let numbers = point.zip(finding.disproof_numbers.as_ref());
    let disproof_number = numbers.map_or(1, |(point, numbers)| numbers[point]);
    (variation.visits as f32).ln_1p() + f32::from(disproof_number).ln_1p()
}

fn doubts(variations: &[Variation], finding: &Finding) -> PointMap<f32> {
    let best = variations.iter().map(|it| promise(it, finding)).fold(0.0, f32::max);
    let mut doubts = PointMap::new(best);
    for variation in variations {
        if let Some(point) = variation.line.first().and_then(|mv| mv.point()) {
            doubts[point] = best - promise(variation, finding);
        }
    }
    doubts
}

#[cfg(test)]
mod tests {
    use tengen_game::{Fate, Game};
    use tengen_runtime::complete;

    use super::*;

    /// What the reader makes of a search's opinion that White is alive after each of `lines`.
    fn checked(bottom: &str, lines: &[&str], whole_line: bool) -> (Option<Fate>, String) {
        let walls = ". . . . . . . . .\n".repeat(4) + "X X X X X X X . .\nO O O O O O X . .\n";
        let mut game = Game::from_board(&(walls + bottom).parse().unwrap()).unwrap();
        game.set_to_move(tengen_board::Color::White);
        let (problem, size) = (Problem::new(&game, &[], &[]).unwrap(), game.size());
        let variation = |line: &&str| Variation {
            line: line.split(' ').map(|it| size.parse_vertex(it).unwrap()).collect(),
            fate: Some(Fate::Alive),
            visits: 1,
        };
        let (control, reader) = (&Control::default(), &mut Reader::new(1 << 20));
        let clock = Clock { began: Instant::now(), time: LONGEST, control, reported: 0 };
        let mut solver = Solver { reader, clock };
        let Variation { line, fate, .. } = match whole_line {
            true => complete(solver.held_to_its_line(&problem, variation(&lines[0]))),
            false => complete(solver.likeliest(&problem, lines.iter().map(variation).collect()))
                .unwrap_or_else(|_| panic!("{lines:?} were not read")),
        };
        (fate, size.vertex(line[0]).to_string())
    }

    #[test]
    fn an_estimate_has_the_status_that_its_line_leads_to() {
        let seki = checked(". X . X . O X . .", &["J7 C1"], true);
        assert_eq!(seki, (Some(Fate::Seki), "J7".into()));
    }

    #[test]
    fn a_move_that_the_reader_refutes_gives_way_to_the_next() {
        let three = ". . . O O O X . .";
        assert_eq!(checked(three, &["A1", "B1"], false), (Some(Fate::Alive), "B1".into()));
        assert_eq!(checked(three, &["A1", "C1"], false), (Some(Fate::Dead), "A1".into()));
    }
}
