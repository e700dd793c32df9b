//! Network files for the binary to load.

use std::fs;
use std::path::PathBuf;

use tempfile::TempDir;
use tengen_net::tiny::{self, Encoding};

use crate::driver::{Tengen, command};

/// A network file that lasts as long as this does.
pub struct Model {
    pub path: PathBuf,
    _folder: TempDir,
}

impl Model {
    pub fn tiny() -> Self {
        Self::holding(&tiny::network(14, Encoding::Binary))
    }

    pub fn holding(bytes: &[u8]) -> Self {
        let folder = TempDir::new().unwrap();
        let path = folder.path().join("碁 net.txt.gz");
        fs::write(&path, bytes).unwrap();
        Self { path, _folder: folder }
    }

    pub fn start(&self, options: &str) -> Tengen {
        Tengen::spawn(command(options).arg("--model").arg(&self.path))
    }
}
