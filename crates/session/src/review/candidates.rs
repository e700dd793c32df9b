//! Which moves are examined at length: the candidates for mistakes and for good moves.

use tengen_board::{ByColor, Color, Move, Size};
use tengen_judge::Thresholds;

use super::judgement::Judgement;
use super::mistakes::{self, LISTED, is_one_fight};

/// One in so many of each player's moves is examined as a possible mistake.
const MOVES_PER_MISTAKE: usize = 9;
/// One in so many is examined as a possible good move.
const MOVES_PER_GOOD_MOVE: usize = 64;
/// However short the game, each player may have this many possible mistakes examined.
const LEAST_MISTAKES: usize = 4;
/// A move that changes the lead by fewer points is not examined.
const LEAST_CHANGE: f32 = 1.5;
/// Further moves of one fight are examined only after those of all other fights.
const MOVES_PER_FIGHT: usize = 2;
/// So many of a player's overlooked moves are examined at a time. Each may fill the list of
/// mistakes or correct its neighbours' leads, and so spare the examination of smaller losses.
const OVERLOOKED_AT_ONCE: usize = 2;

/// A move after the first pass.
pub(super) struct Candidate {
    pub index: usize,
    pub color: Color,
    pub best: Move,
    /// The most that it may have lost: at once, or with the moves that were forced after it.
    pub fall: f32,
    /// What it seems to have gained, if it is not an obvious move.
    pub rise: f32,
}

/// The most moves that [`choose`] gives for a game of so many moves in turn.
pub(super) fn expected(moves: usize) -> usize {
    (2 * (possible_mistakes(moves / 2) + (moves / 2).div_ceil(MOVES_PER_GOOD_MOVE))).min(moves)
}

fn possible_mistakes(moves: usize) -> usize {
    moves.div_ceil(MOVES_PER_MISTAKE).max(LEAST_MISTAKES)
}

/// The indices of the moves to examine. The largest fall comes first, so that the worst mistakes are
/// known early.
pub(super) fn choose(candidates: &[Candidate], size: Size) -> Vec<usize> {
    let mut chosen = Vec::new();
    for color in Color::BOTH {
        let own: Vec<_> = candidates.iter().filter(|candidate| candidate.color == color).collect();
        let by = |change: fn(&Candidate) -> f32| {
            let mut sorted: Vec<_> =
                own.iter().copied().filter(|candidate| change(candidate) >= LEAST_CHANGE).collect();
            sorted.sort_by(|a, b| change(b).total_cmp(&change(a)));
            sorted
        };
        let (mut first, mut again) = (Vec::<&Candidate>::new(), Vec::new());
        for candidate in by(|candidate| candidate.fall) {
            let alike = first.iter().filter(|it| {
                is_one_fight(size, (it.index, it.best), (candidate.index, candidate.best))
            });
            if alike.count() < MOVES_PER_FIGHT {
                first.push(candidate);
            } else {
                again.push(candidate);
            }
        }
        chosen.extend(first.into_iter().chain(again).take(possible_mistakes(own.len())));
        let good_moves = by(|candidate| candidate.rise)
            .into_iter()
            .take(own.len().div_ceil(MOVES_PER_GOOD_MOVE));
        chosen.extend(good_moves);
    }
    chosen.sort_by(|a, b| b.fall.total_cmp(&a.fall).then(a.index.cmp(&b.index)));
    chosen.dedup_by_key(|candidate| candidate.index);
    chosen.into_iter().map(|candidate| candidate.index).collect()
}

/// The indices of the next moves to examine, in order: those that were not, and yet seem to lose
/// enough for a place in their player's list of mistakes.
///
/// [`choose`] leaves such moves over in a game with many blunders. Others only appear afterwards,
/// when examining a move has changed the lead before the next one.
pub(super) fn overlooked(
    moves: &[Judgement],
    thresholds: ByColor<Thresholds>,
    size: Size,
) -> Vec<usize> {
    let mut chosen = Vec::new();
    for color in Color::BOTH {
        let least_listed = match mistakes::worst(moves, color, size).get(LISTED - 1) {
            Some(last) => last.judgement.points_lost,
            None => thresholds[color].margin,
        };
        let mut large: Vec<_> = moves
            .iter()
            .filter(|mv| mv.turn.color == color && mv.critique.is_none())
            .filter(|mv| mv.points_lost >= least_listed)
            .collect();
        large.sort_by(|a, b| b.points_lost.total_cmp(&a.points_lost));
        chosen.extend(large.iter().take(OVERLOOKED_AT_ONCE).map(|mv| mv.number - 1));
    }
    chosen.sort_unstable();
    chosen
}
