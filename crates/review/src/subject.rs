//! The games to review, and where they come from.

use std::fmt;
use std::path::{Path, PathBuf};

use tengen_board::Color;
use tengen_game::sgf::{self, Collection, Record, Tree};
use tengen_game::{Game, Turn};
use tengen_io::Digest;

use crate::Error;
use crate::names::real_path;

/// Some ten times the longest game on record.
pub(crate) const MOST_MOVES: usize = 5_000;
/// In one file. Their names are chosen together, so each takes memory from the start.
pub const MOST_GAMES: usize = 100_000;

/// One game's place among the inputs.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Origin {
    pub path: PathBuf,
    /// Its number, from 1, if the file is a collection.
    pub number: Option<usize>,
}

impl Origin {
    pub(crate) fn id(&self) -> Digest {
        Digest::of(format!("{}\n{}", real_path(&self.path).display(), self.number.unwrap_or(1)))
    }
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
pub struct Subject {
    pub(crate) origin: Origin,
    pub(crate) tree: Tree,
    pub(crate) record: Record,
    /// Supplies the rules and komi that the file leaves out.
    usual: Game,
}

impl Subject {
    /// # Errors
    /// If the game cannot be replayed, has no moves or has too many.
    pub fn new(origin: Origin, tree: Tree, usual: &Game) -> Result<Self, Error> {
        let record = Record::from_tree_with(&tree, usual, None)?;
        match record.game.turns().len() {
            0 => Err(Error::NoMoves(record.warnings.last().cloned())),
            moves if moves > MOST_MOVES => Err(Error::TooLong(moves)),
            _ => Ok(Self { origin, tree, record, usual: usual.clone() }),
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

    /// How many of the first moves only place the stones of a handicap.
    pub(crate) fn handicap_moves(&self) -> usize {
        let run = self.turns().iter().take_while(|turn| turn.color == Color::Black).count();
        if run >= 2 { run.min(self.record.game.inferred_handicap()) } else { 0 }
    }

    /// The game before the move at `index`, with that move's player to move.
    pub(crate) fn before(&self, index: usize) -> Game {
        let record = Record::from_tree_with(&self.tree, &self.usual, Some(index + 1));
        record.expect("the whole game has been replayed before").game
    }

    /// One of the game's particulars on one line, such as `PB` for Black's name.
    pub(crate) fn info(&self, property: &str) -> Option<String> {
        let (_, text) = self.record.info.iter().find(|(name, _)| name == property)?;
        // Control characters would be commands to a terminal.
        let text: String = text.chars().filter(|c| !c.is_control()).collect();
        Some(text.trim().to_owned()).filter(|text| !text.is_empty())
    }
}
