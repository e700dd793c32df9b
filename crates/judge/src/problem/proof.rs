//! What the reader makes of a problem.

use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use tengen_board::{Color, Move};
use tengen_game::Fate;
use tengen_life::{Finding, Reader, Reading, Stakes, Watch, until};
use tengen_mcts::Claim;
use tengen_runtime::SearchSetup;

use super::guide::NetworkGuide;
use super::{Problem, Solution};
use crate::Conclusion;

/// A proof that is wanted in passing gets so many nodes, and so large a table.
const QUICK_NODES: u64 = 15_000;
const QUICK_BYTES: usize = 4 << 20;

/// A reader with its share of the memory budget.
pub(super) type ClaimedReader = (Reader, Option<Claim>);

/// What has been proved so far. Positions that follow from one another share it, and are then solved
/// in next to no time. It holds up to half of the memory budget for as long as any clone of it lives.
#[derive(Clone, Default)]
pub struct Proofs(Arc<Mutex<Option<ClaimedReader>>>);

impl Proofs {
    /// The reader is out until it is put back, so a job that is dropped only forgets.
    pub(super) fn take(&self, setup: &SearchSetup) -> ClaimedReader {
        self.slot().take().unwrap_or_else(|| {
            let (bytes, claim) = setup.runtime.claim_spare_memory();
            let mut reader = Reader::on(setup.runtime.pool().clone(), bytes);
            if setup.network.is_some() {
                reader.set_guide(Box::<NetworkGuide>::default());
            }
            (reader, claim)
        })
    }

    pub(super) fn put_back(&self, reader: ClaimedReader) {
        *self.slot() = Some(reader);
    }

    fn slot(&self) -> MutexGuard<'_, Option<ClaimedReader>> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl Problem {
    fn stakes(&self) -> Stakes {
        let mut stakes = Stakes::new(self.defender, self.target, &self.game.rules());
        stakes.region = self.is_region_given.then_some(self.region);
        stakes
    }

    pub(super) async fn prove(
        &self,
        reader: &mut Reader,
        winner: Color,
        watch: Watch<'_>,
    ) -> Finding {
        let (stakes, game) = (self.stakes(), &self.game);
        reader.prove_expecting(winner, &stakes, game.board(), game.to_move(), watch).await
    }

    /// The solution that a complete `finding` amounts to.
    pub(super) async fn explain(
        &self,
        finding: &Finding,
        reader: &mut Reader,
        watch: Watch<'_>,
    ) -> Option<Solution> {
        let (stakes, game) = (self.stakes(), &self.game);
        let reading = reader.explain(finding, &stakes, game.board(), game.to_move(), watch).await?;
        Some(Solution {
            frame: finding.frame().iter().collect(),
            ..self.held_to_the_rules(reading)
        })
    }

    /// The reader does not know the game's history, so its moves are held against the rule on
    /// repetition. A fate that rests on illegal moves alone is no longer proved.
    fn held_to_the_rules(&self, reading: Reading) -> Solution {
        let Reading { fate, mut moves, has_all_moves, mut line, ko_favours } = reading;
        let (mut game, found) = (self.game.clone(), moves.len());
        moves.retain(|&mv| game.is_legal(game.to_move(), mv));
        line.truncate(line.iter().take_while(|&&mv| game.play(game.to_move(), mv).is_ok()).count());
        let is_proof = found == 0 || !moves.is_empty();
        let conclusion =
            if is_proof { Conclusion::Proof(fate) } else { Conclusion::Estimate(fate) };
        let has_all_moves = has_all_moves && is_proof;
        Solution { conclusion, moves, has_all_moves, line, ko_favours, ..Solution::UNKNOWN }
    }

    /// The answer that needs no reading: the target is gone, or has two eyes.
    pub(super) fn settled(&self) -> Option<Solution> {
        let owners = self.game.board().unconditional_life();
        let lives = self.target.iter().any(|stone| owners[stone] == Some(self.defender));
        if !lives && !self.target.is_empty() {
            return None;
        }
        let has_won = lives == self.is_defenders_turn();
        Some(Solution {
            conclusion: Conclusion::Proof(if lives { Fate::Alive } else { Fate::Dead }),
            moves: if has_won { vec![Move::Pass] } else { Vec::new() },
            has_all_moves: !has_won,
            ..Solution::UNKNOWN
        })
    }

    /// The solution, as far as so many nodes prove it. It is the same on any machine.
    #[doc(hidden)]
    pub async fn proof_within(&self, nodes: u64) -> Option<Solution> {
        if let Some(solution) = self.settled() {
            return Some(solution);
        }
        let reader = &mut Reader::new(QUICK_BYTES);
        let finding = self.prove(reader, self.game.to_move(), &mut until(nodes)).await;
        let solution = self.explain(&finding, reader, &mut until(nodes)).await?;
        Some(Solution { nodes: reader.nodes(), ..solution })
    }

    /// The target's fate, if about a tenth of a second proves it.
    #[doc(hidden)]
    pub async fn quick_fate(&self) -> Option<Fate> {
        match self.settled() {
            Some(solution) => solution.conclusion.proved(),
            None => {
                let (reader, watch) = (&mut Reader::new(QUICK_BYTES), &mut until(QUICK_NODES));
                self.prove(reader, self.game.to_move(), watch).await.fate()
            }
        }
    }
}
