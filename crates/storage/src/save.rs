//! Saving a file: all of it or nothing, and never over contents that the caller has not seen.

use std::io::{self, ErrorKind};
use std::path::{Path, PathBuf};

use tengen_io::Digest;

use crate::disk::{self, is_unused};
use crate::paths::not_a_file;

/// What a save may replace.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Overwrite {
    Nothing,
    /// A file that still holds what it did when it was last read or written.
    Seen(Digest),
    Anything,
}

impl Overwrite {
    fn check(self, path: &Path) -> io::Result<()> {
        let conflict = |cause| Err(io::Error::new(ErrorKind::AlreadyExists, cause));
        if self == Self::Nothing && !is_unused(path) {
            return conflict("it exists already, and is left as it is");
        }
        let Ok(old) = disk::facts(path) else { return Ok(()) };
        if !old.is_file {
            Err(not_a_file())
        } else if old.is_read_only {
            Err(io::Error::new(ErrorKind::PermissionDenied, "the file is read-only"))
        } else if self != Self::Anything && self != Self::Seen(crate::digest_of(path)?) {
            conflict("something else has changed it, so it is left as it is")
        } else {
            Ok(())
        }
    }
}

/// Writes a temporary file and renames that to `path`, so that a failure never damages an earlier
/// save. A file that is replaced keeps its permissions and its symbolic links. Returns what the
/// next save may replace.
///
/// # Errors
/// If the file cannot be written, or holds other contents than `overwrite` allows: see [`is_conflict`].
pub fn save(
    path: &Path,
    contents: impl AsRef<[u8]>,
    overwrite: Overwrite,
) -> io::Result<Overwrite> {
    let check = || overwrite.check(path);
    disk::replace(path, contents.as_ref(), overwrite == Overwrite::Nothing, check)?;
    Ok(Overwrite::Seen(Digest::of(contents)))
}

/// Saves under the first of `path_of(1)`, `path_of(2)` and so on that is free, even if others are
/// looking for one at the same moment. Returns that path, and what the next save may replace.
///
/// # Errors
/// If the file cannot be written.
pub fn save_as_new(
    path_of: impl Fn(usize) -> PathBuf,
    contents: impl AsRef<[u8]>,
) -> io::Result<(PathBuf, Overwrite)> {
    first_free_name(|number| {
        let path = path_of(number);
        if !is_unused(&path) {
            return None;
        }
        match save(&path, &contents, Overwrite::Nothing) {
            Err(error) if is_conflict(&error) => None,
            saved => Some(saved.map(|seen| (path, seen))),
        }
    })
}

/// Offers `take` the numbers from 1 on, until it takes the name that it makes of one. Every search
/// for a free name is this one.
pub fn first_free_name<T>(take: impl FnMut(usize) -> Option<T>) -> T {
    (1..).find_map(take).expect("a folder has only so many files")
}

/// Whether [`save`] failed to spare another's contents, so that another name would do.
pub fn is_conflict(error: &io::Error) -> bool {
    error.kind() == ErrorKind::AlreadyExists
}

/// Makes `folder` if need be and tries it out, for work that is too long to do in vain.
///
/// # Errors
/// If no file can be saved there.
pub fn check_writable(folder: &Path) -> io::Result<()> {
    disk::create_dir_all(folder)?;
    disk::try_writing_in(folder)
}

#[cfg(test)]
mod tests {
    use std::fs::{self, File};
    use std::thread;
    use std::time::Duration;

    use super::*;

    #[test]
    #[cfg(unix)]
    fn a_save_waits_for_a_slow_one_and_spares_what_that_wrote() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("game");
        let first = save(&path, "first", Overwrite::Nothing).unwrap();
        let lock = crate::disk::Lock::on_folder(folder.path()).unwrap();
        thread::scope(|scope| {
            let waiting = scope.spawn(|| save(&path, "hasty", first));
            thread::sleep(Duration::from_secs(1));
            fs::write(&path, "slow").unwrap();
            drop(lock);
            assert!(is_conflict(&waiting.join().unwrap().unwrap_err()));
        });
    }

    #[test]
    fn new_files_that_are_saved_at_once_each_get_a_name() {
        let folder = tempfile::tempdir().unwrap();
        let path_of = |number: usize| folder.path().join(number.to_string());
        thread::scope(|scope| {
            for text in ["a", "b", "c", "d", "e", "f", "g", "h"] {
                scope.spawn(move || save_as_new(path_of, text).unwrap());
            }
        });
        let mut texts: Vec<_> = (1..=8).map(|n| fs::read_to_string(path_of(n)).unwrap()).collect();
        texts.sort();
        assert_eq!(texts.concat(), "abcdefgh");
    }

    #[test]
    fn only_what_was_seen_is_replaced() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("game");
        let first = save(&path, "first", Overwrite::Nothing).unwrap();
        let second = save(&path, "second", first).unwrap();
        for stale in [Overwrite::Nothing, first] {
            assert!(is_conflict(&save(&path, "third", stale).unwrap_err()));
            assert_eq!(fs::read_to_string(&path).unwrap(), "second");
        }
        fs::remove_file(&path).unwrap();
        save(&path, "again", second).unwrap();
        assert_eq!(folder.path().read_dir().unwrap().count(), 1);
    }

    #[test]
    fn a_file_is_replaced_while_another_program_reads_it() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("game");
        let first = save(&path, "first", Overwrite::Nothing).unwrap();
        let reader = File::open(&path).unwrap();
        let reading = thread::spawn(|| {
            thread::sleep(Duration::from_millis(100));
            io::read_to_string(reader).unwrap()
        });
        save(&path, "second", first).unwrap();
        assert_eq!(reading.join().unwrap(), "first");
        assert_eq!(fs::read_to_string(&path).unwrap(), "second");
    }
}
