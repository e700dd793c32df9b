//! What reaches the terminal, and a stdout that cannot be written.

use crate::driver::{command, folder_with, run_in};

const GAME: &str = "(;SZ[5]PB[A\u{1b}[2J\u{202e}]RU[\u{9b}x];B[cc];W[bb])";

#[test]
fn no_name_gives_the_terminal_commands() {
    const NAME: &str = "a\u{1b}]0;title\u{7}\u{9b}2J\r";
    let folder = folder_with(&[
        (&format!("club/{NAME}.sgf"), GAME),
        (&format!("club/{NAME}-bad.sgf"), "no game"),
        (&format!("club/{NAME}-empty.sgf"), "(;SZ[5])"),
        (&format!("{NAME}/notes.txt"), ""),
    ]);
    let folder = folder.path();
    std::os::unix::fs::symlink("nowhere", folder.join("club").join(NAME)).unwrap();
    let unwritable = format!("{NAME}/notes.txt");
    for (out, playouts) in [(NAME, "2"), (NAME, "1"), (&unwritable, "1")] {
        let mut review = command("review club --playouts");
        review.args([playouts, NAME, &format!("club/{NAME}.sgf"), "--out", out]);
        let output = review.current_dir(folder).output().unwrap();
        let text = String::from_utf8([output.stdout, output.stderr].concat()).unwrap();
        let is_a_command = |c: char| (c.is_control() && c != '\n') || c == '\u{202e}';
        assert!(!text.contains(is_a_command) && text.contains(r"a\u001b]0;title"), "{text:?}");
        assert_eq!(text.contains("The index is"), out == NAME);
    }
}

#[test]
fn a_reader_that_has_left_is_no_failure() {
    let folder = folder_with(&[("game.sgf", GAME)]);
    let (reader, writer) = std::io::pipe().unwrap();
    drop(reader);
    let mut review = command("review . --playouts 1");
    assert!(review.current_dir(folder.path()).stdout(writer).output().unwrap().status.success());
    assert!(folder.path().join("review/index.html").exists());
    assert!(run_in(folder.path(), "review . --playouts 1", "").0.contains("Skipped"));
}

#[test]
#[cfg(target_os = "linux")]
fn a_full_stdout_is_a_failure_after_the_files_are_written() {
    let folder = folder_with(&[("a.sgf", GAME), ("b.sgf", "(;SZ[5];B[aa])")]);
    // The second run prints only that it skips both games.
    for _ in 0..2 {
        let full = std::fs::File::create("/dev/full").unwrap();
        let mut review = command("review . --playouts 1");
        let output = review.current_dir(folder.path()).stdout(full).output().unwrap();
        assert!(!output.status.success());
        assert!(String::from_utf8_lossy(&output.stderr).contains("cannot write to stdout"));
        assert_eq!(std::fs::read_dir(folder.path().join("review")).unwrap().count(), 7);
    }
}
