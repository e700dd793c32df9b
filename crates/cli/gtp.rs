//! `tengen gtp`: the engine on stdin and stdout.

use std::io::{self, IsTerminal, Write};

use anyhow::{Context, Result};
use tengen_gtp::{Log, Options};

use crate::options::EngineOptions;

const HINT: &str = "\
Tengen is waiting for Go Text Protocol commands. A client such as Sabaki or GoGui usually sends
them, but you can type them too. Try these, one on a line:
  boardsize 9    play black E5    genmove white    showboard    list_commands    quit
`tengen --help` lists the options.";

pub fn run(options: &EngineOptions) -> Result<()> {
    let engine = options.engine()?;
    let log = match &options.log {
        Some(path) => Log::open(path)
            .with_context(|| format!("cannot write the log to {}", path.display()))?,
        None => Log::default(),
    };
    let name = options.gtp_name.as_deref().or(options.client.and_then(|c| c.engine_name()));
    let version = options.gtp_version.as_deref();
    let prefix = if options.chat { "MALKOVICH:" } else { "" };
    let options = Options {
        name: name.unwrap_or("Tengen").into(),
        version: version.unwrap_or(env!("CARGO_PKG_VERSION")).into(),
        commentary: (options.chat || options.verbose).then(|| prefix.into()),
        log,
    };

    if io::stdin().is_terminal() {
        let _ = writeln!(io::stderr(), "{HINT}");
    }
    #[cfg(unix)]
    std::thread::Builder::new().name("stdout watch".into()).spawn(exit_when_stdout_closes)?;
    tengen_gtp::serve(engine, options, io::stdin(), io::stdout(), io::stderr())
        .context("cannot go on speaking GTP")
}

/// A long search writes nothing, so it would not notice that the client is gone. Other systems
/// find out at the next write.
#[cfg(unix)]
fn exit_when_stdout_closes() {
    use rustix::event::{PollFd, PollFlags, poll};

    let stdout = io::stdout();
    let mut watched = [PollFd::new(&stdout, PollFlags::empty())];
    if rustix::io::retry_on_intr(|| poll(&mut watched, None)).is_ok()
        && watched[0].revents().intersects(PollFlags::ERR | PollFlags::HUP)
    {
        std::process::exit(0);
    }
}
