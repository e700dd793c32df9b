//! A game against Tengen together with its file. Every move is saved before anybody is shown it.

use std::time::Duration;

use tengen_engine::Engine;
use web_time::Instant;

use super::notes::Adjournment;
use super::{Event, GameStatus, Library, SaveError};
use crate::Session;
use crate::game::{self, GameSession, Options, Phase, Work};

/// A reply that came at once would hide the person's own move, and what it has captured.
const BEFORE_A_REPLY: Duration = Duration::from_millis(if cfg!(test) { 0 } else { 300 });

pub(super) struct OpenGame {
    session: GameSession,
    pub status: GameStatus,
    /// What its file holds, and the game as it was then.
    file: Vec<u8>,
    saved: String,
    teaches: bool,
    is_graded: bool,
    /// While no tab shows it, the time that the person had taken over their move.
    paused: Option<Duration>,
    commanded_at: Instant,
    /// The whole seconds that the person's clock was last shown with.
    shown_seconds: Option<u64>,
}

impl OpenGame {
    /// Gives a new game its file.
    pub fn create(
        session: GameSession,
        teaches: bool,
        library: &mut dyn Library,
    ) -> Result<Self, String> {
        let file = session.sgf().into_bytes();
        let name = library.add(None, &file)?;
        Ok(Self::new(session, file, Adjournment { name, teach: teaches, ..Adjournment::default() }))
    }

    /// Goes on with the unfinished game that a `file` holds.
    pub fn resume(engine: Engine, file: Vec<u8>, left: Adjournment) -> Result<Self, String> {
        let options = Options { teach: left.teach, ..Options::default() };
        let session = GameSession::resume(engine, &file, None, options);
        Ok(Self::new(session.map_err(|error| error.to_string())?, file, left))
    }

    fn new(mut session: GameSession, file: Vec<u8>, left: Adjournment) -> Self {
        session.choose_network();
        let is_the_same_move = left.moves == session.game().turns().len();
        let taken = Duration::try_from_secs_f64(left.seconds).ok().filter(|_| is_the_same_move);
        Self {
            saved: session.sgf(),
            session,
            status: GameStatus { name: left.name, trouble: None },
            file,
            teaches: left.teach,
            is_graded: left.is_graded,
            paused: Some(taken.unwrap_or_default()),
            commanded_at: Instant::now(),
            shown_seconds: None,
        }
    }

    /// Whether something else has written to its file, while nothing here would be lost by that.
    pub fn is_outdated(&self, library: &dyn Library) -> bool {
        self.paused.is_some()
            && self.status.trouble.is_none()
            && library.read(&self.status.name).is_ok_and(|file| file != self.file)
    }

    /// Stops its clocks and its search.
    pub fn pause(&mut self) {
        self.paused = self.paused.or_else(|| Some(self.session.pause()));
    }

    /// Starts them again, and returns all that a tab needs to show it.
    pub fn show(&mut self, library: &mut dyn Library) -> Vec<Event> {
        if let Some(taken) = self.paused.take() {
            self.session.set_time_taken(taken);
        }
        let mut events = vec![Event::GameStatus(self.status.clone())];
        events.extend(self.handle(game::Command::State, library));
        events
    }

    pub fn handle(&mut self, command: game::Command, library: &mut dyn Library) -> Vec<Event> {
        self.commanded_at = Instant::now();
        let events = self.session.handle(command);
        self.keep(events, library)
    }

    pub fn is_busy(&self) -> bool {
        let waits =
            self.session.work() == Some(Work::Move) && self.commanded_at.elapsed() < BEFORE_A_REPLY;
        self.paused.is_none() && self.session.is_busy() && !waits
    }

    pub fn step(&mut self, library: &mut dyn Library) -> Vec<Event> {
        let events = self.session.step();
        self.keep(events, library)
    }

    /// Shows the game again when its clock reads another second, and so also when the time is up.
    pub fn watch_the_clock(&mut self, library: &mut dyn Library) -> Vec<Event> {
        let seconds = self.session.state().human.clock.map(|clock| clock.seconds().ceil() as u64);
        if self.paused.is_some() || std::mem::replace(&mut self.shown_seconds, seconds) == seconds {
            return Vec::new();
        }
        let events = self.session.handle(game::Command::State);
        self.keep(events, library)
    }

    /// What there is to remember beside its file, unless it is over.
    pub fn adjournment(&self) -> Option<Adjournment> {
        let state = self.session.state();
        let taken = self.paused.unwrap_or(self.session.time_taken());
        let is_timed = state.human.clock.is_some();
        (!matches!(state.phase, Phase::Over { .. })).then(|| Adjournment {
            name: self.status.name.clone(),
            seconds: if is_timed { taken.as_secs() as f64 } else { 0.0 },
            moves: if is_timed { state.moves } else { 0 },
            teach: self.teaches,
            is_graded: self.is_graded,
        })
    }

    /// Saves whatever has led to these events, and adds what there is to say of that.
    fn keep(&mut self, events: Vec<game::Event>, library: &mut dyn Library) -> Vec<Event> {
        if events.is_empty() {
            return Vec::new();
        }
        let (mut told, before) = (Vec::new(), self.status.clone());
        self.status.trouble = self.save(library).err();
        if self.status.name != before.name {
            let (old, new) = (&before.name, &self.status.name);
            let text = format!("Something else has changed {old}, so this game goes on in {new}.");
            told.push(Event::Notice { text });
        }
        if self.status != before {
            told.push(Event::GameStatus(self.status.clone()));
        }
        if let Some(result) = self.session.graded().filter(|_| !self.is_graded) {
            self.is_graded = true;
            if let Err(cause) = library.add_result(result) {
                told.push(Event::Notice { text: format!("The result is not recorded: {cause}.") });
            }
        }
        told.extend(events.into_iter().map(|event| Event::Game { event }));
        told
    }

    fn save(&mut self, library: &mut dyn Library) -> Result<(), String> {
        let sgf = self.session.sgf();
        if sgf == self.saved {
            return Ok(());
        }
        match library.replace(&self.status.name, &self.file, sgf.as_bytes()) {
            Ok(()) => {}
            Err(SaveError::Conflict) => self.status.name = library.add(None, sgf.as_bytes())?,
            Err(SaveError::Failed(cause)) => return Err(cause),
        }
        (self.file, self.saved) = (sgf.clone().into_bytes(), sgf);
        Ok(())
    }
}
