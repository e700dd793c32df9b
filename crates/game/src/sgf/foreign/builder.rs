//! What the readers of the three formats share: lines in, and a tree out.

use tengen_board::{Color, Move, Size};

use crate::Game;
use crate::sgf::error::excerpt;
use crate::sgf::{Error, NodeId, Tree, values};

/// A line without the spaces around it, and its number in the file.
pub(super) type Line<'a> = (&'a str, usize);

pub(super) fn fault(line: usize, cause: impl Into<String>) -> Error {
    Error::Syntax { line, column: 1, cause: cause.into() }
}

/// A tree in the making.
pub(super) struct Builder {
    pub tree: Tree,
    pub size: Size,
    /// The root, and then the node of each move.
    nodes: Vec<NodeId>,
    pub last_player: Option<Color>,
}

impl Builder {
    pub fn new(size: Size) -> Self {
        let (tree, nodes) = (Tree::new(), vec![Tree::ROOT]);
        let mut builder = Self { tree, size, nodes, last_player: None };
        let side = size.width().to_string();
        for (name, value) in [("FF", "4"), ("GM", "1"), ("CA", "UTF-8"), ("SZ", &side)] {
            builder.set(name, value);
        }
        builder
    }

    /// A square board with the side that `text`, on the line with this number, states.
    pub fn of_side(text: &str, line: usize) -> Result<Self, Error> {
        let not_a_size = |_| fault(line, format!("\"{}\" is not a board size", excerpt(text)));
        let size = Size::square(text.parse().map_err(not_a_size)?);
        Ok(Self::new(size.map_err(|cause| fault(line, cause.to_string()))?))
    }

    /// Sets a property of the root, unless the value is empty.
    pub fn set(&mut self, name: &str, value: impl ToString) {
        let value = value.to_string();
        if !value.trim().is_empty() {
            self.tree[Tree::ROOT].set(name, value.trim());
        }
    }

    pub fn set_player(&mut self, color: Color, name: &str, rank: &str) {
        let letter = values::letter(color);
        self.set(&format!("P{letter}"), name);
        self.set(&format!("{letter}R"), rank);
    }

    /// Sets the date from the first numbers in `text`, if they are a year, a month and a day.
    pub fn set_date(&mut self, text: &str) {
        let mut numbers = text.split(|c: char| !c.is_ascii_digit()).filter(|word| !word.is_empty());
        let parts = match numbers.next() {
            Some(all) if all.len() == 8 => [Some(&all[..4]), Some(&all[4..6]), Some(&all[6..])],
            year => [year, numbers.next(), numbers.next()],
        };
        let numbers = parts.map(|part| part?.parse::<u32>().ok());
        if let [Some(year @ 1000..=9999), Some(month @ 1..=12), Some(day @ 1..=31)] = numbers {
            self.set("DT", format!("{year}-{month:02}-{day:02}"));
        }
    }

    /// Puts the stones on the star points, for formats that only give their number.
    pub fn set_handicap(&mut self, stones: usize, line: usize) -> Result<(), Error> {
        if stones >= 2 {
            let points = Game::new(self.size).place_fixed_handicap(stones).map_err(|_| {
                fault(line, format!("it is not known where {stones} handicap stones go"))
            })?;
            self.set("HA", stones);
            for point in points {
                self.set_up(Color::Black, point.into());
            }
        }
        Ok(())
    }

    pub fn set_up(&mut self, color: Color, mv: Move) {
        let name = format!("A{}", values::letter(color));
        self.tree[Tree::ROOT].add(&name, values::spell(self.size, mv));
    }

    pub fn play(&mut self, color: Color, mv: Move) {
        let node = self.tree.add_child(self.nodes[self.moves()]);
        self.tree[node].add(values::letter(color), values::spell(self.size, mv));
        self.nodes.push(node);
        self.last_player = Some(color);
    }

    pub fn moves(&self) -> usize {
        self.nodes.len() - 1
    }

    /// Adds a comment to the move with this number, or to the last move if there are not so many.
    pub fn comment(&mut self, number: usize, text: &str) {
        let node = self.nodes[number.min(self.moves())];
        let properties = &mut self.tree[node].properties;
        let text = values::escape(text);
        match properties.last_mut().filter(|(name, _)| name == "C") {
            Some((_, comment)) => comment.extend(["\n", &text]),
            None => properties.push(("C".into(), text)),
        }
    }

    /// Notes that the moves end at this text, on the line with this number.
    pub fn stop_at(&mut self, text: &str, line: usize) {
        let (text, number) = (excerpt(text), self.moves() + 1);
        self.tree.note_repair(format!(
            "line {line}: \"{text}\" is not a move; move {number} and all after it are left out"
        ));
    }
}
