//! Tengen's `kata-raw-nn` against KataGo's, on KataGo's networks and on one of each version.
//!
//! `KATAGO_PREFIX` names a conda environment with conda-forge's `katago`, which brings the networks.

mod positions;

use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::sync::LazyLock;
use std::{env, fs};

use tempfile::TempDir;
use tengen_engine::Network;
use tengen_net::tiny::{self, Encoding};

use self::positions::{Case, POSITIONS_PER_GAME, played_by};
use crate::TENGEN;
use crate::gtp::Gtp;
use crate::raw_output::{TOLERANCE, differences, recording};

const MODELS: &str = "etc/conda/test-files/katago/0/cpp/tests/models";
const B6: &str = "g170-b6c96-s175395328-d26788732";
const B10: &str = "g170e-b10c128-s1141046784-d204142634";
const B28: &str = "var/katago/weights/kata1-b28c512nbt-s8209287936-d4596492266.bin.gz";

const CONFIGURATION: &str = "
    logAllGTPCommunication = false
    logSearchInfo = false
    logToStderr = false
    rules = tromp-taylor
    numSearchThreads = 1
    nnCacheSizePowerOfTwo = 10
    nnMutexPoolSizePowerOfTwo = 8
    dynamicPlayoutDoublingAdvantageCapPerOppLead = 0
";

static GAMES: LazyLock<Vec<Case>> = LazyLock::new(|| {
    let network = Network::load(g170(B6, "bin")).unwrap();
    let positions = played_by(&network, &[(9, 9), (13, 13), (19, 19)]);
    for kind in [Case::has_ko, Case::has_ladder, Case::follows_a_pass] {
        let count = positions.iter().filter(|position| kind(position)).count();
        assert!(count >= 15, "the games were too tame to show anything");
    }
    positions
});

fn installed(path: &str) -> PathBuf {
    Path::new(&env::var_os("KATAGO_PREFIX").expect("KATAGO_PREFIX is not set")).join(path)
}

fn g170(name: &str, encoding: &str) -> PathBuf {
    installed(&format!("{MODELS}/{name}.{encoding}.gz"))
}

/// KataGo with `model`, and the folder that it works in.
fn katago(model: &Path) -> (Gtp, TempDir) {
    let folder = TempDir::new().unwrap();
    let configuration = folder.path().join("gtp.cfg");
    // KataGo loads a network anew for each size of board, unless it may pad them all to 19x19.
    let pads = model.ends_with(B28);
    fs::write(&configuration, format!("{CONFIGURATION}gtpForceMaxNNSize = {pads}\n")).unwrap();
    let mut command = Command::new(installed("bin/katago"));
    command.args(["gtp", "-config"]).arg(configuration).arg("-model").arg(model);
    (Gtp::spawn(command.stderr(Stdio::null())), folder)
}

/// Prints the largest difference in each field, and fails on any beyond the tolerance.
fn compare<'a>(model: &Path, positions: impl Iterator<Item = (&'a Case, usize)>) {
    let (katago, _folder) = katago(model);
    let model = model.to_str().unwrap();
    let mut engines = [Gtp::start(TENGEN, &["--threads", "1", "--model", model]), katago];
    let mut ask = |command: &str| engines.each_mut().map(|engine| engine.reply(command));

    let mut worst = std::collections::BTreeMap::new();
    let (mut count, mut size) = (0, None);
    for (position, symmetry) in positions {
        let board = position.game.size();
        if size.replace(board) != Some(board) {
            ask(&format!("rectangular_boardsize {} {}", board.width(), board.height()));
        }
        let commands = position.commands();
        commands.iter().for_each(|command| drop(ask(command)));
        let [ours, theirs] = ask(&format!("kata-raw-nn {symmetry}"));
        for (field, difference) in differences(&ours, &theirs) {
            assert!(
                difference <= TOLERANCE,
                "{field} differs by {difference} with {model}, symmetry {symmetry}, after\n{}\n{}",
                commands.join(" / "),
                position.game.board(),
            );
            let largest = worst.entry(field.to_owned()).or_insert(0.0);
            *largest = difference.max(*largest);
        }
        count += 1;
    }
    assert!(count > 0);
    let shown = ["policy", "policyPass", "whiteWin", "whiteOwnership"];
    let shown = shown.map(|field| format!("{field} {:.6}", worst[field])).join(", ");
    println!("{model}, {count} positions: {shown}");
}

