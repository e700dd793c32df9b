//! The records of servers that do not use SGF. Each becomes a tree.
//!
//! A server's file holds one game, but people join files. So a game ends where the next begins,
//! in whatever format, even if the first has lost its end or its last line break.

mod builder;
mod gib;
mod ngf;
mod ugf;

use self::builder::fault;
use super::encoding::{self, Declaration};
use super::error::too_long;
use super::{Error, MAX_GAME_BYTES, MAX_VALUES, Tree, scan};

/// A format is known by the lines in this many bytes.
const HEAD: usize = 4096;
const BYTE_ORDER_MARK: &[u8] = "\u{feff}".as_bytes();

#[derive(Clone, Copy, PartialEq)]
enum Format {
    Gib,
    Ngf,
    Ugf,
}

impl Format {
    /// The one of which this line is a sure sign.
    fn marked_by(line: &[u8]) -> Option<Self> {
        if line == gib::START || line.starts_with(br"\[GAME") {
            Some(Self::Gib)
        } else if line == ugf::START {
            Some(Self::Ugf)
        } else if ngf::is_move(line) {
            Some(Self::Ngf)
        } else {
            None
        }
    }
}

/// The text of one game.
pub(super) struct GameText<'a> {
    format: Format,
    bytes: &'a [u8],
    line_end: u8,
}

/// The game at the start of `bytes`, if it is of one of these formats.
pub(super) fn first_game(bytes: &[u8]) -> Option<GameText<'_>> {
    let head = &bytes[..bytes.len().min(HEAD)];
    // This spares a large collection of SGF the search for the end of a line before each game.
    if scan::starts_a_game(trim(head)) {
        return None;
    }
    let line_end = if head.contains(&b'\n') { b'\n' } else { b'\r' };
    let mut after_mark = 0;
    for line in head.split_inclusive(|&byte| byte == line_end) {
        after_mark += line.len();
        if scan::starts_a_game(trim(line)) {
            break;
        } else if let Some(format) = Format::marked_by(trim(line)) {
            let length = after_mark + length_of_rest(format, &bytes[after_mark..], line_end);
            return Some(GameText { format, bytes: &bytes[..length], line_end });
        }
    }
    None
}

/// How much of what follows a game's first sure sign belongs to it.
fn length_of_rest(format: Format, rest: &[u8], line_end: u8) -> usize {
    let mut at = 0;
    for line in rest.split_inclusive(|&byte| byte == line_end) {
        let (text, end) = (trim(line), at + line.trim_ascii_end().len());
        if format == Format::Gib && line.starts_with(gib::END.as_bytes()) {
            return at + gib::END.len();
        } else if let Some(start) = [gib::START, ugf::START].iter().find(|it| text.ends_with(it)) {
            return end - start.len();
        } else if ngf::is_first_move(text) {
            return ngf::start_of_header(&rest[..at], line_end);
        } else if scan::starts_a_root(text) {
            return at;
        }
        at += line.len();
    }
    at
}

/// Without the byte-order mark that a joined file may have in its middle, and the spaces around.
fn trim(line: &[u8]) -> &[u8] {
    let line = line.trim_ascii_start();
    line.strip_prefix(BYTE_ORDER_MARK).unwrap_or(line).trim_ascii()
}

impl GameText<'_> {
    pub fn length(&self) -> usize {
        self.bytes.len()
    }

    /// It begins on the line with this number in its file.
    pub fn read(&self, mut first_line: usize, has_byte_order_mark: bool) -> Result<Tree, Error> {
        if self.bytes.len() > MAX_GAME_BYTES {
            return Err(fault(first_line, too_long()));
        }
        let mut bytes = self.bytes;
        if let Some(rest) = bytes.trim_ascii_start().strip_prefix(BYTE_ORDER_MARK) {
            let blank = &bytes[..bytes.len() - rest.len()];
            first_line += blank.iter().filter(|&&byte| byte == self.line_end).count();
            bytes = rest;
        }
        // The mark of the next game, or padding.
        while let [rest @ .., 0xEF, 0xBB, 0xBF] | [rest @ .., 0 | 0x1A] = bytes {
            bytes = rest;
        }
        // No second byte of a character is below `@`.
        let words = bytes.split(|&byte| byte < b'@').filter(|word| !word.is_ascii());
        let words: Vec<_> = words.take(HEAD).collect();
        let head = String::from_utf8_lossy(&bytes[..bytes.len().min(HEAD)]);
        // A GIB's `GIBOKIND` names the client's country, but not reliably its encoding.
        let label = if self.format == Format::Ugf { ugf::encoding(&head) } else { None };
        let remedy = "saving the file as UTF-8 settles it";
        let (encoding, doubt) = match words[..] {
            [] => (encoding_rs::UTF_8, None),
            _ => encoding::choose(&Declaration { has_byte_order_mark, label, remedy }, &words),
        };
        let text = encoding.decode_without_bom_handling(bytes).0;
        let lines = text.split(char::from(self.line_end)).map(str::trim);
        let lines: Vec<_> = lines.zip(first_line..).take(MAX_VALUES + 1).collect();
        if let Some(&(_, line)) = lines.get(MAX_VALUES) {
            return Err(fault(line, format!("the game has more than {MAX_VALUES} lines")));
        }
        let mut tree = match self.format {
            Format::Gib => gib::read(&lines)?,
            Format::Ngf => ngf::read(&lines)?,
            Format::Ugf => ugf::read(&lines)?,
        };
        tree.repairs.extend(doubt);
        Ok(tree)
    }
}
