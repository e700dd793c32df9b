//! A problem as a file has it.
//!
//! Collections agree on little. `question` finds the position and the side to move, `marks` the
//! group in question and `answer` the file's own solution, each with the help of the `comments`.
//! The `book` is that solution as something to play through.

mod answer;
mod book;
mod comments;
mod error;
mod marks;
mod question;
mod solutions;

use std::sync::Arc;

use tengen_board::{Color, Move, Point, Size};
use tengen_game::Game;
use tengen_game::sgf::{self, Collection, Node, NodeId, Record, Tree};

pub use self::answer::{Answer, Comparison};
use self::answer::{Marking, move_of, right_among};
pub use self::book::{Book, BookMove};
pub use self::error::ExerciseError;
use self::question::Question;
pub use self::solutions::solution_tree;
use crate::Problem;

/// What the user says of every problem, in place of what the file does.
#[derive(Clone, Debug, Default)]
pub struct Overrides {
    /// The vertices of the stones in question.
    pub target: Vec<String>,
    /// Two corners, as in `A19:H13`.
    pub region: Option<String>,
    pub to_move: Option<Color>,
    /// The position after so many moves of the main line.
    pub after_moves: Option<usize>,
}

/// A problem, with what else its file says.
pub struct Exercise {
    pub problem: Problem,
    pub answer: Answer,
    pub book: Option<Book>,
    /// A tree with just this problem, and the nodes in it that put the question.
    pub tree: Arc<Tree>,
    question: Vec<NodeId>,
    /// The first line of the comment on the question.
    pub comment: Option<String>,
    /// What was repaired or assumed.
    pub warnings: Vec<String>,
    /// Whether the file looks like a problem rather than a game.
    pub is_set_as_one: bool,
}

/// The problems in a file. There is at least one item. `usual` supplies the rules that it leaves out.
pub fn exercises_in<'a>(
    bytes: &'a [u8],
    usual: &'a Game,
    overrides: &'a Overrides,
) -> impl Iterator<Item = Result<Exercise, ExerciseError>> + 'a {
    let mut trees = Collection::new(bytes);
    let first = trees.next().unwrap_or(Err(sgf::Error::NoGame));
    let trees = [first].into_iter().chain(trees).flat_map(|tree| match tree {
        Ok(tree) => split(tree).into_iter().map(Ok).collect(),
        Err(error) => vec![Err(error)],
    });
    trees.map(|tree| Exercise::new(tree?, usual, overrides))
}

/// The problems in a tree that [are set as such](Exercise::is_set_as_one). A game is soon told.
pub fn problems_set_in(tree: Tree) -> impl Iterator<Item = Exercise> {
    let (usual, overrides) = (Game::new(Size::STANDARD), Overrides::default());
    let exercises = split(tree).into_iter().filter(is_set_up);
    let exercises = exercises.filter_map(move |tree| Exercise::new(tree, &usual, &overrides).ok());
    exercises.filter(|exercise| exercise.is_set_as_one)
}

/// Whether the stones of the first position were set up rather than played.
fn is_set_up(tree: &Tree) -> bool {
    let is_a_move = |&id: &NodeId| move_of(&tree[id]).is_some();
    let mut opening = tree.main_line().take_while(|id| !is_a_move(id));
    opening.any(|id| tree[id].get("AW").is_some()) || !tree.main_line().any(|id| is_a_move(&id))
}

fn has_stones(tree: &Tree, id: NodeId) -> bool {
    tree[id].get("AB").or(tree[id].get("AW")).is_some()
}

/// Some collections are one tree, with each problem set up in a variation of an empty root.
fn split(tree: Tree) -> Vec<Tree> {
    let branches: Vec<_> = tree.children(Tree::ROOT).filter(|&id| has_stones(&tree, id)).collect();
    if has_stones(&tree, Tree::ROOT) || branches.len() < 2 {
        return vec![tree];
    }
    let copy = |branch| {
        let mut copy = Tree::new();
        for name in ["SZ", "RU"] {
            if let Some(value) = tree[Tree::ROOT].get(name) {
                copy[Tree::ROOT].add(name, value);
            }
        }
        let mut pending = vec![(branch, copy.add_child(Tree::ROOT))];
        while let Some((from, to)) = pending.pop() {
            tree[from].properties().for_each(|(name, value)| copy[to].add(name, value));
            pending.extend(tree.children(from).map(|child| (child, copy.add_child(to))));
        }
        copy
    };
    branches.into_iter().map(copy).collect()
}

impl Exercise {
    /// The nodes that put the question, with its comments and marks.
    pub fn question(&self) -> impl Iterator<Item = &Node> {
        self.question.iter().map(|&id| &self.tree[id])
    }

