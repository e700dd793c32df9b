//! Finds the commands that the README and the docs show.

use std::fs;
use std::path::Path;

/// A command in the docs.
#[derive(Debug)]
pub struct Example {
    /// The words after the program's name.
    pub arguments: Vec<String>,
    /// What an `echo` pipes into it.
    pub input: String,
    /// Whether it stands in a block of shell commands, and is not just mentioned.
    pub is_whole: bool,
}

/// Every use of `program` in the README and the docs of the project at `root`.
pub fn examples(root: &Path, program: &str) -> Vec<Example> {
    let docs = fs::read_dir(root.join("docs")).unwrap().map(|entry| entry.unwrap().path());
    let mut pages: Vec<_> = docs.filter(|path| path.extension() == Some("md".as_ref())).collect();
    pages.push(root.join("README.md"));
    pages.sort();

    let mut found = Vec::new();
    for page in pages {
        let text = fs::read_to_string(page).unwrap().replace("\r\n", "\n").replace("\\\n", " ");
        for (number, part) in text.split("```").enumerate() {
            let is_block = number % 2 == 1;
            let lines: Vec<_> = if is_block {
                part.lines().map(|line| line.trim_start_matches("engine=")).collect()
            } else {
                part.split('`').skip(1).step_by(2).collect()
            };
            for line in lines {
                find_in_line(line, program, is_block && part.starts_with("sh\n"), &mut found);
            }
        }
    }
    found
}

fn find_in_line(line: &str, program: &str, is_whole: bool, found: &mut Vec<Example>) {
    if !line.contains(program) {
        return;
    }
    // GNU Parallel puts a number in place of the braces.
    let words = shell_words::split(&line.replace("{}", "1")).expect(line);
    for (index, word) in words.iter().enumerate() {
        let is_command = index == 0 || ["|", "parallel", "--quote"].contains(&&*words[index - 1]);
        if word == program && is_command {
            let arguments = words[index + 1..].iter().take_while(|it| *it != ">" && *it != ":::");
            let arguments = arguments.filter(|it| *it != "..." && *it != "OPTIONS");
            let input = if words[0] == "echo" { words[1].clone() } else { String::new() };
            found.push(Example { arguments: arguments.cloned().collect(), input, is_whole });
        } else if word.starts_with(&format!("{program} ")) {
            // This is the command line of an engine, inside another command.
            find_in_line(word, program, false, found);
        }
    }
}
