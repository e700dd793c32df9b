//! Features and inference against KataGo's recorded outputs. The interop tests make the recordings.

use std::fs;

use tengen_net::tiny::{Design, Encoding};

use crate::driver::{Tengen, command};
use crate::model::Model;
use crate::raw_output::{TOLERANCE, differences, recording};

#[test]
fn every_version_gives_katagos_outputs() {
    for design in Design::all() {
        let model = Model::holding(&design.file(Encoding::Binary));
        let mut engine = Tengen::spawn(
            command("--threads 1 --human-model").arg(&model.path).arg("--model").arg(&model.path),
        );
        let lines = fs::read_to_string(recording(design)).unwrap();
        assert!(lines.lines().count() >= 16);
        for (commands, theirs) in lines.lines().map(|line| line.split_once(" -> ").unwrap()) {
            for (field, difference) in differences(&engine.run(commands), theirs) {
                assert!(
                    difference <= TOLERANCE,
                    "{}: {field} differs by {difference} after {commands}",
                    design.name()
                );
            }
        }
    }
}
