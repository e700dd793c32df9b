//! The positions that lines begin from, under every rule set and all kinds of komi.

use rand::Rng;
use rand::rngs::SmallRng;
use rand::seq::IndexedRandom;
use tengen_board::{Board, Color, Point, PointSet, Size};
use tengen_game::{Game, KoRule, Rules, Scoring, Tax};
use tengen_judge::positions::sekis;

use crate::corpus::Moves;

/// An empty board with random rules and komi.
pub fn blank(size: Size, random: &mut SmallRng) -> Game {
    let mut game = Game::new(size);
    game.set_rules(rules(random));
    let area = size.area() as f32;
    let usual = if game.rules().scoring == Scoring::Area { 7.5 } else { 6.5 };
    let komi = match random.random_range(0..200) {
        ..110 => usual,
        110..130 => 7.0,
        130..145 => 0.5,
        145..185 => usual + random.random_range(-12.0..12.0),
        185..199 => random.random_range(-0.25..0.25) * area,
        _ => random.random_range(-1.1..1.1) * area,
    };
    game.set_komi((2.0 * komi).round() / 2.0).expect("the komi is finite");
    game
}

/// Mostly the rules that people play by, and otherwise any that a network can tell apart.
fn rules(random: &mut SmallRng) -> Rules {
    match random.random_range(0..100) {
        ..35 => Rules::CHINESE,
        35..65 => Rules::JAPANESE,
        65..85 => {
            let names: Vec<_> = Rules::names().collect();
            names.choose(random).and_then(|name| name.parse().ok()).unwrap_or_default()
        }
        _ => {
            let mut rules = Rules::TROMP_TAYLOR;
            let kos = [KoRule::Simple, KoRule::Positional, KoRule::Situational];
            rules.ko = kos[random.random_range(0..3)];
            rules.scoring = [Scoring::Area, Scoring::Territory][random.random_range(0..2)];
            rules.tax = [Tax::None, Tax::Seki, Tax::All][random.random_range(0..3)];
            (rules.suicide, rules.all_stones_alive) = random.random();
            rules
        }
    }
}

/// The start of a game, now and then with a handicap.
pub fn new_game(size: Size, random: &mut SmallRng) -> Game {
    match size.area() >= 25 && random.random_bool(0.15) {
        true => handicap_game(size, random),
        false => blank(size, random),
    }
}

pub fn handicap_game(size: Size, random: &mut SmallRng) -> Game {
    let mut game = blank(size, random);
    let stones = random.random_range(2..=(size.area() / 20).clamp(2, 9));
    if random.random_bool(0.3) || game.place_fixed_handicap(stones).is_err() {
        let points: Vec<Point> = size.points().collect();
        let free: Vec<Point> = points.choose_multiple(random, stones).copied().collect();
        game.place_free_handicap(&free).expect("the board is empty and has room");
    }
    if random.random_bool(0.7) {
        game.set_komi(0.5).expect("the komi is finite");
    }
    game
}

/// A recorded game after `played` moves.
pub fn recorded(record: &Moves, played: usize, random: &mut SmallRng) -> Game {
    let mut game = blank(record.size, random);
    record.replay_into(&mut game, played);
    game
}

/// The start of a game that `copier` will mirror. Black first takes the centre, and mostly has the
/// small komi at which that pays.
pub fn mirror_game(size: Size, copier: Color, random: &mut SmallRng) -> Game {
    let mut game = blank(size, random);
    if copier == Color::Black {
        if random.random_bool(0.7) {
            game.set_komi([0.0, 0.5][random.random_range(0..2)]).expect("the komi is finite");
        }
        let centre = size.point(size.width() / 2, size.height() / 2).expect("it is on the board");
        game.play(Color::Black, centre.into()).expect("the board is empty");
    }
    game
}

/// A seki on a board that is otherwise settled.
pub fn seki(random: &mut SmallRng) -> Game {
    let seki = sekis(random.random()).nth(random.random_range(0..4)).expect("they never end");
    let board = seki.game.board();
    let mut game = blank(board.size(), random);
    let stones: Vec<_> = board.size().points().map(|point| (point, board.stone(point))).collect();
    game.set_up(&stones).expect("they come from a game");
    game.set_to_move(Color::BOTH[random.random_range(0..2)]);
    game
}

/// Lays `pattern` over a recorded position, or over its corner if the board is smaller. A network
/// that met a pattern only on a bare board would not know it in a game.
pub fn overlaid(
    size: Size,
    record: &Moves,
    pattern: &[(Point, Option<Color>)],
    random: &mut SmallRng,
) -> Game {
    let source = recorded(record, random.random_range(0..=record.turns.len()), random);
    let mut board = Board::new(size);
    for point in size.points() {
        if let Some(same) = source.size().point(size.column(point), size.row(point)) {
            board.set_stone(point, source.board().stone(same));
        }
    }
    for &(point, stone) in pattern {
        board.set_stone(point, stone);
    }
    let has_liberties = |&point: &Point| board.liberty_count(point) > 0;
    let stones = size.points().filter(|&point| board.stone(point).is_some()).filter(has_liberties);
    let stones: Vec<_> = stones.map(|point| (point, board.stone(point))).collect();
    let mut game = blank(size, random);
    game.set_up(&stones).expect("every chain has a liberty");
    game
}

/// The points that touch a shape, diagonally too.
pub fn around(size: Size, shape: &PointSet) -> PointSet {
    let points = shape.iter().flat_map(|point| size.surrounding(point));
    points.filter(|&point| size.contains(point) && !shape.contains(point)).collect()
}

/// Adds the start of a ladder where there is room, with the attacker to move:
///
/// ```text
/// . X X
/// X O .
/// . . .
/// ```
pub fn with_ladder(mut game: Game, random: &mut SmallRng) -> Game {
    let (size, attacker): (Size, Color) = (game.size(), game.to_move());
    for _ in 0..20 {
        let (x, y) = (random.random_range(0..size.width()), random.random_range(0..size.height()));
        let [across, down] = [(); 2].map(|()| if random.random() { 1 } else { -1 });
        let is_transposed = random.random();
        let at = |(dx, dy): (isize, isize)| {
            let (dx, dy) = if is_transposed { (dy, dx) } else { (dx, dy) };
            size.point(x.checked_add_signed(dx * across)?, y.checked_add_signed(dy * down)?)
        };
        let shape = [(0, 0), (-1, 0), (0, -1), (1, -1), (1, 0), (0, 1)].map(at);
        let is_free =
            |point: &Option<Point>| point.is_some_and(|p| game.board().stone(p).is_none());
        if let [Some(prey), Some(a), Some(b), Some(c), ..] = shape
            && shape.iter().all(is_free)
            && game.set_up(&[a, b, c].map(|point| (point, Some(attacker)))).is_ok()
            && game.play(attacker.opponent(), prey.into()).is_ok()
        {
            break;
        }
    }
    game
}
