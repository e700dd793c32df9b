//! A network's file, as the source of its weights.

use std::io::{self, BufRead, BufReader, Read, Seek};
use std::path::PathBuf;
use std::time::SystemTime;

use parking_lot::{MappedMutexGuard, Mutex, MutexGuard};
use tengen_net::{Cause, Source};

use crate::disk::{File, stamp};

/// The file is held open once it has been read, so that it may then be renamed or removed.
#[derive(Debug)]
pub struct NetworkFile {
    path: PathBuf,
    opened: Mutex<Option<(File, Stamp)>>,
}

/// The length of a file and the time of its last change.
type Stamp = (u64, Option<SystemTime>);

/// A reader of the file. It keeps other readers waiting, since they would share its position.
struct Reading<'a>(MappedMutexGuard<'a, File>);

impl NetworkFile {
    /// Names the file, and does not open it yet.
    pub fn new(path: impl Into<PathBuf>) -> Self {
        Self { path: path.into(), opened: Mutex::new(None) }
    }
}

impl Source for NetworkFile {
    fn origin(&self) -> String {
        self.path.display().to_string()
    }

    fn open(&self) -> Result<Box<dyn BufRead + '_>, Cause> {
        let mut opened = self.opened.lock();
        if let Some((file, first)) = &mut *opened {
            if stamp(file).map_err(Cause::Io)? != *first {
                return Err(Cause::Changed);
            }
            file.rewind().map_err(Cause::Io)?;
        } else {
            let file = File::open(&self.path).map_err(Cause::Io)?;
            let first = stamp(&file).map_err(Cause::Io)?;
            *opened = Some((file, first));
        }
        let file = MutexGuard::map(opened, |it| &mut it.as_mut().expect("it is open").0);
        Ok(Box::new(BufReader::with_capacity(1 << 18, Reading(file))))
    }

    fn is_repeatable(&self) -> bool {
        self.opened.lock().is_some() || crate::disk::is_file(&self.path)
    }
}

impl Read for Reading<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        self.0.read(buffer)
    }
}

#[cfg(test)]
mod tests {
    use std::fs;

    use tengen_net::tiny::{self, Encoding};
    use tengen_net::{Network, Precision};

    use super::*;

    #[test]
    fn a_file_is_read_again_after_a_rename_but_not_after_a_change() {
        let folder = tempfile::tempdir().unwrap();
        let (old, new) = (folder.path().join("old"), folder.path().join("new"));
        fs::write(&old, tiny::network(8, Encoding::Binary)).unwrap();
        let file = NetworkFile::new(&old);
        Network::load(&file, Precision::Fast).unwrap();
        fs::rename(&old, &new).unwrap();
        assert_eq!(Network::load(&file, Precision::Exact).unwrap().name(), "tiny-v8");
        fs::write(&new, tiny::network(9, Encoding::Binary)).unwrap();
        let error = Network::load(&file, Precision::Exact).unwrap_err().to_string();
        assert!(error.contains("has changed") && error.contains("old"), "{error}");
    }
}
