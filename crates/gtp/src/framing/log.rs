//! The record of an exchange.

use std::fs::File;
use std::io::{self, Write};
use std::path::Path;
use std::process;
use std::sync::Arc;
use std::time::SystemTime;

const FORMAT_VERSION: u32 = 1;

/// Where the exchange is recorded, with times. The default records nothing.
#[derive(Clone, Debug, Default)]
pub struct Log(Option<Arc<File>>);

impl Log {
    /// Appends to the file, so that a restarted engine, or several at once, lose nothing.
    ///
    /// # Errors
    /// If the file cannot be written.
    pub fn open(path: &Path) -> io::Result<Self> {
        let mut file = File::options().create(true).append(true).open(path)?;
        let header = format!("Tengen {}, log format {FORMAT_VERSION}", env!("CARGO_PKG_VERSION"));
        file.write_all(entry('#', &header).as_bytes())?;
        Ok(Self(Some(Arc::new(file))))
    }

    pub(crate) fn record(&self, mark: char, text: &str) {
        if let Some(mut file) = self.0.as_deref() {
            // A full disk is no reason to lose the game in progress.
            let _ = file.write_all(entry(mark, text).as_bytes());
        }
    }
}

fn entry(mark: char, text: &str) -> String {
    let (time, id) = (humantime::format_rfc3339_millis(SystemTime::now()), process::id());
    let lines = text.strip_suffix('\n').unwrap_or(text).split('\n');
    lines.map(|line| format!("{time} {id} {mark} {line}\n")).collect()
}
