//! The stones that are plainly alive, and so can bound the fights between them.

use tengen_board::{Board, ByColor, Chain, Color, Point, PointSet};
use tengen_game::regions;

use super::ownership::Ownership;

/// The evidence is sure of a point from this ownership on.
pub(super) const SURE: f32 = 0.8;
/// So many sure points of territory make a group alive.
const LIVING_SPACE: usize = 7;

#[derive(Debug)]
pub(super) struct Walls {
    /// Those that live unconditionally, or have room where no enemy stone is near.
    stones: PointSet,
    /// The stones and the other points that the evidence is sure of.
    held: ByColor<PointSet>,
}

impl Walls {
    pub fn of(board: &Board, ownership: &Ownership) -> Self {
        let (size, owners) = (board.size(), board.unconditional_life());
        let held = ByColor::from_fn(|color| {
            let surety = |point| match board.chain(point).filter(|chain| chain.color() == color) {
                Some(chain) => ownership.safety(chain),
                None => ownership.of_color(color, point),
            };
            size.points().filter(|&point| surety(point) > SURE).collect::<PointSet>()
        });
        let is_alive =
            |&point: &Point| owners[point].is_some() && owners[point] == board.stone(point);
        let mut stones: PointSet = size.points().filter(is_alive).collect();
        for color in Color::BOTH {
            let is_clear = |point| match board.stone(point) {
                Some(stone) => stone == color,
                None => !board.neighbourhood(point).touches(color.opponent().into()),
            };
            stones.extend(with_room(board, color, |point| {
                held[color].contains(point) && is_clear(point)
            }));
            // Playouts are often unsure of a wide territory, though not of the wall that faces it.
            let faces_room = |chain: &Chain| {
                chain.color() == color
                    && held[color].contains(chain.head())
                    && chain.liberties().filter(|&point| is_clear(point)).count() >= LIVING_SPACE
            };
            stones.extend(board.chains().filter(faces_room).flat_map(Chain::stones));
        }
        Self { stones, held }
    }

    pub fn has(&self, chain: Chain) -> bool {
        self.stones.contains(chain.head())
    }

    /// The walls for a fight in which `defender` has something at `point`. A group's room may
    /// have dead stones in it, as long as it lies beyond this fight.
    pub fn around(&self, board: &Board, defender: Color, point: Point) -> PointSet {
        let attacker = defender.opponent();
        let parts = regions(board.size(), |point| board.stone(point) != Some(attacker));
        let inside: PointSet =
            parts.into_iter().filter(|part| part.contains(&point)).flatten().collect();
        let beyond = |color| {
            with_room(board, color, move |p| self.held[color].contains(p) && !inside.contains(p))
        };
        self.stones.iter().chain(Color::BOTH.into_iter().flat_map(beyond)).collect()
    }
}

/// The stones of `color` that the points which it holds join to enough territory.
fn with_room(
    board: &Board,
    color: Color,
    is_held: impl Fn(Point) -> bool,
) -> impl Iterator<Item = Point> {
    let is_own = move |point: &Point| board.stone(*point) == Some(color);
    let groups = regions(board.size(), is_held).into_iter();
    let living = groups
        .filter(move |group| group.iter().filter(|point| !is_own(point)).count() >= LIVING_SPACE);
    living.flatten().filter(is_own)
}
