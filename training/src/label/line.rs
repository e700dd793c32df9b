//! A line of play that is labelled move by move.

use rand::Rng;
use rand::rngs::SmallRng;
use rand::seq::IndexedRandom;
use tengen_board::{Board, Chain, Color, Move, Point};
use tengen_game::Game;
use tengen_puct::RawEvaluation;

/// The share of lines whose komi follows the lead. Values matter most where the game is close,
/// but the other lines show what being far ahead or behind looks like.
const KEPT_CLOSE: f64 = 0.7;
/// How often such a line's komi is set anew, after its first position.
const NEW_KOMI: f64 = 0.08;
/// How often play goes on after two passes, as it does when dead stones are disputed.
const RESUMED: f64 = 0.3;
/// The share of lines in which the teacher is told that one side searches more: White if it gives
/// stones, and otherwise either.
const UNEQUAL_WITH_STONES: f64 = 0.6;
const UNEQUAL: f64 = 0.03;
const MOST_DOUBLINGS: f32 = 3.0;
/// A kyu player is `NEAR_ODDS` times as likely to notice a move within `NEAR` lines of the last one.
const NEAR: usize = 2;
const NEAR_ODDS: f64 = 4.0;

/// How the moves of a line are drawn from a policy.
#[derive(Clone, Copy, Debug)]
pub struct Style {
    pub temperature: f32,
    /// The share of moves that are drawn at a far higher temperature.
    pub blunders: f64,
    /// The share of moves that are passes, whatever the position.
    pub passes: f64,
    /// For how many moves both sides play out a ladder without reading it.
    pub chase: usize,
    /// Whether White plays strongly all the same.
    pub black_only: bool,
    /// The side that answers each move on the opposite point, wherever that is legal.
    pub copier: Option<Color>,
    /// The share of the distant moves on 19x19 that a kyu player notices. It plays the best of those.
    pub noticed: Option<f64>,
}

impl Style {
    pub const STRONG: Self = Self {
        temperature: 0.9,
        blunders: 0.01,
        passes: 0.0,
        chase: 0,
        black_only: false,
        copier: None,
        noticed: None,
    };
    /// A style with many passes. The free moves that they give take a settled group to the edge of
    /// life, where the problems are.
    pub const PROBING: Self = Self { temperature: 1.1, blunders: 0.1, passes: 0.1, ..Self::STRONG };

    /// A player who notices from 8 to 60 moves of 361. KaTrain's bots play at kyu ranks in this way.
    pub fn kyu(random: &mut SmallRng) -> Self {
        let moves = 8.0 * 7.5f64.powf(random.random());
        Self { noticed: Some(moves / 361.0), ..Self::STRONG }
    }

    /// Anything from a strong player to a beginner.
    pub fn mixed(random: &mut SmallRng) -> Self {
        let (temperature, blunders, passes) = match random.random_range(0..100) {
            ..45 => return Self::STRONG,
            45..80 => (1.15, 0.08, 0.002),
            80..95 => (1.6, 0.15, 0.005),
            _ => (2.5, 0.4, 0.01),
        };
        Self { temperature, blunders, passes, ..Self::STRONG }
    }
}

pub struct Line {
    pub game: Game,
    /// The playout doubling advantage that the teacher is told Black has.
    pub black_advantage: f32,
    moves_left: usize,
    style: Style,
    is_kept_close: bool,
    is_new: bool,
}

impl Line {
    pub fn new(game: Game, moves: usize, style: Style, random: &mut SmallRng) -> Self {
        let has_stones = game.handicap() > 0;
        // Users give stones with the usual komi, however lost that looks.
        let is_kept_close =
            random.random_bool(if has_stones { 1.0 - KEPT_CLOSE } else { KEPT_CLOSE });
        let black_advantage = match has_stones {
            true if random.random_bool(UNEQUAL_WITH_STONES) => {
                random.random_range(-MOST_DOUBLINGS..0.0)
            }
            false if random.random_bool(UNEQUAL) => {
                random.random_range(-MOST_DOUBLINGS..MOST_DOUBLINGS)
            }
            _ => 0.0,
        };
        Self { game, black_advantage, moves_left: moves, style, is_kept_close, is_new: true }
    }

    /// Plays a move that follows `opinion`. Returns whether the line goes on.
    pub fn advance(&mut self, opinion: &RawEvaluation, random: &mut SmallRng) -> bool {
        if self.moves_left == 0 || (self.game.passes() >= 2 && !random.random_bool(RESUMED)) {
            return false;
        }
        self.moves_left -= 1;
        if self.is_kept_close && (std::mem::take(&mut self.is_new) || random.random_bool(NEW_KOMI))
        {
            self.even_out(opinion, random);
        }
        let mv = self.choose(opinion, random);
        self.game.play(self.game.to_move(), mv).is_ok()
    }

