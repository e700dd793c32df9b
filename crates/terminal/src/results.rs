//! The player's results against ranks, and the game that they suggest next.

use std::io::{self, ErrorKind, Read};
use std::path::Path;

use serde::{Deserialize, Serialize};
use serde_json::{Map, Value};
use tengen_board::{Color, Size};
use tengen_engine::Rank;
use tengen_game::Game;
use tengen_io::Digest;
use tengen_storage::{Lock, Overwrite};

const VERSION: u64 = 1;
/// A handicap stone is worth twice this. So is the first move, which Black has in any case.
const EVEN_KOMI: f32 = 7.0;
/// A game has this share of the next one's weight, since people improve.
const MEMORY: f32 = 0.9;
/// The logarithm of the odds of winning grows by this much with each rank.
const ODDS_A_RANK: f32 = 0.5;
/// Before any result, a player is taken to be about so many ranks from the opponents they choose.
const DOUBT: f32 = 4.0;
/// A player may lie so many ranks beyond the weakest or the strongest: nine stones on 9x9.
const BEYOND: i32 = 40;
const MOST_STONES: i32 = 9;
/// For whom nine stones are too few on a larger one.
const SMALL_BOARD: (usize, usize) = (9, 9);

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

    /// How far above the weakest rank the opponent was, after the handicap.
    fn opposition(&self) -> Option<f32> {
        let rank: Rank = self.rank.parse().ok()?;
        let board = (self.width, self.height);
        Some(rank.above(Rank::WEAKEST) as f32 - self.stones * worth_of_a_stone(board))
    }
}

/// In ranks: 1 on 19x19, about 2 on 13x13 and 4 on 9x9.
fn worth_of_a_stone((width, height): (usize, usize)) -> f32 {
    Size::STANDARD.area() as f32 / (width as f32 * height as f32).max(1.0)
}

/// Adds a game to the file, and returns what to tell the player.
///
/// # Errors
/// If the file cannot be read or written, or is of another version. It is then left as it is.
pub(crate) fn record(path: &Path, played: &Played) -> io::Result<String> {
    path.parent().map(std::fs::create_dir_all).transpose()?;
    // Other games may end at the same moment.
    let _lock = Lock::on_file(&path.with_file_name(".results.lock"))?;
    let (mut results, overwrite) = read(path)?;
    results.games.push(played.clone());
    tengen_storage::save(path, serde_json::to_string_pretty(&results)? + "\n", overwrite)?;
    Ok(advice(&results.games, played))
}

fn read(path: &Path) -> io::Result<(Results, Overwrite)> {
    if tengen_storage::is_unused(path) {
        let results = Results { version: VERSION, games: Vec::new(), others: Map::new() };
        return Ok((results, Overwrite::Nothing));
    }
    let mut bytes = Vec::new();
    tengen_storage::open(path)?.read_to_end(&mut bytes)?;
    let value: Value =
        serde_json::from_slice(bytes.strip_prefix(b"\xef\xbb\xbf").unwrap_or(&bytes))?;
    if value["version"] != VERSION {
        return Err(io::Error::new(
            ErrorKind::InvalidData,
            format!("it is not of version {VERSION}"),
        ));
    }
    Ok((serde_json::from_value(value)?, Overwrite::Seen(Digest::of(bytes))))
}

/// The strength that best explains the results, in ranks above the weakest. A beginner's is negative.
fn estimate(games: &[Played]) -> i32 {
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
    let all = -BEYOND..=Rank::STRONGEST.above(Rank::WEAKEST) + BEYOND;
    all.min_by(|&a, &b| surprise(a).total_cmp(&surprise(b))).unwrap_or(0)
}

