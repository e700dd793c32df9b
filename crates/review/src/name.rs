//! The three files of one review.

use std::path::PathBuf;

use tengen_io::Over;

const EXTENSIONS: [&str; 3] = ["json", "sgf", "html"];

/// Where one review is saved.
#[derive(Clone)]
pub struct Name {
    pub(crate) folder: PathBuf,
    pub(crate) stem: String,
    /// What may be replaced in each of its files.
    pub(crate) over: [Over; 3],
    /// The SGF file of an earlier review that stays, because it has been changed.
    pub spared: Option<PathBuf>,
}

impl Name {
    pub(crate) fn file(&self, extension: &str) -> PathBuf {
        self.folder.join(format!("{}.{extension}", self.stem))
    }

    /// The JSON, the SGF and the page.
    pub(crate) fn files(&self) -> [PathBuf; 3] {
        EXTENSIONS.map(|extension| self.file(extension))
    }

    pub(crate) fn is_unused(&self) -> bool {
        self.files().iter().all(|file| tengen_io::is_unused(file))
    }
}
