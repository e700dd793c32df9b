//! Features and inference against KataGo's recorded outputs. The interop tests make the recordings.

use std::fs;

use tengen_net::tiny::{self, Encoding};

use crate::model::Model;
use crate::raw_output::{TOLERANCE, differences, recording};

#[test]
fn every_version_gives_katagos_outputs() {
    for version in 8..=16 {
        let model = Model::holding(&tiny::network(version, Encoding::Binary));
        let (mut engine, lines) =
            (model.start("--threads 1"), fs::read_to_string(recording(version)).unwrap());
        assert!(lines.lines().count() >= 16);
        for (commands, theirs) in lines.lines().map(|line| line.split_once(" -> ").unwrap()) {
            for (field, difference) in differences(&engine.run(commands), theirs) {
                assert!(
                    difference <= TOLERANCE,
                    "version {version}: {field} differs by {difference} after {commands}"
                );
            }
        }
    }
}
