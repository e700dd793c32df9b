//! The playout strategy: tactical playouts, RAVE, and a move prior learned from strong players.
//!
//! This crate is internal to Tengen: it is published so that the binary builds, and its interface
//! may change in any release.

mod descent;
mod dice;
mod dynamic_komi;
mod means;
mod params;
mod playout;
pub mod prior;
mod rave;
mod score;
mod strategy;
mod tactics;

pub use params::Params;
pub use playout::{Playout, Policy};
pub use strategy::Playouts;
