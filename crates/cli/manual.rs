//! What Tengen says of itself: `tengen completions`, `tengen manual` and `tengen version`.

use std::io::Write;

use anyhow::Result;
use clap::Command;
use clap_complete::Shell;
use clap_mangen::Man;

use crate::process::print;

pub fn completions(mut command: Command, shell: Shell) -> Result<()> {
    let mut script = Vec::new();
    clap_complete::generate(shell, &mut command, "tengen", &mut script);
    print(String::from_utf8(script)?)
}

/// One page, in which each subcommand has a section for its own options.
pub fn page(command: Command) -> Result<()> {
    let mut page = Vec::new();
    let man = Man::new(command.clone());
    man.render_title(&mut page)?;
    man.render_name_section(&mut page)?;
    man.render_synopsis_section(&mut page)?;
    man.render_description_section(&mut page)?;
    man.render_options_section(&mut page)?;
    for subcommand in command.get_subcommands() {
        let about = subcommand.get_about().unwrap_or_default();
        writeln!(page, ".SH \"TENGEN {}\"\n{about}.", subcommand.get_name().to_uppercase())?;
        let mut options = Vec::new();
        Man::new(subcommand.clone().disable_help_flag(true))
            .render_options_section(&mut options)?;
        let options = String::from_utf8(options)?;
        for line in options.lines().filter(|line| !line.starts_with(".SH")) {
            writeln!(page, "{line}")?;
        }
    }
    man.render_version_section(&mut page)?;
    print(String::from_utf8(page)?)
}

pub fn version() -> Result<()> {
    let (own, katago) = (env!("CARGO_PKG_VERSION"), tengen_analysis::PROTOCOL_VERSION);
    print(format_args!("tengen {own}\nSpeaks the protocols of KataGo v{katago}\n"))
}