fn advice(games: &[Played], last: &Played) -> String {
    let (own, won) = (estimate(games), games.iter().filter(|game| game.won).count());
    // The player takes so many stones from this rank, or gives them if the number is negative.
    let stones_from = |rank: Rank, board| {
        let behind = rank.above(Rank::WEAKEST) - own;
        // A handicap is worth half a stone less than its number.
        behind.signum() * (behind.abs() as f32 / worth_of_a_stone(board)).ceil() as i32
    };
    // Beyond the weakest and the strongest rank, only stones make a game even.
    let nearest = Rank::WEAKEST.raised(own).min(Rank::STRONGEST);
    let last_board = (last.width, last.height);
    let board =
        if stones_from(nearest, last_board) > MOST_STONES { SMALL_BOARD } else { last_board };
    let stones = stones_from(nearest, board).clamp(-MOST_STONES, MOST_STONES);
    let mut text = format!(
        "You have won {won} of {}. For a close game, try: {}",
        games.len(),
        command(board, nearest, stones)
    );
    if let Ok(rank) = last.rank.parse::<Rank>()
        && rank != nearest
        && rank <= Rank::STRONGEST
    {
        let stones = stones_from(rank, last_board);
        if stones.abs() <= MOST_STONES {
            text += &format!("\nOr with stones: {}", command(last_board, rank, stones));
        }
    }
    text
}

fn command((width, height): (usize, usize), rank: Rank, stones: i32) -> String {
    let size = if width == height { width.to_string() } else { format!("{width}x{height}") };
    let handicap = match stones {
        0 => String::new(),
        1.. => format!(" --handicap {stones}"),
        _ => format!(" --handicap {} --color white", -stones),
    };
    format!("tengen play --size {size} --rank {rank}{handicap}")
}

#[cfg(test)]
mod tests {
    use std::fs;

    use super::*;

    fn played(side: usize, stones: usize, rank: &str, won: bool) -> Played {
        let mut game = Game::new(Size::square(side).unwrap());
        if stones > 1 {
            game.place_fixed_handicap(stones).unwrap();
        } else {
            game.declare_handicap(stones);
        }
        Played::new(&game, Color::Black, rank.parse().unwrap(), won)
    }

    #[test]
    fn wins_lead_up_and_losses_down_and_stones_count_as_ranks() {
        let rank = |games: &[Played]| Rank::WEAKEST.raised(estimate(games)).to_string();
        assert_eq!(rank(&[played(19, 0, "10k", true)]), "8k");
        assert_eq!(rank(&[played(19, 0, "10k", false)]), "12k");
        let shared =
            |side, stones| [true, false, false, true].map(|won| played(side, stones, "5k", won));
        assert_eq!(
            [shared(19, 0), shared(13, 4), shared(9, 2)].map(|it| rank(&it)),
            ["5k", "12k", "12k"]
        );
    }

    /// The number after an option in the first line of the advice, or 0.
    fn advised(games: &[Played], option: &str) -> usize {
        let text = advice(games, games.last().unwrap());
        let mut words = text.lines().next().unwrap().split(' ').skip_while(|&word| word != option);
        words.nth(1).map_or(0, |number| number.parse().unwrap())
    }

    #[test]
    fn a_beginner_who_follows_the_advice_and_keeps_losing_gets_ever_more_stones() {
        for side in [9, 13, 19] {
            let (mut games, mut worth) = (vec![played(side, 0, "25k", false)], 0.0);
            for _ in 0..20 {
                let (side, stones) = (advised(&games, "--size"), advised(&games, "--handicap"));
                assert!((1..=9).contains(&stones));
                games.push(played(side, stones, "25k", false));
                let now = -games.last().unwrap().opposition().unwrap();
                assert!(now >= worth - 2.0, "{now} after {worth}");
                worth = now;
            }
            assert!(advised(&games, "--size") == 9 && advised(&games, "--handicap") >= 4);
        }
    }

    #[test]
    fn whoever_keeps_beating_the_strongest_rank_gives_it_stones() {
        let games = vec![played(19, 0, "5d", true); 3];
        let (text, stones) = (advice(&games, &games[0]), advised(&games, "--handicap"));
        assert!(text.ends_with(&format!("--rank 5d --handicap {stones} --color white")), "{text}");
        assert!((2..=4).contains(&stones), "{text}");
    }

    #[test]
    fn games_that_end_at_once_are_all_kept() {
        let folder = tempfile::tempdir().unwrap();
        let (path, game) = (folder.path().join("new/results.json"), played(9, 0, "10k", true));
        std::thread::scope(|scope| {
            for _ in 0..16 {
                scope.spawn(|| record(&path, &game).unwrap());
            }
        });
        assert_eq!(read(&path).unwrap().0.games.len(), 16);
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
