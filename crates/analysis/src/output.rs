//! The lines that go to the client, from any thread.

use std::io::{self, Write};

use parking_lot::Mutex;
use serde_json::{Value, json};

use crate::fields::Fault;

pub(crate) struct Output {
    /// After a write has failed, its error takes the writer's place.
    sink: Mutex<io::Result<Box<dyn Write + Send>>>,
}

impl Output {
    pub fn new(sink: impl Write + Send + 'static) -> Self {
        Self { sink: Mutex::new(Ok(Box::new(sink))) }
    }

    pub fn send(&self, object: &Value) {
        let line = format!("{object}\n");
        let mut sink = self.sink.lock();
        if let Ok(writer) = &mut *sink
            && let Err(error) = writer.write_all(line.as_bytes()).and_then(|()| writer.flush())
        {
            *sink = Err(error);
        }
    }

    pub fn refuse(&self, id: Option<&str>, fault: Fault) {
        let mut object = json!({ "error": fault.cause });
        for (key, value) in [("id", id), ("field", fault.field)] {
            value.into_iter().for_each(|value| object[key] = value.into());
        }
        self.send(&object);
    }

    pub fn is_closed(&self) -> bool {
        self.sink.lock().is_err()
    }

    /// Why writing failed, unless the client simply went away.
    pub fn finish(self) -> io::Result<()> {
        match self.sink.into_inner() {
            Err(error) if error.kind() != io::ErrorKind::BrokenPipe => Err(error),
            _ => Ok(()),
        }
    }
}
