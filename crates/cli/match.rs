//! `tengen match`: the arguments, the progress bar and the printed report.

use std::num::NonZeroUsize;
use std::path::PathBuf;
use std::time::Duration;

use anyhow::{Context, Result, bail};
use clap::{Arg, Args as _, Command};
use indicatif::{ProgressBar, ProgressStyle};
use tengen_arena::{Error, Match, Plan, Report, Results, Settings, Shard, Sprt, TimeLimit};
use tengen_board::Size;
use tengen_game::Rules;

use crate::options::{EngineOptions, board_size, path, seconds};
use crate::process::{catch_interrupts, print, remark};

#[derive(Debug, clap::Args)]
#[command(args = misplaced_engine_options())]
pub struct Args {
    #[command(flatten)]
    play: Play,
    /// Stop once the first engine is shown to lead by ELO1 rather than ELO0, or the reverse
    #[arg(long, value_name = "ELO0,ELO1", allow_hyphen_values = true)]
    sprt: Option<Sprt>,
    /// The folder for the games and results; a match that is already there is continued
    #[arg(long, value_name = "DIR", default_value = "match", value_parser = path())]
    out: PathBuf,
    /// Play nothing: merge these shards' folders into --out and report on them
    #[arg(long, value_name = "DIR", num_args = 1.., conflicts_with = "Play", value_parser = path())]
    merge: Vec<PathBuf>,
    /// Play nothing: report on this folder, even while its match runs
    #[arg(long, value_name = "DIR", conflicts_with_all = ["Play", "merge", "out"], value_parser = path())]
    report: Option<PathBuf>,
    /// Print the report as JSON
    #[arg(long)]
    json: bool,
}

#[derive(Debug, clap::Args)]
struct Play {
    /// A GTP engine's command line; give two, or more for a round robin
    #[arg(long = "engine", value_name = "CMD", required_unless_present_any = ["merge", "report"])]
    engines: Vec<String>,
    /// What to call the engines, in the same order [default: what they call themselves]
    #[arg(long = "name", value_name = "NAME")]
    names: Vec<String>,
    /// A GTP engine that counts the games [default: the players must agree]
    #[arg(long, value_name = "CMD")]
    referee: Option<String>,
    /// Games for each two engines
    #[arg(long, value_name = "N", default_value_t = 100)]
    games: u32,
    /// The board, such as 9 or 19x9
    #[arg(long, value_name = "N", default_value = "19", value_parser = board_size)]
    size: Size,
    /// The rules, by name
    #[arg(long, value_name = "NAME", default_value = "chinese")]
    rules: Rules,
    /// [default: the rules' komi for an even or a handicap game]
    #[arg(long, value_name = "POINTS", allow_negative_numbers = true)]
    komi: Option<f32>,
    /// Stones on the star points for whoever has Black
    #[arg(long, value_name = "N", default_value_t = 0)]
    handicap: usize,
    /// The first engine has Black in every game, so that the second gives the handicap
    #[arg(long, alias = "fixed-colours")]
    fixed_colors: bool,
    /// Seconds a side: 60 (absolute), 60+2 (Fischer), 60+3x10 (byo-yomi), 60+25/120 (Canadian)
    #[arg(long, value_name = "TIME")]
    clock: Option<TimeLimit>,
    /// Time of every move that is not charged to the clock
    #[arg(long, value_name = "SECONDS", default_value_t = 0.0, requires = "clock")]
    grace: f32,
    /// Moves drawn by lot at the start of a game [default: 2 up to 10x10, then 4]
    #[arg(long, value_name = "N")]
    opening_moves: Option<usize>,
    /// Decides the openings
    #[arg(long, value_name = "N", default_value_t = 1)]
    seed: u64,
    /// A longer game is void [default: three times the board's points, at least 200]
    #[arg(long, value_name = "N")]
    max_moves: Option<usize>,
    /// An engine forfeits if a reply takes longer; for moves, a clock takes its place
    #[arg(long, value_name = "SECONDS", default_value = "120", value_parser = parse_timeout)]
    timeout: Duration,
    /// Games at a time
    #[arg(long, short, value_name = "N", default_value = "1")]
    jobs: NonZeroUsize,
    /// Play only the Ith of N parts of the match, counted from 1
    #[arg(long, value_name = "I/N")]
    shard: Option<Shard>,
}

