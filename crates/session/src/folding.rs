//! When two texts that people have typed, such as a player's name, are the same.

use unicode_normalization::UnicodeNormalization;

/// The same for all ways to type a text: `Ann Lee`, `ann  lee` and `Ａｎｎ Ｌｅｅ`.
pub fn folded(text: &str) -> String {
    let text = text.nfkc().collect::<String>().to_lowercase();
    text.split_whitespace().collect::<Vec<_>>().join(" ")
}
