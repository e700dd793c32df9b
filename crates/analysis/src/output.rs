//! The lines that go to the client, from any thread.
//!
//! They wait here until the client reads them, since it may write all its queries first.

use std::io::{self, Write};

use parking_lot::{Condvar, Mutex};
use serde_json::{Value, json};

use crate::fields::Fault;

/// With more bytes than this unread, searches rest.
const SEARCH_BACKLOG: usize = 4 << 20;
/// With more than this unread, no further request is read.
const REQUEST_BACKLOG: usize = 256 << 20;

#[derive(Default)]
pub(crate) struct Output {
    state: Mutex<State>,
    changed: Condvar,
}

#[derive(Default)]
struct State {
    waiting: String,
    /// The bytes that are waiting or being written.
    backlog: usize,
    has_ended: bool,
    is_closed: bool,
}

impl Output {
    pub fn send(&self, object: &Value) {
        let line = format!("{object}\n");
        let mut state = self.state.lock();
        if !state.is_closed {
            state.waiting += &line;
            state.backlog += line.len();
            self.changed.notify_all();
        }
    }

    pub fn refuse(&self, id: Option<&str>, fault: Fault) {
        let mut object = json!({ "error": fault.cause });
        for (key, value) in [("id", id), ("field", fault.field)] {
            if let Some(value) = value {
                object[key] = value.into();
            }
        }
        self.send(&object);
    }

    /// Waits until there is room for more answers. False if nobody is listening any more.
    pub fn await_room_for_answers(&self) -> bool {
        self.await_backlog(SEARCH_BACKLOG)
    }

    /// The same for what a request may draw at once.
    pub fn await_room_for_echoes(&self) -> bool {
        self.await_backlog(REQUEST_BACKLOG)
    }

    fn await_backlog(&self, most: usize) -> bool {
        let mut state = self.state.lock();
        self.changed.wait_while(&mut state, |state| state.backlog > most && !state.is_closed);
        !state.is_closed
    }

    /// Nothing more will be sent.
    pub fn end(&self) {
        self.state.lock().has_ended = true;
        self.changed.notify_all();
    }

    /// Writes all that is sent until the end. A client that simply went away is no error.
    pub fn write_to(&self, mut sink: impl Write) -> io::Result<()> {
        loop {
            let mut state = self.state.lock();
            self.changed
                .wait_while(&mut state, |state| state.waiting.is_empty() && !state.has_ended);
            let lines = std::mem::take(&mut state.waiting);
            drop(state);
            if lines.is_empty() {
                return Ok(());
            }
            let written = sink.write_all(lines.as_bytes()).and_then(|()| sink.flush());
            let mut state = self.state.lock();
            state.backlog -= lines.len();
            state.is_closed = written.is_err();
            self.changed.notify_all();
            match written {
                Err(error) if error.kind() == io::ErrorKind::BrokenPipe => return Ok(()),
                other => other?,
            }
        }
    }
}
