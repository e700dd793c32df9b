//! Input, read on its own thread so that a search can see what has arrived.

use std::collections::VecDeque;
use std::io::{self, BufReader, Read};
use std::sync::mpsc::{self, Receiver, TryRecvError};
use std::thread;
use std::time::{Duration, Instant};

use tengen_io::read_line;

use super::{Log, Request};

/// Room for hundreds of thousands of moves on one line.
pub(crate) const LONGEST_LINE: usize = 4 << 20;
/// A controller that writes faster than we answer is made to wait beyond this many lines.
const READ_AHEAD: usize = 4096;
/// A `stop` or `quit` this soon after a search began is part of a script, not impatience.
const GRACE: Duration = Duration::from_millis(200);

/// A line as it arrived.
pub(crate) struct Line {
    /// `None` for a blank line or a comment.
    pub request: Option<Request>,
    /// The line was too long, and only its beginning was kept.
    pub truncated: bool,
    /// GoGui's `# interrupt`.
    interrupt: bool,
    arrived: Instant,
}

impl Line {
    pub fn new(text: &str, truncated: bool, arrived: Instant) -> Self {
        let interrupt = text.trim().strip_prefix('#').is_some_and(|c| c.trim() == "interrupt");
        Self { request: Request::parse(text), truncated, interrupt, arrived }
    }

    fn cuts_short(&self, began: Instant) -> bool {
        let stops = |request: &Request| matches!(request.name.as_str(), "stop" | "quit");
        self.interrupt || (self.arrived > began + GRACE && self.request.as_ref().is_some_and(stops))
    }
}

/// The lines that have arrived and are not yet answered.
pub(crate) struct Input {
    lines: Receiver<Line>,
    queue: VecDeque<Line>,
    ended: bool,
}

impl Input {
    pub fn spawn(source: impl Read + Send + 'static, log: Log) -> io::Result<Self> {
        let (sender, lines) = mpsc::sync_channel(READ_AHEAD);
        thread::Builder::new().name("input".into()).spawn(move || {
            let mut source = BufReader::new(source);
            // A read error counts as the end of input.
            while let Ok(Some(line)) = read_line(&mut source, LONGEST_LINE) {
                log.record('>', &line.text);
                if sender.send(Line::new(&line.text, line.is_too_long, Instant::now())).is_err() {
                    break;
                }
            }
        })?;
        Ok(Self { lines, queue: VecDeque::new(), ended: false })
    }

    /// Waits for the next line; `None` at the end of input.
    pub fn next(&mut self) -> Option<Line> {
        self.queue.pop_front().or_else(|| self.lines.recv().ok())
    }

    /// Whether a line is waiting or input has ended, either of which stops analysis.
    pub fn has_news(&mut self) -> bool {
        self.collect();
        self.ended || !self.queue.is_empty()
    }

    /// Like [`Self::has_news`], but waits up to `patience` for some.
    pub fn await_news(&mut self, patience: Duration) -> bool {
        if !self.has_news() {
            self.queue.extend(self.lines.recv_timeout(patience));
        }
        self.has_news()
    }

    /// Whether the controller wants the move of a search that started at `began` now.
    pub fn cuts_short(&mut self, began: Instant) -> bool {
        self.collect();
        let Some(index) = self.queue.iter().position(|line| line.cuts_short(began)) else {
            return false;
        };
        // An interrupt is spent on one command; `stop` and `quit` still need their replies.
        if self.queue[index].interrupt {
            self.queue.remove(index);
        }
        true
    }

    fn collect(&mut self) {
        while !self.ended && self.queue.len() < READ_AHEAD {
            match self.lines.try_recv() {
                Ok(line) => self.queue.push_back(line),
                Err(TryRecvError::Disconnected) => self.ended = true,
                Err(TryRecvError::Empty) => break,
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_a_late_stop_or_an_interrupt_cuts_a_search_short() {
        let began = Instant::now();
        let cuts = |text, after_ms| {
            Line::new(text, false, began + Duration::from_millis(after_ms)).cuts_short(began)
        };
        assert!(cuts("# interrupt", 0) && cuts("stop", 201) && cuts("9 quit", 201));
        assert!(!cuts("stop", 199) && !cuts("quit", 0));
        assert!(!cuts("protocol_version", 900) && !cuts("", 900) && !cuts("# remark", 900));
    }
}
