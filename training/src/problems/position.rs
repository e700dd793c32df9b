//! A fight on a board of its own, with Black to play, and its proof.

use std::cmp::Reverse;

use futures_lite::future::block_on;
use tengen_board::{Board, Color, Move, Point, PointSet, Size};
use tengen_game::sgf;
use tengen_game::{Fate, Game};
use tengen_judge::{Overrides, Problem, Solution, exercises_in};

/// A problem must be proved with so many nodes, which a slow machine reads in a second.
const MOST_NODES: u64 = 40_000;
const NODES_FOR_A_CAPTURE: u64 = 5_000;
/// Gaps in the wall may add so many.
const NODES_FOR_GAPS: u64 = 6_000;
const MOST_STONES: usize = 30;

#[derive(Clone)]
pub struct Position {
    board: Board,
    pub target: Vec<Point>,
    /// The target with its eye space or its liberties.
    ground: Vec<Point>,
}

/// A position in which exactly one move lives or kills, without a ko.
pub struct Proved {
    pub position: Position,
    pub problem: Problem,
    pub solution: Solution,
    pub key: Point,
    /// The fewest nodes that it has taken. An open wall adds many, and nothing that a person would read.
    pub reading: u64,
}

/// What makes problems look alike.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Kind {
    is_defending: bool,
    stones: usize,
    liberties: usize,
    /// How many neighbours of the first move are black, and white.
    beside_the_key: [usize; 2],
}

impl Position {
    /// The colours are such that the attacker is Black.
    pub fn new(board: &Board, target: &PointSet, ground: &PointSet) -> Self {
        let (target, ground) = (target.iter().collect(), ground.iter().collect());
        let position = Self { board: board.clone(), target, ground };
        let is_black = board.stone(position.target[0]) == Some(Color::Black);
        if is_black { position.reversed() } else { position }
    }

    /// The same with the other side to move, and so with the colours exchanged.
    fn reversed(&self) -> Self {
        self.with_stones(|point| self.board.stone(point).map(Color::opponent))
    }

    /// The same with only the stones within so many lines of these points.
    pub fn within(&self, lines: usize, points: &[Point]) -> Self {
        let is_near = |point| distance(self.board.size(), point, points) <= lines;
        self.with_stones(|point| self.board.stone(point).filter(|_| is_near(point)))
    }

    fn with_stones(&self, stone: impl Fn(Point) -> Option<Color>) -> Self {
        let mut board = Board::new(self.board.size());
        self.board.size().points().for_each(|point| board.set_stone(point, stone(point)));
        Self { board, ..self.clone() }
    }

    /// The problems of killing the target, and of saving it. Stones that cannot be killed need no saving.
    pub fn problems(&self) -> Vec<Proved> {
        let nodes = if self.is_about_a_capture() { NODES_FOR_A_CAPTURE } else { MOST_NODES };
        let solved = self.solve(nodes).filter(|it| it.1.conclusion.proved() == Some(Fate::Dead));
        let Some(killing) = solved.filter(|(_, it)| !it.moves.contains(&Move::Pass)) else {
            return Vec::new();
        };
        [self.unique(killing), self.reversed().prove_within(nodes)].into_iter().flatten().collect()
    }

    fn solve(&self, nodes: u64) -> Option<(Problem, Solution)> {
        let problem = Problem::new(&Game::from_board(&self.board).ok()?, &self.target, &[]).ok()?;
        let solution = block_on(problem.proof_within(nodes))?;
        Some((problem, solution))
    }

    fn prove_within(&self, nodes: u64) -> Option<Proved> {
        self.unique(self.solve(nodes)?)
    }

    fn unique(&self, (problem, solution): (Problem, Solution)) -> Option<Proved> {
        let success = problem.success();
        let [Move::Play(key)] = solution.moves[..] else { return None };
        (solution.has_all_moves && solution.conclusion.proved() == Some(success)).then(|| Proved {
            position: self.clone(),
            reading: solution.nodes,
            problem,
            solution,
            key,
        })
    }

    /// Whether it is about one small chain, which has no room for eyes.
    pub fn is_about_a_capture(&self) -> bool {
        let chain = self.board.chain(self.target[0]);
        chain.is_some_and(|it| it.size() == self.target.len() && it.liberty_count() <= 2)
    }

    pub fn sgf(&self) -> String {
        let size = self.board.size();
        let list = |points: &mut dyn Iterator<Item = Point>| -> String {
            points.map(|it| format!("[{}]", sgf::spell(size, it.into()))).collect()
        };
        let [black, white] = Color::BOTH.map(|color| {
            list(&mut size.points().filter(|&it| self.board.stone(it) == Some(color)))
        });
        let marks = list(&mut self.target.iter().copied());
        format!("(;SZ[{}]PL[B]AB{black}AW{white}TR{marks})", size.width())
    }

