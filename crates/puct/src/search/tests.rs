use tengen_board::Move;
use tengen_game::Rules;
use tengen_mcts::{Pool, Report, Search, Slice};
use tengen_net::tiny::{self, Encoding};
use tengen_net::{Kernel, Precision};

use super::*;
use crate::{Evaluator, Symmetry};

fn search(puct: Puct, budget: &MemoryBudget, game: &Game, threads: usize, visits: u64) -> Report {
    let pool = Pool::new(threads).unwrap();
    let mut search = Search::new(puct, budget.clone(), 1);
    search.set_root(game, game.to_move(), &[]);
    assert_eq!(search.advance(&pool, Slice::visits(visits)), Ok(visits));
    search.report()
}

fn fresh_search(game: &Game, threads: usize, visits: u64) -> Report {
    let budget = MemoryBudget::megabytes(16);
    search(Puct::new(tiny::loaded(12), budget.clone()), &budget, game, threads, visits)
}

fn empty(side: usize) -> Game {
    Game::new(Size::square(side).unwrap())
}

#[test]
fn a_search_is_reproducible_and_offers_every_legal_move() {
    let mut game = empty(5);
    game.play(Color::Black, game.size().parse_vertex("C3").unwrap()).unwrap();
    let report = fresh_search(&game, 1, 60);
    assert_eq!(report.candidates, fresh_search(&game, 1, 60).candidates);
    assert_eq!(report.candidates.len(), 25);
    let total: f32 = report.candidates.iter().map(|candidate| candidate.prior).sum();
    assert!((total - 1.0).abs() < 1e-4);
    assert_eq!(fresh_search(&game, 3, 60).visits, 60);
}

#[test]
fn a_won_count_is_taken_and_a_lost_one_is_not() {
    let diagram = ". X O .
                   . X O .
                   . X O .";
    for (komi, should_pass) in [(-0.5, true), (0.5, false)] {
        let mut game = Game::from_board(&diagram.parse().unwrap()).unwrap();
        game.set_rules(Rules::TROMP_TAYLOR);
        game.set_komi(komi).unwrap();
        game.play(Color::White, Move::Pass).unwrap();
        let choice = &fresh_search(&game, 1, 300).candidates[0];
        assert_eq!(choice.mv == Move::Pass, should_pass, "komi {komi}: {choice:?}");
        if should_pass {
            assert_eq!((choice.win_rate, choice.lead), (1.0, 0.5));
        }
    }
}

/// Of moves with so many visits, and that utility and variance of it.
fn node(moves: [(u32, f32, f32); 2]) -> Node<Puct> {
    let mut node = Node::<Puct>::default();
    for (visits, utility, utility_variance) in moves {
        let one = NodeStats {
            weight: 1.0,
            square_weight: 1.0,
            utility,
            utility_variance,
            ..NodeStats::default()
        };
        let stats = EdgeStats { value: one.part(visits as f32), search_prior: 0.5 };
        node.edges.push(Edge { visits, ..Edge::new(Move::Pass, 0.5, stats) });
    }
    node.summary.tried = 2;
    node
}

/// With a network that knows how to play.
fn started(params: Params, options: Options, game: &Game) -> Search<Puct> {
    let network = Network::read(crate::BUILTIN, Kernel::fastest(), Precision::Fast).unwrap();
    started_with(network.into(), params, options, game)
}

fn started_with(
    network: Arc<Network>,
    params: Params,
    options: Options,
    game: &Game,
) -> Search<Puct> {
    let budget = MemoryBudget::megabytes(64);
    let mut puct = Puct::new(network, budget.clone()).sibling(params);
    puct.options = options;
    let mut search = Search::new(puct, budget, 1);
    search.set_root(game, game.to_move(), &[]);
    search
}

fn advanced(search: &mut Search<Puct>, threads: usize, visits: u64) -> Report {
    let pool = Pool::new(threads).unwrap();
    assert_eq!(search.advance(&pool, Slice::visits(visits)), Ok(visits));
    search.report()
}

