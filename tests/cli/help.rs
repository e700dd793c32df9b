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
