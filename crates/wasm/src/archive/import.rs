//! Adding what an archive holds to a data folder. Nothing there is replaced.

use std::collections::BTreeSet;
use std::io::{Read, Seek};
use std::path::{Path, PathBuf};

use tengen_session::app::check_preferences;
use tengen_storage::folders::{DRAFTS, GAMES, NETWORKS, REVIEWS};
use tengen_storage::reviews::{is_a_review, is_named_as_a_record};
use tengen_storage::{
    AppNotes, Overwrite, ProgressFile, disk, first_free_name, merge_results, read_file, results_in,
};
use zip::ZipArchive;

use super::draft_as_a_record;

/// A small archive may unpack to any size.
const MOST_BYTES: u64 = 1 << 30;
const MOST_FILE_BYTES: u64 = 64 << 20;
const MOST_FILES: usize = 100_000;

struct Import<'a, R> {
    zip: ZipArchive<R>,
    data: &'a Path,
    bytes_left: u64,
    /// How many records and reviews were new, and how many were there already.
    added: [usize; 2],
    known: usize,
    /// What else has been taken, in words.
    notes: BTreeSet<&'static str>,
}

/// Takes an [exported](super::export) archive, a data folder that has been packed, or just records.
/// Returns sentences that say what has come of it.
///
/// # Errors
/// If it is no archive, or has nothing of use.
pub fn import(data: &Path, archive: impl Read + Seek) -> Result<String, String> {
    let mut zip = ZipArchive::new(archive).or(Err("it is no ZIP file, or is damaged"))?;
    if zip.len() > MOST_FILES {
        return Err(format!("it has more than {MOST_FILES} files"));
    }
    // The list of games goes by the order in which they were saved.
    let indices = 0..zip.len();
    let listed = |index| {
        let file = zip.by_index_raw(index).ok().filter(|it| !it.is_dir())?;
        Some((file.last_modified(), file.name().ok()?.into_owned()))
    };
    let mut files: Vec<_> = indices.filter_map(listed).collect();
    files.sort();

    let mut import = Import {
        zip,
        data,
        bytes_left: MOST_BYTES,
        added: [0; 2],
        known: 0,
        notes: BTreeSet::new(),
    };
    let flaw = |(_, name): (_, String)| Some(format!("{name}: {}", import.take(&name).err()?));
    let flaws: Vec<_> = files.into_iter().filter_map(flaw).collect();
    let Import { added: [records, reviews], known, notes, .. } = import;
    if records + reviews + known == 0 && notes.is_empty() {
        return Err(flaws
            .into_iter()
            .next()
            .unwrap_or("it has no games, reviews or drills".into()));
    }
    let mut words = format!("New records: {records}. New reviews: {reviews}.");
    if known > 0 {
        words += &format!(" There already: {known}.");
    }
    if !notes.is_empty() {
        words += &format!(" Also taken: {}.", Vec::from_iter(notes).join(", "));
    }
    if let Some(first) = flaws.first() {
        words += &format!(" Left out: {}. The first is {first}.", flaws.len());
    }
    Ok(words)
}

