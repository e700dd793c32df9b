//! GNU Go as a second opinion on the rules, and as an opponent.

use rand::rngs::SmallRng;
use rand::seq::IteratorRandom;
use rand::{Rng, SeedableRng};
use tempfile::TempDir;

use crate::gtp::Gtp;
use crate::{TENGEN, clean_match, games_counted, tengen_with};

/// Plays random legal moves, own eyes included, so that captures and kos abound, and compares the
/// two programs after every one.
fn compare_boards(rules: &str, gnugo_rules: &[&str]) {
    let mut tengen = Gtp::start(TENGEN, &["--threads", "1", "--rules", rules]);
    let mut gnugo = Gtp::start("gnugo", &[&["--mode", "gtp"], gnugo_rules].concat());
    let mut captures = 0;
    for (seed, size) in (0..).zip([3, 3, 4, 4, 5, 5, 5, 7, 7, 9, 9, 13, 19]) {
        let mut random = SmallRng::seed_from_u64(seed);
        let mut history = Vec::new();
        let mut agree = |command: String| {
            let answer = tengen.ask(&command);
            assert_eq!(answer, gnugo.ask(&command), "`{command}` after {}", history.join("; "));
            if ["boardsize", "play"].iter().any(|name| command.starts_with(name)) {
                history.push(command);
            }
            answer
        };
        agree(format!("boardsize {size}"));
        agree("clear_board".into());
        // GNU Go remembers no more than 500 moves.
        for color in ["black", "white"].iter().cycle().take((6 * size * size).min(480)) {
            let legal = agree(format!("all_legal {color}"));
            let vertex =
                legal.into_iter().choose(&mut random).filter(|_| random.random_ratio(49, 50));
            agree(format!("play {color} {}", vertex.as_deref().unwrap_or("pass")));
            agree("list_stones black".into());
            agree("list_stones white".into());
        }
        for color in ["black", "white"] {
            captures += agree(format!("captures {color}")).first().unwrap().parse::<u32>().unwrap();
        }
    }
    assert!(captures > 1000, "the games were too tame to show anything");
}

#[test]
#[ignore = "needs GNU Go"]
fn boards_agree_under_simple_ko() {
    compare_boards("japanese", &[]);
}

#[test]
#[ignore = "needs GNU Go"]
fn boards_agree_under_positional_superko() {
    compare_boards("chinese", &["--positional-superko"]);
}

#[test]
#[ignore = "needs GNU Go"]
fn whole_games_come_to_a_proper_end() {
    let gnugo = "gnugo --mode gtp --seed 1 --level 1 --chinese-rules --positional-superko";
    for search in ["", " --model builtin --playouts 64"] {
        let (tengen, out) = (tengen_with(1000) + " --no-resign" + search, TempDir::new().unwrap());
        let players = ["--engine", &tengen, "--engine", gnugo, "--referee", gnugo];
        let conditions = ["--size", "9", "--games", "2", "--out", out.path().to_str().unwrap()];
        assert_eq!(games_counted(&clean_match(&[&players[..], &conditions].concat())), 2);
    }
}
