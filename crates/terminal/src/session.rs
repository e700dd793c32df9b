//! One game between a person and the engine: whose turn it is, the clocks, and how it ends.

use std::ops::ControlFlow;
use std::path::{Path, PathBuf};
use std::time::Duration;

use tengen_board::{Color, Move};
use tengen_engine::{Decision, Engine, Progress, Task};
use tengen_game::sgf::{Record, Tree};
use tengen_game::{Game, Outcome, Scoring, TimeControl, Turn, Violation};

use crate::file::{self, GameFile};
use crate::results::{self, Played};
use crate::{Error, Strength};

/// A game that ends before this share of the board has been played on says nothing of the player.
const TELLING_SHARE: usize = 8;
/// In the record's comment, so that it still holds when the game is taken up again.
const PRACTICE: &str = "A practice game.";

/// A game in progress.
pub struct Session {
    pub(crate) engine: Engine,
    pub(crate) human: Color,
    pub(crate) strength: Strength,
    pub(crate) file: GameFile,
    /// What was corrected or passed over in the file that it was taken up from.
    pub warnings: Vec<String>,
    /// The player's name in the record.
    pub name: Option<String>,
    /// Whether a large loss brings a warning.
    pub teaches: bool,
    /// The file of the player's results.
    pub results: Option<PathBuf>,
    /// Whether the player has had help, or the game is not wholly their own against one strength.
    pub(crate) is_practice: bool,
    /// The day on which it began, unless it comes from a record.
    date: Option<String>,
    result: Option<Outcome>,
    /// The moves that were taken back, the next one last.
    undone: Vec<Turn>,
    /// Whether the player has moved, or the game has ended, since it was opened.
    is_touched: bool,
    /// How many moves had been made when the player last disputed the count.
    disputed_at: Option<usize>,
}

/// How to take up a recorded game, where that is not as it was left.
#[derive(Clone, Copy, Debug, Default)]
pub struct Seat {
    pub human: Option<Color>,
    pub strength: Option<Strength>,
    /// The number of the move to play anew.
    pub from_move: Option<usize>,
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
    ///
    /// # Errors
    /// If the strength is out of range.
    pub fn new(engine: Engine, human: Color, strength: Strength) -> Result<Self, Error> {
        let mut session = Self {
            engine,
            human,
            strength,
            file: GameFile::fresh(),
            warnings: Vec::new(),
            name: None,
            teaches: false,
            results: None,
            is_practice: false,
            date: Some(file::today()),
            result: None,
            undone: Vec::new(),
            is_touched: false,
            disputed_at: None,
        };
        session.set_strength(strength)?;
        Ok(session)
    }

