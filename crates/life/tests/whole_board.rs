//! Proofs against the solution of every position of a small board.
//!
//! The solver here has its own rules, knows no wall, no eye shape and no ko threat, and lets both
//! sides play anywhere. It shares no code with the reader, nor with the board. The reader gets each
//! position turned or mirrored at random, and with the colours exchanged half of the time.

use std::collections::{HashMap, VecDeque};

use futures_lite::future::block_on;
use rand::rngs::SmallRng;
use rand::{Rng, SeedableRng};
use tengen_board::{Board, Color, Move, Point, PointSet, Size};
use tengen_game::{Fate, Rules};
use tengen_life::{Enclosure, Fight, Reader, Stakes, until};

const BLACK: usize = 0;
const WHITE: usize = 1;
/// Each row takes a byte, whose last bit is never on the board.
const ROW: u32 = 8;

/// A board on which `*` is any point, and `@` is the white chain in question. `X` and `O` are
/// groups with two eyes `.` each, which nobody has a reason to fill.
struct Scene {
    /// The columns and the rows.
    sides: [usize; 2],
    all: u64,
    free: u64,
    fixed: [u64; 2],
    target: u64,
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct State {
    stones: [u64; 2],
    to_move: usize,
    /// Where a ko may not be taken back.
    ko: u64,
}

fn each_bit(bits: u64) -> impl Iterator<Item = u64> {
    std::iter::successors(Some(bits), |rest| Some(rest & rest.wrapping_sub(1)))
        .take_while(|&rest| rest != 0)
        .map(|rest| rest & rest.wrapping_neg())
}

impl Scene {
    fn new(diagram: &str) -> Self {
        let rows: Vec<Vec<_>> =
            diagram.trim().lines().map(|row| row.split_whitespace().collect()).collect();
        let with = |signs: &str| {
            let cells = rows.iter().zip(0..).flat_map(|(row, y)| {
                row.iter().zip(0..).map(move |(sign, x)| (*sign, 1_u64 << (ROW * y + x)))
            });
            cells.filter(|(sign, _)| signs.contains(sign)).map(|(_, bit)| bit).sum::<u64>()
        };
        Self {
            sides: [rows[0].len(), rows.len()],
            all: with("*@XO."),
            free: with("*"),
            fixed: [with("X"), with("O@")],
            target: with("@"),
        }
    }

    fn near(&self, bits: u64) -> u64 {
        (bits << 1 | bits >> 1 | bits << ROW | bits >> ROW) & self.all
    }

    fn spread(&self, mut bits: u64, within: u64) -> u64 {
        while self.near(bits) & within & !bits != 0 {
            bits |= self.near(bits) & within;
        }
        bits
    }

    fn parts(&self, mut bits: u64) -> Vec<u64> {
        let mut parts = Vec::new();
        while let Some(seed) = each_bit(bits).next() {
            parts.push(self.spread(seed, bits));
            bits &= !parts[parts.len() - 1];
        }
        parts
    }

    /// The stones of one side that have no liberty.
    fn smothered(&self, stones: [u64; 2], side: usize) -> u64 {
        let breathing = self.near(self.all & !stones[BLACK] & !stones[WHITE]) & stones[side];
        stones[side] & !self.spread(breathing, stones[side])
    }

    /// The state after a stone, or a pass for 0, whether or not it takes a ko back.
    fn play(&self, state: State, stone: u64) -> Option<State> {
        let (own, other, mut stones) = (state.to_move, 1 - state.to_move, state.stones);
        if stone & (stones[own] | stones[other]) != 0 {
            return None;
        }
        stones[own] |= stone;
        let captured = self.smothered(stones, other);
        stones[other] &= !captured;
        if self.smothered(stones, own) != 0 {
            return None;
        }
        let is_ko = captured.count_ones() == 1 && self.near(stone) & !stones[other] == captured;
        Some(State { stones, to_move: other, ko: if is_ko { captured } else { 0 } })
    }

    /// Whether the target stays on the board if White never plays again, by Benson's theorem.
    fn is_immortal(&self, stones: [u64; 2]) -> bool {
        let empty = self.all & !stones[BLACK] & !stones[WHITE];
        let (mut chains, mut regions) =
            (self.parts(stones[WHITE]), self.parts(self.all & !stones[WHITE]));
        loop {
            let before = chains.len();
            chains.retain(|&chain| {
                let is_vital = |region: &&u64| *region & empty & !self.near(chain) == 0;
                regions.iter().filter(is_vital).count() >= 2
            });
            let left: u64 = chains.iter().sum();
            regions.retain(|&region| self.near(region) & stones[WHITE] & !left == 0);
            if chains.len() == before {
                return left & self.target != 0;
            }
        }
    }

