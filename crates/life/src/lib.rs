//! Exact reading of a local fight: life, seki, ko and death.
//!
//! This crate is internal: it is published so that the `tengen` binary builds, and promises no
//! stable interface. To solve problems, use `tengen-engine`.
//!
//! A [`Fight`] says which stones are at stake and where moves may be played. The [`Reader`] puts it
//! on a small board of bits (`local_board`, `state`) and asks up to three yes-or-no questions about it
//! (`reading`), each of which a proof-number `search` answers with the help of relevance zones (`zone`).
//! What it knows without searching is in `group`, and for a chain in the open in `chain`.
//!
//! All of that takes the stones around the fight to be safe. [`Reader::prove`] takes the board as it
//! is: it sets a `frame` beyond a margin, finds the `extent` of the fight within that, and widens it
//! until the result no longer leans on the frame (`proof`).

mod bits;
mod chain;
mod enclosure;
mod explanation;
mod extent;
mod fight;
mod frame;
mod group;
mod guide;
mod local_board;
mod outcome;
mod proof;
mod reader;
mod reading;
mod search;
mod state;
mod window;
mod zone;

pub use enclosure::Enclosure;
pub use explanation::Reading;
pub use fight::{Fight, Stakes};
pub use frame::is_a_diagram;
pub use guide::{Guide, Query};
pub use proof::Finding;
pub use reader::{Answer, Reader};
pub use search::{Watch, until};
