//! Choosing the features that get weights: those met most often.

use std::cmp::Reverse;

use rand::rngs::SmallRng;
use rand::{SeedableRng, seq::IndexedRandom};
use rayon::prelude::*;
use rustc_hash::FxHashMap;
use tengen_playout::prior::weights::{MAX_BUCKETS, WAYS, WeightsFile};
use tengen_playout::prior::{Features, Key, is_candidate};

use crate::corpus::{Moves, Replay};
use crate::progress;

/// No more games than this are counted. It bounds the memory, and the games left over teach that a
/// pattern is not good merely because it has a row.
const MAX_GAMES: usize = 15_000;
/// A rarer feature would only learn its own few games by heart.
const MIN_COUNT: u32 = 5;
/// Bad shapes need rows too, so a random move is counted in one position of this many.
const RANDOM_MOVE_EVERY: usize = 3;

/// A table with no weights yet, and how often the feature of each of its rows was met.
pub fn build(games: &[Moves], seed: u64) -> (WeightsFile, Vec<u32>) {
    let games = &games[..games.len().min(MAX_GAMES)];
    let bar = progress::bar("counting", games.len());
    let mut counts = FxHashMap::<Key, u32>::default();
    for (chunk, first) in games.chunks(500).zip((0..).step_by(500)) {
        let seeded = chunk
            .par_iter()
            .enumerate()
            .map(|(i, game)| (game, seed.wrapping_add(first + i as u64)));
        let keys: Vec<_> = seeded.map(|(game, seed)| keys_in(game, seed, &counts)).collect();
        keys.iter().flatten().for_each(|&key| *counts.entry(key).or_default() += 1);
        bar.inc(chunk.len() as u64);
    }

    let mut common: Vec<_> = counts.into_iter().filter(|&(_, count)| count >= MIN_COUNT).collect();
    common.par_sort_unstable_by_key(|&(key, count)| (Reverse(count), key));
    let buckets = common.len().clamp(1, MAX_BUCKETS);
    let mut file = WeightsFile::new(buckets);
    let mut row_counts = vec![0; buckets * WAYS];
    for (key, count) in common {
        if let Some(row) = file.insert(key) {
            row_counts[row] += count;
        }
    }
    (file, row_counts)
}

fn keys_in(game: &Moves, seed: u64, counts: &FxHashMap<Key, u32>) -> Vec<Key> {
    let mut random = SmallRng::seed_from_u64(seed);
    let mut features = Features::default();
    let mut keys = Vec::new();
    let mut replay = Replay::new(game);
    while let Some(example) = replay.next_example() {
        let board = example.board;
        features.prepare(board, example.color, example.turns);
        let other = (board.empty_points().choose(&mut random).copied())
            .filter(|_| example.turns.len().is_multiple_of(RANDOM_MOVE_EVERY))
            .filter(|&point| is_candidate(board, example.color, point));
        for point in other.into_iter().chain([example.played]) {
            features.visit(board, point, |key| {
                keys.push(key);
                // The larger patterns around a new one are new as well, and would only fill memory.
                counts.is_empty() || counts.contains_key(&key)
            });
        }
    }
    keys
}
