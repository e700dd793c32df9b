//! What the reader makes of a problem.

use tengen_board::Move;
use tengen_game::Fate;
use tengen_life::{Fight, Finding, Reader, Reading, Watch, until};

use super::Problem;

/// A proof that a review wants in passing gets so many nodes, and so large a table.
const QUICK_NODES: u64 = 30_000;
const QUICK_BYTES: usize = 2 << 20;

impl Problem {
    pub(super) async fn read(&self, reader: &mut Reader, watch: Watch<'_>) -> Finding {
        let (game, board) = (&self.game, self.game.board());
        let settled = self.settled();
        let Some(enclosure) =
            self.enclosure.as_ref().filter(|_| self.is_closed() || settled.is_none())
        else {
            return settled.map_or(Finding::Unknown, Finding::Proved);
        };
        let fight = |enclosure| Fight::group(self.defender, self.target, enclosure, &game.rules());
        if self.is_closed() {
            return reader.prove(&fight(enclosure.clone()), board, game.to_move(), watch).await;
        }
        let with_gaps = fight(enclosure.with_weak_wall(board, self.defender));
        let reading = reader.solve(&with_gaps, board, game.to_move(), watch).await;
        reading.map_or(Finding::Unknown, Finding::IfTheWallHolds)
    }

    /// The answer that needs no wall and no reading: the target is gone, or has two eyes.
    fn settled(&self) -> Option<Reading> {
        let owners = self.game.board().unconditional_life();
        let lives = self.target.iter().any(|stone| owners[stone] == Some(self.defender));
        if !lives && !self.target.is_empty() {
            return None;
        }
        let has_won = lives == (self.game.to_move() == self.defender);
        Some(Reading {
            fate: if lives { Fate::Alive } else { Fate::Dead },
            moves: if has_won { vec![Move::Pass] } else { Vec::new() },
            has_all_moves: !has_won,
            line: Vec::new(),
            takes_ko_first: false,
        })
    }

    /// The target's fate, if a few hundredths of a second prove it.
    pub(crate) async fn quick_fate(&self) -> Option<Fate> {
        if !self.is_closed() {
            return None;
        }
        match self.read(&mut Reader::new(QUICK_BYTES), &mut until(QUICK_NODES)).await {
            Finding::Proved(reading) => Some(reading.fate),
            Finding::IfTheWallHolds(_) | Finding::Unknown => None,
        }
    }
}
