//! What is read: which stones are at stake, and on what terms.

use tengen_board::{Board, ByColor, Color, Point, PointSet};
use tengen_game::{Rules, Scoring};

use crate::Enclosure;
use crate::window::Window;

/// An attempt to capture some stones. The defender's group lives if any of the target does.
#[derive(Clone, Debug)]
pub struct Fight {
    pub defender: Color,
    pub target: PointSet,
    pub(crate) kind: Kind,
    pub(crate) suicide: bool,
    /// Whether stones are judged after the game without ko threats, so that bent four is dead.
    pub(crate) confirms: bool,
}

#[derive(Clone, Debug)]
pub(crate) enum Kind {
    /// Every move in the enclosure is read, so the result is exact.
    Group { enclosure: Box<Enclosure>, grant: Option<Box<Grant>> },
    /// Only moves near the chain's liberties are read, and with more than these it has got away.
    /// Capturing any of the `guarded` stones on the way does as well as capturing the chain.
    Chain {
        most_liberties: u32,
        guarded: PointSet,
        /// The guarded stones are chased while they have at most so many liberties.
        guarded_liberties: u32,
    },
}

/// All outside an enclosure counts as the `favoured` side's safe stones, but for the opponent's own.
/// That is the best that can happen there for that side.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Grant {
    pub favoured: Color,
    /// Each side's safe stones are among these. A stone that joins one is safe, favoured or not.
    pub safe: ByColor<PointSet>,
    /// The open space into which the target may escape.
    pub open: PointSet,
}

/// The stones whose life is in question, with the rules that bear on it. They live if any does.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Stakes {
    pub defender: Color,
    pub target: PointSet,
    /// If there is one, all outside it is the frame.
    pub region: Option<PointSet>,
    pub(crate) suicide: bool,
    pub(crate) confirms: bool,
}

impl Stakes {
    pub fn new(defender: Color, target: PointSet, rules: &Rules) -> Self {
        let (suicide, confirms) = (rules.suicide, rules.scoring == Scoring::Territory);
        Self { defender, target, region: None, suicide, confirms }
    }
}

impl Fight {
    /// The life and death of `target`, which is stones of `defender` inside the enclosure.
    pub fn group(defender: Color, target: PointSet, enclosure: Enclosure, rules: &Rules) -> Self {
        let Stakes { suicide, confirms, .. } = Stakes::new(defender, target, rules);
        let kind = Kind::Group { enclosure: enclosure.into(), grant: None };
        Self { defender, target, kind, suicide, confirms }
    }

    /// The capture of the chain at `stone` while it has at most so many liberties, anywhere on the
    /// board. A double atari on it and on some of `guarded` succeeds too.
    pub fn chain(
        board: &Board,
        stone: Point,
        most_liberties: u32,
        guarded: &PointSet,
    ) -> Option<Self> {
        let chain = board.chain(stone)?;
        let near =
            chain.liberties().flat_map(|liberty| board.adjacent_chains(liberty, chain.color()));
        let exposed = near.filter(|&other| other != chain && other.liberty_count() == 2);
        let guarded =
            exposed.flat_map(|other| other.stones()).filter(|&p| guarded.contains(p)).collect();
        let (defender, target) = (chain.color(), chain.stones().collect());
        let kind = Kind::Chain { most_liberties, guarded, guarded_liberties: 1 };
        Some(Self { defender, target, kind, suicide: false, confirms: false })
    }

    /// The capture of either of two chains of one colour, each while it is short of liberties. That
    /// covers a double snapback, which no atari begins.
    pub fn either_chain(board: &Board, stone: Point, partner: Point) -> Option<Self> {
        let chain = board.chain(stone)?;
        let guarded = board.chain(partner).filter(|it| it.color() == chain.color())?.stones();
        let kind =
            Kind::Chain { most_liberties: 3, guarded: guarded.collect(), guarded_liberties: 2 };
        let (defender, target) = (chain.color(), chain.stones().collect());
        Some(Self { defender, target, kind, suicide: false, confirms: false })
    }

    pub(crate) fn granting(stakes: &Stakes, area: PointSet, grant: Grant) -> Self {
        let Stakes { defender, target, suicide, confirms, .. } = *stakes;
        let enclosure = Box::new(Enclosure { area, exits: PointSet::new() });
        let kind = Kind::Group { enclosure, grant: Some(grant.into()) };
        Self { defender, target, kind, suicide, confirms }
    }

    /// About how long a node of it takes, as a multiple of the least.
    pub fn cost(&self, board: &Board) -> u64 {
        Window::around(board.size(), &self.area(board)).words().pow(2) as u64
    }

    pub(crate) fn area(&self, board: &Board) -> PointSet {
        match &self.kind {
            Kind::Group { enclosure, .. } => enclosure.area,
            Kind::Chain { .. } => board.size().points().collect(),
        }
    }
}
