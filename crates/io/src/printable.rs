//! Text that a terminal shows and does not obey.

use std::fmt::Display;

/// Spells out every control character but tabs and line feeds, as in `\u001b`. A file's name or
/// contents could otherwise move the cursor or retitle the window. JSON stays valid, since it has
/// the same spelling.
pub fn printable(text: impl Display) -> String {
    let mut shown = String::new();
    for c in text.to_string().chars() {
        let turns_text_round = matches!(c, '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}');
        if turns_text_round || (c.is_control() && c != '\t' && c != '\n') {
            shown += &format!("\\u{:04x}", u32::from(c));
        } else {
            shown.push(c);
        }
    }
    shown
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_commands_to_the_terminal_are_changed() {
        assert_eq!(printable("a\x1b[2J\r\x07\u{9b}"), r"a\u001b[2J\u000d\u0007\u009b");
        assert_eq!(printable("game\u{202e}fgs"), r"game\u202efgs");
        assert_eq!(printable("碁\t\\ é\n"), "碁\t\\ é\n");
    }
}