    /// Takes up the first game in a file. Unless the seat says otherwise, the engine plays
    /// as it did there; in another's game the person takes the side to move. It goes on in a new
    /// file if writing to this one would lose anything.
    ///
    /// # Errors
    /// If the file holds no game, or the strength or the move is out of range.
    pub fn resume(
        mut engine: Engine,
        path: &Path,
        Seat { human, strength, from_move }: Seat,
    ) -> Result<Self, Error> {
        let failed = |cause| Error::Load { path: path.into(), cause };
        let bytes = tengen_storage::read_file(path).map_err(failed)?;
        let tree = Tree::parse(&bytes).map_err(failed)?;
        let mut record = Record::from_tree_with(&tree, engine.game(), None).map_err(failed)?;
        let moves = record.game.turns().len();
        if let Some(number) = from_move.filter(|number| !(1..=moves).contains(number)) {
            return Err(Error::Override(format!(
                "there is no move {number}: the game has {moves}"
            )));
        }
        let kept = from_move.map_or(moves, |number| number - 1);
        let undone: Vec<_> = std::iter::from_fn(|| record.game.undo()).take(moves - kept).collect();
        let seat = file::engine_seat(&record);
        let human =
            human.or(seat.map(|(color, _)| color.opponent())).unwrap_or(record.game.to_move());
        // A finished game's clocks have stopped, perhaps with nothing left on one.
        if record.result.take().is_some() || !undone.is_empty() {
            record.clocks = None;
        }
        let warnings = std::mem::take(&mut record.warnings);
        let was_practice = record.info.iter().any(says_practice);
        engine.resume(record);

        let strength = strength.or(seat.map(|(_, strength)| strength));
        let session = Self::new(engine, human, strength.unwrap_or(Strength::USUAL))?;
        let mut session = Self { warnings, undone, date: None, ..session };
        let goes_on = from_move.is_none() && file::may_replace(&bytes);
        session.is_practice =
            was_practice || !goes_on || seat != strength.map(|it| (human.opponent(), it));
        if goes_on {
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
        (self.file.is_written() || self.is_touched) && !self.file.holds(&text)
    }

    /// The game as SGF.
    pub(crate) fn text(&mut self) -> String {
        let mut record = self.engine.record();
        // A count is no result until the player has agreed to it.
        record.result = self.result;
        record.info.extend(self.date.clone().map(|date| ("DT".into(), date)));
        if self.is_practice && !record.info.iter().any(says_practice) {
            let comments = record.info.extract_if(.., |(property, _)| property == "GC");
            let lines: Vec<_> = comments.map(|(_, text)| text).chain([PRACTICE.into()]).collect();
            record.info.push(("GC".into(), lines.join("\n")));
        }
        file::name_players(&mut record, self.human, self.name.as_deref(), self.strength);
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

    pub(crate) fn set_strength(&mut self, strength: Strength) -> Result<(), Error> {
        let mut settings = self.engine.settings().clone();
        settings.rank = strength.rank()?;
        self.engine.configure(settings)?;
        self.strength = strength;
        self.is_practice |= self.game().turns().len() > 1;
        Ok(())
    }

    /// Adds a finished game against a rank to the results, and returns what to tell the player.
    pub(crate) fn record_result(&self) -> Option<String> {
        let (game, path) = (self.game(), self.results.as_ref()?);
        let is_telling =
            !self.is_practice && game.turns().len() >= game.size().area() / TELLING_SHARE;
        let winner = self.result.filter(|_| is_telling)?.winner()?;
        let rank = self.engine.settings().rank?;
        let played = Played::new(game, self.human, rank, winner == self.human);
        let failure =
            |error| format!("Warning: the result is not kept in {}: {error}.", path.display());
        Some(results::record(path, &played).unwrap_or_else(failure))
    }

    pub(crate) fn human_moves(&mut self, mv: Move, spent: Duration) -> Result<(), Violation> {
        self.engine.game_mut().play(self.human, mv)?;
        self.undone.clear();
        self.is_touched = true;
        let mut clock = self.engine.clock(self.human);
        if clock.control() != TimeControl::Unlimited {
            clock.charge(spent);
            let (time, count) = clock.time_left();
            self.engine.set_time_left(self.human, time, count);
        }
        Ok(())
    }

    /// Has the engine settle on a network before its clock runs, and returns what it says of that.
    pub fn choose_network(&mut self) -> Vec<String> {
        self.engine.choose_network(self.human.opponent());
        self.engine.take_notices()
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
            Decision::Move(mv) => {
                if self.undone.pop() != Some(Turn { color, mv }) {
                    self.undone.clear();
                }
            }
        }
        (!is_interrupted()).then_some(decision)
    }

    /// Takes back up to `count` of the player's moves with all after them, and returns how many.
    pub(crate) fn undo(&mut self, count: usize) -> usize {
        let (count, mut done) = (count.min(self.moves_of_the_player()), 0);
        while done < count
            && let Some(turn) = self.engine.game_mut().undo()
        {
            done += usize::from(turn.color == self.human);
            self.undone.push(turn);
            (self.result, self.is_practice) = (None, true);
        }
        self.disputed_at.take_if(|&mut moves| moves > self.engine.game().turns().len());
        done
    }

    /// Plays up to `count` of them again with their replies, and returns how many.
    pub(crate) fn redo(&mut self, count: usize) -> usize {
        let mut done = 0;
        while let Some(Turn { color, mv }) =
            self.undone.pop_if(|turn| done < count || turn.color != self.human)
        {
            // Stones that were set up in between are gone, and may have made room for this move.
            if self.engine.game_mut().force(color, mv).is_err() {
                self.undone.clear();
                break;
            }
            done += usize::from(color == self.human);
        }
        done
    }

    fn moves_of_the_player(&self) -> usize {
        self.game().turns().iter().filter(|turn| turn.color == self.human).count()
    }

    /// Takes back the engine's resignation, and keeps it from resigning again.
    pub(crate) fn play_to_the_end(&mut self) -> Result<(), Error> {
        let mut settings = self.engine.settings().clone();
        (settings.resign, self.result) = (false, None);
        Ok(self.engine.configure(settings)?)
    }

    /// Play goes on with the player, who has something to show.
    pub(crate) fn dispute(&mut self) {
        self.disputed_at = Some(self.game().turns().len());
        self.engine.game_mut().set_to_move(self.human);
    }

    pub(crate) fn end(&mut self, result: Outcome) {
        self.is_touched |= self.moves_of_the_player() > 0;
        self.result = Some(result);
    }
}

fn says_practice((property, text): &(String, String)) -> bool {
    property == "GC" && text.ends_with(PRACTICE)
}
