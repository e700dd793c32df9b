//! Matches between any GTP engines, with Elo and sequential testing.
//!
//! This crate is internal to Tengen: it is published only so that the binary builds, and its
//! interface may change in any release. `tengen match` is the way to use it.
//!
//! [`Settings`] say what is played, and so what game number N is on any machine. A [`Plan`] says
//! how much of that to play here and now. A [`Match`] plays it into a folder, whose [`Results`]
//! can be continued, merged with those of other shards, and turned into a [`Report`].

#![deny(missing_docs)]

mod conditions;
mod elo;
mod error;
mod folder;
mod live_game;
mod opening;
mod player;
mod process;
mod process_group;
mod record;
mod report;
mod ruling;
mod runner;
mod schedule;
mod settings;
mod sprt;
mod table;
mod time_limit;
mod trials;

pub use elo::{Interval, Wdl};
pub use error::Error;
pub use folder::{Results, merge};
pub use record::{GameResult, SideResult, Termination};
pub use report::{Pairing, Report, Standing};
pub use runner::{Match, Plan};
pub use schedule::Shard;
pub use settings::Settings;
pub use sprt::{Hypothesis, Sprt, SprtState};
pub use time_limit::TimeLimit;
pub use trials::Trials;
