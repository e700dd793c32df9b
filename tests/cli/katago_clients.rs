//! KataGo's clients start Tengen with their own lines.

use crate::driver::{Tengen, command, folder_with, numbers, run_in, transcript};

const HANDICAP: &str = "boardsize 9 / komi 0.5 / play b C3 / play b G7 / play b C7 / play w E5";

fn visits_of_a_search(engine: &mut Tengen) -> f64 {
    numbers(&engine.run("clear_cache / kata-search_analyze b"), "visits").iter().sum()
}

#[test]
fn ogatak_starts_analysis_and_does_not_wait_for_it() {
    let folder = folder_with(&[("a.cfg", "maxVisits = 1000000000")]);
    let query = r#"{"id":"q","moves":[],"boardXSize":9,"boardYSize":9}"#;
    let options = "analysis -config a.cfg -model builtin -quit-without-waiting";
    let (stdout, stderr, succeeded) = run_in(folder.path(), options, query);
    assert!(succeeded && stdout.contains(r#""isDuringSearch":false"#));
    assert!(stderr.contains("no reportAnalysisWinratesAs"), "{stderr}");
    assert!(transcript("version", "").0.starts_with("tengen 0."));
}

#[test]
fn lizzieyzy_starts_gtp_with_a_configuration_and_its_includes() {
    let folder = folder_with(&[
        ("cfg/gtp.cfg", "\u{feff}maxVisits = 3 # few\r\n@include 'more/rules.cfg'\nmaxPlayouts=9"),
        ("cfg/more/rules.cfg", "rules = japanese\nkoRule = POSITIONAL\nallowResignation = False"),
        ("loop.cfg", "@include loop.cfg"),
        ("bad.cfg", "maxVisits = many"),
    ]);
    let mut start = command("gtp -model builtin -config cfg/gtp.cfg -override-config maxTime=100");
    let mut engine = Tengen::spawn(start.current_dir(folder.path()));
    assert!(engine.run("name").starts_with("KataGo"));
    assert!(engine.run("kata-get-rules").contains(r#""POSITIONAL","scoring":"TERRITORY""#));
    assert_eq!(engine.run("tengen-param resign"), "0");
    assert_eq!(visits_of_a_search(&mut engine), 3.0);

    for (name, cause) in
        [("loop", "included twice"), ("bad", "maxVisits must be"), ("no", "no.cfg")]
    {
        let (_, stderr, succeeded) = run_in(folder.path(), &format!("gtp -config {name}.cfg"), "");
        assert!(!succeeded && stderr.contains(cause), "{stderr}");
    }
}

#[test]
fn the_smaller_of_the_two_limits_holds() {
    let mut engine = Tengen::start("--threads 1 --playouts 2");
    engine.run("kata-set-param maxVisits 5 / kata-set-param maxPlayouts 1125899906842624");
    assert_eq!(visits_of_a_search(&mut engine), 5.0);
    assert_eq!(engine.run("kata-get-param maxPlayouts"), "1125899906842624");
    assert_eq!(engine.run("kata-set-param maxPlayouts 3 / tengen-param playouts"), "3");
    engine.run(
        "kata-set-param maxPlayouts 1125899906842624 / kata-set-param maxVisits 1125899906842624",
    );
    assert_eq!(engine.run("tengen-param playouts"), "0");
    assert_eq!(engine.run("tengen-param playouts 7 / kata-get-param maxVisits"), "7");
}

#[test]
fn the_handicap_bonus_that_is_reported_is_the_one_applied() {
    let facts = |options| {
        let mut engine = Tengen::start(options);
        let raw = engine.run(&format!("{HANDICAP} / kata-raw-nn 0")).replace('\n', " ");
        (engine.run("kata-get-rules").contains(r#"Bonus":"N""#), numbers(&raw, "whiteLead")[0])
    };
    let ((plain_says, plain), (lizzie_says, lizzie)) = (facts(""), facts("--client lizzie"));
    assert!(!plain_says && lizzie_says && lizzie > plain + 1.0, "{plain} {lizzie}");
}

#[test]
fn a_position_is_set_and_searched_without_playing() {
    let mut engine = Tengen::start("--threads 1 --playouts 8");
    engine.run(&format!("{HANDICAP} / set_position b A1 w B2 / komi 6,50 / kata-search w"));
    assert!(engine.run("kata-search_analyze b 10").contains("\nplay "));
    for bad in ["b A1 w A1", "b A1 w A2 w B1", "b"] {
        assert!(engine.ask(&format!("set_position {bad}")).starts_with('?'));
    }
    assert!(engine.run("printsgf").ends_with("KM[6.5]AW[bh]AB[ai])"));
    assert!(engine.run("kgs-chat game someone who is winning?").contains("win rate is"));
    assert_eq!(Tengen::start("--chat").run("known_command kgs-chat"), "true");

    engine.run("tengen-param playouts 1000000000");
    assert_eq!(engine.run("kata-search_cancellable b\n"), "cancelled");
}
