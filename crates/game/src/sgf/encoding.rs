//! Text in whatever encoding a file has.

use std::borrow::Cow;

use chardetng::EncodingDetector;
use encoding_rs::{BIG5, EUC_JP, EUC_KR, Encoding, GBK, SHIFT_JIS, UTF_8};

use super::error::excerpt;

/// Converts a file whose byte-order mark says UTF-16, in which SGF's own punctuation is not ASCII.
/// Also returns whether there is a mark, which then always means UTF-8.
pub(super) fn ascii_compatible(bytes: Cow<'_, [u8]>) -> (Cow<'_, [u8]>, bool) {
    match Encoding::for_bom(&bytes) {
        Some((encoding, _)) if encoding != UTF_8 => {
            (encoding.decode(&bytes).0.into_owned().into_bytes().into(), true)
        }
        mark => (bytes, mark.is_some()),
    }
}

/// What a file says of its encoding.
pub(super) struct Declaration<'a> {
    pub has_byte_order_mark: bool,
    pub label: Option<&'a str>,
    /// What the file's owner can do if the encoding is guessed wrongly.
    pub remedy: &'static str,
}

/// The encoding of a game's `values` beyond ASCII, and a warning if the text may come out wrong.
pub(super) fn choose(
    declaration: &Declaration,
    values: &[&[u8]],
) -> (&'static Encoding, Option<String>) {
    let in_utf8 = values.iter().filter(|value| str::from_utf8(value).is_ok()).count();
    let encoding = match declaration.label.and_then(labelled) {
        Some(declared) if declared != UTF_8 => {
            // Fox and text editors write UTF-8 and leave another `CA` standing. A two-byte
            // character can pass for UTF-8 by chance, but longer ones hardly do.
            let is_no_chance = declaration.has_byte_order_mark
                || declared.is_single_byte()
                || values.iter().copied().flatten().any(|&byte| byte >= 0xE0);
            if in_utf8 == values.len() && is_no_chance { UTF_8 } else { declared }
        }
        // Servers cut long names off in the middle of a character.
        _ if in_utf8 * 2 > values.len() => UTF_8,
        _ => return guess(values, declaration.remedy),
    };
    let is_damaged = values.iter().any(|value| encoding.decode_without_bom_handling(value).1);
    let damage = format!("some of the text is not valid {}, and is garbled", encoding.name());
    (encoding, is_damaged.then_some(damage))
}

fn guess(values: &[&[u8]], remedy: &str) -> (&'static Encoding, Option<String>) {
    let mut detector = EncodingDetector::new();
    detector.feed(&values.join(&b' '), true);
    let encoding = detector.guess(None, false);
    let (name, sample) = (encoding.name(), encoding.decode_without_bom_handling(values[0]).0);
    let sample = excerpt(&sample);
    let warning = format!("the encoding is a guess: as {name}, it reads \"{sample}\"; {remedy}");
    (encoding, Some(warning))
}

/// Knows the names that Windows and Java use, besides those of the web.
fn labelled(label: &str) -> Option<&'static Encoding> {
    let plain: String = label.chars().filter(char::is_ascii_alphanumeric).collect();
    let plain = plain.to_ascii_lowercase();
    let page = ["x", "cp", "mswin", "ms", "windows", "ibm"]
        .into_iter()
        .fold(plain.as_str(), |name, prefix| name.strip_prefix(prefix).unwrap_or(name));
    let encoding = match page {
        "936" | "54936" | "gb" | "gb2312" | "gb231280" | "euccn" => GBK,
        "932" | "943" | "943c" | "31j" | "shiftjis" | "sjis" | "pck" => SHIFT_JIS,
        "949" | "949c" | "970" | "51949" | "uhc" | "euckr" | "ks" | "ksc56011987" => EUC_KR,
        "950" | "950hkscs" | "big5" | "big5hkscs" => BIG5,
        "20932" | "51932" | "eucjp" | "euc" | "ujis" | "eucjpms" => EUC_JP,
        "65001" | "utf8" => UTF_8,
        _ => Encoding::for_label_no_replacement(label.as_bytes())?,
    };
    encoding.is_ascii_compatible().then_some(encoding)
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
