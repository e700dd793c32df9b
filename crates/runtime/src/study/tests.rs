use std::sync::atomic::{AtomicU32, Ordering};

use tengen_board::{Color, PointMap};
use tengen_mcts::{Edge, Estimate, GameState, Node, OwnershipSums, Quota, Strategy, Tree};
use tengen_net::tiny::{self, Encoding};

use super::any::TaskStrategy;
use super::*;
use crate::{Capabilities, Effort};

fn setup(threads: usize, network: Option<Network>) -> SearchSetup {
    SearchSetup { network, seed: Some(1), ..SearchSetup::new(Runtime::new(threads, 64).unwrap()) }
}

#[test]
fn a_study_keeps_its_tree_until_its_network_changes() {
    let tiny = Network::from_bytes(&tiny::network(8, Encoding::Binary)).unwrap();
    let mut study = setup(1, None).main_study();
    for (network, side, expected) in [
        (Some(&tiny), 9, (true, 1)),
        (Some(&tiny), 9, (true, 2)),
        (Some(&Network::builtin()), 9, (true, 1)),
        (None, 9, (false, 1)),
        (Some(&tiny), 21, (false, 1)),
    ] {
        study.set_network(network.cloned());
        study.move_to(&Game::new(Size::square(side).unwrap()), &Task::new(Color::Black));
        study.advance(1, Duration::MAX).unwrap();
        assert_eq!((study.uses_network(), study.analysis().visits), expected);
    }
}

#[test]
fn an_isolated_search_leaves_the_shared_cache_alone() {
    let setup = setup(1, Some(Network::builtin()));
    let (game, mut task) = (Game::new(Size::square(9).unwrap()), Task::new(Color::Black));
    let mut cached_after = |is_isolated| {
        task.is_isolated = is_isolated;
        setup.study(&game, &task).advance(5, Duration::MAX);
        setup.runtime.memory().used()
    };
    let cached = cached_after(false);
    assert_eq!(cached_after(true), cached);
    setup.runtime.clear_cache();
    assert!(setup.runtime.memory().used() < cached);
}

/// Likes the first empty point, and panics in a worker so many times.
struct Faulty(AtomicU32);

impl TaskStrategy for Faulty {
    fn apply_task(
        _: &mut Search<Self>,
        _: &Task,
        _: Option<Capabilities>,
        _: ThreadsPerEvaluation,
        _: Option<u64>,
    ) {
    }
}

impl Strategy for Faulty {
    type Stats = ();
    type Summary = ();
    type Worker = ();

    fn new_worker(&self, _: u64) {}

    fn init_worker(&self, _: &mut (), _: &GameState, _: usize) {}

    fn open(&mut self, _: &mut (), tree: &mut Tree<Self>, root: &GameState) -> PointMap<f32> {
        let stone = root.board().empty_points()[0].into();
        tree.renew_root(&[Edge::new(stone, 0.9, ()), Edge::new(Move::Pass, 0.1, ())]);
        PointMap::default()
    }

    fn visit(
        &self,
        _: &mut (),
        tree: &Tree<Self>,
        _: &GameState,
        quota: &Quota,
        _: &mut OwnershipSums,
    ) -> bool {
        let left = self.0.fetch_update(Ordering::Relaxed, Ordering::Relaxed, |n| n.checked_sub(1));
        assert!(left.is_err(), "a planted fault");
        let (mut root, visits) = (tree.root.lock(), quota.take(1) as u32);
        root.visits += visits;
        root.edges[0].visits += visits;
        true
    }

    fn estimate_root(&self, _: &Node<Self>) -> Estimate {
        Estimate::EVEN
    }

    fn estimate_move(&self, _: &Edge<()>) -> (Estimate, f32) {
        (Estimate::EVEN, 0.0)
    }
}

#[test]
fn a_panicking_worker_is_started_again_and_explained() {
    for (faults, threads) in [(1, 1), (1, 2), (u32::MAX, 1), (u32::MAX, 2)] {
        let mut study = setup(threads, None).main_study();
        study.search = Box::new(Search::new(Faulty(faults.into()), MemoryBudget::megabytes(1), 0));
        study.move_to(&Game::new(Size::square(9).unwrap()), &Task::new(Color::Black));
        assert_eq!(study.advance(50, Duration::MAX), (faults == 1).then_some(50));
        let analysis = study.analysis();
        assert_eq!(analysis.best().is_some_and(|best| best.mv != Move::Pass), faults == 1);
        assert!(analysis.failure.unwrap().contains("a planted fault"));
    }
}

#[test]
fn threads_that_share_every_evaluation_search_as_one_does() {
    let file = tiny::Design::convolutional(8).with_widths(352, 352).file(Encoding::Binary);
    let network = Network::from_bytes(&file).unwrap();
    let search = |threads| {
        let planned_effort = Some(Effort { visits: Some(5), time: None });
        let task = Task { planned_effort, ..Task::new(Color::Black) };
        let mut study =
            setup(threads, Some(network.clone())).study(&Game::new(Size::STANDARD), &task);
        study.advance(5, Duration::MAX);
        (study.analysis(), study.sharing.leaves)
    };
    let (alone, together) = (search(1), search(4));
    assert_eq!((alone.0, 4), together);
}
