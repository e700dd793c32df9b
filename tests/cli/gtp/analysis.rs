//! Streaming analysis, and what GoGui draws.

use std::io::{BufRead, BufReader};

use regex_lite::Regex;

use crate::driver::{ENDLESS, QUICK, SETTLED, Tengen, is_vertex, numbers, transcript, values};

const MOVE: &str = r"([A-T]\d+|pass)";

fn assert_is_lz(line: &str) {
    let one = format!(
        r"info move {MOVE} visits \d+ winrate \d+ prior \d+ lcb \d+ order \d+ pv {MOVE}( {MOVE})*"
    );
    assert!(Regex::new(&format!("^{one}( {one})*$")).unwrap().is_match(line), "{line}");
}

#[test]
fn every_argument_form_gets_a_header_an_update_and_an_end() {
    let script = "boardsize 9\n1 lz-analyze 20\n2 lz-analyze W 20\n\n3 lz-analyze b interval 20\n\
        4 lz-analyze\n5 lz-genmove_analyze w 20\n6 lz-genmove_analyze b 100000\n";
    let (stdout, _) = transcript(QUICK, script);
    let replies: Vec<_> = stdout.split_terminator("\n\n").skip(1).collect();
    assert_eq!(replies.len(), 6);
    for (reply, id) in replies.into_iter().zip(1..) {
        let mut lines: Vec<_> = reply.lines().collect();
        assert_eq!(lines.remove(0), format!("={id}"));
        if id >= 5 {
            assert!(is_vertex(lines.pop().unwrap().strip_prefix("play ").unwrap()));
        }
        assert!(!lines.is_empty());
        lines.into_iter().for_each(assert_is_lz);
    }
}

#[test]
fn visits_are_finished_playouts_and_a_limit_does_not_end_the_reply() {
    let mut engine = Tengen::start(&format!("{QUICK} --analysis-playouts 300"));
    engine.run("boardsize 9");
    engine.send("lz-analyze b 1");
    assert_eq!(engine.line(), "=");
    let total = |line: String| numbers(&line, "visits").iter().sum::<f64>();
    while total(engine.line()) < 299.0 {}
    for _ in 0..5 {
        assert!((299.0..=300.0).contains(&total(engine.line())));
    }
}

#[test]
fn values_take_the_view_of_the_side_to_move() {
    let mut engine = Tengen::start(QUICK);
    engine.run(&format!("{SETTLED} / komi 0.5"));
    for (color, sign) in [("b", 1.0), ("w", -1.0)] {
        let line = engine.analyze(&format!("kata-analyze {color} 1 ownership true"), 500.0);
        assert!(sign * (numbers(&line, "winrate")[0] - 0.5) > 0.3, "{line}");
        assert!(sign * numbers(&line, "scoreLead")[0] > 3.0, "{line}");
        assert_eq!(values(&line, "scoreLead"), values(&line, "scoreMean"));
        assert!(values(&line, "winrate").iter().all(|rate| rate.contains('.')));

        let owners = line.split_once(" ownership ").unwrap().1.split(' ');
        let owners: Vec<f64> = owners.map(|owner| sign * owner.parse::<f64>().unwrap()).collect();
        assert_eq!(owners.len(), 49);
        assert!(owners[1] > 0.8 && owners[4] < -0.8, "{owners:?}");
    }
    // GoGui's board is always positive for Black.
    let board = engine.run("tengen-ownership w");
    let top: Vec<f64> = board.lines().next().unwrap().split(' ').flat_map(str::parse).collect();
    assert!(board.lines().count() == 7 && top[1] > 0.8 && top[4] < -0.8, "{board}");
}

#[test]
fn without_a_colour_the_side_to_move_is_followed_through_undo() {
    let mut engine = Tengen::start(QUICK);
    engine.run("boardsize 5 / komi 100 / play b C3");
    assert!(numbers(&engine.analyze("lz-analyze 1", 50.0), "winrate")[0] > 8000.0);
    engine.run("undo");
    assert!(numbers(&engine.analyze("lz-analyze 1", 50.0), "winrate")[0] < 2000.0);
}

