//! Solving a problem: by proof where that is possible, and else by estimate.

use std::ops::ControlFlow;
use std::time::Duration;

use tengen_board::{Board, Color, Move, Point, PointSet};
use tengen_game::Fate;
use tengen_life::{Fight, Finding, Reader, Reading, until};
use tengen_runtime::{Control, Effort, Runtime, SearchSetup};
use web_time::Instant;

use super::estimate::estimate;
use super::{Problem, Solution};
use crate::Conclusion;

/// The reader's share of the time behind a closed wall, and behind one with gaps.
const CLOSED_SHARE: f32 = 0.85;
const OPEN_SHARE: f32 = 0.4;
/// The share that it takes to choose among moves that all seem to work.
const CHOICE_SHARE: f32 = 0.15;
/// No problem is worth more, and sums of times must not overflow.
const LONGEST: Duration = Duration::from_secs(1 << 30);
/// A chain with more liberties than this is in no tactical danger.
const MOST_LIBERTIES: usize = 4;
const CHAIN_NODES: u64 = 200_000;

impl Problem {
    /// Solves it in at most about the effort's time; its visits limit an estimate. `control` is told
    /// the reader's nodes, and once it is cancelled the answer is what has been found.
    pub async fn solve(&self, setup: &SearchSetup, effort: Effort, control: Control) -> Solution {
        let (began, time) = (Instant::now(), effort.time.unwrap_or(LONGEST).min(LONGEST));
        let share = time.mul_f32(if self.is_closed() { CLOSED_SHARE } else { OPEN_SHARE });
        let (bytes, claim) = setup.runtime.claim_spare_memory();
        let (mut reader, mut reported) = (Reader::new(bytes), 0);
        let watch = &mut |nodes| {
            control.add_done(nodes - std::mem::replace(&mut reported, nodes));
            if began.elapsed() >= share { ControlFlow::Break(()) } else { control.flow() }
        };
        let finding = self.read(&mut reader, watch).await;
        let nodes = reader.nodes();
        drop((reader, claim));

        let left = time.saturating_sub(began.elapsed());
        let for_time = |time| Effort { time: Some(time), ..effort };
        let solution = match finding {
            Finding::Proved(reading) => self.held_to_the_rules(reading, Conclusion::Proof),
            Finding::IfTheWallHolds(reading) => {
                let read = self.held_to_the_rules(reading, Conclusion::Estimate);
                match read.moves[..] {
                    [] | [Move::Pass, ..] => {
                        estimate(self, &[], setup, for_time(left), &control).await
                    }
                    [_] => read,
                    _ if read.conclusion == Conclusion::Estimate(Fate::Ko) => read,
                    _ => {
                        let effort = for_time(left.min(time.mul_f32(CHOICE_SHARE)));
                        let chosen = estimate(self, &read.moves, setup, effort, &control).await;
                        Solution { conclusion: read.conclusion, ..chosen }
                    }
                }
            }
            Finding::Unknown => estimate(self, &[], setup, for_time(left), &control).await,
        };
        Solution { nodes, ..solution }
    }

    /// The reader does not know the game's history, so its moves are held against the rule on
    /// repetition. A fate that rests on illegal moves alone is no longer proved.
    fn held_to_the_rules(&self, reading: Reading, certainty: fn(Fate) -> Conclusion) -> Solution {
        let Reading { fate, mut moves, has_all_moves, mut line, takes_ko_first } = reading;
        let (mut game, found) = (self.game.clone(), moves.len());
        moves.retain(|&mv| game.is_legal(game.to_move(), mv));
        line.truncate(line.iter().take_while(|&&mv| game.play(game.to_move(), mv).is_ok()).count());
        let has_lost_its_moves = found > 0 && moves.is_empty();
        let conclusion =
            if has_lost_its_moves { Conclusion::Estimate(fate) } else { certainty(fate) };
        let has_all_moves = has_all_moves && conclusion.is_proof();
        Solution { conclusion, moves, has_all_moves, line, takes_ko_first, nodes: 0 }
    }
}

/// Whether the chain at `stone`, if there is one, can be captured by ladders, nets and the like. It
/// counts as alive once it has gained liberties, so this is never a proof.
pub async fn chase(
    runtime: &Runtime,
    board: &Board,
    stone: Point,
    to_move: Color,
) -> Option<Solution> {
    chase_for(CHAIN_NODES, runtime, board, stone, to_move).await
}

pub(super) async fn chase_for(
    nodes: u64,
    runtime: &Runtime,
    board: &Board,
    stone: Point,
    to_move: Color,
) -> Option<Solution> {
    let most = (board.chain(stone)?.liberty_count() + 1).clamp(3, MOST_LIBERTIES);
    let fight = Fight::chain(board, stone, most as u32, &PointSet::new())?;
    let (bytes, _claim) = runtime.claim_spare_memory();
    let mut reader = Reader::new(bytes);
    let reading = reader.solve(&fight, board, to_move, &mut until(nodes)).await;
    let unknown = Solution { nodes: reader.nodes(), ..Solution::UNKNOWN };
    let Some(Reading { fate, moves, line, takes_ko_first, .. }) = reading else {
        return Some(unknown);
    };
    Some(Solution {
        conclusion: Conclusion::Estimate(fate),
        moves,
        line,
        takes_ko_first,
        ..unknown
    })
}
