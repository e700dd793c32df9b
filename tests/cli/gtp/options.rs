//! The command line, the client profiles and the parameters.

use std::fs;

use crate::driver::{QUICK, Tengen, command, numbers, transcript};

#[test]
fn a_bad_option_is_named_and_stdout_stays_clean() {
    for (options, named) in [
        ("–threads 2", "–threads"),
        ("--threads 0", "threads"),
        ("--playouts 0", "playouts"),
        ("--level 11", "level"),
        ("--memory 0", "memory"),
        ("--move-time nan", "--move-time"),
        ("--rules football", "football"),
        ("--client igs", "igs"),
        ("--log no/such/folder/log", "no/such/folder/log"),
    ] {
        let output = command(options).output().unwrap();
        assert!(!output.status.success() && output.stdout.is_empty(), "{options}");
        assert!(String::from_utf8_lossy(&output.stderr).contains(named), "{options}");
    }
}

#[test]
fn a_log_that_will_not_be_written_draws_a_warning() {
    let output = command("version --log unwritten.log").output().unwrap();
    assert!(String::from_utf8_lossy(&output.stderr).contains("--log is ignored"));
}

#[test]
fn options_go_before_or_after_the_subcommand() {
    for options in ["--rules japanese gtp", "gtp --rules Japanese"] {
        assert_eq!(Tengen::start(options).run("get_komi"), "6.5");
    }
}

#[test]
fn the_name_and_version_can_be_replaced() {
    let identity = |options| ["name", "version"].map(|query| Tengen::start(options).run(query));
    assert_eq!(identity(""), ["Tengen", env!("CARGO_PKG_VERSION")]);
    assert_eq!(identity("--client lizzie --gtp-name 天元 --gtp-version 0.17"), ["天元", "0.17"]);
    assert!(identity("--client lizzie")[0].starts_with("KataGo"));
}

#[test]
fn commands_that_harm_clients_are_not_listed() {
    for name in Tengen::start("").run("list_commands").lines() {
        assert!(!["analyze", "genmove_analyze", "kgs-chat"].contains(&name));
        assert!(!name.starts_with("gogui-rules_"));
    }
}

#[test]
fn profiles_set_what_their_clients_cannot_and_options_win() {
    let mut cgos = Tengen::start("--client cgos");
    assert_eq!(cgos.run("tengen-param capture_dead"), "1");
    let rules = cgos.run("kata-get-rules");
    assert!(rules.contains(r#""suicide":false"#) && rules.contains("POSITIONAL"), "{rules}");

    let mut ogs = Tengen::start("--client ogs");
    assert_eq!(ogs.run("tengen-param rules_unknown"), "1");
    assert_eq!(ogs.run("play black d4 / play black q16 / get_komi"), "0.5");
    assert_eq!(Tengen::start("--client ogs --rules aga").run("tengen-param rules_unknown"), "0");
    assert_eq!(Tengen::start("--client kgs").run("tengen-param lag"), "1");
    assert_eq!(Tengen::start("--client kgs --lag 2.5").run("tengen-param lag"), "2.5");
}

#[test]
fn limits_change_while_running() {
    let mut engine = Tengen::start(QUICK);
    engine.run("boardsize 9 / tengen-param threads 2 / kata-set-param maxVisits 20");
    assert_eq!(
        [engine.run("tengen-param playouts"), engine.run("tengen-param threads")],
        ["20", "2"]
    );
    let visits: f64 = numbers(&engine.run("lz-genmove_analyze b"), "visits").iter().sum();
    assert!((10.0..=20.0).contains(&visits), "{visits}");

    // GoGui sends back every value in the form in which it was listed.
    let listed = engine.run("tengen-param");
    for line in listed.lines() {
        engine.run(&format!("tengen-param {}", line.split_once("] ").unwrap().1));
    }
    assert_eq!(engine.run("tengen-param"), listed);
}

#[test]
fn the_log_holds_both_sides_with_times_and_is_appended_to() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("gtp.log");
    for _ in 0..2 {
        Tengen::spawn(command("--log").arg(&path)).run("7 name");
    }
    let log = fs::read_to_string(path).unwrap();
    let run = r"(TIME # Tengen .*, log format 1\nTIME > 7 name\nTIME < =7 Tengen\nTIME < \n)";
    let run = run.replace("TIME", r"\d{4}-\d\d-\d\dT\d\d:\d\d:\d\d\.\d{3}Z \d+");
    assert!(regex_lite::Regex::new(&format!("^{run}{{2}}$")).unwrap().is_match(&log), "{log}");
}

#[test]
fn chat_goes_to_stderr_in_the_form_that_gtp2ogs_posts() {
    let (_, stderr) = transcript(&format!("{QUICK} --chat"), "boardsize 9\ngenmove b\n");
    assert!(stderr.starts_with("MALKOVICH:Black wins ") && stderr.lines().count() == 1, "{stderr}");
}

#[test]
fn a_constant_is_set_by_option_or_command_and_a_bad_one_changes_nothing() {
    let script = "tengen-param puct_growth\ntengen-param puct-growth 0.5\ntengen-param puct_growth 99\ntengen-param constants\n";
    let (replies, _) =
        crate::driver::transcript("--set puct_growth=0.25 --set playout_widening=1", script);
    for reply in [
        "= 0.25",
        "? puct_growth must be from 0 to 10",
        "] puct_growth 0.5\n",
        "playout_widening 1\n",
    ] {
        assert!(replies.contains(reply), "{reply} in {replies}");
    }
    let (_, stderr, succeeded) = crate::driver::run_in(".".as_ref(), "--set growth=1", "");
    assert!(!succeeded && stderr.contains("the constants are puct_exploration"), "{stderr}");
}

#[test]
fn an_advantage_reaches_katagos_networks_and_the_built_in_one() {
    let heeds = |mut engine: Tengen| {
        engine.run("boardsize 9 / fixed_handicap 4");
        let [none, assumed, stated] = ["0", "auto", "-1.5"].map(|value| {
            engine.run(&format!("tengen-param advantage {value} / clear_cache"));
            let line = engine.run("kata-genmove_analyze w");
            engine.run("undo");
            numbers(&line, "scoreLead")
        });
        assert_eq!(engine.run("kata-get-param playoutDoublingAdvantage"), "-1.5");
        assert!(engine.ask("kata-set-param playoutDoublingAdvantage 4").contains("from -3 to 3"));
        [assumed != none, stated != none]
    };
    let options = "--threads 1 --seed 1 --playouts 2";
    assert_eq!(heeds(crate::model::Model::tiny().start(options)), [true, true]);
    assert_eq!(heeds(Tengen::start(&format!("--model builtin {options}"))), [true, true]);
}
