//! The harness, under the plainest of strategies.

use std::sync::atomic::{AtomicU32, Ordering::Relaxed};

use tengen_board::{Color, Move, PointMap, Size};
use tengen_game::{Game, Restriction, Rules};
use tengen_mcts::{
    Edge, Estimate, GameState, MemoryBudget, Node, NodeId, OwnershipSums, Pool, Quota, Report,
    Search, Slice, Strategy, Tree, WIDTH, keep_best_moves,
};

/// Likes prisoners, and has no idea which moves bring them.
struct Greedy {
    batch: usize,
    evaluations_until_panic: AtomicU32,
}

fn edges(position: &GameState, width: usize) -> Vec<Edge<f32>> {
    let (board, color) = (position.board(), position.to_move());
    let legal = board.size().points().filter(|&point| board.is_legal(color, point));
    let prior = 1.0 / (legal.clone().count() + 1) as f32;
    let moves = legal.map(Move::Play).chain([Move::Pass]);
    let mut edges = moves.map(|mv| Edge::new(mv, prior, 0.0)).collect();
    keep_best_moves(position, &mut edges, width);
    edges
}

fn estimate(lead: f32) -> Estimate {
    Estimate { win_rate: 1.0 / (1.0 + (-lead).exp()), lead, lead_deviation: 1.0 }
}

impl Greedy {
    /// Returns the lead of the side to move.
    fn descend(&self, tree: &Tree<Self>, id: Option<NodeId>, position: &mut GameState) -> f32 {
        let mut node = tree.node(id).lock();
        let urgency = |edge: &Edge<f32>| {
            let exploration = 2.0 * edge.prior * (node.visits as f32).sqrt();
            estimate(edge.stats).win_rate + exploration / (edge.visits + 1) as f32
        };
        let urgencies = node.edges.iter().map(urgency).enumerate();
        let index = urgencies.max_by(|a, b| a.1.total_cmp(&b.1)).unwrap().0;
        node.visits += 1;
        let (player, edge) = (position.to_move(), &mut node.edges[index]);
        position.play(edge.mv);
        let lead = if edge.child.is_some() {
            -self.descend(tree, edge.child, position)
        } else {
            assert_ne!(self.evaluations_until_panic.fetch_sub(1, Relaxed), 1, "planted fault");
            edge.child = if position.is_final() { None } else { tree.allocate() };
            if edge.child.is_some() {
                tree.node(edge.child).lock().edges.extend(edges(position, WIDTH));
            }
            let board = position.board();
            board.prisoners(player) as f32 - board.prisoners(player.opponent()) as f32
        };
        edge.visits += 1;
        edge.stats += (lead - edge.stats) / edge.visits as f32;
        lead
    }
}

impl Strategy for Greedy {
    /// The mean lead.
    type Stats = f32;
    type Summary = ();
    type Worker = ();

    fn new_worker(&self, _seed: u64) {}

    fn init_worker(&self, _: &mut (), _: &GameState, _workers: usize) {}

    fn open(&mut self, _: &mut (), tree: &mut Tree<Self>, root: &GameState) -> PointMap<f32> {
        tree.renew_root(&edges(root, usize::MAX));
        PointMap::default()
    }

    fn visit(
        &self,
        _: &mut (),
        tree: &Tree<Self>,
        root: &GameState,
        quota: &Quota,
        _: &mut OwnershipSums,
    ) -> bool {
        for _ in 0..quota.take(self.batch) {
            self.descend(tree, None, &mut root.clone());
        }
        true
    }

    fn estimate_root(&self, root: &Node<Self>) -> Estimate {
        estimate(root.edges[root.most_visited()].stats)
    }

    fn estimate_move(&self, edge: &Edge<f32>) -> (Estimate, f32) {
        (estimate(edge.stats), 0.0)
    }
}

