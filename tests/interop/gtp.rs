//! A GTP program whose every command must succeed.

use std::collections::BTreeSet;
use std::io::{BufRead, BufReader, Write};
use std::process::{Child, ChildStdout, Command, Stdio};

pub struct Gtp {
    child: Child,
    output: BufReader<ChildStdout>,
}

impl Gtp {
    pub fn start(program: &str, arguments: &[&str]) -> Self {
        Self::spawn(Command::new(program).args(arguments))
    }

    pub fn spawn(command: &mut Command) -> Self {
        command.env("TENGEN_DATA", crate::NO_DATA).stdin(Stdio::piped()).stdout(Stdio::piped());
        let mut child = command.spawn().unwrap_or_else(|e| panic!("cannot start {command:?}: {e}"));
        Self { output: BufReader::new(child.stdout.take().unwrap()), child }
    }

    /// The words of the reply, in no order.
    pub fn ask(&mut self, command: &str) -> BTreeSet<String> {
        self.reply(command).split_whitespace().map(str::to_uppercase).collect()
    }

    /// The reply as one line.
    pub fn reply(&mut self, command: &str) -> String {
        writeln!(self.child.stdin.as_mut().unwrap(), "{command}").unwrap();
        let lines = (&mut self.output).lines().map(Result::unwrap);
        let reply = lines.take_while(|line| !line.is_empty()).collect::<Vec<_>>().join(" ");
        reply.strip_prefix('=').unwrap_or_else(|| panic!("{command}: {reply}")).into()
    }
}

impl Drop for Gtp {
    fn drop(&mut self) {
        let _ = self.child.kill();
        let _ = self.child.wait();
    }
}
