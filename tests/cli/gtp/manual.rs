//! Holds docs/gtp.md against what the binary really offers.

use std::collections::BTreeSet;

use tengen_parameters::{Source, katago_names};

use crate::driver::{Tengen, transcript};

const MANUAL: &str = include_str!("../../../docs/gtp.md");

/// The first word of everything quoted in the first column of a section's tables.
fn documented(section: &str) -> BTreeSet<&'static str> {
    let text = MANUAL.split("\n## ").find(|text| text.starts_with(section)).unwrap();
    let cells = text.lines().filter_map(|line| line.strip_prefix('|')?.split(" | ").next());
    let quoted = cells.flat_map(|cell| cell.split('`').skip(1).step_by(2));
    quoted.filter_map(|text| text.split(' ').next()).collect()
}

#[test]
fn every_command_is_documented_and_no_other() {
    let listed = Tengen::start("").run("list_commands");
    assert_eq!(documented("Commands"), listed.lines().collect());
    assert_eq!(documented("Commands").len(), listed.lines().count());
}

#[test]
fn every_parameter_is_documented_and_no_other() {
    let listed = Tengen::start("").run("tengen-param");
    let names = listed.lines().filter_map(|line| line.split(' ').nth(1));
    assert_eq!(documented("Parameters"), names.collect());
}

#[test]
fn every_option_is_documented() {
    let (help, _) = transcript("gtp -h", "");
    let first_words = help.lines().filter_map(|line| line.split_whitespace().next());
    let options: BTreeSet<_> = first_words.filter(|word| word.starts_with("--")).collect();
    let mut documented = documented("Options");
    // The section also has a table of the clients' profiles.
    documented.retain(|word| word.starts_with("--"));
    assert!(options.contains("--threads"));
    assert_eq!(documented, options);
}

#[test]
fn each_of_katagos_settings_is_documented_where_it_applies() {
    let analysis = include_str!("../../../docs/analysis.md");
    for (source, page) in [(Source::GtpConfig, MANUAL), (Source::Analysis, analysis)] {
        for name in katago_names(source) {
            assert!(page.contains(&format!("`{name}`")), "{name}");
        }
    }
}
