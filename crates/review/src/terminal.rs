//! Users' text on its way to a terminal.

use std::fmt::Display;

/// One line, in which control characters and those that reverse the direction of writing are spelt
/// out, as in `\u{1b}`. A terminal would obey them.
pub fn printable(text: impl Display) -> String {
    let mut line = String::new();
    for c in text.to_string().chars() {
        if c.is_control() || matches!(c, '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}') {
            line.extend(c.escape_default());
        } else {
            line.push(c);
        }
    }
    line
}
