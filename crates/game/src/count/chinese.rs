//! The count in stones, as Chinese referees announce it.

use std::fmt;

use tengen_board::ByColor;

/// Black's share of the board set against half of it. One stone is worth two points.
///
/// It displays as, for example, `Black 185, less 3 3/4 returned, against 180 1/2: Black wins by
/// 3/4`.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct ChineseCount {
    /// Black's stones and surrounded points, and half of the points that belong to nobody.
    pub black: f32,
    /// What Black returns to White: half of the komi and the handicap compensation.
    pub returned: f32,
    /// Half of the board.
    pub half_board: f32,
}

impl ChineseCount {
    pub(super) fn new(board: usize, area: ByColor<usize>, white_bonus: f32) -> Self {
        let shared = board - area.black - area.white;
        Self {
            black: area.black as f32 + shared as f32 / 2.0,
            returned: white_bonus / 2.0,
            half_board: board as f32 / 2.0,
        }
    }

    /// By how many stones Black wins. Negative if White does.
    pub fn black_margin(&self) -> f32 {
        self.black - self.returned - self.half_board
    }
}

impl fmt::Display for ChineseCount {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let [black, returned, half] = [self.black, self.returned, self.half_board].map(Stones);
        write!(f, "Black {black}, less {returned} returned, against {half}: ")?;
        match self.black_margin() {
            margin if margin > 0.0 => write!(f, "Black wins by {}", Stones(margin)),
            margin if margin < 0.0 => write!(f, "White wins by {}", Stones(-margin)),
            _ => f.write_str("level"),
        }
    }
}

/// A number of stones, with its quarters as a fraction. In ASCII, because GTP is.
struct Stones(f32);

impl fmt::Display for Stones {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let fractions = [(0.25, "1/4"), (0.5, "1/2"), (0.75, "3/4")];
        match fractions.iter().find(|(part, _)| *part == self.0.fract()) {
            Some((_, fraction)) if self.0 < 1.0 => f.write_str(fraction),
            Some((_, fraction)) => write!(f, "{} {fraction}", self.0.trunc()),
            None => write!(f, "{}", self.0),
        }
    }
}
