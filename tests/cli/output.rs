//! What is printed arrives, and gives the terminal no orders.

use crate::driver::{command, finish, folder_with};

#[test]
#[cfg(target_os = "linux")]
fn a_full_stdout_is_a_failure_and_a_closed_one_is_not() {
    let header = include_str!("../release-2/match/results.jsonl");
    let folder = folder_with(&[("match/results.jsonl", header), ("networks/own.bin.gz", "")]);
    for options in [
        "--help",
        "--version",
        "play -h",
        "help match",
        "version",
        "manual",
        "completions bash",
        "bench --size 3 --move-time 0.01 --model none --threads 1",
        "bench --size 3 --move-time 0.01 --model none --threads 1 --json",
        "match --report match",
        "match --report match --json",
        "networks --threads 1",
        "networks remove own",
        "play",
    ] {
        let run = |stdout: std::process::Stdio| {
            std::fs::write(folder.path().join("networks/own.bin.gz"), "").unwrap();
            let mut command = command(options);
            command.current_dir(&folder).env("TENGEN_DATA", folder.path()).stdout(stdout);
            let (_, stderr, succeeded) = finish(&mut command, Vec::new());
            (stderr, succeeded)
        };
        let (stderr, succeeded) = run(std::fs::File::create("/dev/full").unwrap().into());
        assert!(!succeeded && stderr.contains("cannot write to stdout"), "{options}: {stderr}");
        let (_, unread) = std::io::pipe().unwrap();
        assert_eq!(run(unread.into()), (String::new(), true), "{options}");
    }
}

#[test]
fn escape_sequences_in_names_are_spelt_out() {
    const NAME: &str = "a\x1b]0;title\x07\u{9b}2J";
    let results = include_str!("../release-2/match/results.jsonl");
    let results = results.replace("Tengen #1", r"a\u001b]0;title\u0007\u009b2J");
    let folder = folder_with(&[("match/results.jsonl", &results)]);
    for (options, input) in [
        ("play NAME", ""),
        ("play --save NAME.sgf", "save\nsave NAME.sgf/x"),
        ("play --size NAME", ""),
        ("NAME", ""),
        ("bench --model NAME", ""),
        ("networks install NAME", ""),
        ("networks install own --from NAME", ""),
        ("networks --threads 1", ""),
        ("match --report NAME", ""),
        ("match --report match", ""),
        ("match --report match --json", ""),
    ] {
        let mut command = command(&options.replace("NAME", NAME));
        command.current_dir(&folder).env("TENGEN_DATA", folder.path().join(format!("{NAME}-data")));
        let (stdout, stderr, _) = finish(&mut command, input.replace("NAME", NAME).into());
        let said = stdout + &stderr;
        assert!(!said.contains(['\x1b', '\x07', '\u{9b}']), "{options}: {said:?}");
        assert!(said.contains("2J"), "{options}: {said}");
    }
}
