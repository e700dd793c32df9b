//! What is generated from the options.

use crate::driver::transcript;

#[test]
fn completions_and_the_manual_page_know_the_subcommands_options() {
    for shell in ["bash", "zsh", "fish", "powershell", "elvish"] {
        let (script, _) = transcript(&format!("completions {shell}"), "");
        assert!(
            ["review", "handicap", "move-time"].iter().all(|word| script.contains(word)),
            "{shell}"
        );
    }
    let (page, _) = transcript("manual", "");
    for text in [".TH tengen 1", r"\-\-level", "TENGEN MATCH", r"\-\-referee", r"\-\-out"] {
        assert!(page.contains(text), "{text}");
    }
}

#[test]
fn a_subcommand_shows_the_options_that_mean_something_to_it_and_accepts_all() {
    for (subcommand, shown, hidden) in [
        ("play", "[default: level 4]", "[default: full strength]"),
        ("review", "[default: 0.1;", "--level"),
        ("analysis", "[default: 500]", "--ponder"),
        ("bench", "[default: 2]", "--playouts"),
        ("manual", "--help", "--model"),
        ("gtp", "--gtp-name", "--out"),
    ] {
        let (help, _) = transcript(&format!("{subcommand} -h"), "");
        assert!(help.contains(shown) && !help.contains(hidden), "{help}");
    }
    for options in ["--level 2 play --ponder", "play --level 2 --client kgs"] {
        assert!(transcript(options, "").0.contains("level 2"));
    }
}
