//! From bytes to trees.

use std::borrow::Cow;

use super::{Error, MAX_VALUES, NodeId, Tree, encoding};

/// The games in a file, parsed one at a time. Text around them is skipped, and the first error
/// is the last item.
#[derive(Debug)]
pub struct Collection<'a> {
    bytes: Cow<'a, [u8]>,
    at: usize,
}

impl<'a> Collection<'a> {
    /// Starts reading the contents of a file, in whatever encoding.
    pub fn new(bytes: &'a [u8]) -> Self {
        Self { bytes: encoding::ascii_compatible(bytes), at: 0 }
    }
}

impl Iterator for Collection<'_> {
    type Item = Result<Tree, Error>;

    fn next(&mut self) -> Option<Self::Item> {
        let bytes = &*self.bytes;
        let start = (self.at..bytes.len()).find(|&at| starts_a_game(&bytes[at..]))?;
        let mut parser = Parser::new(bytes, start);
        let parsed = parser.parse();
        self.at = if parsed.is_ok() { parser.at } else { bytes.len() };
        Some(parsed.map(|()| parser.finish()))
    }
}

impl Tree {
    /// Parses the first game in the contents of a file.
    ///
    /// # Errors
    /// If there is none, or it is not well formed.
    pub fn parse(bytes: &[u8]) -> Result<Self, Error> {
        let contains = |mark: &[u8]| bytes.windows(mark.len()).take(4096).any(|part| part == mark);
        Collection::new(bytes).next().unwrap_or_else(|| {
            Err(if contains(b"\\HS") || contains(b"\\[GAME") {
                Error::OtherFormat("Tygem GIB")
            } else if contains(b"[Header]") {
                Error::OtherFormat("Pandanet UGF")
            } else {
                Error::NoGame
            })
        })
    }
}

/// Cyberoro leaves the first semicolon out.
fn starts_a_game(text: &[u8]) -> bool {
    let Some(inside) = text.strip_prefix(b"(").map(<[u8]>::trim_ascii_start) else { return false };
    match inside.strip_prefix(b";").map(<[u8]>::trim_ascii_start) {
        Some(node) => {
            starts_a_property(node) || matches!(node, [] | [b';' | b'(' | b')' | b'\\', ..])
        }
        None => inside.first().is_some_and(u8::is_ascii_uppercase) && starts_a_property(inside),
    }
}

pub(super) fn starts_a_property(text: &[u8]) -> bool {
    let name = name_length(text);
    name > 0 && text[name..].trim_ascii_start().starts_with(b"[")
}

fn name_length(text: &[u8]) -> usize {
    text.iter().take_while(|byte| byte.is_ascii_alphanumeric()).count()
}

struct Parser<'a> {
    bytes: &'a [u8],
    at: usize,
    tree: Tree,
    items: usize,
    /// Values beyond ASCII, with their places. They wait until the whole game has been seen.
    undecoded: Vec<(NodeId, usize, &'a [u8])>,
}

impl<'a> Parser<'a> {
    fn new(bytes: &'a [u8], at: usize) -> Self {
        Self { bytes, at, tree: Tree::new(), items: 0, undecoded: Vec::new() }
    }

    fn parse(&mut self) -> Result<(), Error> {
        // For each open bracket, the node that its variation branches from.
        let mut forks = Vec::new();
        let mut node = None;
        let mut in_node = false;
        loop {
            match self.bytes[self.at..] {
                [] => return Err(self.error("the file ends before the game's closing \")\"")),
                [b'(', ..] => {
                    self.count_item()?;
                    forks.push(node);
                    in_node = false;
                }
                [b')', ..] => {
                    node = forks.pop().flatten();
                    in_node = false;
                    if forks.is_empty() {
                        self.at += 1;
                        return Ok(());
                    }
                }
                [b';', ..] => (node, in_node) = (Some(self.add_node(node)?), true),
                // Fox spells its line ends out.
                [b'\\', b'r' | b'n', ..] => self.at += 1,
                [byte, ..] if byte.is_ascii_alphabetic() => {
                    let id = node.filter(|_| in_node).map_or_else(|| self.add_node(node), Ok)?;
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

    fn add_node(&mut self, parent: Option<NodeId>) -> Result<NodeId, Error> {
        self.count_item()?;
        Ok(parent.map_or(Tree::ROOT, |parent| self.tree.add_child(parent)))
    }

    fn property(&mut self, id: NodeId) -> Result<(), Error> {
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
            let length = encoding::value_length(text)
                .ok_or_else(|| self.error(format!("the value of {name} has no closing \"]\"")))?;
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

    fn count_item(&mut self) -> Result<(), Error> {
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
            let encoding = encoding::choose(declared.as_deref(), &values);
            for &(id, index, value) in &self.undecoded {
                self.tree[id].properties[index].1 = encoding::decode(value, encoding);
            }
        }
        if declared.map_or(!self.undecoded.is_empty(), |name| name != "UTF-8") {
            self.tree[Tree::ROOT].set("CA", "UTF-8");
        }
        self.tree
    }

    fn error(&self, cause: impl Into<String>) -> Error {
        let before = &self.bytes[..self.at];
        let line_end = if before.contains(&b'\n') { b'\n' } else { b'\r' };
        Error::Syntax {
            line: before.iter().filter(|&&byte| byte == line_end).count() + 1,
            column: before.iter().rev().take_while(|&&byte| byte != line_end).count() + 1,
            cause: cause.into(),
        }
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
