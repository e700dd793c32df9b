//! A controller for the binary. Its waits only turn a hang into a failure; none measures speed.

use std::io::{BufRead, BufReader, Write};
use std::path::Path;
use std::process::{Child, ChildStdin, Command, ExitStatus, Output, Stdio};
use std::sync::mpsc::{self, Receiver};
use std::thread;
use std::time::{Duration, Instant};

pub const PATIENCE: Duration = Duration::from_secs(120);

/// Keeps what the user has installed out of the tests.
pub const NO_DATA: &str = concat!(env!("CARGO_TARGET_TMPDIR"), "/no-data");

/// The two searches that need no file.
pub const EVALUATORS: [&str; 2] = ["--model builtin", "--model none"];
/// A small, reproducible amount of search.
pub const QUICK: &str = "--threads 1 --playouts 200 --seed 1";
/// A search that only an interruption ends within our patience.
pub const ENDLESS: &str = "--threads 1 --playouts 1000000000000 --memory 16";

/// The binary with these options and all three streams piped.
pub fn command(options: &str) -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_tengen"));
    command
        .args(options.split_whitespace())
        .env("TENGEN_DATA", NO_DATA)
        .env_remove("TENGEN_MODEL")
        .env_remove("CLICOLOR_FORCE");
    command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
    command
}

/// Pipes `input` through the binary, and returns its stdout and stderr.
pub fn transcript(options: &str, input: impl AsRef<[u8]>) -> (String, String) {
    let (stdout, stderr, succeeded) = finish(&mut command(options), input.as_ref().into());
    assert!(succeeded, "{stderr}");
    (stdout, stderr)
}

/// Like [`transcript`] in `folder`, for a run that may fail. Also returns whether it succeeded.
pub fn run_in(folder: &Path, options: &str, input: &str) -> (String, String, bool) {
    finish(command(options).current_dir(folder), input.into())
}

/// A temporary folder with these files in it.
pub fn folder_with(files: &[(&str, &str)]) -> tempfile::TempDir {
    let folder = tempfile::tempdir().unwrap();
    for (name, text) in files {
        let path = folder.path().join(name);
        std::fs::create_dir_all(path.parent().unwrap()).unwrap();
        std::fs::write(path, text).unwrap();
    }
    folder
}

pub fn finish(command: &mut Command, input: Vec<u8>) -> (String, String, bool) {
    let mut child = command.spawn().unwrap();
    let mut stdin = child.stdin.take().unwrap();
    // After `quit` the rest is not read, so writing may fail.
    thread::spawn(move || stdin.write_all(&input));
    let Output { status, stdout, stderr } = child.wait_with_output().unwrap();
    (String::from_utf8(stdout).unwrap(), String::from_utf8(stderr).unwrap(), status.success())
}

pub fn await_exit(child: &mut Child) -> ExitStatus {
    let began = Instant::now();
    while began.elapsed() < PATIENCE {
        if let Some(status) = child.try_wait().unwrap() {
            return status;
        }
        thread::sleep(Duration::from_millis(10));
    }
    child.kill().unwrap();
    panic!("the engine did not exit");
}

/// A running engine whose stderr nobody reads.
pub struct Tengen {
    pub child: Child,
    stdin: Option<ChildStdin>,
    lines: Receiver<String>,
}

impl Tengen {
    pub fn start(options: &str) -> Self {
        Self::spawn(&mut command(options))
    }

    pub fn spawn(command: &mut Command) -> Self {
        let mut child = command.spawn().unwrap();
        let stdout = BufReader::new(child.stdout.take().unwrap());
        let (sender, lines) = mpsc::channel();
        thread::spawn(move || {
            stdout.lines().map_while(Result::ok).try_for_each(|l| sender.send(l))
        });
        Self { stdin: child.stdin.take(), child, lines }
    }

    pub fn send(&mut self, line: &str) {
        self.stdin.as_mut().unwrap().write_all(format!("{line}\n").as_bytes()).unwrap();
    }

    pub fn close_stdin(&mut self) {
        self.stdin = None;
    }

    pub fn line(&mut self) -> String {
        self.lines.recv_timeout(PATIENCE).expect("the engine should have written a line")
    }

    /// Whether nothing is written for this long.
    pub fn stays_silent(&mut self, time: Duration) -> bool {
        self.lines.recv_timeout(time).is_err()
    }

    /// The lines up to the next empty one.
    pub fn reply(&mut self) -> String {
        let lines = std::iter::from_fn(|| Some(self.line()).filter(|line| !line.is_empty()));
        lines.collect::<Vec<_>>().join("\n")
    }

    pub fn ask(&mut self, command: &str) -> String {
        self.send(command);
        self.reply()
    }

    /// Runs commands, with ` / ` between them, that must succeed. Returns the last one's text.
    pub fn run(&mut self, commands: &str) -> String {
        let mut text = String::new();
        for command in commands.split(" / ") {
            let reply = self.ask(command);
            assert!(reply.starts_with('='), "{command}: {reply}");
            text = reply[1..].trim().into();
        }
        text
    }

    /// Analyses until the candidates have `visits` between them, and returns that `info` line.
    pub fn analyze(&mut self, command: &str, visits: f64) -> String {
        self.send(command);
        assert_eq!(self.line(), "=");
        let mut lines = std::iter::repeat_with(|| self.line());
        let line =
            lines.find(|line| numbers(line, "visits").iter().sum::<f64>() >= visits).unwrap();
        self.ask("");
        line
    }
}

impl Drop for Tengen {
    fn drop(&mut self) {
        let _ = self.child.kill();
        let _ = self.child.wait();
    }
}

/// The word after every `key` in an `info` line.
pub fn values<'a>(line: &'a str, key: &str) -> Vec<&'a str> {
    let words: Vec<_> = line.split(' ').collect();
    words.windows(2).filter(|pair| pair[0] == key).map(|pair| pair[1]).collect()
}

pub fn numbers(line: &str, key: &str) -> Vec<f64> {
    values(line, key).into_iter().map(|value| value.parse().unwrap()).collect()
}

pub fn is_vertex(text: &str) -> bool {
    text.starts_with(|c: char| c.is_ascii_uppercase()) && text[1..].parse::<u8>().is_ok()
}

/// A finished game that Black leads by seven points of area, before komi.
///
/// ```text
/// 7 . X . X O . O
/// 6 X X X X O O O
/// 5 . . . X O . .
/// 4 . . . X O . .
/// 3 . . . X O . .
/// 2 X X X X O O O
/// 1 . X . X O . O
///   A B C D E F G
/// ```
pub const SETTLED: &str = "boardsize 7 / gogui-setup \
    b B7 b D7 b A6 b B6 b C6 b D6 b D5 b D4 b D3 b A2 b B2 b C2 b D2 b B1 b D1 \
    w E7 w G7 w E6 w F6 w G6 w E5 w E4 w E3 w E2 w F2 w G2 w E1 w G1";
