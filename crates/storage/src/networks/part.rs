//! A network's file while it is being downloaded or copied.
//!
//! Each source fills a part of its own, so that a wrong one cannot spoil what the right one has
//! brought. A download may begin with a copy of another's part.

use std::fs::{self, File};
use std::io::{Read, Seek, SeekFrom, Write};
use std::path::PathBuf;

use super::Error;

/// No network that loads has a file of more bytes than this.
const LARGEST: u64 = 2_000_000_000;

pub(crate) struct Part {
    pub path: PathBuf,
    file: File,
    pub length: u64,
    /// The size that it must come to, if the catalogue states one.
    pub stated: Option<u64>,
    /// How many bytes were copied from another part when this one was opened.
    borrowed: Option<u64>,
    /// Where its bytes are put aside when it has to begin again.
    spare: PathBuf,
    was_begun_again: bool,
}

impl Part {
    /// Goes on with the file at `path`, or else with a copy of `other`.
    pub fn open(
        path: PathBuf,
        other: Option<PathBuf>,
        spare: PathBuf,
        stated: Option<u64>,
    ) -> Result<Self, Error> {
        let other = other.filter(|_| crate::is_unused(&path));
        let borrowed = other.map(|other| fs::copy(other, &path)).transpose();
        let borrowed = borrowed.map_err(Error::io("write", &path))?;
        let file = File::options().read(true).write(true).create(true).truncate(false).open(&path);
        let mut file = file.map_err(Error::io("write", &path))?;
        let length = file.seek(SeekFrom::End(0)).map_err(Error::io("write", &path))?;
        Ok(Self { path, file, length, stated, borrowed, spare, was_begun_again: false })
    }

    /// Whether it holds bytes that no other part has.
    pub fn is_worth_keeping(&self) -> bool {
        self.length > 0 && self.borrowed != Some(self.length)
    }

    pub fn append(&mut self, bytes: &[u8]) -> Result<(), Error> {
        self.make_sure_of_room(self.length + bytes.len() as u64)?;
        self.file.write_all(bytes).map_err(Error::io("write", &self.path))?;
        self.length += bytes.len() as u64;
        Ok(())
    }

    pub fn ends_with(&mut self, bytes: &[u8]) -> Result<bool, Error> {
        let mut end = vec![0; bytes.len()];
        let start = SeekFrom::Start(self.length - bytes.len() as u64);
        let read = self.file.seek(start).and_then(|_| self.file.read_exact(&mut end));
        read.map_err(Error::io("read", &self.path))?;
        Ok(end == bytes)
    }

    /// Empties the part. What comes next may be no more than a Wi-Fi's login page, so the bytes are put
    /// aside for a later download to begin with.
    pub fn begin_again(&mut self) -> Result<(), Error> {
        let put_aside = fs::metadata(&self.spare).map_or(0, |spare| spare.len());
        if self.is_worth_keeping() && self.length > put_aside {
            fs::copy(&self.path, &self.spare).map_err(Error::io("write", &self.spare))?;
        }
        (self.borrowed, self.was_begun_again) = (None, true);
        self.cut_to(0)
    }

    pub fn was_begun_again(&self) -> bool {
        self.was_begun_again
    }

    pub fn cut_to(&mut self, length: u64) -> Result<(), Error> {
        if length < self.length {
            let cut = self.file.set_len(length).and_then(|()| self.file.seek(SeekFrom::End(0)));
            self.length = cut.map_err(Error::io("write", &self.path))?;
        }
        Ok(())
    }

    pub fn make_sure_of_room(&self, length: u64) -> Result<(), Error> {
        let most = self.stated.unwrap_or(LARGEST);
        if length > most { Err(Error::TooLarge(most)) } else { Ok(()) }
    }

    /// Closes the file.
    pub fn into_path(self) -> PathBuf {
        self.path
    }

    pub fn sync(&self) -> Result<(), Error> {
        self.file.sync_all().map_err(Error::io("write", &self.path))
    }
}
