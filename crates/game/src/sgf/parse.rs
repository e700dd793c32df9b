//! From the bytes of one game to its tree.

use std::borrow::Cow;

use super::encoding::Declaration;
use super::error::{quote, too_long};
use super::scan::{self, name_length, starts_a_property};
use super::{MAX_GAME_BYTES, MAX_VALUES, NodeId, Tree, encoding, fox};

/// What is wrong with a game, and how many bytes into it.
pub(super) struct Fault {
    pub at: usize,
    pub cause: String,
}

impl Fault {
    pub fn unclosed(at: usize) -> Self {
        Self { at, cause: "the next game begins before this one's closing \")\"".into() }
    }
}

pub(super) struct Parser<'a> {
    bytes: &'a [u8],
    /// Whether a variation that looks like the start of a game is taken for one.
    splits_games: bool,
    has_byte_order_mark: bool,
    at: usize,
    tree: Tree,
    items: usize,
    /// Values beyond ASCII, with their places. They wait until the whole game has been seen.
    undecoded: Vec<(NodeId, usize, &'a [u8])>,
}

impl<'a> Parser<'a> {
    pub fn new(bytes: &'a [u8], splits_games: bool, has_byte_order_mark: bool) -> Self {
        let (tree, undecoded) = (Tree::new(), Vec::new());
        Self { bytes, splits_games, has_byte_order_mark, at: 0, tree, items: 0, undecoded }
    }

    /// The game at the start of the text, and its length.
    pub fn parse(mut self) -> Result<(Tree, usize), Fault> {
        // For each open bracket, the node that its variation branches from.
        let mut forks = Vec::new();
        let mut node = None;
        let mut in_node = false;
        loop {
            let rest = &self.bytes[self.at..];
            match *rest {
                [] => return Err(self.error("the file ends before the game's closing \")\"")),
                _ if self.at >= MAX_GAME_BYTES => return Err(self.error(too_long())),
                [b'(', ..] if self.splits_games && self.at > 0 && scan::starts_a_root(rest) => {
                    return Err(Fault::unclosed(self.at));
                }
                [b'(', ..] => {
                    self.count_item()?;
                    forks.push(node);
                    in_node = false;
                }
                [b')', ..] => {
                    node = forks.pop().flatten();
                    in_node = false;
                    if forks.is_empty() {
                        let length = self.at + 1;
                        if scan::starts_a_move(&self.bytes[length..]) {
                            let note =
                                "a stray \")\" ends the game; the moves after it are left out";
                            self.tree.note_repair(note.into());
                        }
                        return Ok((self.finish(), length));
                    }
                }
                [b';', ..] => (node, in_node) = (Some(self.add_node(node)?), true),
                // Fox spells its line ends out.
                [b'\\', b'r' | b'n', ..] => self.at += 1,
                [byte, ..] if byte.is_ascii_alphabetic() => {
                    let id = match node {
                        Some(id) if in_node => id,
                        _ => self.add_node(node)?,
                    };
                    (node, in_node) = (Some(id), true);
                    self.property(id)?;
                    continue;
                }
                [byte, ..] if byte <= b' ' => {}
                [0xC2, 0xA0, ..] => self.at += 1,
                [byte, ..] => {
                    return Err(self.error(format!("unexpected \"{}\"", byte.escape_ascii())));
                }
            }
            self.at += 1;
        }
    }

    fn add_node(&mut self, parent: Option<NodeId>) -> Result<NodeId, Fault> {
        self.count_item()?;
        Ok(parent.map_or(Tree::ROOT, |parent| self.tree.add_child(parent)))
    }

    fn property(&mut self, id: NodeId) -> Result<(), Fault> {
        let rest = &self.bytes[self.at..];
        let written = &rest[..name_length(rest)];
        if written.len() > 64 || !starts_a_property(rest) {
            return Err(self.error("expected a property, such as B[dd]"));
        }
        let name = property_name(written);
        self.at += written.len();

        while let [b'[', text @ ..] = self.bytes[self.at..].trim_ascii_start() {
            self.at = self.bytes.len() - text.len() - 1;
            self.count_item()?;
            let length = self.value_length(&name, text)?;
            let value = &text[..length];
            let properties = &mut self.tree[id].properties;
            let ascii = value.is_ascii().then(|| encoding::decode(value, encoding_rs::UTF_8));
            if ascii.is_none() {
                self.undecoded.push((id, properties.len(), value));
            }
            properties.push((name.clone(), ascii.unwrap_or_default()));
            self.at += length + 2;
        }
        Ok(())
    }

    fn value_length(&mut self, name: &str, text: &[u8]) -> Result<usize, Fault> {
        let plain = scan::value_length(text)
            .filter(|&length| scan::swallowed_game(&text[..length]).is_none())
            .ok_or_else(|| self.error(format!("the value of {name} has no closing \"]\"")))?;
        let length = scan::nested_value_length(text, plain);
        if self.at + length > MAX_GAME_BYTES {
            return Err(self.error(too_long()));
        }
        if length > plain {
            let property = quote(name, &String::from_utf8_lossy(&text[..length]));
            self.tree.note_repair(format!("the brackets inside {property} are read as text"));
        }
        Ok(length)
    }

    fn count_item(&mut self) -> Result<(), Fault> {
        self.items += 1;
        if self.items > MAX_VALUES {
            return Err(self.error(format!("the game has more than {MAX_VALUES} nodes and values")));
        }
        Ok(())
    }

    fn finish(mut self) -> Tree {
        let declared = self.tree[Tree::ROOT].get("CA").map(Cow::into_owned);
        if !self.undecoded.is_empty() {
            let values: Vec<_> = self.undecoded.iter().map(|&(_, _, value)| value).collect();
            let declaration = Declaration {
                has_byte_order_mark: self.has_byte_order_mark,
                label: declared.as_deref(),
                remedy: "a CA property, such as CA[GBK], settles it",
            };
            let (encoding, doubt) = encoding::choose(&declaration, &values);
            self.tree.repairs.extend(doubt);
            for &(id, index, value) in &self.undecoded {
                self.tree[id].properties[index].1 = encoding::decode(value, encoding);
            }
        }
        if declared.map_or(!self.undecoded.is_empty(), |name| name != "UTF-8") {
            self.tree[Tree::ROOT].set("CA", "UTF-8");
        }
        fox::set_up_handicap(&mut self.tree);
        self.tree
    }

    fn error(&self, cause: impl Into<String>) -> Fault {
        Fault { at: self.at, cause: cause.into() }
    }
}

/// FF[3] pads names with small letters, as in `SiZe`. A name without capitals was typed by hand.
fn property_name(written: &[u8]) -> Cow<'static, str> {
    match written {
        b"B" => "B".into(),
        b"W" => "W".into(),
        _ if written.iter().any(u8::is_ascii_uppercase) => {
            let name = written.iter().skip_while(|b| !b.is_ascii_uppercase());
            name.filter(|b| !b.is_ascii_lowercase()).map(|&b| char::from(b)).collect()
        }
        _ => written.iter().map(|b| char::from(b.to_ascii_uppercase())).collect(),
    }
}
