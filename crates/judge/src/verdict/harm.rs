//! Whether a move throws away a life or a seki that reading has proved.

use tengen_board::{Board, Chain, Color, Move, Point, PointSet};
use tengen_game::Fate;
use tengen_life::Enclosure;

use super::group::fight;
use super::outside::Outside;
use super::params::READING;
use super::race::Race;
use super::reading::BudgetedReader;
use super::walls::Walls;
use crate::Deadline;

/// Whether a stone of `color` on `point` would leave some of its chains worse off than they are
/// proved to be without it.
pub(super) fn gives_up(
    board: &Board,
    walls: &Walls,
    color: Color,
    point: Point,
    deadline: &Deadline,
) -> bool {
    let all = walls.around(board, color, point);
    let joined = board.adjacent_chains(point, color).filter(|chain| !all.contains(chain.head()));
    let joined = joined.max_by_key(|chain| chain.size());
    if joined.and_then(|chain| Race::of(board, chain, &all)).is_some_and(Race::is_seki) {
        let after = after(board, color, point);
        if let Some(race) = after.chain(point).and_then(|chain| Race::of(&after, chain, &all)) {
            return race.is_lost_if_the_rival_starts();
        }
    }
    let (board, all) = match joined {
        Some(chain) => with_few_dame(board, chain, all, point),
        None => (board.clone(), all),
    };
    let theirs: PointSet = all.iter().filter(|&stone| board.stone(stone) != Some(color)).collect();
    // The player's own walls may owe their life to this very point. So they are read as well, unless
    // that makes the fight too large.
    for walls in [theirs, all] {
        let around = Enclosure::up_to(&board, &[point].into_iter().collect(), &walls);
        if around.empty_points(&board) > READING.most_empty_points {
            continue;
        }
        let (mut reader, after) = (BudgetedReader::new(deadline), after(&board, color, point));
        let exposed =
            board.chains().filter(|it| it.color() == color && around.area.contains(it.head()));
        let mut fights =
            exposed.filter_map(|it| fight(&board, it.head(), &walls, READING.most_empty_points));
        return fights.any(|fight| match reader.fate(&fight, &board, color.opponent()) {
            Some(fate) if fate >= Fate::Seki => {
                reader.reaches(&fight, &after, color.opponent(), fate) == Some(false)
            }
            _ => false,
        });
    }
    false
}

/// Whether a stone of `color` on `point` would let a chain that has only a `seki` make two eyes.
///
/// ```text
/// O . X a O O O . X . O     After White a, Black captures four in a row and lives with territory.
/// O . X X X X X X X . O
/// ```
///
/// [`gives_up`] does not see this while Black has outside liberties, because Black can then capture
/// the white stones anyway, if at the cost of its life.
pub(super) fn frees_a_seki(
    board: &Board,
    walls: &Walls,
    seki: &PointSet,
    color: Color,
    point: Point,
    deadline: &Deadline,
) -> bool {
    let (mut reader, opponent) = (BudgetedReader::new(deadline), color.opponent());
    let mut rivals = board.adjacent_chains(point, opponent).filter(|it| seki.contains(it.head()));
    rivals.any(|rival| {
        let walls = walls.around(board, opponent, rival.head());
        let (board, walls) = with_few_dame(board, rival, walls, point);
        let Some(fight) = fight(&board, rival.head(), &walls, READING.most_empty_points) else {
            return false;
        };
        let mut lives = |board: &Board| reader.reaches(&fight, board, opponent, Fate::Alive);
        lives(&after(&board, color, point)) == Some(true) && lives(&board) == Some(false)
    })
}

/// The position and its walls, with most of the dame around `chain` filled and `point` left empty.
fn with_few_dame(board: &Board, chain: Chain, walls: PointSet, point: Point) -> (Board, PointSet) {
    match Outside::of(board, chain, &walls).fill(Some(point)) {
        Some(filled) if filled.was_dame => (filled.board, filled.walls),
        _ => (board.clone(), walls),
    }
}

fn after(board: &Board, color: Color, point: Point) -> Board {
    let mut after = board.clone();
    after.force(color, Move::Play(point));
    after
}
