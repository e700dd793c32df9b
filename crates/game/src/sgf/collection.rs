//! The games in a file.

use std::borrow::Cow;

use super::parse::{Fault, Parser};
use super::{Error, Tree, encoding, foreign, scan, unpack};

/// The games in a file, parsed one at a time, each in its own format. Text around them is skipped.
/// A game that is not well formed is an error, after which the others follow.
#[derive(Debug)]
pub struct Collection<'a> {
    /// Why the file could not be unpacked.
    refusal: Option<Error>,
    bytes: Cow<'a, [u8]>,
    has_byte_order_mark: bool,
    at: usize,
    /// In a file that has had a fault, no game is allowed to run on into the next.
    splits_games: bool,
    lines: LineCounter,
    has_lost_something: bool,
}

impl<'a> Collection<'a> {
    /// Starts reading the contents of a file, in whatever format and encoding.
    pub fn new(bytes: &'a [u8]) -> Self {
        let (refusal, bytes) = match unpack::unpack(bytes) {
            Ok(bytes) => (None, bytes),
            Err(error) => (Some(error), Cow::default()),
        };
        let has_lost_something = matches!(bytes, Cow::Owned(_));
        let (bytes, has_byte_order_mark) = encoding::ascii_compatible(bytes);
        let lines = LineCounter::new(&bytes);
        Self {
            refusal,
            bytes,
            has_byte_order_mark,
            at: 0,
            splits_games: false,
            lines,
            has_lost_something,
        }
    }

    /// Whether the games that were read can take the file's place when they are written out: they are
    /// all of it, and it is plain SGF that needed no repair.
    pub fn is_lossless(&self) -> bool {
        !self.has_lost_something && is_blank(&self.bytes[self.at..])
    }

    fn next_in_sgf(&mut self) -> Option<Result<Tree, Error>> {
        let bytes = &*self.bytes;
        let start = (self.at..bytes.len()).find(|&at| scan::starts_a_game(&bytes[at..]))?;
        self.has_lost_something |= !is_blank(&bytes[self.at..start]);
        let text = &bytes[start..];
        let parse =
            |splits_games| Parser::new(text, splits_games, self.has_byte_order_mark).parse();
        let parsed = parse(self.splits_games).map_err(|fault| {
            let length = scan::broken_game_length(text);
            let fault = match fault.at > length {
                true => parse(true).err().filter(|fault| fault.at <= length),
                false => Some(fault),
            };
            (fault.unwrap_or_else(|| Fault::unclosed(length)), length)
        });
        Some(match parsed {
            Ok((tree, length)) => {
                self.at = start + length;
                self.has_lost_something |= !tree.repairs.is_empty();
                Ok(tree)
            }
            Err((Fault { at, cause }, length)) => {
                (self.at, self.splits_games) = (start + length, true);
                self.has_lost_something = true;
                let (line, column) = self.lines.advance(bytes, start + at);
                Err(Error::Syntax { line, column, cause })
            }
        })
    }
}

impl Iterator for Collection<'_> {
    type Item = Result<Tree, Error>;

    fn next(&mut self) -> Option<Self::Item> {
        if let Some(error) = self.refusal.take() {
            self.has_lost_something = true;
            return Some(Err(error));
        }
        let Some(game) = foreign::first_game(&self.bytes[self.at..]) else {
            return self.next_in_sgf();
        };
        let (line, _) = self.lines.advance(&self.bytes, self.at);
        self.at += game.length();
        self.has_lost_something = true;
        Some(game.read(line, self.has_byte_order_mark))
    }
}

impl Tree {
    /// Parses the first game in the contents of a file.
    ///
    /// # Errors
    /// If there is none, or it is not well formed.
    pub fn parse(bytes: &[u8]) -> Result<Self, Error> {
        Collection::new(bytes).next().unwrap_or(Err(Error::NoGame))
    }
}

fn is_blank(text: &[u8]) -> bool {
    text.strip_prefix("\u{feff}".as_bytes()).unwrap_or(text).trim_ascii().is_empty()
}

/// Finds the places of errors without counting from the start for each.
#[derive(Debug)]
struct LineCounter {
    line_end: u8,
    counted: usize,
    line: usize,
    line_start: usize,
}

impl LineCounter {
    fn new(bytes: &[u8]) -> Self {
        let line_end = if bytes.contains(&b'\n') { b'\n' } else { b'\r' };
        Self { line_end, counted: 0, line: 1, line_start: 0 }
    }

    /// The line and the column of `at`, which lies beyond every earlier place.
    fn advance(&mut self, bytes: &[u8], at: usize) -> (usize, usize) {
        for end in (self.counted..at).filter(|&index| bytes[index] == self.line_end) {
            (self.line, self.line_start) = (self.line + 1, end + 1);
        }
        self.counted = at;
        (self.line, at - self.line_start + 1)
    }
}
