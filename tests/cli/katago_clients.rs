//! KataGo's clients start Tengen with their own lines.

use crate::driver::{Tengen, command, folder_with, numbers, run_in, transcript};
use crate::model::Model;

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
    assert!(!stderr.contains("Warning"), "{stderr}");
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
    let facts = |options, handicap: &str| {
        let mut engine = Tengen::start(options);
        let raw = engine.run(&format!("{handicap} / kata-raw-nn 0")).replace('\n', " ");
        (engine.run("kata-get-rules").contains(r#"Bonus":"N""#), numbers(&raw, "whiteLead")[0])
    };
    let placed = "boardsize 9 / komi 0.5 / fixed_handicap 4";
    let (default_says, default) = facts("", placed);
    let (none_says, none) = facts("", &format!("kata-set-rule whiteHandicapBonus 0 / {placed}"));
    assert!(default_says && !none_says && default > none + 1.0, "{default} {none}");
    assert_eq!(facts("--rules chinese", placed), (true, default));
    // Lizzie sends a handicap as a run of black moves, which only its profile takes for one.
    let ((_, plain), (lizzie_says, lizzie)) =
        (facts("", HANDICAP), facts("--client lizzie", HANDICAP));
    assert!(lizzie_says && lizzie > plain + 1.0, "{plain} {lizzie}");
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

#[test]
fn a_configuration_warns_of_what_is_ignored_and_an_empty_override_unsets() {
    let text = "maxVisits = many\nmaxTime = 9\nmaxPlayout = 3\nnnMaxBatchSize = 8\nlagBuffer 2\n\
                logDir = logs\nhumanSLProfile = rank_5k";
    let utf_16 = "\u{feff}maxTime = 7".encode_utf16().flat_map(u16::to_le_bytes);
    let folder = folder_with(&[("a.cfg", text)]);
    std::fs::write(folder.path().join("notepad.cfg"), utf_16.collect::<Vec<_>>()).unwrap();
    for subcommand in ["gtp", "analysis"] {
        let unset = "maxVisits=,maxTime=,logDir=,humanSLProfile=";
        let options = format!("{subcommand} -config a.cfg -override-config {unset}");
        let (stdout, stderr, succeeded) = run_in(folder.path(), &options, "tengen-param move_time");
        assert!(succeeded && (subcommand == "analysis" || stdout == "= 0\n\n"), "{stdout}{stderr}");
        let warnings: Vec<_> =
            stderr.lines().filter_map(|it| it.strip_prefix("Warning: ")).collect();
        let expected = [
            r#"in the configuration, "maxPlayout" is ignored (did you mean maxPlayouts?)"#,
            r#"in the configuration, "nnMaxBatchSize" is ignored"#,
            r#"in the configuration, "lagBuffer 2" is ignored: it has no "=""#,
        ];
        assert_eq!(warnings, expected);
        // KaTrain would take that word for a failure.
        assert!(!stderr.to_lowercase().contains("error"));
    }
    let (stdout, _, _) = run_in(folder.path(), "gtp -config notepad.cfg", "kata-get-param maxTime");
    assert_eq!(stdout, "= 7\n\n");
}

#[test]
fn katrain_sees_why_analysis_does_not_start() {
    let folder = folder_with(&[("bad.cfg", "maxVisits = many"), ("bad.bin", "no network")]);
    for options in ["-config bad.cfg", "-config no.cfg", "-model bad.bin", "--threads 0", "-what"] {
        let (_, stderr, succeeded) = run_in(folder.path(), &format!("analysis {options}"), "");
        assert!(!succeeded && stderr.lines().next().unwrap().contains("error"), "{stderr}");
    }
}

#[test]
fn a_parameter_without_a_value_goes_back_to_its_default() {
    let mut engine = Tengen::start("");
    for (name, value) in
        [("maxVisits", "5"), ("allowResignation", "0"), ("humanSLProfile", "rank_5k")]
    {
        let (set, get) = (format!("kata-set-param {name}"), format!("kata-get-param {name}"));
        let usual = engine.run(&get);
        assert_eq!(engine.run(&format!("{set} {value} / {get}")), value);
        assert_eq!(engine.run(&format!("{set} / {get}")), usual);
    }
    assert!(engine.ask("kata-set-param maxVisit 5").contains("did you mean maxVisits?"));
}

#[test]
fn gtp_warns_of_what_it_corrects_or_ignores() {
    let script = "boardsize 5\nkomi 350\nkata-set-param playoutDoublingAdvantage 1\n\
                  kata-search_analyze b ownershipStdev true noResultValue false\n";
    let (_, stderr) = transcript("--model none --threads 1 --playouts 2", script);
    let expected = [
        "Warning: komi 350 is read as 7",
        "Warning: playoutDoublingAdvantage has no effect on playouts",
        "Warning: ownershipStdev is ignored",
    ];
    assert_eq!(stderr.lines().collect::<Vec<_>>(), expected);
}

#[test]
fn gtp_gives_the_advantage_to_the_player_named() {
    let model = Model::tiny();
    let said = |settings: &str| {
        let options = "gtp --threads 1 --seed 1 --playouts 2 --analysis-playouts 2";
        let mut engine = model.start(&format!("{options} -override-config {settings}"));
        let raw = engine.run("boardsize 7 / play b D4 / kata-raw-nn 0");
        let analysed = engine.analyze("kata-analyze 1", 2.0);
        [raw, analysed, engine.run("clear_cache / kata-search_analyze w")]
    };
    let [ahead, behind] = [2, -2].map(|by| said(&format!("playoutDoublingAdvantage={by}")));
    assert!(ahead.iter().zip(&behind).all(|(ahead, behind)| ahead != behind));
    assert_eq!(said("playoutDoublingAdvantage=2,playoutDoublingAdvantagePla=WHITE"), ahead);
    assert_eq!(said("playoutDoublingAdvantage=2,playoutDoublingAdvantagePla=BLACK"), behind);
}

#[test]
fn gtp_analysis_takes_the_view_and_has_the_fields_that_are_asked_for() {
    let line = |view: &str| {
        let settings = format!("reportAnalysisWinratesAs={view},analysisPVLen=1");
        let options = format!("gtp --threads 1 --seed 1 --playouts 60 -override-config {settings}");
        let switches = "maxmoves 1 pvVisits true movesOwnership true rootInfo true ownership true";
        let reply = Tengen::start(&options)
            .run(&format!("boardsize 7 / komi 30 / kata-search_analyze w {switches}"));
        reply.lines().next().unwrap().to_owned()
    };
    let (whites, blacks) = (line("SIDETOMOVE"), line("BLACK"));
    assert_eq!(whites, line("WHITE"));
    for key in ["utility", "utilityLcb", "scoreLead", "ownership", "movesOwnership"] {
        let turned: Vec<_> = numbers(&blacks, key).iter().map(|value| -value).collect();
        assert!(!turned.is_empty() && turned == numbers(&whites, key), "{key}");
    }
    assert!(numbers(&whites, "winrate")[0] > 0.9 && numbers(&blacks, "winrate")[0] < 0.1);
    // Only the score can take a utility beyond that of a certain win.
    assert!(numbers(&whites, "utility")[0] > 1.0, "{whites}");
    assert_eq!(numbers(&whites, "pvVisits")[0], numbers(&whites, "visits")[0]);
    let words = |from, to| whites.split_once(from).unwrap().1.split_once(to).unwrap().0.split(' ');
    assert_eq!(words(" pv ", " pvVisits").count(), 2);
    assert_eq!(words(" pvVisits ", " movesOwnership").count(), 2);
}
