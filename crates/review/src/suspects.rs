//! Which moves get a deep look.

use tengen_board::{Color, Move, Size};

use crate::mistakes::is_one_fight;

/// Of each player's moves, one in so many may be looked at as a mistake, and one as a good move.
const MOVES_PER_SUSPECT: usize = 9;
const MOVES_PER_HOPE: usize = 64;
/// A short game gets this many for each player all the same.
const LEAST_SUSPECTS: usize = 4;
/// A smaller fall or rise of the lead is not worth the look.
const LEAST_CHANGE: f32 = 1.5;
/// So many looks for one fight, before the other fights have had theirs.
const LOOKS_PER_FIGHT: usize = 2;

/// A move after the quick pass.
pub(crate) struct Clue {
    pub index: usize,
    pub color: Color,
    pub best: Move,
    /// The most that it may have lost: at once, or with the moves that were forced after it.
    pub fall: f32,
    /// What it seems to have gained, if it is not an obvious move.
    pub rise: f32,
}

/// The most that [`choose`] gives for a game of so many moves in turn.
pub(crate) fn expected(moves: usize) -> usize {
    (2 * (suspects(moves / 2) + (moves / 2).div_ceil(MOVES_PER_HOPE))).min(moves)
}

fn suspects(moves: usize) -> usize {
    moves.div_ceil(MOVES_PER_SUSPECT).max(LEAST_SUSPECTS)
}

/// The indices of the moves, in order.
pub(crate) fn choose(clues: &[Clue], size: Size) -> Vec<usize> {
    let mut chosen = Vec::new();
    for color in Color::BOTH {
        let own: Vec<_> = clues.iter().filter(|clue| clue.color == color).collect();
        let by = |change: fn(&Clue) -> f32| {
            let mut sorted: Vec<_> =
                own.iter().copied().filter(|clue| change(clue) >= LEAST_CHANGE).collect();
            sorted.sort_by(|a, b| change(b).total_cmp(&change(a)));
            sorted
        };
        let (mut first, mut again) = (Vec::<&Clue>::new(), Vec::new());
        for clue in by(|clue| clue.fall) {
            let alike = first
                .iter()
                .filter(|it| is_one_fight(size, (it.index, it.best), (clue.index, clue.best)));
            if alike.count() < LOOKS_PER_FIGHT { &mut first } else { &mut again }.push(clue);
        }
        chosen.extend(
            first.into_iter().chain(again).take(suspects(own.len())).map(|clue| clue.index),
        );
        let hopes = by(|clue| clue.rise).into_iter().take(own.len().div_ceil(MOVES_PER_HOPE));
        chosen.extend(hopes.map(|clue| clue.index));
    }
    chosen.sort_unstable();
    chosen.dedup();
    chosen
}
