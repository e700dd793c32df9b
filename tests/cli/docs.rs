//! What the README and the docs show works. The crates' READMEs are doctests.

#[path = "../common/examples.rs"]
mod examples;

use std::fs;
use std::path::Path;

use serde_json::Value;
use tempfile::TempDir;
use tengen_board::{Color, Size};
use tengen_game::Game;
use tengen_game::sgf::Record;
use tengen_playout::{Playout, Policy};

use self::examples::{Example, examples};
use crate::app::first_page;
use crate::driver::{QUICK, Tengen, command, finish, folder_with, is_vertex};

const ROOT: &str = env!("CARGO_MANIFEST_DIR");

/// Black kills at B1.
///
/// ```text
/// 3 X X X X X .
/// 2 O O O O X .
/// 1 . . . O X .
///   A B C D E F
/// ```
const PROBLEM: &str = "(;SZ[9]AB[ag][bg][cg][dg][eg][eh][ei]AW[ah][bh][ch][dh][di]PL[B])";

/// A game on 19x19 that is long enough for the examples, and has a stone at R17.
fn long_game() -> String {
    let mut game = Game::new(Size::STANDARD);
    game.play(Color::Black, game.size().parse_vertex("R17").unwrap()).unwrap();
    let mut playout = Playout::new(1);
    playout.run(Policy::Light, game.board(), Color::White, &[]);
    for &mv in &playout.moves()[..120] {
        game.play(game.to_move(), mv).unwrap();
    }
    Record::new(game).to_tree().to_string()
}

/// A folder with the files that the examples name.
fn readers_folder() -> TempDir {
    folder_with(&[
        ("problem.sgf", PROBLEM),
        ("book.sgf", &PROBLEM.repeat(2)),
        ("game.sgf", &long_game()),
        ("my-games/first.sgf", "(;SZ[9]PB[Ann]PW[Bo];B[ee];W[cc];B[gg])"),
        ("tengen-2027-01-09-1842.sgf", include_str!("../release-1/played.sgf")),
    ])
}

#[test]
fn every_command_that_is_shown_has_its_arguments_accepted() {
    let shown = examples(Path::new(ROOT), "tengen");
    assert!(shown.len() > 40, "{shown:?}");
    // The help is printed only if the parser gets that far without a fault.
    let accepts = |arguments: &[String]| {
        let output = command("").args(arguments).arg("--help").output().unwrap();
        output.status.success()
    };
    assert!(!accepts(&["--rank", "99k"].map(String::from)) && !accepts(&["--nothing".into()]));
    for Example { arguments, .. } in shown {
        assert!(accepts(&arguments), "tengen {arguments:?}");
    }
}

#[test]
fn every_whole_command_runs() {
    let mut answers = 0;
    for Example { arguments, input, is_whole } in examples(Path::new(ROOT), "tengen") {
        // Installing would go to the internet, and `downloads.rs` tests it against a local server.
        if !is_whole || arguments.iter().any(|word| word == "install" || word == "remove") {
            continue;
        }
        let folder = readers_folder();
        let mut tengen = command("");
        tengen.args(&arguments).current_dir(folder.path()).env("TENGEN_DATA", folder.path());
        let subcommand = arguments.first().map_or("gtp", String::as_str);
        if subcommand == "app" {
            let page = first_page(tengen.args(["--no-open", "--port", "0"]));
            assert!(page.contains("<title>Tengen</title>"), "tengen {arguments:?}: {page}");
            continue;
        }
        match subcommand {
            "review" => tengen.args("--threads 1 --playouts 1 --model none".split(' ')),
            "play" | "solve" => tengen.args("--threads 1 --playouts 4 --move-time 0.2".split(' ')),
            // No engine can be found, so a match gets no further than checking its arguments.
            "match" => tengen.env("PATH", folder.path()),
            _ => &mut tengen,
        };
        let (stdout, stderr, succeeded) = finish(&mut tengen, input.clone().into());
        if subcommand == "match" {
            let lacks_only_its_inputs = stderr.contains("cannot be started")
                || stderr.contains("results.jsonl") && arguments[1] == "--merge";
            assert!(lacks_only_its_inputs, "tengen {arguments:?}: {stderr}");
        } else {
            assert!(succeeded, "tengen {arguments:?}: {stderr}");
        }
        if subcommand == "analysis" {
            let [query, answer] = [&input, &stdout].map(|it| it.parse::<Value>().unwrap());
            assert_eq!(answer["id"], query["id"]);
            assert!(is_vertex(answer["moveInfos"][0]["move"].as_str().unwrap()), "{answer}");
            answers += 1;
        }
    }
    assert!(answers > 0, "the docs show no query");
}

#[test]
fn the_first_gtp_commands_in_the_readme_play_a_move() {
    let readme = fs::read_to_string(Path::new(ROOT).join("README.md")).unwrap();
    let commands = readme.lines().find_map(|line| Some(line.split_once("try: ")?.1)).unwrap();
    let board = Tengen::start(QUICK).run(&commands.replace(", ", " / "));
    let stones = board.lines().filter(|row| row.contains('.')).flat_map(|row| row.matches('X'));
    assert_eq!(stones.count(), 1, "{board}");
}
