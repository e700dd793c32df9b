//! One line of input, taken apart.

/// A command with its id and arguments.
#[derive(Debug, PartialEq, Eq)]
pub(crate) struct Request {
    /// Digits, or nothing. Kept as text so that an id of any length is echoed unchanged.
    pub id: String,
    pub name: String,
    /// The rest of the line with its inner spacing intact, which file names need.
    pub arguments: String,
    /// What follows them, if that is a comment. It may be more of a file's name.
    pub comment: String,
}

impl Request {
    /// Returns `None` for a line that is blank once its comment is gone.
    pub fn parse(line: &str) -> Option<Self> {
        let clean: String = line
            .chars()
            .map(|c| if c == '\t' { ' ' } else { c })
            // Windows tools put a byte order mark before the first line.
            .filter(|&c| !c.is_control() && c != '\u{feff}')
            .collect();
        let command = clean.split('#').next().unwrap_or_default().trim_end();
        let comment = clean[command.len()..].trim_end().into();
        let (first, rest) = split_word(command);
        if first.is_empty() {
            return None;
        }
        let has_id = first.bytes().all(|byte| byte.is_ascii_digit());
        let (id, (name, arguments)) =
            if has_id { (first, split_word(rest)) } else { ("", (first, rest)) };
        Some(Self { id: id.into(), name: name.into(), arguments: arguments.into(), comment })
    }
}

fn split_word(text: &str) -> (&str, &str) {
    let text = text.trim();
    text.split_once(' ').map_or((text, ""), |(word, rest)| (word, rest.trim_start()))
}

#[cfg(test)]
mod tests {
    use super::*;

    fn parts(line: &str) -> [String; 3] {
        let request = Request::parse(line).unwrap();
        [request.id, request.name, request.arguments]
    }

    #[test]
    fn splits_id_name_and_arguments() {
        assert_eq!(parts("7 play B D4"), ["7", "play", "B D4"]);
        assert_eq!(parts("  name  "), ["", "name", ""]);
        assert_eq!(parts("12"), ["12", "", ""]);
    }

    #[test]
    fn drops_comments_and_control_characters() {
        assert_eq!(parts("\u{feff}pl\0ay\tb\td4 # good\r"), ["", "play", "b d4"]);
        assert_eq!(Request::parse(" \t# interrupt\r"), None);
    }

    #[test]
    fn keeps_file_names_as_they_are() {
        assert_eq!(parts("loadsgf C:\\Go  tools\\碁.sgf 10\r")[2], "C:\\Go  tools\\碁.sgf 10");
    }
}
