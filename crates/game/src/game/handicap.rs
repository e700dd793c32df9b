//! Handicap stones, and what White gets for them.

use tengen_board::{Color, Move, Point, Size};

use super::Game;

/// Why opening stones could not be placed. The texts are the ones that GTP suggests.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum HandicapError {
    /// There are stones on the board already.
    #[error("board not empty")]
    BoardNotEmpty,
    /// Too few stones, or too many for this board.
    #[error("invalid number of stones")]
    InvalidNumber,
    /// A point is repeated or off the board.
    #[error("bad vertex list")]
    BadPoints,
}

impl Game {
    /// The most stones that [`place_fixed_handicap`](Self::place_fixed_handicap) can place on
    /// this board: 9, 4 or none.
    pub fn max_fixed_handicap(&self) -> usize {
        let sides = [self.size().width(), self.size().height()];
        if sides.iter().any(|&side| side < 7) {
            0
        } else if sides.iter().all(|&side| side >= 9 && side % 2 == 1) {
            9
        } else {
            4
        }
    }

    /// Places a handicap on the star points as GTP prescribes, and returns them.
    ///
    /// # Errors
    /// If the board is not empty, or has no layout for that many stones.
    pub fn place_fixed_handicap(&mut self, stones: usize) -> Result<Vec<Point>, HandicapError> {
        self.require_empty_board()?;
        if !(2..=self.max_fixed_handicap()).contains(&stones) {
            return Err(HandicapError::InvalidNumber);
        }
        let points = star_points(self.size(), stones);
        self.place_free_handicap(&points)?;
        Ok(points)
    }

    /// Places a handicap on the given points. White is then to move.
    ///
    /// # Errors
    /// If the board is not empty, a point is repeated, or there are fewer than two points or no
    /// point would stay empty.
    pub fn place_free_handicap(&mut self, points: &[Point]) -> Result<(), HandicapError> {
        self.require_empty_board()?;
        let size = self.size();
        if !(2..size.area()).contains(&points.len()) {
            return Err(HandicapError::InvalidNumber);
        }
        if size.points().filter(|point| points.contains(point)).count() != points.len() {
            return Err(HandicapError::BadPoints);
        }
        self.open_with(points.iter().map(|&point| (point, Some(Color::Black))).collect());
        self.handicap = points.len();
        Ok(())
    }

    /// Opens the game as in old China: two stones of each colour on diagonally opposite star
    /// points, and White to move. Returns Black's two points, then White's.
    ///
    /// # Errors
    /// If the board is not empty, or too small to have star points.
    pub fn place_diagonal_stones(&mut self) -> Result<Vec<Point>, HandicapError> {
        self.require_empty_board()?;
        if self.max_fixed_handicap() == 0 {
            return Err(HandicapError::InvalidNumber);
        }
        let points = star_points(self.size(), 4);
        let colors = [Color::Black, Color::Black, Color::White, Color::White];
        self.open_with(points.iter().copied().zip(colors.map(Some)).collect());
        Ok(points)
    }

    /// The handicap that was placed or declared. 1 means no stone, only no komi.
    pub fn handicap(&self) -> usize {
        self.handicap
    }

    /// Declares the handicap without placing stones, as SGF's `HA` does.
    pub fn declare_handicap(&mut self, stones: usize) {
        self.handicap = stones.min(self.size().area() - 1);
    }

    /// The handicap that the game appears to have, declared or not: some clients send the stones
    /// as a run of black moves.
    pub fn inferred_handicap(&self) -> usize {
        if self.opens_with_white_setup() {
            return 0;
        }
        let set_up = self.opening_stones().filter(|&color| color == Color::Black).count();
        let stones = self.turns.iter().filter(|turn| turn.mv != Move::Pass);
        let played = stones.take_while(|turn| turn.color == Color::Black).count();
        match self.handicap {
            0 if set_up + played >= 2 => set_up + played,
            declared => declared,
        }
    }

    /// Lets an inferred handicap decide the default komi and the compensation. This is off at
    /// first, because a client that sets up a position also sends runs of black moves.
    pub fn trust_inferred_handicap(&mut self, trust: bool) {
        self.trusts_inferred_handicap = trust;
    }

    /// The points that White gets for the handicap. There are none if white stones were set up
    /// too, since that is a problem and not a handicap.
    pub fn compensation(&self) -> usize {
        if self.opens_with_white_setup() {
            return 0;
        }
        self.rules.compensation_for(self.counted_handicap())
    }

    pub(crate) fn counted_handicap(&self) -> usize {
        if self.trusts_inferred_handicap { self.inferred_handicap() } else { self.handicap }
    }

    /// Clients without a set-up command send a problem's white stones as a run of moves.
    fn opens_with_white_setup(&self) -> bool {
        let from_white = self.turns.iter().skip_while(|turn| turn.color == Color::Black);
        let run = from_white.take_while(|turn| turn.color == Color::White && turn.mv != Move::Pass);
        run.count() >= 2 || self.opening_stones().any(|color| color == Color::White)
    }

    fn opening_stones(&self) -> impl Iterator<Item = Color> {
        let opening = self.setups.first().filter(|setup| setup.after_turns == 0);
        opening.into_iter().flat_map(|setup| &setup.stones).filter_map(|&(_, stone)| stone)
    }

    fn require_empty_board(&self) -> Result<(), HandicapError> {
        let is_empty = self.size().points().all(|point| self.board.stone(point).is_none());
        if is_empty { Ok(()) } else { Err(HandicapError::BoardNotEmpty) }
    }

    fn open_with(&mut self, stones: Vec<(Point, Option<Color>)>) {
        self.restart(self.size());
        self.record_setup(stones, Some(Color::White));
    }
}

fn star_points(size: Size, stones: usize) -> Vec<Point> {
    let lines = |side: usize| {
        let edge = if side >= 13 { 3 } else { 2 };
        (edge, side / 2, side - 1 - edge)
    };
    let (left, centre, right) = lines(size.width());
    let (top, middle, bottom) = lines(size.height());
    let mut stars = vec![
        (left, bottom),
        (right, top),
        (left, top),
        (right, bottom),
        (left, middle),
        (right, middle),
        (centre, bottom),
        (centre, top),
    ];
    if stones >= 5 && stones % 2 == 1 {
        stars.insert(stones - 1, (centre, middle));
    }
    stars.into_iter().take(stones).filter_map(|(column, row)| size.point(column, row)).collect()
}
