//! File locks, which keep another Tengen from changing a file between our check and our save.

use std::fs::{File, TryLockError};
use std::io::{self, ErrorKind};
use std::path::Path;
use std::time::Duration;

use backon::{BlockingRetryable, ConstantBuilder};

/// A save takes milliseconds, so whoever holds a lock for this long is not going to give it back.
const PATIENCE: Duration = Duration::from_secs(10);
const PAUSE: Duration = Duration::from_millis(5);

/// A lock that is held until it is dropped. On a file system without locks it has no effect.
pub(crate) struct Lock(Option<File>);

impl Lock {
    /// Locks an empty file that serves no other purpose. The file stays, since removing it would
    /// let two processes hold the lock at once.
    ///
    /// # Errors
    /// If the file cannot be made, or another program keeps the lock for ten seconds.
    pub(crate) fn on_file(path: &Path) -> io::Result<Self> {
        let file = File::options().write(true).create(true).truncate(false).open(path)?;
        Self::take(file, PATIENCE)
    }

    /// The same for a lock that may be held for long, as during a download. It waits for ever, and
    /// calls `on_waiting` first.
    pub(crate) fn on_file_when_free(path: &Path, on_waiting: impl FnOnce()) -> io::Result<Self> {
        let file = File::create(path)?;
        if matches!(file.try_lock(), Err(TryLockError::WouldBlock)) {
            on_waiting();
            file.lock()?;
        }
        Ok(Self(Some(file)))
    }

    /// Locking the folder itself leaves no file among the user's. Windows cannot open a folder.
    pub(crate) fn on_folder(folder: &Path) -> io::Result<Self> {
        File::open(folder).map_or(Ok(Self(None)), |folder| Self::take(folder, PATIENCE))
    }

    fn take(file: File, patience: Duration) -> io::Result<Self> {
        let tries = patience.div_duration_f32(PAUSE) as usize;
        let pauses = ConstantBuilder::new().with_delay(PAUSE).with_max_times(tries);
        let is_taken = |error: &TryLockError| matches!(error, TryLockError::WouldBlock);
        match (|| file.try_lock()).retry(pauses).when(is_taken).call() {
            Ok(()) => Ok(Self(Some(file))),
            Err(TryLockError::WouldBlock) => {
                Err(io::Error::new(ErrorKind::TimedOut, "another program keeps its folder locked"))
            }
            Err(TryLockError::Error(_)) => Ok(Self(None)),
        }
    }
}

impl Drop for Lock {
    fn drop(&mut self) {
        // Closing is not enough while a child that is just being started shares the file.
        if let Some(file) = &self.0 {
            let _ = file.unlock();
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_lock_that_is_never_given_back_is_an_error() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("lock");
        let held = Lock::on_file(&path).unwrap();
        let take = || Lock::take(File::open(&path).unwrap(), 4 * PAUSE);
        assert_eq!(take().err().unwrap().kind(), ErrorKind::TimedOut);
        drop(held);
        assert!(take().unwrap().0.is_some());
    }
}