    /// Every legal position that has the target.
    fn positions(&self) -> Vec<[u64; 2]> {
        let mut all = vec![self.fixed];
        for bit in each_bit(self.free) {
            let three = |[b, w]: [u64; 2]| [[b, w], [b | bit, w], [b, w | bit]];
            all = all.into_iter().flat_map(three).collect();
        }
        all.retain(|&it| self.smothered(it, BLACK) | self.smothered(it, WHITE) == 0);
        all
    }
}

/// One of the sixteen ways to put a scene on a board.
struct View {
    sides: [usize; 2],
    mirrors: [bool; 2],
    transposes: bool,
    colors: [Color; 2],
}

impl View {
    fn draw(scene: &Scene, random: &mut SmallRng) -> Self {
        let first = Color::BOTH[random.random_range(0..2)];
        let (mirrors, transposes) = (random.random(), random.random());
        Self { sides: scene.sides, mirrors, transposes, colors: [first, first.opponent()] }
    }

    fn turn(&self, [x, y]: [usize; 2]) -> [usize; 2] {
        if self.transposes { [y, x] } else { [x, y] }
    }

    fn size(&self) -> Size {
        let [width, height] = self.turn(self.sides);
        Size::new(width, height).unwrap()
    }

    fn point(&self, bit: u64) -> Point {
        let place = [bit.trailing_zeros() % ROW, bit.trailing_zeros() / ROW].map(|it| it as usize);
        let mirrored = |axis: usize| match self.mirrors[axis] {
            true => self.sides[axis] - 1 - place[axis],
            false => place[axis],
        };
        let [column, row] = self.turn([mirrored(0), mirrored(1)]);
        self.size().point(column, row).unwrap()
    }

    fn board(&self, stones: [u64; 2]) -> Board {
        let mut board = Board::new(self.size());
        for (stones, color) in stones.into_iter().zip(self.colors) {
            each_bit(stones).for_each(|bit| board.set_stone(self.point(bit), Some(color)));
        }
        board
    }
}

/// Every state of a scene, with the moves between them.
struct Graph {
    states: Vec<State>,
    numbers: HashMap<State, usize>,
    /// For each state, where a move to it comes from, and whether it takes a ko back at once.
    sources: Vec<Vec<(u32, bool)>>,
    /// The side that has won, once the target is captured or immortal.
    winners: Vec<Option<usize>>,
}

impl Graph {
    fn new(scene: &Scene, positions: &[[u64; 2]]) -> Self {
        let both = |&stones| [BLACK, WHITE].map(|to_move| State { stones, to_move, ko: 0 });
        let mut states: Vec<_> = positions.iter().flat_map(both).collect();
        let mut numbers: HashMap<_, _> = states.iter().copied().zip(0..).collect();
        let (mut sources, mut winners) = (vec![Vec::new(); states.len()], Vec::new());
        while let Some(&state) = states.get(winners.len()) {
            let from = winners.len();
            winners.push(match state.stones[WHITE] & scene.target {
                0 => Some(BLACK),
                _ => scene.is_immortal(state.stones).then_some(WHITE),
            });
            if winners[from].is_some() {
                continue;
            }
            for stone in each_bit(scene.free).chain([0]) {
                let Some(next) = scene.play(state, stone) else { continue };
                let to = *numbers.entry(next).or_insert_with(|| {
                    states.push(next);
                    sources.push(Vec::new());
                    states.len() - 1
                });
                sources[to].push((from as u32, stone & state.ko != 0));
            }
        }
        Self { states, numbers, sources, winners }
    }

