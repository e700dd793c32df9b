//! The files of a [`Volume`]. It has no links, and a folder is there once a file is below it.

use std::io::{self, ErrorKind, Read, Seek, SeekFrom};
use std::path::{Path, PathBuf};
use std::sync::OnceLock;
use std::time::SystemTime;

use super::Facts;

static VOLUME: OnceLock<Box<dyn Volume>> = OnceLock::new();

/// Files under their whole paths, which nobody else changes. Each change is all or nothing.
pub trait Volume: Send + Sync {
    /// Those of a file, or of a folder that has one below it.
    fn facts(&self, path: &str) -> Option<Facts>;

    /// The paths of all the files below a folder.
    fn files_below(&self, folder: &str) -> Vec<String>;

    /// Reads from `start` on, and returns how many bytes there were.
    fn read(&self, path: &str, start: u64, buffer: &mut [u8]) -> io::Result<usize>;

    fn write(&self, path: &str, contents: &[u8]);

    fn rename(&self, from: &str, to: &str);

    fn remove(&self, path: &str);

    fn now(&self) -> SystemTime;
}

/// A file that is being read.
#[derive(Debug)]
pub struct File {
    path: String,
    position: u64,
}

/// Only the first volume counts.
pub fn mount(volume: impl Volume + 'static) {
    VOLUME.get_or_init(|| Box::new(volume));
}

fn volume() -> &'static dyn Volume {
    VOLUME.get().expect("the host mounts a volume before all else").as_ref()
}

fn text(path: &Path) -> String {
    path.components().collect::<PathBuf>().to_string_lossy().into()
}

/// # Errors
/// If nothing is there.
pub fn facts(path: &Path) -> io::Result<Facts> {
    volume().facts(&text(path)).ok_or_else(|| io::Error::new(ErrorKind::NotFound, "no such file"))
}

pub fn is_unused(path: &Path) -> bool {
    facts(path).is_err()
}

/// The files directly in a folder.
pub fn paths_in(folder: &Path) -> impl Iterator<Item = PathBuf> {
    paths_below(folder, |_| true).filter(move |path| path.parent() == Some(folder))
}

/// The files anywhere below a folder, apart from those in a folder that is not wanted.
pub fn paths_below(
    root: &Path,
    is_wanted: impl Fn(&Path) -> bool,
) -> impl Iterator<Item = PathBuf> {
    let files = volume().files_below(&text(root)).into_iter().map(PathBuf::from);
    files.filter(move |path| path.ancestors().take_while(|&it| it != root).all(&is_wanted))
}

pub fn now() -> SystemTime {
    volume().now()
}

/// # Errors
/// There are none, since an empty folder cannot be told from a missing one.
pub fn canonicalize(path: impl AsRef<Path>) -> io::Result<PathBuf> {
    Ok(text(path.as_ref()).into())
}

/// # Errors
/// There are none.
pub fn create_dir_all(_: impl AsRef<Path>) -> io::Result<()> {
    Ok(())
}

/// # Errors
/// If nothing is there.
pub fn remove_file(path: impl AsRef<Path>) -> io::Result<()> {
    facts(path.as_ref()).map(|_| volume().remove(&text(path.as_ref())))
}

pub(crate) fn replace(
    path: &Path,
    contents: &[u8],
    _must_be_new: bool,
    check: impl FnOnce() -> io::Result<()>,
) -> io::Result<()> {
    check().map(|()| volume().write(&text(path), contents))
}

pub(crate) fn try_writing_in(_: &Path) -> io::Result<()> {
    Ok(())
}

pub(crate) fn rename(from: &Path, to: &Path) -> io::Result<()> {
    facts(from).map(|_| volume().rename(&text(from), &text(to)))
}

pub(crate) fn stamp(file: &File) -> io::Result<(u64, Option<SystemTime>)> {
    facts(Path::new(&file.path)).map(|it| (it.bytes, Some(it.modified)))
}

impl File {
    /// # Errors
    /// If nothing is there.
    pub fn open(path: impl AsRef<Path>) -> io::Result<Self> {
        facts(path.as_ref()).map(|_| Self { path: text(path.as_ref()), position: 0 })
    }
}

impl Read for File {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let length = volume().read(&self.path, self.position, buffer)?;
        self.position += length as u64;
        Ok(length)
    }
}

impl Seek for File {
    fn seek(&mut self, to: SeekFrom) -> io::Result<u64> {
        let position = match to {
            SeekFrom::Start(position) => Some(position),
            SeekFrom::Current(by) => self.position.checked_add_signed(by),
            SeekFrom::End(by) => stamp(self)?.0.checked_add_signed(by),
        };
        self.position = position.ok_or(ErrorKind::InvalidInput)?;
        Ok(self.position)
    }
}
