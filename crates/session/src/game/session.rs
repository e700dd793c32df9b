//! The rules of a game against Tengen: whose turn it is, what each command does, and how it ends.

use std::time::Duration;

use tengen_board::{Color, Move};
use tengen_engine::{Decision, Engine, Rank};
use tengen_game::sgf::Record;
use tengen_game::{Game, Outcome, Position, Scoring, Turn};
use tengen_judge::Line;
use web_time::Instant;

use super::clock::{ClockReading, Stopwatch};
use super::counting::Counting;
use super::grading::GradedGame;
use super::history::{RedoStack, moves_of};
use super::messages::{Command, Event, Refusal};
use super::record;
use super::setup::{NewGame, Options, Setup, SetupError};
use super::state::{Phase, Player, Question, State};
use super::strength::Strength;
use super::teacher::{Judgement, Topic};
use super::worker::{Request, Response, Worker};
use crate::Session;
use crate::wire::{Side, Vertex};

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
    pub fn set_time_source(&mut self, now: impl Fn() -> Instant + Send + 'static) {
        self.stopwatch = Stopwatch::new(now);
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
            stones: size.points().map(|point| game.board().stone(point).map(Side::from)).collect(),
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
            work: self.worker.work(),
        }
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

/// The person's commands.
impl GameSession {
    fn obey(&mut self, command: Command) -> Result<(), Refusal> {
        match command {
            Command::State => {}
            Command::Record => {
                self.events.push(Event::Record { sgf: self.sgf(), graded: self.graded() });
            }
            Command::Quit => {
                self.worker.cancel();
                self.has_quit = true;
            }
            _ if self.has_quit => return Err(Refusal::GameOver),
            Command::Play { vertex } => self.play(vertex)?,
            Command::Undo { moves } => self.undo(moves)?,
            Command::Redo { moves } => self.redo(moves)?,
            Command::Hint => {
                self.evaluate(Topic::Hint)?;
                self.is_practice = true;
            }
            Command::Score => self.evaluate(Topic::Score)?,
            Command::Judge { vertex } => {
                let mv = self.legal_move(&vertex)?;
                self.worker.start(Request::Judge(mv));
                self.is_practice = true;
            }
            Command::Answer { yes } => self.answer(yes)?,
            Command::Mark { vertex, dead } => self.mark(&vertex, dead)?,
            Command::SetStrength { strength } => self.set_strength(strength)?,
            Command::Resign => self.resign()?,
        }
        Ok(())
    }

    fn require_the_turn(&self) -> Result<(), Refusal> {
        match self.phase() {
            _ if self.question.is_some() => Err(Refusal::QuestionOpen),
            Phase::HumanToMove => Ok(()),
            Phase::EngineToMove | Phase::Counting => Err(Refusal::NotYourTurn),
            Phase::Over { .. } => Err(Refusal::GameOver),
        }
    }

    fn read_move(&self, vertex: &Vertex) -> Result<Move, Refusal> {
        vertex.on(self.game().size()).ok_or_else(|| Refusal::NoSuchPoint { vertex: vertex.clone() })
    }

    /// The move at `vertex`, if the person may play it now.
    fn legal_move(&self, vertex: &Vertex) -> Result<Move, Refusal> {
        self.require_the_turn()?;
        let mv = self.read_move(vertex)?;
        match self.game().check(self.human, mv) {
            Ok(()) => Ok(mv),
            Err(cause) => {
                Err(Refusal::Illegal { vertex: vertex.clone(), cause: cause.to_string() })
            }
        }
    }

    fn play(&mut self, vertex: Vertex) -> Result<(), Refusal> {
        let mv = self.legal_move(&vertex)?;
        if self.teaches {
            self.worker.start(Request::Check { before: Box::new(self.game().clone()), mv });
        } else {
            self.worker.cancel();
        }
        self.put_on_the_board(Turn { color: self.human, mv });
        if let Some(clocks) = &mut self.record.clocks {
            clocks[self.human].charge(self.stopwatch.elapsed());
        }
        self.undone.clear();
        self.has_been_played = true;
        Ok(())
    }

    fn undo(&mut self, count: usize) -> Result<(), Refusal> {
        let moves = self.undone.undo(&mut self.record.game, self.human, count);
        if moves == 0 {
            return Err(Refusal::NothingToUndo);
        }
        self.abandon_the_turn();
        (self.record.result, self.is_practice) = (None, true);
        if self.disputed_at > Some(self.game().turns().len()) {
            self.disputed_at = None;
        }
        self.events.push(Event::Undone { moves });
        Ok(())
    }

    fn redo(&mut self, count: usize) -> Result<(), Refusal> {
        self.require_the_turn()?;
        let moves = self.undone.redo(&mut self.record.game, self.human, count);
        if moves == 0 {
            return Err(Refusal::NothingToRedo);
        }
        self.abandon_the_turn();
        self.events.push(Event::Redone { moves });
        Ok(())
    }

    fn evaluate(&mut self, topic: Topic) -> Result<(), Refusal> {
        self.require_the_turn()?;
        match &self.evaluation {
            Some((positions, best)) if positions == self.game().positions() => {
                self.events.push(topic.answer(&self.record.game, best));
            }
            _ => self.worker.start(Request::Evaluate(topic)),
        }
        Ok(())
    }