    fn even_out(&mut self, opinion: &RawEvaluation, random: &mut SmallRng) {
        let deviation = (opinion.score_square - opinion.score.powi(2)).max(0.0).sqrt();
        let noise = random.random_range(-1.0..1.0) + random.random_range(-1.0..1.0);
        let black_lead = self.game.to_move().sign() * opinion.lead;
        let komi = self.game.komi() + black_lead + noise * (0.5 * deviation).clamp(1.5, 12.0);
        let area = self.game.size().area() as f32;
        // An evaluation is finite, and so is this komi.
        let _ = self.game.set_komi((2.0 * komi.clamp(-area, area)).round() / 2.0);
    }

    fn choose(&mut self, opinion: &RawEvaluation, random: &mut SmallRng) -> Move {
        if self.style.chase > 0 {
            self.style.chase -= 1;
            match chase(&self.game).filter(|&point| opinion.prior(point.into()).is_some()) {
                Some(point) => return point.into(),
                None => (self.style.chase, self.moves_left) = (0, self.moves_left.min(5)),
            }
        }
        if self.style.copier == Some(self.game.to_move())
            && let Some(point) = copy(&self.game)
            && opinion.prior(point.into()).is_some()
        {
            return point.into();
        }
        let is_spared = self.style.black_only && self.game.to_move() == Color::White;
        let style = if is_spared { Style::STRONG } else { self.style };
        if let Some(share) = style.noticed {
            return best_noticed(&self.game, opinion, share, random);
        }
        if self.game.passes() == 0 && random.random_bool(style.passes) {
            return Move::Pass;
        }
        let is_blunder = random.random_bool(style.blunders);
        let power = if is_blunder { 0.3 } else { style.temperature.recip() };
        let moves = self.game.size().points().map(Move::Play).chain([Move::Pass]);
        let odds: Vec<_> =
            moves.filter_map(|mv| Some((mv, opinion.prior(mv)?.powf(power)))).collect();
        odds.choose_weighted(random, |&(_, odds)| odds).map_or(Move::Pass, |&(mv, _)| mv)
    }
}

/// The point opposite the last move, through the centre.
fn copy(game: &Game) -> Option<Point> {
    let (size, last) = (game.size(), game.turns().last()?.mv.point()?);
    Some(tengen_puct::mirror::opposite(size, last))
}

/// The best of a random part of the moves. A kyu player's mistakes are not noise, as those of a high
/// temperature are: they are plausible moves, mostly near the last one, made while a better one waits.
fn best_noticed(game: &Game, opinion: &RawEvaluation, share: f64, random: &mut SmallRng) -> Move {
    let size = game.size();
    // A smaller board is easier to take in.
    let share = share * (361.0 / size.area() as f64).sqrt();
    let last = game.turns().last().and_then(|turn| turn.mv.point());
    let is_near = |last: Point, point: Point| size.distance(last, point) <= NEAR;
    let pass = (opinion.prior(Move::Pass).unwrap_or(0.0), Move::Pass);
    let (mut best, mut noticed) = (pass, pass);
    for point in size.points() {
        let Some(prior) = opinion.prior(point.into()) else { continue };
        let odds = if last.is_some_and(|last| is_near(last, point)) { NEAR_ODDS } else { 1.0 };
        if prior > best.0 {
            best = (prior, point.into());
        }
        if prior > noticed.0 && random.random_bool((odds * share).min(1.0)) {
            noticed = (prior, point.into());
        }
    }
    // A player looks again before passing.
    if noticed.1 == Move::Pass { best.1 } else { noticed.1 }
}

/// The next move of a ladder at the last move: running from its atari, or chasing its chain.
pub(super) fn chase(game: &Game) -> Option<Point> {
    let (board, color) = (game.board(), game.to_move());
    let last = game.turns().last()?.mv.point()?;
    let neighbours = board.size().neighbours(last).filter_map(|point| board.chain(point));
    let run = neighbours.filter(|chain| chain.color() == color).find_map(Chain::last_liberty);
    run.or_else(|| Some(tighter_atari(board, color, board.chain(last)?.two_liberties()?)))
}

/// The atari that leaves the prey the extension with less room.
fn tighter_atari(board: &Board, attacker: Color, [a, b]: [Point; 2]) -> Point {
    let room = |extension| board.liberties_after::<4>(attacker.opponent(), extension).len();
    if room(a) < room(b) { b } else { a }
}
