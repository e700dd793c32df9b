//! Text in whatever encoding a file has.

use std::borrow::Cow;

use encoding_rs::{Encoding, UTF_16BE, UTF_16LE};

/// Converts UTF-16 and UTF-32, the encodings in which SGF's own punctuation is not ASCII.
pub(super) fn ascii_compatible(bytes: Cow<'_, [u8]>) -> Cow<'_, [u8]> {
    let from_utf32 = |number: fn([u8; 4]) -> u32| {
        let characters = bytes.as_chunks().0.iter().map(|&unit| char::from_u32(number(unit)));
        characters.flatten().collect::<String>().into_bytes().into()
    };
    let encoding = match *bytes {
        [0xFF, 0xFE, 0, 0, ..] | [1..=127, 0, 0, 0, ..] => return from_utf32(u32::from_le_bytes),
        [0, 0, 0xFE, 0xFF, ..] | [0, 0, 0, 1..=127, ..] => return from_utf32(u32::from_be_bytes),
        [0xFF, 0xFE, ..] | [1..=127, 0, 1..=127, 0, ..] => UTF_16LE,
        [0xFE, 0xFF, ..] | [0, 1..=127, 0, 1..=127, ..] => UTF_16BE,
        _ => return bytes,
    };
    encoding.decode(&bytes).0.into_owned().into_bytes().into()
}

/// Decodes a value. Bad bytes become replacement characters, and every line end becomes `\n`.
pub(super) fn decode(value: &[u8], encoding: &'static Encoding) -> String {
    let mut text = encoding.decode_without_bom_handling(value).0.into_owned();
    if text.contains('\r') {
        text = text.replace("\r\n", "\n").replace('\r', "\n");
    }
    if text.contains([']', '\\']) { mend_escapes(&text) } else { text }
}

/// A careless writer or a wrong guess at the encoding can leave a bracket bare or a last backslash
/// dangling, either of which would spoil the file when it is written again.
fn mend_escapes(text: &str) -> String {
    let mut mended = String::with_capacity(text.len());
    let mut escaped = false;
    for c in text.chars() {
        if c == ']' && !escaped {
            mended.push('\\');
        }
        mended.push(c);
        escaped = c == '\\' && !escaped;
    }
    if escaped {
        mended.push('\\');
    }
    mended
}
