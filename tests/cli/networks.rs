//! `tengen networks`, and the choice among what it installs. The store's own tests try bad servers.

use std::fs;
use std::process::Command;

use tempfile::TempDir;
use tengen_net::tiny::{self, Design, Encoding};

use crate::driver::{command, finish};

/// A working folder that is the data folder too.
pub struct Home(TempDir);

impl Home {
    pub fn new() -> Self {
        Self(TempDir::new().unwrap())
    }

    /// With a network under each of these names, whatever it should be.
    fn with(networks: &[(&str, &[u8])]) -> Self {
        let home = Self::new();
        fs::create_dir(home.0.path().join("networks")).unwrap();
        networks
            .iter()
            .for_each(|(name, file)| home.write(&format!("networks/{name}.bin.gz"), file));
        home
    }

    pub fn write(&self, name: &str, bytes: &[u8]) {
        fs::write(self.0.path().join(name), bytes).unwrap();
    }

    pub fn command(&self, options: &str) -> Command {
        let mut command = command(options);
        for name in ["all_proxy", "https_proxy", "http_proxy", "no_proxy"] {
            command.env_remove(name).env_remove(name.to_uppercase());
        }
        command.env("TENGEN_DATA", self.0.path()).current_dir(&self.0);
        command
    }

    fn run(&self, options: &str, input: &str) -> (String, String) {
        let (stdout, stderr, succeeded) = finish(&mut self.command(options), input.into());
        assert!(succeeded, "{options}: {stderr}");
        (stdout, stderr)
    }

    pub fn refusal(&self, options: &str) -> String {
        let (_, stderr, succeeded) = finish(&mut self.command(options), Vec::new());
        assert!(!succeeded, "{options}");
        stderr
    }

    fn models(&self, options: &str) -> String {
        self.run(&format!("analysis {options}"), r#"{"id":"1","action":"query_models"}"#).0
    }
}

#[test]
fn a_file_is_installed_listed_used_and_removed() {
    let home = Home::new();
    home.write("My Net (2).txt", &tiny::network(9, Encoding::Text));
    let install = finish(home.command("networks install").arg("My Net (2).txt"), Vec::new());
    assert!(install.0.starts_with("my-net-2 is now installed"), "{install:?}");

    let list = home.run("networks", "").0;
    let installed = |name| list.lines().find(|it| it.starts_with(name)).unwrap().contains(" yes ");
    assert_eq!(
        ["my-net-2", "builtin", "b10c128", "human"].map(installed),
        [true, true, false, false]
    );
    assert!(home.models("--model my-net-2").contains("tiny-v9"));
    assert!(home.models("").contains("tengen-"), "it is weaker than the built-in one");
    home.write("my-net-2", &tiny::network(10, Encoding::Binary));
    assert!(home.models("--model my-net-2").contains("tiny-v10"), "a file wins");

    home.run("networks remove my-net-2", "");
    assert!(!home.run("networks", "").0.contains("my-net-2"));
}

#[test]
fn a_refusal_says_what_to_do() {
    let home = Home::new();
    home.write("other", &tiny::network(9, Encoding::Binary));
    for (options, expected) in [
        ("networks install b99", "neither a file nor one of b6c96, b10c128"),
        ("networks install b6c96 --from other", "the file is not b6c96"),
        ("networks install ../up --from other", "cannot be a network's name"),
        ("networks install own --from missing", "cannot read missing"),
        ("networks install own --from .", "not a regular file"),
        ("networks install http://127.0.0.1:1/net", "install NAME --from"),
        ("networks remove b6c96", "b6c96 is not installed"),
        ("analysis --model b10c128", "run `tengen networks install b10c128`"),
    ] {
        let stderr = home.refusal(options);
        assert!(stderr.contains(expected), "{options}: {stderr}");
    }
}

#[test]
fn each_game_gets_the_strongest_network_that_is_fast_enough() {
    let [medium, large] = [8, 9].map(|version| tiny::network(version, Encoding::Binary));
    let home = Home::with(&[("b10c128", &medium), ("b18c384nbt", &large), ("b10c384", b"damaged")]);
    let game = |time: &str| {
        format!(
            "boardsize 9\ntengen-param move_time {time}\ngenmove b\ntengen-param move_time 60\ngenmove w\n"
        )
    };
    let games = ["0.001", "0.02", "60"].map(game).concat();
    let stderr = home.run("--threads 1 --playouts 2", &games).1;
    let lines: Vec<_> = stderr.lines().collect();
    assert_eq!(lines.len(), 4, "{stderr}");
    let expected =
        ["the built-in network", "network b10c128", "Warning: cannot load", "network b18c384nbt"];
    assert!(lines.iter().zip(expected).all(|(line, part)| line.contains(part)), "{stderr}");
    assert!(home.models("--playouts 1").contains("tiny-v9"));
    assert!(home.models("--playouts 1 --model builtin").contains("tengen-"));
}

#[test]
fn levels_and_seeds_play_alike_whatever_is_installed() {
    let homes = [Home::new(), Home::with(&[("b10c128", &tiny::network(8, Encoding::Binary))])];
    let prior = |options: &str, commands: &str| {
        let input = format!("boardsize 7\n{commands}\nclear_board\ntengen-prior b\n");
        let [bare, stocked] = homes.each_ref().map(|home| home.run(options, &input).0);
        bare.rsplit('=').next() == stocked.rsplit('=').next()
    };
    assert!(!prior("", ""));
    assert!(prior("--seed 1", "") && prior("--level 9", ""));
    assert!(prior("--playouts 1", "genmove b\ntengen-param level 3"));
}

#[test]
fn the_network_installed_as_human_stands_beside_the_main_one() {
    let home = Home::with(&[("human", &Design::HUMAN_STYLE.file(Encoding::Binary))]);
    let models: serde_json::Value = serde_json::from_str(&home.models("")).unwrap();
    assert_eq!(
        [0, 1].map(|index| models["models"][index]["usesHumanSLProfile"].as_bool()),
        [Some(false), Some(true)]
    );
}
