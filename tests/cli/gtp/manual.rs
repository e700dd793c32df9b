//! Holds docs/gtp.md against what the binary really offers.

use std::collections::BTreeSet;

use crate::driver::Tengen;

const MANUAL: &str = include_str!("../../../docs/gtp.md");

/// The first word of everything quoted in the first column of a section's tables.
fn documented(section: &str) -> BTreeSet<&'static str> {
    let text = MANUAL.split("\n## ").find(|text| text.starts_with(section)).unwrap();
    let cells = text.lines().filter_map(|line| line.strip_prefix("| ")?.split(" | ").next());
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
