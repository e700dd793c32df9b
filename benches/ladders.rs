//! How often the engine plays a ladder rightly: `cargo bench --bench ladders`.
//!
//! Each position has a ladder under way on 19x19, which works or meets a breaker, with either side
//! to move. The board's own reader is the judge. `TENGEN_MODEL` names another network file.

use rand::rngs::SmallRng;
use rand::seq::IndexedRandom;
use rand::{Rng, SeedableRng};
use tengen_board::{Board, Color, Move, Point, Size};
use tengen_engine::{Decision, Engine, Network, Settings};
use tengen_game::Game;

const SIZE: Size = Size::STANDARD;
const POSITIONS: usize = 200;
const VISITS: u64 = 100;
/// The diagonal steps that lie ahead of the prey, to the edge or the breaker, take these in turn.
const LENGTHS: std::ops::RangeInclusive<isize> = 2..=13;

struct Ladder {
    game: Game,
    prey: Point,
    works: bool,
    attacker: Color,
}

fn main() -> anyhow::Result<()> {
    let mut settings = Settings::default();
    (settings.threads, settings.playouts, settings.seed) = (1, Some(VISITS), Some(1));
    settings.resign = false;
    if let Some(path) = std::env::var_os("TENGEN_MODEL") {
        settings.network = Some(Network::from_bytes(&std::fs::read(path)?)?);
    }
    let (mut random, mut right) = (SmallRng::seed_from_u64(2), [0; 4]);
    for (number, length) in (0..POSITIONS).zip(LENGTHS.cycle().flat_map(|length| [length; 4])) {
        let (works, attacker_moves) = (number % 2 == 0, number % 4 < 2);
        let attempts =
            std::iter::repeat_with(|| Ladder::new(works, attacker_moves, length, &mut random));
        let ladder = attempts.flatten().next().expect("the attempts are endless");
        let mut engine = Engine::new(ladder.game.clone(), settings.clone())?;
        let Decision::Move(mv) = engine.play(ladder.game.to_move()) else { continue };
        if ladder.is_right(mv) {
            right[number % 4] += 1;
        } else {
            println!(
                "{} is wrong where the ladder works: {works}\n{:?}",
                SIZE.vertex(mv),
                ladder.game
            );
        }
    }
    let kinds = ["keeps a working ladder", "leaves a broken one", "gives up caught stones", "runs"];
    for (kind, right) in kinds.iter().zip(right) {
        println!("{kind:24}{right} of {}", POSITIONS / 4);
    }
    println!("{:24}{} of {POSITIONS}", "in all", right.iter().sum::<usize>());
    Ok(())
}

impl Ladder {
    /// `None` if the lot does not give a ladder of this kind.
    fn new(
        works: bool,
        attacker_moves: bool,
        length: isize,
        random: &mut SmallRng,
    ) -> Option<Self> {
        let attacker = *Color::BOTH.choose(random)?;
        let flips: [bool; 3] = random.random();
        let at = |x: isize, y: isize| {
            let (x, y) = (if flips[0] { 18 - x } else { x }, if flips[1] { 18 - y } else { y });
            let (x, y) = if flips[2] { (y, x) } else { (x, y) };
            SIZE.point(x.try_into().ok()?, y.try_into().ok()?)
        };
        // The ladder runs towards higher x and y. Some steps are played already, so that it matters.
        let (x, y, steps) = (draw(random, 2, 14), draw(random, 2, 14), draw(random, 2, 4));
        let to_the_edge = 18 - x.max(y) - steps;
        if (works && to_the_edge != length) || to_the_edge < length {
            return None;
        }
        let mut stones = vec![
            (at(x - 1, y)?, attacker),
            (at(x, y - 1)?, attacker),
            (at(x + 1, y - 1)?, attacker),
        ];
        let ahead = steps + length - draw(random, 0, 1);
        let spare =
            if works { at(15, 3)? } else { at(x + ahead + draw(random, -1, 0), y + ahead)? };
        stones.extend([at(x, y)?, at(3, 15)?, spare].map(|point| (point, attacker.opponent())));

        let mut game = Game::new(SIZE);
        game.set_up(&stones.iter().map(|&(point, color)| (point, Some(color))).collect::<Vec<_>>())
            .ok()?;
        game.set_to_move(attacker);
        let step = |n| {
            [(x + n, y + n + 1), (x + n + 1, y + n), (x + n + 2, y + n), (x + n + 1, y + n + 1)]
        };
        let moves = (0..).flat_map(step).take(4 * steps as usize + usize::from(!attacker_moves));
        for (x, y) in moves {
            game.play(game.to_move(), at(x, y)?.into()).ok()?;
        }

        let ladder = Self { game, prey: at(x, y)?, works, attacker };
        let (board, liberties) = (ladder.game.board(), 1 + usize::from(attacker_moves));
        let is_plain = board.liberty_count(ladder.prey) == liberties
            && board.chain(ladder.prey)?.opponents().all(|chain| chain.liberty_count() > 1);
        let is_caught = match attacker_moves {
            true => ladder.liberties().any(|atari| board.starts_ladder(atari, ladder.prey)),
            false => board.is_caught_in_ladder(ladder.prey),
        };
        (is_plain && is_caught == works).then_some(ladder)
    }

    fn liberties(&self) -> impl Iterator<Item = Point> {
        self.game.board().chain(self.prey).into_iter().flat_map(|chain| chain.liberties())
    }

    fn is_right(&self, mv: Move) -> bool {
        let board: &Board = self.game.board();
        let goes_on = self.liberties().find(|&point| mv == point.into());
        match (self.game.to_move() == self.attacker, self.works) {
            (true, true) => goes_on.is_some_and(|atari| board.starts_ladder(atari, self.prey)),
            (false, false) => goes_on.is_some(),
            _ => goes_on.is_none(),
        }
    }
}

fn draw(random: &mut SmallRng, least: i32, most: i32) -> isize {
    random.random_range(least..=most) as isize
}
