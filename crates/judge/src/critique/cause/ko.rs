//! Mistakes in a ko: about the ko itself, and about its threats.

use tengen_board::{Board, Move, Point};

use super::comparison::{Comparison, NEAR};
use super::{CauseKind, Claim};

/// Whether the player may not take a ko back yet, and does so after the best move is answered.
pub(super) fn best_is_a_threat(comparison: &Comparison) -> bool {
    comparison.board().ko().is_some_and(|ko| {
        comparison.best.moves.get(2) == Some(&Move::Play(ko))
            && comparison.is_elsewhere(comparison.best.first(), ko)
    })
}

pub(super) fn claims(comparison: &Comparison) -> Vec<Claim> {
    [small_threat(comparison), misjudged_threat(comparison), neglected_ko(comparison)]
        .into_iter()
        .flatten()
        .collect()
}

fn claim(board: &Board, ko: Point, sentence: String) -> Claim {
    let stones = board.size().neighbours(ko).filter(|&it| board.liberty_count(it) == 1);
    Claim::new(CauseKind::Ko, sentence).at(ko).marking(stones)
}

/// The opponent has just taken a ko, and can afford to ignore the move.
fn small_threat(comparison: &Comparison) -> Option<Claim> {
    let (board, opponent) = (comparison.board(), comparison.opponent);
    let ko = board.ko().filter(|_| best_is_a_threat(comparison))?;
    let better = comparison.vertex(comparison.best.first());
    let sentence = format!(
        "As a ko threat this is too small: {opponent} wins the ko with {{}}. {better} would be answered."
    );
    let ends_it = |point| point == ko || board.captures(opponent, point) > 0;
    let answers = comparison
        .around(NEAR + 1, [ko])
        .into_iter()
        .filter(|&point| board.stone(point).is_none() && ends_it(point));
    Some(claim(board, ko, sentence).shown_by(answers))
}

/// The player has taken a ko, and the opponent has made a threat elsewhere.
fn misjudged_threat(comparison: &Comparison) -> Option<Claim> {
    let (board, opponent, threat) =
        (comparison.board(), comparison.opponent, comparison.last_stone()?);
    let ko = comparison.game.earlier_board(1).ko();
    let ko = ko.filter(|&ko| comparison.distance(ko, threat) > NEAR + 1)?;
    let (best, played) = (comparison.best_point()?, comparison.played_point()?);
    let ends_it = |point: Point| {
        point == ko
            || (comparison.distance(point, ko) <= NEAR + 1
                && board.captures(comparison.player, point) > 0)
    };
    let answers_it = |point| comparison.distance(point, threat) <= NEAR;
    let (place, better) = (comparison.vertex(threat), comparison.vertex(best));
    if ends_it(best) && !ends_it(played) {
        let sentence =
            format!("The ko was bigger than the threat at {place}: {better} would end it.");
        Some(claim(board, ko, sentence).shown_by([ko]))
    } else if ends_it(played) && answers_it(best) {
        let sentence = format!(
            "The threat at {place} was bigger than the ko: {opponent} follows it up at {{}}."
        );
        let claim = Claim::new(CauseKind::Ko, sentence).at(threat).marking([threat]);
        Some(claim.shown_by(comparison.around(NEAR, [threat, best])))
    } else {
        None
    }
}

/// The best move takes a ko or fills one, and the opponent gets that point instead.
fn neglected_ko(comparison: &Comparison) -> Option<Claim> {
    let (best, opponent) = (comparison.best_point()?, comparison.opponent);
    let mut taken = comparison.after_played.board().clone();
    taken.play(opponent, best.into()).ok()?;
    let place = comparison.vertex(best);
    let sentence = match (comparison.after_best.board().ko(), taken.ko()) {
        (Some(_), _) => format!("The ko at {place} was worth taking. Now {opponent} fills it."),
        (None, Some(_)) => format!("The ko at {place} needed filling. Now {opponent} takes it."),
        (None, None) => return None,
    };
    let matters = comparison.is_within(NEAR, best, comparison.stakes.iter());
    matters.then(|| claim(comparison.board(), best, sentence).shown_by([best]))
}
