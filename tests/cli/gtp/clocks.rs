//! That the clock commands reach the engine. How it spends time is tested on a simulated clock.

use crate::driver::{ENDLESS, EVALUATORS, QUICK, Tengen, is_vertex};

#[test]
fn an_empty_clock_gets_a_sensible_move_at_once() {
    for clock in [
        "time_settings 1 0 0 / time_left b -2 0",
        "time_settings 100000 0 0 / time_left b 0 0",
        "time_settings -5 100000 1 / time_left b 0.01 1",
        "kata-time_settings fischer 100000 100000 / time_left b 0 0",
        "kata-time_settings fischer-capped 100000 100000 -1 0.01",
        "kgs-time_settings absolute 0",
        "time_left b 0.01 0",
    ] {
        for model in EVALUATORS {
            let mut engine = Tengen::start(&format!("{ENDLESS} {model} --move-time 100000"));
            let played = engine.run(&format!("{clock} / genmove b"));
            let on_the_edge = played.starts_with(['A', 'T']) || ["1", "19"].contains(&&played[1..]);
            assert!(is_vertex(&played) && !on_the_edge, "{clock}, {model}: {played}");
        }
    }
}

#[test]
fn the_time_control_outlives_the_board() {
    for model in EVALUATORS {
        let mut engine = Tengen::start(&format!("{ENDLESS} {model} --move-time 100000"));
        assert!(is_vertex(
            &engine.run("time_settings 0.1 0 0 / boardsize 9 / clear_board / genmove b")
        ));
    }
}

#[test]
fn byo_yomi_counts_periods_and_not_stones() {
    // Read as a million stones in this time, there would be time for one playout.
    for model in EVALUATORS {
        let mut engine = Tengen::start(&format!("{QUICK} {model}"));
        let unhurried = engine.run("boardsize 9 / lz-genmove_analyze b");
        let mut engine = Tengen::start(&format!("{QUICK} {model}"));
        engine.run(
            "boardsize 9 / kgs-time_settings byoyomi 0 3000 1000000 / time_left b 3000 1000000",
        );
        assert_eq!(engine.run("lz-genmove_analyze b"), unhurried);
    }
}

#[test]
fn every_advertised_kind_is_accepted() {
    let mut engine = Tengen::start(QUICK);
    let examples = [
        "none",
        "absolute 9",
        "byoyomi 9 5 3",
        "canadian 9 5 3",
        "fischer 9 1.5",
        "fischer-capped 9 1 20 -1",
    ];
    let kinds: Vec<_> = examples.iter().filter_map(|example| example.split(' ').next()).collect();
    assert_eq!(engine.run("kata-list_time_settings"), kinds.join(" "));
    for example in examples {
        engine.run(&format!("kata-time_settings {example} / kgs-time_settings {example}"));
    }
}
