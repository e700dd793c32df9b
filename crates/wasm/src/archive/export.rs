//! Packing a data folder.

use std::error::Error;
use std::io::{Cursor, Write};
use std::path::Path;
use std::time::SystemTime;

use tengen_storage::folders::{DRAFTS, GAMES, NETWORKS};
use tengen_storage::{disk, read_file};
use zip::ZipWriter;
use zip::write::SimpleFileOptions;

use super::draft_as_a_record;

/// Networks are left out, since they are large and the person has their files.
///
/// # Errors
/// If a file cannot be read.
pub fn export(data: &Path) -> Result<Vec<u8>, Box<dyn Error>> {
    let (mut zip, networks) = (ZipWriter::new(Cursor::new(Vec::new())), data.join(NETWORKS));
    for path in disk::paths_below(data, |it| it != networks).filter(|it| disk::is_file(it)) {
        let parts = path.strip_prefix(data)?.iter().map(|part| part.to_string_lossy());
        let mut name = parts.collect::<Vec<_>>().join("/");
        let mut contents = read_file(&path).map_err(|cause| format!("{name}: {cause}"))?;
        if let Some((DRAFTS, file_name)) = name.split_once('/') {
            let Some((record, text)) = draft_as_a_record(file_name, &contents) else { continue };
            (name, contents) = (format!("{GAMES}/{record}"), text);
        }
        let time = zip_time(disk::facts(&path)?.modified).unwrap_or_default();
        zip.start_file(name, SimpleFileOptions::DEFAULT.last_modified_time(time))?;
        zip.write_all(&contents)?;
    }
    Ok(zip.finish()?.into_inner())
}

fn zip_time(time: SystemTime) -> Option<zip::DateTime> {
    let seconds = time.duration_since(SystemTime::UNIX_EPOCH).ok()?.as_secs().try_into().ok()?;
    chrono::DateTime::from_timestamp(seconds, 0)?.naive_utc().try_into().ok()
}
