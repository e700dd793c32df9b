//! The conversation: what the player is shown and asked, and what their answers do.

use std::ops::ControlFlow;
use std::path::Path;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::time::{Duration, Instant};

use tengen_board::{Color, Move};
use tengen_engine::{Decision, Task, Verdict};
use tengen_game::Outcome;

use crate::command::{Command, HELP};
use crate::picture::{Overlay, clocks, picture};
use crate::session::Phase;
use crate::terminal::{Input, LONGEST_LINE, Terminal};
use crate::{Error, Session};

const WELCOME: &str = "Type a move such as D4, or: pass, undo, hint, score, resign, quit, help.";
const HINT_TIME: Duration = Duration::from_secs(2);
/// How often the clock and Ctrl-C are looked at while the player thinks.
const TICK: Duration = Duration::from_millis(50);

struct Dialogue<'a> {
    session: Session,
    terminal: Terminal,
    interrupted: &'a AtomicBool,
    /// For the next screen only.
    news: Vec<String>,
    overlay: Overlay,
    turn_began: Instant,
}

/// Plays on stdin and stdout until the game is over, the player leaves or `interrupted` is set. The
/// game is saved after every move.
///
/// # Errors
/// If the game cannot be saved at the end. It is then printed instead.
pub fn play(mut session: Session, interrupted: &AtomicBool) -> Result<(), Error> {
    let mut news: Vec<_> =
        session.warnings.drain(..).map(|text| format!("Warning: {text}")).collect();
    news.push(WELCOME.into());
    let terminal = Terminal::open().map_err(Error::Input)?;
    let (overlay, turn_began) = (Overlay::default(), Instant::now());
    let mut dialogue = Dialogue { session, terminal, interrupted, news, overlay, turn_began };
    while dialogue.step().is_continue() {
        if let Err(error) = dialogue.keep() {
            dialogue.news.push(format!("Warning: {error}. Try: save FILE"));
        }
    }
    dialogue.take_leave()
}

