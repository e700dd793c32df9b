//! Tests that run the real binary.

mod analysis;
mod driver;
mod endurance;
#[cfg(unix)]
mod faults;
mod gtp;
mod help;
mod model;
mod play;
mod review;
