//! Lines of input, of a bounded length.

use std::io::{self, BufRead, Read};

/// How much of a line that is too long is kept, for its id and for the log.
const KEPT: usize = 100;

#[derive(Debug, PartialEq, Eq)]
pub struct Line {
    /// Without the line end. Bytes that are not UTF-8 become replacement characters.
    pub text: String,
    /// The line was skipped, and `text` is only its beginning.
    pub is_too_long: bool,
}

/// The next line, which may have `longest` bytes before its end. `None` at the end of input.
///
/// # Errors
/// If reading fails.
pub fn read_line(source: &mut impl BufRead, longest: usize) -> io::Result<Option<Line>> {
    let mut bytes = Vec::new();
    let with_end = (longest + "\r\n".len()) as u64;
    if source.by_ref().take(with_end).read_until(b'\n', &mut bytes)? == 0 {
        return Ok(None);
    }
    let has_ended = bytes.pop_if(|&mut byte| byte == b'\n').is_some();
    bytes.pop_if(|&mut byte| byte == b'\r');
    let is_too_long = bytes.len() > longest;
    if is_too_long {
        bytes.truncate(KEPT);
        if !has_ended {
            source.skip_until(b'\n')?;
        }
    }
    Ok(Some(Line { text: String::from_utf8_lossy(&bytes).into(), is_too_long }))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_limit_is_exact_and_a_longer_line_does_not_swallow_the_next() {
        let mut source = &b"1234\n1234\r\n12345\n12345\r\n123456789\n\n1234"[..];
        let lines = std::iter::from_fn(|| read_line(&mut source, 4).unwrap());
        let lines: Vec<_> = lines.map(|line| (!line.is_too_long).then_some(line.text)).collect();
        let (full, empty) = (Some("1234".to_owned()), Some(String::new()));
        assert_eq!(lines, [full.clone(), full.clone(), None, None, None, empty, full]);
    }
}
