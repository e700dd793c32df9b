//! The player's results against ranks, and the game that they suggest next.

use std::io::{self, ErrorKind};
use std::path::Path;

use serde::{Deserialize, Serialize};
use serde_json::{Map, Value};
use tengen_board::{Color, Size};
use tengen_engine::Rank;
use tengen_game::Game;
use tengen_io::{Digest, Over};

const VERSION: u64 = 1;
/// A handicap stone is worth twice this. So is the first move, which Black has in any case.
const EVEN_KOMI: f32 = 7.0;
/// A game has this share of the next one's weight, since people improve.
const MEMORY: f32 = 0.9;
/// The logarithm of the odds of winning grows by this much with each rank.
const ODDS_A_RANK: f32 = 0.5;
/// Before any result, a player is taken to be about so many ranks from the opponents they choose.
const DOUBT: f32 = 4.0;

#[derive(Serialize, Deserialize)]
struct Results {
    version: u64,
    games: Vec<Played>,
    #[serde(flatten)]
    others: Map<String, Value>,
}

#[derive(Clone, Serialize, Deserialize)]
pub(crate) struct Played {
    date: String,
    width: usize,
    height: usize,
    rank: String,
    /// The worth in stones of the handicap and komi that the player took, or gave if negative.
    stones: f32,
    won: bool,
    #[serde(flatten)]
    others: Map<String, Value>,
}

impl Played {
    pub fn new(game: &Game, human: Color, rank: Rank, won: bool) -> Self {
        let extra_moves = game.handicap().saturating_sub(1) as f32;
        let stones = extra_moves + (EVEN_KOMI - game.komi()) / (2.0 * EVEN_KOMI);
        Self {
            date: crate::file::today(),
            width: game.size().width(),
            height: game.size().height(),
            rank: rank.to_string(),
            stones: human.sign() * (10.0 * stones).round() / 10.0 + 0.0,
            won,
            others: Map::new(),
        }
    }

    /// In ranks: 1 on 19x19, about 2 on 13x13 and 4 on 9x9.
    fn worth_of_a_stone(&self) -> f32 {
        Size::STANDARD.area() as f32 / (self.width as f32 * self.height as f32).max(1.0)
    }

    /// How far above the weakest rank the opponent was, after the handicap.
    fn opposition(&self) -> Option<f32> {
        let rank: Rank = self.rank.parse().ok()?;
        Some(rank.above(Rank::WEAKEST) as f32 - self.stones * self.worth_of_a_stone())
    }
}

/// Adds a game to the file, and returns what to tell the player.
///
/// # Errors
/// If the file cannot be read or written, or is of another version. It is then left as it is.
pub(crate) fn record(path: &Path, played: &Played) -> io::Result<String> {
    path.parent().map(std::fs::create_dir_all).transpose()?;
    let add = || {
        let (mut results, over) = read(path)?;
        results.games.push(played.clone());
        tengen_io::save(path, serde_json::to_string_pretty(&results)? + "\n", over)?;
        Ok(advice(&results.games, played))
    };
    // Another game may have ended at the same moment.
    add().or_else(|error| if tengen_io::is_conflict(&error) { add() } else { Err(error) })
}

fn read(path: &Path) -> io::Result<(Results, Over)> {
    if tengen_io::is_unused(path) {
        let results = Results { version: VERSION, games: Vec::new(), others: Map::new() };
        return Ok((results, Over::Nothing));
    }
    // It also refuses a pipe, which reading would wait for.
    let seen = Digest::of_file(path)?;
    let bytes = std::fs::read(path)?;
    let value: Value =
        serde_json::from_slice(bytes.strip_prefix(b"\xef\xbb\xbf").unwrap_or(&bytes))?;
    if value["version"] != VERSION {
        return Err(io::Error::new(
            ErrorKind::InvalidData,
            format!("it is not of version {VERSION}"),
        ));
    }
    Ok((serde_json::from_value(value)?, Over::Seen(seen)))
}

