//! The options of every subcommand that runs the engine.

use std::path::PathBuf;
use std::time::Duration;

use anyhow::{Context, Result};
use clap::Args;
use clap::builder::{PathBufValueParser, PossibleValuesParser, TypedValueParser};
use tengen_board::Size;
use tengen_engine::{Engine, Precision, Rank, SearchOptions, Settings, Tuning};
use tengen_game::{Game, Rules};

use crate::client::Client;

const SEARCH: &str = "Search";
const PLAY: &str = "Play";
const CLIENT: &str = "GTP client";

#[derive(Args, Debug)]
pub struct EngineOptions {
    /// Search with a KataGo network's file, an installed one, Tengen's own, or playouts [default: builtin, or a stronger installed one] [env: TENGEN_MODEL]
    #[arg(long, global = true, value_name = "FILE|NAME|builtin|none", value_parser = path(), help_heading = SEARCH)]
    pub model: Option<PathBuf>,
    /// The human-style network to ask beside that one [default: the one installed as human]
    #[arg(long, global = true, value_name = "FILE|NAME", value_parser = path(), help_heading = SEARCH)]
    pub human_model: Option<PathBuf>,
    /// Multiply in integers of 16 or 8 bits, or in floats [default: fast]
    #[arg(long, global = true, value_parser = precision(), help_heading = SEARCH)]
    pub precision: Option<Precision>,
    /// Search threads [default: all cores]
    #[arg(long, global = true, value_name = "N", help_heading = SEARCH)]
    pub threads: Option<usize>,
    /// Think at most this long about a move [default: 3; 60 under a clock; no limit with --playouts or --rank]
    #[arg(long, global = true, value_name = "SECONDS", value_parser = seconds, help_heading = SEARCH)]
    pub move_time: Option<Duration>,
    /// Search at most this many playouts for a move (visits, with a network)
    #[arg(long, global = true, value_name = "N", help_heading = SEARCH)]
    pub playouts: Option<u64>,
    /// Let live analysis rest after this many playouts
    #[arg(long, global = true, value_name = "N", help_heading = SEARCH)]
    pub analysis_playouts: Option<u64>,
    /// The cap on the search tree and a network's cache [default: 1024]
    #[arg(long, global = true, value_name = "MB", help_heading = SEARCH)]
    pub memory: Option<usize>,
    /// With one thread and --playouts, makes play reproducible
    #[arg(long, global = true, value_name = "N", help_heading = SEARCH)]
    pub seed: Option<u64>,
    /// Think on the opponent's time
    #[arg(long, global = true, help_heading = SEARCH)]
    pub ponder: bool,
    /// Stop pondering when the opponent has been silent this long [default: 300]
    #[arg(long, global = true, value_name = "SECONDS", value_parser = seconds, help_heading = SEARCH)]
    pub ponder_time: Option<Duration>,
    /// Vary a constant of the search, for experiments; the names may change in any release
    #[arg(long, global = true, value_name = "NAME=VALUE", value_parser = constant, help_heading = SEARCH)]
    pub set: Vec<(String, f32)>,

    /// Play like a player of this rank [default: full strength]
    #[arg(long, global = true, value_name = "25k..5d", help_heading = PLAY)]
    pub rank: Option<Rank>,
    /// The same in ten steps, from 1 for a beginner to 10 for full strength
    #[arg(long, global = true, value_name = "1..10", conflicts_with = "rank", value_parser = level, help_heading = PLAY)]
    pub level: Option<u8>,
    /// Draw a rank's moves from the human-style network, which knows 20k to 9d
    #[arg(long, global = true, help_heading = PLAY)]
    pub human: bool,
    #[arg(long, global = true, value_name = "NAME", help = rules_help(), help_heading = PLAY)]
    pub rules: Option<Rules>,
    /// Never resign
    #[arg(long, global = true, help_heading = PLAY)]
    pub no_resign: bool,
    /// Consider resigning below this win rate, from 0 to 1 [default: 0.05]
    #[arg(long, global = true, value_name = "RATE", help_heading = PLAY)]
    pub resign_threshold: Option<f32>,
    /// Capture all dead stones before passing
    #[arg(long, global = true, help_heading = PLAY)]
    pub capture_dead: bool,
    /// Count an opening run of black moves as handicap stones, for komi and compensation
    #[arg(long, global = true, help_heading = PLAY)]
    pub infer_handicap: bool,
    /// What the clock loses on every move in transit [default: 0.35; less on very fast clocks]
    #[arg(long, global = true, value_name = "SECONDS", value_parser = seconds, help_heading = PLAY)]
    pub lag: Option<Duration>,

