//! Fitting the weights of the playout search's move prior.

mod dictionary;
pub mod fit;
mod gradient;
pub mod measure;
