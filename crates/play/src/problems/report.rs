//! A problem's solution for people, for programs and for an editor.

use std::fmt;
use std::time::Duration;

use serde_json::{Value, json};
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

impl Report {
    /// Whether one of the file's own first moves works, if it has any and that is known.
    fn agrees(&self) -> Option<bool> {
        let Self { exercise, solution, .. } = self;
        let works = exercise.answers.iter().any(|mv| solution.moves.contains(mv));
        let is_known = works || solution.has_all_moves || !solution.is_proved;
        (!exercise.answers.is_empty() && is_known).then_some(works)
    }

    fn vertices(&self, moves: impl IntoIterator<Item = Move>) -> Vec<String> {
        let size = self.exercise.problem.game().size();
        moves.into_iter().map(|mv| size.vertex(mv).to_string()).collect()
    }

    pub fn json(&self) -> Value {
        let (problem, solution) = (&self.exercise.problem, &self.solution);
        json!({
            "status": status(solution),
            "proved": solution.is_proved,
            "to_move": sgf::letter(problem.game().to_move()),
            "defender": sgf::letter(problem.defender()),
            "target": self.vertices(problem.target().iter().map(Move::Play)),
            "moves": self.vertices(solution.moves.iter().copied()),
            "all_moves": solution.has_all_moves,
            "line": self.vertices(solution.line.iter().copied()),
            "file_moves": self.vertices(self.exercise.answers.iter().copied()),
            "agrees": self.agrees(),
            "nodes": solution.nodes,
            "seconds": self.time.as_micros() as f64 / 1e6,
        })
    }

    /// The position with the right lines, and then the tempting wrong moves with their refutations.
    /// Each further line may take `time`.
    pub fn tree(&self, engine: &Engine, time: Duration) -> Tree {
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
            |solution: &Solution| format!("{}: {}.", group_name(problem), labelled(solution));
        let works = !solution.moves.is_empty();
        let verdict = if works { "Correct" } else { "Wrong, like every move" };
        add_line(&mut tree, game, &solution.line, &format!("{verdict}. {}", outcome(solution)));
        let others = solution.moves.iter().filter(|&mv| solution.line.first() != Some(mv));
        let others = others.take(if solution.moves.contains(&Move::Pass) { 0 } else { TEMPTING });
        let wrong = if solution.has_all_moves {
            tempting_moves(engine, problem, solution)
        } else {
            Vec::new()
        };
        for &mv in others.chain(&wrong) {
            let mut next = problem.clone();
            if next.play(mv).is_ok() {
                let answer = engine.solve(&next, time);
                let is_right = solution.moves.contains(&mv);
                let comment =
                    format!("{}. {}", if is_right { "Correct" } else { "Wrong" }, outcome(&answer));
                let first =
                    add_line(&mut tree, game, &[&[mv], &answer.line[..]].concat(), &comment);
                first.into_iter().filter(|_| !is_right).for_each(|id| tree[id].add("BM", 1));
            }
        }
        tree
    }

    fn conclusion(&self) -> String {
        let (problem, solution) = (&self.exercise.problem, &self.solution);
        let why = match (solution.is_proved, problem.is_closed()) {
            (true, _) => "",
            (false, true) => {
                " No proof was found: time ran out, or a weak part of the wall matters."
            }
            (false, false) => " The wall is open, so nothing can be proved.",
        };
        format!("{}: {}.{why}", group_name(problem), labelled(solution))
    }
}

fn status(solution: &Solution) -> String {
    solution.fate.map_or("unknown".into(), |fate| fate.to_string())
}

pub(super) fn labelled(solution: &Solution) -> String {
    format!("{} ({})", status(solution), if solution.is_proved { "proved" } else { "an estimate" })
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
            [Move::Pass, ..] => writeln!(f, "No move is needed.")?,
            _ if !solution.is_proved => {
                writeln!(f, "Likely first move: {}", list(&solution.moves))?
            }
            _ if solution.has_all_moves => {
                writeln!(f, "First moves that work: {}", list(&solution.moves))?
            }
            _ => writeln!(f, "First moves found to work in time: {}", list(&solution.moves))?,
        }
        if solution.fate == Some(Fate::Ko) && solution.is_proved {
            let (own, other) = (problem.game().to_move(), problem.game().to_move().opponent());
            writeln!(
                f,
                "{} needs the first ko threat.",
                if solution.takes_ko_first { other } else { own }
            )?;
        }
        if solution.line.iter().any(|&mv| mv != Move::Pass) {
            writeln!(f, "Main line: {}", list(&solution.line))?;
        }
        match self.agrees() {
            Some(true) => writeln!(f, "This agrees with the file's answer."),
            Some(false) => writeln!(
                f,
                "This disagrees with the file's answer, {}.",
                list(&self.exercise.answers)
            ),
            None => Ok(()),
        }
    }
}
