//! What is saved stays saved, whatever becomes of the disk or the process.

use std::fs;
use std::path::Path;
use std::process::{Command, Output, Stdio};

use tengen_game::sgf::{Record, Tree};

use crate::driver::{ENDLESS, Tengen, await_exit, command, run_in};

/// Writes fail after a file's first block, as on a full disk.
const FULL_DISK: &str = "trap '' XFSZ; ulimit -f 1";
/// The same limit kills a process that does not ignore its signal, in the middle of the write.
const KILL: &str = "ulimit -c 0; ulimit -f 1";

fn run_under(limit: &str, folder: &Path, options: &str, input: &str) -> Output {
    let script = format!("{limit}; printf '{input}' | \"$0\" {options}");
    let mut shell = Command::new("sh");
    shell.args(["-c", &script, env!("CARGO_BIN_EXE_tengen")]).env_remove("TENGEN_MODEL");
    shell
        .env("TENGEN_DATA", crate::driver::NO_DATA)
        .current_dir(folder)
        .stdin(Stdio::null())
        .output()
        .unwrap()
}

#[test]
fn a_failed_write_leaves_the_earlier_file_whole() {
    let long_game = format!("(;SZ[5]PW[Tengen level 1]{};B[cc];W[bb])", ";B[];W[]".repeat(300));
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("g.sgf"), &long_game).unwrap();
    let review = "review g.sgf --playouts 1 --threads 1";
    assert!(run_in(folder.path(), review, "").2);
    let files = ["g.sgf", "review/g.json", "review/g.sgf", "review/g.html"];
    let contents = || files.map(|name| fs::read(folder.path().join(name)).unwrap());
    let before = contents();

    for (options, input, complaint) in [
        (
            "--log log",
            "loadsgf g.sgf\\nprintsgf\\nprintsgf g.sgf\\nname\\n",
            "cannot save file g.sgf",
        ),
        ("play g.sgf", "D4\\n", "The game, as SGF"),
        (review, "", "cannot write review/g.json"),
    ] {
        let Output { stdout, stderr, .. } = run_under(FULL_DISK, folder.path(), options, input);
        let said = String::from_utf8([stdout, stderr].concat()).unwrap();
        assert!(said.contains(complaint), "{said}");
        assert!(
            !run_under(KILL, folder.path(), &options.replace("--log log", ""), input)
                .status
                .success()
        );
        assert!(contents() == before, "{options}");
    }
}

#[test]
fn ctrl_c_keeps_the_players_move_and_not_a_hurried_answer() {
    let folder = tempfile::tempdir().unwrap();
    let mut command = command(&format!("play --level 10 --save g.sgf {ENDLESS}"));
    let mut engine = Tengen::spawn(command.current_dir(folder.path()));
    engine.send("A1");
    while !engine.line().contains("thinking") {}
    let kill = format!("kill -INT {}", engine.child.id());
    assert!(Command::new("sh").args(["-c", &kill]).status().unwrap().success());
    assert!(await_exit(&mut engine.child).success());
    let record = Record::from_tree(
        &Tree::parse(&std::fs::read(folder.path().join("g.sgf")).unwrap()).unwrap(),
    )
    .unwrap();
    assert_eq!(record.game.turns().len(), 1);
}
