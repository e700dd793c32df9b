//! One game between a person and the engine: whose turn it is, the clocks, and how it ends.

use std::ops::ControlFlow;
use std::path::Path;
use std::time::Duration;

use tengen_board::{Color, Move};
use tengen_engine::{Decision, Engine, Progress, Task};
use tengen_game::sgf::{self, Record, Tree};
use tengen_game::{Game, Outcome, Scoring, TimeControl, Violation};

use crate::Error;
use crate::file::{self, GameFile};

/// A game in progress.
pub struct Session {
    pub(crate) engine: Engine,
    pub(crate) human: Color,
    pub(crate) file: GameFile,
    /// What was corrected or passed over in the file that it was taken up from.
    pub warnings: Vec<String>,
    result: Option<Outcome>,
    /// How many moves had been made when the player last disputed the count.
    disputed_at: Option<usize>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Phase {
    HumanMoves,
    EngineMoves,
    Counting,
    Over(Outcome),
}

impl Session {
    /// The engine's game as it stands, with the person as `human`.
    pub fn new(engine: Engine, human: Color) -> Self {
        let (file, warnings) = (GameFile::fresh(), Vec::new());
        Self { engine, human, file, warnings, result: None, disputed_at: None }
    }

    /// Takes up the first game in a file. Unless `human` and `level` say otherwise, the engine plays
    /// as it did there; in another's game the person takes the side to move. It goes on in a new
    /// file if writing to this one would lose anything.
    ///
    /// # Errors
    /// If the file holds no game, or the level is out of range.
    pub fn resume(
        mut engine: Engine,
        path: &Path,
        human: Option<Color>,
        level: Option<u8>,
    ) -> Result<Self, Error> {
        let failed = |cause| Error::Load { path: path.into(), cause };
        let bytes = sgf::read_file(path).map_err(failed)?;
        let tree = Tree::parse(&bytes).map_err(failed)?;
        let mut record = Record::from_tree_with(&tree, engine.game(), None).map_err(failed)?;
        let seat = file::engine_seat(&record);
        let human =
            human.or(seat.map(|(color, _)| color.opponent())).unwrap_or(record.game.to_move());
        // A finished game's clocks have stopped, perhaps with nothing left on one.
        if record.result.take().is_some() {
            record.clocks = None;
        }
        let warnings = std::mem::take(&mut record.warnings);
        engine.resume(record);

        let mut session = Self { warnings, ..Self::new(engine, human) };
        level.or(seat.map(|(_, level)| level)).map(|level| session.set_level(level)).transpose()?;
        if file::may_replace(&bytes) {
            session.file = GameFile::loaded(path, &bytes, session.text());
        }
        Ok(session)
    }

    /// Keeps the game in this file from now on.
    ///
    /// # Errors
    /// If another file is there, or it cannot be written.
    pub fn save_as(&mut self, path: &Path) -> Result<(), Error> {
        let text = self.text();
        self.file.save_as(path, &text)
    }

    /// Returns what to tell the player if the game had to move to another file.
    pub(crate) fn save(&mut self) -> Result<Option<String>, Error> {
        let text = self.text();
        self.file.save(&text)
    }

    /// Whether anything has happened since the last save. Only looking at a game does not count.
    pub(crate) fn has_unsaved_play(&mut self) -> bool {
        let text = self.text();
        (self.file.is_written() || self.has_human_moved()) && !self.file.holds(&text)
    }

    /// The game as SGF.
    pub(crate) fn text(&mut self) -> String {
        let mut record = self.engine.record();
        // A count is no result until the player has agreed to it.
        record.result = self.result;
        file::name_players(&mut record, self.human, self.engine.settings().level);
        format!("{}\n", record.to_tree())
    }

    pub(crate) fn game(&self) -> &Game {
        self.engine.game()
    }

    pub(crate) fn phase(&self) -> Phase {
        let game = self.game();
        let since_dispute = game.turns().len() - self.disputed_at.unwrap_or(0);
        match self.result {
            Some(result) => Phase::Over(result),
            None if since_dispute >= 2 && (game.passes() >= 2 || game.long_cycle().is_some()) => {
                Phase::Counting
            }
            None if game.to_move() == self.human => Phase::HumanMoves,
            None => Phase::EngineMoves,
        }
    }

    pub(crate) fn has_human_moved(&self) -> bool {
        self.game().turns().iter().any(|turn| turn.color == self.human)
    }

    pub(crate) fn set_level(&mut self, level: u8) -> Result<(), Error> {
        let mut settings = self.engine.settings().clone();
        settings.level = level;
        Ok(self.engine.configure(settings)?)
    }

    pub(crate) fn human_moves(&mut self, mv: Move, spent: Duration) -> Result<(), Violation> {
        self.engine.game_mut().play(self.human, mv)?;
        let mut clock = self.engine.clock(self.human);
        if clock.control() != TimeControl::Unlimited {
            clock.charge(spent);
            let (time, count) = clock.time_left();
            self.engine.set_time_left(self.human, time, count);
        }
        Ok(())
    }

    /// `None` if `is_interrupted` cut the search short, and the move is then not played.
    pub(crate) fn engine_moves(&mut self, is_interrupted: impl Fn() -> bool) -> Option<Decision> {
        let color = self.human.opponent();
        // Capturing shows what is dead, but would cost points under territory rules.
        let proves = self.disputed_at.is_some() && self.game().rules().scoring == Scoring::Area;
        let task = if proves { Task::new(color).clean_up() } else { Task::new(color) };
        let watch = |_: &Progress| {
            if is_interrupted() { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
        };
        let decision = self.engine.think(&task, watch).decision;
        match decision {
            Decision::Move(_) if is_interrupted() => _ = self.engine.game_mut().undo(),
            Decision::Resign if is_interrupted() => {}
            Decision::Resign => self.end(Outcome::Resignation(self.human)),
            Decision::Move(_) if self.engine.clock(color).flag_fell() => {
                self.end(Outcome::Time(self.human))
            }
            Decision::Move(_) => {}
        }
        (!is_interrupted()).then_some(decision)
    }

    /// Takes back the player's last move and all after it, if there is one.
    pub(crate) fn undo(&mut self) -> bool {
        let has_moved = self.has_human_moved();
        while has_moved
            && self.engine.game_mut().undo().is_some_and(|turn| turn.color != self.human)
        {}
        self.disputed_at.take_if(|&mut moves| moves > self.engine.game().turns().len());
        has_moved
    }

    /// Play goes on with the player, who has something to show.
    pub(crate) fn dispute(&mut self) {
        self.disputed_at = Some(self.game().turns().len());
        self.engine.game_mut().set_to_move(self.human);
    }

    pub(crate) fn end(&mut self, result: Outcome) {
        self.result = Some(result);
    }
}
