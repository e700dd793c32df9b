//! KaTrain's own engine class, driven by `drive.py`.

use std::path::Path;
use std::process::Command;

use tengen_net::tiny::{Design, Encoding};

use crate::{EVALUATORS, TENGEN, run};

#[test]
#[ignore = "needs a python3 on the PATH that has the packages of tests/interop/katrain/requirements.txt"]
fn katrain_analyses_ponders_and_plays() {
    let script = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/interop/katrain/drive.py");
    // KaTrain and its toolkit keep their settings in the home folder.
    let home = tempfile::tempdir().unwrap();
    let human = home.path().join("human.bin");
    std::fs::write(&human, Design::HUMAN_STYLE.file(Encoding::Binary)).unwrap();
    for model in EVALUATORS {
        let mut python = Command::new("python3");
        python
            .arg(&script)
            .arg(TENGEN)
            .arg(&human)
            .env("HOME", home.path())
            .env("KIVY_NO_ARGS", "1");
        print!("{}", run(python.env("TENGEN_MODEL", model)));
    }
}
