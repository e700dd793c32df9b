//! The games to review, and where they come from.

use std::fmt;
use std::ops::Range;
use std::path::{Path, PathBuf};

use tengen_board::{Color, Move};
use tengen_game::sgf::{self, Collection, Node, NodeId, Record, Tree};
use tengen_game::{Game, Turn};
use tengen_io::Digest;
use tengen_storage::real_path;

use crate::error::MOST_MOVES;
use crate::{Error, strip};

/// One game's place among the inputs.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Origin {
    pub path: PathBuf,
    /// Its number, from 1, if the file is a collection.
    pub number: Option<usize>,
}

impl Origin {
    pub(crate) fn id(&self) -> Digest {
        origin_id(&real_path(&self.path), self.number.unwrap_or(1))
    }
}

/// Identifies a game's place on this machine, without telling a reader of the review where that is.
pub(crate) fn origin_id(real_path: &Path, number: usize) -> Digest {
    Digest::of(format!("{}\n{number}", real_path.display()))
}

impl fmt::Display for Origin {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{}", self.path.display())?;
        self.number.map_or(Ok(()), |number| write!(f, ", game {number}"))
    }
}

/// The games in the contents of a file, one at a time. There is at least one item.
pub fn games_in(path: &Path, bytes: &[u8]) -> impl Iterator<Item = (Origin, Result<Tree, Error>)> {
    let mut trees = Collection::new(bytes).peekable();
    let first = trees.next().unwrap_or(Err(sgf::Error::NoGame));
    let is_collection = trees.peek().is_some();
    [first].into_iter().chain(trees).zip(1..).map(move |(tree, number)| {
        (
            Origin { path: path.into(), number: is_collection.then_some(number) },
            tree.map_err(Error::from),
        )
    })
}

/// A game whose main line can be played out.
pub struct SourceGame {
    pub(crate) origin: Origin,
    /// Without the annotations of an earlier review.
    pub(crate) tree: Tree,
    pub(crate) record: Record,
    /// Supplies the rules and komi that the file leaves out.
    usual: Game,
    /// The indices of the moves before which stones are set up, in order.
    setups: Vec<usize>,
}

impl SourceGame {
    /// # Errors
    /// If the game cannot be replayed, has no moves or has too many.
    pub fn new(origin: Origin, tree: Tree, usual: &Game) -> Result<Self, Error> {
        let record = Record::from_tree_with(&tree, usual, None)?;
        match record.game.turns().len() {
            0 => Err(Error::NoMoves(record.warnings.last().cloned())),
            moves if moves > MOST_MOVES => Err(Error::TooLong(moves)),
            _ => {
                let tree = if strip::is_reviewed(&tree) {
                    strip::without_ours(&tree, |_, _| true)
                } else {
                    tree
                };
                let nodes = main_line(&tree).filter(|&(id, _)| sets_up(&tree[id]));
                let setups = nodes.map(|(_, moves)| moves.start).collect();
                Ok(Self { origin, tree, record, usual: usual.clone(), setups })
            }
        }
    }

    /// What was corrected or passed over in the file.
    pub fn warnings(&self) -> &[String] {
        &self.record.warnings
    }

    pub(crate) fn turns(&self) -> &[Turn] {
        self.record.game.turns()
    }

    /// What tells this game from others, whatever its file, comments and variations.
    pub(crate) fn fingerprint(&self) -> Digest {
        let size = self.record.game.size();
        let stones = self.tree.main_line().flat_map(|node| self.tree[node].properties());
        let stones = stones.filter(|(name, _)| ["AB", "AW", "AE"].contains(name));
        let stones: String = stones.map(|(name, points)| format!("{name}{points}")).collect();
        let spell =
            |turn: &Turn| format!(";{}{}", sgf::letter(turn.color), sgf::spell(size, turn.mv));
        let moves: String = self.turns().iter().map(spell).collect();
        let particulars = ["PB", "PW", "DT"].map(|name| self.info(name).unwrap_or_default());
        let (width, height) = (size.width(), size.height());
        Digest::of(format!("{width}x{height}\n{stones}\n{moves}\n{}", particulars.join("\n")))
    }