fn pool(threads: usize) -> Pool {
    Pool::new(threads).unwrap()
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

fn search(game: &Game, batch: usize, budget: &MemoryBudget) -> Search<Greedy> {
    let strategy = Greedy { batch, evaluations_until_panic: AtomicU32::new(0) };
    let mut search = Search::new(strategy, budget.clone(), 1);
    search.set_root(game, game.to_move(), &[]);
    search
}

fn searched(game: &Game, visits: u64) -> Search<Greedy> {
    let mut search = search(game, 1, &MemoryBudget::megabytes(64));
    assert_eq!(search.advance(&pool(1), Slice::visits(visits)), Ok(visits));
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
        assert_eq!(search.advance(&pool(threads), Slice::visits(3001)), Ok(3001));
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
    (0..50).for_each(|_| assert_eq!(sliced.advance(&pool, Slice::visits(10)), Ok(10)));
    assert_eq!(sliced.report().candidates, searched(&atari(), 500).report().candidates);
}

#[test]
fn the_subtree_is_kept_and_the_new_root_gets_all_its_moves() {
    let mut game = game(9, "");
    let mut search = searched(&game, 2000);
    let best = search.report().candidates.remove(0);
    game.play(Color::Black, best.mv).unwrap();
    search.set_root(&game, Color::White, &[]);
    search.advance(&pool(1), Slice::visits(0)).unwrap();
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
    search.advance(&pool(2), Slice::visits(5000)).unwrap();
    assert!(search.report().is_full && (1..=1_000_000).contains(&budget.used()));
    assert_eq!(search.choice(), Some(at(&game, "B4")));

    game.play(Color::Black, Move::Pass).unwrap();
    search.set_root(&game, Color::White, &[]);
    search.advance(&pool(1), Slice::visits(100)).unwrap();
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
        search.advance(&pool(1), Slice::visits(500)).unwrap();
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
    search.advance(&pool(1), Slice::visits(200)).unwrap();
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
    let error = search.advance(&pool(4), Slice::visits(1000)).unwrap_err();
    assert!(error.to_string().contains("planted fault"));
    assert_eq!(search.advance(&pool(4), Slice::visits(1000)), Ok(1000));
    assert_eq!(search.visits(), 1000);
}

#[test]
fn a_node_with_two_parents_is_recycled_only_when_both_are_gone() {
    /// All of the root's first three moves lead to one node.
    struct Shared(Vec<Option<NodeId>>);
    impl Strategy for Shared {
        type Stats = f32;
        type Summary = bool;
        type Worker = ();
        fn new_worker(&self, _: u64) {}
        fn init_worker(&self, _: &mut (), _: &GameState, _: usize) {}
        fn open(&mut self, _: &mut (), tree: &mut Tree<Self>, root: &GameState) -> PointMap<f32> {
            let mut edges = edges(root, 3);
            tree.renew_root(&edges);
            let id = tree.allocate().unwrap();
            tree.node(Some(id)).lock().summary = true;
            let adopt = |tree: &Tree<Self>| tree.adopt(id, |node| node.summary.then_some(id));
            let children = [Some(id), adopt(tree), adopt(tree)];
            tree.root
                .get_mut()
                .edges
                .iter_mut()
                .zip(children)
                .for_each(|(edge, id)| edge.child = id);
            self.0.push(Some(id));
            for _ in 0..3 {
                edges.pop();
                tree.renew_root(&edges);
                self.0.push(tree.allocate());
            }
            assert_eq!(adopt(tree), None);
            PointMap::default()
        }
        fn visit(
            &self,
            _: &mut (),
            _: &Tree<Self>,
            _: &GameState,
            _: &Quota,
            _: &mut OwnershipSums,
        ) -> bool {
            true
        }
        fn estimate_root(&self, _: &Node<Self>) -> Estimate {
            Estimate::EVEN
        }
        fn estimate_move(&self, _: &Edge<f32>) -> (Estimate, f32) {
            (Estimate::EVEN, 0.0)
        }
    }
    let mut search = Search::new(Shared(Vec::new()), MemoryBudget::megabytes(1), 1);
    assert_eq!(search.advance(&pool(1), Slice::visits(0)), Ok(0));
    let ids = &search.strategy().0;
    assert_eq!(ids.iter().map(|&id| id == ids[0]).collect::<Vec<_>>(), [true, false, false, true]);
}
