//! The incremental board against one that flood-fills everything afresh.

use std::collections::{BTreeMap, BTreeSet};

use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use tengen_board::{Board, ByColor, Cell, Color, IllegalMove, Move, Point, Size};

#[derive(Clone)]
struct Naive {
    size: Size,
    stones: BTreeMap<Point, Color>,
    prisoners: ByColor<u32>,
}

impl Naive {
    /// The stones and the liberties of the chain at `start`.
    fn chain(&self, start: Point) -> (BTreeSet<Point>, BTreeSet<Point>) {
        let (mut stones, mut liberties) = (BTreeSet::from([start]), BTreeSet::new());
        let mut open = vec![start];
        while let Some(stone) = open.pop() {
            for next in self.size.neighbours(stone) {
                match self.stones.get(&next) {
                    None => drop(liberties.insert(next)),
                    Some(color) if *color == self.stones[&start] && stones.insert(next) => {
                        open.push(next)
                    }
                    Some(_) => {}
                }
            }
        }
        (stones, liberties)
    }

    fn after(&self, color: Color, point: Point) -> Naive {
        let mut next = self.clone();
        next.stones.insert(point, color);
        let victims = self.size.neighbours(point).map(|victim| (victim, color.opponent()));
        for (victim, loser) in victims.chain([(point, color)]) {
            if next.stones.get(&victim) == Some(&loser) {
                let (stones, liberties) = next.chain(victim);
                if liberties.is_empty() {
                    next.prisoners[loser.opponent()] += stones.len() as u32;
                    next.stones.retain(|stone, _| !stones.contains(stone));
                }
            }
        }
        next
    }
}

fn assert_same(board: &Board, naive: &Naive) {
    let size = naive.size;
    let mut fresh = Board::new(size);
    naive.stones.iter().for_each(|(&point, &color)| fresh.set_stone(point, Some(color)));
    assert_eq!(board.hash(), fresh.hash());
    assert_eq!(ByColor::from_fn(|color| board.prisoners(color)), naive.prisoners);
    for point in size.points() {
        assert_eq!(board.stone(point), naive.stones.get(&point).copied());
        let around = size.adjacent(point).into_iter().chain(size.diagonals(point));
        let bits = around.rev().fold(0, |bits, next| bits << 2 | board.cell(next) as u16);
        assert_eq!(board.neighbourhood(point).bits(), bits);
    }
    let empty: Vec<_> = size.points().filter(|&point| board.cell(point) == Cell::Empty).collect();
    assert_eq!(sorted(board.empty_points().iter().copied()), empty);
    assert_eq!(board.chains().map(|chain| chain.size()).sum::<usize>(), naive.stones.len());
    for chain in board.chains() {
        let (stones, liberties) = naive.chain(chain.head());
        let liberties = sorted(liberties);
        assert_eq!(sorted(chain.stones()), sorted(stones));
        assert_eq!(sorted(chain.liberties()), liberties);
        assert_eq!(chain.liberty_count(), liberties.len());
        assert_eq!(chain.last_liberty().map(|last| [last]), liberties.clone().try_into().ok());
        assert_eq!(chain.two_liberties(), liberties.try_into().ok());
    }
}

fn sorted(points: impl IntoIterator<Item = Point>) -> Vec<Point> {
    let mut points: Vec<_> = points.into_iter().collect();
    points.sort();
    points
}

fn play_out(size: Size, suicide: bool, choices: &[u16], check_every: usize) {
    let mut board = Board::new(size);
    board.allow_suicide(suicide);
    let mut naive = Naive { size, stones: BTreeMap::new(), prisoners: ByColor::default() };
    let mut before = None;
    let mut color = Color::Black;
    for (turn, &choice) in choices.iter().enumerate() {
        let Some(&point) = board.empty_points().get(choice as usize % board.empty_points().len())
        else {
            return;
        };
        let next = naive.after(color, point);
        let survives = next.stones.contains_key(&point);
        let expected = if next.stones == naive.stones || (!survives && !suicide) {
            Err(IllegalMove::Suicide)
        } else if before.as_ref() == Some(&next.stones) && survives {
            Err(IllegalMove::Ko)
        } else {
            Ok(())
        };
        if survives {
            let (stones, liberties) = next.chain(point);
            let found = board.liberties_after::<625>(color, point);
            assert_eq!(board.liberties_after::<3>(color, point).len(), liberties.len().min(3));
            assert_eq!(sorted(found.iter().copied()), sorted(liberties));
            assert_eq!(board.chain_size_after(color, point), stones.len());
            let taken = next.prisoners[color] - naive.prisoners[color];
            assert_eq!(board.captures(color, point), taken as usize);
        }
        let hash = board.hash_after(color, point);
        assert_eq!(board.play(color, Move::Play(point)), expected, "{board:?}");
        if expected.is_ok() {
            assert_eq!(board.hash(), hash);
            before = Some(std::mem::replace(&mut naive, next).stones);
        } else {
            board.play(color, Move::Pass).unwrap();
            before = None;
        }
        color = color.opponent();
        if choice % 61 == 0
            && let Some(&stone) = naive.stones.keys().nth(turn % 7)
        {
            board.set_stone(stone, None);
            naive.stones.remove(&stone);
            before = None;
        }
        if turn % check_every == 0 {
            let mut copy = Board::new(size);
            copy.clone_from(&board);
            board = copy;
            assert_same(&board, &naive);
        }
    }
}

fn seeded(cases: u32) -> ProptestConfig {
    ProptestConfig {
        cases,
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..Default::default()
    }
}

proptest! {
    #![proptest_config(seeded(120))]
    #[test]
    fn small_boards(width in 2..8usize, height in 2..8usize, suicide: bool,
                    choices in prop::collection::vec(any::<u16>(), 150)) {
        play_out(Size::new(width, height).unwrap(), suicide, &choices, 1);
    }
}

proptest! {
    #![proptest_config(seeded(12))]
    #[test]
    fn large_boards(width in 2..=25usize, height in 19..=25usize, suicide: bool,
                    choices in prop::collection::vec(any::<u16>(), 1200)) {
        play_out(Size::new(width, height).unwrap(), suicide, &choices, 20);
    }
}

#[test]
fn the_largest_board() {
    let choices: Vec<u16> =
        (0..1500u32).map(|i| (i.wrapping_mul(2_654_435_761) >> 13) as u16).collect();
    play_out(Size::square(25).unwrap(), true, &choices, 20);
}
