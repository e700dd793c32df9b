//! A child process that answers GTP commands, or is found not to. Knows no Go.

use std::io::{self, BufRead, BufReader, Read, Write};
use std::process::{ChildStderr, Command, Stdio};
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, Sender};
use std::thread;
use std::time::{Duration, Instant};

use crate::process_group::ProcessGroup;

/// No honest reply is this long; an engine that floods its output must not fill our memory.
const LONGEST_REPLY: u64 = 1 << 20;
/// How often a wait looks at the stop flag.
const POLL: Duration = Duration::from_millis(50);
/// How long a process may take to leave after `quit`, and to close its stderr after dying.
const EXIT_TIMEOUT: Duration = Duration::from_secs(1);

/// Why a command got no successful reply. Reads as the rest of a sentence about the engine.
#[derive(Debug, PartialEq, thiserror::Error)]
pub(crate) enum Fault {
    #[error("refused `{command}`: {reason}")]
    Refused { command: String, reason: String },
    #[error("{how} during `{command}`")]
    Crashed { command: String, how: String },
    #[error("did not answer `{command}` within {:.1} s", waited.as_secs_f64())]
    Silent { command: String, waited: Duration },
    #[error("was interrupted")]
    Interrupted,
}

/// A successful reply, and the wall time that it took.
#[derive(Debug)]
pub(crate) struct Reply {
    pub text: String,
    pub took: Duration,
}

enum Answer {
    Success(Reply),
    Failure(String),
    Flood,
}

pub(crate) struct Process<'a> {
    _group: ProcessGroup,
    commands: Sender<String>,
    answers: Receiver<Answer>,
    last_stderr_line: Receiver<String>,
    stop: &'a AtomicBool,
    /// False while a command is unanswered, after which no reply could be trusted.
    in_step: bool,
}

impl<'a> Process<'a> {
    /// Starts a command line, which is split like a shell's but not run by one.
    pub fn start(command_line: &str, stop: &'a AtomicBool) -> io::Result<Self> {
        let words = split(command_line)?;
        let (program, arguments) =
            words.split_first().ok_or_else(|| io::Error::other("the command is empty"))?;
        let mut command = Command::new(program);
        command.args(arguments).stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
        let mut group = ProcessGroup::start(command)?;
        let child = &mut group.child;
        let pipes = (child.stdin().take(), child.stdout().take(), child.stderr().take());
        let (Some(stdin), Some(stdout), Some(stderr)) = pipes else {
            unreachable!("all three streams were piped")
        };

        let (commands, inbox) = mpsc::channel();
        let (outbox, answers) = mpsc::channel();
        let (stderr_sender, last_stderr_line) = mpsc::channel();
        let process =
            Self { _group: group, commands, answers, last_stderr_line, stop, in_step: true };
        // Writing can block as well as reading, so both happen where a time limit can leave them.
        thread::Builder::new()
            .spawn(move || converse(stdin, BufReader::new(stdout), &inbox, &outbox))?;
        thread::Builder::new().spawn(move || stderr_sender.send(last_line(stderr)))?;
        Ok(process)
    }

    /// Whether the process can be given another command.
    pub fn is_usable(&self) -> bool {
        self.in_step
    }

    /// Sends one command and waits at most `timeout` for its reply.
    pub fn ask(&mut self, command: &str, timeout: Duration) -> Result<Reply, Fault> {
        let command = command.to_owned();
        let asked = Instant::now();
        self.in_step = false;
        // If nobody listens any more, the closed channel of answers says so below.
        let _ = self.commands.send(command.clone());
        loop {
            let answer = self.answers.recv_timeout(POLL);
            if self.stop.load(Ordering::Relaxed) {
                return Err(Fault::Interrupted);
            }
            self.in_step = matches!(answer, Ok(Answer::Success(_) | Answer::Failure(_)));
            return match answer {
                Ok(Answer::Success(reply)) => Ok(reply),
                Ok(Answer::Failure(reason)) => Err(Fault::Refused { command, reason }),
                Ok(Answer::Flood) => {
                    Err(Fault::Crashed { command, how: "flooded its output".into() })
                }
                Err(RecvTimeoutError::Disconnected) => Err(self.crash(command)),
                Err(RecvTimeoutError::Timeout) if asked.elapsed() < timeout => continue,
                Err(RecvTimeoutError::Timeout) => Err(Fault::Silent { command, waited: timeout }),
            };
        }
    }

