//! The board, both playout policies, the prior and the search, on 9x9 and 19x19.

use std::hint::black_box;

use criterion::{BenchmarkId, Criterion, Throughput, criterion_group, criterion_main};
use tengen_board::{Color, Move, Size};
use tengen_game::Game;
use tengen_mcts::{MemoryBudget, Pool, Search, Slice};
use tengen_playout::prior::Prior;
use tengen_playout::{Playout, Playouts, Policy};

fn empty_boards() -> [Game; 2] {
    [9, 19].map(|side| Game::new(Size::square(side).unwrap()))
}

/// The moves of one playout.
fn record(game: &Game) -> Vec<(Color, Move)> {
    let mut playout = Playout::new(1);
    playout.run(Policy::Tactical, game.board(), Color::Black, &[]);
    Color::BOTH.into_iter().cycle().zip(playout.moves().iter().copied()).collect()
}

fn middle_game(mut game: Game) -> Game {
    for (color, mv) in record(&game).into_iter().take(game.size().area() / 3) {
        game.force(color, mv).unwrap();
    }
    game
}

fn board(criterion: &mut Criterion) {
    for game in empty_boards() {
        let mut group = criterion.benchmark_group(format!("board/{}", game.size()));
        let (moves, middle) = (record(&game), middle_game(game.clone()));
        let (middle, mut board) = (middle.board(), game.board().clone());
        group.bench_function("copy", |b| b.iter(|| board.clone_from(black_box(middle))));
        group.bench_function("unconditional life", |b| {
            b.iter(|| black_box(middle).unconditional_life())
        });
        group.bench_function("ladders", |b| {
            let points = middle.empty_points().iter();
            b.iter(|| {
                points
                    .clone()
                    .filter(|&&point| middle.runs_into_ladder(Color::Black, point))
                    .count()
            })
        });
        group.throughput(Throughput::Elements(moves.len() as u64));
        group.bench_function("play", |b| {
            b.iter(|| {
                board.clone_from(game.board());
                moves.iter().try_for_each(|&(color, mv)| board.play(color, mv))
            })
        });
    }
}

fn playouts(criterion: &mut Criterion) {
    let mut group = criterion.benchmark_group("playout");
    group.throughput(Throughput::Elements(1));
    let mut playout = Playout::new(1);
    for game in empty_boards() {
        for policy in [Policy::Light, Policy::Tactical] {
            group.bench_function(BenchmarkId::new(format!("{policy:?}"), game.size()), |b| {
                b.iter(|| playout.run(policy, game.board(), Color::Black, &[]))
            });
        }
    }
}

fn prior(criterion: &mut Criterion) {
    let mut prior = Prior::new();
    for game in empty_boards().map(middle_game) {
        criterion.bench_function(&format!("prior/{}", game.size()), |b| {
            b.iter(|| prior.rate(game.board(), game.to_move(), game.turns()).len())
        });
    }
}

fn search(criterion: &mut Criterion) {
    const PLAYOUTS: u64 = 2000;
    let mut group = criterion.benchmark_group("search");
    group.throughput(Throughput::Elements(PLAYOUTS)).sample_size(10);
    for game in empty_boards() {
        for threads in [1, 2] {
            let pool = Pool::new(threads).unwrap();
            let mut search = Search::new(Playouts::default(), MemoryBudget::megabytes(256), 1);
            search.set_root(&game, Color::Black, &[]);
            group.bench_function(
                BenchmarkId::new(format!("{threads} threads"), game.size()),
                |b| {
                    b.iter(|| {
                        search.reset(1);
                        search.advance(&pool, Slice::visits(PLAYOUTS))
                    })
                },
            );
        }
    }
}

criterion_group!(benches, board, playouts, prior, search);
criterion_main!(benches);
