//! The trainer accepts the commands that the docs show.

#[path = "../../tests/common/examples.rs"]
#[expect(dead_code, reason = "these commands take hours, so none is run to its end")]
mod examples;

use std::path::Path;
use std::process::Command;

#[test]
fn every_command_that_is_shown_has_its_arguments_accepted() {
    let root = Path::new(env!("CARGO_MANIFEST_DIR")).join("..");
    let shown = examples::examples(&root, "tengen-train");
    assert!(shown.len() > 5, "{shown:?}");
    for example in shown {
        // The help is printed only if the parser gets that far without a fault.
        let mut trainer = Command::new(env!("CARGO_BIN_EXE_tengen-train"));
        let output = trainer.args(&example.arguments).arg("--help").output().unwrap();
        assert!(output.status.success(), "{example:?}");
    }
}
