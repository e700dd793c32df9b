//! A problem's solution for people and for programs.

use std::fmt;
use std::time::Duration;

use serde::Serialize;
use tengen_board::Move;
use tengen_game::sgf;
use tengen_judge::{Comparison, Exercise, Solution};
use tengen_session::drill::Position;

use super::diagram::diagram;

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
    ko_favours: Option<&'static str>,
    frame: Vec<String>,
    file_moves: Vec<String>,
    agrees: Option<bool>,
    nodes: u64,
    seconds: f64,
}

impl Report {
    fn comparison(&self) -> Option<Comparison> {
        self.exercise.answer.compare(&self.exercise.problem, &self.solution)
    }

    fn vertices(&self, moves: impl IntoIterator<Item = Move>) -> Vec<String> {
        let size = self.exercise.problem.game().size();
        moves.into_iter().map(|mv| size.vertex(mv).to_string()).collect()
    }

    pub fn summary(&self) -> Summary {
        let (problem, solution) = (&self.exercise.problem, &self.solution);
        let comparison = self.comparison().filter(|&it| it != Comparison::SameMove);
        Summary {
            status: solution.conclusion.likely().map_or("unknown".into(), |fate| fate.to_string()),
            proved: solution.conclusion.is_proof(),
            to_move: sgf::letter(problem.game().to_move()),
            defender: sgf::letter(problem.defender()),
            target: self.vertices(problem.target().iter().map(Move::Play)),
            moves: self.vertices(solution.moves.iter().copied()),
            all_moves: solution.has_all_moves,
            line: self.vertices(solution.line.iter().copied()),
            ko_favours: solution.ko_favours.map(sgf::letter),
            frame: self.vertices(solution.frame.iter().copied().map(Move::Play)),
            file_moves: self.vertices(self.exercise.answer.moves.iter().copied()),
            agrees: comparison
                .filter(|&it| it != Comparison::OtherTarget)
                .map(|it| it == Comparison::Same),
            nodes: solution.nodes,
            seconds: self.time.as_micros() as f64 / 1e6,
        }
    }
}

impl fmt::Display for Report {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let (problem, solution) = (&self.exercise.problem, &self.solution);
        let list = |moves: &[Move]| self.vertices(moves.iter().copied()).join(" ");
        write!(f, "{}", diagram(&Position::of(problem.game()), &solution.frame))?;
        writeln!(f, "{}", problem.describe(solution))?;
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
            _ => writeln!(f, "First moves found to work: {}", list(&solution.moves))?,
        }
        if let Some(favoured) = solution.ko_favours {
            writeln!(f, "The ko favours {favoured}: {} needs threats.", favoured.opponent())?;
        }
        if solution.line.iter().any(|&mv| mv != Move::Pass) {
            let name = if solution.conclusion.is_proof() { "Main line" } else { "Likely line" };
            writeln!(f, "{name}: {}", list(&solution.line))?;
        }
        if !solution.frame.is_empty() {
            writeln!(f, "The proof holds within the frame (+), which counts as open space.")?;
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
            Some(Comparison::OtherTarget) => writeln!(
                f,
                "The file's answer, {answer}, may be about other stones. Mark one to ask about them."
            ),
            Some(Comparison::OtherMove) if solution.conclusion.is_proof() => {
                writeln!(f, "This disagrees with the file's answer, {answer}.")
            }
            Some(Comparison::OtherMove) => {
                writeln!(f, "The file's answer is {answer}, and Tengen has no proof against it.")
            }
        }
    }
}
