//! The problems that come with Tengen, mined from its games against itself.
//!
//! Each position of a game is searched for stones whose fate the next move decides (`mining`). Those
//! are taken out onto an empty board, and kept if one move alone is proved to work (`position`). The
//! weakest rank that solves a problem gives it its grade (`grading`).

mod grading;
mod mining;
mod position;

use std::collections::{HashMap, HashSet};
use std::io::Write;
use std::path::PathBuf;

use anyhow::{Context, Result};
use rand::SeedableRng;
use rand::rngs::SmallRng;

use self::grading::{GRADES, Grader};
use self::position::{Kind, Proved};

/// No grade has more problems of one [`Kind`].
const MOST_ALIKE: usize = 2;

#[derive(clap::Args)]
pub struct Options {
    /// The folder for the files, from 1.sgf to 6.sgf, which are written anew with each find
    #[arg(long, value_name = "DIR")]
    out: PathBuf,
    /// How many problems each grade is to have
    #[arg(long, value_name = "N", default_value_t = 60)]
    each: usize,
    /// The most games to play
    #[arg(long, value_name = "N", default_value_t = 50_000)]
    games: usize,
    #[arg(long, value_name = "N", default_value_t = 1)]
    seed: u64,
}

#[derive(Default)]
struct Collection {
    grades: [Vec<Proved>; GRADES],
    alike: HashMap<(usize, Kind), usize>,
}

pub fn run(options: &Options) -> Result<()> {
    let (mut random, grader) = (SmallRng::seed_from_u64(options.seed), Grader::new()?);
    let mut collection = Collection::default();
    std::fs::create_dir_all(&options.out)?;
    for game in 1..=options.games {
        // One fight lasts for many moves, and gives a problem at each.
        let mut taken = HashSet::new();
        let wants_captures = collection.grades[0].len() < options.each && game % 8 == 0;
        let positions = mining::positions_of_a_game(&grader.engine, &mut random, wants_captures)?;
        for position in positions {
            if position.target.iter().any(|stone| taken.contains(stone)) {
                continue;
            }
            let has_room =
                |it: &Proved| collection.grade_with_room(it, &grader, options.each).is_some();
            let Some(rough) = position.problems().into_iter().find(has_room) else { continue };
            let problem = rough.pruned();
            if let Some(grade) = collection.grade_with_room(&problem, &grader, options.each)
                && problem.is_read_back()
            {
                taken.extend(problem.position.target.clone());
                *collection.alike.entry((grade, problem.kind())).or_default() += 1;
                collection.grades[grade].push(problem);
            }
        }
        if taken.is_empty() {
            continue;
        }
        collection.save(options)?;
        let counts = collection.grades.each_ref().map(Vec::len);
        writeln!(std::io::stdout(), "game {game}: {counts:?}")?;
        if counts.iter().all(|&count| count >= options.each) {
            break;
        }
    }
    Ok(())
}

impl Collection {
    /// A problem's grade from 0, if that needs more like it.
    fn grade_with_room(&self, problem: &Proved, grader: &Grader, each: usize) -> Option<usize> {
        let has_room = |grade: usize| {
            let alike = self.alike.get(&(grade, problem.kind())).copied().unwrap_or(0);
            let is_defending = |it: &Proved| it.problem.is_defenders_turn();
            let same_aim =
                self.grades[grade].iter().filter(|it| is_defending(it) == is_defending(problem));
            // Neither living nor killing may fill more than two thirds of a grade.
            self.grades[grade].len() < each
                && 3 * same_aim.count() < 2 * each
                && alike < MOST_ALIKE
                && grading::suits(grade, problem)
        };
        (0..GRADES).any(has_room).then(|| grader.grade(problem)).filter(|&grade| has_room(grade))
    }

    /// Within a grade, those come first that take least reading.
    fn save(&mut self, options: &Options) -> Result<()> {
        for (problems, grade) in self.grades.iter_mut().zip(1..) {
            problems.sort_by_key(Proved::order);
            let text: String = problems.iter().map(|it| it.position.sgf() + "\n").collect();
            let path = options.out.join(format!("{grade}.sgf"));
            std::fs::write(&path, text)
                .with_context(|| format!("cannot write {}", path.display()))?;
        }
        Ok(())
    }
}
