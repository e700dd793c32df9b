//! All that the person has made, as a ZIP file of a data folder. Unpacked, `tengen app` reads it.

mod export;
mod import;
#[cfg(test)]
mod tests;

pub use self::export::export;
pub use self::import::import;

/// A draft is tied to the path of its record, which is another in any other place. So it travels as
/// a record of its own, and this gives that its name among the games and its contents.
fn draft_as_a_record(file_name: &str, draft: &[u8]) -> Option<(String, Vec<u8>)> {
    let name = format!("unsaved/{}.sgf", file_name.strip_suffix(".json")?);
    Some((name, tengen_session::app::unsaved_record(draft)?))
}
