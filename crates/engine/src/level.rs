//! Playing below full strength, in the way that people do.
//!
//! A weak player does not choose at random: some good moves simply never occur to them. So a level
//! draws the few moves that it notices from the prior, and plays the one that a short search likes
//! best. The search still sees every move, and the end of the game is judged on that.

use rand::distr::Distribution;
use rand::distr::weighted::WeightedIndex;
use rand::{Rng, SeedableRng, rngs::SmallRng};
use tengen_board::{Move, Point};
use tengen_game::Game;

use crate::{Analysis, Candidate};

/// The level of full strength.
pub(crate) const FULL: u8 = 10;

/// A network's visit counts as this many playouts.
const PLAYOUTS_PER_VISIT: u64 = 20;
/// How often even the weakest level sees that the last move was atari.
const ATARI_NOTICED: f64 = 0.85;
/// The prior gives less than this to filling an eye or running a lost ladder.
const ABSURD: f32 = 1e-5;
/// From this ownership on, a point is so plainly somebody's that nobody thinks of playing there.
const SETTLED: f32 = 0.8;

/// One of the levels below full strength.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Level {
    playouts: u64,
    /// How many times it draws a move to notice. With `None` it notices them all.
    samples: Option<u32>,
    /// Above 1, moves that strong players rarely choose catch its eye more often.
    temperature: f32,
}

/// Spaced by matches, so that each beats the one below about three times in four. None has fewer
/// playouts than the end of the game needs in order to trust a search.
const LEVELS: [Level; FULL as usize - 1] = [
    Level { playouts: 200, samples: Some(1), temperature: 3.5 },
    Level { playouts: 200, samples: Some(1), temperature: 2.3 },
    Level { playouts: 200, samples: Some(1), temperature: 1.55 },
    Level { playouts: 200, samples: Some(1), temperature: 0.9 },
    Level { playouts: 200, samples: Some(3), temperature: 1.2 },
    Level { playouts: 200, samples: Some(6), temperature: 1.0 },
    Level { playouts: 250, samples: None, temperature: 1.0 },
    Level { playouts: 850, samples: None, temperature: 1.0 },
    Level { playouts: 2800, samples: None, temperature: 1.0 },
];

impl Level {
    /// `None` at full strength.
    pub fn numbered(number: u8) -> Option<Self> {
        LEVELS.get(usize::from(number).checked_sub(1)?).copied()
    }

    /// Its fixed amount of search.
    pub fn playouts(self, by_network: bool) -> u64 {
        if by_network { self.playouts / PLAYOUTS_PER_VISIT } else { self.playouts }
    }

    /// The best of the stones that it notices, unless it notices everything or nothing.
    pub fn pick(self, game: &Game, analysis: &Analysis, seed: u64) -> Option<Point> {
        let mut random = SmallRng::seed_from_u64(seed ^ game.board().hash());
        let stones = || analysis.candidates.iter().filter_map(plausible_stone);
        let weights = stones().map(|(point, prior)| match is_settled(analysis, point) {
            true => 0.0,
            false => prior.powf(self.temperature.recip()),
        });
        let eye = WeightedIndex::new(weights).ok();
        let mut samples = self.samples?;

        // Candidates come best first, so the lowest index wins.
        let mut best = None;
        if random.random_bool(ATARI_NOTICED) {
            best = stones().position(|(point, _)| answers_atari(game, analysis, point));
            samples -= u32::from(best.is_some());
        }
        let drawn = (0..samples).filter_map(|_| Some(eye.as_ref()?.sample(&mut random)));
        stones().nth(drawn.chain(best).min()?).map(|(point, _)| point)
    }
}

fn plausible_stone(candidate: &Candidate) -> Option<(Point, f32)> {
    candidate.mv.point().zip(Some(candidate.prior).filter(|&prior| prior > ABSURD))
}

fn is_settled(analysis: &Analysis, point: Point) -> bool {
    let size = analysis.size;
    let owner = |point| analysis.ownership[size.row(point) * size.width() + size.column(point)];
    size.neighbours(point).chain([point]).all(|near| owner(near) * owner(point).signum() > SETTLED)
}

