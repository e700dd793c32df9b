//! What the engines are told, and what the saved games say.

use std::sync::atomic::AtomicBool;

use tengen_arena::Settings;
use tengen_game::Rules;

use crate::{Trial, assert_says, outcomes};

fn commands(script: &str, change: impl FnOnce(&mut Settings)) -> String {
    let mut trial = Trial::new(&[&format!("{script} log=$DIR/log"), ""], 1);
    change(&mut trial.settings);
    assert_eq!(outcomes(&trial.play()), ["B+1.5"]);
    trial.read("log")
}

#[test]
fn rules_go_by_the_best_command_listed() {
    let new_zealand = |settings: &mut Settings| settings.rules = Rules::NEW_ZEALAND;
    assert_says(&commands("", new_zealand), "kata-set-rules new-zealand\nkomi 7.5\n");
    assert_says(&commands("kata-set-rules=unlisted", new_zealand), "kgs-rules new_zealand\n");

    let trial = Trial::new(&["", "kata-set-rules=refuse kgs-rules=unlisted"], 1);
    let stop = AtomicBool::new(false);
    let opened = trial.open(&trial.path("out"), &stop).unwrap();
    assert_eq!(opened.warnings().len(), 1);
    assert_says(&opened.warnings()[0], "kgs-rules=unlisted` cannot be told the rules");
}

#[test]
fn clocks_go_by_the_best_command_listed() {
    for (clock, script, settings, left) in [
        ("600", "", "\ntime_settings 600 0 0", "600 0"),
        ("600+5", "", "kata-time_settings fischer 600 5", "600 0"),
        ("600+5", "kata-time_settings=unlisted", "\ntime_settings 595 5 1", "595 0"),
        ("0+3x90", "", "kgs-time_settings byoyomi 0 90 3", "90 3"),
        ("0+3x90", "kgs-time_settings=unlisted", "\ntime_settings 0 90 1", "90 1"),
        ("0+25/300", "", "\ntime_settings 0 300 25", "300 25"),
    ] {
        let log = commands(script, |settings| settings.clock = Some(clock.parse().unwrap()));
        assert_says(&log, settings);
        assert_says(&log, &format!("time_left b {left}\ngenmove b\n"));
    }
}

#[test]
fn white_moves_first_after_a_handicap() {
    let two_stones = |settings: &mut Settings| settings.handicap = 2;
    assert_says(&commands("", two_stones), "set_free_handicap G7 C3\nplay w ");
    assert_says(
        &commands("set_free_handicap=unlisted", two_stones),
        "play b G7\nplay b C3\nplay w ",
    );
}

#[test]
fn a_board_need_not_be_square() {
    assert_says(&commands("", |settings| settings.height = 5), "rectangular_boardsize 9 5\n");
}

#[test]
fn each_opening_is_saved_with_both_colours() {
    let mut trial = Trial::new(&["name=first", "name=sec]ond"], 4);
    trial.settings.komi = 6.5;
    trial.play();
    let sgf = |number: u32| trial.read(&format!("out/game-000{number}.sgf"));
    let opening =
        |number| sgf(number).split(';').skip(2).take(2).map(|node| &node[..5]).collect::<String>();
    assert_eq!((opening(1), opening(3)), (opening(2), opening(4)));
    assert_ne!(opening(1), opening(3));
    for property in ["PB[first]", r"PW[sec\]ond]", "RE[B+1.5]", "KM[6.5]", "SZ[9]", "RU[Chinese]"] {
        assert_says(&sgf(1), property);
    }
    assert_says(&sgf(2), "PW[first]");
}

#[test]
fn impossible_settings_are_explained() {
    let error = |change: fn(&mut Trial)| {
        let mut trial = Trial::new(&["", ""], 2);
        change(&mut trial);
        trial.error()
    };
    assert_says(&error(|t| t.settings.engines.truncate(1)), "at least two engines");
    assert_says(&error(|t| t.settings.handicap = 10), "from 2 to 9 stones");
    assert_says(&error(|t| t.settings.komi = f32::NAN), "komi must be a finite number");
    assert_says(&error(|t| t.settings.grace = -1.0), "the grace must be");
    assert_says(&error(|t| t.settings.opening_moves = 3), "an even number");
    assert_says(&error(|t| t.plan.games = 0), "the number of games");
}
