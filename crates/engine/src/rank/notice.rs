//! Playing below full strength, in the way that people do.
//!
//! A weak player does not choose at random: some good moves simply never occur to them. So a rank
//! plays the best of the moves that it happens to notice. The search still sees every move, and the
//! end of the game is judged on that.

use rand::{Rng, SeedableRng, rngs::SmallRng};
use tengen_board::{Move, Point, Size};
use tengen_game::Game;
use tengen_runtime::{Analysis, Candidate};

use super::Skill;

/// A move beside the last one is noticed so many times as often, and half of that at this distance.
const NEARNESS: f32 = 6.0;
const NEAR: f32 = 2.0;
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
    // A smaller board has fewer points to look at, and a poor move costs more there.
    let patience =
        skill.awareness * (Size::STANDARD.area() as f32 / game.size().area() as f32).sqrt();
    let mut earliest = (f32::INFINITY, None);
    // Candidates come best first.
    for &Candidate { mv, prior, .. } in &analysis.candidates {
        let Move::Play(point) = mv else { continue };
        let (board, color) = (game.board(), analysis.to_move);
        let is_lost = || skill.reads_ladders && board.runs_a_lost_ladder(color, point);
        if prior < REASONABLE
            && (prior < ABSURD || is_pointless(game, analysis, point) || is_lost())
        {
            continue;
        }
        let wait = -(1.0 - random.random::<f32>()).ln() / salience(game, point, prior);
        if wait < patience || (sees_atari && answers_atari(game, analysis, point)) {
            return Some(point);
        } else if wait < earliest.0 {
            earliest = (wait, Some(point));
        }
    }
    earliest.1
}

fn salience(game: &Game, point: Point, prior: f32) -> f32 {
    let size = game.size();
    let nearness = last_stone(game).map_or(0.0, |last| {
        let across = size.column(point).abs_diff(size.column(last));
        let down = size.row(point).abs_diff(size.row(last));
        NEARNESS / (1.0 + (across * across + down * down) as f32 / (NEAR * NEAR))
    });
    (1.0 + nearness) * (1.0 + OBVIOUSNESS * prior * prior) * (prior / PLAUSIBLE).min(1.0).sqrt()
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
