//! Remarks on stderr that can never hold up a move, even if nobody reads them.

use std::io::{self, Write};
use std::sync::Arc;
use std::sync::mpsc::{self, Sender};
use std::thread;
use std::time::Duration;

use parking_lot::{Condvar, Mutex};

/// Remarks beyond this many unwritten ones are dropped.
const BACKLOG: usize = 64;
const PATIENCE: Duration = Duration::from_millis(20);

/// Writes on a thread of its own, which is all that a full pipe can block.
pub(crate) struct Stderr {
    remarks: Sender<String>,
    unwritten: Arc<(Mutex<usize>, Condvar)>,
    /// The last wait was in vain, so there is no point in waiting again.
    stuck: bool,
}

impl Stderr {
    pub fn spawn(mut sink: impl Write + Send + 'static) -> io::Result<Self> {
        let (remarks, queue) = mpsc::channel::<String>();
        let unwritten = Arc::new((Mutex::new(0), Condvar::new()));
        let shared = Arc::clone(&unwritten);
        thread::Builder::new().name("stderr".into()).spawn(move || {
            for remark in queue {
                let _ = sink.write_all(remark.as_bytes());
                *shared.0.lock() -= 1;
                shared.1.notify_all();
            }
        })?;
        Ok(Self { remarks, unwritten, stuck: false })
    }

    pub fn say(&self, remark: &str) {
        let mut unwritten = self.unwritten.0.lock();
        if *unwritten < BACKLOG && self.remarks.send(format!("{remark}\n")).is_ok() {
            *unwritten += 1;
        }
    }

    /// Waits a moment for the remarks to be written: clients expect them before the reply.
    pub fn settle(&mut self) {
        let mut unwritten = self.unwritten.0.lock();
        if !self.stuck {
            self.unwritten.1.wait_while_for(&mut unwritten, |count| *count > 0, PATIENCE);
        }
        self.stuck = *unwritten > 0;
    }

    /// Gives the last remarks a fair chance before the process ends.
    pub fn close(self) {
        let mut unwritten = self.unwritten.0.lock();
        self.unwritten.1.wait_while_for(&mut unwritten, |count| *count > 0, 10 * PATIENCE);
    }
}
