//! Who won a game, and what the report makes of it.

use std::num::NonZeroUsize;

use tengen_arena::{Hypothesis, Report, Wdl};
use tengen_game::Rules;

use crate::{Trial, assert_says, first_note, mock, outcomes};

const LOSER: &str = "genmove=resign";

#[test]
fn wins_are_credited_to_engines_and_not_to_colours() {
    let report = Report::new(&Trial::new(&["", LOSER], 10).play(), None);
    assert_eq!(report.standings[0].as_white, Wdl { wins: 5, losses: 0, draws: 0 });
    assert!(report.standings[1].seconds_per_move.unwrap() > 0.0);
    assert_says(
        &report.to_string(),
        "Mock #1 against Mock #2: 10 won, 0 lost; 100.0% (72.2 to 100.0); Elo +inf (+166 to +inf)",
    );
}

#[test]
fn a_round_robin_meets_everybody_at_several_tables() {
    let mut trial = Trial::new(&["", LOSER, ""], 4);
    trial.plan.jobs = NonZeroUsize::new(3).unwrap();
    trial.plan.names = vec!["a".into(), "b".into()];
    let report = Report::new(&trial.play(), None);
    let scores: Vec<_> =
        report.pairings.iter().map(|p| (p.names.join("-"), p.tally.wins, p.tally.losses)).collect();
    assert_eq!(scores, [("a-b".into(), 4, 0), ("a-Mock".into(), 2, 2), ("b-Mock".into(), 0, 4)]);
}

#[test]
fn a_draw_counts_half() {
    let report = Report::new(&Trial::new(&["final_score=0"; 2], 2).play(), None);
    assert_says(&report.to_string(), "0 won, 0 lost, 2 drawn; 50.0%");
}

#[test]
fn counts_are_recorded_and_a_disagreement_is_flagged() {
    let results = Trial::new(&["", "final_score=B+9.5"], 1).play();
    assert_eq!(results.records[0].white.count.as_deref(), Some("B+9.5"));
    let report = Report::new(&results, None);
    assert_eq!((report.pairings[0].tally.wins, report.disputed.len()), (1, 1));

    let report = Report::new(&Trial::new(&["", "final_score=W+0.5"], 1).play(), None);
    assert_eq!(report.pairings[0].tally.games(), 0);
    assert_says(&report.to_string(), "game-0001.sgf  Void  Black counts B+1.5, White counts W+0.5");
}

#[test]
fn tromp_taylor_needs_nobodys_opinion() {
    let mut trial = Trial::new(&["moves=A1,A2", "moves=J9"], 1);
    (trial.settings.rules, trial.settings.opening_moves) = (Rules::TROMP_TAYLOR, 0);
    assert_eq!(outcomes(&trial.play()), ["W+6.5"]);
}

#[test]
fn the_referee_overrules_the_players() {
    let mut trial = Trial::new(&["", ""], 2);
    trial.settings.referee = Some(mock("final_score=W+20.0"));
    assert_eq!(outcomes(&trial.play()), ["W+20", "W+20"]);
}

#[test]
fn a_failing_referee_voids_the_game() {
    for script in ["final_score=crash", "final_score=refuse", "play=refuse"] {
        let mut trial = Trial::new(&["", ""], 2);
        trial.settings.referee = Some(mock(script));
        let results = trial.play();
        assert_eq!(outcomes(&results), ["Void", "Void"]);
        assert_says(first_note(&results), "the referee");
    }
}

#[test]
fn the_move_cap_and_a_refused_legal_move_void_the_game() {
    let mut trial = Trial::new(&["", ""], 1);
    trial.settings.max_moves = 5;
    assert_says(first_note(&trial.play()), "unfinished after 5 moves");
    assert_eq!(outcomes(&Trial::new(&["", "play=refuse"], 1).play()), ["Void"]);
}

#[test]
fn sprt_stops_the_match_and_it_stays_stopped() {
    // A pair that is won adds ln(0.7597 / 0.5), and one that is lost ln(0.2403 / 0.5).
    for (scripts, games, decision) in
        [(["", LOSER], 16, Hypothesis::H1), ([LOSER, ""], 10, Hypothesis::H0)]
    {
        let mut trial = Trial::new(&scripts, 1000);
        trial.plan.sprt = Some("0,200".parse().unwrap());
        assert_eq!(trial.play().records.len(), games);
        let results = trial.play();
        assert_eq!(results.records.len(), games);
        assert_eq!(Report::new(&results, trial.plan.sprt).sprt.unwrap().decision, Some(decision));
    }
}

#[test]
fn with_fixed_colours_each_game_counts_alone_and_the_folder_takes_no_other_match() {
    let mut trial = Trial::new(&["", LOSER], 1000);
    (trial.settings.fixed_colors, trial.plan.sprt) = (true, Some("0,200".parse().unwrap()));
    let report = Report::new(&trial.play_in("fixed").unwrap(), trial.plan.sprt);
    assert_eq!((report.standings[0].as_black.wins, report.standings[0].as_white.games()), (8, 0));
    trial.settings.fixed_colors = false;
    assert!(trial.play_in("fixed").unwrap_err().to_string().contains("fixed_colors"));
}