    fn new(whole: Tree, usual: &Game, overrides: &Overrides) -> Result<Self, ExerciseError> {
        let whole = Arc::new(whole);
        let tree = &*whole;
        let (Record { mut game, mut warnings, .. }, question, is_set_up) =
            position(tree, usual, overrides.after_moves)?;
        let solver = overrides.to_move.or(question.solver).unwrap_or_else(|| {
            warnings.push("nothing says who moves first, so Black does".into());
            Color::Black
        });
        game.set_to_move(solver);

        let size = game.size();
        let marked = marks::marked_stones(tree, &question.nodes, &game);
        let target = overrides.target.iter().map(|text| point(size, "--target", text));
        let target = target.collect::<Result<Vec<_>, _>>()?;
        let region = overrides.region.as_ref().map(|text| region(size, text)).transpose()?;
        let region = region.unwrap_or_default();
        let is_solvers = |id: &NodeId| tree[*id].get(sgf::letter(solver)).is_some();
        let firsts: Vec<_> = question.firsts.iter().copied().filter(is_solvers).collect();
        let marking = Marking::of(tree, &firsts, solver);
        let right_firsts = right_among(tree, &firsts, solver, marking);
        let book = Book::new(whole.clone(), size, solver, marking, firsts);
        let problem = match target[..] {
            [] => marks::problem(&game, &marked, &region).or_else(|error| {
                let key = book.as_ref().and_then(|book| book.solution().first()?.point());
                key.and_then(|key| Problem::guessed_near(&game, key)).ok_or(error)
            })?,
            _ => Problem::new(&game, &target, &region)?,
        };

        let (root, texts) = (&tree[Tree::ROOT], question.texts(tree));
        let states = |name: &&str| root.get(name).is_some_and(|it| !matches!(it.trim(), "" | "0"));
        let is_ours = root.get("AP").is_some_and(|name| name.starts_with("Tengen:"));
        let is_a_game = ["RE", "HA"].iter().any(states) || (is_ours && marked.is_empty());
        let is_local = 2 * game.board().empty_points().len() > size.area()
            && problem.is_closed()
            && 3 * problem.region().len() < size.area();
        let looks_like_one = !marked.is_empty()
            || texts.iter().any(|text| comments::side_in(text).is_some())
            || question.firsts.len() > 1
            || is_local;

        let comment = question.nodes.iter().find_map(|&id| tree[id].get("C"));
        let first_line = |text: &str| text.chars().take_while(|&c| c != '\n').collect::<String>();
        Ok(Self {
            answer: Answer::read(tree, &right_firsts, solver, size, texts),
            comment: comment.map(|text| first_line(&text).replace(char::is_control, "")),
            is_set_as_one: is_set_up && !is_a_game && looks_like_one,
            problem,
            book,
            warnings,
            question: question.nodes,
            tree: whole,
        })
    }
}

/// The game up to the question, the question, and whether its stones were set up rather than played.
/// A record without set-up stones asks about its last position.
fn position(
    tree: &Tree,
    usual: &Game,
    after_moves: Option<usize>,
) -> Result<(Record, Question, bool), ExerciseError> {
    let after = |moves: Option<usize>| {
        Record::from_tree_with(tree, usual, moves.map(|moves| moves.saturating_add(1)))
    };
    if after_moves.map_or(is_set_up(tree), |moves| moves == 0) {
        let question = Question::find(tree, after(Some(0))?.game.size());
        if after_moves.is_none() || question.lead_in == 0 {
            return Ok((after(Some(question.lead_in))?, question, true));
        }
    }
    let record = after(after_moves)?;
    let played = record.game.turns().len();
    if let Some(moves) = after_moves.filter(|&moves| moves > played) {
        return Err(ExerciseError::Override(format!(
            "there is no move {moves}: the game has {played}"
        )));
    }
    let question = Question::after(tree, played, record.game.to_move());
    Ok((record, question, false))
}

fn point(size: Size, option: &str, text: &str) -> Result<Point, ExerciseError> {
    let point = size.parse_vertex(text.trim()).ok().and_then(Move::point);
    point.ok_or_else(|| {
        ExerciseError::Override(format!("{option}: \"{text}\" is not a point of this {size} board"))
    })
}

fn region(size: Size, text: &str) -> Result<Vec<Point>, ExerciseError> {
    let wrong = || {
        ExerciseError::Override(format!(
            "--region: expected two corners such as A19:H13, not \"{text}\""
        ))
    };
    let (from, to) = text.split_once(':').ok_or_else(wrong)?;
    let [from, to] = [point(size, "--region", from)?, point(size, "--region", to)?]
        .map(|corner| sgf::spell(size, corner.into()));
    sgf::points(size, &format!("{from}:{to}")).ok_or_else(wrong)
}
