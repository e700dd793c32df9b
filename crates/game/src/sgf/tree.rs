//! A game tree. Its nodes lie in one vector, so that no depth of nesting needs recursion.

use std::{
    borrow::Cow,
    fmt::{self, Write},
    iter::successors,
    ops::{Index, IndexMut},
};

use tengen_board::Size;

use super::scan;
use crate::Turn;

/// A node's place in its [`Tree`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct NodeId(usize);

impl NodeId {
    /// A number that no other node of its tree has or will have.
    pub fn index(self) -> usize {
        self.0
    }
}

/// One game with every property and variation. It displays as SGF, always in UTF-8.
#[derive(Clone, Debug)]
pub struct Tree {
    nodes: Vec<Node>,
    /// What had to be repaired or guessed to read it.
    pub(super) repairs: Vec<String>,
}

/// A node and its properties, in the order of the file.
#[derive(Clone, Debug, Default)]
pub struct Node {
    /// Each value with the name of its property. Values keep their escapes, which tell `:` from
    /// `\:`.
    pub(super) properties: Vec<(Cow<'static, str>, String)>,
    first_child: Option<NodeId>,
    last_child: Option<NodeId>,
    next_sibling: Option<NodeId>,
}

impl Tree {
    /// The first node, which describes the game.
    pub const ROOT: NodeId = NodeId(0);

    /// A tree with nothing but an empty root.
    pub fn new() -> Self {
        Self { nodes: vec![Node::default()], repairs: Vec::new() }
    }

    /// Adds an empty node as the last variation after `parent`.
    pub fn add_child(&mut self, parent: NodeId) -> NodeId {
        let child = NodeId(self.nodes.len());
        self.nodes.push(Node::default());
        match self[parent].last_child.replace(child) {
            Some(sibling) => self[sibling].next_sibling = Some(child),
            None => self[parent].first_child = Some(child),
        }
        child
    }

    /// The variations after `parent`, the main one first.
    pub fn children(&self, parent: NodeId) -> impl Iterator<Item = NodeId> {
        successors(self[parent].first_child, |&child| self[child].next_sibling)
    }

    /// Makes these the variations after `parent`. Each must be one of them already, and appear once.
    /// Those that are left out are cut from the tree.
    pub fn reorder_children(&mut self, parent: NodeId, children: &[NodeId]) {
        self[parent].first_child = children.first().copied();
        self[parent].last_child = children.last().copied();
        for (place, &child) in children.iter().enumerate() {
            self[child].next_sibling = children.get(place + 1).copied();
        }
    }

    /// How many nodes it has held, with any that were cut from it.
    pub fn node_count(&self) -> usize {
        self.nodes.len()
    }

    /// The root and its first descendants.
    pub fn main_line(&self) -> impl Iterator<Item = NodeId> {
        successors(Some(Self::ROOT), |&node| self[node].first_child)
    }
}

impl Tree {
    pub(super) fn note_repair(&mut self, repair: String) {
        const MOST: usize = 10;
        if self.repairs.len() < MOST {
            self.repairs.push(repair);
        }
    }
}

impl Default for Tree {
    fn default() -> Self {
        Self::new()
    }
}

impl Index<NodeId> for Tree {
    type Output = Node;

    fn index(&self, id: NodeId) -> &Node {
        &self.nodes[id.0]
    }
}

impl IndexMut<NodeId> for Tree {
    fn index_mut(&mut self, id: NodeId) -> &mut Node {
        &mut self.nodes[id.0]
    }
}

impl Node {
    /// Every value with its property's name.
    pub fn properties(&self) -> impl Iterator<Item = (&str, Cow<'_, str>)> {
        self.properties.iter().map(|(name, value)| (&**name, unescape(value)))
    }

    /// The values of one property.
    pub fn values(&self, name: &str) -> impl Iterator<Item = Cow<'_, str>> {
        let named = self.properties.iter().filter(move |(known, _)| known == name);
        named.map(|(_, value)| unescape(value))
    }

