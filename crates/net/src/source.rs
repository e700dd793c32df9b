//! Where a network comes from. It can be read again in another precision, so that only the one in
//! use takes memory.

use std::borrow::Cow;
use std::fs::File;
use std::io::{self, BufReader, Seek};
use std::path::Path;
use std::sync::{Mutex, PoisonError};
use std::time::SystemTime;

use crate::{Cause, Kernel, LoadError, Network, Precision};

pub struct Source {
    /// For messages.
    origin: String,
    contents: Contents,
}

enum Contents {
    Bytes(Cow<'static, [u8]>),
    /// Held open, so that it may be renamed or removed.
    File(Mutex<File>, Stamp),
    /// Such as a pipe. It can be read only once, and so is read exactly.
    Stream(File),
}

type Stamp = (u64, Option<SystemTime>);

impl Source {
    pub fn open(path: &Path) -> Result<Self, LoadError> {
        let origin = path.display().to_string();
        let contents = File::open(path).and_then(|file| match file.metadata()?.is_file() {
            true => stamp(&file).map(|stamp| Contents::File(file.into(), stamp)),
            false => Ok(Contents::Stream(file)),
        });
        match contents {
            Ok(contents) => Ok(Self { origin, contents }),
            Err(error) => Err(LoadError { origin, cause: Cause::Io(error) }),
        }
    }

    pub fn bytes(bytes: impl Into<Cow<'static, [u8]>>) -> Self {
        Self { origin: "in memory".into(), contents: Contents::Bytes(bytes.into()) }
    }

    /// For the fastest kernel, or for the one that `TENGEN_KERNEL` names.
    pub fn load(&self, precision: Precision) -> Result<Network, LoadError> {
        let kernel = Kernel::chosen().map_err(Cause::Kernel);
        let network = kernel.and_then(|kernel| self.read(kernel, precision));
        network.map_err(|cause| LoadError { origin: self.origin.clone(), cause })
    }

    fn read(&self, kernel: Kernel, precision: Precision) -> Result<Network, Cause> {
        let read = |file: &File, precision| {
            Network::read(BufReader::with_capacity(1 << 16, file), kernel, precision)
        };
        match &self.contents {
            Contents::Bytes(bytes) => Network::read(&bytes[..], kernel, precision),
            Contents::Stream(file) => read(file, Precision::Exact),
            Contents::File(file, first) => {
                let mut file = file.lock().unwrap_or_else(PoisonError::into_inner);
                if stamp(&file).map_err(Cause::Io)? != *first {
                    return Err(Cause::Changed);
                }
                file.rewind().map_err(Cause::Io)?;
                read(&file, precision)
            }
        }
    }
}

fn stamp(file: &File) -> io::Result<Stamp> {
    file.metadata().map(|facts| (facts.len(), facts.modified().ok()))
}

impl Network {
    pub fn load(path: &Path, precision: Precision) -> Result<Self, LoadError> {
        Source::open(path)?.load(precision)
    }
}

#[cfg(test)]
mod tests {
    use std::fs;

    use super::*;
    use crate::tiny::{self, Encoding};

    #[test]
    fn a_file_is_read_again_after_a_rename_but_not_after_a_change() {
        let folder = tempfile::tempdir().unwrap();
        let (old, new) = (folder.path().join("old"), folder.path().join("new"));
        fs::write(&old, tiny::network(8, Encoding::Binary)).unwrap();
        let source = Source::open(&old).unwrap();
        source.load(Precision::Fast).unwrap();
        fs::rename(&old, &new).unwrap();
        assert_eq!(source.load(Precision::Exact).unwrap().name(), "tiny-v8");
        fs::write(&new, tiny::network(9, Encoding::Binary)).unwrap();
        assert!(source.load(Precision::Exact).unwrap_err().to_string().contains("has changed"));
    }
}
