//! A small document of versioned JSON, which several runs of Tengen may change at once.

use serde::Serialize;
use serde::de::DeserializeOwned;
use serde_json::Value;

const VERSION: u64 = 1;
/// Another run may write between our reading and our writing.
const TRIES: usize = 3;

/// Where one document is kept. Every error is a cause that a person can read.
pub trait Store {
    fn read(&self) -> Result<Option<Vec<u8>>, String>;

    /// Replaces the document if it is still as it was `seen`. `None` stands for no document.
    fn write(&mut self, seen: Option<&[u8]>, contents: &[u8]) -> Result<(), SaveError>;
}

#[derive(Serialize)]
struct Versioned<T> {
    version: u64,
    #[serde(flatten)]
    document: T,
}

#[derive(Debug, thiserror::Error)]
pub enum SaveError {
    #[error("something else has changed it")]
    Conflict,
    #[error("{0}")]
    Failed(String),
}

/// The document in these bytes, or an empty one if there are none.
///
/// # Errors
/// If it is not understood.
pub fn load<T: Default + DeserializeOwned>(bytes: Option<&[u8]>) -> Result<T, String> {
    bytes.map_or(Ok(T::default()), decode)
}

/// Changes what is stored, and returns that. A document that is not understood stays as it is.
///
/// # Errors
/// If it cannot be read or written.
pub fn change<T: Default + Serialize + DeserializeOwned>(
    store: &mut dyn Store,
    change: impl Fn(&mut T),
) -> Result<T, String> {
    for _ in 0..TRIES {
        let seen = store.read()?;
        let mut stored = load(seen.as_deref())?;
        change(&mut stored);
        let contents = encode(&stored);
        // A number that is too large for its field would be written as null, and spoil the whole.
        decode::<T>(&contents)
            .map_err(|cause| format!("a value in it is out of range: {cause}"))?;
        match store.write(seen.as_deref(), &contents) {
            Err(SaveError::Conflict) => {}
            written => return written.map(|()| stored).map_err(|error| error.to_string()),
        }
    }
    Err(SaveError::Conflict.to_string())
}

pub(crate) fn encode(document: &impl Serialize) -> Vec<u8> {
    let json = serde_json::to_string_pretty(&Versioned { version: VERSION, document });
    (json.expect("a document is plain data") + "\n").into()
}

/// Reads the JSON of a file, before which an editor may have put a byte-order mark.
///
/// # Errors
/// If it is no `T`.
pub fn parse<T: DeserializeOwned>(json: &[u8]) -> serde_json::Result<T> {
    serde_json::from_slice(json.strip_prefix("\u{feff}".as_bytes()).unwrap_or(json))
}

pub(crate) fn decode<T: DeserializeOwned>(bytes: &[u8]) -> Result<T, String> {
    let mut json: Value = parse(bytes).map_err(|error| error.to_string())?;
    // The version is taken out, or a document that keeps unknown fields would have it written twice.
    let version = json.as_object_mut().and_then(|fields| fields.remove("version"));
    if version.is_none_or(|it| it != VERSION) {
        return Err(format!("it is not of version {VERSION}"));
    }
    serde_json::from_value(json).map_err(|error| error.to_string())
}
