//! One conversation with a controller.

use std::io::{self, Read, Write};
use std::ops::ControlFlow;

use tengen_engine::Engine;
use tengen_parameters::Parameters;

use crate::arguments::Arguments;
use crate::commands::{self, Printed, Remembered};
use crate::failure::Failure;
use crate::framing::{Input, LONGEST_LINE, Line, Log, Output, Stderr};

/// How the engine presents itself.
#[derive(Clone, Debug, Default)]
pub struct Options {
    /// The reply to `name`.
    pub name: String,
    /// The reply to `version`.
    pub version: String,
    /// If set, a summary of every move's search goes to stderr after this prefix.
    pub commentary: Option<String>,
    /// Where the exchange is recorded.
    pub log: Log,
    /// Whether `kgs-chat` is listed. It is answered in any case.
    pub lists_chat: bool,
    /// The parameters that are not among the engine's settings.
    pub parameters: Parameters,
}

/// Everything that a command can reach.
pub(crate) struct Session {
    pub engine: Engine,
    pub options: Options,
    pub input: Input,
    pub output: Output,
    pub stderr: Stderr,
    /// Whether a reading command marks an estimate in its reply.
    pub reports_uncertainty: bool,
    pub quitting: bool,
    /// What followed the arguments of the command in hand.
    pub comment: String,
    pub printed: Printed,
    pub last_search: Option<Remembered>,
    /// The last komi that was warned of.
    pub misjudged_komi: Option<f32>,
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
    let mut session = Session::new(engine, options, input, output, stderr)?;
    let outcome = session.run();
    session.stderr.close();
    outcome.or_else(|error| match error.kind() {
        io::ErrorKind::BrokenPipe | io::ErrorKind::ConnectionReset => Ok(()),
        _ => Err(error),
    })
}

impl Session {
    fn new(
        engine: Engine,
        options: Options,
        input: impl Read + Send + 'static,
        output: impl Write + 'static,
        stderr: impl Write + Send + 'static,
    ) -> io::Result<Self> {
        Ok(Self {
            engine,
            input: Input::spawn(input, options.log.clone())?,
            output: Output::new(output, options.log.clone()),
            stderr: Stderr::spawn(stderr)?,
            options,
            reports_uncertainty: false,
            quitting: false,
            comment: String::new(),
            printed: Printed::default(),
            last_search: None,
            misjudged_komi: None,
        })
    }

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
        self.comment = request.comment;
        let reply = match commands::find(&request.name) {
            _ if line.truncated => Err(Failure::Syntax(format!(
                "the line is too long: the limit is {LONGEST_LINE} bytes"
            ))),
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

#[cfg(test)]
mod tests {
    use std::time::Instant;

    use tengen_board::Size;
    use tengen_engine::Settings;
    use tengen_game::Game;

    use super::*;

    fn ponders_after(command: &str) -> bool {
        let mut settings = Settings::default();
        (settings.threads, settings.playouts, settings.ponder) = (1, Some(1), true);
        let engine = Engine::new(Game::new(Size::square(9).unwrap()), settings).unwrap();
        let mut session =
            Session::new(engine, Options::default(), io::empty(), io::sink(), io::sink()).unwrap();
        for text in ["genmove b", command] {
            session.answer(Line::new(text, false, Instant::now())).unwrap();
        }
        let mut has_pondered = false;
        session.engine.ponder(|_| {
            has_pondered = true;
            ControlFlow::Break(())
        });
        has_pondered
    }

    #[test]
    fn pondering_ends_with_the_game_or_its_time() {
        assert!(ponders_after("name") && ponders_after("kgs-chat game someone hello"));
        for command in ["kgs-game_over", "stop", "tengen-param ponder_time 0", "play w pass"] {
            assert!(!ponders_after(command), "{command}");
        }
    }
}
