//! The three files of one review.

use std::fmt;
use std::path::PathBuf;

use tengen_storage::Overwrite;

const EXTENSIONS: [&str; 3] = ["json", "sgf", "html"];

/// Where one review is saved.
#[derive(Clone)]
pub struct Name {
    pub(crate) folder: PathBuf,
    pub(crate) stem: String,
    /// What may be replaced in each of its files.
    pub(crate) overwrite: [Overwrite; 3],
    pub spared: Option<Spared>,
}

/// An earlier review of the game that stays beside the new one, with the path of one of its files.
#[derive(Clone)]
pub enum Spared {
    Changed(PathBuf),
    Deeper(PathBuf),
}

impl fmt::Display for Spared {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let (path, why) = match self {
            Self::Changed(path) => (path, "has been changed"),
            Self::Deeper(path) => (path, "may be deeper than this one"),
        };
        write!(f, "the review in {} {why}, so it stays", path.display())
    }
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
        self.files().iter().all(|file| tengen_storage::is_unused(file))
    }
}
