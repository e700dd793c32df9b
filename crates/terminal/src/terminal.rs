//! The keyboard and the screen, which may also be pipes.

use std::cell::OnceCell;
use std::io::{self, ErrorKind, IsTerminal, Write};
use std::time::Duration;

use console::Term;

use crate::Error;
use crate::keyboard::{Input, Keyboard};

/// The rows and columns of a terminal that does not tell its size.
const USUAL_SIZE: (u16, u16) = (24, 80);

pub(crate) struct Terminal {
    keyboard: Keyboard,
    /// Whether a person is watching, so that the screen may be redrawn.
    is_live: bool,
    pub in_color: bool,
    /// Why a write has failed, if one has.
    failure: OnceCell<io::Error>,
}

impl Terminal {
    pub fn open() -> io::Result<Self> {
        let is_dumb = std::env::var_os("TERM").is_some_and(|term| term == "dumb");
        let is_live = io::stdin().is_terminal() && Term::stdout().is_term() && !is_dumb;
        let is_plain = std::env::var_os("NO_COLOR").is_some_and(|value| !value.is_empty());
        Ok(Self {
            keyboard: Keyboard::open(is_live)?,
            is_live,
            in_color: console::colors_enabled() && !is_plain,
            failure: OnceCell::new(),
        })
    }

    /// The number of rows and of columns.
    pub fn size(&self) -> (usize, usize) {
        let (rows, columns) =
            Term::stdout().size_checked().filter(|_| self.is_live).unwrap_or(USUAL_SIZE);
        (rows.into(), columns.into())
    }

    /// Asks for the line that [`read`](Self::read) will bring.
    pub fn prompt(&self, prompt: &str) {
        if !self.keyboard.ask(prompt) {
            self.write(prompt);
        }
    }

    /// Waits this long for a line. Once stdout has failed the input counts as ended, since nobody
    /// can answer what they do not see.
    pub fn read(&self, patience: Duration) -> Input {
        if self.failure.get().is_some() {
            return Input::Ended;
        }
        self.keyboard.read(patience)
    }

    /// Replaces the screen, or on a pipe follows what came before.
    pub fn show(&self, text: &str) {
        if self.is_live {
            let _ = Term::stdout().clear_screen();
        } else {
            self.write("\n");
        }
        self.write(text);
    }

    /// Rewrites the line above the prompt, and leaves alone what the player is typing.
    pub fn update_line_above(&self, text: &str) {
        if self.is_live {
            self.write(&format!("\x1b7\x1b[A\r{text}\x1b[K\x1b8"));
        }
    }

    /// Prints text. A failure is reported only by [`close`](Self::close), so that the game is saved first.
    pub fn write(&self, text: &str) {
        let mut stdout = io::stdout();
        if let Err(error) = stdout.write_all(text.as_bytes()).and_then(|()| stdout.flush()) {
            let _ = self.failure.set(error);
        }
    }

    /// # Errors
    /// If something could not be written. A reader that has left is no failure.
    pub fn close(self) -> Result<(), Error> {
        match self.failure.into_inner() {
            Some(error) if error.kind() != ErrorKind::BrokenPipe => Err(Error::Output(error)),
            _ => Ok(()),
        }
    }
}
