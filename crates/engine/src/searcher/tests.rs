use std::ops::ControlFlow;
use std::sync::atomic::{AtomicU32, Ordering};

use tengen_board::{Color, Move, PointMap};
use tengen_mcts::{Edge, Estimate, GameState, Node, OwnershipSums, Quota, Search, Strategy, Tree};
use tengen_net::tiny::{self, Encoding};

use super::any::Instructed;
use super::*;
use crate::{Decision, Engine, Settings};

const ANY: Effort = Effort { time: None, visits: None };
const RANK: Occasion = Occasion::Move { is_full_strength: false, clock: None, effort: ANY };

fn clock(seconds: f64) -> Occasion {
    Occasion::Move {
        is_full_strength: true,
        clock: Some(Duration::from_secs_f64(seconds)),
        effort: ANY,
    }
}

fn searcher(network: Option<&Network>) -> Searcher {
    let settings = Settings { network: network.cloned(), threads: 1, ..Settings::default() };
    Searcher::new(&settings).unwrap()
}

/// Aims at the empty board, adds a visit, and returns the evaluator's name and the visits.
fn visit(searcher: &mut Searcher, side: usize, occasion: Occasion) -> (String, u64) {
    searcher.aim(&Game::new(Size::square(side).unwrap()), &Task::new(Color::Black), occasion);
    searcher.advance(1, Duration::MAX).unwrap();
    let name = searcher.search.puct().map_or("playouts", |puct| puct.network().name());
    (name.into(), searcher.search.visits())
}

#[test]
fn neither_a_stall_nor_an_empty_clock_costs_the_built_in_network_its_tree() {
    let builtin = Network::builtin();
    let mut search = searcher(Some(&builtin));
    let occasions = [clock(10.0), clock(0.0), Occasion::Pondering, Occasion::Analysis];
    for (occasion, visits) in occasions.into_iter().zip(1..) {
        search.overrun = Duration::from_secs(1000);
        assert_eq!(visit(&mut search, 19, occasion), (builtin.name().into(), visits));
    }
}

#[test]
fn playouts_take_a_files_large_boards_and_the_built_in_network_takes_ranks() {
    let tiny = Network::from_bytes(&tiny::network(8, Encoding::Binary)).unwrap();
    let name =
        |network: Option<&Network>, side, occasion| visit(&mut searcher(network), side, occasion).0;
    assert_eq!(name(None, 9, Occasion::Analysis), "playouts");
    assert_eq!(name(Some(&tiny), 21, Occasion::Analysis), "playouts");
    assert_eq!(name(Some(&Network::builtin()), 25, Occasion::Analysis), Network::builtin().name());
    for stated in [None, Some(&tiny), Some(&Network::builtin())] {
        assert_eq!(name(stated, 9, RANK), Network::builtin().name());
    }
    assert_eq!(name(Some(&tiny), 9, clock(0.0)), "tiny-v8");
}

#[test]
fn the_built_in_network_stands_in_for_one_that_would_lose_on_time() {
    let large = Network::from_bytes(
        &tiny::Design::convolutional(8).with_widths(256, 256).file(Encoding::Binary),
    )
    .unwrap();
    let (builtin, mut search) = (Network::builtin(), searcher(Some(&large)));
    search.overrun = Duration::from_secs(1000);
    assert_eq!(visit(&mut search, 9, clock(10.0)), ("tiny-v8".into(), 1));
    assert_eq!(visit(&mut search, 9, clock(0.001)), (builtin.name().into(), 1));
    assert_eq!(visit(&mut search, 9, Occasion::Pondering), (builtin.name().into(), 2));
    assert_eq!(visit(&mut search, 9, clock(10.0)), ("tiny-v8".into(), 2));
}

/// Likes the first empty point, and panics in a worker so many times.
struct Faulty(AtomicU32);

impl Instructed for Faulty {
    fn instruct(_: &mut Search<Self>, _: &Task, _: Teams) {}
}

impl Strategy for Faulty {
    type Stats = ();
    type Summary = ();
    type Worker = ();

    fn new_worker(&self, _: u64) {}

    fn brief(&self, _: &mut (), _: &GameState, _: usize) {}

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
fn a_panicking_worker_costs_neither_the_move_nor_the_explanation() {
    for faults in [1, u32::MAX] {
        let settings =
            Settings { threads: 2, playouts: Some(50), network: None, ..Settings::default() };
        let mut engine = Engine::new(Game::new(Size::square(9).unwrap()), settings).unwrap();
        let faulty = Search::new(Faulty(faults.into()), MemoryBudget::megabytes(1), 0);
        engine.searcher.search = Box::new(faulty);

        let choice = engine.think(&Task::new(Color::Black), |_| ControlFlow::Continue(()));
        assert!(matches!(choice.decision, Decision::Move(Move::Play(_))), "{faults}");
        assert!(choice.analysis.failure.unwrap().contains("a planted fault"));
    }
}

#[test]
fn threads_that_share_every_evaluation_search_as_one_does() {
    let file = tiny::Design::convolutional(8).with_widths(352, 352).file(Encoding::Binary);
    let network = Network::from_bytes(&file).unwrap();
    let think = |threads| {
        let (network, playouts, seed) = (Some(network.clone()), Some(5), Some(1));
        let settings = Settings { network, threads, playouts, seed, ..Default::default() };
        let mut engine = Engine::new(Game::new(Size::STANDARD), settings).unwrap();
        let task = Task::new(Color::Black);
        let choice = engine.think(&task, |_| ControlFlow::Continue(()));
        (choice.analysis, engine.searcher.teams.leaves)
    };
    let (alone, together) = (think(1), think(4));
    assert_eq!((alone.0, 4), together);
}
