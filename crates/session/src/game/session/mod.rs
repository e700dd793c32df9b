//! A game against Tengen: how it begins, whose turn it is, and what there is to show and to keep.

mod commands;
mod course;

use std::time::Duration;

use tengen_board::Color;
use tengen_engine::{Engine, Rank};
use tengen_game::sgf::Record;
use tengen_game::{Game, Position};
use tengen_judge::Line;
use web_time::Instant;

use super::clock::{ClockReading, Stopwatch};
use super::counting::Counting;
use super::grading::GradedGame;
use super::history::RedoStack;
use super::messages::{Command, Event};
use super::record;
use super::setup::{NewGame, Options, Setup, SetupError};
use super::state::{Phase, Player, Question, State, Work};
use super::strength::Strength;
use super::teacher::Judgement;
use super::worker::Worker;
use crate::Session;
use crate::wire::{self, Vertex};

/// One game between a person and Tengen.
pub struct GameSession {
    worker: Worker,
    /// The game with its clocks. A count is no result until the person has agreed to it.
    record: Record,
    human: Color,
    name: Option<String>,
    teaches: bool,
    strength: Strength,
    /// The rank that the strength stands for. Full strength has none.
    rank: Option<Rank>,
    undone: RedoStack,
    stopwatch: Stopwatch,
    question: Option<OpenQuestion>,
    /// The best line in one position. The hint and the score share it, so that they agree.
    evaluation: Option<(Vec<Position>, Line)>,
    /// How many moves had been made when the person last disputed the count.
    disputed_at: Option<usize>,
    /// Whether the person has had help, or the game is not wholly their own against one strength.
    is_practice: bool,
    continues_its_record: bool,
    has_been_played: bool,
    has_quit: bool,
    /// The events of the present command or step.
    events: Vec<Event>,
}

/// A [`Question`] with all that is needed to act on its answer.
enum OpenQuestion {
    TakeBack(Judgement),
    PlayOn,
    Count(Box<Counting>),
}

/// Beginning a game.
impl GameSession {
    /// A new game under the engine's rules and time control. The person's clock starts with the
    /// first command or step.
    ///
    /// # Errors
    /// If the board, the handicap, the komi or the strength is out of range.
    pub fn new(engine: Engine, game: &NewGame, options: Options) -> Result<Self, SetupError> {
        Self::begin(Setup::new(engine, game, &options)?, options)
    }

    /// Resumes the first game in a file, at its end or just before the move with this number.
    ///
    /// # Errors
    /// If the bytes hold no game, or the move or the strength is out of range.
    pub fn resume(
        engine: Engine,
        bytes: &[u8],
        from_move: Option<usize>,
        options: Options,
    ) -> Result<Self, SetupError> {
        Self::begin(Setup::resume(engine, bytes, from_move, &options)?, options)
    }

    /// Times the person's moves by `now` in place of the real time.
    #[cfg(test)]
    pub(super) fn set_time_source(&mut self, now: impl Fn() -> Instant + Send + 'static) {
        self.stopwatch = Stopwatch::new(now);
    }

    /// Stops both clocks until the next command or step, and returns the time that the person has
    /// taken over their move. Any search then begins afresh.
    pub fn pause(&mut self) -> Duration {
        let taken = self.time_taken();
        self.stopwatch.stop_at(taken);
        self.worker.engine();
        taken
    }

    /// Has the person's clock go on from where it was [paused](Self::pause).
    pub fn set_time_taken(&mut self, taken: Duration) {
        self.stopwatch.stop_at(taken);
    }

    /// Has the engine settle on a network before its clock runs, and returns what it says of that.
    pub fn choose_network(&mut self) -> Vec<String> {
        let engine = self.worker.engine();
        engine.game_mut().clone_from(&self.record.game);
        engine.choose_network(self.human.opponent());
        engine.take_notices()
    }

