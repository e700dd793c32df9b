//! What each edit does to a record. Whatever else the record holds stays as it is.

use tengen_board::{Color, Move, Point, Size};
use tengen_game::sgf::{self, NodeId, Tree};
use tengen_game::{Game, Turn};

use super::{Document, Edit};
use crate::marks::{Symbol, marks_in, remove_point, set_mark};
use crate::wire::{self, Vertex};

/// A copy of the tree that is being edited, so that a refusal halfway changes nothing.
struct Editor<'a> {
    document: &'a Document,
    tree: Tree,
    size: Size,
    /// Where the edit has got to.
    node: NodeId,
    has_changed: bool,
}

impl Document {
    /// Makes the edit of the session `editor` at a node, and returns the node where it ends.
    pub(super) fn edit(&mut self, node: NodeId, edit: Edit, editor: u64) -> Result<NodeId, String> {
        let changes_the_position = matches!(edit, Edit::SetUp { .. } | Edit::SwitchTurn);
        let (tree, size) = (self.tree.clone(), self.size);
        let mut made = Editor { document: self, tree, size, node, has_changed: true };
        match edit {
            Edit::Play { line, vertex } => made.play(&line, vertex.as_ref())?,
            Edit::SetUp { vertex, side } => made.set_up(&vertex, side.into())?,
            Edit::SwitchTurn => made.switch_turn()?,
            Edit::Mark { vertex, symbol } => made.mark(&vertex, symbol)?,
            Edit::Comment { seen, text } => made.comment(&seen, text),
            Edit::Delete => made.delete()?,
            Edit::Promote => made.promote(),
        }
        let Editor { tree, node, has_changed, .. } = made;
        if has_changed {
            self.commit(tree, editor)?;
        }
        if changes_the_position {
            self.outlooks.remove(&node);
        }
        Ok(node)
    }
}

/// All the comments of a node as one.
pub(super) fn comment_of(tree: &Tree, node: NodeId) -> String {
    tree[node].values("C").collect::<Vec<_>>().join("\n\n")
}

