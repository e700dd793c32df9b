//! A proof that does not take the wall for granted.
//!
//! The reader treats the stones around its area as safe. Where some are not (see `safety`), the
//! fight is read twice. Granting the attacker all that is unsettled outside gives the least that the
//! defender can get, and granting it to the defender gives the most. If the two are the same, that
//! is the truth. If not, the area grows by a step, over the weak chains and their liberties, until
//! the two agree, or only safe stones are left around it, or it is too large to read.

use std::ops::ControlFlow;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use tengen_board::{Board, Chain, Color, PointSet};
use tengen_game::Fate;

use crate::safety::{Safety, safety};
use crate::{Fight, Reader, Reading, Watch};

/// An area does not grow by more empty points than this, since it could not be read in any case.
const MOST_ADDED_POINTS: usize = 24;
/// Once the fate is proved, only so many more nodes go into finding every move that works.
const NODES_FOR_ALL_MOVES: u64 = 300_000;

/// How far the reader got with a group.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Finding {
    /// The fate holds on the board as it is, and so does each of the moves.
    Proved(Reading),
    /// This holds if the wall does, which could not be shown. The defender gets no less.
    IfTheWallHolds(Reading),
    /// The reading was stopped before it found anything.
    Unknown,
}

impl Reader {
    /// Solves the fight for a group behind a closed wall, with every chain of the wall that might be
    /// captured taking part in it.
    pub async fn prove(
        &mut self,
        fight: &Fight,
        board: &Board,
        to_move: Color,
        watch: Watch<'_>,
    ) -> Finding {
        let mut extent = Extent::new(board, fight, fight.area(board));
        let mut finding = self.narrow_down(&mut extent, to_move, watch).await;
        // A forcing move outside, followed by a right one, may work too, and has not been read.
        if let Finding::Proved(reading) = &mut finding
            && !reading.moves.is_empty()
            && extent.must_answer_outside(to_move.opponent())
        {
            reading.has_all_moves = false;
        }
        finding
    }

    async fn narrow_down(
        &mut self,
        extent: &mut Extent<'_>,
        to_move: Color,
        watch: Watch<'_>,
    ) -> Finding {
        let Extent { board, fight, .. } = *extent;
        let last_node = AtomicU64::new(u64::MAX);
        let watch = &mut |nodes| match nodes < last_node.load(Relaxed) {
            true => watch(nodes),
            false => ControlFlow::Break(()),
        };
        let (defender, attacker) = (fight.defender, fight.defender.opponent());
        let most_empty_points = extent.empty_points() + MOST_ADDED_POINTS;

        let Some(least) = self.solve(&extent.granted_to(attacker), board, to_move, watch).await
        else {
            return Finding::Unknown;
        };
        let mut bounds = Bounds { least, most: None, is_defenders_turn: to_move == defender };
        while !extent.is_settled() {
            if let Some(proved) = bounds.agreement() {
                if proved.has_all_moves {
                    return Finding::Proved(proved);
                }
                last_node.fetch_min(self.nodes() + NODES_FOR_ALL_MOVES, Relaxed);
            }
            *extent = extent.grown();
            if extent.empty_points() > most_empty_points {
                return bounds.finding();
            }
            if !extent.is_settled() {
                let best_case = extent.granted_to(defender);
                match self.solve_if(&best_case, board, to_move, bounds.least.fate, watch).await {
                    None => return bounds.finding(),
                    Some(Ok(most)) => bounds.most = Some(most),
                    Some(Err(_)) => {}
                }
                if bounds.agreement().is_some_and(|proved| proved.has_all_moves) {
                    return bounds.finding();
                }
            }
            let Some(least) = self.solve(&extent.granted_to(attacker), board, to_move, watch).await
            else {
                return bounds.finding();
            };
            // A reading that was stopped while it looked for moves must not replace a proof.
            if !least.has_all_moves && bounds.agreement().is_some() {
                return bounds.finding();
            }
            let has_risen = least.fate > bounds.least.fate;
            bounds.least = least;
            if has_risen && !extent.is_settled() && bounds.least.fate < Fate::Alive {
                let best_case = extent.granted_to(defender);
                let most =
                    self.solve_if(&best_case, board, to_move, bounds.least.fate, watch).await;
                bounds.most = most.and_then(Result::ok);
            }
        }
        Finding::Proved(bounds.least)
    }
}

