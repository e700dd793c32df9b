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

use self::positions::{Case, played_by};
use crate::TENGEN;
use crate::gtp::Gtp;

const MODELS: &str = "etc/conda/test-files/katago/0/cpp/tests/models";
const B6: &str = "g170-b6c96-s175395328-d26788732";
const B10: &str = "g170e-b10c128-s1141046784-d204142634";
const B28: &str = "var/katago/weights/kata1-b28c512nbt-s8209287936-d4596492266.bin.gz";

/// For probabilities and ownership. Scores get ten times as much, relative to their size.
const TOLERANCE: f64 = 0.002;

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

/// Prints the largest difference in each field, and fails on any beyond the tolerance.
fn compare<'a>(model: &Path, positions: impl Iterator<Item = (&'a Case, usize)>) {
    let folder = TempDir::new().unwrap();
    let configuration = folder.path().join("gtp.cfg");
    // KataGo loads a network anew for each size of board, unless it may pad them all to 19x19.
    let pads = model.ends_with(B28);
    fs::write(&configuration, format!("{CONFIGURATION}gtpForceMaxNNSize = {pads}\n")).unwrap();
    let paths = [&installed("bin/katago"), model, &configuration];
    let [program, model, configuration] = paths.map(|path| path.to_str().unwrap());
    let mut engines = [
        Gtp::start(TENGEN, &["--threads", "1", "--model", model]),
        Gtp::spawn(
            Command::new(program)
                .args(["gtp", "-config", configuration, "-model", model])
                .stderr(Stdio::null()),
        ),
    ];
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

/// Each number's field and difference. The words must agree, and so must the illegal moves.
fn differences<'a>(ours: &'a str, theirs: &str) -> Vec<(&'a str, f64)> {
    assert_eq!(ours.split_whitespace().count(), theirs.split_whitespace().count());
    let (mut field, mut differences) = ("", Vec::new());
    for (our, their) in ours.split_whitespace().zip(theirs.split_whitespace()) {
        let (Ok(a), Ok(b)) = (our.parse::<f64>(), their.parse::<f64>()) else {
            assert_eq!(our, their);
            field = our;
            continue;
        };
        let is_score = ["Lead", "Score", "Time"].iter().any(|part| field.contains(part));
        let scale = if is_score { 10.0 * b.abs().max(1.0) } else { 1.0 };
        differences.push((field, if our == their { 0.0 } else { (a - b).abs() / scale }));
    }
    differences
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
