//! The conversation: what the player is shown and asked, and what their answers do.

use std::ops::ControlFlow;
use std::path::Path;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::time::{Duration, Instant};

use tengen_board::{Move, PointMap};
use tengen_engine::Decision;
use tengen_game::Outcome;
use tengen_io::printable;

use crate::command::{Command, HELP};
use crate::counting::Counting;
use crate::keyboard::{Input, LONGEST_LINE};
use crate::picture::{Overlay, clocks, picture};
use crate::screen::Screen;
use crate::session::Phase;
use crate::teacher::{self, Teacher};
use crate::terminal::Terminal;
use crate::{Error, Session, words};

const WELCOME: &str = "Type a move such as D4, or: pass, undo, hint, score, resign, quit, help.";
const THINKING: &str = "Tengen is thinking...\n";
/// How often the clock and Ctrl-C are looked at while the player thinks.
const TICK: Duration = Duration::from_millis(50);

/// What the player has to answer with yes or no.
enum Question {
    /// Whether to take back the move that this warning is about.
    TakeBack(String),
    /// Whether to go on although the engine has resigned.
    PlayOn,
    Count(Box<Counting>),
}

struct Dialogue<'a> {
    session: Session,
    terminal: Terminal,
    interrupted: &'a AtomicBool,
    teacher: Teacher,
    question: Option<Question>,
    /// For the next screen only.
    news: Vec<String>,
    overlay: Overlay,
    turn_began: Instant,
}

/// Plays on stdin and stdout until the game is over, the player leaves or `interrupted` is set. The
/// game is saved after every move.
///
/// # Errors
/// If stdout cannot be written, or the game cannot be saved at the end. It is then printed instead.
pub fn play(mut session: Session, interrupted: &AtomicBool) -> Result<(), Error> {
    let mut news: Vec<_> =
        session.warnings.drain(..).map(|text| format!("Warning: {text}")).collect();
    news.push(WELCOME.into());
    let terminal = Terminal::open().map_err(Error::Input)?;
    let (overlay, turn_began) = (Overlay::default(), Instant::now());
    let mut dialogue = Dialogue {
        session,
        terminal,
        interrupted,
        teacher: Teacher::default(),
        question: None,
        news,
        overlay,
        turn_began,
    };
    while dialogue.step().is_continue() {
        if let Err(error) = dialogue.keep() {
            dialogue.news.push(format!("Warning: {error}. Try: save FILE"));
        }
    }
    dialogue.take_leave()
}

