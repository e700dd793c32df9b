//! A problem's solution for people, for programs and for an editor.

use std::fmt;
use std::ops::ControlFlow;
use std::time::Duration;

use serde::Serialize;
use tengen_board::{Color, Move};
use tengen_engine::{Engine, Fate, Problem, Restriction, Solution, Task};
use tengen_game::Game;
use tengen_game::sgf::{self, NodeId, Record, Tree};

use super::Exercise;
use super::diagram::{diagram, group_name};

/// How many wrong moves are refuted, and how many right ones get a line of their own.
const TEMPTING: usize = 4;

pub struct Report {
    pub exercise: Exercise,
    pub solution: Solution,
    pub time: Duration,
}

/// A report for programs. The manual describes its fields.
#[derive(Clone, Debug, Serialize)]
pub struct Summary {
    status: String,
    proved: bool,
    to_move: &'static str,
    defender: &'static str,
    target: Vec<String>,
    moves: Vec<String>,
    all_moves: bool,
    line: Vec<String>,
    file_moves: Vec<String>,
    agrees: Option<bool>,
    nodes: u64,
    seconds: f64,
}

/// How a solution compares with the answer in the file.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Comparison {
    Same,
    /// One of the file's moves is among the solution's, but no fate could be told.
    SameMove,
    /// Likewise, but the fate is not one that the file claims.
    OtherFate,
    OtherMove,
}

impl Report {
    /// `None` if the file has no answer, or a proof was stopped before it came to the file's moves.
    fn comparison(&self) -> Option<Comparison> {
        let Self { exercise: Exercise { problem, answer, .. }, solution, .. } = self;
        if answer.moves.is_empty() {
            return None;
        }
        let claimed = answer.fates(problem.game().to_move() == problem.defender());
        if !answer.moves.iter().any(|mv| solution.moves.contains(mv)) {
            let is_known = solution.has_all_moves || !solution.conclusion.is_proof();
            return is_known.then_some(Comparison::OtherMove);
        }
        Some(match solution.conclusion.likely() {
            None => Comparison::SameMove,
            Some(fate) if claimed.contains(&fate) => Comparison::Same,
            Some(_) => Comparison::OtherFate,
        })
    }

    fn vertices(&self, moves: impl IntoIterator<Item = Move>) -> Vec<String> {
        let size = self.exercise.problem.game().size();
        moves.into_iter().map(|mv| size.vertex(mv).to_string()).collect()
    }

    pub fn summary(&self) -> Summary {
        let (problem, solution) = (&self.exercise.problem, &self.solution);
        let comparison = self.comparison().filter(|&it| it != Comparison::SameMove);
        Summary {
            status: status(solution),
            proved: solution.conclusion.is_proof(),
            to_move: sgf::letter(problem.game().to_move()),
            defender: sgf::letter(problem.defender()),
            target: self.vertices(problem.target().iter().map(Move::Play)),
            moves: self.vertices(solution.moves.iter().copied()),
            all_moves: solution.has_all_moves,
            line: self.vertices(solution.line.iter().copied()),
            file_moves: self.vertices(self.exercise.answer.moves.iter().copied()),
            agrees: comparison.map(|it| it == Comparison::Same),
            nodes: solution.nodes,
            seconds: self.time.as_micros() as f64 / 1e6,
        }
    }

    /// The position with the right lines, and then the tempting wrong moves with their refutations.
    /// Each further line may take `time`, and none is added once `watch` breaks.
    pub fn tree(
        &self,
        engine: &Engine,
        time: Duration,
        watch: impl Fn() -> ControlFlow<()>,
    ) -> Tree {
        let (problem, solution) = (&self.exercise.problem, &self.solution);
        let (game, size) = (problem.game(), problem.game().size());
        let mut position = Game::from_board(game.board()).unwrap_or_else(|_| game.clone());
        position.set_rules(game.rules());
        let mut tree = Record::new(position).to_tree();
        let root = &mut tree[Tree::ROOT];
        root.remove("KM");
        root.set("PL", sgf::letter(game.to_move()));
        problem.target().iter().for_each(|stone| root.add("TR", sgf::spell(size, stone.into())));
        root.set("C", format!("{} to play. {}", game.to_move(), self.conclusion()));

        let outcome =
            |solution: &Solution| format!("{}: {}.", group_name(problem), solution.conclusion);
        let is_defending = game.to_move() == problem.defender();
        let failure = if is_defending { Fate::Dead } else { Fate::Alive };
        let verdict =
            match (solution.conclusion.is_proof(), solution.conclusion.likely() != Some(failure)) {
                (true, true) => "Correct",
                (true, false) => "Wrong, like every move",
                (false, _) => "Tengen's best guess",
            };
        add_line(&mut tree, game, &solution.line, &format!("{verdict}. {}", outcome(solution)));
        let has_lines = solution.conclusion.is_proof() && !solution.moves.contains(&Move::Pass);
        let others = solution.moves.iter().filter(|&mv| solution.line.first() != Some(mv));
        let others = others.take(if has_lines { TEMPTING } else { 0 });
        let wrong = if solution.has_all_moves {
            tempting_moves(engine, problem, solution)
        } else {
            Vec::new()
        };
        for &mv in others.chain(&wrong) {
            let mut next = problem.clone();
            if next.play(mv).is_ok() {
                let answer = engine.solve_watched(&next, time, |_| watch());
                if watch().is_break() {
                    break;
                }
                let is_right = solution.moves.contains(&mv);
                let comment =
                    format!("{}. {}", if is_right { "Correct" } else { "Wrong" }, outcome(&answer));
                let first =
                    add_line(&mut tree, game, &[&[mv], &answer.line[..]].concat(), &comment);
                if let Some(id) = first.filter(|_| !is_right) {
                    tree[id].add("BM", 1);
                }
            }
        }
        tree
    }