    fn begin(mut setup: Setup, options: Options) -> Result<Self, SetupError> {
        let mut session = Self {
            rank: setup.strength.apply(&mut setup.engine)?,
            worker: Worker::new(setup.engine),
            record: setup.record,
            human: setup.human,
            name: options.name,
            teaches: options.teach,
            strength: setup.strength,
            undone: setup.undone,
            stopwatch: Stopwatch::new(Instant::now),
            question: None,
            evaluation: None,
            disputed_at: None,
            is_practice: setup.is_practice,
            continues_its_record: setup.continues_its_record,
            has_been_played: false,
            has_quit: false,
            events: Vec::new(),
        };
        session.start_due_work();
        Ok(session)
    }
}

/// What there is to show and to keep. All of it is available while the session is busy.
impl GameSession {
    pub fn state(&self) -> State {
        let (game, size) = (self.game(), self.game().size());
        let player = |color: Color, running| Player {
            side: color.into(),
            prisoners: game.prisoners(color),
            clock: self.record.clocks.map(|clocks| ClockReading::of(clocks[color], running)),
        };
        State {
            width: size.width(),
            height: size.height(),
            stones: wire::stones(game),
            last_move: game.turns().last().map(|turn| Vertex::new(size, turn.mv)),
            moves: game.turns().len(),
            rules: game.rules().name().map(String::from),
            komi: game.komi(),
            human: player(self.human, self.stopwatch.elapsed()),
            engine: player(self.human.opponent(), Duration::ZERO),
            strength: self.strength,
            is_practice: self.is_practice,
            phase: self.phase(),
            question: self.question.as_ref().map(|question| match question {
                OpenQuestion::TakeBack(judgement) => Question::TakeBack(judgement.clone()),
                OpenQuestion::PlayOn => Question::PlayOn,
                OpenQuestion::Count(counting) => Question::Count(counting.tally(game)),
            }),
            work: self.work(),
        }
    }

    pub fn work(&self) -> Option<Work> {
        self.worker.work()
    }

    /// The time that the person has taken over their present move.
    pub fn time_taken(&self) -> Duration {
        self.stopwatch.elapsed()
    }

    pub fn game(&self) -> &Game {
        &self.record.game
    }

    /// The game as a record, from which [`resume`](Self::resume) goes on with it.
    pub fn sgf(&self) -> String {
        let mut record = self.record.clone();
        if self.is_practice {
            record::mark_as_practice(&mut record);
        }
        record::name_players(&mut record, self.human, self.name.as_deref(), self.strength);
        format!("{}\n", record.to_tree())
    }

    /// The result, if the game was won or lost against a rank and was no practice.
    pub fn graded(&self) -> Option<GradedGame> {
        if self.is_practice {
            return None;
        }
        GradedGame::of(self.game(), self.human, self.rank?, self.record.result?)
    }

    /// What was corrected or passed over in the record that the game was resumed from.
    pub fn warnings(&self) -> &[String] {
        &self.record.warnings
    }

    /// Whether the game was resumed from a record that its own can replace without any loss.
    pub fn continues_its_record(&self) -> bool {
        self.continues_its_record
    }

    /// Whether the person has moved, or has finished a game of theirs, in this session. A game that
    /// they have only looked at needs no file.
    pub fn has_been_played(&self) -> bool {
        self.has_been_played
    }

    fn phase(&self) -> Phase {
        let game = self.game();
        let since_dispute = game.turns().len() - self.disputed_at.unwrap_or(0);
        if let Some(result) = self.record.result {
            Phase::Over { result }
        } else if since_dispute >= 2 && (game.passes() >= 2 || game.long_cycle().is_some()) {
            Phase::Counting
        } else if game.to_move() == self.human {
            Phase::HumanToMove
        } else {
            Phase::EngineToMove
        }
    }
}

impl Session for GameSession {
    type Command = Command;
    type Event = Event;

    fn handle(&mut self, command: Command) -> Vec<Event> {
        self.watch_the_clock();
        if let Err(refusal) = self.obey(command) {
            self.events.push(Event::Refused { refusal });
        }
        self.report()
    }

    fn step(&mut self) -> Vec<Event> {
        self.watch_the_clock();
        match self.worker.step(&self.record.game) {
            Some(response) => self.act_on(response),
            None if self.events.is_empty() => return Vec::new(),
            None => {}
        }
        self.report()
    }

    fn is_busy(&self) -> bool {
        self.worker.work().is_some()
    }
}
