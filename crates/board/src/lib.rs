#![doc = include_str!("../README.md")]
#![no_std]
#![deny(missing_docs)]

mod board;
mod chain;
mod collections;
mod color;
mod diagram;
mod ladder;
mod liberties;
mod life;
mod neighbourhood;
mod point;
mod size;
mod vertex;
mod zobrist;

pub use board::{Board, IllegalMove};
pub use chain::Chain;
pub use collections::{PointList, PointMap, PointSet};
pub use color::{ByColor, Cell, Color, ColorError};
pub use diagram::DiagramError;
pub use neighbourhood::Neighbourhood;
pub use point::{Move, Point};
pub use size::{Size, SizeError};
pub use vertex::VertexError;
