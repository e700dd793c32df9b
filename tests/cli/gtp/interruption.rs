//! What ends a search, and what ends the process.

use std::io::{BufRead, BufReader, Write};
use std::time::Duration;

use crate::driver::{ENDLESS, QUICK, Tengen, await_exit, command, is_vertex, transcript};

const PAST_THE_GRACE: Duration = Duration::from_millis(400);

/// An engine in the middle of an endless search for a move.
fn thinking() -> Tengen {
    let mut engine = Tengen::start(ENDLESS);
    engine.run("boardsize 9");
    engine.send("lz-genmove_analyze b");
    assert_eq!(engine.line(), "=");
    assert!(engine.stays_silent(PAST_THE_GRACE));
    engine
}

fn assert_plays(engine: &mut Tengen) {
    let reply = engine.reply();
    assert!(is_vertex(reply.rsplit_once("\nplay ").unwrap().1), "{reply}");
}

#[test]
fn a_late_quit_gets_the_move_and_then_its_own_reply() {
    let mut engine = thinking();
    engine.send("quit");
    assert_plays(&mut engine);
    assert_eq!(engine.reply(), "= ");
    assert!(await_exit(&mut engine.child).success());
}

#[test]
fn other_commands_wait_for_the_move() {
    let mut engine = thinking();
    engine.send("protocol_version\n");
    assert!(engine.stays_silent(PAST_THE_GRACE));
    engine.send("stop");
    assert_plays(&mut engine);
    assert_eq!([engine.reply(), engine.reply()], ["= 2", "= "]);
}

#[test]
fn an_interrupt_gets_no_reply_of_its_own() {
    let mut engine = Tengen::start(ENDLESS);
    engine.run("boardsize 9 / gogui-interrupt");
    assert!(is_vertex(&engine.run("genmove b\n# interrupt")));
    assert_eq!(engine.run("name"), "Tengen");
}

#[test]
fn a_script_is_answered_in_full_strength() {
    let commands = "boardsize 9\nlz-genmove_analyze b\nlz-genmove_analyze w\n";
    let mut patient = Tengen::start(QUICK);
    let expected: String = commands.lines().map(|line| patient.ask(line) + "\n\n").collect();
    assert_eq!(transcript(QUICK, commands).0, expected);
    assert_eq!(transcript(QUICK, format!("{commands}quit\n")).0, expected + "= \n\n");
}

#[test]
fn the_end_of_input_ends_analysis_and_pondering() {
    let mut analysing = Tengen::start(ENDLESS);
    analysing.send("lz-analyze b 1");
    assert_eq!(analysing.line(), "=");
    let mut pondering = Tengen::start(&format!("{QUICK} --ponder --ponder-time 100000"));
    pondering.run("genmove b");

    for mut engine in [analysing, pondering] {
        engine.close_stdin();
        assert!(await_exit(&mut engine.child).success());
    }
}

#[test]
fn a_closed_stdout_ends_the_process() {
    // Only on Unix can a search that writes nothing notice.
    let silent = cfg!(unix).then_some("lz-genmove_analyze b");
    for search in ["lz-analyze b 1"].into_iter().chain(silent) {
        let mut child = command(ENDLESS).spawn().unwrap();
        writeln!(child.stdin.as_mut().unwrap(), "{search}").unwrap();
        BufReader::new(child.stdout.take().unwrap()).read_line(&mut String::new()).unwrap();
        assert!(await_exit(&mut child).success(), "{search}");
    }
}