/// The rank that best explains the results.
fn estimate(games: &[Played]) -> Rank {
    let weights = std::iter::successors(Some(1.0), |weight| Some(weight * MEMORY));
    let latest = games.iter().rev().filter_map(|game| Some((game.opposition()?, game.won)));
    let latest: Vec<_> = latest.zip(weights).take(50).collect();
    let total: f32 = latest.iter().map(|(_, weight)| weight).sum();
    let usual = latest.iter().map(|((it, _), weight)| it * weight).sum::<f32>() / total;
    let surprise = |steps: i32| {
        let each = latest.iter().map(|&((opposition, won), weight)| {
            let edge = (steps as f32 - opposition) * if won { 1.0 } else { -1.0 };
            weight * (-ODDS_A_RANK * edge).exp().ln_1p()
        });
        each.sum::<f32>() + ((steps as f32 - usual) / DOUBT).powi(2) / 2.0
    };
    let all = 0..=Rank::STRONGEST.above(Rank::WEAKEST);
    Rank::WEAKEST.raised(all.min_by(|&a, &b| surprise(a).total_cmp(&surprise(b))).unwrap_or(0))
}

fn advice(games: &[Played], last: &Played) -> String {
    let (own, won) = (estimate(games), games.iter().filter(|game| game.won).count());
    let board = match (last.width, last.height) {
        (width, height) if width == height => format!("--size {width}"),
        (width, height) => format!("--size {width}x{height}"),
    };
    let mut text = format!(
        "You have won {won} of {}. For an even game, try: tengen play {board} --rank {own}",
        games.len()
    );
    let behind = last.rank.parse().map_or(0, |rank: Rank| rank.above(own));
    // A handicap is worth half a stone less than its number.
    let stones = behind.signum() * (behind.abs() as f32 / last.worth_of_a_stone()).ceil() as i32;
    if (1..=9).contains(&stones.abs()) {
        let color = if stones < 0 { " --color white" } else { "" };
        let (rank, stones) = (&last.rank, stones.abs());
        text += &format!(
            "\nOr with stones: tengen play {board} --rank {rank} --handicap {stones}{color}"
        );
    }
    text
}

#[cfg(test)]
mod tests {
    use std::fs;

    use super::*;

    fn played(side: usize, stones: usize, rank: &str, won: bool) -> Played {
        let mut game = Game::new(Size::square(side).unwrap());
        if stones > 0 {
            game.place_fixed_handicap(stones).unwrap();
        }
        Played::new(&game, Color::Black, rank.parse().unwrap(), won)
    }

    #[test]
    fn wins_lead_up_and_losses_down_and_stones_count_as_ranks() {
        let rank = |games: &[Played]| estimate(games).to_string();
        assert_eq!(rank(&[played(19, 0, "10k", true)]), "8k");
        assert_eq!(rank(&[played(19, 0, "10k", false)]), "12k");
        let shared =
            |side, stones| [true, false, false, true].map(|won| played(side, stones, "5k", won));
        assert_eq!(
            [shared(19, 0), shared(13, 4), shared(9, 2)].map(|it| rank(&it)),
            ["5k", "12k", "12k"]
        );
        assert_eq!(rank(&vec![played(19, 9, "25k", false); 99]), "25k");
    }

    #[test]
    fn games_are_added_and_a_file_that_is_not_understood_is_left_alone() {
        let folder = tempfile::tempdir().unwrap();
        let (path, game) = (folder.path().join("new/results.json"), played(19, 0, "10k", false));
        let first = record(&path, &game).unwrap();
        assert!(first.contains("0 of 1") && first.contains("--size 19 --rank 12k"), "{first}");
        assert!(first.ends_with("--rank 10k --handicap 2"), "{first}");

        let text = fs::read_to_string(&path).unwrap();
        fs::write(&path, format!("\u{feff}{}", text.replace("\"won\"", "\"mood\": 7, \"won\"")))
            .unwrap();
        assert!(record(&path, &game).unwrap().contains("0 of 2"));
        assert!(fs::read_to_string(&path).unwrap().contains("\"mood\": 7"));
        for other in [&text.replace("\"version\": 1", "\"version\": 2"), &text[..40], "", "[]"] {
            fs::write(&path, other).unwrap();
            assert!(record(&path, &game).is_err());
            assert_eq!(fs::read_to_string(&path).unwrap(), other);
        }
    }
}