    /// How many of the first moves only place the stones of a handicap. Some servers have White pass
    /// between them.
    pub(crate) fn handicap_moves(&self) -> usize {
        self.handicap_stones().last().map_or(0, |index| index + 1)
    }

    /// The handicap, whether it was declared, set up or played.
    pub(crate) fn handicap(&self) -> usize {
        self.record.game.handicap().max(self.handicap_stones().len())
    }

    /// The indices of the moves that are handicap stones.
    fn handicap_stones(&self) -> Vec<usize> {
        let is_opening = |turn: &&Turn| (turn.color == Color::Black) == (turn.mv != Move::Pass);
        let opening = self.turns().iter().take_while(is_opening).enumerate();
        let stones = opening.filter(|(_, turn)| turn.color == Color::Black).map(|(index, _)| index);
        let stones: Vec<_> = stones.take(self.record.game.inferred_handicap()).collect();
        if stones.len() >= 2 { stones } else { Vec::new() }
    }

    pub(crate) fn follows_a_setup(&self, index: usize) -> bool {
        self.setups.binary_search(&index).is_ok()
    }

    /// What changes with anything in the record, or with the rules and the komi assumed for it.
    pub(crate) fn content(&self) -> Digest {
        let game = &self.record.game;
        Digest::of(format!("{}\n{}\n{}", self.tree, game.rules(), game.white_bonus()))
    }

    /// One of the game's particulars on one line, such as `PB` for Black's name.
    pub(crate) fn info(&self, property: &str) -> Option<String> {
        let (_, text) = self.record.info.iter().find(|(name, _)| name == property)?;
        one_line(text)
    }

    /// The result in the file's own words.
    pub(crate) fn stated_result(&self) -> Option<String> {
        one_line(&self.tree.main_line().find_map(|id| self.tree[id].get("RE"))?)
    }
}

fn one_line(text: &str) -> Option<String> {
    // Control characters would be commands to a terminal.
    let text: String = text.chars().filter(|c| !c.is_control()).collect();
    Some(text.trim().to_owned()).filter(|text| !text.is_empty())
}

/// Each node of the main line, with the indices of its moves.
pub(crate) fn main_line(tree: &Tree) -> impl Iterator<Item = (NodeId, Range<usize>)> {
    tree.main_line().scan(0, |played, id| {
        let first = *played;
        *played += tree[id].values("B").chain(tree[id].values("W")).count();
        Some((id, first..*played))
    })
}

pub(crate) fn sets_up(node: &Node) -> bool {
    ["AB", "AW", "AE"].iter().any(|name| node.get(name).is_some())
}

/// Goes forward through a game without starting again for each position.
pub(crate) struct Replay<'a> {
    pub source: &'a SourceGame,
    game: Game,
    /// The index of the move whose set-up the game has had, if any.
    ready_for: Option<usize>,
}

impl<'a> Replay<'a> {
    pub fn new(source: &'a SourceGame) -> Self {
        Self { source, game: source.usual.clone(), ready_for: None }
    }

    /// The game before the move at `index`.
    pub fn before(&mut self, index: usize) -> &Game {
        let SourceGame { tree, usual, setups, .. } = self.source;
        let setups_up_to = |index| setups.partition_point(|&setup| setup <= index);
        let follows =
            self.ready_for.is_some_and(|ready| setups_up_to(ready) == setups_up_to(index));
        if !follows || self.game.turns().len() > index {
            let record = Record::from_tree_with(tree, usual, Some(index + 1));
            self.game = record.expect("the whole game has been replayed before").game;
        }
        self.ready_for = Some(index);
        self.play_up_to(index)
    }

    pub fn after(&mut self, index: usize) -> &Game {
        self.before(index);
        self.play_up_to(index + 1)
    }

    fn play_up_to(&mut self, moves: usize) -> &Game {
        for &Turn { color, mv } in &self.source.turns()[self.game.turns().len()..moves] {
            self.game.force(color, mv).expect("the whole game has been replayed before");
        }
        &self.game
    }
}
