//! What the labels are drawn from, and in which shares.

use rand::Rng;
use rand::rngs::SmallRng;
use rand::seq::IndexedRandom;
use tengen_board::{Color, Size};

use super::line::{Line, Style};
use super::{cyclic, problem, race, snapback, start};
use crate::canvas::Canvas;
use crate::corpus::Moves;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Source {
    /// A position of a recorded game, and a few moves on from it.
    Record,
    /// The end of a recorded game, played on through the passes.
    Ending,
    /// A whole game of the teacher's on the canvas's own size.
    Teacher,
    /// The same on a smaller square or a rectangle.
    OddSize,
    /// The student's moves, which lead to the positions that it misjudges.
    Student,
    /// A ladder that both sides play out, whether it works or not.
    Ladder,
    /// A game in which a strong White gives stones to a weak Black.
    Handicap,
    /// Two walled-in groups that race for liberties, or live together in seki.
    Race,
    /// A seki in which a group has a big eye, with or without enemy stones in it.
    Seki,
    /// A snapback in a recorded position, or the moves just before one.
    Snapback,
    /// A group that encircles another, and is itself surrounded and short of liberties.
    Cyclic,
    /// A game in which one side copies the other's moves.
    Mirror,
    /// A game between players who overlook most moves.
    Kyu,
    /// A walled-in fight on a board that is otherwise settled.
    Problem,
}

impl Canvas {
    /// Each source's share of the labels on this canvas, in percent.
    fn shares(self) -> &'static [(Source, usize)] {
        use Source::*;
        match self {
            Self::Small => &[
                (Teacher, 33),
                (OddSize, 16),
                (Student, 18),
                (Ladder, 3),
                (Handicap, 4),
                (Race, 6),
                (Snapback, 2),
                (Mirror, 4),
                (Kyu, 7),
                (Problem, 7),
            ],
            Self::Large => &[
                (Record, 26),
                (Ending, 4),
                (Teacher, 12),
                (OddSize, 9),
                (Student, 10),
                (Ladder, 3),
                (Handicap, 5),
                (Race, 4),
                (Seki, 3),
                (Snapback, 2),
                (Cyclic, 4),
                (Mirror, 3),
                (Kyu, 7),
                (Problem, 8),
            ],
        }
    }

    /// `count` sources, each as often as its share says.
    pub fn sources(self, count: usize) -> impl Iterator<Item = Source> {
        let percents = self.shares().iter().flat_map(|&(source, share)| vec![source; share]);
        let percents: Vec<_> = percents.collect();
        (0..count).map(move |place| percents[(2 * place + 1) * percents.len() / (2 * count)])
    }

    fn full_size(self) -> Size {
        Size::square(self.side()).expect("both canvases are boards")
    }

    fn size_with_centre(self, random: &mut SmallRng) -> Size {
        let sides: &[usize] = match self {
            Self::Small => &[7, 9, 9, 9],
            Self::Large => &[11, 13, 13, 15, 17, 19, 19, 19, 19],
        };
        Size::square(sides[random.random_range(0..sides.len())]).expect("the side is a board's")
    }

    /// A board that needs this canvas.
    fn odd_size(self, random: &mut SmallRng) -> Size {
        let sides: &[usize] = match self {
            Self::Small => &[4, 5, 5, 6, 6, 7, 7, 7, 8, 8, 8, 9],
            Self::Large => &[10, 11, 11, 12, 13, 13, 13, 13, 13, 13, 14, 15, 15, 16, 17, 18, 19],
        };
        let long = sides[random.random_range(0..sides.len())];
        let is_square = long < self.side() && random.random_bool(0.75);
        let short = if is_square { long } else { random.random_range(Size::MIN..=long) };
        let (width, height) = if random.random() { (long, short) } else { (short, long) };
        Size::new(width, height).expect("the sides are those of a board")
    }
}

impl Source {
    /// Begins a line. There must be a record.
    pub fn line(self, canvas: Canvas, records: &[Moves], random: &mut SmallRng) -> Line {
        let record = records.choose(random).expect("there is a record");
        let length = record.turns.len();
        let full = canvas.full_size();
        let to_the_end = |size: Size| 2 * size.area() + 10;
        let (game, moves, style) = match self {
            Self::Record => {
                let game = start::recorded(record, random.random_range(0..=length), random);
                (game, random.random_range(1..=6), Style::mixed(random))
            }
            Self::Ending => {
                let played = length.saturating_sub(random.random_range(0..30));
                (start::recorded(record, played, random), to_the_end(full), Style::mixed(random))
            }
            Self::Student if canvas == Canvas::Large && random.random_bool(0.95) => {
                let game = start::recorded(record, random.random_range(0..=length), random);
                (game, random.random_range(4..=24), Style::STRONG)
            }
            Self::Student => (start::new_game(full, random), to_the_end(full), Style::STRONG),
            Self::Teacher => {
                (start::new_game(full, random), to_the_end(full), Style::mixed(random))
            }
            Self::OddSize => {
                let size = canvas.odd_size(random);
                (start::new_game(size, random), to_the_end(size), Style::mixed(random))
            }
            Self::Ladder => {
                let game = match canvas == Canvas::Large && random.random_bool(0.7) {
                    true => start::recorded(record, random.random_range(0..=length / 3), random),
                    false => start::new_game(full, random),
                };
                let chase = random.random_range(0..3 * canvas.side()) >> random.random_range(0..3);
                (start::with_ladder(game, random), chase + 5, Style { chase, ..Style::STRONG })
            }
            Self::Handicap => {
                let style = Style { black_only: true, ..Style::mixed(random) };
                (start::handicap_game(full, random), full.area() * 2 / 3, style)
            }
            Self::Race => {
                (race::walled_in(full, random), random.random_range(4..=16), Style::PROBING)
            }
            Self::Seki => (start::seki(random), random.random_range(4..=16), Style::PROBING),
            Self::Snapback => {
                let game = snapback::approaching(full, record, random);
                (game, random.random_range(2..=6), Style::STRONG)
            }
            Self::Cyclic => {
                let (game, _) = cyclic::encircling(full, record, random);
                (game, random.random_range(6..=24), Style::PROBING)
            }
            Self::Mirror => {
                let size = canvas.size_with_centre(random);
                let copier = if random.random_bool(0.7) { Color::Black } else { Color::White };
                let style = Style { copier: Some(copier), ..Style::STRONG };
                let game = start::mirror_game(size, copier, random);
                (game, random.random_range(size.area() / 4..=size.area()), style)
            }
            Self::Kyu => (start::new_game(full, random), to_the_end(full), Style::kyu(random)),
            Self::Problem => {
                let game = problem::walled_in(full, record, random);
                (game, random.random_range(6..=24), Style::PROBING)
            }
        };
        Line::new(game, moves, style, random)
    }
}
