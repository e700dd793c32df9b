//! The words after a command's name, read as Go values.

use std::str::FromStr;
use std::time::Duration;

use tengen_board::{Color, Move, Size};

use crate::failure::Failure;

/// Longer times are cut to this, about thirty years, so that sums of them cannot overflow.
const LONGEST_SECONDS: f64 = 1e9;

/// The arguments not yet read.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Arguments<'a>(&'a str);

impl<'a> Arguments<'a> {
    pub fn new(text: &'a str) -> Self {
        Self(text.trim())
    }

    pub fn is_empty(self) -> bool {
        self.0.is_empty()
    }

    /// Everything that is left, with its spaces.
    pub fn rest(self) -> &'a str {
        self.0
    }

    /// Fails if anything is left.
    pub fn end(mut self) -> Result<(), Failure> {
        self.word("").map_or(Ok(()), |word| Err(Failure::expected("no more arguments", word)))
    }

    pub fn word(&mut self, what: &str) -> Result<&'a str, Failure> {
        if self.is_empty() {
            return Err(Failure::Syntax(format!("expected {what}")));
        }
        let (word, rest) = self.0.split_once(' ').unwrap_or((self.0, ""));
        self.0 = rest.trim_start();
        Ok(word)
    }

    /// Reads a value if one comes next, and otherwise nothing.
    pub fn optional<T>(&mut self, read: impl FnOnce(&mut Self) -> Result<T, Failure>) -> Option<T> {
        let mut ahead = *self;
        let value = read(&mut ahead).ok()?;
        *self = ahead;
        Some(value)
    }

    /// Reads a value that must be the last argument.
    pub fn last<T>(
        mut self,
        read: impl FnOnce(&mut Self) -> Result<T, Failure>,
    ) -> Result<T, Failure> {
        let value = read(&mut self)?;
        self.end().map(|()| value)
    }

    /// Reads values until nothing is left.
    pub fn all<T>(
        mut self,
        mut read: impl FnMut(&mut Self) -> Result<T, Failure>,
    ) -> Result<Vec<T>, Failure> {
        let mut values = Vec::new();
        while !self.is_empty() {
            values.push(read(&mut self)?);
        }
        Ok(values)
    }

    fn read<T>(&mut self, what: &str, parse: impl FnOnce(&str) -> Option<T>) -> Result<T, Failure> {
        let word = self.word(what)?;
        parse(&word.to_ascii_lowercase()).ok_or_else(|| Failure::expected(what, word))
    }

    pub fn color(&mut self) -> Result<Color, Failure> {
        self.read("a colour", |word| word.parse().ok())
    }

    pub fn vertex(&mut self, size: Size) -> Result<Move, Failure> {
        self.read("a vertex on the board", |word| size.parse_vertex(word).ok())
    }

    pub fn colored_vertex(&mut self, size: Size) -> Result<(Color, Move), Failure> {
        Ok((self.color()?, self.vertex(size)?))
    }

    pub fn integer<T: FromStr>(&mut self) -> Result<T, Failure> {
        self.read("a whole number in range", |word| word.parse().ok())
    }

    pub fn number(&mut self) -> Result<f64, Failure> {
        self.read("a number", |word| {
            // Some clients format numbers as their user's language does.
            word.replace(',', ".").parse().ok().filter(|number: &f64| number.is_finite())
        })
    }

    /// A time in seconds. Bridges send negative ones, which count as zero.
    pub fn seconds(&mut self) -> Result<Duration, Failure> {
        self.number().map(clamped_seconds)
    }

    /// A number of stones or periods, as leniently as a time.
    pub fn count(&mut self) -> Result<u32, Failure> {
        Ok(self.number()? as u32)
    }

    pub fn flag(&mut self) -> Result<bool, Failure> {
        self.read("true or false", |word| match word {
            "true" | "1" | "on" => Some(true),
            "false" | "0" | "off" => Some(false),
            _ => None,
        })
    }
}

pub(crate) fn clamped_seconds(seconds: f64) -> Duration {
    Duration::from_secs_f64(if seconds > 0.0 { seconds.min(LONGEST_SECONDS) } else { 0.0 })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn times_are_clamped_and_must_be_numbers() {
        let seconds = |text| Arguments::new(text).seconds().map(|time| time.as_secs_f64());
        assert_eq!(seconds("-2"), Ok(0.0));
        assert_eq!(seconds("1.5"), Ok(1.5));
        assert_eq!(seconds("1e300"), Ok(LONGEST_SECONDS));
        assert!(seconds("nan").is_err() && seconds("inf").is_err() && seconds("").is_err());
    }

    #[test]
    fn an_optional_value_that_is_absent_takes_nothing() {
        let mut arguments = Arguments::new("20 WHITE");
        assert_eq!(arguments.optional(Arguments::color), None);
        assert_eq!(arguments.integer(), Ok(20));
        assert_eq!(arguments.last(Arguments::color), Ok(Color::White));
    }
}
