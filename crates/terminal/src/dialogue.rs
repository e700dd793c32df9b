//! The conversation about a game: typed lines become the session's commands, and its events and
//! its state become screens.

use std::ops::ControlFlow;
use std::path::Path;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::time::Duration;

use tengen_io::printable;
use tengen_session::Session;
use tengen_session::game::{self, Advice, Event, GameSession, Phase, Question, State, Work};
use tengen_session::wire::Vertex;
use tengen_storage::{GameFile, SaveError};

use crate::command::{Command, HELP};
use crate::keyboard::{Input, LONGEST_LINE};
use crate::picture::{Overlay, clocks, picture};
use crate::screen::Screen;
use crate::terminal::Terminal;
use crate::{Error, words};

const WELCOME: &str = "Type a move such as D4, or: pass, undo, hint, score, resign, quit, help.";
const THINKING: &str = "Tengen is thinking...\n";
/// How often the clock and Ctrl-C are looked at while the player thinks.
const TICK: Duration = Duration::from_millis(50);

struct Dialogue<'a> {
    session: GameSession,
    file: GameFile,
    terminal: Terminal,
    interrupted: &'a AtomicBool,
    /// The sentences and the marks on the board that the next screen shows, and no later one.
    news: Vec<String>,
    overlay: Overlay,
}

/// Plays on stdin and stdout until the game is over, the player leaves or `interrupted` is set. The
/// game is saved after every move, and its result is added to the player's results.
///
/// # Errors
/// If stdout cannot be written, or the game cannot be saved at the end. It is then printed instead.
pub fn play(session: GameSession, file: GameFile, interrupted: &AtomicBool) -> Result<(), Error> {
    let mut news: Vec<_> =
        session.warnings().iter().map(|text| format!("Warning: {text}")).collect();
    news.push(WELCOME.into());
    let (terminal, overlay) = (Terminal::open().map_err(Error::Input)?, Overlay::default());
    let mut dialogue = Dialogue { session, file, terminal, interrupted, news, overlay };
    while dialogue.step().is_continue() {
        if let Err(error) = dialogue.save_changes() {
            dialogue.news.push(format!("Warning: {error}. Try: save FILE"));
        }
    }
    dialogue.send(game::Command::Quit);
    dialogue.take_leave()
}

