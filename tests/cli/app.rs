//! `tengen app` as a command, and its library on what earlier releases stored. The browsers' tests are
//! in `tests/interop`.

use std::io::{BufRead, BufReader, Read, Write};
use std::net::TcpStream;
use std::path::Path;
use std::process::{Command, Stdio};

use tempfile::TempDir;
use tengen_board::Size;
use tengen_game::Game;
use tengen_game::sgf::Tree;
use tengen_library::Files;
use tengen_session::app::Library;
use tengen_session::review::GameUnderReview;
use tengen_storage::GameFolder;

use crate::driver::{command, finish, folder_with};
use crate::solve::THREE;

/// Starts an app, and returns its page.
pub fn first_page(tengen: &mut Command) -> String {
    let mut app = tengen.stdout(Stdio::piped()).stderr(Stdio::null()).spawn().unwrap();
    let (mut address, mut page) = (String::new(), String::new());
    let fetched =
        BufReader::new(app.stdout.take().unwrap()).read_line(&mut address).and_then(|_| {
            let host = address.split('/').nth(2).unwrap_or_default();
            let mut stream = TcpStream::connect(host)?;
            write!(stream, "GET / HTTP/1.1\r\nHost: {host}\r\nConnection: close\r\n\r\n")?;
            stream.read_to_string(&mut page)
        });
    app.kill().and_then(|()| app.wait()).unwrap();
    assert!(fetched.is_ok() && address.starts_with("http://127.0.0.1:"), "{address:?}");
    page
}

#[test]
fn every_module_that_a_page_imports_is_served() {
    let web = Path::new(env!("CARGO_MANIFEST_DIR")).join("crates/page/web");
    for folder in ["shared", "app", "app/record"] {
        for file in web.join(folder).read_dir().unwrap().map(Result::unwrap) {
            let name = format!("{folder}/{}", file.file_name().display());
            assert!(file.path().is_dir() || tengen_page::app_file(&name).is_some(), "{name}");
        }
    }
}

#[test]
fn a_missing_file_and_a_taken_port_are_named() {
    let data = TempDir::new().unwrap();
    let taken = std::net::TcpListener::bind("127.0.0.1:0").unwrap();
    let port = taken.local_addr().unwrap().port();
    for (arguments, cause) in [
        ("missing.sgf".into(), "cannot open missing.sgf".into()),
        (format!("--port {port}"), format!("cannot listen on port {port}")),
    ] {
        let mut app = command(&format!("app --no-open {arguments}"));
        let (stdout, stderr, succeeded) = finish(app.env("TENGEN_DATA", data.path()), Vec::new());
        assert!(!succeeded && stdout.is_empty() && stderr.contains::<&String>(&cause), "{stderr}");
    }
}

#[test]
fn a_librarys_problems_are_those_of_its_list() {
    let problem = format!("(;{THREE};B[ba])");
    let folder = folder_with(&[("set/p.sgf", &problem), ("game.sgf", "(;SZ[9];B[ee];W[cc])")]);
    let games = GameFolder::new(folder.path(), None).unwrap();
    let mut files = Files::new(&folder.path().join(".data"), games);
    let (mut listed, problems) = (files.list("").games, files.problems());
    assert_eq!((listed.len(), problems.len()), (2, 1));
    listed.retain(|game| !game.problems.is_empty());
    assert_eq!(problems, listed);
}

#[test]
fn the_reviews_and_results_of_earlier_releases_open() {
    let stored = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests");
    for (release, expected, results) in [
        ("release-1", &[("review/game.sgf", 1)][..], 0),
        ("release-2", &[("games/first.sgf", 3), ("games/second.sgf", 1)], 2),
    ] {
        let folder = stored.join(release);
        let mut files = Files::new(&folder.join("data"), GameFolder::new(&folder, None).unwrap());
        let games = files.list("").games;
        assert!(
            games.iter().any(|it| it.place.name == "played.sgf" && it.is_adjourned),
            "{release}"
        );
        let mistakes = |name: &str| {
            let tree = Tree::parse(&files.read(name).unwrap()).unwrap();
            let game = GameUnderReview::new(tree, &Game::new(Size::STANDARD)).unwrap();
            let findings = files.find_review(&game.into()).unwrap();
            findings.black.worst.len() + findings.white.worst.len()
        };
        let reviewed = games.iter().filter(|it| it.is_reviewed).map(|it| it.place.name.as_str());
        let mut reviewed: Vec<_> = reviewed.map(|name| (name, mistakes(name))).collect();
        reviewed.sort_unstable();
        assert_eq!((&reviewed[..], files.results().unwrap().len()), (expected, results));
    }
}
