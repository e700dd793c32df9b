//! Exact reading of a local fight: life, seki, ko and death.
//!
//! This crate is internal: it is published so that the `tengen` binary builds, and promises no
//! stable interface. To solve problems, use `tengen-engine`.
//!
//! A [`Fight`] says which stones are at stake and where moves may be played. The [`Reader`] puts it
//! on a small board of bits (`local_board`, `state`) and asks up to three yes-or-no questions about it
//! (`reading`), each of which a proof-number `search` answers. What it knows without searching is in
//! `group`, and for a chain in the open in `chain`. All of that takes the stones around the fight to be
//! safe. [`Reader::prove`] does not: it finds out which are (`safety`), and reads the others as part
//! of the fight (`proof`).

mod bits;
mod chain;
mod enclosure;
mod fight;
mod group;
mod local_board;
mod proof;
mod reader;
mod reading;
mod safety;
mod search;
mod state;
mod table;
mod window;

pub use enclosure::Enclosure;
pub use fight::Fight;
pub use proof::Finding;
pub use reader::Reader;
pub use reading::Reading;
pub use search::{Watch, until};
