//! The reader against a plain analysis of every position that a small fight can reach.

mod common;

use std::collections::HashMap;

use rand::rngs::SmallRng;
use rand::{Rng, SeedableRng};
use tengen_board::Color::{self, Black, White};
use tengen_board::{Board, Move, Point, PointSet, Size};
use tengen_game::{Fate, Rules};
use tengen_life::{Enclosure, Fight};

/// A rectangle with random stones in it: in the corner, on the side or in the centre. The rest of
/// the board is Black's, with two eyes far away.
fn random_fight(random: &mut SmallRng) -> Option<(Board, PointSet, PointSet)> {
    let size = Size::square(9).unwrap();
    let (left, top) = [(0, 0), (0, 0), (0, 0), (1, 0), (1, 1)][random.random_range(0..5)];
    let (width, height) = (random.random_range(3..=6), random.random_range(2..=4));
    let mut board = Board::new(size);
    let mut area = PointSet::new();
    for point in size.points() {
        let (x, y) = (size.column(point), size.row(point));
        let is_inside = (left..left + width).contains(&x) && (top..top + height).contains(&y);
        let is_rim = x + 1 == left + width
            || y + 1 == top + height
            || (left > 0 && x == left)
            || (top > 0 && y == top);
        let stone = match (is_inside, is_rim, random.random_range(0..20)) {
            (false, ..) => (y != 8 || !matches!(x, 1 | 3)).then_some(Black),
            (true, true, 0..16) | (true, false, 0..4) => Some(White),
            (true, true, 16) | (true, false, 4..10) => Some(Black),
            _ => None,
        };
        board.set_stone(point, stone);
        area.extend(is_inside.then_some(point));
    }
    let white = board.chains().filter(|chain| chain.color() == White);
    let target: PointSet = match random.random_bool(0.7) {
        true => white.max_by_key(|chain| chain.size())?.stones().collect(),
        false => white.flat_map(|chain| chain.stones()).collect(),
    };
    let is_sound = board.chains().all(|chain| chain.liberty_count() > 0)
        && area
            .iter()
            .filter(|&point| {
                !target.contains(point) && board.chain(point).is_none_or(|it| it.size() <= 20)
            })
            .count()
            <= 6
        && board
            .chains()
            .filter(|chain| target.contains(chain.head()))
            .filter(|chain| chain.size() > 3)
            .count()
            == 1;
    is_sound.then_some((board, area, target))
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct State {
    stones: u64,
    target: PointSet,
    ko: Option<Point>,
    to_move: Color,
    threats: u8,
}

/// Whether `prover` can force its goal: capturing the target, or unconditional life for it. The
/// whole graph is built, and wins are then spread backwards until nothing changes.
fn forces(
    board: &Board,
    area: &PointSet,
    start: (PointSet, Color),
    prover: Color,
    ko_master: Color,
    rules: &Rules,
) -> bool {
    let threats = 3;
    let root = State { stones: board.hash(), target: start.0, ko: None, to_move: start.1, threats };
    let mut states = vec![(root, board.clone())];
    let mut numbers = HashMap::from([(root, 0)]);
    let (mut successors, mut won) = (Vec::new(), Vec::new());
    while let Some((state, board)) = states.get(successors.len()).cloned() {
        let owners = board.unconditional_life();
        let lives = state.target.iter().any(|stone| owners[stone] == Some(White));
        let is_over = lives || state.target.is_empty();
        won.push(is_over && lives == (prover == White));
        let mut next = Vec::new();
        for mv in area.iter().map(Move::Play).chain([Move::Pass]).filter(|_| !is_over) {
            let mut threats = state.threats;
            if mv.point().is_some_and(|point| !board.is_legal(state.to_move, point)) {
                continue;
            } else if mv == Move::Pass
                && (state.to_move, ko_master) == (White, White)
                && *rules == Rules::JAPANESE
            {
                threats = 0;
            } else if mv != Move::Pass && mv.point() == state.ko {
                if state.to_move != ko_master || threats == 0 {
                    continue;
                }
                threats -= 1;
            }
            let mut after = board.clone();
            after.force(state.to_move, mv);
            let ko = after.ko();
            after.force(Black, Move::Pass);
            let left = state.target.iter().filter_map(|stone| after.chain(stone));
            let target = left.flat_map(|chain| chain.stones()).collect();
            let state = State {
                stones: after.hash(),
                target,
                ko,
                to_move: state.to_move.opponent(),
                threats,
            };
            next.push(*numbers.entry(state).or_insert_with(|| {
                states.push((state, after));
                states.len() - 1
            }));
        }
        successors.push(next);
    }
    loop {
        let mut has_changed = false;
        for (number, next) in
            successors.iter().enumerate().rev().filter(|(_, next)| !next.is_empty())
        {
            let wins = match states[number].0.to_move == prover {
                true => next.iter().any(|&next| won[next]),
                false => next.iter().all(|&next| won[next]),
            };
            has_changed |= wins != std::mem::replace(&mut won[number], wins);
        }
        if !has_changed {
            return won[0];
        }
    }
}

#[test]
fn the_reader_agrees_with_an_exhaustive_analysis() {
    let mut random = SmallRng::seed_from_u64(1);
    let mut seen = HashMap::new();
    for (case, (mut board, area, target)) in
        std::iter::repeat_with(|| random_fight(&mut random)).flatten().take(150).enumerate()
    {
        let rules = [Rules::CHINESE, Rules::JAPANESE, Rules::NEW_ZEALAND][case % 3];
        board.allow_suicide(rules.suicide);
        let target = board
            .chains()
            .filter(|it| target.contains(it.head()))
            .max_by_key(|it| it.size())
            .filter(|_| case % 4 > 0)
            .map_or(target, |it| it.stones().collect());
        let fight = Fight::group(White, target, Enclosure::closed(&board, White, &target), &rules);
        if target.iter().count() + 6 < area.len()
            && board.chains().filter(|it| target.contains(it.head())).count() > 1
        {
            continue;
        }
        for to_move in Color::BOTH {
            let forces = |prover, ko_master| {
                forces(&board, &area, (target, to_move), prover, ko_master, &rules)
            };
            let expected = match () {
                () if forces(White, Black) => Fate::Alive,
                () if !forces(Black, Black) => Fate::Seki,
                () if !forces(Black, White) => Fate::Ko,
                () => Fate::Dead,
            };
            let reading = common::solve(&fight, &board, to_move);
            assert_eq!(reading.fate, expected, "{to_move} to move under {rules} rules\n{board}");
            *seen.entry(expected).or_insert(0) += 1;
        }
    }
    assert_eq!(seen.len(), 4, "{seen:?}");
}

#[test]
fn no_symmetry_or_change_of_colours_changes_a_reading() {
    let mut random = SmallRng::seed_from_u64(2);
    for (board, ..) in std::iter::repeat_with(|| random_fight(&mut random)).flatten().take(60) {
        let size = board.size();
        let read = |symmetry: usize, to_move: Color| {
            let turn = |point| {
                let (x, y) = (size.column(point), size.row(point));
                let (x, y) = if symmetry & 1 == 0 { (x, y) } else { (y, x) };
                size.point(
                    if symmetry & 2 == 0 { x } else { 8 - x },
                    if symmetry & 4 == 0 { y } else { 8 - y },
                )
                .unwrap()
            };
            let paint = |color: Color| if symmetry & 8 == 0 { color } else { color.opponent() };
            let mut turned = Board::new(size);
            size.points()
                .for_each(|point| turned.set_stone(turn(point), board.stone(point).map(paint)));
            let fight = common::fight(&turned, paint(White), &Rules::CHINESE);
            let reading = common::solve(&fight, &turned, paint(to_move));
            let works = |&point: &Point| reading.moves.contains(&turn(point).into());
            (reading.fate, size.points().filter(works).collect::<Vec<_>>())
        };
        for (symmetry, to_move) in
            (1..16).flat_map(|symmetry| Color::BOTH.map(|color| (symmetry, color)))
        {
            assert_eq!(
                read(symmetry, to_move),
                read(0, to_move),
                "symmetry {symmetry} of\n{board}"
            );
        }
    }
}
