//! Sekis with big eyes and any number of dame, whose status and count are known by construction.
//! No reader or playout has a part in making them.

use std::collections::BTreeSet;

use rand::rngs::SmallRng;
use rand::seq::{IndexedRandom, SliceRandom};
use rand::{Rng, SeedableRng};
use tengen_board::{Board, Color, Point, Size};
use tengen_game::{Game, Rules};

/// A column and a row, which may be off the board.
type Place = (i32, i32);
type Shape = BTreeSet<Place>;

const SIDE: i32 = 15;
const KOMI: f32 = 6.5;

/// A finished game with one seki and no dead stones.
pub struct Seki {
    pub game: Game,
    /// The stones that are in seki.
    pub stones: Vec<Point>,
    /// The liberties that they share. Whoever fills one loses the seki.
    pub shared: Vec<Point>,
    pub dame: usize,
    /// Black's lead under Japanese rules.
    pub lead: f32,
}

/// A seeded stream of them. One in four is a capturing race, and the others have stones inside.
pub fn sekis(seed: u64) -> impl Iterator<Item = Seki> {
    let mut random = SmallRng::seed_from_u64(seed);
    (0..).map(move |number| {
        loop {
            let plan = if number % 4 == 3 { race(&mut random) } else { big_eye(&mut random) };
            if let Some(seki) = plan.and_then(|plan| plan.set_up(&mut random)) {
                break seki;
            }
        }
    })
}

/// A position with Black's group in seki. Every point that it does not name is a wall: White's
/// above the row `border`, and Black's from there down.
struct Plan {
    black: Shape,
    white: Shape,
    shared: Shape,
    eyes: Shape,
    dame: Shape,
    border: i32,
}

fn beside(shape: &Shape) -> Shape {
    let steps = |&(x, y): &Place| [(x - 1, y), (x + 1, y), (x, y - 1), (x, y + 1)];
    shape.iter().flat_map(steps).filter(|place| !shape.contains(place)).collect()
}

/// The points around a shape, diagonal ones included.
fn ring(shape: &Shape) -> Shape {
    let square = |&(x, y): &Place| (0..9).map(move |i| (x + i % 3 - 1, y + i / 3 - 1));
    shape.iter().flat_map(square).filter(|place| !shape.contains(place)).collect()
}

fn rectangle(left: i32, top: i32, right: i32, bottom: i32) -> Shape {
    (left..=right).flat_map(|x| (top..=bottom).map(move |y| (x, y))).collect()
}

/// Whether an eye space of this shape dies with the attacker to move: three in a row, the square
/// and the pyramid four, the bulky and the crossed five, or the rabbity six. In each, one point
/// touches all the others, except for one that completes a square with it.
fn is_nakade(shape: &Shape) -> bool {
    shape.iter().any(|&(x, y)| {
        let far: Vec<_> = shape.iter().filter(|p| (p.0 - x).abs() + (p.1 - y).abs() > 1).collect();
        match far[..] {
            [] => true,
            [&(u, v)] => {
                ((u - x) * (v - y)).abs() == 1 && shape.contains(&(u, y)) && shape.contains(&(x, v))
            }
            _ => false,
        }
    })
}

/// White stones in a killing shape, with two liberties, inside a solid black group. If Black
/// captures them it dies. If White adds a stone, the shape no longer kills.
fn big_eye(random: &mut SmallRng) -> Option<Plan> {
    let is_at_the_edge = random.random_bool(0.5);
    let mut white = Shape::from([(7, if is_at_the_edge { 0 } else { 5 })]);
    let neighbours = |shape: &Shape| -> Vec<Place> {
        beside(shape).into_iter().filter(|place| place.1 >= 0).collect()
    };
    let stones = random.random_range(3..=6);
    while white.len() < stones {
        let grown = |place: &Place| &white | &Shape::from([*place]);
        let mut places = neighbours(&white);
        places.retain(|place| is_nakade(&grown(place)));
        white = grown(places.choose(random)?);
    }
    let mut liberties = neighbours(&white);
    liberties.retain(|place| !is_nakade(&(&white | &Shape::from([*place]))));
    // A seventh stone may make the butterfly seven, whose capture leaves a seki again.
    let fills_a_corner =
        |place: &Place| beside(&Shape::from([*place])).intersection(&white).count() > 1;
    liberties.retain(|place| stones < 6 || !fills_a_corner(place));
    let shared: Shape = liberties.choose_multiple(random, 2).copied().collect();
    let eye = &white | &shared;
    let mut black = ring(&eye);

    let dame = if random.random_bool(0.25) {
        // Two lines of dame run all round a rectangular group.
        let (xs, ys) = (|| black.iter().map(|p| p.0), || black.iter().map(|p| p.1));
        let block = rectangle(xs().min()?, ys().min()?, xs().max()?, ys().max()?);
        // Dame between the group and the edge of the board would be room for another eye.
        if (1..=2).contains(&ys().min()?) {
            return None;
        }
        black = &block - &eye;
        &ring(&block) | &ring(&(&block | &ring(&block)))
    } else {
        let mut places: Vec<_> = beside(&(&black | &eye)).into_iter().collect();
        places.shuffle(random);
        places.truncate(random.random_range(0..=places.len()));
        // A dame in a notch that no white stone touches might be made into an eye.
        let taken = &(&black | &eye) | &places.iter().copied().collect();
        let is_wall = |place: &Place| place.1 >= 0 && !taken.contains(place);
        places.into_iter().filter(|&it| beside(&Shape::from([it])).iter().any(is_wall)).collect()
    };
    let is_clear = dame.iter().all(|&(x, y)| (1..SIDE - 1).contains(&x) && y < SIDE - 3);
    let plan = Plan { black, white, shared, eyes: Shape::new(), dame, border: SIDE - 2 };
    (is_clear && plan.shared.len() == 2).then_some(plan)
}