impl Play {
    fn into_match(self, sprt: Option<Sprt>) -> (Settings, Plan) {
        let Self {
            rules, handicap, clock, grace, seed, referee, games, jobs, timeout, names, ..
        } = self;
        let usual = Settings::new(self.engines, self.size, rules);
        let usual_komi = if handicap > 0 { rules.default_handicap_komi() } else { usual.komi };
        let settings = Settings {
            komi: self.komi.unwrap_or(usual_komi),
            opening_moves: self.opening_moves.unwrap_or(usual.opening_moves),
            max_moves: self.max_moves.unwrap_or(usual.max_moves),
            fixed_colors: self.fixed_colors,
            referee,
            handicap,
            clock,
            grace,
            seed,
            ..usual
        };
        let shard = self.shard.unwrap_or(Shard::WHOLE);
        (settings, Plan { games, shard, jobs, timeout, sprt, names })
    }
}

pub fn run(args: Args) -> Result<()> {
    let Args { play, sprt, out, merge, report, json } = args;
    if let Some(folder) = report {
        return print_report(&Results::read(&folder)?, sprt, json);
    }
    if !merge.is_empty() {
        return print_report(&tengen_arena::merge(&merge, &out)?, sprt, json);
    }

    let (settings, plan) = play.into_match(sprt);
    let mut contest = Match::open(settings, plan, &out, catch_interrupts()?)?;
    contest.warnings().iter().for_each(|warning| remark(format_args!("warning: {warning}")));
    let (played, left) = (contest.results().records.len(), contest.games_left());
    if played > 0 {
        remark(format_args!("Continuing {}: {played} games played, {left} to go", out.display()));
    }

    let style = ProgressStyle::with_template("{bar:30} {pos}/{len}, {eta} left\n{msg}")?;
    let bar = ProgressBar::new((played + left) as u64).with_style(style);
    bar.set_position(played as u64);
    bar.reset_eta();
    bar.enable_steady_tick(Duration::from_secs(1));
    let outcome = contest.run(|results| show_progress(&bar, results, sprt));
    bar.finish_and_clear();

    print_report(contest.results(), sprt, json)?;
    if let Err(Error::Interrupted) = outcome {
        bail!("interrupted; the same command continues the match in {}", out.display());
    }
    Ok(outcome?)
}

/// One line for each game, and below them on a terminal the score so far.
fn show_progress(bar: &ProgressBar, results: &Results, sprt: Option<Sprt>) {
    let Some(game) = results.records.last() else { return };
    bar.inc(1);
    let (black, white) = (&results.names[game.black.engine], &results.names[game.white.engine]);
    let count = format!("{}/{}", bar.position(), bar.length().unwrap_or_default());
    bar.suspend(|| remark(format_args!("[{count}] {black} (B) - {white} (W)  {game}")));
    if !bar.is_hidden() {
        let report = Report::new(results, sprt);
        let pairings = report.pairings.iter().map(ToString::to_string);
        let lines: Vec<_> = pairings.chain(report.sprt.map(|state| state.to_string())).collect();
        bar.set_message(tengen_io::printable(lines.join("\n")));
    }
}

fn print_report(results: &Results, sprt: Option<Sprt>, json: bool) -> Result<()> {
    let report = Report::new(results, sprt);
    let text =
        if json { serde_json::to_string_pretty(&report)? + "\n" } else { report.to_string() };
    print(text)
}

/// The engine's options are global, but a match has no engine of its own to apply them to.
fn misplaced_engine_options() -> Vec<Arg> {
    let own = Play::augment_args(Command::new(""));
    let refuse = |_: &str| Err::<(), _>("an engine's options go inside its --engine \"...\"");
    EngineOptions::augment_args(Command::new(""))
        .get_arguments()
        .filter(|option| own.get_arguments().all(|mine| mine.get_id() != option.get_id()))
        .map(|option| {
            let shadow = option.clone().global(false).hide(true).action(clap::ArgAction::Set);
            shadow.num_args(0..=1).default_missing_value("").value_parser(refuse)
        })
        .collect()
}

fn parse_timeout(text: &str) -> Result<Duration> {
    seconds(text)
        .ok()
        .filter(|time| !time.is_zero())
        .context("expected a positive number of seconds")
}
