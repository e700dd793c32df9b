//! The way down the tree to where a playout starts, and the way back with its result.

use tengen_board::PointMap;
use tengen_mcts::{Edge, GameState, MAX_DEPTH, NodeId, Tree, Value};

use crate::means::Means;
use crate::rave::{self, RaveStats, Trace};
use crate::{Params, Playouts};

pub(crate) struct Descent {
    pub position: GameState,
    /// Each node, with `None` for the root, and the index of the edge taken.
    pub steps: Vec<(Option<NodeId>, usize)>,
    /// Whether this descent marked its last edge as being expanded.
    is_expanding: bool,
    /// The node that the leaf becomes, if any. The caller then fills `edges` with its moves.
    pub new_node: Option<NodeId>,
    pub edges: Vec<Edge<RaveStats>>,
    pub value: Value,
    pub black_ownership: PointMap<f32>,
    pub trace: Trace,
}

impl Descent {
    pub fn new(root: &GameState) -> Descent {
        Descent {
            position: root.for_descents(),
            steps: Vec::with_capacity(MAX_DEPTH),
            is_expanding: false,
            new_node: None,
            edges: Vec::with_capacity(root.board().size().area() + 1),
            value: Value::DRAW,
            black_ownership: PointMap::default(),
            trace: Trace::default(),
        }
    }

    pub fn descend(&mut self, params: &Params, tree: &Tree<Playouts>, root: &GameState) {
        let position = &mut self.position;
        position.rewind(root);
        self.steps.clear();
        let mut id = None;
        loop {
            let mut node = tree.node(id).lock();
            let index = rave::select(params, &node);
            let edge = &mut node.edges[index];
            edge.in_flight += 1;
            self.is_expanding = edge.child.is_none()
                && !edge.is_expanding
                && edge.visits as f32 >= params.expand_after;
            edge.is_expanding |= self.is_expanding;
            let (mv, child) = (edge.mv, edge.child);
            drop(node);

            self.steps.push((id, index));
            position.play(mv);
            id = child;
            if child.is_none() || position.depth() == MAX_DEPTH {
                break;
            }
        }
        self.new_node =
            if self.is_expanding && !position.is_final() { tree.allocate() } else { None };
    }

    pub fn back_up(&mut self, params: &Params, tree: &Tree<Playouts>) {
        if self.new_node.is_some() {
            tree.node(self.new_node).lock().edges.extend_from_slice(&self.edges);
        }
        let mut player = self.position.to_move();
        for (depth, &(id, index)) in self.steps.iter().enumerate().rev() {
            player = player.opponent();
            let mut node = tree.node(id).lock();
            node.visits += 1;
            let edge = &mut node.edges[index];
            if self.is_expanding && depth + 1 == self.steps.len() {
                edge.is_expanding = false;
                edge.child = self.new_node;
            }
            edge.in_flight -= 1;
            edge.visits += 1;
            edge.stats.means.merge(Means::of(self.value, player), 1, edge.visits);
            rave::back_up(params, &mut node, index, depth, &mut self.trace);
        }
    }
}