    /// Use the settings that this client needs
    #[arg(long, global = true, ignore_case = true, help_heading = CLIENT)]
    pub client: Option<Client>,
    /// Append the whole exchange, with times, to this file
    #[arg(long, global = true, value_name = "FILE", value_parser = path(), help_heading = CLIENT)]
    pub log: Option<PathBuf>,
    /// The reply to `name`
    #[arg(long, global = true, value_name = "TEXT", help_heading = CLIENT)]
    pub gtp_name: Option<String>,
    /// The reply to `version`
    #[arg(long, global = true, value_name = "TEXT", help_heading = CLIENT)]
    pub gtp_version: Option<String>,
    /// After every move, write the win rate, lead and best line to stderr
    #[arg(long, global = true, help_heading = CLIENT)]
    pub verbose: bool,
    /// Like --verbose, in the form that gtp2ogs posts to the game's Malkovich log; also lists kgs-chat
    #[arg(long, global = true, help_heading = CLIENT)]
    pub chat: bool,
    /// Only a KataGo configuration sets it.
    #[arg(skip)]
    pub search_options: SearchOptions,
}

impl EngineOptions {
    /// An engine on an empty 19x19 board.
    pub fn engine(&self) -> Result<Engine> {
        let mut game = Game::new(Size::STANDARD);
        if let Some(client) = self.client {
            client.adjust_game(&mut game);
        }
        if let Some(rules) = self.rules {
            game.set_rules(rules);
        }
        if self.infer_handicap {
            game.trust_inferred_handicap(true);
        }
        let mut settings = self.settings();
        self.set_networks(&mut settings)?;
        for (name, value) in &self.set {
            settings.tuning.set(name, *value).map_err(anyhow::Error::msg)?;
        }
        Ok(Engine::new(game, settings)?)
    }

    pub fn settings(&self) -> Settings {
        let mut settings = Settings::default();
        if let Some(client) = self.client {
            client.adjust_settings(&mut settings);
        }
        settings.threads = self.threads.unwrap_or(settings.threads);
        settings.rank = self.rank.or(self.level.and_then(|level| Rank::of_level(level).ok()?));
        settings.imitates = self.human;
        settings.move_time = self.move_time;
        settings.playouts = self.playouts;
        settings.analysis_playouts = self.analysis_playouts;
        settings.memory_mb = self.memory.unwrap_or(settings.memory_mb);
        settings.seed = self.seed;
        settings.options = self.search_options;
        settings.ponder = self.ponder;
        settings.ponder_time = self.ponder_time.unwrap_or(settings.ponder_time);
        settings.resign = !self.no_resign;
        settings.resign_threshold = self.resign_threshold.unwrap_or(settings.resign_threshold);
        settings.capture_dead |= self.capture_dead;
        settings.rules_unknown &= self.rules.is_none();
        settings.lag = self.lag.or(settings.lag);
        settings
    }
}

pub fn path() -> impl TypedValueParser<Value = PathBuf> {
    PathBufValueParser::new().map(tengen_storage::expand_home)
}

fn precision() -> impl TypedValueParser<Value = Precision> {
    let parse = |name: String| if name == "exact" { Precision::Exact } else { Precision::Fast };
    PossibleValuesParser::new(["fast", "exact"]).map(parse)
}

fn level(text: &str) -> Result<u8> {
    let level = text.parse().unwrap_or(0);
    Rank::of_level(level)?;
    Ok(level)
}

pub fn board_size(text: &str) -> Result<Size> {
    let (width, height) = text.split_once('x').unwrap_or((text, text));
    let side = |word: &str| word.parse().context("expected a size such as 9 or 19x9");
    Ok(Size::new(side(width)?, side(height)?)?)
}

pub fn seconds(text: &str) -> Result<Duration, &'static str> {
    let time = text.parse().ok().and_then(|seconds| Duration::try_from_secs_f64(seconds).ok());
    time.ok_or("expected a number of seconds, such as 2.5")
}

fn constant(text: &str) -> Result<(String, f32), String> {
    let parts = text.split_once('=').and_then(|(name, value)| Some((name, value.parse().ok()?)));
    let (name, value) =
        parts.ok_or("expected a name and a number, such as puct_exploration=1.2")?;
    Tuning::default().set(name, value).map(|()| (name.into(), value))
}

fn rules_help() -> String {
    format!("One of {} [default: chinese]", Rules::names().collect::<Vec<_>>().join(", "))
}
