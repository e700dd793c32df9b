//! GNU Go as a second opinion on the rules, and as an opponent.

use std::collections::BTreeSet;
use std::io::{BufRead, BufReader, Write};
use std::process::{Child, ChildStdout, Command, Stdio};

use rand::rngs::SmallRng;
use rand::seq::IteratorRandom;
use rand::{Rng, SeedableRng};
use tempfile::TempDir;

use crate::{TENGEN, clean_match, games_counted, tengen_with};

struct Gtp {
    child: Child,
    output: BufReader<ChildStdout>,
}

impl Gtp {
    fn start(program: &str, arguments: &[&str]) -> Self {
        let mut command = Command::new(program);
        command.args(arguments).stdin(Stdio::piped()).stdout(Stdio::piped());
        let mut child = command.spawn().unwrap_or_else(|e| panic!("cannot start {program}: {e}"));
        Self { output: BufReader::new(child.stdout.take().unwrap()), child }
    }

    /// The words of the reply, in no order.
    fn ask(&mut self, command: &str) -> BTreeSet<String> {
        writeln!(self.child.stdin.as_mut().unwrap(), "{command}").unwrap();
        let lines = (&mut self.output).lines().map(Result::unwrap);
        let reply = lines.take_while(|line| !line.is_empty()).collect::<Vec<_>>().join(" ");
        let text = reply.strip_prefix('=').unwrap_or_else(|| panic!("{command}: {reply}"));
        text.split_whitespace().map(str::to_uppercase).collect()
    }
}

impl Drop for Gtp {
    fn drop(&mut self) {
        let _ = self.child.kill();
        let _ = self.child.wait();
    }
}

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
    let (tengen, out) = (tengen_with(1000) + " --no-resign", TempDir::new().unwrap());
    let players = ["--engine", &tengen, "--engine", gnugo, "--referee", gnugo];
    let conditions = ["--size", "9", "--games", "2", "--out", out.path().to_str().unwrap()];
    assert_eq!(games_counted(&clean_match(&[&players[..], &conditions].concat())), 2);
}
