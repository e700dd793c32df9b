//! The clients that are written in JavaScript, whose tests are in `clients`.

use std::path::Path;
use std::process::Command;

use crate::{EVALUATORS, TENGEN, run};

fn node_test(file: &str) {
    for model in EVALUATORS {
        node_test_with(file, model);
    }
}

fn node_test_with(file: &str, model: &str) {
    let clients = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/interop/clients");
    let mut node = Command::new("node");
    node.args(["--test", file]).current_dir(&clients);
    print!("{}", run(node.env("TENGEN", TENGEN).env("TENGEN_MODEL", model)));
}

#[test]
#[ignore = "needs Node.js, and `npm install` in tests/interop/clients"]
fn sabaki() {
    node_test("sabaki.test.js");
}

#[test]
#[ignore = "needs the same, GNU Go, and gtp2ogs on the PATH"]
fn gtp2ogs() {
    node_test("ogs.test.js");
}

#[test]
#[ignore = "needs Node.js, `npm install` in tests/interop/clients, and Chromium on the PATH"]
fn review_page() {
    node_test("review.test.js");
}

#[test]
#[ignore = "needs the same, OpenSSL and KATAGO_PREFIX"]
fn app_in_chromium() {
    for screens in ["play", "study", "review", "learn", "library", "safety"] {
        node_test_with(&format!("app/{screens}.test.js"), "builtin");
    }
}

#[test]
#[ignore = "needs Node.js, `npm install` in tests/interop/clients, and Firefox on the PATH"]
fn app_in_firefox() {
    node_test("app/firefox.test.js");
}
