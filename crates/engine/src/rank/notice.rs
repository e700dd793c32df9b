//! Playing below full strength, in the way that people do.
//!
//! A weak player does not choose at random: some good moves simply never occur to them. So a rank
//! plays the best of the moves that it happens to notice. It looks where the opponent has just played,
//! likes stones that lean on its own, and as a beginner does not count the liberties of a chain that
//! it joins. The search still sees every move, and the end of the game is judged on that.

use rand::{Rng, SeedableRng, rngs::SmallRng};
use tengen_board::{Color, Move, Point};
use tengen_game::Game;
use tengen_runtime::{Analysis, Candidate};

use super::Skill;

/// A move beside the last one is noticed so many times as often as one of the first moves of a game,
/// and half of that at this distance.
const NEARNESS: f32 = 6.0;
const NEAR: f32 = 2.2;
/// The same for a move far from the last, at this awareness. Below and above that it goes with these
/// powers of the awareness, so that every rank leaves the last move about as often as people do.
const FARNESS: (f32, f32) = (0.28, 0.05);
const FARNESS_POWERS: [f32; 2] = [0.65, 1.25];
/// Until the corners are taken, which takes so many moves, a player looks at the whole board.
const OPENING_MOVES: f32 = 12.0;
/// A move that touches the player's own stones feels safe, and is noticed so many times as often.
const SOLIDITY: f32 = 1.6;
/// A move that has all of the prior is noticed so many times as often.
const OBVIOUSNESS: f32 = 30.0;
/// Below this prior a move looks odd, and is noticed less, by the square root of the shortfall.
const PLAUSIBLE: f32 = 0.002;
/// How often even the weakest rank sees that the last move was atari.
const ATARI_NOTICED: f64 = 0.85;
/// Below this prior nobody would think of a move.
const ABSURD: f32 = 1e-5;
/// From this prior on, a move is considered even if it looks pointless.
const REASONABLE: f32 = 0.05;
/// From this ownership on, a point is so plainly somebody's that nobody thinks of playing there.
const SETTLED: f32 = 0.8;

/// The best move that a rank notices. Each takes a random time to occur to it, which is shorter for a
/// salient move. If none occurs in the time that its awareness allows, it takes the earliest.
pub(crate) fn pick(skill: Skill, game: &Game, analysis: &Analysis, seed: u64) -> Option<Point> {
    let mut random = SmallRng::seed_from_u64(seed ^ game.board().hash());
    let sees_atari = random.random_bool(ATARI_NOTICED);
    let mut earliest = (f32::INFINITY, None);
    // Candidates come best first.
    for &Candidate { mv, prior, .. } in &analysis.candidates {
        let Move::Play(point) = mv else { continue };
        let (board, color) = (game.board(), analysis.to_move);
        let is_lost = || skill.reads_ladders && board.runs_a_lost_ladder(color, point);
        let is_tempting = !skill.counts_liberties && connects_in_vain(game, color, point);
        if prior < REASONABLE
            && !is_tempting
            && (prior < ABSURD || is_pointless(game, analysis, point) || is_lost())
        {
            continue;
        }
        let wait =
            -(1.0 - random.random::<f32>()).ln() / salience(skill, game, color, point, prior);
        let is_an_answer = || is_tempting || answers_atari(game, analysis, point);
        if wait < skill.awareness || (sees_atari && is_an_answer()) {
            return Some(point);
        } else if wait < earliest.0 {
            earliest = (wait, Some(point));
        }
    }
    earliest.1
}

fn salience(skill: Skill, game: &Game, color: Color, point: Point, prior: f32) -> f32 {
    let size = game.size();
    let ratio = skill.awareness / FARNESS.1;
    let farness = (FARNESS.0 * ratio.powf(FARNESS_POWERS[usize::from(ratio > 1.0)])).min(1.0);
    let attention = last_stone(game).map_or(1.0, |last| {
        let across = size.column(point).abs_diff(size.column(last));
        let down = size.row(point).abs_diff(size.row(last));
        let distance = (across as f32).hypot(down as f32);
        let opening = (game.turns().len() as f32 / OPENING_MOVES).min(1.0);
        1.0 + opening * (farness - 1.0 + NEARNESS / (1.0 + (distance / NEAR).powi(4)))
    });
    let is_solid = size.neighbours(point).any(|it| game.board().stone(it) == Some(color));
    let solidity = if is_solid { SOLIDITY } else { 1.0 };
    let obviousness = 1.0 + OBVIOUSNESS * prior * prior;
    attention * solidity * obviousness * (prior / PLAUSIBLE).min(1.0).sqrt()
}

/// Whether a stone joins a chain that the last move put in atari to another, and leaves them both in atari.
///
/// ```text
/// . O O O O .
/// O X * X X O     Black connects at *, and is left with one liberty.
/// . O O O . .
/// ```
fn connects_in_vain(game: &Game, color: Color, point: Point) -> bool {
    let (board, Some(last)) = (game.board(), last_stone(game)) else { return false };
    let joined = || board.adjacent_chains(point, color);
    joined().count() > 1
        && joined().any(|chain| chain.liberty_count() == 1 && chain.touches(last))
        && board.captures(color, point) == 0
        && board.liberties_after::<2>(color, point).len() == 1
}

fn last_stone(game: &Game) -> Option<Point> {
    game.turns().last()?.mv.point()
}

/// Whether a stone would lie in settled land, in the player's own eye, or in atari for nothing.
fn is_pointless(game: &Game, analysis: &Analysis, point: Point) -> bool {
    let (size, board, color) = (game.size(), game.board(), analysis.to_move);
    let owner = |point| analysis.ownership[size.index(point)];
    let around = || size.neighbours(point);
    let is_settled = around().chain([point]).all(|it| owner(it) * owner(point).signum() > SETTLED);
    let is_eye = around().all(|it| board.stone(it) == Some(color) && board.liberty_count(it) > 1);
    let is_self_atari =
        board.captures(color, point) == 0 && board.liberties_after::<2>(color, point).len() < 2;
    is_settled || is_eye || is_self_atari
}

/// Whether a stone saves, for now, a chain that the last move put in atari.
fn answers_atari(game: &Game, analysis: &Analysis, point: Point) -> bool {
    let (board, color) = (game.board(), analysis.to_move);
    let Some(last) = last_stone(game) else { return false };
    board.adjacent_chains(last, color).filter(|chain| chain.liberty_count() == 1).any(|chain| {
        let mut after = board.clone();
        after.force(color, Move::Play(point));
        after.liberty_count(chain.head()) > 1
    })
}
