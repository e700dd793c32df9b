//! Writing a review into its folder.

use std::path::PathBuf;

use crate::{Error, Name, Review, annotate, json, page};

impl Review {
    /// Writes the three files, and returns the page's path.
    ///
    /// # Errors
    /// If one of them cannot be written. None is ever left half written.
    pub fn save(&self, name: &Name) -> Result<PathBuf, Error> {
        let (sgf, html) = (format!("{}\n", annotate::tree(self)), page::html(self));
        let json = format!("{:#}\n", json::report(self, &sgf, &html));
        // The JSON says whose name this is, so it comes first.
        for ((path, text), over) in name.files().into_iter().zip([json, sgf, html]).zip(name.over) {
            tengen_io::save(&path, text, over).map_err(|cause| Error::Write { path, cause })?;
        }
        Ok(name.file("html"))
    }
}
