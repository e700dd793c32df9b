//! Whole matches between scripted engines.

mod conditions;
mod faults;
mod folders;
mod scoring;

use std::num::NonZeroUsize;
use std::path::{Path, PathBuf};
use std::sync::atomic::AtomicBool;
use std::time::Duration;

use tempfile::TempDir;
use tengen_arena::{Error, Match, Plan, Results, Settings, Shard};
use tengen_board::Size;
use tengen_game::Rules;

/// The command line of a mock engine; `tests/mock/engine.rs` explains the script.
fn mock(script: &str) -> String {
    format!("\"{}\" {script}", env!("CARGO_BIN_EXE_tengen-mock-engine"))
}

/// A 9x9 match in a folder of its own.
struct Trial {
    settings: Settings,
    plan: Plan,
    scratch: TempDir,
}

impl Trial {
    /// `$DIR` in a script stands for a scratch folder.
    fn new(scripts: &[&str], games: u32) -> Self {
        let scratch = TempDir::new().unwrap();
        let quoted = format!("\"{}\"", scratch.path().display());
        let engines = scripts.iter().map(|script| mock(&script.replace("$DIR", &quoted))).collect();
        let plan = Plan {
            games,
            shard: Shard::WHOLE,
            jobs: NonZeroUsize::MIN,
            timeout: Duration::from_secs(120),
            sprt: None,
            names: Vec::new(),
        };
        let settings = Settings::new(engines, Size::square(9).unwrap(), Rules::CHINESE);
        Self { settings, plan, scratch }
    }

    fn path(&self, name: &str) -> PathBuf {
        self.scratch.path().join(name)
    }

    fn read(&self, name: &str) -> String {
        std::fs::read_to_string(self.path(name)).unwrap()
    }

    fn open<'a>(&self, folder: &Path, stop: &'a AtomicBool) -> Result<Match<'a>, Error> {
        Match::open(self.settings.clone(), self.plan.clone(), folder, stop)
    }

    /// Plays into a folder, and returns what is on disk afterwards.
    fn play_in(&self, folder: &str) -> Result<Results, Error> {
        self.open(&self.path(folder), &AtomicBool::new(false))?.run(|_| {})?;
        Results::read(&self.path(folder))
    }

    fn play(&self) -> Results {
        self.play_in("out").unwrap()
    }

    fn error(&self) -> String {
        self.play_in("out").unwrap_err().to_string()
    }
}

/// The SGF results, by game number.
fn outcomes(results: &Results) -> Vec<String> {
    let mut records = results.records.clone();
    records.sort_by_key(|record| record.number);
    records.into_iter().map(|record| record.result).collect()
}

fn first_note(results: &Results) -> &str {
    results.records[0].note.as_deref().unwrap()
}

#[track_caller]
fn assert_says(text: &str, part: &str) {
    assert!(text.contains(part), "`{part}` is not in:\n{text}");
}
