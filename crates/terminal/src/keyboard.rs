//! Lines from the keyboard or a pipe. They are read on a thread, so that a clock can run meanwhile.

use std::io;
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, Sender};
use std::thread;
use std::time::Duration;

use rustyline::{Config, DefaultEditor};
use tengen_io::{Line, read_line};

pub(crate) const LONGEST_LINE: usize = 4096;

pub(crate) enum Input {
    Line(Line),
    NoneYet,
    Ended,
}

pub(crate) struct Keyboard {
    lines: Receiver<Line>,
    /// Sends prompts to the line editor, if there is one, which reads a line for each.
    prompts: Option<Sender<String>>,
    /// The terminal's modes, to restore if the game ends while the editor has it in raw mode.
    #[cfg(unix)]
    modes: Option<rustix::termios::Termios>,
}

impl Keyboard {
    pub fn open(with_editing: bool) -> io::Result<Self> {
        let (sender, lines) = mpsc::sync_channel(16);
        let (prompts, asked) = mpsc::channel::<String>();
        let config = Config::builder().auto_add_history(true).bracketed_paste(false).build();
        let editor = with_editing.then(|| DefaultEditor::with_config(config).ok()).flatten();
        let keyboard = Self {
            lines,
            prompts: editor.is_some().then_some(prompts),
            #[cfg(unix)]
            modes: editor.as_ref().and_then(|_| rustix::termios::tcgetattr(io::stdin()).ok()),
        };
        thread::Builder::new().name("input".into()).spawn(move || match editor {
            Some(mut editor) => {
                let typed = asked.iter().map_while(|prompt| editor.readline(&prompt).ok());
                typed
                    .map(|text| Line { is_too_long: text.len() > LONGEST_LINE, text })
                    .try_for_each(|line| sender.send(line))
            }
            None => std::iter::from_fn(|| read_line(&mut io::stdin().lock(), LONGEST_LINE).ok()?)
                .try_for_each(|line| sender.send(line)),
        })?;
        Ok(keyboard)
    }

    /// Returns whether an editor shows the prompt.
    pub fn ask(&self, prompt: &str) -> bool {
        self.prompts.as_ref().is_some_and(|prompts| prompts.send(prompt.into()).is_ok())
    }

    pub fn read(&self, patience: Duration) -> Input {
        match self.lines.recv_timeout(patience) {
            Ok(line) => Input::Line(line),
            Err(RecvTimeoutError::Timeout) => Input::NoneYet,
            Err(RecvTimeoutError::Disconnected) => Input::Ended,
        }
    }
}

#[cfg(unix)]
impl Drop for Keyboard {
    fn drop(&mut self) {
        if let Some(modes) = &self.modes {
            let _ = rustix::termios::tcsetattr(
                io::stdin(),
                rustix::termios::OptionalActions::Now,
                modes,
            );
        }
    }
}