    fn answer(&mut self, yes: bool) -> Result<(), Refusal> {
        match self.question.as_ref().ok_or(Refusal::NoQuestion)? {
            OpenQuestion::TakeBack(_) if yes => self.undo(1)?,
            OpenQuestion::PlayOn if yes => {
                let engine = self.worker.engine();
                let mut settings = engine.settings().clone();
                settings.resign = false;
                engine.configure(settings)?;
                self.record.result = None;
                self.events.push(Event::PlayingOn);
            }
            OpenQuestion::TakeBack(_) | OpenQuestion::PlayOn => {}
            OpenQuestion::Count(counting) if yes => {
                let tally = counting.tally(self.game());
                let result = tally.result;
                self.events.push(Event::Agreed(tally));
                self.end(result);
            }
            OpenQuestion::Count(_) => {
                // The person moves first, since it is they who have something to show.
                self.disputed_at = Some(self.game().turns().len());
                self.record.game.set_to_move(self.human);
                self.events.push(Event::Disputed);
            }
        }
        self.question = None;
        Ok(())
    }

    fn mark(&mut self, vertex: &Vertex, dead: Option<bool>) -> Result<(), Refusal> {
        let mv = self.read_move(vertex)?;
        match &mut self.question {
            Some(OpenQuestion::Count(counting)) => {
                let chain = mv.point().and_then(|point| self.record.game.board().chain(point));
                counting.mark(chain.ok_or(Refusal::NoStoneToMark)?.stones().collect(), dead);
                Ok(())
            }
            Some(_) => Err(Refusal::QuestionOpen),
            None => Err(Refusal::NotCounting),
        }
    }

    fn set_strength(&mut self, strength: Strength) -> Result<(), Refusal> {
        self.rank = strength.apply(self.worker.engine())?;
        self.strength = strength;
        self.is_practice |= self.game().turns().len() > 1;
        for text in self.choose_network() {
            self.events.push(Event::Notice { text });
        }
        Ok(())
    }

    fn resign(&mut self) -> Result<(), Refusal> {
        match self.record.result {
            Some(_) if self.question.is_some() => return Err(Refusal::QuestionOpen),
            Some(_) => return Err(Refusal::GameOver),
            None => self.end(Outcome::Resignation(self.human.opponent())),
        }
        Ok(())
    }
}

/// What happens without a command.
impl GameSession {
    /// Runs the person's clock while it is their move, and ends the game if their time is up.
    fn watch_the_clock(&mut self) {
        if self.has_quit || self.phase() != Phase::HumanToMove {
            self.stopwatch.reset();
            return;
        }
        self.stopwatch.run();
        let allowed = self.record.clocks.and_then(|clocks| clocks[self.human].time_to_flag());
        if allowed.is_some_and(|allowed| self.stopwatch.elapsed() > allowed) {
            self.end(Outcome::Time(self.human.opponent()));
        }
    }

    fn start_due_work(&mut self) {
        if self.has_quit || self.question.is_some() || self.is_busy() {
            return;
        }
        match self.phase() {
            Phase::EngineToMove => {
                // Capturing settles a dispute, but would cost points under territory rules.
                let is_area = self.game().rules().scoring == Scoring::Area;
                let clean_up = self.disputed_at.is_some() && is_area;
                self.worker.start(Request::Move { clean_up });
            }
            Phase::Counting => self.worker.start(Request::Verdict),
            Phase::HumanToMove | Phase::Over { .. } => {}
        }
    }

    /// Starts whatever the last change has made due, and returns the events with the new state.
    fn report(&mut self) -> Vec<Event> {
        self.watch_the_clock();
        self.start_due_work();
        self.events.push(Event::State(Box::new(self.state())));
        std::mem::take(&mut self.events)
    }

    fn act_on(&mut self, response: Response) {
        match response {
            Response::Move(decision) => self.carry_out(decision),
            Response::Verdict(verdict) => {
                let counting = Counting::new(self.game(), *verdict);
                self.question = Some(OpenQuestion::Count(Box::new(counting)));
            }
            Response::Evaluate(topic, Ok(best)) => {
                self.events.push(topic.answer(self.game(), &best));
                self.evaluation = Some((self.game().positions().to_vec(), best));
            }
            Response::Judge(Ok(judgement)) => self.events.push(Event::Judgement(judgement)),
            Response::Evaluate(_, Err(cause)) | Response::Judge(Err(cause)) => {
                self.events.push(Event::SearchFailed { cause });
            }
            Response::Check(Ok(judgement)) if judgement.deserves_a_warning() => {
                self.question = Some(OpenQuestion::TakeBack(judgement));
            }
            Response::Check(_) => {}
        }
    }

    fn carry_out(&mut self, decision: Decision) {
        let color = self.human.opponent();
        let clock = self.worker.engine().clock(color);
        if let Some(clocks) = &mut self.record.clocks {
            clocks[color] = clock;
        }
        match decision {
            Decision::Move(mv) => {
                self.put_on_the_board(Turn { color, mv });
                self.undone.follow(Turn { color, mv });
                if clock.flag_fell() {
                    self.end(Outcome::Time(self.human));
                }
            }
            Decision::Resign => {
                self.events.push(Event::EngineResigned);
                self.end(Outcome::Resignation(self.human));
                self.question = Some(OpenQuestion::PlayOn);
            }
        }
    }

    fn put_on_the_board(&mut self, Turn { color, mv }: Turn) {
        self.record.game.play(color, mv).expect("the move was checked in this position");
        let vertex = Vertex::new(self.game().size(), mv);
        self.events.push(Event::Played { side: color.into(), vertex });
    }

    /// Drops the work, the question and the running time, which belong to a position that is gone.
    fn abandon_the_turn(&mut self) {
        self.worker.cancel();
        self.question = None;
        self.stopwatch.reset();
    }

    fn end(&mut self, result: Outcome) {
        self.abandon_the_turn();
        self.has_been_played |= moves_of(self.game(), self.human) > 0;
        self.record.result = Some(result);
        self.events.push(Event::Ended { result });
    }
}
