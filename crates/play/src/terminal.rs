//! The keyboard and the screen, which may also be pipes.

use std::io::{self, IsTerminal, Write};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError};
use std::thread;
use std::time::Duration;

use console::Term;
use tengen_io::{Line, read_line};

pub(crate) const LONGEST_LINE: usize = 4096;

pub(crate) enum Input {
    Line(Line),
    NoneYet,
    Ended,
}

pub(crate) struct Terminal {
    lines: Receiver<Line>,
    /// Whether a person is watching, so that the screen may be redrawn.
    is_live: bool,
    pub in_color: bool,
}

impl Terminal {
    pub fn open() -> io::Result<Self> {
        let (sender, lines) = mpsc::sync_channel(16);
        thread::Builder::new().name("input".into()).spawn(move || {
            std::iter::from_fn(|| read_line(&mut io::stdin().lock(), LONGEST_LINE).ok()?)
                .try_for_each(|line| sender.send(line))
        })?;
        let is_dumb = std::env::var_os("TERM").is_some_and(|term| term == "dumb");
        let is_live = io::stdin().is_terminal() && Term::stdout().is_term() && !is_dumb;
        let is_plain = std::env::var_os("NO_COLOR").is_some_and(|value| !value.is_empty());
        Ok(Self { lines, is_live, in_color: console::colors_enabled() && !is_plain })
    }

    pub fn read(&self, patience: Duration) -> Input {
        match self.lines.recv_timeout(patience) {
            Ok(line) => Input::Line(line),
            Err(RecvTimeoutError::Timeout) => Input::NoneYet,
            Err(RecvTimeoutError::Disconnected) => Input::Ended,
        }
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

    /// A screen that has gone is no reason to fail: the input ends too, and the game is saved.
    pub fn write(&self, text: &str) {
        let mut stdout = io::stdout();
        let _ = stdout.write_all(text.as_bytes()).and_then(|()| stdout.flush());
    }
}