    fn stones(&self) -> Vec<Point> {
        self.board.size().points().filter(|&it| self.board.stone(it).is_some()).collect()
    }
}

impl Proved {
    /// The same problem without the stones that do not matter. The farthest go first, and whole chains
    /// before single stones. Of the attacker's chains, the stones right beside the fight stay, or its
    /// wall would be full of holes.
    pub fn pruned(mut self) -> Self {
        let (size, Position { ground, target, .. }) =
            (self.problem.game().size(), self.position.clone());
        let attacker = self.problem.defender().opponent();
        let chains = self.position.board.chains().map(|it| it.stones().collect::<Vec<_>>());
        let mut parts: Vec<_> =
            chains.chain(self.position.stones().into_iter().map(|it| vec![it])).collect();
        parts.retain(|part| {
            part.iter().all(|&stone| {
                let chain = self.position.board.chain(stone);
                let is_wall = chain.is_some_and(|it| it.color() == attacker && it.size() > 1);
                !target.contains(&stone) && (!is_wall || distance(size, stone, &ground) > 1)
            })
        });
        parts.sort_by_key(|part| Reverse((part.len(), distance(size, part[0], &ground))));
        for part in parts {
            let mut smaller = self.position.clone();
            part.iter().for_each(|&stone| smaller.board.set_stone(stone, None));
            if smaller.board.hash() == self.position.board.hash() {
                continue;
            }
            // A problem that takes far more reading without these stones has become another one.
            let nodes = (2 * self.reading + NODES_FOR_GAPS).min(MOST_NODES);
            if let Some(smaller) = smaller.prove_within(nodes).filter(|it| it.key == self.key) {
                self = Self { reading: self.reading.min(smaller.reading), ..smaller };
            }
        }
        self
    }

    /// Whether it is small enough to take in, and its file is understood as it is meant.
    pub fn is_read_back(&self) -> bool {
        let (sgf, usual) = (self.position.sgf(), Game::new(Size::STANDARD));
        let exercise = exercises_in(sgf.as_bytes(), &usual, &Overrides::default()).next();
        self.position.stones().len() <= MOST_STONES
            && exercise
                .and_then(Result::ok)
                .is_some_and(|it| it.problem.target() == self.problem.target())
    }

    /// How many chains the target has. The more there are, the less plain is the shape.
    pub fn chains(&self) -> usize {
        let Position { board, target, .. } = &self.position;
        board.chains().filter(|chain| target.contains(&chain.head())).count()
    }

    pub fn kind(&self) -> Kind {
        let Position { board, target, ground } = &self.position;
        let beside = |color: Color| board.neighbourhood(self.key).adjacent(color.into());
        Kind {
            is_defending: self.problem.is_defenders_turn(),
            stones: target.len(),
            liberties: ground.len() - target.len(),
            beside_the_key: Color::BOTH.map(beside),
        }
    }

    /// A capture on the spot comes first, and of those the smallest.
    pub fn order(&self) -> (bool, u32, usize) {
        let is_immediate = self.position.board.captures(Color::Black, self.key) > 0
            && !self.problem.is_defenders_turn()
            && self.solution.line.len() == 1;
        let reading = if is_immediate { 0 } else { self.reading.max(1).ilog2() };
        (!is_immediate, reading, self.position.target.len())
    }

    /// The points on which a person would look for a move.
    pub fn surroundings(&self) -> Vec<Move> {
        let size = self.position.board.size();
        let is_near =
            |&it: &Point| distance(size, it, &self.position.ground) <= 1 || it == self.key;
        size.points().filter(is_near).map(Move::Play).collect()
    }
}

fn distance(size: Size, point: Point, to: &[Point]) -> usize {
    to.iter().map(|&other| size.distance(point, other)).min().unwrap_or(usize::MAX)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn problems(rows: &str) -> Vec<Proved> {
        let board: Board = (". . . . . . . . .\n".repeat(4) + rows).parse().unwrap();
        let group = tengen_judge::Group::all_in(&board).remove(0);
        Position::new(&board, &group.stones, &group.ground).problems()
    }

    #[test]
    fn only_a_single_solution_makes_a_problem_and_idle_stones_go() {
        let wall = ". . . . . . . . X\n. O . . . . . . .\nX X X X X X . . .\n";
        let three = format!("{wall}O O O O X . . . .\n. . . O X . . . .");
        assert_eq!(problems(&three).len(), 2);
        for (rough, defender) in problems(&three).into_iter().zip([Color::White, Color::Black]) {
            let problem = rough.pruned();
            assert_eq!(problem.problem.game().size().vertex(problem.key).to_string(), "B1");
            assert_eq!(
                (problem.problem.defender(), problem.position.stones().len()),
                (defender, 12)
            );
            assert!(problem.is_read_back());
        }
        let four = format!("{wall}O O O O O X . . .\n. . . . O X . . .");
        assert!(problems(&four).is_empty());
    }
}
