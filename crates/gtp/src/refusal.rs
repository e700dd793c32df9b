//! A conversation with an engine that could not start.

use std::io::{self, Read, Write};

use crate::framing::{Input, Log, Output};

/// Answers every command but `quit` with `reason`. Most clients hide stderr, and show nothing at
/// all of an engine that exits, but they do show a failed command.
///
/// # Errors
/// If a thread cannot be started, or writing fails.
pub fn refuse(
    reason: &str,
    log: Log,
    input: impl Read + Send + 'static,
    output: impl Write + 'static,
) -> io::Result<()> {
    let mut input = Input::spawn(input, log.clone())?;
    let mut output = Output::new(output, log);
    while let Some(line) = input.next() {
        let Some(request) = line.request else { continue };
        output.begin(&request.id);
        if request.name == "quit" {
            return output.finish(Ok(""));
        }
        output.finish(Err(reason))?;
    }
    Ok(())
}
