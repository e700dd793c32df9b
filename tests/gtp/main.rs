//! Tests that talk GTP to the real binary.

mod analysis;
mod clocks;
mod driver;
mod exchanges;
mod fixtures;
mod framing;
mod interruption;
mod levels;
mod manual;
mod network;
mod options;
mod play;
