//! The words, numbers and weight arrays that a network file consists of.

use std::fmt::Display;
use std::hint::black_box;
use std::io::{self, BufRead, ErrorKind};
use std::ops::RangeInclusive;
use std::str::FromStr;

use half::f16;

use super::error::Cause;

/// Bounds a word and the space before it, so that a file of another kind fails at once.
const LONGEST_WORD: usize = 1024;
/// The most weights that a network may have, which is some five times those of b28c512nbt.
const MOST_WEIGHTS: usize = 400_000_000;
/// The most that a weight takes once it is transformed for inference.
const PACKED_BYTES: usize = 22;
const BINARY_MARK: &[u8; 5] = b"@BIN@";
const HALF_MARK: &[u8; 5] = b"@F16@";

pub struct Tokens<R> {
    source: R,
    word: Vec<u8>,
    /// The layer being read, for messages.
    layer: String,
    weights_read: usize,
    /// The weights of the block being read, which are packed at its end.
    pub unpacked: usize,
    /// Whether the file is in Tengen's own format, whose arrays may be of 16-bit floats.
    pub allows_halves: bool,
}

impl<R: BufRead> Tokens<R> {
    pub fn new(source: R) -> Self {
        Self {
            source,
            word: Vec::new(),
            layer: "the header".into(),
            weights_read: 0,
            unpacked: 0,
            allows_halves: false,
        }
    }

    pub fn problem(&self, problem: impl Display) -> Cause {
        Cause::Layer { layer: self.layer.clone(), problem: problem.to_string() }
    }

    pub fn not_finite(&self) -> Cause {
        Cause::NotFinite(self.layer.clone())
    }

    /// Reads the name with which every layer begins.
    pub fn begin_layer(&mut self) -> Result<(), Cause> {
        self.layer = format!("layer {}", self.word()?.escape_debug());
        Ok(())
    }

    /// A name or a keyword. No file ends with one, so one that meets the end has been cut short.
    pub fn word(&mut self) -> Result<String, Cause> {
        let word = self.next()?.to_owned();
        if self.peek()?.is_some() { Ok(word) } else { Err(self.truncated()) }
    }

    fn next(&mut self) -> Result<&str, Cause> {
        self.skip_space()?;
        self.word.clear();
        while let Some(byte) = self.peek()?.filter(|byte| !byte.is_ascii_whitespace()) {
            if self.word.len() == LONGEST_WORD {
                return Err(self.problem(format_args!("a word exceeds {LONGEST_WORD} bytes")));
            }
            self.word.push(byte);
            self.source.consume(1);
        }
        str::from_utf8(&self.word).map_err(|_| self.problem("binary data stands in place of text"))
    }

    pub fn number<T: FromStr>(&mut self) -> Result<T, Cause> {
        match self.next()?.parse() {
            Ok(number) => Ok(number),
            Err(_) if self.peek()?.is_none() => Err(self.truncated()),
            Err(_) => {
                let word: String = String::from_utf8_lossy(&self.word).chars().take(20).collect();
                Err(self.problem(format_args!("{word:?} stands in place of a number")))
            }
        }
    }

    pub fn float(&mut self) -> Result<f32, Cause> {
        let value: f32 = self.number()?;
        if value.is_finite() { Ok(value) } else { Err(self.not_finite()) }
    }

    pub fn positive(&mut self, what: &str) -> Result<f32, Cause> {
        let value = self.float()?;
        if value > 0.0 { Ok(value) } else { Err(self.problem(format!("{what} is not positive"))) }
    }

    pub fn flag(&mut self, what: &str) -> Result<bool, Cause> {
        Ok(self.count(what, 0..=1)? == 1)
    }

    /// Options of later networks, which would change the meaning of the rest.
    pub fn reserved(&mut self, count: usize) -> Result<(), Cause> {
        (0..count).try_for_each(|_| self.count("an unsupported option", 0..=0).map(drop))
    }

