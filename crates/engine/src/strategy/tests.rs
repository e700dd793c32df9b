use std::ops::ControlFlow;
use std::sync::atomic::{AtomicU32, Ordering};

use tengen_board::{Color, Move};
use tengen_mcts::{Edge, GameState, Leaf, Node, Strategy};
use tengen_net::tiny::{self, Encoding};

use super::*;
use crate::{Decision, Engine, Settings};

fn within(seconds: f64) -> Hurry {
    let time = Duration::from_secs_f64(seconds);
    Hurry::Within(Budget { least: time, normal: time, most: time, limit: None })
}

#[test]
fn the_network_gives_way_to_the_clock_and_the_board_but_analysis_waits_for_it() {
    let file = tempfile::NamedTempFile::new().unwrap();
    std::fs::write(&file, tiny::network(8, Encoding::Binary)).unwrap();
    let mut search = AnySearch::new(Some(&Network::load(&file).unwrap()), 1, 0);
    let mut uses_network = |side, hurry, overrun| {
        search.overrun = Duration::from_secs(overrun);
        search.choose(Size::square(side).unwrap(), hurry);
        search.uses_network()
    };
    assert!(uses_network(19, within(1e6), 0));
    assert!(uses_network(19, Hurry::AsBefore, 0));
    assert!(!uses_network(19, within(1e-9), 0));
    assert!(!uses_network(19, Hurry::AsBefore, 0));
    assert!(uses_network(19, within(3000.0), 1000));
    assert!(!uses_network(19, within(1500.0), 1000));
    assert!(uses_network(19, Hurry::None, 1000));
    assert!(!uses_network(21, Hurry::None, 0));
}

/// Likes the first empty point, and panics in a worker so many times.
pub(super) struct Faulty(AtomicU32);

impl Strategy for Faulty {
    type Extra = ();
    type Summary = ();
    type Detail = ();
    type Worker = ();
    const IS_DETERMINISTIC: bool = false;

    fn new_worker(&self, _: u64) {}

    fn select(&self, _: &Node<Self>, _: &GameState) -> usize {
        let left = self.0.fetch_update(Ordering::Relaxed, Ordering::Relaxed, |n| n.checked_sub(1));
        assert!(left.is_err(), "a planted fault");
        0
    }

    fn should_expand(&self, _: &Edge<()>) -> bool {
        false
    }

    fn evaluate(&self, _: &mut (), leaves: &mut [Leaf<Self>]) {
        for leaf in leaves {
            let stone = leaf.position.board().empty_points()[0].into();
            leaf.edges.extend([Edge::new(stone, 0.9, ()), Edge::new(Move::Pass, 0.1, ())]);
        }
    }

    fn backup(&self, _: &mut Node<Self>, _: usize, _: usize, _: &mut Leaf<Self>) {}
}

#[test]
fn a_panicking_worker_costs_neither_the_move_nor_the_explanation() {
    for faults in [1, u32::MAX] {
        let settings = Settings { threads: 2, playouts: Some(50), ..Settings::default() };
        let mut engine = Engine::new(Game::new(Size::square(9).unwrap()), settings).unwrap();
        let faulty = Search::new(Faulty(faults.into()), MemoryBudget::megabytes(1), 0);
        engine.searcher.search.search = Either::Faulty(Box::new(faulty));

        let choice = engine.think(&Task::new(Color::Black), |_| ControlFlow::Continue(()));
        assert!(matches!(choice.decision, Decision::Move(Move::Play(_))), "{faults}");
        assert!(choice.analysis.failure.unwrap().contains("a planted fault"));
    }
}