/// Whether a stone saves, for now, a chain that the last move put in atari.
fn answers_atari(game: &Game, analysis: &Analysis, point: Point) -> bool {
    let (board, color) = (game.board(), analysis.to_move);
    let Some(last) = game.turns().last().and_then(|turn| turn.mv.point()) else { return false };
    board.adjacent_chains(last, color).filter(|chain| chain.liberty_count() == 1).any(|chain| {
        let mut after = board.clone();
        after.force(color, Move::Play(point));
        after.liberty_count(chain.head()) > 1
    })
}

#[cfg(test)]
mod tests {
    use std::collections::HashSet;
    use std::ops::ControlFlow;

    use tengen_board::Color::{Black, White};
    use tengen_board::Size;

    use super::*;
    use crate::{Choice, Decision, Engine, Settings, Task};

    fn engine(game: &Game, level: u8, threads: usize, seed: u64) -> Engine {
        let settings = Settings { level, threads, seed: Some(seed), ..Settings::default() };
        Engine::new(game.clone(), settings).unwrap()
    }

    fn choice(engine: &mut Engine) -> Choice {
        engine.think(&Task::new(Black).advice(), |_| ControlFlow::Continue(()))
    }

    fn empty() -> Game {
        Game::new(Size::square(9).unwrap())
    }

    #[test]
    fn the_weakest_level_answers_a_plain_atari_most_of_the_time() {
        // White plays D5, and Black's two stones have only E3 left.
        let diagram = "
            . . . . . . . . .
            . . . . . . . . .
            . . . . . . . . .
            . . . . O . . . .
            . . . . X O . . .
            . . . O X O . . .
            . . . . . . . . .
            . . X . . . X . .
            . . . . . . . . .";
        let mut game = Game::from_board(&diagram.parse().unwrap()).unwrap();
        let [atari, escape] = ["D5", "E3"].map(|text| game.size().parse_vertex(text).unwrap());
        game.play(White, atari).unwrap();
        let escapes = |&seed: &u64| engine(&game, 1, 1, seed).play(Black) == Decision::Move(escape);
        assert!((30..40).contains(&(0..40).filter(escapes).count()));
    }

    #[test]
    fn weak_moves_vary_and_are_far_likelier_than_random_ones() {
        let choices: Vec<_> =
            (0..30).map(|seed| choice(&mut engine(&empty(), 1, 1, seed))).collect();
        let played = choices.iter().map(|Choice { decision, analysis }| {
            analysis.candidates.iter().find(|c| Decision::Move(c.mv) == *decision).unwrap()
        });
        assert!(played.clone().map(|c| c.mv).collect::<HashSet<_>>().len() >= 10);
        let mean_prior = played.map(|c| c.prior).sum::<f32>() / 30.0;
        assert!(mean_prior > 2.0 / 81.0, "{mean_prior}");
    }

    #[test]
    fn a_level_plays_alike_whatever_the_cores_and_earlier_analysis() {
        for level in [2, 8] {
            let alone = choice(&mut engine(&empty(), level, 1, 5));
            let mut helped = engine(&empty(), level, 4, 5);
            helped.settings.analysis_playouts = Some(1000);
            assert_eq!(
                helped.analyze(&Task::new(Black), |_| ControlFlow::Continue(())).visits,
                1000
            );
            let helped = choice(&mut helped);
            assert_eq!(helped.decision, alone.decision);
            assert_eq!(helped.analysis.candidates, alone.analysis.candidates);
        }
    }

    #[test]
    fn the_weakest_level_plays_a_game_to_its_end() {
        let mut engine = engine(&Game::new(Size::square(7).unwrap()), 1, 1, 3);
        engine.settings.resign = false;
        while engine.game().passes() < 2 {
            engine.play(engine.game().to_move());
            assert!(engine.game().turns().len() < 150);
        }
        assert!(engine.verdict().assessment().is_finished());
    }
}
