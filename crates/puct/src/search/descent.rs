//! The way down to a position that has no node, and the way back with what was found there.

use rand::rngs::SmallRng;
use tengen_board::Move;
use tengen_mcts::{GameState, MAX_DEPTH, NodeId, Tree};

use super::Puct;
use super::node::Backup;

pub(super) struct Descent {
    pub position: GameState,
    /// Each node, with `None` for the root, and the index of the edge taken.
    steps: Vec<(Option<NodeId>, usize)>,
    /// The key of the last node, if the move out of it may be part of a repetition.
    pub parent_key: Option<u64>,
}

pub(super) enum DescentEnd {
    /// The last edge has no child, and is now marked as being expanded.
    Leaf,
    /// The last edge has a child that knows more than the edge has been told.
    Known(Backup),
    /// Another descent has the leaf. The tree is as it was.
    Collision,
}

impl Descent {
    pub fn new(root: &GameState) -> Self {
        Self {
            position: root.for_descents(),
            steps: Vec::with_capacity(MAX_DEPTH),
            parent_key: None,
        }
    }

    pub fn root_edge(&self) -> usize {
        self.steps[0].1
    }

    pub fn descend(
        &mut self,
        puct: &Puct,
        tree: &Tree<Puct>,
        root: &GameState,
        random: &mut SmallRng,
    ) -> DescentEnd {
        let position = &mut self.position;
        position.rewind(root);
        self.steps.clear();
        let (mut id, mut credited) = (None, u32::MAX);
        loop {
            let mut node = tree.node(id).lock();
            puct.refresh(&mut node, position.to_move());
            if credited <= node.visits || position.depth() == MAX_DEPTH {
                return DescentEnd::Known(Backup::of(&node));
            }
            // The node may have been made on another path, where the ko rule allowed more.
            let mut barred = 0_u64;
            let index = loop {
                let is_barred = |index: usize| index < 64 && barred >> index & 1 == 1;
                match puct.select(&node, id.is_none(), random, is_barred) {
                    Some(index) if id.is_none() || position.obeys_ko_rule(node.edges[index].mv) => {
                        break index;
                    }
                    Some(index) => barred |= 1 << index,
                    None => return DescentEnd::Known(Backup::of(&node)),
                }
            };
            if node.edges[index].is_expanding {
                drop(node);
                self.steps
                    .iter()
                    .for_each(|&(id, index)| tree.node(id).lock().edges[index].in_flight -= 1);
                return DescentEnd::Collision;
            }
            node.summary.tried = node.summary.tried.max(index + 1);
            let (key, edge) = (node.summary.key, &mut node.edges[index]);
            credited = edge.visits + u32::from(edge.in_flight);
            edge.in_flight += 1;
            edge.is_expanding = edge.child.is_none();
            let (mv, child) = (edge.mv, edge.child);
            drop(node);

            self.steps.push((id, index));
            let empty = position.board().empty_points().len();
            position.play(mv);
            if child.is_none() {
                let has_captured = position.board().empty_points().len() >= empty;
                self.parent_key = (mv == Move::Pass || has_captured).then_some(key);
                return DescentEnd::Leaf;
            }
            id = child;
        }
    }

    /// Gives the last edge its child, if it has found one, and recomputes each node on the way up.
    pub fn back_up(
        &self,
        puct: &Puct,
        tree: &Tree<Puct>,
        mut child: Option<NodeId>,
        mut backup: Backup,
    ) {
        let mut player = self.position.to_move();
        for &(id, index) in self.steps.iter().rev() {
            player = player.opponent();
            let mut node = tree.node(id).lock();
            node.visits += 1;
            let edge = &mut node.edges[index];
            edge.in_flight -= 1;
            if edge.is_expanding {
                (edge.is_expanding, edge.child) = (false, child.take());
            }
            backup.credit(edge);
            puct.recompute(&mut node, player);
            backup = Backup::of(&node);
        }
    }
}