impl Editor<'_> {
    fn play(&mut self, line: &[wire::Turn], last: Option<&Vertex>) -> Result<(), String> {
        let mut game = self.document.game_at(self.node)?;
        self.has_changed = false;
        for wire::Turn { side, vertex } in line {
            self.play_one(&mut game, (*side).into(), vertex)?;
        }
        let color = game.to_move();
        last.map_or(Ok(()), |vertex| self.play_one(&mut game, color, vertex))
    }

    fn play_one(&mut self, game: &mut Game, color: Color, vertex: &Vertex) -> Result<(), String> {
        let turn = Turn { color, mv: vertex.legal_in(game, color)? };
        game.play(color, turn.mv).map_err(|violation| violation.to_string())?;
        let known =
            self.tree.children(self.node).find(|&id| self.tree[id].turn(self.size) == Some(turn));
        match known {
            Some(known) => self.node = known,
            None => {
                self.branch_off();
                self.tree[self.node].add(sgf::letter(color), sgf::spell(self.size, turn.mv));
            }
        }
        Ok(())
    }

    fn set_up(&mut self, vertex: &Vertex, color: Color) -> Result<(), String> {
        let (point, mut game) = (self.point(vertex)?, self.document.game_at(self.node)?);
        let stone = (game.board().stone(point) != Some(color)).then_some(color);
        game.set_up(&[(point, stone)]).map_err(|cause| format!("Not on {vertex}: {cause}."))?;
        let is_new = self.go_to_a_setup_node();
        let earlier = match self.document.outline.parent(self.node) {
            _ if is_new => Some(color).filter(|_| stone.is_none()),
            Some(parent) => self.document.game_at(parent)?.board().stone(point),
            None => None,
        };
        let node = &mut self.tree[self.node];
        for name in ["AB", "AW", "AE"] {
            remove_point(node, name, self.size, point);
        }
        if stone != earlier {
            let name = stone.map_or("AE".into(), |color| format!("A{}", sgf::letter(color)));
            node.add(&name, sgf::spell(self.size, Move::Play(point)));
        }
        Ok(())
    }

    fn switch_turn(&mut self) -> Result<(), String> {
        let other = self.document.game_at(self.node)?.to_move().opponent();
        self.go_to_a_setup_node();
        self.tree[self.node].set("PL", sgf::letter(other));
        Ok(())
    }

    /// SGF lets no node both move and set up, and other stones would spoil the moves that follow.
    /// Returns whether the node is new.
    fn go_to_a_setup_node(&mut self) -> bool {
        let needs_one = self.tree[self.node].turn(self.size).is_some()
            || self.tree.children(self.node).next().is_some();
        if needs_one {
            self.branch_off();
        }
        needs_one
    }

    /// Adds an empty node. Below the last move of a game with a result it would become a part of that
    /// game, so there the variation begins with a copy of that move.
    fn branch_off(&mut self) {
        let (tree, node) = (&mut self.tree, self.node);
        let has_result = tree[Tree::ROOT].get("RE").is_some_and(|it| !it.trim().is_empty());
        let last_move = tree[node].turn(self.size).zip(self.document.outline.parent(node));
        if let Some((turn, parent)) = last_move
            && has_result
            && !tree[node].sets_up()
            && tree.main_line().last() == Some(node)
        {
            let copy =
                tree.children(parent).skip(1).find(|&id| tree[id].turn(self.size) == Some(turn));
            self.node = copy.unwrap_or_else(|| tree.add_child(parent));
            tree[self.node].set(sgf::letter(turn.color), sgf::spell(self.size, turn.mv));
        }
        self.node = tree.add_child(self.node);
        self.has_changed = true;
    }

    fn mark(&mut self, vertex: &Vertex, symbol: Symbol) -> Result<(), String> {
        let point = self.point(vertex)?;
        let marks = marks_in(&self.tree[self.node], self.size);
        let vertex = Vertex::new(self.size, point);
        let present = marks.iter().find(|mark| mark.vertex == vertex).map(|mark| &mark.symbol);
        let wanted = match &symbol {
            Symbol::Label { text } if text.trim().is_empty() => {
                let mut letters = ('A'..='Z').map(|letter| Symbol::Label { text: letter.into() });
                let free = letters.find(|label| marks.iter().all(|mark| mark.symbol != *label));
                free.filter(|_| !matches!(present, Some(Symbol::Label { .. })))
            }
            _ => Some(symbol).filter(|symbol| present != Some(symbol)),
        };
        if let Some(Symbol::Label { text }) = &wanted {
            self.declare_encoding_for(text);
        }
        set_mark(&mut self.tree[self.node], self.size, point, wanted.as_ref());
        Ok(())
    }

    fn comment(&mut self, seen: &str, text: String) {
        let present = comment_of(&self.tree, self.node);
        self.has_changed = text != present;
        let text =
            if present == seen { text } else { format!("{present}\n\n{text}").trim().into() };
        self.declare_encoding_for(&text);
        match text.trim() {
            "" => self.tree[self.node].remove("C"),
            _ => self.tree[self.node].set("C", text),
        }
    }

    /// Other programs take a file without `CA` for Latin-1.
    fn declare_encoding_for(&mut self, text: &str) {
        if !text.is_ascii() {
            self.tree[Tree::ROOT].set("CA", "UTF-8");
        }
    }

    fn delete(&mut self) -> Result<(), String> {
        let parent =
            self.document.outline.parent(self.node).ok_or("The start cannot be deleted.")?;
        let others: Vec<_> = self.tree.children(parent).filter(|&id| id != self.node).collect();
        self.tree.reorder_children(parent, &others);
        self.node = parent;
        Ok(())
    }

    fn promote(&mut self) {
        self.has_changed = false;
        for pair in self.document.outline.path(self.node).windows(2) {
            let mut children: Vec<_> = self.tree.children(pair[0]).collect();
            self.has_changed |= children[0] != pair[1];
            children.sort_by_key(|&id| id != pair[1]);
            self.tree.reorder_children(pair[0], &children);
        }
    }

    fn point(&self, vertex: &Vertex) -> Result<Point, String> {
        vertex.on(self.size).and_then(Move::point).ok_or_else(|| wire::NO_SUCH_POINT.into())
    }
}
