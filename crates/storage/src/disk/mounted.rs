//! The files that the site's `volume.js` holds under their whole paths. There are no links, a folder
//! is there once a file is below it, and each change is all or nothing.

use std::io::{self, ErrorKind, Read, Seek, SeekFrom};
use std::path::{Path, PathBuf};
use std::time::{Duration, SystemTime};

use super::Facts;

mod script {
    use wasm_bindgen::prelude::*;

    #[wasm_bindgen(raw_module = "./volume.js")]
    extern "C" {
        pub fn modified(path: &str) -> Option<f64>;
        pub fn size(path: &str) -> Option<f64>;
        #[wasm_bindgen(js_name = filesBelow)]
        pub fn files_below(folder: &str) -> Vec<String>;
        #[wasm_bindgen(catch)]
        pub fn read(path: &str, start: f64, buffer: &mut [u8]) -> Result<usize, JsValue>;
        pub fn write(path: &str, contents: &[u8]);
        pub fn rename(from: &str, to: &str);
        pub fn remove(path: &str);
    }

    #[wasm_bindgen]
    extern "C" {
        #[wasm_bindgen(js_namespace = Date)]
        pub fn now() -> f64;
    }
}

/// These files have only one writer, so there is nothing to lock.
pub(crate) struct Lock;

/// A file that is being read.
#[derive(Debug)]
pub struct File {
    path: String,
    position: u64,
}

fn time(milliseconds: f64) -> SystemTime {
    SystemTime::UNIX_EPOCH + Duration::try_from_secs_f64(milliseconds / 1e3).unwrap_or_default()
}

fn text(path: &Path) -> String {
    path.components().collect::<PathBuf>().to_string_lossy().into()
}

/// # Errors
/// If nothing is there.
pub fn facts(path: &Path) -> io::Result<Facts> {
    let path = text(path);
    let missing = || io::Error::new(ErrorKind::NotFound, "no such file");
    let (modified, size) =
        (time(script::modified(&path).ok_or_else(missing)?), script::size(&path));
    let bytes = size.unwrap_or(0.0) as u64;
    Ok(Facts { is_file: size.is_some(), is_read_only: false, bytes, modified })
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
    let files = script::files_below(&text(root)).into_iter().map(PathBuf::from);
    files.filter(move |path| path.ancestors().take_while(|&it| it != root).all(&is_wanted))
}

pub fn now() -> SystemTime {
    time(script::now())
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
    facts(path.as_ref()).map(|_| script::remove(&text(path.as_ref())))
}

pub(crate) fn replace(
    path: &Path,
    contents: &[u8],
    _must_be_new: bool,
    check: impl FnOnce() -> io::Result<()>,
) -> io::Result<()> {
    check().map(|()| script::write(&text(path), contents))
}

pub(crate) fn try_writing_in(_: &Path) -> io::Result<()> {
    Ok(())
}

pub(crate) fn rename(from: &Path, to: &Path) -> io::Result<()> {
    facts(from).map(|_| script::rename(&text(from), &text(to)))
}

pub(crate) fn stamp(file: &File) -> io::Result<(u64, Option<SystemTime>)> {
    facts(Path::new(&file.path)).map(|it| (it.bytes, Some(it.modified)))
}

impl Lock {
    pub(crate) fn on_file(_: &Path) -> io::Result<Self> {
        Ok(Self)
    }

    pub(crate) fn on_file_when_free(_: &Path, _on_waiting: impl FnOnce()) -> io::Result<Self> {
        Ok(Self)
    }

    pub(crate) fn on_folder(_: &Path) -> io::Result<Self> {
        Ok(Self)
    }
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
        let length = script::read(&self.path, self.position as f64, buffer)
            .map_err(|_| io::Error::other("the browser cannot read it"))?;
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
