//! A fast Go board for every size from 2x2 to 25x25, with no allocator and no I/O.
//!
//! [`Board`] keeps chains, exact liberty counts, the simple ko and a Zobrist hash up to date as
//! stones are played. It also reads ladders and finds unconditional life. Whose turn it is,
//! superko and counting belong to a game, and live in `tengen-game`.
//!
//! ```
//! use tengen_board::{Board, Color, Size};
//!
//! let size = Size::square(9)?;
//! let mut board = Board::new(size);
//! board.play(Color::White, size.parse_vertex("A1")?)?;
//! board.play(Color::Black, size.parse_vertex("A2")?)?;
//! board.play(Color::Black, size.parse_vertex("B1")?)?;
//! assert_eq!(board.prisoners(Color::Black), 1);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! A few methods that expose the layout in memory are hidden from these pages. They serve Tengen's
//! playouts, and may change in any release.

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
