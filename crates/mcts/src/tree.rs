//! Where the nodes live: in chunks claimed from the memory budget, and recycled.

use std::num::NonZeroU32;
use std::sync::OnceLock;

use parking_lot::Mutex;
use tengen_board::Move;

use crate::{Claim, Edge, MemoryBudget, Node, Strategy};

const CHUNK_NODES: usize = 256;
/// A quarter of a billion nodes. It keeps the directory small under a boundless budget.
const MAX_CHUNKS: usize = 1 << 20;

/// A node below the root.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct NodeId(NonZeroU32);

struct Chunk<S: Strategy> {
    nodes: Box<[Mutex<Node<S>>]>,
    _claim: Claim,
}

#[derive(Default)]
struct FreeList {
    /// The children of discarded edges. When a node loses its last parent, its own children join the
    /// list, so that discarding a tree of any size takes no time.
    discarded: Vec<NodeId>,
    /// How many nodes have ever been handed out.
    issued: usize,
    is_exhausted: bool,
}

/// A node may have several parents, as long as no path leads back to it.
pub struct Tree<S: Strategy> {
    /// The root lies outside the memory budget, so that there is a move to play however small the
    /// budget is.
    pub root: Mutex<Node<S>>,
    chunks: Box<[OnceLock<Chunk<S>>]>,
    free_list: Mutex<FreeList>,
    budget: MemoryBudget,
}

impl<S: Strategy> Tree<S> {
    /// A chunk's nodes, with their room in the list of spares and in the directory.
    const CHUNK_BYTES: usize = CHUNK_NODES
        * (size_of::<Mutex<Node<S>>>() + 2 * size_of::<NodeId>())
        + size_of::<OnceLock<Chunk<S>>>();

    pub(crate) fn new(budget: MemoryBudget) -> Tree<S> {
        Tree { root: Mutex::default(), chunks: Box::default(), free_list: Mutex::default(), budget }
    }

    /// Allocates the directory of chunks. This is put off until a search, so that an unused tree
    /// costs nothing.
    pub(crate) fn prepare(&mut self) {
        if self.chunks.is_empty() {
            let chunks = (self.budget.tree_limit() / Self::CHUNK_BYTES).min(MAX_CHUNKS);
            self.chunks = (0..chunks).map(|_| OnceLock::new()).collect();
        }
    }

    /// The bytes that the tree has claimed from the budget.
    pub(crate) fn held(&self) -> usize {
        self.free_list.lock().issued.div_ceil(CHUNK_NODES) * Self::CHUNK_BYTES
    }

    /// Gives back every node but the root, whose moves keep their stats.
    pub(crate) fn prune(&mut self) {
        self.root.get_mut().edges.iter_mut().for_each(|edge| edge.child = None);
        (self.chunks, self.free_list) = Default::default();
    }

    pub fn budget(&self) -> &MemoryBudget {
        &self.budget
    }

    /// The node of an id, or the root for `None`.
    #[inline]
    pub fn node(&self, id: Option<NodeId>) -> &Mutex<Node<S>> {
        let Some(NodeId(id)) = id else { return &self.root };
        let index = id.get() as usize - 1;
        let chunk =
            self.chunks[index / CHUNK_NODES].get().expect("an id is issued after its chunk");
        &chunk.nodes[index % CHUNK_NODES]
    }

    /// An empty node for one parent, unless memory has run out.
    pub fn allocate(&self) -> Option<NodeId> {
        let mut free_list = self.free_list.lock();
        let id = self.recycle(&mut free_list).or_else(|| self.issue(&mut free_list));
        free_list.is_exhausted = id.is_none();
        id
    }

    /// Gives a node one more parent, if `recognise` returns `Some` for it. The id may be an old
    /// one, whose node has since been recycled.
    pub fn adopt<T>(
        &self,
        id: NodeId,
        recognise: impl FnOnce(&mut Node<S>) -> Option<T>,
    ) -> Option<T> {
        let mut node = self.node(Some(id)).lock();
        let recognised = recognise(&mut node)?;
        node.parents += 1;
        Some(recognised)
    }

    fn recycle(&self, free_list: &mut FreeList) -> Option<NodeId> {
        loop {
            let id = free_list.discarded.pop()?;
            let mut node = self.node(Some(id)).lock();
            if node.parents > 1 {
                node.parents -= 1;
                continue;
            }
            free_list.discarded.extend(node.edges.iter().filter_map(|edge| edge.child));
            node.edges.clear();
            (node.visits, node.summary) = Default::default();
            return Some(id);
        }
    }

    fn issue(&self, free_list: &mut FreeList) -> Option<NodeId> {
        if free_list.issued.is_multiple_of(CHUNK_NODES) {
            let slot = self.chunks.get(free_list.issued / CHUNK_NODES)?;
            let held = free_list.issued / CHUNK_NODES * Self::CHUNK_BYTES;
            let claim = self.budget.claim_for_tree(Self::CHUNK_BYTES, held)?;
            let node = |_| Mutex::new(Node { parents: 1, ..Node::default() });
            let nodes = (0..CHUNK_NODES).map(node).collect();
            slot.get_or_init(|| Chunk { nodes, _claim: claim });
            free_list.discarded.reserve(free_list.issued + CHUNK_NODES);
        }
        free_list.issued += 1;
        NonZeroU32::new(free_list.issued as u32).map(NodeId)
    }

    /// Whether the last request for a node was refused.
    pub fn is_full(&self) -> bool {
        self.free_list.lock().is_exhausted
    }

    /// Gives up subtrees that nothing points to any more.
    fn discard(&mut self, subtrees: impl Iterator<Item = NodeId>) {
        let free_list = self.free_list.get_mut();
        free_list.discarded.extend(subtrees);
        free_list.is_exhausted &= free_list.discarded.is_empty();
    }

    pub(crate) fn clear(&mut self) {
        let old = std::mem::take(self.root.get_mut());
        self.discard(old.edges.iter().filter_map(|edge| edge.child));
    }

    /// Gives the root these moves, keeping what is known of those that it had as an inner node.
    pub fn renew_root(&mut self, edges: &[Edge<S::Stats>]) {
        let root = self.root.get_mut();
        let mut old_edges = std::mem::take(&mut root.edges);
        for fresh in edges {
            let known = old_edges.iter().position(|old| old.mv == fresh.mv);
            let known =
                known.map(|index| Edge { prior: fresh.prior, ..old_edges.swap_remove(index) });
            root.edges.push(known.unwrap_or(*fresh));
        }
        root.visits = root.edges.iter().map(|edge| edge.visits).sum();
        self.discard(old_edges.iter().filter_map(|edge| edge.child));
    }

    /// Makes the node behind `mv` the root and discards the rest. The tree is left empty if there
    /// is no such node.
    pub(crate) fn advance_root(&mut self, mv: Move) {
        let edge = self.root.get_mut().edges.iter_mut().find(|edge| edge.mv == mv);
        let child = edge.and_then(|edge| edge.child);
        let kept = child.map(|child| {
            let mut node = self.node(Some(child)).lock();
            let emptied = Node { parents: node.parents, ..Node::default() };
            std::mem::replace(&mut *node, emptied)
        });
        self.clear();
        *self.root.get_mut() = kept.unwrap_or_default();
    }
}