    pub fn count(&mut self, what: &str, range: RangeInclusive<usize>) -> Result<usize, Cause> {
        let found: i64 = self.number()?;
        usize::try_from(found).ok().filter(|count| range.contains(count)).ok_or_else(|| {
            let (least, most) = range.into_inner();
            let wanted =
                if least == most { least.to_string() } else { format!("{least} to {most}") };
            self.problem(format_args!("{what} is {found} instead of {wanted}"))
        })
    }

    /// Reads an array, binary or decimal. Memory grows with the data that is really there, not
    /// with the length that the file claims.
    pub fn weights(&mut self, length: usize) -> Result<Vec<f32>, Cause> {
        self.weights_read = self.weights_read.saturating_add(length);
        if self.weights_read > MOST_WEIGHTS {
            return Err(self.problem(format_args!("the network exceeds {MOST_WEIGHTS} weights")));
        }
        // An allocation that failed later would end the process without a word, so the memory is
        // asked for now, and given back untouched.
        self.unpacked += length;
        let bytes = self.unpacked.saturating_mul(PACKED_BYTES);
        let probe = black_box(&mut Vec::<u8>::new()).try_reserve(bytes);
        probe.map_err(|_| Cause::Memory)?;
        self.skip_space()?;
        if self.peek()? == Some(BINARY_MARK[0]) {
            self.binary_weights(length)
        } else {
            (0..length).map(|_| self.float()).collect()
        }
    }

    /// Reads to the end, which is where gzip verifies its checksum.
    pub fn finish(mut self) -> Result<(), Cause> {
        for _ in 0..LONGEST_WORD {
            match self.peek()? {
                None => return Ok(()),
                Some(byte) if byte.is_ascii_whitespace() => self.source.consume(1),
                Some(_) => break,
            }
        }
        Err(self.problem("more data follows the end of the network"))
    }

    fn binary_weights(&mut self, length: usize) -> Result<Vec<f32>, Cause> {
        let mut mark = [0; BINARY_MARK.len()];
        self.source.read_exact(&mut mark).map_err(|error| self.failure(error))?;
        match &mark {
            BINARY_MARK => self.floats(length, f32::from_le_bytes),
            HALF_MARK if self.allows_halves => {
                self.floats(length, |bytes| f16::from_le_bytes(bytes).to_f32())
            }
            _ => Err(self.problem("the weights lack their @BIN@ mark")),
        }
    }

    fn floats<const BYTES: usize>(
        &mut self,
        length: usize,
        decode: impl Fn([u8; BYTES]) -> f32,
    ) -> Result<Vec<f32>, Cause> {
        let mut weights = Vec::new();
        let mut chunk = [[0; BYTES]; 4096];
        while weights.len() < length {
            let chunk = &mut chunk[..(length - weights.len()).min(4096)];
            self.source
                .read_exact(chunk.as_flattened_mut())
                .map_err(|error| self.failure(error))?;
            weights.extend(chunk.iter().map(|&bytes| decode(bytes)));
        }
        if weights.iter().fold(true, |all, weight| all & weight.is_finite()) {
            Ok(weights)
        } else {
            Err(self.not_finite())
        }
    }

    fn skip_space(&mut self) -> Result<(), Cause> {
        for _ in 0..LONGEST_WORD {
            match self.peek()? {
                None => return Err(self.truncated()),
                Some(byte) if byte.is_ascii_whitespace() => self.source.consume(1),
                Some(_) => return Ok(()),
            }
        }
        Err(self.problem("blank space stands in place of data"))
    }

    fn peek(&mut self) -> Result<Option<u8>, Cause> {
        match self.source.fill_buf() {
            Ok(bytes) => Ok(bytes.first().copied()),
            Err(error) => Err(self.failure(error)),
        }
    }

    fn truncated(&self) -> Cause {
        Cause::Truncated(self.layer.clone())
    }

    fn failure(&self, error: io::Error) -> Cause {
        if error.kind() == ErrorKind::UnexpectedEof { self.truncated() } else { Cause::Io(error) }
    }
}
