//! The binary as a GTP engine.

mod analysis;
mod clocks;
mod exchanges;
mod fixtures;
mod framing;
mod interruption;
mod manual;
mod network;
mod options;
mod play;
mod ranks;
mod recordings;
