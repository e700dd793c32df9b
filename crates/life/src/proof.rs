//! A proof that takes no wall for granted.
//!
//! The fight is read inside a `frame`, in two ways. With the outside granted to the attacker, it gives
//! the least that the defender gets, and with the outside granted to the defender the most. Where the
//! two differ, the result leans on the frame, and the margin is widened.

use std::ops::ControlFlow;

use tengen_board::{Board, Color, Move, PointSet};
use tengen_game::Fate;

use crate::extent::Extent;
use crate::fight::Stakes;
use crate::{Reader, Reading, Watch};

/// The moves of room that the target gets, from the first try to the last. A ladder needs them all.
pub(crate) const MARGINS: [u8; 5] = [3, 4, 6, 9, 100];
/// The nodes that a question which may lean on the frame gets at first, before a wider one is tried.
const FIRST_BUDGET: u64 = 8_000;

/// How far the reader got with a group.
#[derive(Clone, Debug)]
pub struct Finding {
    /// The defender is proved to get no less and no more than these.
    pub least: Fate,
    pub most: Fate,
    extent: Extent,
}

/// Why the least and the most fate have not met.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Gap {
    /// Whoever is granted the outside wins.
    LeansOnTheFrame,
    /// The side to move is not known to win against the frame, nor to lose with it.
    MayLean,
    OutOfNodes,
}

impl Finding {
    pub fn fate(&self) -> Option<Fate> {
        (self.least == self.most).then_some(self.least)
    }

    /// The points on which moves were read.
    pub fn area(&self) -> &PointSet {
        &self.extent.area
    }

    /// The frame within which all this holds. It is empty if none was needed.
    pub fn frame(&self) -> &PointSet {
        &self.extent.frame.points
    }
}

impl Reader {
    /// Reads until the fate is known or `watch` has had enough. Asked about a later position of the
    /// same fight, it keeps the frame, and so all that it has proved.
    pub async fn prove(
        &mut self,
        stakes: &Stakes,
        board: &Board,
        to_move: Color,
        watch: Watch<'_>,
    ) -> Finding {
        let kept = self.last_extent.take().filter(|extent| extent.still_fits(board, stakes));
        let is_kept = kept.is_some();
        let mut extents =
            vec![kept.unwrap_or_else(|| Extent::new(board, stakes, MARGINS[0], None))];
        let mut widest = extents[0].clone();
        let mut finding = Finding { least: Fate::Dead, most: Fate::Alive, extent: widest.clone() };
        let question = (stakes, board, to_move);
        if is_kept {
            // The last proof may have shown already that the side to move fails, so the table is asked.
            let hope = to_move.opponent();
            let _ = self.narrow_down(&mut finding, &widest, question, hope, [1, 1], watch).await;
        }
        let (mut place, mut budget) = (0, FIRST_BUDGET);
        loop {
            let mut is_stopped = false;
            let mut watch = |nodes| {
                is_stopped = watch(nodes).is_break();
                if is_stopped { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
            };
            // The only frame in question gets all the time that it needs.
            let budgets = [if extents.len() == 1 { u64::MAX } else { budget << 1 }, budget];
            let gap = self.narrow_down(
                &mut finding,
                &extents[place],
                question,
                to_move,
                budgets,
                &mut watch,
            );
            let Err(gap) = gap.await else { break };
            if is_stopped || (gap == Gap::OutOfNodes && extents.len() == 1) {
                break;
            }
            if gap != Gap::OutOfNodes
                && place + 1 == extents.len()
                && let Some(wider) = widened(&widest, board, stakes)
            {
                widest = wider.clone();
                extents.push(wider);
            }
            match gap {
                Gap::LeansOnTheFrame => drop(extents.remove(place)),
                Gap::MayLean => place += 1,
                Gap::OutOfNodes => place = extents.len(),
            }
            if extents.is_empty() || budget > u64::MAX / 8 {
                break;
            } else if place == extents.len() {
                (place, budget) = (0, 3 * budget);
            }
        }
        self.last_extent = Some(finding.extent.clone());
        finding
    }

    /// Raises the least fate and lowers the most. Each question is asked first for a win of the side
    /// that there is `hope` for, and then for its loss, with the nodes of one of the `budgets` each.
    async fn narrow_down(
        &mut self,
        finding: &mut Finding,
        extent: &Extent,
        (stakes, board, to_move): (&Stakes, &Board, Color),
        hope: Color,
        budgets: [u64; 2],
        watch: Watch<'_>,
    ) -> Result<(), Gap> {
        let is_defending = hope == stakes.defender;
        let ask = [(is_defending, Gap::OutOfNodes), (!is_defending, Gap::MayLean)];
        let mut bars = [Fate::Ko, Fate::Seki, Fate::Alive];
        if is_defending {
            bars.reverse();
        }
        'bars: for bar in bars {
            if bar <= finding.least || finding.most < bar {
                continue;
            }
            for ((lives, gap), budget) in ask.into_iter().zip(budgets) {
                let loser = if lives { stakes.defender.opponent() } else { stakes.defender };
                let fight = extent.favouring(loser, stakes);
                let limit = self.nodes().saturating_add(budget);
                let mut watch =
                    |nodes| if nodes < limit { watch(nodes) } else { ControlFlow::Break(()) };
                if self.reaches(&fight, board, to_move, bar, &mut watch).await.ok_or(gap)? == lives
                {
                    match lives {
                        true => finding.least = bar,
                        false => finding.most = below(bar),
                    }
                    // What holds in a narrow frame holds in a wider one.
                    if extent.margin >= finding.extent.margin {
                        finding.extent = extent.clone();
                    }
                    continue 'bars;
                }
            }
            return Err(Gap::LeansOnTheFrame);
        }
        Ok(())
    }

    /// The moves and the line for a fate that is proved, as far as `watch` lets it find them.
    pub async fn explain(
        &mut self,
        finding: &Finding,
        stakes: &Stakes,
        board: &Board,
        to_move: Color,
        watch: Watch<'_>,
    ) -> Option<Reading> {
        let (fate, extent) = (finding.fate()?, &finding.extent);
        let [generous, strict] =
            [to_move, to_move.opponent()].map(|it| extent.favouring(it, stakes));
        if fate == if to_move == stakes.defender { Fate::Dead } else { Fate::Alive } {
            return self.show(&generous, board, to_move, fate, watch).await;
        }
        let mut reading = self.show(&strict, board, to_move, fate, watch).await?;
        // A move that fails against the frame may work with it, and so may one that forces outside.
        let is_listed = |moves: Vec<Move>| moves.iter().all(|mv| reading.moves.contains(mv));
        reading.has_all_moves = reading.has_all_moves
            && !extent.must_answer_outside(board, to_move.opponent())
            && self
                .working_moves(&generous, board, to_move, fate, watch)
                .await
                .is_some_and(is_listed);
        Some(reading)
    }
}

/// The next extent that has more points, if there is one.
fn widened(extent: &Extent, board: &Board, stakes: &Stakes) -> Option<Extent> {
    let margins = MARGINS.into_iter().filter(|&margin| margin > extent.margin);
    let mut wider = margins.map(|margin| Extent::new(board, stakes, margin, Some(extent)));
    wider.find(|wider| wider.area != extent.area)
}

fn below(fate: Fate) -> Fate {
    match fate {
        Fate::Alive => Fate::Seki,
        Fate::Seki => Fate::Ko,
        _ => Fate::Dead,
    }
}
