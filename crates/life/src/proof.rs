//! A proof that takes no wall for granted.
//!
//! The fight is read inside a `frame`, in two ways. With the outside granted to the attacker, it gives
//! the least that the defender gets, and with the outside granted to the defender the most. Where the
//! two differ, the result leans on the frame, and the frame is moved back: at first only where the
//! loser's defence needs it, since every point more makes the proof larger, and then all round.

use std::ops::ControlFlow;

use tengen_board::{Board, Color, Move, PointMap, PointSet};
use tengen_game::Fate;

use crate::extent::Extent;
use crate::fight::Stakes;
use crate::{Reader, Reading, Watch};

/// The moves of room that the target gets, from the first try to the last. A ladder needs them all.
const MARGINS: [u8; 5] = [3, 4, 6, 9, 100];
/// The nodes that a question which may lean on the frame gets at first, before a wider one is tried.
const FIRST_BUDGET: u64 = 8_000;
/// The frame is moved back in places so many times, before the whole margin is widened.
const MOST_LOCAL_WIDENINGS: usize = 12;

/// How far the reader got with a group.
#[derive(Clone, Debug)]
pub struct Finding {
    /// The defender is proved to get no less and no more than these.
    pub least: Fate,
    pub most: Fate,
    /// If those differ, how hard it looks to refute each first move, with the frame against it. A move
    /// that has withstood much reading is likely to work. At zero it is refuted, or outside the area.
    pub disproof_numbers: Option<Box<PointMap<u16>>>,
    extent: Extent,
}

/// Why the least and the most fate have not met.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Gap {
    /// Whoever is granted the outside wins.
    LeansOnTheFrame,
    /// The expected winner is not known to win against the frame, nor to lose with it.
    MayLean,
    OutOfNodes,
}

impl Finding {
    pub fn fate(&self) -> Option<Fate> {
        (self.least == self.most).then_some(self.least)
    }

    /// The fate that the defender would next try to reach, or else the attacker to keep it from.
    fn next_bar(&self, is_defending: bool) -> Fate {
        match self.least {
            _ if is_defending => self.most,
            Fate::Dead => Fate::Ko,
            Fate::Ko => Fate::Seki,
            _ => Fate::Alive,
        }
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
        self.prove_expecting(to_move, stakes, board, to_move, watch).await
    }

    /// The same, which is the sooner done if the expected `winner` does win.
    pub async fn prove_expecting(
        &mut self,
        winner: Color,
        stakes: &Stakes,
        board: &Board,
        to_move: Color,
        watch: Watch<'_>,
    ) -> Finding {
        let (mut widest, is_kept) = self.first_extent(stakes, board);
        let mut extents = vec![widest.clone()];
        let mut finding = Finding {
            least: Fate::Dead,
            most: Fate::Alive,
            disproof_numbers: None,
            extent: widest.clone(),
        };
        let question = (stakes, board, to_move);
        if is_kept {
            // The last proof may have shown already that the other side wins, so the table is asked.
            let other = winner.opponent();
            let _ = self.narrow_down(&mut finding, &widest, question, other, [1, 1], watch).await;
        }
        let (mut place, mut budget, mut widenings) = (0, FIRST_BUDGET, 0);
        loop {
            let mut is_stopped = false;
            let mut noting_a_stop = |nodes| {
                is_stopped = watch(nodes).is_break();
                if is_stopped { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
            };
            // The only frame in question gets all the time that it needs.
            let budgets = [if extents.len() == 1 { u64::MAX } else { budget << 1 }, budget];
            let gap = self.narrow_down(
                &mut finding,
                &extents[place],
                question,
                winner,
                budgets,
                &mut noting_a_stop,
            );
            let Err(gap) = gap.await else { break };
            if is_stopped || (gap == Gap::OutOfNodes && extents.len() == 1) {
                break;
            }
            if gap != Gap::OutOfNodes && place + 1 == extents.len() {
                let mut wider = None;
                if widenings < MOST_LOCAL_WIDENINGS {
                    wider = self.widened_locally(&widest, &finding, question, winner, watch).await;
                }
                if let Some(wider) = wider.or_else(|| widened(&widest, board, stakes)) {
                    (widest, widenings) = (wider.clone(), widenings + 1);
                    extents.push(wider);
                }
            }
            match gap {
                Gap::LeansOnTheFrame => drop(extents.remove(place)),
                // The narrowest is enough to find out whether the other side wins after all.
                Gap::MayLean if place > 0 && place + 1 < extents.len() => {
                    extents.remove(place);
                }
                Gap::MayLean => place += 1,
                Gap::OutOfNodes => place = extents.len(),
            }
            if extents.is_empty() || budget > u64::MAX / 8 {
                break;
            } else if place == extents.len() {
                (place, budget) = (0, 3 * budget);
            }
        }
        if let Some(extent) = extents.last().filter(|_| finding.fate().is_none()) {
            let fight = extent.favouring(to_move.opponent(), stakes);
            let bar = finding.next_bar(to_move == stakes.defender);
            let numbers = self.disproof_numbers(&fight, board, to_move, bar, watch);
            finding.disproof_numbers = numbers.await.map(Box::new);
        }
        self.recommend(None);
        self.last_extent = Some(finding.extent.clone());
        finding
    }

    /// The extent of the last proof if it still fits, and else the narrowest; and whether it was kept.
    pub(crate) fn first_extent(&mut self, stakes: &Stakes, board: &Board) -> (Extent, bool) {
        match self.last_extent.take().filter(|extent| extent.still_fits(board, stakes)) {
            Some(kept) => (kept, true),
            None => (Extent::new(board, stakes, MARGINS[0], None), false),
        }
    }

    /// The `extent` with its frame moved back where the defence against `winner` leans on it.
    async fn widened_locally(
        &mut self,
        extent: &Extent,
        finding: &Finding,
        (stakes, board, to_move): (&Stakes, &Board, Color),
        winner: Color,
        watch: Watch<'_>,
    ) -> Option<Extent> {
        let fight = extent.favouring(winner.opponent(), stakes);
        let bar = finding.next_bar(winner == stakes.defender);
        let rim = self.rim_in_the_zone(&fight, board, to_move, bar, watch).await?;
        Some(extent.widened_at(board, stakes, &rim)).filter(|wider| wider.area != extent.area)
    }

    /// Raises the least fate and lowers the most. Each question is asked first for a win of the
    /// expected `winner`, and then for its loss, with the nodes of one of the `budgets` each.
    async fn narrow_down(
        &mut self,
        finding: &mut Finding,
        extent: &Extent,
        (stakes, board, to_move): (&Stakes, &Board, Color),
        winner: Color,
        budgets: [u64; 2],
        watch: Watch<'_>,
    ) -> Result<(), Gap> {
        let is_defending = winner == stakes.defender;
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
                    if (extent.margin, extent.area.len())
                        >= (finding.extent.margin, finding.extent.area.len())
                    {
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
