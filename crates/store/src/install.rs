//! Installing: a file is gathered beside its place, checked, and only then renamed into it.

use std::fs::{self, File};
use std::io::{self, BufRead, BufReader};
use std::path::{Path, PathBuf};

use sha2::{Digest, Sha256};
use tengen_engine::Network;
use tengen_io::Over;

use crate::download::Part;
use crate::store::{FACTS_VERSION, Facts};
use crate::{CATALOGUE, Connection, Entry, Error, Event, Store};

#[derive(Clone, Debug)]
pub enum Origin {
    File(PathBuf),
    Url(String),
}

#[derive(Clone, Debug)]
pub struct Order<'a> {
    pub name: &'a str,
    pub origin: Origin,
    /// What the file must be. Without it, any network will do.
    pub entry: Option<Entry<'a>>,
    pub connection: Connection,
}

impl Entry<'static> {
    /// The one whose very file this is.
    pub fn of_file(path: &Path) -> Option<Self> {
        let bytes = fs::metadata(path).ok()?.len();
        let entry = CATALOGUE.into_iter().find(|entry| entry.bytes == bytes)?;
        (sha256(path).ok()? == entry.sha256).then_some(entry)
    }
}

impl Store {
    /// Returns false if that very file was installed already.
    pub fn install(&self, order: &Order, tell: &mut dyn FnMut(Event)) -> Result<bool, Error> {
        let (place, part) = (self.place(order.name)?, self.part(order.name));
        let _lock = self.lock(order.name, || tell(Event::Waiting))?;
        let present = (!tengen_io::is_unused(&place)).then(|| sha256(&place)).transpose()?;
        let is_the_same = |present: &str, wanted: &str| match present == wanted {
            true => Ok(false),
            false => Err(Error::Taken(order.name.into())),
        };
        if let Some((present, entry)) = present.as_ref().zip(order.entry) {
            return is_the_same(present, entry.sha256);
        }
        let outcome = self.gather(order, tell).and_then(|found| {
            if let Some(present) = &present {
                return is_the_same(present, &found);
            } else if order.entry.is_none() {
                self.describe(order, &part)?;
            }
            fs::rename(&part, &place).map(|()| true).map_err(Error::io("write", &place))
        });
        // Only a checksum makes it safe to go on from a part another time.
        let can_resume = order.entry.is_some()
            && matches!(outcome, Err(Error::Download { .. }))
            && fs::metadata(&part).is_ok_and(|part| part.len() > 0);
        if !can_resume {
            let _ = fs::remove_file(&part);
        }
        outcome
    }

    /// Fills the part, and returns its SHA-256.
    fn gather(&self, order: &Order, tell: &mut dyn FnMut(Event)) -> Result<String, Error> {
        let (path, stated) = (&self.part(order.name), order.entry.map(|entry| entry.bytes));
        let file = File::options().write(true).create(true).truncate(false).open(path);
        let file = file.map_err(Error::io("write", path))?;
        let length = file.metadata().map_err(Error::io("write", path))?.len();
        let mut part = Part { path, file, length, stated };
        let is_url = matches!(order.origin, Origin::Url(_));
        let mut kept =
            if is_url && stated.is_some_and(|stated| length <= stated) { length } else { 0 };
        loop {
            part.cut_to(kept)?;
            match &order.origin {
                Origin::File(source) => copy(source, &mut part, tell)?,
                Origin::Url(url) => order.connection.fetch(url, &mut part, tell)?,
            }
            part.file.sync_all().map_err(Error::io("write", path))?;
            let found = sha256(path)?;
            match order.entry.filter(|entry| entry.sha256 != found) {
                None => return Ok(found),
                // The fault may lie in what an earlier run left.
                Some(_) if kept > 0 => kept = 0,
                Some(Entry { name, sha256, .. }) => {
                    return Err(Error::Checksum {
                        name: name.into(),
                        found,
                        expected: sha256.into(),
                    });
                }
            }
        }
    }

    /// Makes sure that a stranger loads, and notes what choosing among networks needs to know.
    fn describe(&self, order: &Order, part: &Path) -> Result<(), Error> {
        let origin = match &order.origin {
            Origin::File(path) => path.display().to_string(),
            Origin::Url(url) => url.clone(),
        };
        let network = Network::load(part).map_err(|error| {
            Error::NotANetwork(error.to_string().replace(&part.display().to_string(), &origin))
        })?;
        let facts = Facts {
            version: FACTS_VERSION,
            bytes: fs::metadata(part).map_err(Error::io("read", part))?.len(),
            multiply_adds: network.work(),
            is_human_style: network.is_human_style(),
        };
        let (path, text) = (self.facts_file(order.name), serde_json::json!(facts).to_string());
        tengen_io::save(&path, text + "\n", Over::Anything)
            .map(drop)
            .map_err(Error::io("write", &path))
    }
}

fn copy(source: &Path, part: &mut Part, tell: &mut dyn FnMut(Event)) -> Result<(), Error> {
    let refusal = Error::io("read", source);
    let mut file = BufReader::with_capacity(1 << 16, tengen_io::open(source).map_err(&refusal)?);
    let total = file.get_ref().metadata().ok().map(|file| file.len());
    while let bytes @ [_, ..] = file.fill_buf().map_err(&refusal)? {
        let length = bytes.len();
        part.append(bytes)?;
        file.consume(length);
        tell(Event::Progress { done: part.length, total });
    }
    Ok(())
}

fn sha256(path: &Path) -> Result<String, Error> {
    let mut hasher = Sha256::new();
    tengen_io::open(path)
        .and_then(|mut file| io::copy(&mut file, &mut hasher))
        .map_err(Error::io("read", path))?;
    Ok(format!("{:x}", hasher.finalize()))
}
