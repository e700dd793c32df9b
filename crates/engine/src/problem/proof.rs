//! What the reader makes of a problem, and whether its wall is firm enough to call that a proof.

use std::ops::ControlFlow;

use tengen_board::PointSet;
use tengen_game::Fate;
use tengen_life::{Enclosure, Fight, Reader, Reading, Watch};

use super::Problem;

/// A chain of the wall with at most this many liberties is chased, for so many nodes.
const WALL_LIBERTIES: usize = 3;
const WALL_NODES: u64 = 2_000;
/// For a proof that is wanted in passing.
const QUICK_NODES: u64 = 30_000;
const QUICK_BYTES: usize = 2 << 20;

impl Problem {
    /// The reading, if there is one, and whether it is exact.
    pub(super) fn read(&self, reader: &mut Reader, watch: Watch) -> (Option<Reading>, bool) {
        let (game, board) = (&self.game, self.game.board());
        let mut read = |enclosure: Enclosure| {
            let fight = Fight::group(self.defender, self.target, enclosure, &game.rules());
            reader.solve(&fight, board, game.to_move(), watch)
        };
        let weak = self.enclosure.as_ref().and_then(|it| it.with_weak_wall(board, self.defender));
        let (reading, is_exact) = match (self.enclosure.clone(), weak) {
            (Some(closed), Some(weak)) if self.is_closed() => {
                match read(closed).map(|safe| (read(weak), safe)) {
                    Some((Some(wary), safe)) => (common_ground(safe, &wary), true),
                    other => (other.map(|(_, safe)| safe), false),
                }
            }
            (enclosure, weak) => {
                let wider = weak.map(|weak| Enclosure { is_exposed: false, ..weak });
                (wider.or(enclosure).and_then(read), self.is_closed())
            }
        };
        let holds = |it: &Reading| it.fate == Fate::Alive || self.wall_stands(reader);
        let is_exact = is_exact && reading.as_ref().is_some_and(holds);
        (reading, is_exact)
    }

    /// The target's fate, if a few hundredths of a second prove it.
    pub(crate) fn quick_fate(&self) -> Option<Fate> {
        self.is_closed().then_some(())?;
        let (reading, is_exact) = self.read(&mut Reader::new(QUICK_BYTES), &mut until(QUICK_NODES));
        reading.filter(|_| is_exact).map(|reading| reading.fate)
    }

    /// Whether no chain of the wall can be chased down from the outside, as in a race. Those with a
    /// single outside liberty have been read as part of the fight.
    fn wall_stands(&self, reader: &mut Reader) -> bool {
        let board = self.game.board();
        let wall = self.enclosure.iter().flat_map(|it| it.wall(board, self.defender));
        let short =
            wall.filter(|&(chain, outside)| outside > 1 && chain.liberty_count() <= WALL_LIBERTIES);
        let mut chases = short.filter_map(|(chain, _)| {
            Fight::chain(board, chain.head(), WALL_LIBERTIES as u32, &PointSet::new())
        });
        chases.all(|chase| {
            let watch = &mut until(reader.nodes() + WALL_NODES);
            reader.reaches(&chase, board, self.defender, Fate::Ko, watch) != Some(false)
        })
    }
}

/// A watch that stops a reader at so many nodes.
pub(super) fn until(limit: u64) -> impl FnMut(u64) -> ControlFlow<()> {
    move |nodes| if nodes < limit { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
}

/// What holds both with a safe wall and with a weak one, if the fate does.
fn common_ground(mut safe: Reading, wary: &Reading) -> Option<Reading> {
    let found = safe.moves.len();
    safe.moves.retain(|mv| wary.moves.contains(mv));
    safe.has_all_moves &= wary.has_all_moves && [found, wary.moves.len()] == [safe.moves.len(); 2];
    if found > 0 && safe.line.first() != safe.moves.first() {
        safe.line = safe.moves.first().copied().into_iter().collect();
    }
    (safe.fate == wary.fate && (found == 0 || !safe.moves.is_empty())).then_some(safe)
}
