//! The order in which people expect names.

/// A key that puts `game-9` before `game-10`.
pub fn natural_order(name: &str) -> (String, Vec<u64>) {
    let numbers = name.split(|c: char| !c.is_ascii_digit()).filter_map(|run| run.parse().ok());
    (name.replace(|c: char| c.is_ascii_digit(), ""), numbers.collect())
}
