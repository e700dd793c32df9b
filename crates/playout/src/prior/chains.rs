//! The tactical features: what a move does to the chains beside it, and to its own.

use tengen_board::{Board, Cell, Chain, Color, Point, PointList, PointMap};

use super::key::{Key, Kind, magnitude};

/// What is known of each chain, at its head.
#[derive(Default)]
pub(super) struct Chains(PointMap<Facts>);

#[derive(Clone, Copy, Default)]
struct Facts {
    /// The liberties of the weakest opposing chain that it touches, if it is weak itself.
    rival_liberties: u8,
    /// One bit for each liberty from which it is caught in a ladder.
    ladders: u8,
    /// Whether the last move was in it or beside it.
    is_by_last_move: bool,
}

/// A chain with more liberties is in no tactical danger.
const SAFE_LIBERTIES: usize = 5;

impl Chains {
    pub(super) fn fill(&mut self, board: &Board, last: Option<Point>) {
        for chain in board.chains() {
            let rivals = chain.opponents().filter(|_| chain.liberty_count() < SAFE_LIBERTIES);
            let ladders = match chain.two_liberties() {
                Some(liberties) => {
                    let [a, b] =
                        [0, 1].map(|i| is_laddered(board, chain, liberties[i], liberties[1 - i]));
                    u8::from(a) | u8::from(b) << 1
                }
                None => u8::from(board.is_caught_in_ladder(chain.head())),
            };
            self.0[chain.head()] = Facts {
                rival_liberties: rivals
                    .fold(SAFE_LIBERTIES, |least, rival| least.min(rival.liberty_count()))
                    as u8,
                ladders,
                is_by_last_move: last
                    .is_some_and(|last| chain.contains(last) || chain.touches(last)),
            };
        }
    }

    pub(super) fn visit(
        &self,
        board: &Board,
        color: Color,
        point: Point,
        add: &mut impl FnMut(Key) -> bool,
    ) {
        let mut heads = PointList::<4>::new();
        board
            .size()
            .adjacent(point)
            .iter()
            .filter_map(|&p| board.chain(p))
            .for_each(|c| heads.push_new(c.head()));
        if heads.is_empty() {
            return;
        }
        for chain in heads.iter().filter_map(|&head| board.chain(head)) {
            let facts = self.0[chain.head()];
            // The lower bit is the ladder that starts at this point.
            let ladders = match chain.two_liberties() {
                Some([_, second]) if second == point => {
                    facts.ladders >> 1 | (facts.ladders & 1) << 1
                }
                _ => facts.ladders,
            };
            add(Key::of(
                Kind::Chain,
                [
                    usize::from(chain.color() == color) | usize::from(facts.is_by_last_move) << 1,
                    chain.liberty_count().min(SAFE_LIBERTIES + 2),
                    magnitude(chain.size()).min(7),
                    facts.rival_liberties.into(),
                    ladders.into(),
                ],
            ));
        }
        add(stone_key(Kind::OwnStone, board, color, point));
        add(stone_key(Kind::OpposingStone, board, color.opponent(), point));
    }
}

fn is_laddered(board: &Board, chain: Chain, atari: Point, way_out: Point) -> bool {
    // Most chains are out after one extension, which is far quicker to see than to read.
    !board.liberties_after::<4>(chain.color(), way_out).is_full()
        && board.starts_ladder(atari, chain.head())
}

/// How a stone of `color` would stand at `point`.
fn stone_key(kind: Kind, board: &Board, color: Color, point: Point) -> Key {
    let is_roomy =
        board.adjacent_chains(point, color).any(|friend| friend.liberty_count() > SAFE_LIBERTIES);
    let liberties = if is_roomy {
        SAFE_LIBERTIES
    } else {
        board.liberties_after::<SAFE_LIBERTIES>(color, point).len()
    };
    let stones = board.chain_size_after(color, point);
    let captures = board.captures(color, point);
    let is_ko = captures == 1 && stones == 1 && !board.neighbourhood(point).touches(Cell::Empty);
    let is_laddered = liberties == 2 && board.runs_into_ladder(color, point);
    Key::of(
        kind,
        [
            liberties,
            magnitude(stones).min(7),
            magnitude(captures).min(7),
            is_ko.into(),
            is_laddered.into(),
        ],
    )
}
