//! The tree under a strategy of the network's kind: PUCT, batches, and a node for every leaf.

use std::sync::atomic::{AtomicU32, Ordering::Relaxed};

use rayon::{ThreadPool, ThreadPoolBuilder};
use tengen_board::{Color, Move, Size};
use tengen_game::{Game, Restriction, Rules};
use tengen_mcts::{
    Edge, GameState, Leaf, MemoryBudget, Node, Report, Search, Slice, Strategy, Value,
};

/// Likes prisoners, and has no idea which moves bring them.
struct Puct {
    batch: usize,
    evaluations_until_panic: AtomicU32,
}

impl Strategy for Puct {
    type Extra = ();
    type Summary = ();
    type Detail = ();
    type Worker = ();
    const IS_DETERMINISTIC: bool = true;

    fn new_worker(&self, _seed: u64) {}

    fn batch_size(&self, _workers: usize) -> usize {
        self.batch
    }

    fn select(&self, node: &Node<Self>, _position: &GameState) -> usize {
        let urgency = |edge: &Edge<()>| {
            let tries = edge.stats.visits as f32 + f32::from(edge.in_flight);
            let value = (edge.stats.win_rate * edge.stats.visits as f32 + 0.5) / (tries + 1.0);
            value + 2.0 * edge.prior * (node.visits as f32).sqrt() / (tries + 1.0)
        };
        let edges = node.edges.iter().map(urgency).enumerate();
        edges.max_by(|a, b| a.1.total_cmp(&b.1)).unwrap().0
    }

    fn should_expand(&self, _edge: &Edge<()>) -> bool {
        true
    }

    fn evaluate(&self, _worker: &mut (), leaves: &mut [Leaf<Self>]) {
        assert_ne!(self.evaluations_until_panic.fetch_sub(1, Relaxed), 1, "planted fault");
        for leaf in leaves {
            let (board, color) = (leaf.position.board(), leaf.position.to_move());
            let taken = board.prisoners(Color::Black) as f32 - board.prisoners(Color::White) as f32;
            let black_lead = taken - leaf.position.white_bonus();
            let black_win_rate = 1.0 / (1.0 + (-black_lead).exp());
            leaf.value = Value { black_win_rate, black_lead, lead_variance: 1.0 };
            if leaf.is_expanding {
                let legal = board.size().points().filter(|&point| board.is_legal(color, point));
                let prior = 1.0 / (legal.clone().count() + 1) as f32;
                let moves = legal.map(Move::Play).chain([Move::Pass]);
                leaf.edges.extend(moves.map(|mv| Edge::new(mv, prior, ())));
            }
        }
    }

    fn backup(&self, _node: &mut Node<Self>, _edge: usize, _depth: usize, _leaf: &mut Leaf<Self>) {}
}

fn pool(threads: usize) -> ThreadPool {
    ThreadPoolBuilder::new().num_threads(threads).build().unwrap()
}

fn game(size: usize, moves: &str) -> Game {
    let mut game = Game::new(Size::square(size).unwrap());
    game.set_komi(0.0).unwrap();
    for vertex in moves.split_whitespace() {
        game.play(game.to_move(), at(&game, vertex)).unwrap();
    }
    game
}

fn at(game: &Game, vertex: &str) -> Move {
    game.size().parse_vertex(vertex).unwrap()
}

/// Black takes two stones at B4.
///
/// ```text
/// 5 . . . . O
/// 4 . . . . O
/// 3 X O X . O
/// 2 X O X . .
/// 1 . X . . .
/// ```
fn atari() -> Game {
    game(5, "A2 B2 A3 B3 C2 E5 C3 E4 B1 E3")
}

fn search(game: &Game, batch: usize, budget: &MemoryBudget) -> Search<Puct> {
    let strategy = Puct { batch, evaluations_until_panic: AtomicU32::new(0) };
    let mut search = Search::new(strategy, budget.clone(), 1);
    search.set_root(game, game.to_move(), &[]);
    search
}

fn searched(game: &Game, playouts: u64) -> Search<Puct> {
    let mut search = search(game, 1, &MemoryBudget::megabytes(64));
    assert_eq!(search.advance(&pool(1), Slice::playouts(playouts)), Ok(playouts));
    search
}

fn moves(report: &Report) -> Vec<Move> {
    report.candidates.iter().map(|candidate| candidate.mv).collect()
}

#[test]
fn many_threads_and_batches_count_every_visit_once() {
    let game = atari();
    for (threads, batch) in [(1, 1), (1, 8), (16, 1), (16, 4)] {
        let mut search = search(&game, batch, &MemoryBudget::megabytes(64));
        assert_eq!(search.advance(&pool(threads), Slice::playouts(3001)), Ok(3001));
        let report = search.report();
        assert_eq!((report.visits, search.visits()), (3001, 3001));
        assert_eq!(report.candidates[0].mv, at(&game, "B4"));
        assert!(report.candidates[0].lead > 1.0 && report.candidates[0].variation.len() > 1);
    }
}