impl Dialogue<'_> {
    fn step(&mut self) -> ControlFlow<()> {
        let State { work, question, phase, human, .. } = self.session.state();
        match (work, question, phase) {
            (Some(work), _, _) => self.await_work(work),
            (None, Some(Question::TakeBack(judgement)), _) => {
                self.news.push(words::judgement(&judgement, human.side));
                self.ask("Take it back? yes or no> ")
            }
            (None, Some(Question::PlayOn), _) => {
                self.ask("Play on, to practise finishing? yes, or no to take the win> ")
            }
            (None, Some(Question::Count(tally)), _) => {
                self.news.extend([words::count(&tally), words::result(tally.result, human.side)]);
                self.overlay.owners = Some(tally.owners);
                self.ask("Do you agree? yes, no to play on, or a stone to mark it dead or alive> ")
            }
            (None, None, Phase::Over { result }) => {
                self.news.push(words::result(result, human.side));
                self.show();
                ControlFlow::Break(())
            }
            (None, None, _) => self.ask("Your move> "),
        }
    }

    /// Reads no line meanwhile, so that what is typed ahead or piped in waits for its turn.
    fn await_work(&mut self, work: Work) -> ControlFlow<()> {
        if matches!(work, Work::Move | Work::Check) {
            // The news must outlast this passing screen.
            let news = std::mem::take(&mut self.news);
            self.show();
            self.news = news;
        }
        if work != Work::Verdict {
            self.terminal.write(THINKING);
        }
        while !self.interrupted.load(Relaxed) {
            if self.step_session() {
                return ControlFlow::Continue(());
            }
        }
        ControlFlow::Break(())
    }

    fn ask(&mut self, prompt: &str) -> ControlFlow<()> {
        // The first step starts the player's clock, which may also have run out since the last.
        if self.step_session() {
            return ControlFlow::Continue(());
        }
        self.show();
        self.terminal.prompt(prompt);
        let mut shown = clocks(&self.session.state());
        loop {
            let input = self.terminal.read(TICK);
            if self.interrupted.load(Relaxed) {
                return ControlFlow::Break(());
            } else if self.step_session() {
                return ControlFlow::Continue(());
            }
            match input {
                Input::Line(line) if line.is_too_long => {
                    self.news.push(format!("A line may have at most {LONGEST_LINE} bytes."));
                    return ControlFlow::Continue(());
                }
                Input::Line(line) => return self.obey(&line.text),
                Input::Ended => return ControlFlow::Break(()),
                Input::NoneYet => {
                    let now = clocks(&self.session.state());
                    if let Some(text) = &now
                        && now != shown
                    {
                        self.terminal.update_line_above(text);
                    }
                    shown = now;
                }
            }
        }
    }

    fn obey(&mut self, line: &str) -> ControlFlow<()> {
        let size = self.session.game().size();
        let at = |mv| Vertex::new(size, mv);
        let is_counting = matches!(self.session.state().question, Some(Question::Count(_)));
        match Command::parse(line, size) {
            Err(advice) => self.news.push(advice),
            Ok(Command::Quit) => return ControlFlow::Break(()),
            Ok(Command::Nothing) => {}
            Ok(Command::Help) => self.news.push(HELP.into()),
            Ok(Command::Save(path)) => self.save_on_request(path.as_deref()),
            // The next screen shows the count again.
            Ok(Command::Score) if is_counting => {}
            Ok(Command::Move(mv)) if is_counting => {
                self.send(game::Command::Mark { vertex: at(mv), dead: None });
            }
            Ok(Command::Mark(mv, is_dead)) => {
                self.send(game::Command::Mark { vertex: at(mv), dead: Some(is_dead) });
            }
            Ok(Command::Move(mv)) => self.send(game::Command::Play { vertex: at(mv) }),
            Ok(Command::What(mv)) => self.send(game::Command::Judge { vertex: at(mv) }),
            Ok(Command::Undo(moves)) => self.send(game::Command::Undo { moves }),
            Ok(Command::Redo(moves)) => self.send(game::Command::Redo { moves }),
            Ok(Command::Hint) => self.send(game::Command::Hint),
            Ok(Command::Score) => self.send(game::Command::Score),
            Ok(Command::Strength(strength)) => self.send(game::Command::SetStrength { strength }),
            Ok(Command::Resign) => self.send(game::Command::Resign),
            Ok(Command::Yes) => self.send(game::Command::Answer { yes: true }),
            Ok(Command::No) => self.send(game::Command::Answer { yes: false }),
        }
        ControlFlow::Continue(())
    }

    fn send(&mut self, command: game::Command) {
        let events = self.session.handle(command);
        self.note(events);
    }

    /// Returns whether anything has happened.
    fn step_session(&mut self) -> bool {
        let events = self.session.step();
        let has_news = !events.is_empty();
        if has_news {
            self.note(events);
        }
        has_news
    }

    /// Puts the events on the next screen.
    fn note(&mut self, events: Vec<Event>) {
        let human = self.session.state().human.side;
        for event in events {
            self.news.extend(words::event(&event, human));
            match event {
                Event::Hint { line, .. } => self.overlay.line = line,
                Event::Judgement(judgement) => self.overlay.line = judgement.line,
                Event::Score { owners, .. } => self.overlay.owners = Some(owners),
                Event::Agreed(tally) => self.overlay.owners = Some(tally.owners),
                _ => {}
            }
        }
    }

    fn show(&mut self) {
        let (state, overlay) = (self.session.state(), std::mem::take(&mut self.overlay));
        let size = self.session.game().size();
        let (board, panel) = picture(size, &state, &overlay, self.terminal.in_color);
        let news = self.news.drain(..).map(printable).collect();
        let screen = Screen { board, panel, news, clocks: clocks(&state) };
        self.terminal.show(&screen.fitted(self.terminal.size()));
    }

    fn save_on_request(&mut self, path: Option<&Path>) {
        let saved = match path {
            Some(path) => self.file.save_as(path, &self.session),
            None => self.save(),
        };
        self.news.push(match saved {
            Ok(()) => format!("The game is kept in {}.", self.file.path().display()),
            Err(error) => format!("Not saved: {error}."),
        });
    }

    fn save_changes(&mut self) -> Result<(), SaveError> {
        if self.file.is_behind(&self.session) { self.save() } else { Ok(()) }
    }

    fn save(&mut self) -> Result<(), SaveError> {
        if let Some(old) = self.file.save(&self.session)? {
            let (old, new) = (old.display(), self.file.path().display());
            let note = format!("Something else has changed {old}, so this game is now in {new}.");
            self.news.push(note);
        }
        Ok(())
    }

    fn keep_result(&mut self) {
        let (Some(game), Some(path)) = (self.session.graded(), tengen_storage::results_path())
        else {
            return;
        };
        match tengen_storage::add_result(&path, game) {
            Ok(games) => self.news.extend(Advice::after(&games).as_ref().map(words::advice)),
            Err(error) => {
                let path = path.display();
                self.news.push(format!("Warning: the result is not kept in {path}: {error}."));
            }
        }
    }

    fn take_leave(mut self) -> Result<(), Error> {
        self.keep_result();
        if let Err(error) = self.save_changes() {
            let text = printable(self.session.sgf());
            self.terminal.write(&format!("\nThe game, as SGF:\n{text}"));
            return Err(error.into());
        }
        for line in &self.news {
            self.terminal.write(&format!("\n{}", printable(line)));
        }
        let path = printable(self.file.path().display());
        let path = if path.contains(' ') { format!("\"{path}\"") } else { path };
        self.terminal.write(&match self.session.state().phase {
            _ if !self.file.is_written() => "\n".into(),
            Phase::Over { .. } => {
                format!("\nThe game is saved. To see where it turned: tengen review {path}\n")
            }
            _ => format!("\nThe game is saved. To go on with it: tengen play {path}\n"),
        });
        self.terminal.close()
    }
}
