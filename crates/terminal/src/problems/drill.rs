//! A drill in the terminal: typed lines become its commands, and its events become text.

use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::time::Duration;

use tengen_board::{Color, Size};
use tengen_io::printable;
use tengen_session::Session;
use tengen_session::drill::{Advice, Aim, Command, Drill, Event, Grade, Refusal, Source};
use tengen_session::wire::Vertex;

use super::diagram::diagram;
use crate::Error;
use crate::command::Command as Typed;
use crate::keyboard::Input;
use crate::terminal::Terminal;

const HELP: &str = "Type a move such as D4, or: pass, undo, hint, next, quit.";
/// Ctrl-C is looked at this often while the person thinks.
const TICK: Duration = Duration::from_millis(50);

/// Runs a drill on stdin and stdout, until it is over or the person leaves.
///
/// # Errors
/// If the keyboard cannot be read, or the screen cannot be written.
pub fn drill(mut session: Drill, interrupted: &AtomicBool) -> Result<(), Error> {
    let terminal = Terminal::open().map_err(Error::Input)?;
    terminal.write(&format!("{HELP}\n"));
    // A question always comes before the first command, and brings its board.
    let mut size = Size::STANDARD;
    loop {
        let events = if interrupted.load(Relaxed) {
            session.handle(Command::Quit)
        } else if session.is_busy() {
            session.step()
        } else {
            session.handle(read_command(&terminal, size, interrupted))
        };
        for event in &events {
            if let Event::Question { position, .. } = event {
                size = position.size();
            }
            terminal.write(&printable(format_args!("{}\n", text(event))));
        }
        if matches!(events.last(), Some(Event::Score { .. })) {
            return terminal.close();
        }
    }
}

/// Asks until it gets a command. The person has quit if the input ends.
fn read_command(terminal: &Terminal, size: Size, interrupted: &AtomicBool) -> Command {
    terminal.prompt("Your move> ");
    while !interrupted.load(Relaxed) {
        match terminal.read(TICK) {
            Input::Line(line) => match parse(&line.text, size) {
                Ok(command) => return command,
                Err(complaint) => {
                    terminal.write(&format!("{complaint}\n"));
                    terminal.prompt("Your move> ");
                }
            },
            Input::Ended => break,
            Input::NoneYet => {}
        }
    }
    Command::Quit
}

/// A drill takes some of a game's commands, and `next`. The error is what to tell the person.
fn parse(line: &str, size: Size) -> Result<Command, String> {
    if ["next", "skip"].contains(&line.trim().to_lowercase().as_str()) {
        return Ok(Command::Next);
    }
    match Typed::parse(line, size)? {
        Typed::Move(mv) => Ok(Command::Play { vertex: Vertex::new(size, mv) }),
        Typed::Undo(count) => Ok(Command::Undo { count }),
        Typed::Hint => Ok(Command::Hint),
        Typed::Resign => Ok(Command::Next),
        Typed::Quit => Ok(Command::Quit),
        _ => Err(HELP.into()),
    }
}

fn text(event: &Event) -> String {
    match event {
        Event::Problem { number, warnings, comment } => {
            let warnings = warnings.iter().map(|warning| format!("\nWarning: {warning}"));
            let comment = comment.iter().map(|comment| format!("\n{comment}"));
            format!("\nProblem {number}{}", warnings.chain(comment).collect::<String>())
        }
        Event::Skipped { number, reason } => {
            format!("\nProblem {number}\nIt is skipped: {reason}.")
        }
        Event::Question { position, player, aim, group } => {
            let aim = if *aim == Aim::Save { "save" } else { "kill" };
            format!("{}{} to play and {aim} {group}.", diagram(position, &[]), Color::from(*player))
        }
        Event::Reply { vertex } => format!("Tengen plays {vertex}."),
        Event::Doubt => "Tengen doubts your move, but has no proof. Play on, or undo.".into(),
        Event::Hint { advice: Some(advice), .. } => format!("Hint: {}", with_source(advice)),
        Event::Hint { is_hopeless: true, .. } => "No move works here.".into(),
        Event::Hint { .. } => "Tengen found no move that works.".into(),
        Event::Ended { grade, position, group, conclusion, better } => {
            let outcome = match grade {
                Grade::Works => "Solved",
                Grade::Fails => "Failed",
                Grade::Likely => "That seems to work, but Tengen has no proof",
                Grade::Doubtful => "Tengen cannot tell whether that works",
            };
            let better = match better {
                Some(Advice { vertex, source: Source::Proof }) => {
                    format!("\nThe move was {vertex}.")
                }
                Some(advice) => format!("\nTry {}.", with_source(advice)),
                None => String::new(),
            };
            format!("{}{outcome}. {group}: {conclusion}.{better}", diagram(position, &[]))
        }
        Event::Refused { refusal } => match refusal {
            Refusal::Illegal { vertex, reason } => format!("{vertex} is not allowed: {reason}."),
            Refusal::NothingToUndo => "You have no move to take back.".into(),
            Refusal::NotYourTurn => "It is not your turn.".into(),
        },
        Event::Score { solved, failed, unjudged: 0 } => {
            format!("\nYou solved {solved} of {}.", solved + failed)
        }
        Event::Score { solved, failed, unjudged } => format!(
            "\nYou solved {solved} of {}.\nTengen could not judge {unjudged} more for certain.",
            solved + failed
        ),
    }
}

fn with_source(Advice { vertex, source }: &Advice) -> String {
    match source {
        Source::Proof => vertex.to_string(),
        Source::File => format!("{vertex} (the file's answer)"),
        Source::Estimate => format!("{vertex} (an estimate)"),
    }
}
