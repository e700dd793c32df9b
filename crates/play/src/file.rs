//! The file that a game is kept in.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};
use std::time::SystemTime;

use tengen_board::Color;
use tengen_game::sgf::{Collection, Record, Tree};

use crate::Error;

/// The engine's name in a record, before its level. By it a saved game is taken up as it was left.
const ENGINE_NAME: &str = "Tengen level ";
const PLAYER_NAME: &str = "Human";

/// A name in the working folder that no file has, such as `tengen-2031-05-17-1842.sgf`, in UTC.
pub(crate) fn fresh_path() -> PathBuf {
    let now = humantime::format_rfc3339_seconds(SystemTime::now()).to_string();
    let stem = format!("tengen-{}", now[..16].replace('T', "-").replace(':', ""));
    let others = (2..).map(|number| format!("{stem}-{number}"));
    let mut paths =
        [stem.clone()].into_iter().chain(others).map(|stem| PathBuf::from(stem + ".sgf"));
    paths.find(|path| require_unused(path).is_ok()).expect("a folder has only so many files")
}

pub(crate) fn require_unused(path: &Path) -> Result<(), Error> {
    path.symlink_metadata().map_or(Ok(()), |_| Err(Error::Exists(path.into())))
}

pub(crate) fn name_players(record: &mut Record, human: Color, level: u8) {
    let (own, other) = (name_property(human), name_property(human.opponent()));
    let is_engine = |name: &str| name.starts_with(ENGINE_NAME);
    record.info.retain(|(property, name)| property != other && !is_engine(name));
    record.info.push((other.into(), format!("{ENGINE_NAME}{level}")));
    if record.info.iter().all(|(property, _)| property != own) {
        record.info.push((own.into(), PLAYER_NAME.into()));
    }
}

/// The colour and the level that the engine had, if it played in this game.
pub(crate) fn engine_seat(record: &Record) -> Option<(Color, u8)> {
    Color::BOTH.into_iter().find_map(|color| {
        let (_, name) =
            record.info.iter().find(|(property, _)| property == name_property(color))?;
        Some((color, name.strip_prefix(ENGINE_NAME)?.parse().ok()?))
    })
}

/// Whether `record` may be saved over the file that it came from: an unfinished game of ours, to
/// which nobody has added comments, variations or other games.
pub(crate) fn may_replace(bytes: &[u8], tree: &Tree, record: &Record) -> bool {
    let names = |tree: &Tree| -> BTreeSet<String> {
        let properties = tree.main_line().flat_map(|node| tree[node].properties());
        properties.map(|(name, _)| name.into()).collect()
    };
    engine_seat(record).is_some()
        && record.result.is_none()
        && Collection::new(bytes).nth(1).is_none()
        && tree.main_line().all(|node| tree.children(node).nth(1).is_none())
        && names(tree).is_subset(&names(&record.to_tree()))
}

fn name_property(color: Color) -> &'static str {
    if color == Color::Black { "PB" } else { "PW" }
}
