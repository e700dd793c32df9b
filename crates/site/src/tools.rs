//! Running Rust's own programs.

use std::path::Path;
use std::process::{Command, Stdio};

use anyhow::{Result, ensure};

/// The Cargo that runs this program, with arguments that hold no spaces.
pub fn cargo(workspace: &Path, arguments: &str) -> Command {
    let mut cargo = Command::new(std::env::var_os("CARGO").unwrap_or("cargo".into()));
    cargo.args(arguments.split(' ')).current_dir(workspace);
    cargo
}

/// What the program writes as errors is shown as it comes.
pub fn output_of(command: &mut Command) -> Result<Vec<u8>> {
    let output = command.stderr(Stdio::inherit()).output()?;
    ensure!(output.status.success(), "{} has failed", command.get_program().display());
    Ok(output.stdout)
}
