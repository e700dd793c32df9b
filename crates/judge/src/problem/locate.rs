//! Finding the group that a position asks about, and the wall around it.

use tengen_board::{Board, ByColor, Chain, Color, Point, PointSet, Size};
use tengen_game::{Game, regions};
use tengen_life::{Enclosure, is_a_diagram};

use super::{Problem, ProblemError};

/// With more empty points than this, what a wall closes off is open space.
const MOST_EMPTY_POINTS: usize = 40;
/// An estimate looks this far beyond the stones, and on to an edge that is nearly as close.
const MARGIN: usize = 3;
/// Fewer stones of a colour make no problem unless they are enclosed or marked.
const LEAST_STONES: usize = 2;

impl Problem {
    /// The problem of the stones on `target`. With none given, it is that of the enclosed group.
    /// With a `region`, all outside it is the [frame](super::Solution::frame).
    ///
    /// # Errors
    /// If no such group can be told, or the target is not stones of one colour in the region.
    pub fn new(game: &Game, target: &[Point], region: &[Point]) -> Result<Self, ProblemError> {
        let (board, size) = (game.board(), game.size());
        if board.chains().next().is_none() {
            return Err(ProblemError::NoStones);
        }
        let region: PointSet =
            region.iter().copied().filter(|&point| size.contains(point)).collect();
        let region = (!region.is_empty()).then_some(&region);
        let (is_target_given, is_region_given) = (!target.is_empty(), region.is_some());
        let (defender, target) = match target {
            [] => find_target(board, region)?,
            marked => read_target(board, marked)?,
        };
        if region.is_some_and(|region| !target.iter().all(|stone| region.contains(stone))) {
            return Err(ProblemError::TargetOutside);
        }
        let enclosure = enclose(board, defender, &target, region);

        let stones: PointSet = board.chains().flat_map(Chain::stones).collect();
        let stands_alone = is_a_diagram(board);
        let core = enclosure.as_ref().map_or(target, |enclosure| enclosure.area);
        let usual = || rectangle(size, if stands_alone { &stones } else { &core });
        let region = region.copied().unwrap_or_else(usual);
        Ok(Self {
            game: game.clone().into(),
            defender,
            target,
            is_target_given,
            is_region_given,
            enclosure,
            region,
            stands_alone,
        })
    }

    /// The problem of the weakest chain around the `key` move of a file that shows no target.
    pub(crate) fn guessed_near(game: &Game, key: Point) -> Option<Self> {
        let (board, size) = (game.board(), game.size());
        let chains = size.surrounding(key).filter_map(|it| board.chain(it));
        let weakest = chains.min_by_key(|chain| chain.liberty_count())?;
        Some(Self { is_target_given: false, ..Self::new(game, &[weakest.head()], &[]).ok()? })
    }

    /// The problem of all the stones that are enclosed together with `stone`.
    ///
    /// # Errors
    /// If there is no stone.
    pub fn of_group(game: &Game, stone: Point) -> Result<Self, ProblemError> {
        let alone = Self::new(game, &[stone], &[])?;
        let (board, area) =
            (game.board(), alone.enclosure.as_ref().map_or(alone.target, |it| it.area));
        let is_inside =
            |point| area.contains(point) && board.stone(point) != Some(alone.defender.opponent());
        let together = regions(game.size(), is_inside).into_iter().find(|it| it.contains(&stone));
        let target = together.into_iter().flatten().filter(|&p| board.stone(p).is_some()).collect();
        Ok(Self { target, ..alone })
    }
}

/// The colour and the chains of the marked stones.
fn read_target(board: &Board, marked: &[Point]) -> Result<(Color, PointSet), ProblemError> {
    let empty = |point: Point| ProblemError::EmptyTarget(board.size().vertex(point).to_string());
    let chains = marked.iter().map(|&point| board.chain(point).ok_or_else(|| empty(point)));
    let chains = chains.collect::<Result<Vec<_>, _>>()?;
    if chains.iter().any(|chain| chain.color() != chains[0].color()) {
        return Err(ProblemError::MixedTarget);
    }
    Ok((chains[0].color(), chains.into_iter().flat_map(Chain::stones).collect()))
}

/// A closed wall if there is one, and else one with gaps.
fn enclose(
    board: &Board,
    defender: Color,
    target: &PointSet,
    region: Option<&PointSet>,
) -> Option<Enclosure> {
    let is_small = |enclosure: &Enclosure| enclosure.empty_points(board) <= MOST_EMPTY_POINTS;
    let fits = |closed: &Enclosure| {
        region.is_none_or(|region| closed.area.iter().all(|p| region.contains(p)))
    };
    Some(Enclosure::closed(board, defender, target)).filter(|it| is_small(it) && fits(it)).or_else(
        || {
            let outside = outside(board, region);
            let is_out = |stone| {
                board
                    .size()
                    .neighbours(stone)
                    .any(|p| outside.contains(p) && board.stone(p).is_none())
            };
            Some(Enclosure::short_of(board, target, &outside))
                .filter(|it| is_small(it) && !target.iter().any(is_out))
        },
    )
}

