//! Nothing allocates per playout. This is a test binary of its own, since it counts every thread.

use std::alloc::System;

use stats_alloc::{INSTRUMENTED_SYSTEM, Region, StatsAlloc};
use tengen_board::{Color, Size};
use tengen_game::Game;
use tengen_mcts::{MemoryBudget, Pool, Search, Slice};
use tengen_playout::{Playout, Playouts, Policy};

#[global_allocator]
static ALLOCATOR: &StatsAlloc<System> = &INSTRUMENTED_SYSTEM;

fn allocations(work: impl FnOnce()) -> usize {
    let region = Region::new(ALLOCATOR);
    work();
    region.change().allocations + region.change().reallocations
}

#[test]
fn playouts_and_a_warm_search_allocate_nothing() {
    let mut game = Game::new(Size::square(9).unwrap());
    let pool = Pool::new(1).unwrap();
    let mut search = Search::new(Playouts::default(), MemoryBudget::megabytes(64), 1);
    search.set_root(&game, Color::Black, &[]);
    assert!(allocations(|| drop(search.advance(&pool, Slice::visits(6000)))) > 0);

    // The next move's tree grows in the nodes of the last.
    game.play(Color::Black, game.size().parse_vertex("A1").unwrap()).unwrap();
    search.set_root(&game, Color::White, &[]);
    search.advance(&pool, Slice::visits(0)).unwrap();
    assert_eq!(allocations(|| assert_eq!(search.advance(&pool, Slice::visits(3000)), Ok(3000))), 0);
    assert!(search.report().candidates[0].variation.len() > 2);

    let mut playout = Playout::new(1);
    let largest = Game::new(Size::square(25).unwrap());
    for policy in [Policy::Light, Policy::Tactical] {
        let run = |_| playout.run(policy, largest.board(), Color::Black, &[]);
        assert_eq!(allocations(|| (0..20).for_each(run)), 0);
    }
}