#[test]
fn a_change_of_komi_or_rules_leaves_nothing_stale() {
    let mut engine = Tengen::start(QUICK);
    let first_rate = |engine: &mut Tengen, change: &str| {
        engine.run(change);
        let line = engine.analyze("lz-analyze b 1", 1.0);
        engine.analyze("lz-analyze b 1", 3000.0);
        numbers(&line, "winrate")[0]
    };
    first_rate(&mut engine, &format!("{SETTLED} / komi 4.5"));
    assert!(first_rate(&mut engine, "genmove b / undo") > 7000.0);
    assert!(first_rate(&mut engine, "komi 30.5") < 2000.0);

    engine.run("komi 4.5");
    engine.analyze("lz-analyze b 1", 3000.0);
    let line = engine.run("kata-set-rules japanese / lz-genmove_analyze b");
    assert!(numbers(&line, "visits").iter().sum::<f64>() <= 200.0, "{line}");
}

#[test]
fn avoid_and_allow_bind_only_their_own_command() {
    let mut engine = Tengen::start(QUICK);
    engine.run("boardsize 9");
    let free = engine.analyze("lz-analyze b 1", 300.0);
    let best = values(&free, "move")[0];

    let avoiding = engine.analyze(&format!("lz-analyze b 1 avoid b {best} 1"), 300.0);
    assert!(!values(&avoiding, "move").contains(&best), "{avoiding}");
    let allowing = engine.analyze("lz-analyze b 1 allow b A1,B2 1", 300.0);
    assert!(values(&allowing, "move").iter().all(|mv| ["A1", "B2"].contains(mv)), "{allowing}");
    assert!(!["A1", "B2"].contains(&values(&engine.analyze("lz-analyze b 1", 300.0), "move")[0]));

    assert!(engine.run("kata-genmove_analyze b allow b J9 1").ends_with("\nplay J9"));
}

#[test]
fn the_number_of_candidates_can_be_bounded() {
    let mut engine = Tengen::start("--threads 1 --playouts 3");
    let count = |line: String| values(&line, "move").len();
    assert_eq!(count(engine.run("boardsize 9 / lz-genmove_analyze b minmoves 12")), 12);
    assert_eq!(count(engine.run("lz-genmove_analyze w minmoves 12 maxmoves 2")), 2);
}

#[test]
fn a_full_tree_says_so_and_goes_on_searching() {
    let mut engine = Tengen::start(&format!("{QUICK} --memory 1"));
    let mut stderr = BufReader::new(engine.child.stderr.take().unwrap()).lines();
    engine.run("boardsize 13 / gogui-setup w D4 w D5 w D6 b C4 b C5 b C6 b D7 b E6 b E5 b E4");
    engine.send("lz-analyze b 1");
    assert!(stderr.next().unwrap().unwrap().contains("memory cap"));

    let total = |line: &str| numbers(line, "visits").iter().sum::<f64>();
    let when_full = total(engine.ask("").lines().last().unwrap());
    engine.analyze("lz-analyze b 1", when_full + 500.0);
    let played = engine.run("genmove b");
    assert!(is_vertex(&played) && !played.starts_with(['A', 'N']), "{played}");
}

#[test]
fn gogui_gets_live_graphics_and_can_run_all_it_is_offered() {
    let mut engine = Tengen::start(QUICK);
    for entry in engine.run("boardsize 9 / play w A1 / play b B2 / gogui-analyze_commands").lines()
    {
        let [_, _, command] = entry.split('/').collect::<Vec<_>>()[..] else { panic!("{entry}") };
        engine.run(&command.replace("%m", "B").replace("%s", "aga").replace("%p", "A1"));
    }

    let mut engine = Tengen::start(ENDLESS);
    let stderr = BufReader::new(engine.child.stderr.take().unwrap()).lines();
    engine.run("boardsize 9 / gogui-analyze_commands");
    engine.send("genmove b");
    let block: Vec<_> = stderr.map(Result::unwrap).take_while(|line| !line.is_empty()).collect();
    let words: Vec<_> = block.iter().map(|line| line.split(' ').next().unwrap()).collect();
    assert_eq!(words, ["gogui-gfx:", "CLEAR", "INFLUENCE", "LABEL", "COLOR", "TEXT"]);
}
