//! The process and its surroundings: Ctrl-C, a client that has gone, stdout and stderr.

use std::backtrace::Backtrace;
use std::fmt::Display;
use std::io::{self, Write};
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc;
use std::thread;
use std::time::Duration;

use anyhow::{Context, Result};
use tengen_io::printable;

/// A flag that Ctrl-C or a request to terminate sets from now on, instead of ending the process.
pub fn catch_interrupts() -> Result<&'static AtomicBool> {
    static INTERRUPTED: AtomicBool = AtomicBool::new(false);
    let handler = || INTERRUPTED.store(true, Ordering::Relaxed);
    ctrlc::set_handler(handler).context("cannot catch Ctrl-C")?;
    Ok(&INTERRUPTED)
}

/// A long search writes nothing, so it would not notice that the client is gone. Systems other
/// than Unix find out at the next write.
pub fn exit_when_stdout_closes() -> io::Result<()> {
    #[cfg(unix)]
    thread::Builder::new().name("stdout watch".into()).spawn(|| {
        use rustix::event::{PollFd, PollFlags, poll};

        let stdout = io::stdout();
        let mut watched = [PollFd::new(&stdout, PollFlags::empty())];
        if rustix::io::retry_on_intr(|| poll(&mut watched, None)).is_ok()
            && watched[0].revents().intersects(PollFlags::ERR | PollFlags::HUP)
        {
            std::process::exit(0);
        }
    })?;
    Ok(())
}

/// The engine survives a panic in its search, but not one whose report waits for ever on a stderr
/// that nobody reads.
pub fn report_panics_without_blocking() {
    std::panic::set_hook(Box::new(|panic| {
        let report = format!("tengen: {panic}\n{}", Backtrace::capture());
        let (written, wait) = mpsc::channel();
        let _ = thread::Builder::new().spawn(move || {
            remark(report);
            written.send(())
        });
        let _ = wait.recv_timeout(Duration::from_millis(50));
    }));
}

/// Writes text to stdout, with its control characters spelt out.
pub fn print(text: impl Display) -> Result<()> {
    finish_printing(io::stdout().write_all(printable(text).as_bytes()))
}

/// Flushes stdout after a write with this outcome. A pager that quits early is no failure.
pub fn finish_printing(written: io::Result<()>) -> Result<()> {
    match written.and_then(|()| io::stdout().flush()) {
        Err(error) if error.kind() == io::ErrorKind::BrokenPipe => Ok(()),
        written => written.context("cannot write to stdout"),
    }
}

/// Writes a line to stderr, with its control characters spelt out. That stderr is closed is no
/// reason to give up.
pub fn remark(line: impl Display) {
    let _ = writeln!(io::stderr(), "{}", printable(line));
}
