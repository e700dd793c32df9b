//! The records of servers that do not use SGF. Each holds one game, and becomes a tree.

mod gib;
mod ngf;
mod ugf;

use tengen_board::{Color, Move, Size};

use super::{Error, MAX_VALUES, NodeId, Tree, excerpt, guess, scan, values};
use crate::Game;

/// A format is known by the lines in this many bytes.
const HEAD: usize = 4096;

struct Format {
    /// Whether a line among the first is a sure sign of it.
    is_mark: fn(&[u8]) -> bool,
    /// The encoding that the first lines name.
    declared: fn(&str) -> Option<&str>,
    read: fn(&[&str]) -> Result<Tree, Error>,
}

/// The game in a file of one of these formats, or `None` for any other file.
pub(super) fn convert(bytes: &[u8]) -> Option<Result<Tree, Error>> {
    let bytes = bytes.strip_prefix("\u{feff}".as_bytes()).unwrap_or(bytes);
    let head = &bytes[..bytes.len().min(HEAD)];
    let lines = head.split(|byte| b"\r\n".contains(byte)).map(<[u8]>::trim_ascii);
    let format = lines.take_while(|line| !scan::starts_a_game(line)).find_map(|line| {
        [gib::FORMAT, ngf::FORMAT, ugf::FORMAT].into_iter().find(|it| (it.is_mark)(line))
    })?;

    // No second byte of a character is below `@`.
    let words = bytes.split(|&byte| byte < b'@').filter(|word| !word.is_ascii());
    let words: Vec<_> = words.take(HEAD).collect();
    let (encoding, doubt) = match words[..] {
        [] => (encoding_rs::UTF_8, None),
        _ => guess::encoding((format.declared)(&String::from_utf8_lossy(head)), &words),
    };
    let text = encoding.decode_without_bom_handling(bytes).0;
    let line_end = if text.contains('\n') { '\n' } else { '\r' };
    let lines: Vec<_> = text.split(line_end).map(str::trim).take(MAX_VALUES + 1).collect();
    if lines.len() > MAX_VALUES {
        return Some(Err(fault(MAX_VALUES, format!("the game has more than {MAX_VALUES} lines"))));
    }
    Some((format.read)(&lines).map(|mut tree| {
        tree.repairs.extend(doubt);
        tree
    }))
}

fn fault(index: usize, cause: impl Into<String>) -> Error {
    Error::Syntax { line: index + 1, column: 1, cause: cause.into() }
}

/// A tree in the making.
struct Builder {
    tree: Tree,
    size: Size,
    /// The root, and then the node of each move.
    nodes: Vec<NodeId>,
    last_player: Option<Color>,
}

impl Builder {
    fn new(size: Size) -> Self {
        let (tree, nodes) = (Tree::new(), vec![Tree::ROOT]);
        let mut builder = Self { tree, size, nodes, last_player: None };
        let side = size.width().to_string();
        for (name, value) in [("FF", "4"), ("GM", "1"), ("CA", "UTF-8"), ("SZ", &side)] {
            builder.set(name, value);
        }
        builder
    }

    /// A square board with the side that `text`, on the line with this index, states.
    fn of_side(text: &str, index: usize) -> Result<Self, Error> {
        let not_a_size = |_| fault(index, format!("\"{}\" is not a board size", excerpt(text)));
        let size = Size::square(text.parse().map_err(not_a_size)?);
        Ok(Self::new(size.map_err(|cause| fault(index, cause.to_string()))?))
    }

    /// An empty value says nothing.
    fn set(&mut self, name: &str, value: impl ToString) {
        let value = value.to_string();
        if !value.trim().is_empty() {
            self.tree[Tree::ROOT].set(name, value.trim());
        }
    }

    fn set_player(&mut self, color: Color, name: &str, rank: &str) {
        let letter = values::letter(color);
        self.set(&format!("P{letter}"), name);
        self.set(&format!("{letter}R"), rank);
    }

    /// From the first numbers in `text`, if they are a year, a month and a day.
    fn set_date(&mut self, text: &str) {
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
    fn set_handicap(&mut self, stones: usize, index: usize) -> Result<(), Error> {
        if stones >= 2 {
            let points = Game::new(self.size).place_fixed_handicap(stones).map_err(|_| {
                fault(index, format!("it is not known where {stones} handicap stones go"))
            })?;
            self.set("HA", stones);
            points.into_iter().for_each(|point| self.set_up(Color::Black, point.into()));
        }
        Ok(())
    }

    fn set_up(&mut self, color: Color, mv: Move) {
        let name = format!("A{}", values::letter(color));
        self.tree[Tree::ROOT].add(&name, values::spell(self.size, mv));
    }

    fn play(&mut self, color: Color, mv: Move) {
        let node = self.tree.add_child(self.nodes[self.moves()]);
        self.tree[node].add(values::letter(color), values::spell(self.size, mv));
        self.nodes.push(node);
        self.last_player = Some(color);
    }

    fn moves(&self) -> usize {
        self.nodes.len() - 1
    }

    /// A comment beyond the last move goes to that move.
    fn comment(&mut self, number: usize, text: &str) {
        let node = self.nodes[number.min(self.moves())];
        let properties = &mut self.tree[node].properties;
        let text = super::values::escape(text);
        match properties.last_mut().filter(|(name, _)| name == "C") {
            Some((_, comment)) => comment.extend(["\n", &text]),
            None => properties.push(("C".into(), text)),
        }
    }

    /// Notes that the moves end at the line with this index.
    fn stop_at(&mut self, index: usize, line: &str) {
        let (place, line, number) = (index + 1, excerpt(line), self.moves() + 1);
        self.tree.note_repair(format!(
            "line {place}: \"{line}\" is not a move; move {number} and all after it are left out"
        ));
    }
}
