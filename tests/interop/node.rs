//! The clients that are written in JavaScript, whose tests are in `clients`.

use std::path::Path;
use std::process::Command;

use crate::{EVALUATORS, TENGEN, run};

/// The tests of the app that both of its back ends must pass.
const SCREENS: [&str; 6] = ["play", "study", "review", "learn", "library", "safety"];

fn node_test(file: &str) {
    for model in EVALUATORS {
        node_test_with(file, model, "");
    }
}

/// With the folder of a `site`, the app's tests run against that.
fn node_test_with(file: &str, model: &str, site: &str) {
    let clients = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/interop/clients");
    let mut node = Command::new("node");
    node.args(["--test", file]).current_dir(&clients).env("TENGEN_SITE", site);
    print!("{}", run(node.env("TENGEN", TENGEN).env("TENGEN_MODEL", model)));
}

fn site_test(name: &str) {
    let site = std::env::var("TENGEN_SITE").expect("TENGEN_SITE names the site's folder");
    node_test_with(&format!("app/{name}.test.js"), "builtin", &site);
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
    for screens in SCREENS {
        node_test_with(&format!("app/{screens}.test.js"), "builtin", "");
    }
}

#[test]
#[ignore = "needs Node.js, `npm install` in tests/interop/clients, and Firefox on the PATH"]
fn app_in_firefox() {
    node_test("app/firefox.test.js");
}

#[test]
#[ignore = "needs Node.js, `npm install` in tests/interop/clients, Chromium and TENGEN_SITE"]
fn site_in_chromium() {
    SCREENS.into_iter().for_each(site_test);
}

#[test]
#[ignore = "needs the same, Python and KATAGO_PREFIX"]
fn site_in_chromium_with_its_storage_and_workers() {
    site_test("site");
}

#[test]
#[ignore = "needs Node.js, `npm install` in tests/interop/clients, Firefox and TENGEN_SITE"]
fn site_in_firefox() {
    site_test("firefox");
}
