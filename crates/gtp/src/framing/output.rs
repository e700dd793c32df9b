//! Replies, framed so that the fussiest client can read them.

use std::io::{self, Write};

use super::Log;

/// The only writer of the reply stream.
pub(crate) struct Output {
    sink: Box<dyn Write>,
    log: Log,
    id: String,
    streaming: bool,
    failure: Option<io::Error>,
}

impl Output {
    pub fn new(sink: impl Write + 'static, log: Log) -> Self {
        Self { sink: Box::new(sink), log, id: String::new(), streaming: false, failure: None }
    }

    /// Starts on the reply to the command with this id.
    pub fn begin(&mut self, id: &str) {
        id.clone_into(&mut self.id);
    }

    /// Sends the header now, for a reply whose lines follow one by one.
    pub fn open_stream(&mut self) {
        self.streaming = true;
        self.write(&format!("={}\n", self.id));
    }

    /// Sends one line of an open stream.
    pub fn stream(&mut self, line: &str) {
        if !line.is_empty() {
            self.write(&format!("{line}\n"));
        }
    }

    /// Sends the reply, or the rest of an open stream.
    ///
    /// # Errors
    /// If this or any earlier part of the reply could not be written.
    pub fn finish(&mut self, reply: Result<&str, &str>) -> io::Result<()> {
        let (Ok(text) | Err(text)) = reply;
        if std::mem::take(&mut self.streaming) {
            self.stream(text);
            self.write("\n");
        } else {
            self.write(&frame(if reply.is_ok() { '=' } else { '?' }, &self.id, text));
        }
        self.failure.take().map_or(Ok(()), Err)
    }

    /// Whether nobody is listening any more.
    pub fn is_closed(&self) -> bool {
        self.failure.is_some()
    }

    fn write(&mut self, text: &str) {
        if self.failure.is_none() {
            self.log.record('<', text);
            let written = self.sink.write_all(text.as_bytes()).and_then(|()| self.sink.flush());
            self.failure = written.err();
        }
    }
}

/// GoGui needs the space even before an empty text, and an empty line would end the reply.
fn frame(status: char, id: &str, text: &str) -> String {
    let mut lines = text.split(['\n', '\r']).map(str::trim_end);
    let mut reply = format!("{status}{id} {}\n", lines.next().unwrap_or_default());
    for line in lines.filter(|line| !line.is_empty()) {
        reply.extend([line, "\n"]);
    }
    reply + "\n"
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_reply_has_one_empty_line_and_no_trailing_blanks() {
        assert_eq!(frame('=', "7", ""), "=7 \n\n");
        assert_eq!(frame('?', "", "illegal move "), "? illegal move\n\n");
        assert_eq!(frame('=', "", "a\r\n\r\n \n b \n\n"), "= a\n b\n\n");
        assert_eq!(frame('=', "", "\n board"), "= \n board\n\n");
    }
}
