//! Counting a position once it is known which stones are dead.

mod chinese;
#[cfg(test)]
mod tests;

use tengen_board::{Board, ByColor, Color, Point, PointList, PointMap, PointSet, Size};

pub use self::chinese::ChineseCount;
use crate::{Game, Outcome, Scoring, Tax};

/// The count of a position under its game's rules.
#[derive(Clone, Debug)]
pub struct Count {
    size: Size,
    owners: PointMap<Option<Color>>,
    points: ByColor<usize>,
    area: ByColor<usize>,
    white_bonus: f32,
    ties_go_to: Option<Color>,
}

impl Count {
    /// Counts as a referee does: the `dead` stones come off, and each empty region belongs to the
    /// colour that alone surrounds it. `seki` holds the stones that live in seki.
    pub fn new(game: &Game, dead: &PointSet, seki: &PointSet) -> Self {
        Self::with_owners(game, surround(game.board(), dead), seki)
    }

    /// Counts with the owner of every point given, which also suits an unfinished game. A stone
    /// on a point of the opponent's is dead.
    pub fn with_owners(game: &Game, owners: PointMap<Option<Color>>, seki: &PointSet) -> Self {
        let (rules, board, size) = (game.rules(), game.board(), game.size());
        let mut area = ByColor { black: 0, white: 0 };
        let mut territory =
            ByColor { black: game.prisoners(Color::Black), white: game.prisoners(Color::White) };

        for color in [Color::Black, Color::White] {
            for group in regions(size, |point| owners[point] == Some(color)) {
                let stones = |of| group.iter().filter(|&&p| board.stone(p) == Some(of)).count();
                let (living, dead) = (stones(color), stones(color.opponent()));
                let surrounded = group.len() - living;
                let in_seki = group.iter().any(|&point| seki.contains(point));
                let (counted, captured) = match rules.tax {
                    Tax::Seki | Tax::All if in_seki => (0, 0),
                    Tax::All => (surrounded.saturating_sub(2), dead),
                    Tax::None | Tax::Seki => (surrounded, dead),
                };
                area[color] += living + counted;
                territory[color] += counted + captured;
            }
        }
        let points = match rules.scoring {
            Scoring::Area => area,
            Scoring::Territory => territory,
        };
        let (white_bonus, ties_go_to) = (game.white_bonus(), rules.ties_go_to);
        Self { size, owners, points, area, white_bonus, ties_go_to }
    }

    /// Whose living stone or surrounded point this is.
    pub fn owner(&self, point: Point) -> Option<Color> {
        self.owners[point]
    }

    /// A player's points, without komi and handicap compensation.
    pub fn points(&self, color: Color) -> usize {
        self.points[color]
    }

    /// By how much `color` leads, komi and compensation included. Negative if it is behind.
    pub fn lead(&self, color: Color) -> f32 {
        let black = self.points.black as f32 - self.points.white as f32 - self.white_bonus;
        if color == Color::Black { black } else { 0.0 - black }
    }

    /// The result.
    pub fn outcome(&self) -> Outcome {
        let leader = [Color::Black, Color::White].into_iter().find(|&color| self.lead(color) > 0.0);
        let winner = leader.or(self.ties_go_to);
        winner.map_or(Outcome::Draw, |color| Outcome::Points(color, self.lead(color)))
    }

    /// The area count as a Chinese referee states it.
    pub fn in_stones(&self) -> ChineseCount {
        ChineseCount::new(self.size.area(), self.area, self.white_bonus)
    }
}

fn surround(board: &Board, dead: &PointSet) -> PointMap<Option<Color>> {
    let size = board.size();
    let living = |point| if dead.contains(point) { None } else { board.stone(point) };
    let mut owners = PointMap::new(None);
    for point in size.points() {
        owners[point] = living(point);
    }
    for region in regions(size, |point| living(point).is_none()) {
        let mut border = region.iter().flat_map(|&point| size.neighbours(point)).filter_map(living);
        let owner = border.next().filter(|&first| border.all(|color| color == first));
        for &point in &region {
            owners[point] = owner;
        }
    }
    owners
}

/// The connected sets of points for which `belongs` holds.
pub fn regions(size: Size, belongs: impl Fn(Point) -> bool) -> Vec<Vec<Point>> {
    let (mut seen, mut found): (_, PointList) = (PointSet::new(), PointList::new());
    let region = |start| {
        found.clear();
        size.flood(start, |point| size.contains(point) && belongs(point), &mut seen, &mut found);
        (!found.is_empty()).then(|| found.to_vec())
    };
    size.points().filter_map(region).collect()
}