/// Two groups with the same eye, one above the other. They have equally many dame, and one shared
/// liberty. Whoever fills it is a move behind in the race.
fn race(random: &mut SmallRng) -> Option<Plan> {
    let (left, width) = (random.random_range(0..=2), random.random_range(4..=8));
    let right = left + width - 1;
    let shared = Shape::from([(left + 1, 7)]);
    let (eye_width, eye_height) = *[(1, 1), (2, 1), (2, 2)].choose(random)?;
    let top = 5 - eye_height;
    let upper_eye = rectangle(left + 1, top + 1, left + eye_width, 5);
    let mirror = |shape: &Shape| -> Shape { shape.iter().map(|&(x, y)| (x, 14 - y)).collect() };
    let eyes = &upper_eye | &mirror(&upper_eye);
    let gaps = &eyes | &shared;
    // Where the two groups meet, each touches the other's wall and not its own.
    let black = &rectangle(left, top, right, 6) - &gaps;
    let white = &rectangle(left, 7, right, 14 - top) - &gaps;
    let upper_dame = rectangle(left, top - 1, left + random.random_range(0..=width) - 1, top - 1);
    let dame = &upper_dame | &mirror(&upper_dame);
    Some(Plan { black, white, shared, eyes, dame, border: 7 })
}

impl Plan {
    /// Gives each wall its eyes, and turns and recolours the position at random.
    fn set_up(&self, random: &mut SmallRng) -> Option<Seki> {
        let size = Size::square(SIDE as usize).unwrap();
        let (transposes, flips) = (random.random_bool(0.5), random.random_bool(0.5));
        let black = *Color::BOTH.choose(random)?;
        let point = |&(x, y): &Place| {
            let y = if flips { SIDE - 1 - y } else { y };
            let (x, y) = if transposes { (y, x) } else { (x, y) };
            size.point(x.try_into().ok()?, y.try_into().ok()?)
        };
        let last = SIDE - 1;
        let white_eyes = Shape::from([(last, 0), (last, 2)]);
        let black_eyes = Shape::from([(last, last), (last - 2, last), (last - 4, last)]);
        let empty = [&self.shared, &self.eyes, &self.dame, &white_eyes, &black_eyes];
        if !ring(&white_eyes).is_disjoint(&(&self.dame | &self.black)) {
            return None;
        }
        let mut board = Board::new(size);
        for place in rectangle(0, 0, last, last) {
            let is_black = self.black.contains(&place)
                || (place.1 >= self.border && !self.white.contains(&place));
            if !empty.iter().any(|shape| shape.contains(&place)) {
                board.set_stone(
                    point(&place)?,
                    Some(if is_black { black } else { black.opponent() }),
                );
            }
        }
        // Anything but two groups in seki and two walls means that the dame have cut a wall.
        if board.chains().count() != 4 {
            return None;
        }
        let mut game = Game::from_board(&board).ok()?;
        game.set_rules(Rules::JAPANESE);
        game.set_komi(KOMI).unwrap();
        Some(Seki {
            game,
            stones: (&self.black | &self.white).iter().filter_map(point).collect(),
            shared: self.shared.iter().filter_map(point).collect(),
            dame: self.dame.iter().filter_map(point).count(),
            lead: black.sign() * (black_eyes.len() - white_eyes.len()) as f32 - KOMI,
        })
    }
}