    fn conclusion(&self) -> String {
        let (problem, solution) = (&self.exercise.problem, &self.solution);
        let why = match (solution.conclusion.is_proof(), problem.is_closed()) {
            (true, _) => "",
            (false, true) => " No proof was found: time ran out, or the wall may not hold.",
            (false, false) => " The wall is open, so nothing can be proved.",
        };
        format!("{}: {}.{why}", group_name(problem), solution.conclusion)
    }
}

fn status(solution: &Solution) -> String {
    solution.conclusion.likely().map_or("unknown".into(), |fate| fate.to_string())
}

/// The moves that fail although they look the likeliest.
fn tempting_moves(engine: &Engine, problem: &Problem, solution: &Solution) -> Vec<Move> {
    let color = problem.game().to_move();
    let is_new = |mv: &Move| !solution.moves.contains(mv) && solution.line.first() != Some(mv);
    let wrong: Vec<_> = problem.region().iter().map(Move::Play).filter(is_new).collect();
    let task = Task::new(color).restricted(vec![Restriction::allow(color, wrong, 1)]);
    let by_prior = engine.study(problem.game(), &task).prior().into_iter().map(|(mv, _)| mv);
    by_prior.filter(|&mv| mv != Move::Pass).take(TEMPTING).collect()
}

/// Returns the node of its first move.
fn add_line(tree: &mut Tree, game: &Game, line: &[Move], comment: &str) -> Option<NodeId> {
    let colors =
        std::iter::successors(Some(game.to_move()), |color: &Color| Some(color.opponent()));
    let mut nodes = Vec::new();
    for (color, &mv) in colors.zip(line) {
        let node = tree.add_child(nodes.last().copied().unwrap_or(Tree::ROOT));
        tree[node].add(sgf::letter(color), sgf::spell(game.size(), mv));
        nodes.push(node);
    }
    tree[*nodes.last()?].add("C", comment);
    nodes.first().copied()
}

impl fmt::Display for Report {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let (problem, solution) = (&self.exercise.problem, &self.solution);
        let list = |moves: &[Move]| self.vertices(moves.iter().copied()).join(" ");
        write!(f, "{}", diagram(problem))?;
        writeln!(f, "{} to play. {}", problem.game().to_move(), self.conclusion())?;
        match solution.moves[..] {
            [] if solution.has_all_moves => writeln!(f, "No move changes that.")?,
            [] => {}
            [Move::Pass, ..] if solution.conclusion.is_proof() => {
                writeln!(f, "No move is needed.")?
            }
            [Move::Pass, ..] => {
                writeln!(f, "Tengen found no move that it likes more than a pass.")?
            }
            _ if !solution.conclusion.is_proof() => {
                writeln!(f, "Likely first move: {}", list(&solution.moves))?
            }
            _ if solution.has_all_moves => {
                writeln!(f, "First moves that work: {}", list(&solution.moves))?
            }
            _ => writeln!(f, "First moves found to work in time: {}", list(&solution.moves))?,
        }
        if solution.conclusion.likely() == Some(Fate::Ko) && solution.conclusion.is_proof() {
            let (own, other) = (problem.game().to_move(), problem.game().to_move().opponent());
            writeln!(
                f,
                "{} needs the first ko threat.",
                if solution.takes_ko_first { other } else { own }
            )?;
        }
        if solution.line.iter().any(|&mv| mv != Move::Pass) {
            let name = if solution.conclusion.is_proof() { "Main line" } else { "Likely line" };
            writeln!(f, "{name}: {}", list(&solution.line))?;
        }
        let answer = list(&self.exercise.answer.moves);
        let subject = if solution.conclusion.is_proof() { "This" } else { "This estimate" };
        match self.comparison() {
            None => Ok(()),
            Some(Comparison::Same) => writeln!(f, "{subject} agrees with the file's answer."),
            Some(Comparison::SameMove) => writeln!(f, "The file has the same first move."),
            Some(Comparison::OtherFate) => {
                writeln!(f, "The file has the same first move, but another result.")
            }
            Some(Comparison::OtherMove) if solution.conclusion.is_proof() => {
                writeln!(f, "This disagrees with the file's answer, {answer}.")
            }
            Some(Comparison::OtherMove) => {
                writeln!(f, "The file's answer is {answer}, and Tengen has no proof against it.")
            }
        }
    }
}
