use rayon::ThreadPoolBuilder;
use tengen_board::Move;
use tengen_game::Rules;
use tengen_mcts::{Report, Search, Slice};
use tengen_net::Kernel;
use tengen_net::tiny::{self, Encoding};

use super::*;
use crate::{Evaluator, Symmetry};

fn search(puct: Puct, budget: &MemoryBudget, game: &Game, threads: usize, visits: u64) -> Report {
    let pool = ThreadPoolBuilder::new().num_threads(threads).build().unwrap();
    let mut search = Search::new(puct, budget.clone(), 1);
    search.set_root(game, game.to_move(), &[]);
    assert_eq!(search.advance(&pool, Slice::playouts(visits)), Ok(visits));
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

#[test]
fn the_choice_is_the_surest_of_the_well_visited_moves() {
    let puct = Puct::new(tiny::loaded(8), MemoryBudget::megabytes(0));
    let choose = |moves: [(u32, f32, f32); 2]| {
        let mut node = Node::<Puct>::default();
        for (visits, win_rate, variance) in moves {
            let spread = Variance { mean: 0.0, variance, player: Some(Color::Black) };
            let mut edge = Edge::new(Move::Pass, 0.5, spread);
            (edge.stats.visits, edge.stats.win_rate) = (visits, win_rate);
            node.edges.push(edge);
        }
        puct.choose(&node)
    };
    assert_eq!(choose([(100, 0.5, 0.01), (40, 0.6, 0.01)]), 1);
    assert_eq!(choose([(100, 0.5, 0.01), (40, 0.6, 0.5)]), 0);
    assert_eq!(choose([(100, 0.5, 0.01), (10, 0.9, 0.01)]), 0);
}

#[test]
fn the_cache_keeps_the_newest_entries_within_its_share() {
    let mut evaluator = Evaluator::new(tiny::loaded(8));
    let mut evaluation =
        evaluator.evaluate(&empty(5), Color::Black, &[Symmetry::new(0)]).unwrap().remove(0);
    let budget = MemoryBudget::megabytes(4);
    let cache = Cache::new(budget.clone());
    let at_first = budget.used();
    for key in 1..=1000 {
        evaluation.lead = key as f32;
        cache.insert(key, evaluation.clone());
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
    let network = Network::read(text.as_bytes(), Kernel::fastest()).unwrap();
    let budget = MemoryBudget::megabytes(16);
    let report = search(Puct::new(network.into(), budget.clone()), &budget, &empty(5), 1, 30);
    assert!(report.win_rate.is_finite() && report.lead.is_finite());
    assert!(report.candidates.iter().all(|candidate| candidate.prior.is_finite()));
}

#[test]
fn the_largest_board_is_evaluated() {
    let mut evaluator = Evaluator::new(tiny::loaded(8));
    assert!(evaluator.evaluate(&empty(25), Color::Black, &[Symmetry::new(0)]).is_some());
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
