//! The app in a web worker: what `tengen-server` is to `tengen app`, this is to the site.
//!
//! ```text
//!   page <-- messages --> engine.js --> Host --> App --> Files --> volume.js --> IndexedDB
//!                             `--> assistant.js --> Assistant          for each further core
//! ```
//!
//! The scripts are in `crates/page/web/site`. `host` is what they call, and exists only in
//! WebAssembly. The rest builds anywhere, so that its tests need no browser.

pub mod archive;
#[cfg(target_family = "wasm")]
pub mod host;
pub mod options;
