//! Tests that run the real binary.

mod analysis;
mod app;
mod docs;
mod downloads;
mod drills;
mod driver;
mod endurance;
#[cfg(unix)]
mod faults;
mod gtp;
mod help;
mod human_style;
mod katago_answers;
mod katago_clients;
mod model;
mod networks;
#[cfg(unix)]
mod output;
mod play;
#[path = "../common/raw_output.rs"]
mod raw_output;
mod release_1;
mod release_2;
mod review;
mod saving;
mod signatures;
mod solve;
mod teaching;