impl Dialogue<'_> {
    fn step(&mut self) -> ControlFlow<()> {
        match self.session.phase() {
            Phase::EngineMoves => self.await_engine(),
            Phase::HumanMoves => self.ask("Your move> "),
            Phase::Counting => {
                let verdict = self.session.engine.verdict();
                self.news.push(format!(
                    "{} {}",
                    self.count(&verdict),
                    self.result(verdict.outcome())
                ));
                self.overlay.verdict = Some(verdict);
                self.ask("Do you agree? yes, or no to play on> ")
            }
            Phase::Over(result) => {
                self.news.push(self.result(result));
                self.show("");
                ControlFlow::Break(())
            }
        }
    }

    fn await_engine(&mut self) -> ControlFlow<()> {
        // What there is to say must outlast this passing screen.
        let news = std::mem::take(&mut self.news);
        self.show("Tengen is thinking...\n");
        self.news = news;
        let Some(decision) = self.session.engine_moves(|| self.interrupted.load(Relaxed)) else {
            return ControlFlow::Break(());
        };
        self.news.push(match decision {
            Decision::Move(Move::Pass) => "Tengen passes.".into(),
            Decision::Move(mv) => {
                format!("Tengen plays {}.", self.session.game().size().vertex(mv))
            }
            Decision::Resign => "Tengen resigns.".into(),
        });
        self.turn_began = Instant::now();
        ControlFlow::Continue(())
    }

    fn ask(&mut self, prompt: &str) -> ControlFlow<()> {
        self.show(prompt);
        let mut shown = clocks(&self.session, self.running());
        loop {
            let input = self.terminal.read(TICK);
            let allowed = self.session.engine.clock(self.session.human).time_to_flag();
            if self.interrupted.load(Relaxed) {
                return ControlFlow::Break(());
            } else if allowed.is_some_and(|allowed| self.running() > allowed) {
                self.session.end(Outcome::Time(self.session.human.opponent()));
                return ControlFlow::Continue(());
            }
            match input {
                Input::Line(line) if line.is_too_long => {
                    self.news.push(format!("A line may have at most {LONGEST_LINE} bytes."));
                    return ControlFlow::Continue(());
                }
                Input::Line(line) => return self.answer(&line.text),
                Input::Ended => return ControlFlow::Break(()),
                Input::NoneYet => {
                    let now = clocks(&self.session, self.running());
                    now.iter()
                        .filter(|_| now != shown)
                        .for_each(|text| self.terminal.update_line_above(text));
                    shown = now;
                }
            }
        }
    }

    fn answer(&mut self, line: &str) -> ControlFlow<()> {
        match Command::parse(line, self.session.game().size()) {
            Ok(Command::Quit) => return ControlFlow::Break(()),
            Ok(command) => {
                let reply = self.obey(command);
                self.news.extend(reply);
            }
            Err(advice) => self.news.push(advice),
        }
        ControlFlow::Continue(())
    }

    /// Returns what there is to say about it.
    fn obey(&mut self, command: Command) -> Option<String> {
        let is_counting = self.session.phase() == Phase::Counting;
        match command {
            Command::Accept if is_counting => {
                let verdict = self.session.engine.verdict();
                self.session.end(verdict.outcome());
                let count = self.count(&verdict);
                self.overlay.verdict = Some(verdict);
                Some(count)
            }
            Command::Resume if is_counting => {
                self.session.dispute();
                self.turn_began = Instant::now();
                Some("Play goes on. Two more passes bring a new count.".into())
            }
            Command::Move(_) if is_counting => Some("To play on, first answer no.".into()),
            Command::Accept | Command::Resume => {
                Some("The game is counted after two passes.".into())
            }
            Command::Move(mv) => {
                let refusal = self.session.human_moves(mv, self.running()).err()?;
                Some(format!(
                    "{} is not allowed: {refusal}.",
                    self.session.game().size().vertex(mv)
                ))
            }
            Command::Undo if self.session.undo() => {
                self.turn_began = Instant::now();
                Some("Your last move is taken back.".into())
            }
            Command::Undo => Some("You have no move to take back.".into()),
            Command::Hint => self.hint(),
            Command::Score => {
                let verdict = self.session.engine.verdict();
                let count = self.count(&verdict);
                self.overlay.verdict = Some(verdict);
                Some(format!("A rough estimate: {count}"))
            }
            Command::Level(level) => {
                self.session.set_level(level).err().map(|error| format!("No change: {error}."))
            }
            Command::Save(path) => Some(self.save(path.as_deref())),
            Command::Resign => {
                self.session.end(Outcome::Resignation(self.session.human.opponent()));
                None
            }
            Command::Help => Some(HELP.into()),
            Command::Nothing | Command::Quit => None,
        }
    }

    fn save(&mut self, path: Option<&Path>) -> String {
        let saved = match path {
            Some(path) => self.session.save_as(path),
            None => self.session.save().map(|note| self.news.extend(note)),
        };
        match saved {
            Ok(()) => format!("The game is kept in {}.", self.session.file.path.display()),
            Err(error) => format!("Not saved: {error}."),
        }
    }

    fn hint(&mut self) -> Option<String> {
        self.terminal.write("Tengen is thinking...\n");
        let settings = self.session.engine.settings();
        let (playouts, time) =
            (settings.playouts.unwrap_or(u64::MAX), settings.move_time.unwrap_or(HINT_TIME));
        // A study of its own leaves the engine's tree and level alone.
        let mut study =
            self.session.engine.study(self.session.game(), &Task::new(self.session.human));
        study.advance(playouts, time.min(HINT_TIME));
        let analysis = study.analysis();
        let best = analysis.best()?;
        self.overlay.hint = best.mv.point();
        let (vertex, percent) = (analysis.size.vertex(best.mv), 100.0 * best.win_rate);
        Some(format!(
            "Hint: {vertex}, which gives you {percent:.0}% and a lead of {:+.1}.",
            best.score_lead
        ))
    }

    fn count(&self, verdict: &Verdict) -> String {
        let [black, white] = Color::BOTH.map(|color| verdict.count().points(color));
        format!("Black has {black} points, White {white} {:+}.", self.session.game().white_bonus())
    }

    fn result(&self, result: Outcome) -> String {
        let winner = match result.winner() {
            Some(color) if color == self.session.human => "You win",
            Some(_) => "Tengen wins",
            None if result == Outcome::Draw => return "The game is a draw.".into(),
            None => return "The game has no result.".into(),
        };
        let how = match result {
            Outcome::Points(_, points) => format!("by {points} points"),
            Outcome::Time(_) => "on time".into(),
            _ => "by resignation".into(),
        };
        format!("{winner} {how} ({result}).")
    }

    /// The time of the player's present move. The clock stands while the game is counted.
    fn running(&self) -> Duration {
        if self.session.phase() == Phase::HumanMoves {
            self.turn_began.elapsed()
        } else {
            Duration::ZERO
        }
    }

    fn show(&mut self, prompt: &str) {
        let board =
            picture(&self.session, &std::mem::take(&mut self.overlay), self.terminal.in_color);
        let clocks = clocks(&self.session, self.running());
        let lines = self.news.drain(..).chain(clocks);
        let lines: String = lines.map(|line| line + "\n").collect();
        self.terminal.show(&format!("{board}{lines}{prompt}"));
    }

    /// Saves the game, unless the player has only looked at it.
    fn keep(&mut self) -> Result<(), Error> {
        if self.session.has_unsaved_play() {
            let note = self.session.save()?;
            self.news.extend(note);
        }
        Ok(())
    }

    fn take_leave(mut self) -> Result<(), Error> {
        if let Err(error) = self.keep() {
            let text = self.session.text();
            self.terminal.write(&format!("\nThe game, as SGF:\n{text}"));
            return Err(error);
        }
        self.news.iter().for_each(|line| self.terminal.write(&format!("\n{line}")));
        let path = self.session.file.path.display().to_string();
        let path = if path.contains(' ') { format!("\"{path}\"") } else { path };
        self.terminal.write(&match self.session.phase() {
            _ if !self.session.file.is_written() => "\n".into(),
            Phase::Over(_) => {
                format!("\nThe game is saved. To see where it turned: tengen review {path}\n")
            }
            _ => format!("\nThe game is saved. To go on with it: tengen play {path}\n"),
        });
        Ok(())
    }
}