    fn crash(&self, command: String) -> Fault {
        let words = self.last_stderr_line.recv_timeout(EXIT_TIMEOUT).unwrap_or_default();
        // A batch system signals every process of a job at once. That is no engine's fault, so
        // give our own signal the time to arrive.
        thread::sleep(POLL);
        if self.stop.load(Ordering::Relaxed) {
            return Fault::Interrupted;
        }
        let how = match words.as_str() {
            "" => "exited".to_owned(),
            words => format!("exited, saying \"{words}\","),
        };
        Fault::Crashed { command, how }
    }
}

impl Drop for Process<'_> {
    fn drop(&mut self) {
        if self.in_step && self.commands.send("quit".into()).is_ok() {
            // Its stderr closes when it has gone.
            let _ = self.last_stderr_line.recv_timeout(EXIT_TIMEOUT);
        }
    }
}

fn split(command_line: &str) -> io::Result<Vec<String>> {
    // On Windows a backslash belongs to a path.
    let backslash = if cfg!(windows) { r"\\" } else { r"\" };
    shell_words::split(&command_line.replace('\\', backslash)).map_err(io::Error::other)
}

/// Passes commands on and replies back until either side goes away.
fn converse(
    mut stdin: impl Write,
    mut stdout: impl BufRead,
    commands: &Receiver<String>,
    answers: &Sender<Answer>,
) -> Option<()> {
    for command in commands {
        let asked = Instant::now();
        stdin.write_all(format!("{command}\n").as_bytes()).ok()?;
        answers.send(read_answer(&mut stdout, asked)?).ok()?;
    }
    None
}

/// Reads one reply, skipping any banner or log lines before it. `None` at the end of the output.
fn read_answer(output: impl BufRead, asked: Instant) -> Option<Answer> {
    let mut output = output.take(LONGEST_REPLY);
    let mut reply = String::new();
    loop {
        let mut bytes = Vec::new();
        if output.read_until(b'\n', &mut bytes).ok()? == 0 {
            return (output.limit() == 0).then_some(Answer::Flood);
        }
        let line = String::from_utf8_lossy(&bytes);
        if reply.is_empty() && !opens_reply(&line) {
            continue;
        }
        if line.trim().is_empty() {
            break;
        }
        reply.push_str(&line);
    }
    let text = reply[1..].trim().to_owned();
    Some(if reply.starts_with('=') {
        Answer::Success(Reply { text, took: asked.elapsed() })
    } else {
        Answer::Failure(excerpt(&text))
    })
}

/// Whether a line begins a GTP reply. A row of `=====` in a banner does not.
fn opens_reply(line: &str) -> bool {
    line.starts_with(['=', '?']) && !line.starts_with("==")
}

/// Drains a stream, and keeps the line most likely to explain a crash.
fn last_line(stderr: ChildStderr) -> String {
    let mut stderr = BufReader::new(stderr);
    let (mut last, mut line) = (Vec::new(), Vec::new());
    while (&mut stderr).take(LONGEST_REPLY).read_until(b'\n', &mut line).is_ok_and(|n| n > 0) {
        if !line.trim_ascii().is_empty() {
            std::mem::swap(&mut last, &mut line);
        }
        line.clear();
    }
    excerpt(&String::from_utf8_lossy(&last))
}

/// An engine's text, made fit for one line of a report.
pub(crate) fn excerpt(text: &str) -> String {
    text.trim().chars().take(200).map(|c| if c.is_control() { ' ' } else { c }).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    fn read(output: impl Read) -> Option<String> {
        Some(match read_answer(BufReader::new(output), Instant::now())? {
            Answer::Success(reply) => reply.text,
            Answer::Failure(reason) => format!("failure: {reason}"),
            Answer::Flood => "flood".into(),
        })
    }

    #[test]
    fn banners_and_carriage_returns_are_skipped() {
        assert_eq!(read(&b"=====\nHello\n\n= D4 \r\n\r\n"[..]).unwrap(), "D4");
        assert_eq!(read(&b"=\n\n"[..]).unwrap(), "");
        assert_eq!(read(&b"= a\nb\n\n"[..]).unwrap(), "a\nb");
        assert_eq!(read(&b"? no\xff\n\n"[..]).unwrap(), "failure: no\u{fffd}");
    }

    #[test]
    fn an_unfinished_reply_is_no_reply() {
        assert_eq!(read(&b"= D4\n"[..]), None);
    }

    #[test]
    fn endless_output_is_cut_off() {
        assert_eq!(read(io::repeat(b'x')).unwrap(), "flood");
        assert_eq!(read(io::repeat(b'\n')).unwrap(), "flood");
    }

    #[test]
    fn quotes_keep_a_path_whole() {
        assert_eq!(split(r#""my engine" -t =10"#).unwrap(), ["my engine", "-t", "=10"]);
        assert!(split("'open").is_err());
    }
}
