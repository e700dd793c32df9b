//! What a game's record says of its players, so that the game is resumed as it was left.

use tengen_board::Color;
use tengen_game::sgf::Record;

use super::strength::Strength;

/// The engine's name in a record is this and its strength.
pub(crate) const ENGINE_NAME: &str = "Tengen ";
/// The person's name unless they have given one. The index of reviews finds their games by it.
pub(crate) const UNNAMED: &str = "Human";
/// The last line of a practice game's comment.
const PRACTICE: &str = "A practice game.";

/// Writes both players' names. Without a `name`, the person keeps the one that the record has.
pub(super) fn name_players(
    record: &mut Record,
    human: Color,
    name: Option<&str>,
    strength: Strength,
) {
    let (own, other) = (name_property(human), name_property(human.opponent()));
    let is_engine = |name: &str| strength_in(name).is_some();
    record.info.retain(|(property, text)| {
        property != other && !is_engine(text) && (property != own || name.is_none())
    });
    record.info.push((other.into(), format!("{ENGINE_NAME}{strength}")));
    if record.info.iter().all(|(property, _)| property != own) {
        record.info.push((own.into(), name.unwrap_or(UNNAMED).into()));
    }
}

/// The colour and the strength that the engine had, if it played in this game.
pub(super) fn engine_in(record: &Record) -> Option<(Color, Strength)> {
    Color::BOTH
        .into_iter()
        .find_map(|color| Some((color, strength_in(record.property(name_property(color))?)?)))
}

/// Whether a file holds an unfinished game against Tengen, to which nobody has added anything.
pub fn is_adjourned(bytes: &[u8]) -> bool {
    Record::if_lossless(bytes).is_some_and(|it| engine_in(&it).is_some() && it.result.is_none())
}

pub(super) fn is_practice(record: &Record) -> bool {
    record.info.iter().any(|(property, text)| property == "GC" && text.ends_with(PRACTICE))
}

pub(super) fn mark_as_practice(record: &mut Record) {
    if !is_practice(record) {
        let comments = record.info.extract_if(.., |(property, _)| property == "GC");
        let lines: Vec<_> = comments.map(|(_, text)| text).chain([PRACTICE.into()]).collect();
        record.info.push(("GC".into(), lines.join("\n")));
    }
}

fn strength_in(name: &str) -> Option<Strength> {
    name.strip_prefix(ENGINE_NAME)?.parse().ok()
}

fn name_property(color: Color) -> &'static str {
    if color == Color::Black { "PB" } else { "PW" }
}
