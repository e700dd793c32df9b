//! The dimensions of a batch of boards.

/// The longest side that there is room for.
pub const MAX_SIDE: usize = 25;
pub const MAX_AREA: usize = MAX_SIDE * MAX_SIDE;

#[derive(Clone, Copy)]
pub struct Shape {
    pub width: usize,
    pub height: usize,
    pub batch: usize,
}

impl Shape {
    pub fn area(self) -> usize {
        self.width * self.height
    }

    /// The points of the whole batch.
    pub fn points(self) -> usize {
        self.batch * self.area()
    }
}