impl Dialogue<'_> {
    fn step(&mut self) -> ControlFlow<()> {
        match (&self.question, self.session.phase()) {
            (Some(Question::TakeBack(warning)), _) => {
                self.news.push(warning.clone());
                self.ask("Take it back? yes or no> ")
            }
            (Some(Question::PlayOn), _) => {
                self.ask("Play on, to practise finishing? yes, or no to take the win> ")
            }
            (Some(Question::Count(_)), _) => {
                self.show_count()
                    .into_iter()
                    .for_each(|result| self.news.push(words::result(result, self.session.human)));
                self.ask("Do you agree? yes, no to play on, or a stone to mark it dead or alive> ")
            }
            (None, Phase::EngineMoves) => self.await_engine(),
            (None, Phase::HumanMoves) => self.ask("Your move> "),
            (None, Phase::Counting) => {
                let verdict = self.session.engine.verdict();
                self.question =
                    Some(Question::Count(Box::new(Counting::new(self.session.game(), verdict))));
                ControlFlow::Continue(())
            }
            (None, Phase::Over(result)) => {
                self.news.push(words::result(result, self.session.human));
                self.show();
                ControlFlow::Break(())
            }
        }
    }

    /// Puts the count that is being asked about on the next screen, and returns its result.
    fn show_count(&mut self) -> Option<Outcome> {
        let (Some(Question::Count(counting)), game) = (&self.question, self.session.game()) else {
            return None;
        };
        let ((count, result), mut owners) = (counting.count(game), PointMap::default());
        for point in game.size().points() {
            let captor = game
                .board()
                .stone(point)
                .filter(|_| counting.is_dead(point))
                .map(|color| color.opponent());
            owners[point] = captor.or(count.owner(point));
        }
        self.overlay.owners = Some(owners);
        self.news.push(words::count(game, &count));
        Some(result)
    }

    fn await_engine(&mut self) -> ControlFlow<()> {
        // What there is to say must outlast this passing screen.
        let news = std::mem::take(&mut self.news);
        self.show();
        self.terminal.write(THINKING);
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
        self.question = (decision == Decision::Resign).then_some(Question::PlayOn);
        self.turn_began = Instant::now();
        ControlFlow::Continue(())
    }

    fn ask(&mut self, prompt: &str) -> ControlFlow<()> {
        self.show();
        self.terminal.prompt(prompt);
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
            Ok(command) => self.obey(command),
            Err(advice) => self.news.push(advice),
        }
        ControlFlow::Continue(())
    }

    fn obey(&mut self, command: Command) {
        let reply = match command {
            Command::Undo(count) => match self.session.undo(count) {
                0 => Some("You have no move to take back.".into()),
                1 => self.move_on("Your last move is taken back."),
                count => self.move_on(&format!("Your last {count} moves are taken back.")),
            },
            Command::Strength(strength) => match self.session.set_strength(strength) {
                Ok(()) => self.session.choose_network().pop(),
                Err(error) => Some(format!("No change: {error}.")),
            },
            Command::Save(path) => Some(self.save(path.as_deref())),
            Command::Resign if !matches!(self.question, Some(Question::PlayOn)) => {
                self.session.end(Outcome::Resignation(self.session.human.opponent()));
                self.move_on("")
            }
            Command::Help => Some(HELP.into()),
            Command::Nothing | Command::Quit => None,
            _ if self.question.is_some() => self.settle_question(command),
            _ => self.play_or_advise(command),
        };
        self.news.extend(reply);
    }

    /// Leaves any question behind, with this to say.
    fn move_on(&mut self, text: &str) -> Option<String> {
        (self.question, self.turn_began) = (None, Instant::now());
        (!text.is_empty()).then(|| text.into())
    }

    fn settle_question(&mut self, command: Command) -> Option<String> {
        match (self.question.as_mut()?, command) {
            (Question::TakeBack(_), Command::Yes) => {
                self.obey(Command::Undo(1));
                None
            }
            (Question::PlayOn, Command::Yes) => match self.session.play_to_the_end() {
                Ok(()) => self.move_on("Tengen plays on to the end."),
                Err(error) => Some(format!("No change: {error}.")),
            },
            (Question::TakeBack(_) | Question::PlayOn, Command::No) => self.move_on(""),
            (Question::Count(_), Command::Yes) => {
                self.show_count().into_iter().for_each(|result| self.session.end(result));
                self.move_on("")
            }
            (Question::Count(_), Command::No) => {
                self.session.dispute();
                self.move_on("Play goes on. Two more passes bring a new count.")
            }
            (Question::Count(_), Command::Score) => None,
            (Question::Count(counting), command @ (Command::Move(mv) | Command::Mark(mv, _))) => {
                let is_marked = mv.point().is_some_and(|stone| {
                    let is_dead = if let Command::Mark(_, is_dead) = command {
                        is_dead
                    } else {
                        !counting.is_dead(stone)
                    };
                    counting.mark(self.session.game(), stone, is_dead)
                });
                (!is_marked)
                    .then(|| "There is no stone to mark. To play on, first answer no.".into())
            }
            _ => Some("First answer yes or no.".into()),
        }
    }

    /// On the player's turn.
    fn play_or_advise(&mut self, command: Command) -> Option<String> {
        let (game, human) = (self.session.game(), self.session.human);
        if let Command::Move(mv) | Command::What(mv) = command
            && let Err(refusal) = game.check(human, mv)
        {
            return Some(format!("{} is not allowed: {refusal}.", game.size().vertex(mv)));
        }
        if matches!(command, Command::Hint | Command::Score | Command::What(_)) {
            self.session.is_practice |= command != Command::Score;
            self.terminal.write(THINKING);
        }
        let (text, overlay) = match command {
            Command::Move(mv) => return self.play(mv),
            Command::Redo(count) if self.session.redo(count) > 0 => return self.move_on(""),
            Command::Redo(_) => return Some("There is no move to play again.".into()),
            Command::Hint => self.teacher.hint(&self.session.engine),
            Command::Score => self.teacher.score(&self.session.engine),
            Command::What(mv) => teacher::judge(&self.session.engine, mv),
            _ => return Some("The game is counted after two passes.".into()),
        };
        self.overlay = overlay;
        Some(text)
    }

    fn play(&mut self, mv: Move) -> Option<String> {
        let before = self.session.teaches.then(|| self.session.game().clone());
        if let Err(refusal) = self.session.human_moves(mv, self.running()) {
            return Some(format!("That is not allowed: {refusal}."));
        }
        let before = before?;
        self.show();
        self.terminal.write(THINKING);
        self.question = teacher::warning(&self.session.engine, &before, mv).map(Question::TakeBack);
        None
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

    /// The time of the player's present move. The clock stands while the game is counted.
    fn running(&self) -> Duration {
        if self.session.phase() == Phase::HumanMoves {
            self.turn_began.elapsed()
        } else {
            Duration::ZERO
        }
    }

    fn show(&mut self) {
        let (board, panel) =
            picture(&self.session, &std::mem::take(&mut self.overlay), self.terminal.in_color);
        let news = self.news.drain(..).map(printable).collect();
        let clocks = clocks(&self.session, self.running());
        self.terminal.show(&Screen { board, panel, news, clocks }.fitted(self.terminal.size()));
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
        self.news.extend(self.session.record_result());
        if let Err(error) = self.keep() {
            let text = printable(self.session.text());
            self.terminal.write(&format!("\nThe game, as SGF:\n{text}"));
            return Err(error);
        }
        for line in &self.news {
            self.terminal.write(&format!("\n{}", printable(line)));
        }
        let path = printable(self.session.file.path.display());
        let path = if path.contains(' ') { format!("\"{path}\"") } else { path };
        self.terminal.write(&match self.session.phase() {
            _ if !self.session.file.is_written() => "\n".into(),
            Phase::Over(_) => {
                format!("\nThe game is saved. To see where it turned: tengen review {path}\n")
            }
            _ => format!("\nThe game is saved. To go on with it: tengen play {path}\n"),
        });
        self.terminal.close()
    }
}