#[test]
fn transpositions_share_a_node() {
    let memory = |transpositions| {
        let params =
            Params { transpositions, exploration: 10.0, temperature: 4.0, ..Params::default() };
        let mut search = started_with(
            tiny::loaded(8),
            params,
            Options::default(),
            &Game::new(Size::new(3, 2).unwrap()),
        );
        advanced(&mut search, 1, 3000);
        search.memory_held()
    };
    let (shared, apart) = (memory(1.0), memory(0.0));
    assert!(shared < apart, "{shared} {apart}");
}

#[test]
fn an_evaluation_counts_by_the_error_that_the_network_expects_of_it() {
    let lead = |version, uncertainty| {
        let params = Params { uncertainty, ..Params::default() };
        advanced(
            &mut started_with(tiny::loaded(version), params, Options::default(), &empty(5)),
            1,
            50,
        )
        .lead
    };
    assert_eq!(lead(8, 0.0), lead(8, 1.0));
    assert_ne!(lead(12, 0.0), lead(12, 1.0));
}

#[test]
fn no_line_breaks_the_ko_rule_on_boards_where_every_game_repeats() {
    for (width, threads) in [(2, 1), (3, 1), (2, 8), (3, 8)] {
        for rules in [Rules::TROMP_TAYLOR, Rules::AGA, Rules::CHINESE, Rules::JAPANESE] {
            let mut game = Game::new(Size::new(width, 2).unwrap());
            game.set_rules(rules);
            game.set_komi(0.5).unwrap();
            let mut search =
                started_with(tiny::loaded(12), Params::default(), Options::default(), &game);
            for _ in 0..12 {
                let mut candidates = advanced(&mut search, threads, 300).candidates;
                for candidate in &candidates {
                    let mut game = game.clone();
                    candidate
                        .variation
                        .iter()
                        .for_each(|&mv| game.play(game.to_move(), mv).unwrap());
                }
                candidates.sort_by_key(|candidate| candidate.mv == Move::Pass);
                game.play(game.to_move(), candidates[0].mv).unwrap();
                search.set_root(&game, game.to_move(), &[]);
            }
        }
    }
}

#[test]
fn of_mirror_images_one_is_searched_and_all_are_offered() {
    let options = Options { merges_mirrors: true, ..Options::default() };
    let params = Params { root_exploration: 10.0, root_temperature: 4.0, ..Params::default() };
    let mut game = empty(3);
    // The centre, a side, a corner and the pass. Then one mirror is left, and then none.
    for (vertex, visited) in [("A1", 4), ("B1", 6), ("C3", 8)] {
        let candidates = advanced(&mut started(params, options, &game), 1, 200).candidates;
        assert_eq!(candidates.iter().filter(|candidate| candidate.visits > 0).count(), visited);
        assert_eq!(candidates.len(), 10 - game.turns().len());
        game.play(game.to_move(), game.size().parse_vertex(vertex).unwrap()).unwrap();
    }
}

#[test]
fn root_noise_widens_the_search_and_an_advantage_reaches_the_network() {
    let report = |options| advanced(&mut started(Params::default(), options, &empty(7)), 1, 60);
    let visited = |report: &Report| report.candidates.iter().filter(|it| it.visits > 0).count();
    let usual = report(Options::default());
    assert!(visited(&report(Options { root_noise: 1.0, ..Options::default() })) > visited(&usual));
    let lead = |black_advantage| {
        let options = Options { black_advantage, ..Options::default() };
        advanced(&mut started_with(tiny::loaded(8), Params::default(), options, &empty(7)), 1, 0)
            .lead
    };
    assert_ne!(lead(2.0), lead(0.0));
}

#[test]
fn a_move_that_has_lost_its_subtree_keeps_its_value() {
    let mut search = started(Params::default(), Options::default(), &empty(7));
    let before = advanced(&mut search, 1, 300).candidates.remove(0);
    search.prune();
    let after = advanced(&mut search, 1, 10).candidates;
    let after = after.iter().find(|candidate| candidate.mv == before.mv).unwrap();
    assert!(after.visits > before.visits && (after.win_rate - before.win_rate).abs() < 0.01);
}

