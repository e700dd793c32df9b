//! Grading a person by their results against ranks, and suggesting the next game.
//!
//! Each result is a win or a loss against a known strength, which is Tengen's rank less the worth
//! of the handicap. The person's rank is the likeliest one under a logistic model of winning, with
//! a normal prior around their opponents and more weight on recent games.

use serde::{Deserialize, Serialize};
use serde_with::{As, DisplayFromStr};
use tengen_board::{Color, Size};
use tengen_engine::Rank;
use tengen_game::{Game, Outcome};

/// A game says nothing of the person unless it had a move for every so many points of the board.
const POINTS_PER_MOVE: usize = 8;
/// The fair komi is half the worth of a move, and so of a handicap stone.
const EVEN_KOMI: f32 = 7.0;
/// A game has this share of the next one's weight, since people improve.
const DECAY: f32 = 0.9;
/// Only so many of the latest games are weighed.
const LATEST_GAMES: usize = 50;
/// The log-odds of winning grow by this much with each rank.
const LOG_ODDS_PER_RANK: f32 = 0.5;
/// The standard deviation, in ranks, of a person's strength around the opponents that they choose.
const PRIOR_DEVIATION: f32 = 4.0;
/// A person may lie so many ranks beyond the weakest or the strongest, which is nine stones on 9x9.
const RANKS_BEYOND: i32 = 40;
const MOST_STONES: i32 = 9;
/// The board for a person to whom nine stones are too few on a larger one.
const SMALL_BOARD: (usize, usize) = (9, 9);

/// A result that counts. `results.json` holds these fields.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct GradedGame {
    pub width: usize,
    pub height: usize,
    /// Tengen's rank. A game against one that this release does not know is kept, but not weighed.
    pub rank: String,
    /// The worth in stones of the handicap and komi that the person took, or gave if negative.
    pub stones: f32,
    pub won: bool,
}

/// The person's record so far, and what to play next.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Advice {
    pub won: usize,
    pub played: usize,
    /// A close game, with as few handicap stones as can be.
    pub next: Suggestion,
    /// A close game against the same rank as last time, if a handicap can make it one.
    pub rematch: Option<Suggestion>,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Suggestion {
    pub width: usize,
    pub height: usize,
    #[serde(with = "As::<DisplayFromStr>")]
    pub rank: Rank,
    /// The stones that the person takes as Black, or if negative gives as White.
    pub handicap: i32,
}

impl GradedGame {
    /// The result of `game`, unless it had no winner or was too short to tell anything.
    pub(super) fn of(game: &Game, human: Color, rank: Rank, result: Outcome) -> Option<Self> {
        if game.turns().len() < game.size().area() / POINTS_PER_MOVE {
            return None;
        }
        Some(Self::new(game, human, rank, result.winner()? == human))
    }

    fn new(game: &Game, human: Color, rank: Rank, won: bool) -> Self {
        let extra_moves = game.handicap().saturating_sub(1) as f32;
        let stones = extra_moves + (EVEN_KOMI - game.komi()) / (2.0 * EVEN_KOMI);
        Self {
            width: game.size().width(),
            height: game.size().height(),
            rank: rank.to_string(),
            // Adding zero turns White's -0.0 into 0.0.
            stones: human.sign() * (10.0 * stones).round() / 10.0 + 0.0,
            won,
        }
    }

    /// How far above the weakest rank the opponent was, after the handicap.
    fn opposition(&self) -> Option<f32> {
        let rank: Rank = self.rank.parse().ok()?;
        let board = (self.width, self.height);
        Some(rank.above(Rank::WEAKEST) as f32 - self.stones * ranks_per_stone(board))
    }
}

impl Advice {
    /// The advice after these games, of which the latest is last. There is none without a game.
    pub fn after(games: &[GradedGame]) -> Option<Self> {
        let (last, own) = (games.last()?, estimate(games));
        let close_game = |rank: Rank, (width, height)| {
            let behind = rank.above(Rank::WEAKEST) - own;
            // A handicap is worth half a stone less than its number, so it is rounded up.
            let stones = (behind.abs() as f32 / ranks_per_stone((width, height))).ceil() as i32;
            Suggestion { width, height, rank, handicap: behind.signum() * stones }
        };
        // Beyond the weakest and the strongest rank, only stones make a game even.
        let nearest = Rank::WEAKEST.raised(own).min(Rank::STRONGEST);
        let last_board = (last.width, last.height);
        let mut next = close_game(nearest, last_board);
        if next.handicap > MOST_STONES {
            next = close_game(nearest, SMALL_BOARD);
        }
        next.handicap = next.handicap.clamp(-MOST_STONES, MOST_STONES);

        let rematch = match last.rank.parse() {
            Ok(rank) if rank != nearest && rank <= Rank::STRONGEST => {
                Some(close_game(rank, last_board)).filter(|it| it.handicap.abs() <= MOST_STONES)
            }
            _ => None,
        };
        let won = games.iter().filter(|game| game.won).count();
        Some(Self { won, played: games.len(), next, rematch })
    }
}