/// The readings of a fight with the outside granted to either side.
struct Bounds {
    least: Reading,
    /// Only a reading with the same fate as `least` is kept.
    most: Option<Reading>,
    is_defenders_turn: bool,
}

impl Bounds {
    /// What holds in both cases, if the fate does.
    fn agreement(&self) -> Option<Reading> {
        let least = &self.least;
        let Some(most) = &self.most else {
            // Nothing is better than life, but the defender may have more ways to it.
            let has_all_moves = least.has_all_moves && !self.is_defenders_turn;
            return (least.fate == Fate::Alive).then(|| Reading { has_all_moves, ..least.clone() });
        };
        if most.takes_ko_first != least.takes_ko_first {
            return None;
        }
        // A move is sure to work if it does with the outside in the opponent's hands.
        let (sure, possible) = if self.is_defenders_turn { (least, most) } else { (most, least) };
        let has_all_moves = sure.has_all_moves
            && possible.has_all_moves
            && possible.moves.iter().all(|mv| sure.moves.contains(mv));
        // For the same reason, the line of a kill comes from the defender's best case.
        let line = if least.fate == Fate::Dead { &most.line } else { &sure.line };
        Some(Reading { has_all_moves, line: line.clone(), ..sure.clone() })
    }

    fn finding(self) -> Finding {
        self.agreement().map_or(Finding::IfTheWallHolds(self.least), Finding::Proved)
    }
}

/// The points of a fight, and the safe stones around them.
struct Extent<'a> {
    board: &'a Board,
    fight: &'a Fight,
    area: PointSet,
    safe: Safety,
}

impl<'a> Extent<'a> {
    /// `area`, with all the stones and liberties of every weak chain that has a stone in it.
    fn new(board: &'a Board, fight: &'a Fight, mut area: PointSet) -> Self {
        loop {
            let (safe, before) = (safety(board, fight, &area), area);
            let takes_part = |chain: &Chain| {
                !safe.stones.contains(chain.head())
                    && chain.stones().any(|stone| before.contains(stone))
            };
            for chain in board.chains().filter(takes_part) {
                area.extend(chain.stones().chain(chain.liberties()));
            }
            if area == before {
                return Self { board, fight, area, safe };
            }
        }
    }

    /// The neighbours of the area that are empty, or hold a stone that is not safe.
    fn unsettled(&self) -> PointSet {
        let around = self.area.iter().flat_map(|point| self.board.size().neighbours(point));
        around
            .filter(|&point| !self.area.contains(point) && !self.safe.stones.contains(point))
            .collect()
    }

    /// Whether stones of `color` next to the area depend on answering a move outside it.
    fn must_answer_outside(&self, color: Color) -> bool {
        let mut around = self.area.iter().flat_map(|point| self.board.size().neighbours(point));
        around.any(|it| self.safe.must_answer.contains(it) && self.board.stone(it) == Some(color))
    }

    fn is_settled(&self) -> bool {
        self.unsettled().is_empty()
    }

    fn grown(&self) -> Self {
        Self::new(self.board, self.fight, self.area.iter().chain(self.unsettled().iter()).collect())
    }

    fn empty_points(&self) -> usize {
        self.area.iter().filter(|&point| self.board.stone(point).is_none()).count()
    }

    fn granted_to(&self, owner: Color) -> Fight {
        self.fight.granting(self.area, owner, self.safe.stones)
    }
}
