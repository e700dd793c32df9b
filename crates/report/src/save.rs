//! Writing a review into its folder.

use std::path::PathBuf;

use tengen_io::Digest;
use tengen_storage::Overwrite;

use crate::json::Digests;
use crate::{Error, Name, Review, annotate, json, page};

impl Review {
    /// Writes the three files, and returns the page's path.
    ///
    /// # Errors
    /// If one of them cannot be written. None is ever left half written.
    pub fn save(&self, name: &Name) -> Result<PathBuf, Error> {
        let (sgf, html) = (format!("{}\n", annotate::tree(self)), page::html(self));
        let new = [&sgf, &html].map(Digest::of);
        let replaced = name.overwrite[1..].iter().filter_map(|overwrite| match overwrite {
            Overwrite::Seen(old) if !new.contains(old) => Some(old.to_string()),
            _ => None,
        });
        let [sgf_digest, html_digest] = new.map(|digest| Some(digest.to_string()));
        let digests = Digests {
            json: None,
            sgf: sgf_digest,
            html: html_digest,
            replaced: replaced.collect(),
        };
        let json = json::report(self, digests);
        // The JSON comes first. It says whose name this is, and what the other files hold before
        // and after, so the next run knows a save that has failed halfway and finishes the work.
        for ((path, text), overwrite) in
            name.files().into_iter().zip([json, sgf, html]).zip(name.overwrite)
        {
            tengen_storage::save(&path, text, overwrite)
                .map_err(|cause| Error::Write { path, cause })?;
        }
        Ok(name.file("html"))
    }
}
