//! One position of the benchmark, and its judge.

use std::fmt;

use futures_lite::future::block_on;
use rand::Rng;
use rand::rngs::SmallRng;
use rand::seq::IndexedRandom;
use tengen_board::{Board, Chain, Color, Move, Point, PointSet, Size};
use tengen_game::{Fate, Game, Rules};
use tengen_life::{Fight, Reader, until};
use tengen_puct::{Evaluator, Symmetry};

use super::dame::Filling;
use crate::corpus::Moves;
use crate::label::{cyclic, race};

const MOST_NODES: u64 = 1_000_000;
const READER_BYTES: usize = 1 << 26;
/// With fewer liberties, a ring or a racing chain would be seen to be in danger.
const LEAST_LIBERTIES: usize = 3;
/// With more, the judge could not read every move.
const MOST_LIBERTIES: usize = 6;
const KOMI: f32 = 7.5;
/// Whoever wins a ring then leads by at least so many points.
const DECISIVE: f32 = 15.0;
const LEAST_RING: usize = 16;
const LEAST_RACING_CHAIN: usize = 7;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    /// A cyclic group, with the side that surrounds it to move.
    RingToCapture,
    RingToSave,
    Race,
    ShortageOfLiberties,
}

impl Kind {
    pub const ALL: [Self; 4] =
        [Self::RingToCapture, Self::RingToSave, Self::Race, Self::ShortageOfLiberties];
}

impl fmt::Display for Kind {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(match self {
            Self::RingToCapture => "cyclic group to capture",
            Self::RingToSave => "cyclic group to save",
            Self::Race => "race on the edge",
            Self::ShortageOfLiberties => "shortage of liberties",
        })
    }
}

/// The stones of a fight: one chain's, or one each of two chains of which either may be captured.
#[derive(Clone, Copy)]
struct Stake {
    stone: Point,
    partner: Option<Point>,
    owner: Color,
}

pub struct Spot {
    pub game: Game,
    stake: Stake,
}

impl Spot {
    /// `None` if the lot does not give a position of this kind.
    pub fn draw(
        kind: Kind,
        records: &[Moves],
        evaluator: &mut Evaluator,
        random: &mut SmallRng,
    ) -> Option<Self> {
        let record = records.choose(random)?;
        let (mut game, stake) = match kind {
            Kind::RingToCapture | Kind::RingToSave => {
                let (game, stone) = cyclic::encircling(Size::STANDARD, record, random);
                let ring = game.board().chain(stone).filter(|it| it.size() >= LEAST_RING)?;
                if !(is_short(ring) && decides_the_game(&game, ring, evaluator)) {
                    return None;
                }
                let stake = Stake::in_a_race(game.board(), ring)?;
                (game, stake)
            }
            Kind::Race => {
                let game = race::walled_in(Size::square(13).ok()?, random);
                let large = game.board().chains().filter(|it| it.size() >= LEAST_RACING_CHAIN);
                let stake = large.filter_map(|it| Stake::in_a_race(game.board(), it)).next()?;
                (game, stake)
            }
            Kind::ShortageOfLiberties => shortage(record, evaluator, random)?,
        };
        let owner_moves = match kind {
            Kind::RingToCapture | Kind::RingToSave => kind == Kind::RingToSave,
            Kind::Race | Kind::ShortageOfLiberties => random.random(),
        };
        game.set_rules(Rules::CHINESE);
        game.set_to_move(if owner_moves { stake.owner } else { stake.owner.opponent() });
        let komi = if kind == Kind::Race { race_komi(&game) } else { KOMI };
        game.set_komi(komi).ok()?;
        if kind == Kind::ShortageOfLiberties {
            // The owner wins by a little if nothing is captured.
            let opinion = evaluator.evaluate(&game, stake.owner, &[Symmetry::default()]).remove(0);
            let lead = (stake.owner.sign() * (opinion.lead - 3.0)).round();
            game.set_komi(komi + lead).ok().filter(|()| lead.abs() < 20.0)?;
        }
        Some(Self { game, stake })
    }

    /// A move that wins the fight.
    pub fn solution(&self) -> Option<Move> {
        let (board, mut reader) = (self.game.board(), Reader::new(READER_BYTES));
        let (fight, watch) = (self.stake.fight(board)?, &mut until(MOST_NODES));
        let moves = block_on(reader.deciding_moves(&fight, board, self.game.to_move(), 1, watch))?;
        moves.first().map(|&point| point.into())
    }