    /// The states from which `side` can force its win, if `ko_master` need not wait to retake a ko.
    fn wins(&self, side: usize, ko_master: Option<usize>) -> Vec<bool> {
        let is_allowed = |&&(from, retakes): &&(u32, bool)| {
            !retakes || ko_master == Some(self.states[from as usize].to_move)
        };
        let mut escapes = vec![0; self.states.len()];
        for &(from, _) in self.sources.iter().flatten().filter(is_allowed) {
            escapes[from as usize] += 1;
        }
        let mut wins: Vec<_> = self.winners.iter().map(|&winner| winner == Some(side)).collect();
        let mut queue: VecDeque<_> = (0..wins.len()).filter(|&number| wins[number]).collect();
        while let Some(won) = queue.pop_front() {
            for from in self.sources[won].iter().filter(is_allowed).map(|it| it.0 as usize) {
                escapes[from] -= 1;
                if !wins[from] && (self.states[from].to_move == side || escapes[from] == 0) {
                    wins[from] = true;
                    queue.push_back(from);
                }
            }
        }
        wins
    }
}

/// Proves `count` random positions of a scene. Returns in how many of them a trusted wall would have
/// given another fate, and how often each fate came.
fn check(diagram: &str, count: usize) -> (usize, HashMap<Fate, usize>) {
    let scene = Scene::new(diagram);
    let positions = scene.positions();
    let graph = Graph::new(&scene, &positions);
    let [captures, captures_by_ko, captures_despite_ko] =
        [None, Some(BLACK), Some(WHITE)].map(|master| graph.wins(BLACK, master));
    let lives = graph.wins(WHITE, None);
    let is_true = |fate, state: State| {
        let number = graph.numbers[&state];
        match fate {
            Fate::Dead => captures[number],
            Fate::Alive => lives[number],
            Fate::Seki => !captures[number],
            _ => !captures_despite_ko[number],
        }
    };

    let (mut random, mut reader) = (SmallRng::seed_from_u64(1), Reader::new(1 << 22));
    let (mut weak_walls, mut fates) = (0, HashMap::new());
    for _ in 0..count {
        let stones = positions[random.random_range(0..positions.len())];
        let state = State { stones, to_move: random.random_range(0..2), ko: 0 };
        let view = View::draw(&scene, &mut random);
        let (board, to_move) = (view.board(stones), view.colors[state.to_move]);
        let defender = view.colors[WHITE];
        let target: PointSet = board.chain(view.point(scene.target)).unwrap().stones().collect();
        let enclosure = Enclosure::closed(&board, defender, &target);
        let fight = Fight::group(defender, target, enclosure, &Rules::CHINESE);
        let go_on = &mut until(reader.nodes() + 500_000);
        let stakes = Stakes::new(defender, target, &Rules::CHINESE);
        let finding = block_on(reader.prove(&stakes, &board, to_move, go_on));
        let Some(reading) = block_on(reader.explain(&finding, &stakes, &board, to_move, go_on))
        else {
            continue;
        };
        let case = format!("{reading:?} with {to_move} to move in\n{board}");
        assert!(is_true(reading.fate, state), "{case}");

        // Where no ko matters there is one right fate, and a move works if and only if it keeps it.
        let plain_fate = |state: State| {
            let number = graph.numbers[&state];
            match (captures_despite_ko[number], captures_by_ko[number]) {
                (true, _) => Some(Fate::Dead),
                (_, false) if reading.fate != Fate::Ko => Some(Fate::Seki),
                _ => None,
            }
        };
        let is_like = |plain: Fate| plain == reading.fate.min(Fate::Seki);
        assert!(plain_fate(state).is_none_or(is_like), "{case}");
        for stone in each_bit(scene.free).chain([0]) {
            let Some(next) = scene.play(state, stone) else { continue };
            if graph.winners[graph.numbers[&state]].is_some() {
                break;
            }
            let mv = if stone == 0 { Move::Pass } else { view.point(stone).into() };
            if reading.moves.contains(&mv) {
                assert!(is_true(reading.fate, next), "{mv:?} of {case}");
            } else if reading.has_all_moves && !reading.moves.contains(&Move::Pass) {
                let kills = to_move != defender && plain_fate(next) == Some(Fate::Dead);
                let saves = to_move == defender
                    && reading.fate <= Fate::Seki
                    && plain_fate(next) == Some(Fate::Seki);
                assert!(!kills && !saves, "{mv:?} is missing from {case}");
            }
        }
        let trusting = block_on(reader.fate(&fight, &board, to_move, go_on));
        weak_walls += usize::from(trusting.is_some_and(|fate| fate != reading.fate));
        *fates.entry(reading.fate).or_default() += 1;
    }
    let proved: usize = fates.values().sum();
    println!("{proved} of {count} proved, {weak_walls} with a weak wall: {fates:?}");
    assert!(100 * proved >= 99 * count, "only {proved} proofs in\n{diagram}");
    (weak_walls, fates)
}

const SCENES: [&str; 5] = [
    // Nothing is safe here.
    "* @ * * *
     * * * * *",
    // Black's wall may be shut in by White's living group.
    "@ * * * * O .
     * * * * * O O
     O O O O O O .",
    // Each side has a living group that the other's stones may reach.
    "* @ * * O O .
     * * * * O . O
     * * * X O O O
     X X X X X X X
     . X . X X X X",
    // Black's living group is all around.
    "* * * * @ X .
     * * * @ @ X X
     @ @ @ @ * X .
     * * X X X X X",
    "* * * * * * X
     * @ @ @ @ * X
     * @ X X * X X
     X X X X X X X
     . X . X X X X",
];

fn check_all(scenes: &[&str], count: usize) {
    let (mut weak_walls, mut fates) = (0, HashMap::new());
    for scene in scenes {
        let (weak, found) = check(scene, count);
        weak_walls += weak;
        fates.extend(found);
    }
    assert!(weak_walls >= count / 50, "only {weak_walls} walls were weak");
    assert_eq!(fates.len(), 4, "{fates:?}");
}

#[test]
fn every_proof_holds_on_the_whole_board() {
    check_all(&SCENES, 4_000);
}

#[test]
#[ignore = "it takes a minute"]
fn every_proof_holds_on_larger_boards() {
    let larger = [
        "* @ * *\n* * * *\n* * * *",
        "@ * * * * *\n* * * * * *",
        "* @ * * * O .\n* * * * * O O\n* * * O O O .\nO O O O O O O",
        "* @ * * * O .\n* * * * * O O\n* * * X O O .\nX X X X O O O\n. X . X O O O",
        // The wall has gaps, and a living group behind it that it may or may not reach.
        "* @ * * X .\n* * * * X X\n* * * * X .\nO O O O X X\n. O . O X X",
        "X * * * * X\nX * @ * * X\nX * * * * X\nX X X X X X\n. X . X X X",
    ];
    check_all(&[&SCENES[..], &larger].concat(), 10_000);
}
