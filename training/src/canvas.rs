//! Squares that hold boards of several sizes, so that a GPU's batches have only two shapes.

use tengen_board::Size;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Canvas {
    Small,
    Large,
}

impl Canvas {
    /// The smallest canvas that holds a board of this size.
    pub fn of(size: Size) -> Option<Self> {
        [Self::Small, Self::Large].into_iter().find(|canvas| canvas.holds(size))
    }

    pub fn side(self) -> usize {
        match self {
            Self::Small => 9,
            Self::Large => 19,
        }
    }

    pub fn area(self) -> usize {
        self.side() * self.side()
    }

    /// Where the point that is number `index` of a board lies on the canvas.
    pub fn place(self, size: Size, index: usize) -> usize {
        index / size.width() * self.side() + index % size.width()
    }

    pub fn holds(self, size: Size) -> bool {
        size.width().max(size.height()) <= self.side()
    }
}
