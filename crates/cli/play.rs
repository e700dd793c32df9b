//! `tengen play`: the game that the arguments ask for.

use std::io::{self, IsTerminal};
use std::path::PathBuf;
use std::time::Duration;

use anyhow::{Context, Result};
use clap::ValueEnum;
use rand::rngs::SmallRng;
use rand::{Rng, SeedableRng};
use tengen_arena::TimeLimit;
use tengen_board::{Color, Size};
use tengen_engine::{Effort, Engine};
use tengen_judge::{Overrides, exercises_in};
use tengen_session::drill::Drill;
use tengen_terminal::{Seat, Session, Strength};

use crate::options::{EngineOptions, board_size, path};
use crate::process::{catch_interrupts, remark};

/// Each position of a drill gets this long, unless a proof takes less.
const DRILL_TIME: Duration = Duration::from_secs(3);

#[derive(clap::Args)]
pub struct Args {
    /// A game record to go on with, or problems to solve
    #[arg(conflicts_with_all = ["size", "handicap", "komi"], value_parser = path())]
    file: Option<PathBuf>,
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
    #[arg(long, value_name = "N", requires = "file")]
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
    if let Some(Ok(bytes)) =
        args.file.as_ref().filter(|_| may_be_problems).map(tengen_storage::read_file)
    {
        let overrides = Overrides::default();
        let mut exercises = exercises_in(&bytes, engine.game(), &overrides).peekable();
        if exercises.peek().is_some_and(|first| first.as_ref().is_ok_and(|it| it.is_set_as_one)) {
            let time = Some(options.move_time.unwrap_or(DRILL_TIME));
            let effort = Effort { time, visits: options.playouts };
            let drill = Drill::new(engine.search_setup().clone(), effort, exercises);
            return Ok(tengen_terminal::drill(drill, catch_interrupts()?)?);
        }
    }
    let mut settings = engine.settings().clone();
    let strength = options.rank.map(Strength::Rank).or(options.level.map(Strength::Level));
    // Nothing lies between the engine and the clock here.
    settings.lag = settings.lag.or(Some(Duration::from_millis(50)));
    engine.configure(settings)?;
    args.clock.into_iter().for_each(|clock| engine.set_time_control(clock.control()));

    let human = args.color.map(Side::color);
    let mut session = match &args.file {
        Some(file) => {
            Session::resume(engine, file, Seat { human, strength, from_move: args.from_move })?
        }
        None => {
            set_up(&mut engine, args)?;
            Session::new(
                engine,
                human.unwrap_or(Color::Black),
                strength.unwrap_or(Strength::USUAL),
            )?
        }
    };
    (session.name, session.teaches) = (args.name.clone(), args.teach);
    session.results = tengen_storage::data_folder().map(|folder| folder.join("results.json"));
    session.choose_network().into_iter().for_each(remark);
    // The screen shows them too, so a terminal would have them twice.
    if !io::stderr().is_terminal() {
        session.warnings.iter().for_each(|warning| remark(format_args!("warning: {warning}")));
    }
    args.save.iter().try_for_each(|path| session.save_as(path))?;
    Ok(tengen_terminal::play(session, catch_interrupts()?)?)
}

fn set_up(engine: &mut Engine, args: &Args) -> Result<()> {
    engine.new_game(args.size);
    let game = engine.game_mut();
    // The players have agreed on the rules, so the engine need not allow for others.
    game.set_rules(game.rules());
    args.komi.into_iter().try_for_each(|komi| game.set_komi(komi))?;
    match args.handicap {
        0 if game.rules().diagonal_opening => {
            game.place_diagonal_stones().context("these rules need a board of 7x7 or more")?;
        }
        stones @ (0 | 1) => game.declare_handicap(stones),
        stones => {
            let placed = engine.place_free_handicap(stones);
            placed.with_context(|| format!("no handicap of {stones} on {}", args.size))?;
        }
    }
    Ok(())
}