/// A handicap stone is worth one rank on 19x19, about two on 13x13 and four on 9x9.
fn ranks_per_stone((width, height): (usize, usize)) -> f32 {
    Size::STANDARD.area() as f32 / (width as f32 * height as f32).max(1.0)
}

/// The strength that best explains the results, in ranks above the weakest. A beginner's is negative.
fn estimate(games: &[GradedGame]) -> i32 {
    let weights = std::iter::successors(Some(1.0), |weight| Some(weight * DECAY));
    let latest = games.iter().rev().filter_map(|game| Some((game.opposition()?, game.won)));
    let latest: Vec<_> = latest.zip(weights).take(LATEST_GAMES).collect();
    let total: f32 = latest.iter().map(|(_, weight)| weight).sum();
    let prior_mean = latest.iter().map(|((it, _), weight)| it * weight).sum::<f32>() / total;
    let negative_log_posterior = |own: i32| {
        let each = latest.iter().map(|&((opposition, won), weight)| {
            let winners_edge = (own as f32 - opposition) * if won { 1.0 } else { -1.0 };
            weight * (-LOG_ODDS_PER_RANK * winners_edge).exp().ln_1p()
        });
        each.sum::<f32>() + ((own as f32 - prior_mean) / PRIOR_DEVIATION).powi(2) / 2.0
    };
    let all = -RANKS_BEYOND..=Rank::STRONGEST.above(Rank::WEAKEST) + RANKS_BEYOND;
    all.min_by(|&a, &b| negative_log_posterior(a).total_cmp(&negative_log_posterior(b)))
        .unwrap_or(0)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn played(side: usize, stones: usize, rank: &str, won: bool) -> GradedGame {
        let mut game = Game::new(Size::square(side).unwrap());
        if stones > 1 {
            game.place_fixed_handicap(stones).unwrap();
        } else {
            game.declare_handicap(stones);
        }
        GradedGame::new(&game, Color::Black, rank.parse().unwrap(), won)
    }

    #[test]
    fn wins_lead_up_and_losses_down_and_stones_count_as_ranks() {
        let rank = |games: &[GradedGame]| Rank::WEAKEST.raised(estimate(games)).to_string();
        assert_eq!(rank(&[played(19, 0, "10k", true)]), "8k");
        assert_eq!(rank(&[played(19, 0, "10k", false)]), "12k");
        let shared =
            |side, stones| [true, false, false, true].map(|won| played(side, stones, "5k", won));
        assert_eq!(
            [shared(19, 0), shared(13, 4), shared(9, 2)].map(|it| rank(&it)),
            ["5k", "12k", "12k"]
        );
    }

    #[test]
    fn a_loss_suggests_a_weaker_rank_or_the_same_one_with_stones() {
        let game = |rank: &str, handicap| Suggestion {
            width: 19,
            height: 19,
            rank: rank.parse().unwrap(),
            handicap,
        };
        assert_eq!(
            Advice::after(&[played(19, 0, "10k", false)]),
            Some(Advice { won: 0, played: 1, next: game("12k", 0), rematch: Some(game("10k", 2)) })
        );
    }

    #[test]
    fn a_beginner_who_follows_the_advice_and_keeps_losing_gets_ever_more_stones() {
        for side in [9, 13, 19] {
            let (mut games, mut worth) = (vec![played(side, 0, "25k", false)], 0.0);
            for _ in 0..20 {
                let next = Advice::after(&games).unwrap().next;
                assert!((1..=9).contains(&next.handicap));
                games.push(played(next.width, next.handicap as usize, "25k", false));
                let now = -games.last().unwrap().opposition().unwrap();
                assert!(now >= worth - 2.0, "{now} after {worth}");
                worth = now;
            }
            let next = Advice::after(&games).unwrap().next;
            assert!(next.width == 9 && next.handicap >= 4);
        }
    }

    #[test]
    fn whoever_keeps_beating_the_strongest_rank_gives_it_stones() {
        let advice = Advice::after(&vec![played(19, 0, "5d", true); 3]).unwrap();
        assert_eq!((advice.next.rank, advice.rematch), (Rank::STRONGEST, None));
        assert!((-4..=-2).contains(&advice.next.handicap), "{advice:?}");
    }
}
