//! An engine that misbehaves loses that game, and only that one.

use std::time::Duration;

use tengen_game::Rules;

use crate::{Trial, assert_says, first_note, outcomes};

#[test]
fn a_faulty_engine_forfeits_and_is_restarted() {
    for (reply, note) in [
        ("crash", "Black exited, saying"),
        ("refuse", "Black refused `genmove b`"),
        ("Z9", "off the board"),
        ("hello", "Black played `hello`"),
    ] {
        let trial = Trial::new(&[&format!("genmove={reply} once=$DIR/once log=$DIR/log"), ""], 2);
        let results = trial.play();
        assert_eq!(outcomes(&results), ["W+F", "B+1.5"]);
        assert_says(first_note(&results), note);
        // The audition, the first game and the second.
        assert_eq!(trial.read("log").matches("list_commands").count(), 3);
    }
}

#[test]
fn a_hung_engine_forfeits() {
    let mut trial = Trial::new(&["genmove=hang once=$DIR/once", ""], 2);
    trial.plan.timeout = Duration::from_secs(5);
    let results = trial.play();
    assert_eq!(outcomes(&results), ["W+F", "B+1.5"]);
    assert_says(first_note(&results), "Black did not answer `genmove b`");
}

#[test]
fn what_an_engine_starts_ends_with_it() {
    let trial = Trial::new(&["helper=$DIR/held", ""], 1);
    let held = std::fs::File::create(trial.path("held")).unwrap();
    assert_eq!(outcomes(&trial.play()), ["B+1.5"]);
    let is_free = |_| {
        std::thread::sleep(Duration::from_millis(10));
        held.try_lock().is_ok()
    };
    assert!((0..3000).any(is_free));
}

#[test]
fn overstepping_the_clock_loses_on_time() {
    let mut trial = Trial::new(&["genmove=hang", ""], 1);
    trial.settings.clock = Some("1".parse().unwrap());
    assert_eq!(outcomes(&trial.play()), ["W+T"]);
}

#[test]
fn a_crash_while_listening_or_counting_forfeits_too() {
    for script in ["play=crash", "final_score=crash"] {
        assert_eq!(outcomes(&Trial::new(&["", script], 2).play()), ["B+F", "W+F"]);
    }
}

fn replay(black: &str, white: &str, rules: Rules) -> Vec<String> {
    let mut trial = Trial::new(&[&format!("moves={black}"), &format!("moves={white}")], 1);
    (trial.settings.opening_moves, trial.settings.rules) = (0, rules);
    outcomes(&trial.play())
}

#[test]
fn legality_follows_the_rules_of_the_match() {
    assert_eq!(replay("E5", "E5", Rules::CHINESE), ["B+F"]);
    // 2 X O . .    White takes at A1, and Black may not take back at once.
    // 1 . X O .
    //   A B C D
    assert_eq!(replay("A2,B1,J9,B1", "B2,C1,A1", Rules::JAPANESE), ["W+F"]);
    // 2 O O .      Black's B1 removes its own two stones.
    // 1 X . O
    assert_eq!(replay("A1,J9,J8,B1", "A2,B2,C1", Rules::CHINESE), ["W+F"]);
    assert_eq!(replay("A1,J9,J8,B1", "A2,B2,C1", Rules::NEW_ZEALAND), ["B+1.5"]);
}

#[test]
fn an_engine_that_cannot_take_part_is_named_before_any_game() {
    for (script, problem) in [
        ("list_commands=crash", "during `list_commands`"),
        ("boardsize=refuse", "refused `boardsize 9`"),
    ] {
        let trial = Trial::new(&["", script], 2);
        assert_says(&trial.error(), problem);
        assert!(!trial.path("out").exists());
    }
    let mut trial = Trial::new(&["", ""], 2);
    trial.settings.engines[1] = "no-such-engine --fast".into();
    assert_says(&trial.error(), "`no-such-engine --fast` cannot be started");
}
