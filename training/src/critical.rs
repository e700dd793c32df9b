//! The benchmark of critical groups: positions of recorded games in which the reader proves that
//! whoever plays first kills or saves a large group.
//!
//! No network has a say in which positions are taken, so they include those that it misjudges.

use std::io::Write;

use anyhow::{Result, ensure};
use futures_lite::future::block_on;
use rand::SeedableRng;
use rand::rngs::SmallRng;
use rand::seq::SliceRandom;
use tengen_board::Move;
use tengen_game::{Game, Rules};
use tengen_judge::{Deadline, Group, GroupReader};

use crate::benchmark::{Benchmark, Options, Score};
use crate::corpus::{self, Moves};

const LEAST_SWING_VALUE: f32 = 15.0;
const KOMI: f32 = 7.5;
/// So many positions of a game are tried, and at most one is taken.
const TRIES_PER_GAME: usize = 60;
/// The nodes for a question while positions are sought, and about the engine's move.
const NODES_TO_FIND: u64 = 5_000;
const NODES_TO_JUDGE: u64 = 500_000;

pub fn run(options: &Options) -> Result<()> {
    let (mut records, benchmark) = (corpus::read(&options.games)?, Benchmark::new(options)?);
    let mut random = SmallRng::seed_from_u64(options.seed);
    records.shuffle(&mut random);
    let (mut out, mut score) = (std::io::stdout(), Score::default());
    let found = records.iter().filter_map(|record| draw(record, &mut random));
    for (game, group, solution) in found.take(options.positions) {
        let mv = benchmark.engines_move(&game)?;
        score.positions += 1;
        if block_on(reader(NODES_TO_JUDGE).wins_after(&game, &group, mv, game.to_move())) {
            score.won += 1;
        } else if benchmark.excuses(&game, mv, solution)? {
            score.as_good += 1;
        } else {
            let [mv, solution] = [mv, solution].map(|mv| game.size().vertex(mv));
            writeln!(out, "{}: {mv} is wrong, and {solution} works\n{game:?}", score.positions)?;
        }
    }
    writeln!(out, "{score}")?;
    ensure!(score.positions == options.positions, "the games have too few critical groups");
    Ok(())
}

fn reader(nodes: u64) -> GroupReader {
    GroupReader::new(u64::MAX, nodes, Deadline::never())
}

/// A position with a critical group that the last move was near, and a move that works.
fn draw(record: &Moves, random: &mut SmallRng) -> Option<(Game, Group, Move)> {
    let mut lengths: Vec<_> = (record.turns.len() / 3 + 1..record.turns.len()).collect();
    lengths.shuffle(random);
    lengths.into_iter().take(TRIES_PER_GAME).find_map(|played| {
        let (mut game, last) = (Game::new(record.size), record.turns[played - 1].mv.point()?);
        game.set_rules(Rules::CHINESE);
        game.set_komi(KOMI).ok()?;
        record.replay_into(&mut game, played);
        let mut groups = Group::all_in(game.board());
        groups
            .retain(|group| group.swing_value() >= LEAST_SWING_VALUE && group.room.contains(last));
        let (group, point) = groups.into_iter().find_map(|group| {
            let mut reader = reader(NODES_TO_FIND);
            let is_critical = block_on(reader.is_critical(&game, &group, group.color.opponent()));
            let points = is_critical.then(|| block_on(reader.vital_points(&game, &group)))?;
            Some((group, *points.first()?))
        })?;
        Some((game, group, point.into()))
    })
}