#[test]
fn slicing_does_not_change_the_result() {
    let mut sliced = searched(&atari(), 0);
    assert!(sliced.choice().is_some());
    let pool = pool(1);
    (0..50).for_each(|_| assert_eq!(sliced.advance(&pool, Slice::playouts(10)), Ok(10)));
    assert_eq!(sliced.report().candidates, searched(&atari(), 500).report().candidates);
}

#[test]
fn the_subtree_is_kept_and_the_new_root_gets_all_its_moves() {
    let mut game = game(9, "");
    let mut search = searched(&game, 2000);
    let best = search.report().candidates.remove(0);
    game.play(Color::Black, best.mv).unwrap();
    search.set_root(&game, Color::White, &[]);
    search.advance(&pool(1), Slice::playouts(0)).unwrap();
    assert_eq!(search.visits(), best.visits - 1);
    assert!(search.report().candidates.len() >= 81);
}

#[test]
fn a_change_of_komi_rules_side_or_stones_drops_the_tree() {
    let changes: [fn(&mut Game); 4] = [
        |game| game.set_komi(9.0).unwrap(),
        |game| game.set_rules(Rules::JAPANESE),
        |game| game.set_to_move(Color::White),
        |game| game.set_up(&[(game.size().point(0, 0).unwrap(), Some(Color::White))]).unwrap(),
    ];
    for change in changes {
        let mut game = atari();
        let mut search = searched(&game, 100);
        search.set_root(&game, game.to_move(), &[]);
        assert_eq!(search.visits(), 100);
        change(&mut game);
        search.set_root(&game, game.to_move(), &[]);
        assert_eq!(search.visits(), 0);
    }
}

#[test]
fn a_full_tree_keeps_to_its_budget_moves_well_and_is_recycled() {
    let (mut game, budget) = (atari(), MemoryBudget::megabytes(1));
    let mut search = search(&game, 1, &budget);
    search.advance(&pool(2), Slice::playouts(5000)).unwrap();
    assert!(search.report().is_full && (1..=1_000_000).contains(&budget.used()));
    assert_eq!(search.choice(), Some(at(&game, "B4")));

    game.play(Color::Black, Move::Pass).unwrap();
    search.set_root(&game, Color::White, &[]);
    search.advance(&pool(1), Slice::playouts(100)).unwrap();
    assert!(!search.report().is_full);
    drop(search);
    assert_eq!(budget.used(), 0);
}

#[test]
fn it_is_settled_once_no_rival_can_catch_up() {
    let search = searched(&atari(), 1000);
    let report = search.report();
    let lead = report.candidates[0].visits - report.candidates[1].visits;
    assert!(search.is_settled(lead - 1) && !search.is_settled(lead));
}

#[test]
fn restrictions_hold_to_their_depth() {
    let game = atari();
    let listed = vec![at(&game, "B4"), at(&game, "D1")];
    let mut search = searched(&game, 100);
    let mut report = |color, allow, depth| {
        let restrict = if allow { Restriction::allow } else { Restriction::avoid };
        let restriction = restrict(color, listed.clone(), depth);
        search.set_root(&game, Color::Black, &[restriction]);
        search.advance(&pool(1), Slice::playouts(500)).unwrap();
        search.report()
    };
    assert_eq!(moves(&report(Color::Black, true, 1)), listed);
    assert!(moves(&report(Color::Black, false, 1)).iter().all(|mv| !listed.contains(mv)));
    let line = report(Color::White, true, 2).candidates.remove(0).variation;
    assert_eq!(line[..2], listed);
}

#[test]
fn a_region_shares_the_whole_prior_and_keeps_the_pass_below_the_root() {
    let game = atari();
    let corner = Color::BOTH
        .map(|color| Restriction::allow(color, vec![at(&game, "E1"), at(&game, "D1")], 99));
    let mut search = searched(&game, 0);
    search.set_root(&game, Color::Black, &corner);
    search.advance(&pool(1), Slice::playouts(200)).unwrap();
    let priors: Vec<_> =
        search.report().candidates.iter().map(|candidate| candidate.prior).collect();
    assert_eq!(priors, [0.5, 0.5]);
    assert!(Restriction::permit(&corner, Color::White, 1, Move::Pass));
}

#[test]
fn a_repetition_is_no_candidate_under_superko() {
    let mut game = game(7, "B1 A2 C2 B2 D1 E5 A1 C1");
    assert!(!moves(&searched(&game, 0).report()).contains(&at(&game, "B1")));
    game.set_rules(Rules::JAPANESE);
    assert!(moves(&searched(&game, 0).report()).contains(&at(&game, "B1")));
}

#[test]
fn a_panic_is_reported_and_the_search_recovers() {
    let mut search = searched(&atari(), 10);
    search.strategy().evaluations_until_panic.store(20, Relaxed);
    let error = search.advance(&pool(4), Slice::playouts(1000)).unwrap_err();
    assert!(error.to_string().contains("planted fault"));
    assert_eq!(search.advance(&pool(4), Slice::playouts(1000)), Ok(1000));
    assert_eq!(search.visits(), 1000);
}
