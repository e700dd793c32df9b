//! A drill in the terminal: typed lines become its commands, and its events become text.

use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::time::Duration;

use tengen_board::Size;
use tengen_io::printable;
use tengen_session::Session;
use tengen_session::drill::{Command, Drill, Ending, Event, Outcome};
use tengen_session::wire::Vertex;

use super::diagram::diagram;
use crate::Error;
use crate::command::Command as Typed;
use crate::keyboard::Input;
use crate::terminal::Terminal;

const HELP: &str = "Type a move such as D4, or: pass, undo, hint, next, drop, quit.";
/// Ctrl-C is looked at this often while the person thinks.
const TICK: Duration = Duration::from_millis(50);

/// Runs a drill on stdin and stdout, until it is over or the person leaves. Each outcome is handed
/// over at once, to `remember`.
///
/// # Errors
/// If the keyboard cannot be read, or the screen cannot be written.
pub fn drill(
    mut session: Drill,
    mut remember: impl FnMut(Outcome),
    interrupted: &AtomicBool,
) -> Result<(), Error> {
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
            if let Some(text) = text(event) {
                terminal.write(&printable(format_args!("{text}\n")));
            }
        }
        // The verdict stays on the screen, so there is no need to wait.
        if matches!(events.last(), Some(Event::Ended(_))) {
            session.handle(Command::Next);
        }
        for outcome in session.take_outcomes() {
            remember(outcome);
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

/// A drill takes some of a game's commands, `next` and `drop`. The error is what to tell the person.
fn parse(line: &str, size: Size) -> Result<Command, String> {
    match line.trim().to_lowercase().as_str() {
        "next" | "skip" => return Ok(Command::GiveUp),
        "drop" => return Ok(Command::Drop),
        _ => {}
    }
    match Typed::parse(line, size)? {
        Typed::Move(mv) => Ok(Command::Play { vertex: Vertex::new(size, mv) }),
        Typed::Undo(count) => Ok(Command::Undo { count }),
        Typed::Hint => Ok(Command::Hint),
        Typed::Resign => Ok(Command::GiveUp),
        Typed::Quit => Ok(Command::Quit),
        _ => Err(HELP.into()),
    }
}

fn text(event: &Event) -> Option<String> {
    Some(match event {
        Event::Problem { number, of, title, warnings } => {
            let warnings = warnings.iter().map(|warning| format!("\nWarning: {warning}"));
            format!("\nProblem {number} of {of}: {title}{}", warnings.collect::<String>())
        }
        Event::Skipped { number, reason } => {
            format!("\nProblem {number}\nIt is skipped: {reason}.")
        }
        Event::Question { position, task: text, .. }
        | Event::Ended(Ending { position, text, .. }) => {
            format!("{}{text}", diagram(position, &[]))
        }
        Event::Played { .. } => return None,
        Event::Reply { vertex } => format!("Tengen plays {vertex}."),
        // Indented, so that a file's words cannot pass for Tengen's verdict.
        Event::Comment { text } => {
            text.lines().map(|line| format!("  | {line}")).collect::<Vec<_>>().join("\n")
        }
        Event::Remark { text } | Event::Hint { text, .. } | Event::Refused { reason: text } => {
            text.clone()
        }
        Event::Score { solved, failed, unjudged: 0 } => {
            format!("\nYou solved {solved} of {}.", solved + failed)
        }
        Event::Score { solved, failed, unjudged } => format!(
            "\nYou solved {solved} of {}.\nTengen could not judge {unjudged} more for certain.",
            solved + failed
        ),
    })
}
