//! The shape of replies, and what bad input does.

use std::fs;

use rand::rngs::SmallRng;
use rand::{Rng, SeedableRng};

use crate::driver::{QUICK, Tengen, is_vertex, transcript};

#[test]
fn replies_are_framed_exactly_and_stderr_stays_silent() {
    let input =
        "1 name\r\n\r\n# remark\n\t2\tboardsize 9 # nine\n3\nNAME\nplay b e5\n4 quit\nname\n";
    let expected = "=1 Tengen\n\n=2 \n\n?3 unknown command\n\n? unknown command\n\n= \n\n=4 \n\n";
    assert_eq!(transcript(QUICK, input), (expected.into(), String::new()));
}

#[test]
fn no_reply_holds_an_empty_line() {
    let input = "boardsize 5\nplay b C3\nprintsgf\nshowboard\ntengen-param\nlist_commands\n";
    let (stdout, _) = transcript(QUICK, input);
    let starts: Vec<_> = stdout.split_terminator("\n\n").map(|reply| &reply[..2]).collect();
    assert_eq!(starts, ["= "; 6]);
}

#[test]
fn the_fixed_error_texts_are_exact() {
    let mut engine = Tengen::start(QUICK);
    assert_eq!(engine.ask("undo"), "? cannot undo");
    engine.run("boardsize 9 / play b E5");
    for (command, error) in [
        ("boardsize 26", "unacceptable size"),
        ("boardsize 1", "unacceptable size"),
        ("boardsize -9", "unacceptable size"),
        ("play w E5", "illegal move"),
        ("gg-undo 2", "cannot undo"),
        ("fixed_handicap 2", "board not empty"),
        ("gogui-setup b A1", "board not empty"),
    ] {
        assert_eq!(engine.ask(command), format!("? {error}"), "{command}");
    }
    assert!(engine.ask("loadsgf absent.sgf").starts_with("? cannot load file"));
}

#[test]
fn play_accepts_what_another_referee_might_and_warns() {
    // 2 . X O .     2 O O .
    // 1 X O . O     1 X . O
    for (position, stones) in [
        ("b A1 w D1 b B2 w C2 w B1 b C1\nplay w B1", "B2 A1"),
        ("b A1 w A2 w B2 w C1\nplay b B1", ""),
    ] {
        let input = format!("gogui-play_sequence {position}\nlist_stones b\n");
        let (stdout, stderr) = transcript("--rules chinese", input);
        assert_eq!(stdout, format!("= \n\n= \n\n= {stones}\n\n"));
        assert!(stderr.starts_with("Warning: B1"), "{stderr}");
    }
    let mut engine = Tengen::start("");
    engine.run("play w A2 / play w B1");
    assert_eq!(engine.ask("play b A1"), "? illegal move");
}

#[test]
fn a_refused_command_changes_nothing() {
    let mut engine = Tengen::start(QUICK);
    engine.run("boardsize 9 / komi 5.5 / time_settings 60 5 1 / play b E5");
    let state = |engine: &mut Tengen| ["printsgf", "tengen-param"].map(|query| engine.run(query));
    let before = state(&mut engine);
    for command in [
        "genmove",
        "genmove red",
        "play b",
        "play b K1",
        "play b I1",
        "play b A1 A2",
        "play b resign",
        "komi nan",
        "komi 1e99",
        "boardsize 9 x",
        "kata-set-rules football",
        "kata-set-rules {\"ko\":\"SIMPLE\",\"hasButton\":true}",
        "time_settings 1 2",
        "kgs-time_settings hourglass 5",
        "gogui-play_sequence w A1 b A1",
        "set_free_handicap A1 A2",
        "tengen-param threads 0",
        "tengen-param playouts -1",
        "tengen-param resign 0 0",
        "tengen-param resign_threshold 2",
        "lz-genmove_analyze w 10 avoid",
        "final_status_list asleep",
    ] {
        assert!(engine.ask(command).starts_with("? "), "{command}");
        assert_eq!(state(&mut engine), before, "{command}");
    }
}

#[test]
fn every_command_survives_any_arguments() {
    const WORDS: &str = "b w 0 1 2 5 -1 1e308 nan 18446744073709551615 A1 c3 pass Z25 碁 \0 { avoid \
        allow interval ownership true fischer-capped byoyomi canadian dead japanese lag move_time";
    let words: Vec<_> = WORDS.split(' ').collect();
    let listed = Tengen::start("").run("list_commands");
    // These two would end the session and write files.
    let names: Vec<_> =
        listed.lines().filter(|name| !["quit", "printsgf"].contains(name)).collect();

    let mut generator = SmallRng::seed_from_u64(1);
    let mut random = |bound: usize| generator.random_range(0..bound);
    let mut input = b"boardsize 5\n\xff\xfe\x80\n".to_vec();
    for _ in 0..6000 {
        let mut line = vec![names[random(names.len())]];
        line.extend((0..random(5)).map(|_| words[random(words.len())]));
        input.extend(line.join(" ").bytes().chain([b'\n']));
    }
    let (stdout, stderr) = transcript("--threads 1 --playouts 10 --seed 1", input);
    assert_eq!(stdout.split_terminator("\n\n").count(), 6002);
    assert!(!stderr.contains("panic"), "{stderr}");
}

#[test]
fn an_unread_stderr_never_blocks_a_move() {
    let mut engine = Tengen::start(&format!("{QUICK} --verbose"));
    // Each of these warns, which makes several times what a pipe holds.
    for _ in 0..8000 {
        engine.run("komi 375");
    }
    assert!(is_vertex(&engine.run("boardsize 9 / genmove b")));
}

#[test]
fn file_names_keep_their_spaces_case_and_script() {
    let root = tempfile::tempdir().unwrap();
    let folder = root.path().join("Go  tools").join("碁");
    fs::create_dir_all(&folder).unwrap();
    let file = folder.join("My Game 2.sgf");
    fs::write(&file, "(;SZ[9];B[aa];W[bb];B[cc])").unwrap();

    let mut engine = Tengen::start(QUICK);
    let file = file.display();
    assert_eq!(engine.run(&format!("loadsgf {file} 3\r / list_stones b")), "A9");
    assert_eq!(engine.run(&format!("loadsgf \"{file}\"\r / list_stones b")), "A9 C7");

    let saved = folder.join("Saved 7");
    let saved = saved.display();
    engine.run(&format!("printsgf {saved} / clear_board / loadsgf {saved}"));
    assert_eq!(engine.run("list_stones b"), "A9 C7");
    assert!(engine.ask("loadsgf No Such\\Game.sgf 10").contains("No Such\\Game.sgf"));
}
