//! The target of a problem, from the marks in its file. The same marks also point at the last move,
//! and at empty points that a comment speaks of.

use tengen_board::{Color, Point};
use tengen_game::Game;
use tengen_game::sgf::{self, NodeId, Tree};

use crate::{Problem, ProblemError};

/// From the likeliest to mean the target to the least.
const MARKS: [&str; 4] = ["MA", "TR", "SQ", "CR"];
/// A marked chain of up to so many stones inside a group may be a move that was just played there.
const PLACEMENT_STONES: usize = 2;

/// The stones that bear one kind of mark.
pub(super) struct Marked {
    name: &'static str,
    stones: Vec<Point>,
}

/// Each kind of mark that is on a stone in any of `nodes`.
pub(super) fn marked_stones(tree: &Tree, nodes: &[NodeId], game: &Game) -> Vec<Marked> {
    let last = game.turns().last().and_then(|turn| turn.mv.point());
    let of_kind = |name: &'static str| {
        let values = nodes.iter().flat_map(|&id| tree[id].values(name));
        let points = values.flat_map(|value| sgf::points(game.size(), &value).unwrap_or_default());
        let stones = points.filter(|&point| game.board().stone(point).is_some());
        Marked {
            name,
            stones: stones.filter(|&point| name != "CR" || last != Some(point)).collect(),
        }
    };
    MARKS.into_iter().map(of_kind).filter(|marked| !marked.stones.is_empty()).collect()
}

/// The problem that the marks ask about, or without any that of the enclosed group.
pub(super) fn problem(
    game: &Game,
    marks: &[Marked],
    region: &[Point],
) -> Result<Problem, ProblemError> {
    let unmarked = Problem::new(game, &[], region);
    let mut problems = Vec::new();
    for marked in marks {
        let problem = of_stones(game, &marked.stones, region);
        let shows_last_move = match (&problem, &unmarked) {
            (Ok(problem), Ok(enclosed)) => shows_last_move(marked, problem, enclosed),
            _ => false,
        };
        if !shows_last_move {
            problems.push(problem);
        }
    }
    problems.sort_by_key(Result::is_err);
    problems.into_iter().next().unwrap_or(unmarked)
}

/// If the stones are of both colours, those of the one colour that is enclosed are meant.
fn of_stones(game: &Game, stones: &[Point], region: &[Point]) -> Result<Problem, ProblemError> {
    let problem = Problem::new(game, stones, region);
    if !matches!(problem, Err(ProblemError::MixedTarget)) {
        return problem;
    }
    let of_color = |color: Color| {
        let own = stones.iter().copied().filter(|&stone| game.board().stone(stone) == Some(color));
        Problem::new(game, &own.collect::<Vec<_>>(), region).ok().filter(Problem::is_enclosed)
    };
    match Color::BOTH.map(of_color) {
        [Some(only), None] | [None, Some(only)] => Ok(only),
        _ => problem,
    }
}

/// Whether a lone mark is on an attacker of the `enclosed` group: on its wall, or on a stone that has
/// just been placed inside it. `marked_problem` takes that stone for the target instead.
fn shows_last_move(marked: &Marked, marked_problem: &Problem, enclosed: &Problem) -> bool {
    let [stone] = marked.stones[..] else { return false };
    if marked_problem.defender() == enclosed.defender() {
        return false;
    }
    // Behind a wall with gaps, a marked stone is as likely to be one that must be cut off.
    if !enclosed.is_closed() && marked.name != "CR" {
        return false;
    }
    let is_placement = marked.name != "MA"
        && enclosed.region().contains(stone)
        && marked_problem.target().len() <= PLACEMENT_STONES
        && enclosed.game().to_move() == enclosed.defender();
    let size = enclosed.game().size();
    let mut around = marked_problem.target().iter().flat_map(|point| size.neighbours(point));
    let is_on_wall =
        !marked_problem.is_enclosed() && around.any(|point| enclosed.region().contains(point));
    is_placement || is_on_wall
}
