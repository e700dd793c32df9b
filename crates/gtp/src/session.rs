//! One conversation with a controller.

use std::io::{self, Read, Write};
use std::ops::ControlFlow;

use tengen_engine::Engine;

use crate::arguments::Arguments;
use crate::commands;
use crate::failure::Failure;
use crate::framing::{Input, Line, Log, Output, Stderr};

/// How the engine presents itself.
#[derive(Clone, Debug)]
pub struct Options {
    /// The reply to `name`.
    pub name: String,
    /// The reply to `version`.
    pub version: String,
    /// If set, a summary of every move's search goes to stderr after this prefix.
    pub commentary: Option<String>,
    /// Where the exchange is recorded.
    pub log: Log,
}

/// Everything that a command can reach.
pub(crate) struct Session {
    pub engine: Engine,
    pub options: Options,
    pub input: Input,
    pub output: Output,
    pub stderr: Stderr,
    /// Whether GoGui is listening on stderr for graphics.
    pub live_graphics: bool,
    pub quitting: bool,
}

/// Answers commands until `quit`, the end of `input`, or the closing of `output`.
///
/// # Errors
/// If a thread cannot be started, or writing fails for another reason than a closed pipe.
pub fn serve(
    engine: Engine,
    options: Options,
    input: impl Read + Send + 'static,
    output: impl Write + 'static,
    stderr: impl Write + Send + 'static,
) -> io::Result<()> {
    let mut session = Session {
        engine,
        input: Input::spawn(input, options.log.clone())?,
        output: Output::new(output, options.log.clone()),
        stderr: Stderr::spawn(stderr)?,
        options,
        live_graphics: false,
        quitting: false,
    };
    let outcome = session.run();
    session.stderr.close();
    outcome.or_else(|error| match error.kind() {
        io::ErrorKind::BrokenPipe | io::ErrorKind::ConnectionReset => Ok(()),
        _ => Err(error),
    })
}

impl Session {
    fn run(&mut self) -> io::Result<()> {
        while !self.quitting {
            if !self.input.has_news() {
                self.engine.ponder(|_| stop_if(self.input.has_news()));
            }
            let Some(line) = self.input.next() else { break };
            self.answer(line)?;
        }
        Ok(())
    }

    fn answer(&mut self, line: Line) -> io::Result<()> {
        let Some(request) = line.request else { return Ok(()) };
        self.output.begin(&request.id);
        let reply = match commands::find(&request.name) {
            _ if line.truncated => Err(Failure::Syntax("the line is too long".into())),
            Some(run) => run(self, Arguments::new(&request.arguments)),
            None => Err(Failure::UnknownCommand),
        };
        self.stderr.settle();
        let reply = reply.map_err(|failure| failure.to_string());
        self.output.finish(reply.as_deref().map_err(String::as_str))
    }

    /// Tells whoever reads stderr or the log about something that was accepted all the same.
    pub fn warn(&self, warning: impl std::fmt::Display) {
        let warning = format!("Warning: {warning}");
        self.options.log.record('!', &warning);
        self.stderr.say(&warning);
    }
}

pub(crate) fn stop_if(stop: bool) -> ControlFlow<()> {
    if stop { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
}
