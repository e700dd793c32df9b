//! Each player's list of mistakes, with one entry for each fight.

use tengen_board::{Color, Move, Point, Size};
use tengen_judge::{Cause, CauseKind};

use super::judgement::{Grade, Judgement};

/// How many mistakes are listed for each player.
pub(super) const LISTED: usize = 5;
/// Two misses of the same point are one mistake if they are at most so many moves apart.
const REPEATS_WITHIN: usize = 30;
/// Better moves that are this close in time and, on 19x19, in place belong to one fight.
const FIGHT_MOVES: usize = 12;
const FIGHT_LINES: usize = 3;

/// A mistake worth looking at.
pub(super) struct Mistake<'a> {
    pub judgement: &'a Judgement,
    /// The numbers of that player's smaller mistakes in the same fight.
    pub repeats: Vec<usize>,
}

/// Whether two moves, each given as its number and the better move, missed much the same thing.
pub(super) fn is_one_fight(
    size: Size,
    (a, best_a): (usize, Move),
    (b, best_b): (usize, Move),
) -> bool {
    let reach = (FIGHT_LINES * size.width().min(size.height())).div_ceil(Size::STANDARD.width());
    let are_near =
        best_a.point().zip(best_b.point()).is_some_and(|(p, q)| size.distance(p, q) <= reach);
    (best_a == best_b && a.abs_diff(b) <= REPEATS_WITHIN)
        || (are_near && a.abs_diff(b) <= FIGHT_MOVES)
}

/// One player's list, with the largest loss first.
pub(super) fn worst(moves: &[Judgement], color: Color, size: Size) -> Vec<Mistake<'_>> {
    let mut own: Vec<_> =
        moves.iter().filter(|mv| mv.turn.color == color && mv.grade == Grade::Mistake).collect();
    own.sort_by(|a, b| b.points_lost.total_cmp(&a.points_lost));
    let mut mistakes: Vec<Mistake> = Vec::new();
    for judgement in own {
        let cause = |it: &Judgement| it.fault().and_then(|critique| critique.cause.as_ref()?.point);
        let is_the_same = |other: &Judgement| {
            is_one_fight(size, (other.number, other.best()), (judgement.number, judgement.best()))
                || (cause(other).is_some()
                    && cause(other) == cause(judgement)
                    && other.number.abs_diff(judgement.number) <= REPEATS_WITHIN)
        };
        let is_its_fight = |worse: &&mut Mistake| {
            is_the_same(worse.judgement)
                || worse.repeats.iter().any(|&number| is_the_same(&moves[number - 1]))
        };
        if let Some(worse) = mistakes.iter_mut().find(is_its_fight) {
            worse.repeats.push(judgement.number);
        } else if mistakes.len() < LISTED {
            mistakes.push(Mistake { judgement, repeats: Vec::new() });
        }
    }
    for mistake in &mut mistakes {
        mistake.repeats.sort_unstable();
    }
    mistakes
}

/// Lends the best reason in each listed fight to those of its mistakes that have none, or only that
/// something was bigger. They have overlooked the same thing, if they too give its stones away.
/// A reason without stones is about a place, which all the moves of a fight have in common.
pub(super) fn share_reasons(moves: &mut [Judgement], size: Size) {
    let listed = Color::BOTH.into_iter().flat_map(|color| worst(moves, color, size));
    let fights: Vec<_> =
        listed.map(|it| [vec![it.judgement.number], it.repeats].concat()).collect();
    for fight in fights {
        let cause = |&number: &usize| Some((number, moves[number - 1].fault()?.cause.clone()?));
        let causes = fight.iter().filter_map(cause).filter(|(_, it)| it.kind.is_an_oversight());
        let Some((source, best)) = causes.min_by_key(|(_, it)| it.kind) else { continue };
        let stones_then = moves[source - 1].after.stones.clone();
        for number in fight {
            let Judgement { critique: Some(critique), after, .. } = &mut moves[number - 1] else {
                continue;
            };
            let is_there =
                |it: &Point| after.stones[size.index(*it)] == stones_then[size.index(*it)];
            let stones: Vec<_> = best.stones.iter().copied().filter(is_there).collect();
            let is_vaguer = |own: &Cause| own.kind == CauseKind::Bigger && best.kind < own.kind;
            if critique.cause.as_ref().is_none_or(is_vaguer)
                && 2 * stones.len() >= best.stones.len()
                && critique.gives_away(size, &stones)
            {
                let sentence = format!("See move {source}, in the same fight: {}", best.sentence);
                critique.cause = Some(Cause { sentence, stones, is_proved: false, ..best.clone() });
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use tengen_game::Turn;
    use tengen_judge::{Critique, Line, Standing};

    use super::*;
    use crate::review::judgement::Frame;

    #[test]
    fn one_fight_is_one_entry() {
        let size = Size::STANDARD;
        let missed = [
            (1, "D4", 8.0),
            (3, "D4", 9.0),
            (5, "C3", 2.0),
            (7, "Q16", 3.0),
            (25, "D4", 4.0),
            (99, "D4", 5.0),
        ];
        let judgement = |number| {
            let mistake = missed.iter().find(|it| it.0 == number);
            Judgement {
                number,
                turn: Turn { color: Color::Black, mv: Move::Pass },
                grade: if mistake.is_some() { Grade::Mistake } else { Grade::Plain },
                best_line: mistake.iter().map(|it| size.parse_vertex(it.1).unwrap()).collect(),
                points_lost: mistake.map_or(20.0, |it| it.2),
                critique: None,
                before: None,
                after: Frame::default(),
            }
        };
        let moves: Vec<_> = (1..100).map(judgement).collect();
        let listed = worst(&moves, Color::Black, size).into_iter();
        let listed: Vec<_> = listed.map(|it| (it.judgement.number, it.repeats)).collect();
        assert_eq!(listed, [(3, vec![1, 5, 25]), (99, vec![]), (7, vec![])]);
    }

    #[test]
    fn a_reason_is_lent_only_to_a_repeat_that_gives_its_stones_away() {
        let size = Size::STANDARD;
        let (best, stone) = (size.parse_vertex("D4").unwrap(), size.points().next().unwrap());
        let line = |mv, owner| {
            let mut standing = Standing::default();
            standing.black_ownership = vec![owner; size.area()];
            Line { moves: vec![mv], standing }
        };
        let mistake = |number, owner_after_it, cause| Judgement {
            number,
            turn: Turn { color: Color::Black, mv: Move::Pass },
            grade: Grade::Mistake,
            best_line: vec![best],
            points_lost: 5.0,
            critique: Some(Critique {
                color: Color::Black,
                played: line(Move::Pass, owner_after_it),
                rivals: vec![line(best, 0.9)],
                also_tried: Vec::new(),
                noise: 0.0,
                cause,
            }),
            before: None,
            after: Frame { stones: vec![Some(Color::Black); size.area()], ..Frame::default() },
        };
        let (kind, sentence, stones) = (CauseKind::Group, "It dies.".into(), vec![stone]);
        let cause = Cause { kind, sentence, point: None, stones, is_proved: true };
        let mut moves =
            [mistake(1, -0.9, Some(cause)), mistake(2, 0.0, None), mistake(3, 0.8, None)];
        share_reasons(&mut moves, size);
        let reasons = moves.map(|it| it.critique.unwrap().cause.map(|cause| cause.sentence));
        assert_eq!(reasons[1].as_deref(), Some("See move 1, in the same fight: It dies."));
        assert_eq!(reasons[2], None);
    }
}
