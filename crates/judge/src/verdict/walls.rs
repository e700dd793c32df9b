//! The stones that are plainly alive, and so can bound the fights between them.

use tengen_board::{Board, ByColor, Chain, Color, Point, PointSet};
use tengen_game::regions;
use tengen_life::Enclosure;

use super::ownership::Ownership;
use super::params::WALLS;

#[derive(Debug)]
pub(super) struct Walls {
    /// The stones that live unconditionally.
    immortal: PointSet,
    /// The immortal stones, and those that have room for eyes where no opposing stone is near.
    stones: PointSet,
    /// The stones and the other points that the evidence is sure of.
    held: ByColor<PointSet>,
    /// The empty points that are too near the opponent's living stones to be room for a colour.
    dame: ByColor<PointSet>,
}

impl Walls {
    pub fn of(board: &Board, ownership: &Ownership) -> Self {
        let (size, owners) = (board.size(), board.unconditional_life());
        let held = ByColor::from_fn(|color| {
            let surety = |point| match board.chain(point).filter(|chain| chain.color() == color) {
                Some(chain) => ownership.safety(chain),
                None => ownership.of_color(color, point),
            };
            size.points().filter(|&point| surety(point) > WALLS.sure).collect::<PointSet>()
        });
        let dame =
            ByColor::from_fn(|color: Color| within_two_steps(board, &held, color.opponent()));
        let is_alive =
            |&point: &Point| owners[point].is_some() && owners[point] == board.stone(point);
        let immortal: PointSet = size.points().filter(is_alive).collect();
        let mut stones = immortal;
        for color in Color::BOTH {
            let is_clear = |point| match board.stone(point) {
                Some(stone) => stone == color,
                None => !board.neighbourhood(point).touches(color.opponent().into()),
            };
            stones.extend(with_room(board, color, &dame[color], |point| {
                held[color].contains(point) && is_clear(point)
            }));
            // Playouts are often unsure of a wide territory, though not of the wall that faces it.
            let is_room = |&point: &Point| is_clear(point) && !dame[color].contains(point);
            let faces_room = |chain: &Chain| {
                chain.color() == color
                    && held[color].contains(chain.head())
                    && chain.liberties().filter(is_room).count() >= WALLS.living_space
            };
            stones.extend(board.chains().filter(faces_room).flat_map(Chain::stones));
        }
        Self { immortal, stones, held, dame }
    }

    pub fn has(&self, chain: Chain) -> bool {
        self.stones.contains(chain.head())
    }

    /// Whether one of the walls `around` a chain might be captured first, as Black's is here:
    ///
    /// ```text
    /// . O . X . O
    /// O O . X . O
    /// X X X X O O
    /// O O O O O .
    /// ```
    ///
    /// The reader takes walls to be immortal, so it would find the white corner dead. A wall is shut in
    /// if the defender's living stones touch every liberty that it has beyond the fight, and those are
    /// too few to win the race outright.
    pub fn is_one_shut_in(&self, board: &Board, chain: Chain, around: &PointSet) -> bool {
        let (defender, attacker) = (chain.color(), chain.color().opponent());
        let enclosure = Enclosure::up_to(board, &chain.stones().collect(), around);
        let (area, inside) = (enclosure.area, enclosure.empty_points(board));
        let is_contested = |&point: &Point| {
            board
                .adjacent_chains(point, defender)
                .any(|it| !self.held[attacker].contains(it.head()))
        };
        let is_shut_in = |wall: Chain| {
            let beyond: Vec<_> = wall.liberties().filter(|&point| !area.contains(point)).collect();
            beyond.len() <= inside && beyond.iter().all(is_contested)
        };
        let mut near = area.iter().flat_map(|point| board.adjacent_chains(point, attacker));
        near.any(|wall| {
            !area.contains(wall.head()) && !self.immortal.contains(wall.head()) && is_shut_in(wall)
        })
    }

    /// The walls for a fight in which `defender` has a stone, or wants to play one, at `point`.
    /// These include groups whose territory has dead stones in it, if it lies beyond this fight.
    pub fn around(&self, board: &Board, defender: Color, point: Point) -> PointSet {
        let attacker = defender.opponent();
        let parts = regions(board.size(), |point| board.stone(point) != Some(attacker));
        let inside: PointSet =
            parts.into_iter().filter(|part| part.contains(&point)).flatten().collect();
        let beyond = |color| {
            with_room(board, color, &self.dame[color], move |p| {
                self.held[color].contains(p) && !inside.contains(p)
            })
        };
        self.stones.iter().chain(Color::BOTH.into_iter().flat_map(beyond)).collect()
    }
}

/// The stones of `color` that are joined, through points that it holds, to enough room for life.
fn with_room(
    board: &Board,
    color: Color,
    dame: &PointSet,
    is_held: impl Fn(Point) -> bool,
) -> impl Iterator<Item = Point> {
    let is_own = move |point: &Point| board.stone(*point) == Some(color);
    let is_room = move |point: &&Point| !is_own(point) && !dame.contains(**point);
    let groups = regions(board.size(), is_held).into_iter();
    let living =
        groups.filter(move |group| group.iter().filter(is_room).count() >= WALLS.living_space);
    living.flatten().filter(is_own)
}

/// The liberties of the chains of `color` that it holds, and the empty points beside those.
fn within_two_steps(board: &Board, held: &ByColor<PointSet>, color: Color) -> PointSet {
    let living = board.chains().filter(|it| it.color() == color && held[color].contains(it.head()));
    let near = living
        .flat_map(Chain::liberties)
        .flat_map(|point| board.size().neighbours(point).chain([point]));
    near.filter(|&point| board.stone(point).is_none()).collect()
}