impl<R: Read + Seek> Import<'_, R> {
    /// Files that are nothing of Tengen's are passed over.
    fn take(&mut self, name: &str) -> Result<(), String> {
        let parts: Vec<_> = name.split(['/', '\\']).filter(|&it| !matches!(it, "" | ".")).collect();
        // This also keeps `..` from leading out of the folder, as `:` would on Windows.
        if parts.iter().any(|part| part.starts_with('.') || cfg!(windows) && part.contains(':')) {
            return Ok(());
        }
        match parts[..] {
            [note] | [_, note] if note.ends_with(".json") && !is_a_folder_of_ours(parts[0]) => {
                self.take_note(name, note)
            }
            [DRAFTS, draft] | [_, DRAFTS, draft] if draft.ends_with(".json") => {
                let Some((name, record)) = draft_as_a_record(draft, &self.read(name)?) else {
                    return Ok(());
                };
                self.add_record(&name, record)
            }
            [GAMES, ref below @ ..] | [_, GAMES, ref below @ ..] | ref below => match below {
                [REVIEWS, file] => self.take_review(name, file),
                _ if is_named_as_a_record(Path::new(&below.join("/"))) => {
                    let record = self.read(name)?;
                    self.add_record(&below.join("/"), record)
                }
                _ => Ok(()),
            },
        }
    }

    fn take_note(&mut self, name: &str, note: &str) -> Result<(), String> {
        let (data, preferences) = (self.data, AppNotes::in_data_folder(self.data).preferences());
        let taken = match note {
            "drills.json" => {
                ProgressFile::in_data_folder(data).merge(&self.read(name)?)?;
                "drills"
            }
            "results.json" => {
                merge_results(&results_in(data), &self.read(name)?)?;
                "results"
            }
            "app.json" if disk::is_unused(&preferences) => {
                let note = self.read(name)?;
                check_preferences(&note)?;
                AppNotes::write(&preferences, None, Some(&note)).map_err(|it| it.to_string())?;
                "settings"
            }
            _ => return Ok(()),
        };
        self.notes.insert(taken);
        Ok(())
    }

    /// A review's three files keep one name, so they all come with its JSON.
    fn take_review(&mut self, name: &str, file: &str) -> Result<(), String> {
        let (Some(stem), Some(in_zip)) = (file.strip_suffix(".json"), name.strip_suffix(".json"))
        else {
            return Ok(());
        };
        let json = self.read(name)?;
        // No list would show it, so it could not be deleted either.
        if !is_a_review(&json) {
            return Err("it is no review, or is damaged".into());
        }
        let mut files = vec![(".json", json)];
        for extension in [".sgf", ".html"] {
            let name = format!("{in_zip}{extension}");
            if self.zip.index_for_name(&name).is_some() {
                files.push((extension, self.read(&name)?));
            }
        }
        self.added[1] += self.add(&format!("{REVIEWS}/{stem}"), &files)?;
        Ok(())
    }

    fn add_record(&mut self, name: &str, contents: Vec<u8>) -> Result<(), String> {
        let dots = if name.to_lowercase().ends_with(".gz") { 2 } else { 1 };
        let dot = name.rmatch_indices('.').nth(dots - 1).map_or(name.len(), |(at, _)| at);
        let (stem, extension) = name.split_at(dot);
        self.added[0] += self.add(stem, &[(extension, contents)])?;
        Ok(())
    }

    /// Saves files under one stem, or under the first like it that has no other contents. Returns 1
    /// if they were new, and otherwise 0.
    fn add(&mut self, stem: &str, files: &[(&str, Vec<u8>)]) -> Result<usize, String> {
        let games = self.data.join(GAMES);
        let missing = first_free_name(|number| {
            let suffix = if number == 1 { String::new() } else { format!("-{number}") };
            let placed =
                files.iter().map(|(end, it)| (games.join(format!("{stem}{suffix}{end}")), it));
            let (missing, present): (Vec<(PathBuf, _)>, Vec<_>) =
                placed.partition(|(path, _)| disk::is_unused(path));
            let is_the_same =
                |(path, it): (_, &Vec<u8>)| read_file(path).is_ok_and(|own| own == *it);
            present.into_iter().all(is_the_same).then_some(missing)
        });
        for (path, contents) in &missing {
            disk::create_dir_all(path.parent().unwrap_or(&games))
                .and_then(|()| tengen_storage::save(path, contents, Overwrite::Nothing))
                .map_err(|error| error.to_string())?;
        }
        self.known += usize::from(missing.is_empty());
        Ok(usize::from(!missing.is_empty()))
    }

    fn read(&mut self, name: &str) -> Result<Vec<u8>, String> {
        let (most, mut contents) = (MOST_FILE_BYTES.min(self.bytes_left), Vec::new());
        let file = self.zip.by_name(name).map_err(|error| error.to_string())?;
        let outcome = file.take(most + 1).read_to_end(&mut contents);
        self.bytes_left = self.bytes_left.saturating_sub(contents.len() as u64);
        match outcome {
            Ok(length) if length as u64 > most => Err("it is too large".into()),
            Ok(_) => Ok(contents),
            Err(_) => Err("it is damaged".into()),
        }
    }
}

fn is_a_folder_of_ours(name: &str) -> bool {
    [GAMES, DRAFTS, REVIEWS, NETWORKS].contains(&name)
}