fn outside(board: &Board, region: Option<&PointSet>) -> PointSet {
    match region {
        Some(region) => board.size().points().filter(|&point| !region.contains(point)).collect(),
        None => Enclosure::open_space(board),
    }
}

fn find_target(
    board: &Board,
    region: Option<&PointSet>,
) -> Result<(Color, PointSet), ProblemError> {
    let (size, owners) = (board.size(), board.unconditional_life());
    let is_wanted = |point| region.is_none_or(|region| region.contains(point));
    let inner = inner_color(board).filter(|_| region.is_none());
    let stones_of = |color, points: &mut dyn Iterator<Item = Point>| -> PointSet {
        points.filter(|&point| board.stone(point) == Some(color)).collect()
    };
    let outside = outside(board, region);
    let is_shut_in =
        |chain: Chain| !chain.stones().chain(chain.liberties()).any(|p| outside.contains(p));

    // Each candidate with how well it would do: a closed wall around a group in doubt is best.
    let mut candidates = Vec::new();
    for color in Color::BOTH.into_iter().filter(|&color| inner.is_none_or(|inner| inner == color)) {
        let opposed = stones_of(color.opponent(), &mut size.points()).len();
        for part in regions(size, |point| board.stone(point) != Some(color.opponent())) {
            let all = stones_of(color, &mut part.iter().copied());
            let shut_in = stones_of(
                color,
                &mut all.iter().filter(|&p| board.chain(p).is_some_and(is_shut_in)),
            );
            let closed = Enclosure::closed(board, color, &all);
            let empty = closed.empty_points(board);
            let is_closed = all.iter().all(is_wanted)
                && opposed > 0
                && empty <= MOST_EMPTY_POINTS
                && (2 * empty <= board.empty_points().len()
                    || (inner.is_some() && closed.area.len() + opposed / 2 < size.area()));
            let target = match (is_closed, 2 * shut_in.len() > all.len() || region.is_some()) {
                (true, _) => stones_of(color, &mut closed.area.iter()),
                (false, true) => shut_in,
                (false, false) => all,
            };
            let is_in_contact = target
                .iter()
                .any(|stone| board.neighbourhood(stone).touches(color.opponent().into()));
            let is_a_fight = (inner.is_some() || region.is_some())
                && opposed.min(target.len()) >= LEAST_STONES
                && is_in_contact;
            if !target.is_empty() && (is_closed || is_a_fight) {
                let is_in_doubt = target.iter().all(|stone| owners[stone] != Some(color));
                candidates.push(((is_in_doubt || inner.is_some(), target.len()), color, target));
            }
        }
    }
    let best = candidates.into_iter().max_by_key(|&(merit, ..)| merit);
    best.map(|(_, color, target)| (color, target)).ok_or(ProblemError::NothingEnclosed)
}

/// The colour that the other one screens from the empty part of the board, if that is plain. Each
/// empty point votes for its nearest stones, and the further away they are the more.
fn inner_color(board: &Board) -> Option<Color> {
    let size = board.size();
    let stones: Vec<_> =
        size.points().filter_map(|point| Some((point, board.stone(point)?))).collect();
    let mut votes = ByColor { black: 0, white: 0 };
    for &point in board.empty_points() {
        let distance = |stone| {
            size.column(stone).abs_diff(size.column(point)).pow(2)
                + size.row(stone).abs_diff(size.row(point)).pow(2)
        };
        let nearest = stones.iter().map(|&(stone, _)| distance(stone)).min()?;
        for &(_, color) in stones.iter().filter(|&&(stone, _)| distance(stone) == nearest) {
            votes[color] += nearest.min(25) - 1;
        }
    }
    let clear_lead = if is_a_diagram(board) { 1 } else { 3 };
    Color::BOTH.into_iter().find(|&color| clear_lead * votes[color] < votes[color.opponent()])
}

/// The rectangle around `points` with a margin. It goes on to an edge rather than leave a strip.
fn rectangle(size: Size, points: &PointSet) -> PointSet {
    let span = |place: fn(Size, Point) -> usize, lines: usize| {
        let places = || points.iter().map(|point| place(size, point));
        let (first, last) = (places().min().unwrap_or(0), places().max().unwrap_or(0));
        let start = if first <= MARGIN + 1 { 0 } else { first - MARGIN };
        let end = if last + MARGIN + 2 >= lines { lines } else { last + MARGIN };
        start..=end
    };
    let (columns, rows) = (span(Size::column, size.width()), span(Size::row, size.height()));
    size.points()
        .filter(|&p| columns.contains(&size.column(p)) && rows.contains(&size.row(p)))
        .collect()
}