    /// Whether the move is shown to capture what is at stake, or to save it, without a ko.
    pub fn is_won_by(&self, mv: Move) -> bool {
        let (mut board, color) = (self.game.board().clone(), self.game.to_move());
        let wanted = if color == self.stake.owner { Fate::Alive } else { Fate::Dead };
        board.play(color, mv).is_ok() && self.stake.fate(&board, color.opponent()) == Some(wanted)
    }
}

impl fmt::Display for Spot {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "for the chain at {}", self.game.size().vertex(self.stake.stone))?;
        write!(f, "\n{:?}", self.game)
    }
}

impl Stake {
    fn of(chain: Chain, partner: Option<Chain>) -> Self {
        Self { stone: chain.head(), partner: partner.map(Chain::head), owner: chain.color() }
    }

    /// The chain, if it lives by capturing its rival when it moves first, and dies otherwise.
    fn in_a_race(board: &Board, chain: Chain) -> Option<Self> {
        let (stake, liberties) = (Self::of(chain, None), chain.liberty_count());
        let is_rival = |other: &Chain| other.size() >= 4 && other.liberty_count() <= liberties + 1;
        let is_race = is_short(chain)
            && chain.opponents().filter(is_rival).any(|it| Self::of(it, None).is_unsettled(board))
            && stake.is_unsettled(board);
        is_race.then_some(stake)
    }

    fn is_unsettled(self, board: &Board) -> bool {
        self.fate(board, self.owner.opponent()) == Some(Fate::Dead)
            && self.fate(board, self.owner) == Some(Fate::Alive)
    }

    fn fate(self, board: &Board, to_move: Color) -> Option<Fate> {
        if [self.stone].into_iter().chain(self.partner).any(|it| board.stone(it).is_none()) {
            return Some(Fate::Dead);
        }
        let (fight, watch) = (self.fight(board)?, &mut until(MOST_NODES));
        block_on(Reader::new(READER_BYTES).fate(&fight, board, to_move, watch))
    }

    fn fight(self, board: &Board) -> Option<Fight> {
        let most = board.liberty_count(self.stone).clamp(2, 9) as u32 + 1;
        match self.partner {
            Some(partner) => Fight::either_chain(board, self.stone, partner),
            None => Fight::chain(board, self.stone, most, &PointSet::new()),
        }
    }
}

fn is_short(chain: Chain) -> bool {
    (LEAST_LIBERTIES..=MOST_LIBERTIES).contains(&chain.liberty_count())
}

/// Whether the rest of the board is close enough for a ring and the group inside it to decide the
/// game. In a game that is decided already, any move is as good as another.
fn decides_the_game(game: &Game, ring: Chain, evaluator: &mut Evaluator) -> bool {
    let inside = ring.opponents().filter(|it| it.liberty_count() <= ring.liberty_count() + 1);
    let fight: PointSet =
        inside.chain([ring]).flat_map(|it| it.stones().chain(it.liberties())).collect();
    let opinion = evaluator.evaluate(game, Color::Black, &[Symmetry::default()]).remove(0);
    let rest = game.size().points().filter(|&point| !fight.contains(point));
    let lead = rest.map(|point| opinion.ownership(point)).sum::<f32>() - KOMI;
    lead.abs() < fight.len() as f32 - DECISIVE
}

/// Fills the dame of a game until exactly one side has something to lose.
fn shortage(
    record: &Moves,
    evaluator: &mut Evaluator,
    random: &mut SmallRng,
) -> Option<(Game, Stake)> {
    let mut filling = Filling::new(record, evaluator)?;
    while filling.fill_one(random) {
        let board = filling.game.board();
        let short = filling.short_chains(board);
        let mut stakes: Vec<_> = short.iter().map(|&chain| Stake::of(chain, None)).collect();
        let is_in_danger = |it: &Stake| it.fate(board, it.owner.opponent()) != Some(Fate::Alive);
        stakes.retain(is_in_danger);
        if stakes.is_empty() {
            let with_two = || short.iter().copied().filter(|it| it.liberty_count() == 2);
            for chain in with_two() {
                let partners = with_two().take_while(|&it| it != chain);
                let pairs = partners.filter(|it| it.color() == chain.color());
                stakes.extend(pairs.map(|it| Stake::of(chain, Some(it))).filter(is_in_danger));
            }
        }
        match stakes[..] {
            [] => {}
            [stake] if stake.is_unsettled(board) => return Some((filling.game.clone(), stake)),
            _ => return None,
        }
    }
    None
}

/// A komi that evens out what is settled, so that the race decides the game.
fn race_komi(game: &Game) -> f32 {
    let (board, size) = (game.board(), game.size());
    let life = board.unconditional_life();
    size.points().filter_map(|point| life[point]).map(Color::sign).sum::<f32>().clamp(-20.0, 20.0)
        + 0.5
}
