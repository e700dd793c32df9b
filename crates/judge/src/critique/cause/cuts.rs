//! Stones that are connected after one move, and cut apart after the other.

use tengen_board::{Board, Chain, Color, Point};
use tengen_game::regions;

use super::comparison::{Comparison, LIKELY, NEAR, first_of};
use super::{CauseKind, Claim};
use crate::Line;

/// A connection is looked for within so many lines of the cutting point.
const REACH: usize = 3;
/// What is cut off must lose this much of its ownership.
const LEAST_SWING: f32 = 0.4;

pub(super) fn claims(comparison: &Comparison) -> Vec<Claim> {
    let answer = comparison.played.moves.get(1).and_then(|mv| mv.point());
    let points = answer.into_iter().chain(comparison.best_point().filter(|&it| Some(it) != answer));
    let allowed = points.filter_map(|point| allowed_cut(comparison, point));
    allowed.take(1).chain(missed_cut(comparison)).collect()
}

fn allowed_cut(comparison: &Comparison, point: Point) -> Option<Claim> {
    let &Comparison { player, opponent, played, best, .. } = comparison;
    let near =
        |other: Option<Point>| other.is_some_and(|it| comparison.distance(it, point) <= NEAR);
    let board = comparison.after_played.board();
    let [weak, strong] = cut_at(comparison, board, player, point, [best, played])
        .filter(|_| near(comparison.best_point()))?;
    let (name, other) = (comparison.name(weak), comparison.vertex(first_of(strong.stones())));
    let sentence = format!("{opponent} can cut at {{}}, which parts {name} from {other}.");
    let claim = Claim::new(CauseKind::Cut, sentence).at(first_of(weak.stones()));
    Some(claim.marking(weak.stones().chain(strong.stones())).shown_by([point]))
}

fn missed_cut(comparison: &Comparison) -> Option<Claim> {
    let &Comparison { opponent, played, best, .. } = comparison;
    let point = comparison.best_point()?;
    let [weak, strong] = cut_at(comparison, comparison.board(), opponent, point, [played, best])?;
    let (name, other) = (comparison.name(weak), comparison.vertex(first_of(strong.stones())));
    let cut = comparison.vertex(point);
    let sentence =
        format!("{cut} would cut {name} off from {other}. Now {opponent} defends at {{}}.");
    let claim = Claim::new(CauseKind::Cut, sentence).at(first_of(weak.stones()));
    let claim = claim.marking(weak.stones().chain(strong.stones()));
    Some(claim.shown_by(comparison.around(1, [point])))
}

/// Two chains of `color` beside `point` that hang together in the first line and not in the second,
/// where the cutting stone lives. The one that suffers from it comes first.
fn cut_at<'a>(
    comparison: &Comparison,
    board: &'a Board,
    color: Color,
    point: Point,
    [joined, parted]: [&Line; 2],
) -> Option<[Chain<'a>; 2]> {
    let sign = color.sign() * comparison.player.sign();
    let holds = |line: &Line, point: Point| sign * comparison.share(line, point);
    if board.stone(point).is_some() || holds(parted, point) > -LIKELY {
        return None;
    }
    let are_linked = |line: &Line, least: f32, a: Point, b: Point| {
        let is_held = |it| comparison.distance(it, point) <= REACH && holds(line, it) > least;
        regions(board.size(), is_held).iter().any(|part| part.contains(&a) && part.contains(&b))
    };
    let is_own = |stone: &Point| board.stone(*stone) == Some(color);
    let beside: Vec<_> = comparison.around(1, [point]).into_iter().filter(is_own).collect();
    let pairs = beside.iter().flat_map(|&a| beside.iter().map(move |&b| (a, b)));
    let cuts = pairs.filter_map(|(a, b)| {
        let (weak, strong) = (board.chain(a)?, board.chain(b)?);
        let is_a_cut = weak != strong
            && (weak.touches(point) || strong.touches(point))
            && !weak.liberties().any(|other| other != point && strong.touches(other))
            && comparison.stakes.contains(a)
            && comparison.cost(a) >= LEAST_SWING
            && holds(parted, b) > LIKELY
            && are_linked(joined, 0.0, a, b)
            && !are_linked(parted, -LIKELY / 2.0, a, b);
        is_a_cut.then_some([weak, strong])
    });
    cuts.max_by_key(|[weak, strong]| (weak.size(), strong.size()))
}
