//! Installing: a network is written to a partial file, checked, and only then given its name.

use std::fs;
use std::io::{BufRead, BufReader};
use std::path::{Path, PathBuf};

use super::identity::sha256;
use super::part::Part;
use super::store::Facts;
use super::{Connection, Entry, Error, Event, Store};

#[derive(Clone, Debug)]
pub enum Origin {
    File(PathBuf),
    Url(String),
}

#[derive(Clone, Debug)]
pub struct Order<'a> {
    pub name: &'a str,
    pub origin: Origin,
    /// The catalogue's entry that the file must match. Without one, any network will do.
    pub entry: Option<Entry<'a>>,
    pub connection: Connection,
}

impl Order<'_> {
    fn source(&self) -> String {
        match &self.origin {
            Origin::File(path) => path.display().to_string(),
            Origin::Url(url) => url.clone(),
        }
    }
}

impl Store {
    /// Returns false if that very file was installed already.
    pub fn install(&self, order: &Order, tell: &mut dyn FnMut(Event)) -> Result<bool, Error> {
        let place = self.place(order.name)?;
        let _lock = self.lock(order.name, || tell(Event::Waiting))?;
        let present = if crate::is_unused(&place) { None } else { Some(sha256(&place)?) };
        let is_the_same = |present: &str, wanted: &str| {
            if present == wanted { Ok(false) } else { Err(Error::Taken(order.name.into())) }
        };
        if let Some((present, entry)) = present.as_ref().zip(order.entry) {
            return is_the_same(present, entry.sha256);
        }
        let mut part = self.open_part(order)?;
        let gathered = gather(order, &mut part, tell);
        let can_resume = matches!(order.origin, Origin::Url(_))
            && matches!(gathered, Err(Error::Download { .. } | Error::Io { .. }))
            && part.is_worth_keeping();
        let path = part.into_path();
        let outcome = gathered.and_then(|(found, facts)| {
            if let Some(present) = &present {
                return is_the_same(present, &found);
            }
            if let Some(facts) = facts {
                self.save_facts(order.name, &facts)?;
            }
            fs::rename(&path, &place).map(|()| true).map_err(Error::io("write", &place))
        });
        if outcome.is_ok() {
            for part in self.parts(order.name) {
                let _ = fs::remove_file(part);
            }
        } else if !can_resume {
            let _ = fs::remove_file(&path);
        }
        outcome
    }

    fn open_part(&self, order: &Order) -> Result<Part, Error> {
        let (name, stated) = (order.name, order.entry.map(|entry| entry.bytes));
        let length = |path: &PathBuf| fs::metadata(path).map_or(0, |file| file.len());
        let longest = self.parts(name).into_iter().max_by_key(length);
        let (path, other) = match &order.origin {
            Origin::Url(url) if order.entry.is_some_and(|entry| entry.url == url) => {
                (self.part(name, ""), longest)
            }
            Origin::Url(url) => (self.part(name, &tengen_io::Digest::of(url).to_string()), longest),
            Origin::File(_) => (self.part(name, "file"), None),
        };
        let mut part = Part::open(path, other, self.part(name, "spare"), stated)?;
        if matches!(order.origin, Origin::File(_)) || part.make_sure_of_room(part.length).is_err() {
            part.cut_to(0)?;
        }
        Ok(part)
    }
}

/// Fills the part with the right file. Returns its SHA-256, and its facts unless the catalogue
/// has them.
fn gather(
    order: &Order,
    part: &mut Part,
    tell: &mut dyn FnMut(Event),
) -> Result<(String, Option<Facts>), Error> {
    loop {
        let kept = part.length;
        let filled = match &order.origin {
            Origin::File(source) => copy(source, part, tell),
            Origin::Url(url) => order.connection.fetch(url, part, tell),
        };
        let checked = filled.and_then(|()| check(order, part));
        let is_wrong = matches!(
            checked,
            Err(Error::Checksum { .. } | Error::NotANetwork(_) | Error::TooLarge(_))
        );
        if !is_wrong || kept == 0 || part.was_begun_again() {
            return checked;
        }
        // The bytes that an earlier run left may be the wrong ones, so try once without them.
        part.cut_to(kept)?;
        part.begin_again()?;
    }
}

/// A network from outside the catalogue has no checksum, but it must load.
fn check(order: &Order, part: &Part) -> Result<(String, Option<Facts>), Error> {
    part.sync()?;
    let found = sha256(&part.path)?;
    if let Some(Entry { name, sha256: expected, .. }) = order.entry {
        if found != expected {
            return Err(Error::Checksum { name: name.into(), found, expected: expected.into() });
        }
        return Ok((found, None));
    }
    Ok((found, Some(Facts::of(&part.path, &order.source())?)))
}

fn copy(source: &Path, part: &mut Part, tell: &mut dyn FnMut(Event)) -> Result<(), Error> {
    let refusal = Error::io("read", source);
    let mut file = BufReader::with_capacity(1 << 16, crate::open(source).map_err(&refusal)?);
    let total = file.get_ref().metadata().ok().map(|file| file.len());
    while let bytes @ [_, ..] = file.fill_buf().map_err(&refusal)? {
        let length = bytes.len();
        part.append(bytes)?;
        file.consume(length);
        tell(Event::Progress { done: part.length, total });
    }
    Ok(())
}