#[test]
fn the_choice_is_the_surest_of_the_well_visited_moves() {
    let puct = Puct::new(tiny::loaded(8), MemoryBudget::megabytes(0));
    let choose = |moves: [(u32, f32, f32); 2]| {
        let node = node(moves);
        puct.choose(&node)
    };
    assert_eq!(choose([(100, 0.0, 0.01), (40, 0.1, 0.01)]), 1);
    assert_eq!(choose([(100, 0.0, 0.01), (40, 0.1, 0.5)]), 0);
    assert_eq!(choose([(100, 0.0, 0.01), (10, 0.8, 0.01)]), 0);
}

#[test]
fn the_cache_keeps_the_newest_entries_within_its_share() {
    let mut evaluator = Evaluator::new(tiny::loaded(8));
    let mut evaluation = evaluator.evaluate(&empty(5), Color::Black, &[Symmetry::new(0)]).remove(0);
    let budget = MemoryBudget::megabytes(4);
    let cache = Cache::new(budget.clone());
    let at_first = budget.used();
    for key in 1..=1000 {
        evaluation.lead = key as f32;
        cache.insert(key, &evaluation);
    }
    assert!((at_first + 1..=budget.limit() / 8).contains(&budget.used()));
    assert_eq!(cache.get(990).map(|found| found.lead), Some(990.0));
    assert!(cache.get(1).is_none() && cache.get(2000).is_none());
    cache.clear();
    assert!(cache.get(990).is_none() && budget.used() == at_first);
}

#[test]
fn a_search_without_memory_still_finds_a_move() {
    let budget = MemoryBudget::megabytes(0);
    let report = search(Puct::new(tiny::loaded(8), budget.clone()), &budget, &empty(5), 1, 20);
    assert!(report.candidates[0].visits > 0 && budget.used() == 0);
}

#[test]
fn a_network_that_overflows_does_not_poison_the_search() {
    let text = String::from_utf8(tiny::network(8, Encoding::Text)).unwrap();
    // The first weight of every filter that feeds the trunk becomes enormous.
    let enlarge = |part: &str| format!(" 1 1\n1e38 {}", part.split_once(' ').unwrap().1);
    let mut parts = text.split("35 1 1\n");
    let start = parts.next().unwrap().to_owned();
    let text = parts.fold(start, |text, part| text + "35" + &enlarge(part));
    let network = Network::read(text.as_bytes(), Kernel::fastest(), Precision::Fast).unwrap();
    let budget = MemoryBudget::megabytes(16);
    let report = search(Puct::new(network.into(), budget.clone()), &budget, &empty(5), 1, 30);
    assert!(report.win_rate.is_finite() && report.lead.is_finite());
    assert!(report.candidates.iter().all(|candidate| candidate.prior.is_finite()));
}

#[test]
fn the_largest_board_is_evaluated() {
    let mut evaluator = Evaluator::new(tiny::loaded(8));
    assert_eq!(evaluator.evaluate(&empty(25), Color::Black, &[Symmetry::new(0)]).len(), 1);
}

#[test]
fn running_a_lost_ladder_is_discouraged_and_running_a_broken_one_is_not() {
    let diagram = "
        . . . . . . . . .
        . . X X . . . . .
        . X O O X . . . .
        . . X O . . . . .
        . . . X . . . . .
        . . . . . . . . .
        . . . . . . ? . .
        . . . . . . . . .
        . . . . . . . . .";
    for (breaker, is_lost) in [(".", true), ("O", false)] {
        let mut game = Game::from_board(&diagram.replace('?', breaker).parse().unwrap()).unwrap();
        game.set_to_move(Color::White);
        let (run, candidates) =
            (game.size().parse_vertex("E6").unwrap(), fresh_search(&game, 1, 0).candidates);
        let prior = candidates.iter().find(|found| found.mv == run).unwrap().prior;
        assert_eq!(prior < 2e-4, is_lost, "{prior}");
        assert!((candidates.iter().map(|found| found.prior).sum::<f32>() - 1.0).abs() < 1e-4);
    }
}
