//! The playout strategy: tactical playouts, RAVE, and a move prior learned from strong players.
//!
//! This crate is internal to Tengen: it is published so that the binary builds, and its interface
//! may change in any release.
//!
//! A visit descends the tree by each move's mean result, blended with its all-moves-as-first (RAVE)
//! result and a bonus for its [`prior`]. Progressive widening opens a node's moves in the order of
//! their priors. From the leaf a [`Playout`] finishes the game, answering each move with the first
//! local tactic that applies or else at random, and the count goes back up the tree.
//!
//! The prior's weights take 8 MB, so a WebAssembly build carries them only with the feature
//! `learned-prior`. Without them, rules of thumb rate the moves and the search considers them all.

mod descent;
mod dynamic_komi;
mod means;
mod params;
mod playout;
pub mod prior;
mod rave;
mod rng;
mod score;
mod strategy;
mod tactics;

pub use params::Params;
pub use playout::{Playout, Policy};
pub use strategy::Playouts;
