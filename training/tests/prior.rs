//! The trainer as a user runs it, on games made here.

use std::fs;
use std::io::Write;
use std::path::Path;
use std::process::{Command, Output};

use flate2::{Compression, write::GzEncoder};
use tengen_board::{Color, Size};
use tengen_game::Game;
use tengen_game::sgf::Record;
use tengen_playout::{Playout, Policy};

/// Playouts as SGF. Their tactics are there to be learned.
fn games(seed: u64, count: usize) -> String {
    let mut playout = Playout::new(seed);
    let game = |_| {
        let mut game = Game::new(Size::square(9).unwrap());
        playout.run(Policy::Tactical, game.board(), Color::Black, &[]);
        for &mv in playout.moves().iter().take(50) {
            game.force(game.to_move(), mv).unwrap();
        }
        Record::new(game).to_tree().to_string()
    };
    (0..count).map(game).collect()
}

fn train(folder: &Path, threads: &str, arguments: &str) -> Output {
    let mut command = Command::new(env!("CARGO_BIN_EXE_tengen-train"));
    command
        .current_dir(folder)
        .env("RAYON_NUM_THREADS", threads)
        .args(arguments.split(' '))
        .output()
        .unwrap()
}

fn stderr(output: &Output) -> String {
    String::from_utf8_lossy(&output.stderr).into()
}

#[test]
fn learns_from_a_folder_alike_on_any_number_of_threads() {
    let scratch = tempfile::tempdir().unwrap();
    let folder = scratch.path();
    fs::create_dir_all(folder.join("games/more")).unwrap();
    fs::write(folder.join("games/a.SGF"), games(1, 100)).unwrap();
    fs::write(folder.join("games/broken.sgf"), "(;SZ[9];B[aa];W[aa").unwrap();
    let mut zipped = GzEncoder::new(Vec::new(), Compression::fast());
    zipped.write_all(games(2, 100).as_bytes()).unwrap();
    fs::write(folder.join("games/more/b.sgf.gz"), zipped.finish().unwrap()).unwrap();
    fs::write(folder.join("other.sgf"), games(3, 20)).unwrap();

    let log = stderr(&train(folder, "1", "fit games --out one.bin"));
    assert!(log.contains("200 games") && log.contains("broken.sgf"), "{log}");
    train(folder, "3", "fit games --out three.bin");
    assert!(
        fs::read(folder.join("one.bin")).unwrap() == fs::read(folder.join("three.bin")).unwrap()
    );

    let report =
        String::from_utf8(train(folder, "1", "measure other.sgf --weights one.bin").stdout)
            .unwrap();
    let log_likelihood: f32 = report.split(' ').next_back().unwrap().trim().parse().unwrap();
    // Guessing among some 55 moves would give -4.
    assert!(log_likelihood > -3.4, "{report}");
}

#[test]
fn a_failure_names_its_cause_and_keeps_the_old_weights() {
    let scratch = tempfile::tempdir().unwrap();
    let folder = scratch.path();
    fs::write(folder.join("old.bin"), "old").unwrap();
    for (arguments, cause) in [
        ("fit missing --out old.bin", "cannot read missing"),
        ("fit . --out old.bin", "no game"),
        ("measure . --weights old.bin", "not a file of Tengen's prior weights"),
    ] {
        let output = train(folder, "1", arguments);
        assert!(!output.status.success() && stderr(&output).contains(cause), "{}", stderr(&output));
    }
    assert_eq!(fs::read_dir(folder).unwrap().count(), 1);
    assert_eq!(fs::read(folder.join("old.bin")).unwrap(), b"old");
}

#[test]
fn the_weights_of_release_1_predict_as_they_did() {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("../tests/release-1");
    let output = train(&folder, "1", "measure prior-games.sgf --weights prior.bin");
    let report = String::from_utf8(output.stdout).unwrap();
    assert!(report.contains("top 1: 82.21%") && report.contains("likelihood: -0.567"), "{report}");
}
