//! The three files of one review, and how they are saved.

use std::fmt;
use std::path::PathBuf;

use tengen_io::Digest;
use tengen_session::review::Method;

use super::header::{Digests, json_digest};
use super::{Error, Header, SourceGame};
use crate::Overwrite;

pub(super) const EXTENSIONS: [&str; 3] = ["json", "sgf", "html"];

/// Where one review is saved.
#[derive(Clone)]
pub struct ReviewFiles {
    pub(super) folder: PathBuf,
    pub(super) stem: String,
    /// What may be replaced in each of its files.
    pub(super) overwrite: [Overwrite; 3],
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

impl ReviewFiles {
    /// Writes the three files, and returns the page's path. `json` makes its text around a header.
    ///
    /// # Errors
    /// If one of them cannot be written. None is ever left half written.
    pub fn save(
        &self,
        source: &SourceGame,
        method: &Method,
        sgf: String,
        html: String,
        json: impl Fn(&Header) -> String,
    ) -> Result<PathBuf, Error> {
        let new = [&sgf, &html].map(Digest::of);
        let replaced = self.overwrite[1..].iter().filter_map(|allowed| match allowed {
            Overwrite::Seen(old) if !new.contains(old) => Some(old.to_string()),
            _ => None,
        });
        let digests = Digests {
            json: None,
            sgf: Some(new[0].to_string()),
            html: Some(new[1].to_string()),
            replaced: replaced.collect(),
        };
        let mut header = Header::new(source, method, digests);
        header.digests.json = json_digest(json(&header).as_bytes()).map(|it| it.to_string());
        // The JSON comes first. It says whose name this is, and what the other files hold before
        // and after, so the next run knows a save that has failed halfway and finishes the work.
        let texts = [json(&header), sgf, html];
        for ((path, text), allowed) in self.files().into_iter().zip(texts).zip(self.overwrite) {
            crate::save(&path, text, allowed).map_err(|cause| Error::Write { path, cause })?;
        }
        Ok(self.file("html"))
    }

    pub(super) fn file(&self, extension: &str) -> PathBuf {
        self.folder.join(format!("{}.{extension}", self.stem))
    }

    /// The JSON, the SGF and the page.
    pub(super) fn files(&self) -> [PathBuf; 3] {
        EXTENSIONS.map(|extension| self.file(extension))
    }

    pub(super) fn is_unused(&self) -> bool {
        self.files().iter().all(|file| crate::is_unused(file))
    }
}
