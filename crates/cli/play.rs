//! `tengen play`: the game that the arguments ask for.

use std::io::{self, IsTerminal};
use std::path::{Path, PathBuf};

use anyhow::{Result, ensure};
use clap::ValueEnum;
use rand::rngs::SmallRng;
use rand::{Rng, SeedableRng};
use tengen_arena::TimeLimit;
use tengen_board::{Color, Size};
use tengen_engine::Engine;
use tengen_session::game::{GameSession, NewGame, Options, SetupError, Strength};
use tengen_storage::GameFile;

use crate::drill::{self, Source};
use crate::options::{EngineOptions, board_size, path};
use crate::process::{catch_interrupts, remark};

const NO_GAME: [&str; 9] =
    ["files", "size", "color", "handicap", "komi", "clock", "save", "teach", "from_move"];

#[derive(clap::Args)]
pub struct Args {
    /// A game record to go on with; or problems to solve, in files and folders
    #[arg(value_name = "FILE|DIR", conflicts_with_all = ["size", "handicap", "komi"], value_parser = path())]
    files: Vec<PathBuf>,
    /// Solve Tengen's own problems of a grade, from 1 (first captures) to 6 (dan) [default: all in turn]
    #[arg(long, value_name = "GRADE", value_parser = clap::value_parser!(u8).range(1..=6), conflicts_with_all = NO_GAME)]
    problems: Option<Option<u8>>,
    /// Drill your reviewed mistakes and failed problems that are due
    #[arg(long, conflicts_with_all = NO_GAME, conflicts_with = "problems")]
    drills: bool,
    /// Also ask the problems that you have solved before
    #[arg(long)]
    again: bool,
    /// The board, such as 13 or 19x9
    #[arg(long, value_name = "N", default_value = "9", value_parser = board_size)]
    size: Size,
    /// Your colour [default: black]
    #[arg(long, alias = "colour", ignore_case = true)]
    color: Option<Side>,
    /// Stones for Black before White's first move; 1 only takes away the komi
    #[arg(long, value_name = "N", default_value_t = 0)]
    handicap: usize,
    /// [default: the rules' komi for an even or a handicap game]
    #[arg(long, value_name = "POINTS", allow_negative_numbers = true)]
    komi: Option<f32>,
    /// Seconds a side: 600 (absolute), 600+3x30 (byo-yomi), 300+5 (Fischer), 600+25/300 (Canadian)
    #[arg(long, value_name = "TIME")]
    clock: Option<TimeLimit>,
    /// Where to keep the game [default: a new file in this folder, named by the time]
    #[arg(long, value_name = "FILE", value_parser = path())]
    save: Option<PathBuf>,
    /// Warn of a move that loses much, say why, and offer to take it back
    #[arg(long)]
    teach: bool,
    /// Go back to just before this move of the record, and play on from there in a new file
    #[arg(long, value_name = "N", requires = "files")]
    from_move: Option<usize>,
    /// Your name in the record [default: Human]
    #[arg(long)]
    name: Option<String>,
}

#[derive(Clone, Copy, ValueEnum)]
enum Side {
    #[value(alias = "b")]
    Black,
    #[value(alias = "w")]
    White,
    /// Draw for it
    #[value(alias = "nigiri")]
    Random,
}

impl Side {
    fn color(self) -> Color {
        match self {
            Self::Black => Color::Black,
            Self::White => Color::White,
            Self::Random => Color::BOTH[usize::from(SmallRng::from_os_rng().random::<bool>())],
        }
    }
}

pub fn run(args: &Args, options: &EngineOptions) -> Result<()> {
    let mut engine = options.engine()?;
    // Whoever asks for any of these wants a game.
    let may_be_problems = args.color.is_none()
        && args.clock.is_none()
        && args.save.is_none()
        && !args.teach
        && args.from_move.is_none();
    let are_problems = |path: &Path| {
        path.is_dir() || (may_be_problems && drill::holds_problems(path, engine.game()))
    };
    let source = match &args.files[..] {
        _ if args.drills => Some(Source::Due),
        [] => args.problems.map(|grade| Source::BuiltIn(grade.map(usize::from))),
        [file] if !are_problems(file) => None,
        paths => {
            ensure!(
                may_be_problems,
                "a game goes on from one file; several, or a folder, are taken for problems"
            );
            Some(Source::Files(paths))
        }
    };
    if let Some(source) = source {
        return drill::run(&source, args.again, &engine, options);
    }
    if let Some(clock) = args.clock {
        engine.set_time_control(clock.control());
    }
    let choices = Options {
        human: args.color.map(|side| side.color().into()),
        strength: options.rank.map(Strength::Rank).or(options.level.map(Strength::Level)),
        name: args.name.clone(),
        teach: args.teach,
    };
    let (mut session, mut file) = open(engine, args, choices)?;
    for notice in session.choose_network() {
        remark(notice);
    }
    // The screen shows the warnings too, so a terminal would have them twice.
    if !io::stderr().is_terminal() {
        for warning in session.warnings() {
            remark(format_args!("warning: {warning}"));
        }
    }
    if let Some(path) = &args.save {
        file.save_as(path, &session)?;
    }
    Ok(tengen_terminal::play(session, file, catch_interrupts()?)?)
}

/// The new or the resumed game, and the file to keep it in.
fn open(engine: Engine, args: &Args, choices: Options) -> Result<(GameSession, GameFile)> {
    let Some(path) = args.files.first() else {
        let game = NewGame {
            width: args.size.width(),
            height: args.size.height(),
            handicap: args.handicap,
            komi: args.komi,
            date: Some(tengen_storage::today()),
        };
        return Ok((GameSession::new(engine, &game, choices)?, GameFile::fresh()));
    };
    let cannot_load = |cause| anyhow::anyhow!("cannot load {}: {cause}", path.display());
    let bytes = tengen_storage::read_file(path).map_err(cannot_load)?;
    let session = match GameSession::resume(engine, &bytes, args.from_move, choices) {
        Err(SetupError::Record(cause)) => return Err(cannot_load(cause)),
        resumed => resumed?,
    };
    let file = GameFile::resumed(path, &bytes, &session);
    Ok((session, file))
}