    /// The first value of a property.
    pub fn get(&self, name: &str) -> Option<Cow<'_, str>> {
        self.values(name).next()
    }

    /// Adds a value to a property, whose name must be in capital letters.
    pub fn add(&mut self, name: &str, value: impl fmt::Display) {
        let escaped = super::values::escape(&value.to_string());
        let last = self.properties.iter().rposition(|(known, _)| known == name);
        let place = last.map_or(self.properties.len(), |last| last + 1);
        self.properties.insert(place, (name.to_owned().into(), escaped));
    }

    /// Replaces a property's values with this one.
    pub fn set(&mut self, name: &str, value: impl fmt::Display) {
        self.remove(name);
        self.add(name, value);
    }

    /// Removes a property.
    pub fn remove(&mut self, name: &str) {
        self.remove_values(name, |_| true);
    }

    /// Removes those values of a property that `is_unwanted` picks.
    pub fn remove_values(&mut self, name: &str, mut is_unwanted: impl FnMut(&str) -> bool) {
        self.properties.retain(|(known, value)| known != name || !is_unwanted(&unescape(value)));
    }

    /// Whether it adds or removes stones other than by a move.
    pub fn sets_up(&self) -> bool {
        ["AB", "AW", "AE"].iter().any(|name| self.get(name).is_some())
    }

    /// How many moves it has. SGF allows only one, but some files have more.
    pub fn move_count(&self) -> usize {
        self.properties.iter().filter(|(name, _)| name == "B" || name == "W").count()
    }

    /// Its move, if it has one that fits this board. Of several it is the last.
    pub fn turn(&self, size: Size) -> Option<Turn> {
        let (name, value) = self.properties.iter().rfind(|(name, _)| name == "B" || name == "W")?;
        let (mv, _) = super::load::parse_move(size, value).ok()?;
        Some(Turn { color: super::values::color(name)?, mv })
    }
}

fn unescape(value: &str) -> Cow<'_, str> {
    if !value.contains('\\') {
        return value.into();
    }
    let mut text = String::with_capacity(value.len());
    let mut chars = value.chars();
    while let Some(c) = chars.next() {
        // An escaped line break is only there to keep lines short.
        text.extend(if c == '\\' { chars.next().filter(|&c| c != '\n') } else { Some(c) });
    }
    text.into()
}

impl fmt::Display for Node {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_char(';')?;
        let mut previous = "";
        for (name, value) in &self.properties {
            f.write_str(if name == previous { "" } else { name })?;
            match scan::swallowed_game(value.as_bytes()).map(|at| value.split_at(at)) {
                // Unescaped, it would be read as a game that was cut off before the next one.
                Some((before, game)) => write!(f, "[{before}\\{game}]")?,
                None => write!(f, "[{value}]")?,
            }
            previous = name;
        }
        Ok(())
    }
}

impl fmt::Display for Tree {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        const NODES_PER_LINE: usize = 12;
        enum Step {
            Open(NodeId),
            Write(NodeId),
            Close,
        }

        let mut written = 0;
        let mut steps = vec![Step::Open(Self::ROOT)];
        while let Some(step) = steps.pop() {
            match step {
                Step::Open(id) => {
                    f.write_char('(')?;
                    steps.extend(self[id].next_sibling.map(Step::Open));
                    steps.extend([Step::Close, Step::Write(id)]);
                }
                Step::Write(id) => {
                    let node = &self[id];
                    let line_break = if written % NODES_PER_LINE == 1 { "\n" } else { "" };
                    write!(f, "{line_break}{node}")?;
                    written += 1;
                    let forks = node.first_child != node.last_child;
                    steps.extend(node.first_child.map(if forks {
                        Step::Open
                    } else {
                        Step::Write
                    }));
                }
                Step::Close => f.write_char(')')?,
            }
        }
        Ok(())
    }
}
