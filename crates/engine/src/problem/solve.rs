//! Solving a problem: by proof where that is possible, and else by estimate.

use std::ops::ControlFlow;
use std::time::{Duration, Instant};

use tengen_board::{Move, Point, PointSet};
use tengen_game::Fate;
use tengen_life::{Fight, Finding, Reader, Reading};

use super::proof::until;
use super::{Problem, Solution};
use crate::Engine;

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

impl Engine {
    /// Solves a problem in at most about `time`. A proof takes one thread, and no longer than it needs.
    pub fn solve(&self, problem: &Problem, time: Duration) -> Solution {
        self.solve_watched(problem, time, |_| ControlFlow::Continue(()))
    }

    /// Like [`solve`](Self::solve), with `watch` told the reader's nodes every few milliseconds.
    /// When it breaks, the answer is what has been found.
    pub fn solve_watched(
        &self,
        problem: &Problem,
        time: Duration,
        mut watch: impl FnMut(u64) -> ControlFlow<()>,
    ) -> Solution {
        let (began, time) = (Instant::now(), time.min(LONGEST));
        let (bytes, claim) = self.searcher.claim_spare_memory();
        let (mut reader, mut is_cancelled) = (Reader::new(bytes), false);
        let share = time.mul_f32(if problem.is_closed() { CLOSED_SHARE } else { OPEN_SHARE });
        let finding = problem.read(&mut reader, &mut |nodes| {
            is_cancelled |= watch(nodes).is_break();
            if is_cancelled || began.elapsed() >= share {
                ControlFlow::Break(())
            } else {
                ControlFlow::Continue(())
            }
        });
        let nodes = reader.nodes();
        drop((reader, claim));

        let left = if is_cancelled { Duration::ZERO } else { time.saturating_sub(began.elapsed()) };
        let mut estimate = |moves: &[Move], time| Solution {
            nodes,
            ..self.estimate(problem, moves, time, &mut || watch(nodes))
        };
        match finding {
            Finding::Proved(reading) => solution(problem, reading, nodes),
            Finding::IfTheWallHolds(reading) => {
                let read = solution(problem, reading, nodes);
                let read = Solution { is_proved: false, has_all_moves: false, ..read };
                match read.moves[..] {
                    [] | [Move::Pass, ..] => estimate(&[], left),
                    [_] => read,
                    _ if read.fate == Some(Fate::Ko) => read,
                    _ => Solution {
                        fate: read.fate,
                        ..estimate(&read.moves, left.min(time.mul_f32(CHOICE_SHARE)))
                    },
                }
            }
            Finding::Unknown => estimate(&[], left),
        }
    }

    /// Whether the chain at `stone` can be captured by ladders, nets and the like, with
    /// `to_move` to play. It is alive once it has gained liberties, so this is never a proof. The
    /// fate is `None` if the chase is too long to read.
    #[doc(hidden)]
    pub fn chase(&self, stone: Point, to_move: tengen_board::Color) -> Option<Solution> {
        let board = self.game.board();
        let most = (board.chain(stone)?.liberty_count() + 1).clamp(3, MOST_LIBERTIES);
        let fight = Fight::chain(board, stone, most as u32, &PointSet::new())?;
        let (bytes, _claim) = self.searcher.claim_spare_memory();
        let mut reader = Reader::new(bytes);
        let reading = reader.solve(&fight, board, to_move, &mut until(CHAIN_NODES));
        let unknown = Solution {
            fate: None,
            is_proved: false,
            moves: Vec::new(),
            has_all_moves: false,
            line: Vec::new(),
            takes_ko_first: false,
            nodes: reader.nodes(),
        };
        let Some(Reading { fate, moves, line, takes_ko_first, .. }) = reading else {
            return Some(unknown);
        };
        Some(Solution { fate: Some(fate), moves, line, takes_ko_first, ..unknown })
    }
}

/// The reader does not know the game's history, so its moves are held against the rule on repetition.
fn solution(problem: &Problem, reading: Reading, nodes: u64) -> Solution {
    let Reading { fate, mut moves, has_all_moves, mut line, takes_ko_first } = reading;
    let (mut game, found) = (problem.game.clone(), moves.len());
    moves.retain(|&mv| game.is_legal(game.to_move(), mv));
    line.truncate(line.iter().take_while(|&&mv| game.play(game.to_move(), mv).is_ok()).count());
    let is_proved = found == 0 || !moves.is_empty();
    Solution {
        fate: Some(fate),
        is_proved,
        moves,
        has_all_moves: has_all_moves && is_proved,
        line,
        takes_ko_first,
        nodes,
    }
}
