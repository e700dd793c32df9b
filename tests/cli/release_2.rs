//! What release 2 stored keeps opening whole.

use std::fs;
use std::path::{Path, PathBuf};

use tempfile::TempDir;

use crate::driver::{command, finish};
use crate::play::saved;
use crate::release_1::{assert_keeps_fields, json};

const REVIEW: &str = "review games --threads 1 --seed 1 --playouts 20";

fn original() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/release-2")
}

fn stored(name: &str) -> String {
    fs::read_to_string(original().join(name)).unwrap()
}

fn copy_folder(from: &Path, to: &Path) {
    fs::create_dir_all(to).unwrap();
    for entry in fs::read_dir(from).unwrap().map(Result::unwrap) {
        let target = to.join(entry.file_name());
        if entry.path().is_dir() {
            copy_folder(&entry.path(), &target);
        } else {
            fs::copy(entry.path(), target).unwrap();
        }
    }
}

/// A copy of all that was stored, as the working folder of somebody who has upgraded.
struct Home(TempDir);

impl Home {
    fn new() -> Self {
        let folder = TempDir::new().unwrap();
        copy_folder(&original(), folder.path());
        Self(folder)
    }

    fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    fn read(&self, name: &str) -> String {
        fs::read_to_string(self.path(name)).unwrap()
    }

    fn run(&self, options: &str, input: &str) -> String {
        let mut command = command(options);
        command.current_dir(&self.0).env("TENGEN_DATA", self.path("data"));
        let (stdout, stderr, succeeded) = finish(&mut command, input.into());
        assert!(succeeded, "{options}: {stderr}");
        stdout
    }

    fn pages(&self) -> Vec<String> {
        let files = fs::read_dir(self.path("review")).unwrap();
        let names = files.map(|file| file.unwrap().file_name().into_string().unwrap());
        let mut pages: Vec<_> = names.filter(|name| name.ends_with(".html")).collect();
        pages.sort();
        pages
    }
}

#[test]
fn a_saved_game_goes_on_in_its_file_and_is_added_to_the_results() {
    let home = Home::new();
    let screen = home.run("play played.sgf --seed 1 --no-resign", "B1\nresign");
    for part in
        ["White: Tengen rank 12k", "Black: you", "japanese rules, komi 0.5", "3 x 0:30", "0 of 3"]
    {
        assert!(screen.contains(part), "{part} in {screen}");
    }
    let (before, after) = (saved(&original(), "played.sgf"), saved(home.0.path(), "played.sgf"));
    assert_eq!((&after.game.turns()[..8], after.game.turns().len()), (before.game.turns(), 10));
    assert!(before.info.iter().all(|fact| after.info.contains(fact)), "{:?}", after.info);

    let (before, after) = (stored("data/results.json"), home.read("data/results.json"));
    let games = |text: &str| json(text)["games"].as_array().unwrap().clone();
    assert_eq!(games(&after)[..2], games(&before));
}

#[test]
fn reviews_are_known_as_those_of_their_games_and_stay_in_the_index() {
    let home = Home::new();
    let third = "(;SZ[7]DT[2027-01-01]PB[ann]PW[Tengen rank 9k];B[dd];W[cc];B[cd];W[dc])";
    fs::write(home.path("games/third.sgf"), third).unwrap();
    home.run(REVIEW, "");
    assert_eq!(home.pages(), ["first.html", "index.html", "second.html", "third.html"]);
    let index = home.read("review/index.html");
    for part in ["3 games", "\"first.html\"", "\"second.html\"", "\"third.html\"", ">ann<"] {
        assert!(index.contains(part), "{part} in {index}");
    }
}

#[test]
fn a_deeper_review_takes_the_place_of_the_old_one_and_keeps_its_fields() {
    let home = Home::new();
    home.run(&REVIEW.replace("20", "30"), "");
    assert_eq!(home.pages(), ["first.html", "index.html", "second.html"]);
    let report = home.read("review/first.json");
    assert_eq!(json(&report)["effort"]["playouts"], 30);
    // Whether White made any mistake is a matter of the search. Black plainly did.
    let mut old = json(&stored("review/first.json"));
    old["white"]["worst"].as_array_mut().unwrap().clear();
    assert_keeps_fields(&old.to_string(), &report);
}

#[test]
fn a_review_that_its_owner_has_worked_on_stays() {
    let home = Home::new();
    let annotated = stored("review/first.sgf").replacen("B[dd]", "B[dd]TR[aa]", 1);
    fs::write(home.path("review/first.sgf"), &annotated).unwrap();
    home.run(&REVIEW.replace("20", "30"), "");
    assert!(annotated.contains("TR[aa]") && home.read("review/first.sgf") == annotated);
}

#[test]
fn a_match_folder_gives_the_same_report_and_can_be_continued() {
    let home = Home::new();
    let (old, new) = (stored("match.json"), home.run("match --report match --json", ""));
    assert_keeps_fields(&old, &new);
    assert_eq!(json(&new)["pairings"], json(&old)["pairings"]);

    let mut longer =
        command("match --size 7 --games 3 --handicap 2 --fixed-colors --rules japanese");
    for rank in ["5k", "10k"] {
        longer.args(["--engine", &format!("tengen --threads 1 --seed 1 --rank {rank}")]);
    }
    let binary = Path::new(env!("CARGO_BIN_EXE_tengen"));
    longer.current_dir(&home.0).env("PATH", binary.parent().unwrap());
    let (_, stderr, succeeded) = finish(&mut longer, Vec::new());
    assert!(succeeded, "{stderr}");
    let results = home.read("match/results.jsonl");
    assert!(results.starts_with(&stored("match/results.jsonl")) && results.lines().count() == 4);
    assert_eq!(home.read("match/game-0002.sgf"), stored("match/game-0002.sgf"));
}

#[test]
fn an_installed_network_is_listed_from_its_json() {
    let home = Home::new();
    let bytes = json(&stored("data/networks/own.json"))["bytes"].as_u64().unwrap();
    // The file is blank, so only the JSON can tell how fast the network is.
    fs::File::create(home.path("data/networks/own.bin.gz")).unwrap().set_len(bytes).unwrap();
    let list = home.run("networks", "");
    let row = list.lines().find(|row| row.starts_with("own ")).unwrap();
    let visits = row.rsplit(' ').next().unwrap();
    assert!(row.contains(" 4 MB  yes") && visits.parse::<f64>().is_ok(), "{row}");
}
