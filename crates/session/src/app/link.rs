//! A record inside a link. `docs/site.md` describes the format.

use std::io::{Read, Write};

use base64::Engine as _;
use base64::prelude::BASE64_URL_SAFE_NO_PAD;
use flate2::Compression;
use flate2::read::ZlibDecoder;
use flate2::write::ZlibEncoder;
use tengen_game::sgf::Tree;

use super::MOST_FILE_BYTES;
use crate::wire::as_file;

const VERSION: &str = "1.";
/// Browsers take longer addresses, but few programs that pass one on do.
const LONGEST: usize = 60_000;
const DAMAGED: &str = "it is damaged or cut short";

/// # Errors
/// If it is too large for a link.
pub(super) fn pack(tree: &Tree) -> Result<String, String> {
    let mut encoder = ZlibEncoder::new(Vec::new(), Compression::best());
    let bytes = write!(encoder, "{tree}").and_then(|()| encoder.finish());
    let bytes = bytes.expect("memory takes everything");
    let packed = format!("{VERSION}{}", BASE64_URL_SAFE_NO_PAD.encode(bytes));
    if packed.len() > LONGEST {
        return Err("the record is too large for one, so download it and send the file".into());
    }
    Ok(packed)
}

/// The file that a link holds. Of one that is too large, there is only enough to show that.
pub(super) fn unpack(packed: &str) -> Result<Vec<u8>, String> {
    let Some(packed) = packed.strip_prefix(VERSION) else {
        return Err("it is damaged, or from a later version of Tengen".into());
    };
    let bytes = BASE64_URL_SAFE_NO_PAD.decode(packed).or(Err(DAMAGED))?;
    let mut text = Vec::new();
    let mut decoder = ZlibDecoder::new(&bytes[..]).take(MOST_FILE_BYTES as u64 + 1);
    decoder.read_to_end(&mut text).or(Err(DAMAGED))?;
    Ok(as_file(&String::from_utf8_lossy(&text)))
}

#[cfg(test)]
mod tests {
    use super::*;

    const RECORD: &str = "(;SZ[9]PB[天元];B[ee])";

    #[test]
    fn a_link_of_version_1_opens_and_no_part_of_it_does() {
        let link = "1.eNrTsA6OiraMDXCKfrpk5dPW5lhrp-jU1FhNAHQ3CZM";
        assert_eq!(unpack(link).unwrap(), as_file(RECORD));
        for length in 0..link.len() {
            assert!(unpack(&link[..length]).is_err(), "{length}");
        }
        assert!(unpack(&link.replacen('1', "2", 1)).unwrap_err().contains("later version"));
    }

    #[test]
    fn a_small_link_cannot_fill_the_memory() {
        let tree = Tree::parse(format!("(;C[{}])", "x".repeat(2 * MOST_FILE_BYTES)).as_bytes());
        assert!(unpack(&pack(&tree.unwrap()).unwrap()).unwrap().len() < MOST_FILE_BYTES + 8);
    }
}
