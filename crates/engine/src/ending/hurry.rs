//! What to play when the clock does not leave time for a verdict.
//!
//! A pass or a resignation cannot be taken back, so neither is risked on a guess while there is
//! anything else to do:
//!
//! 1. If there is a harmless move, the verdict gets the move's share of the clock. If it is late,
//!    that move is played.
//! 2. Otherwise the verdict gets all the time that the clock can bear.
//! 3. If even that is too little, a stone is played where it costs nothing. Only if there is no such
//!    place, or playing on would lose on time, does the engine pass. It never resigns.

use tengen_board::{Color, Move, Point};
use tengen_game::{Scoring, regions};

use super::params::SHAPES;
use super::seki::may_spoil_a_seki;
use super::situation::Situation;

/// A stone that costs nothing under any rules, because it lies in neither side's area.
pub(super) fn harmless_move(situation: &Situation) -> Option<Point> {
    let Situation { game, color, .. } = *situation;
    let board = game.board();
    let touches_living = |point, side: Color| {
        let is_living =
            |next| board.stone(next) == Some(side) && situation.searched_owner(next) == Some(side);
        board.size().neighbours(point).any(is_living)
    };
    let is_dame = |point| touches_living(point, color) && touches_living(point, color.opponent());
    let is_open = |point| !situation.is_late() || situation.searched_owner(point).is_none();

    let mut searched = situation.noticed.into_iter().chain(situation.sound_stones());
    searched.find(|&point| (is_open(point) || is_dame(point)) && is_safe(situation, point)).or_else(
        || {
            board.size().points().find(|&point| {
                is_dame(point)
                    && is_safe(situation, point)
                    && board.liberties_after::<{ SHAPES.safe_liberties }>(color, point).len()
                        >= SHAPES.safe_liberties
            })
        },
    )
}

/// The move when there is neither a verdict nor a harmless move.
pub(super) fn last_resort(situation: &Situation) -> Move {
    let Situation { game, color, clean_up, time_left, .. } = *situation;
    let board = game.board();
    // The opponent's last stone may need an answer, which is worth the point that it can cost.
    if let Move::Play(choice) = situation.choice()
        && game.passes() == 0
        && is_safe(situation, choice)
    {
        return Move::Play(choice);
    }
    let must_capture = clean_up || game.rules().all_stones_alive;
    let is_free = game.rules().scoring == Scoring::Area && !situation.rules_are_unknown();
    let may_play_on = is_free && !time_left.is_some_and(|time| time.is_running_out);
    let spaces = regions(board.size(), |point| board.stone(point).is_none());
    let is_spare = |point| {
        spaces.iter().any(|space| space.len() > SHAPES.large_territory && space.contains(&point))
    };
    let is_wanted = |point| {
        let attacks = board.neighbourhood(point).touches(color.opponent().into());
        (attacks && (must_capture || may_play_on)) || (may_play_on && is_spare(point))
    };
    let stone = situation.sound_stones().chain(board.size().points()).find(|&point| {
        situation.searched_owner(point) == Some(color)
            && is_safe(situation, point)
            && is_wanted(point)
    });
    stone.map_or(Move::Pass, Move::Play)
}

/// Whether the shape alone shows that a stone is legal, and fills neither an eye nor a seki.
fn is_safe(situation: &Situation, point: Point) -> bool {
    let (board, color) = (situation.game.board(), situation.color);
    situation.is_playable(point)
        && !board.neighbourhood(point).is_eye(color)
        && !may_spoil_a_seki(board, color, point)
}