fn unturned(position: &Case) -> (&Case, usize) {
    (position, 0)
}

#[test]
#[ignore = "needs KataGo"]
fn the_g170_networks_agree() {
    compare(&g170(B6, "bin"), GAMES.iter().map(unturned));
    compare(&g170(B10, "bin"), GAMES.iter().map(unturned));
    compare(&g170(B6, "txt"), GAMES.iter().step_by(20).map(unturned));
}

#[test]
#[ignore = "needs KataGo"]
fn katago_runs_the_built_in_network_alike() {
    let model = Path::new(env!("CARGO_MANIFEST_DIR")).join("crates/puct/builtin.bin");
    compare(&model, GAMES.iter().step_by(3).map(unturned));
}

#[test]
#[ignore = "needs KataGo"]
fn a_large_nested_network_agrees() {
    compare(&installed(B28), GAMES.iter().step_by(22).map(unturned));
}

/// Random weights play wild games, and notice every single input.
#[test]
#[ignore = "needs KataGo"]
fn every_version_agrees_on_odd_boards_under_every_symmetry() {
    let folder = TempDir::new().unwrap();
    for version in 8..=16 {
        let model = folder.path().join(format!("tiny-v{version}.bin"));
        fs::write(&model, tiny::network(version, Encoding::Binary)).unwrap();
        let side = version as usize - 6;
        let boards = [(side, side), (side + 3, 4), (7, 7)];
        let positions = played_by(&Network::load(&model).unwrap(), &boards);
        compare(&model, positions.iter().zip((0..8).cycle()));
    }
}

/// With `RECORD=1` it makes them anew, as a change to the generated networks requires.
#[test]
#[ignore = "needs KataGo"]
fn the_recordings_are_what_katago_says() {
    let folder = TempDir::new().unwrap();
    for version in 8..=16 {
        let model = folder.path().join(format!("tiny-v{version}.bin"));
        fs::write(&model, tiny::network(version, Encoding::Binary)).unwrap();
        let (mut katago, _folder) = katago(&model);
        let mut ask =
            |commands: &str| commands.split(" / ").map(|c| katago.reply(c)).last().unwrap();
        if env::var_os("RECORD").is_some() {
            let line = |commands: &String| format!("{commands} -> {}\n", shortened(&ask(commands)));
            fs::write(recording(version), questions(version).iter().map(line).collect::<String>())
                .unwrap();
        }
        for line in fs::read_to_string(recording(version)).unwrap().lines() {
            let (commands, recorded) = line.split_once(" -> ").unwrap();
            let differences = differences(recorded, &ask(commands));
            assert!(differences.iter().all(|&(_, by)| by < TOLERANCE / 10.0), "{commands}");
        }
    }
}

/// Two positions under each rule set. The features are the same for all versions, so each takes
/// other boards.
fn questions(version: u32) -> Vec<String> {
    let boards = [(19, 19), (9, 9), (7, 7), (5, 5), (9, 4), (3, 8), (6, 6), (2, 3), (8, 8)];
    let board = boards[version as usize - 8];
    let cases = played_by(&Network::load(g170(B6, "bin")).unwrap(), &[board]);
    let ask = |(number, case): (usize, &Case)| {
        let (setting, symmetry) = (case.commands().join(" / "), (number + number / 8) % 8);
        format!(
            "rectangular_boardsize {} {} / {setting} / kata-raw-nn {symmetry}",
            board.0, board.1
        )
    };
    let two = cases.chunks(POSITIONS_PER_GAME).flat_map(|game| [&game[0], &game[game.len() - 1]]);
    two.enumerate().map(ask).collect()
}

fn shortened(reply: &str) -> String {
    let short = |word: &str| match word.parse::<f64>() {
        Ok(number) if number.is_finite() => ((number * 1e4).round() / 1e4).to_string(),
        _ => word.into(),
    };
    reply.split_whitespace().map(short).collect::<Vec<_>>().join(" ")
}
