//! Runs a match: checks the engines, deals the games out to tables, and keeps what they report.

use std::collections::HashSet;
use std::num::NonZeroUsize;
use std::path::Path;
use std::sync::atomic::{AtomicBool, Ordering};
use std::thread;
use std::time::Duration;

use parking_lot::Mutex;
use tengen_board::Point;

use crate::conditions::Conditions;
use crate::folder::Folder;
use crate::schedule::{Fixture, fixtures};
use crate::table::Table;
use crate::{Error, Results, Settings, Shard, Sprt, TimeLimit};

const MOST_GAMES: u32 = 1_000_000;

/// How much of a match to play here, and how. Any of it may change when a match is continued.
#[derive(Clone, Debug)]
pub struct Plan {
    /// Games for each two engines, over all shards.
    pub games: u32,
    /// The part of those games to play here.
    pub shard: Shard,
    /// How many games are played at a time.
    pub jobs: NonZeroUsize,
    /// An engine that takes longer over a reply has hung. For moves, a clock takes its place.
    pub timeout: Duration,
    /// A test that ends the match once it has decided.
    pub sprt: Option<Sprt>,
    /// What to call the first engines in a new match. The others are asked for their names.
    pub names: Vec<String>,
}

/// A match whose engines have been tried and whose folder is open.
pub struct Match<'a> {
    conditions: Conditions<'a>,
    plan: Plan,
    folder: Folder,
    warnings: Vec<String>,
}

impl<'a> Match<'a> {
    /// Tries every engine, then begins or continues the match in `folder`.
    /// Setting `stop` interrupts it. A running match also sets it when it cannot go on.
    pub fn open(
        settings: Settings,
        plan: Plan,
        folder: &Path,
        stop: &'a AtomicBool,
    ) -> Result<Self, Error> {
        let start = settings.starting_game()?;
        plan.check(settings.engines.len()).map_err(|problem| Error::Settings(problem.into()))?;
        let mut conditions =
            Conditions { settings, names: Vec::new(), start, timeout: plan.timeout, stop };

        let mut warnings = Vec::new();
        let mut names = Vec::new();
        for (engine, command) in conditions.settings.engines.iter().enumerate() {
            let name = check_engine(
                &conditions,
                command,
                Role::Player(conditions.settings.clock),
                &mut warnings,
            )?;
            names.push(plan.names.get(engine).cloned().unwrap_or(name));
        }
        if let Some(command) = &conditions.settings.referee {
            check_engine(&conditions, command, Role::Referee, &mut warnings)?;
        }
        let folder = Folder::open(folder, &conditions.settings, &tell_apart(&names))?;
        conditions.names.clone_from(&folder.results.names);
        Ok(Self { conditions, plan, folder, warnings })
    }

    /// What some engine could not be told, and may therefore get wrong.
    pub fn warnings(&self) -> &[String] {
        &self.warnings
    }

    /// The games so far.
    pub fn results(&self) -> &Results {
        &self.folder.results
    }

    /// How many games of the plan are still to be played.
    pub fn games_left(&self) -> usize {
        self.unplayed(std::iter::repeat(Vec::new())).count()
    }

    /// Plays the games that are left, and calls `on_game` each time that one has been saved.
    pub fn run(&mut self, on_game: impl FnMut(&Results) + Send) -> Result<(), Error> {
        let tables = self.plan.jobs.get().min(self.games_left());
        let queue =
            Mutex::new(self.unplayed(self.conditions.settings.openings(&self.conditions.start)));
        let (conditions, sprt) = (&self.conditions, self.plan.sprt);
        let desk = Mutex::new((&mut self.folder, on_game));

        let next_fixture = || {
            let state = sprt.map(|test| test.weigh(&desk.lock().0.results));
            if state.is_some_and(|state| state.decision.is_some()) {
                None
            } else {
                queue.lock().next()
            }
        };
        let host_table = || {
            let mut table = Table::new(conditions);
            while let Some(fixture) = next_fixture() {
                let (record, sgf) = table.play(&fixture)?;
                let (folder, on_game) = &mut *desk.lock();
                folder.save(record, sgf.as_bytes())?;
                on_game(&folder.results);
            }
            Ok(())
        };
        // The first error is the cause; it stops the other tables, which then only echo it.
        let first_error = Mutex::new(None);
        let fail = |error: Error| {
            first_error.lock().get_or_insert(error);
            conditions.stop.store(true, Ordering::Relaxed);
        };
        thread::scope(|scope| {
            for _ in 0..tables {
                let table =
                    thread::Builder::new().spawn_scoped(scope, || host_table().map_err(fail));
                if let Err(cause) = table {
                    return fail(Error::Settings(format!("too many games at a time: {cause}")));
                }
            }
        });
        first_error.into_inner().map_or(Ok(()), Err)
    }

    fn unplayed<O: Iterator<Item = Vec<Point>>>(
        &self,
        openings: O,
    ) -> impl Iterator<Item = Fixture> + use<O> {
        let played: HashSet<u32> = self.results().records.iter().map(|game| game.number).collect();
        let shard = self.plan.shard;
        let Settings { engines, fixed_colors, .. } = &self.conditions.settings;
        fixtures(engines.len(), self.plan.games, *fixed_colors, openings)
            .filter(move |game| shard.holds(game.number) && !played.contains(&game.number))
    }
}

impl Plan {
    fn check(&self, engines: usize) -> Result<(), &'static str> {
        if !(1..=MOST_GAMES).contains(&self.games) {
            Err("the number of games must be from 1 to 1,000,000")
        } else if self.names.len() > engines {
            Err("there are more names than engines")
        } else if self.sprt.is_some() && engines > 2 {
            Err("SPRT compares two engines, not a round robin")
        } else if self.sprt.is_some() && self.shard != Shard::WHOLE {
            Err("a shard sees too few games for SPRT: ask for the test when merging")
        } else {
            Ok(())
        }
    }
}

enum Role {
    Player(Option<TimeLimit>),
    Referee,
}

/// Finds out whether an engine can take part at all, before any game is blamed on it.
/// Returns its name.
fn check_engine(
    conditions: &Conditions,
    command: &str,
    role: Role,
    warnings: &mut Vec<String>,
) -> Result<String, Error> {
    let mut player = conditions.start_player(command)?;
    let clock = match role {
        Role::Player(clock) => clock,
        Role::Referee if player.knows("final_score") => None,
        Role::Referee => {
            let problem = "cannot referee, since it does not list final_score".into();
            return Err(Error::Engine { command: command.into(), problem });
        }
    };
    let gaps = player.begin(&conditions.start, clock).map_err(|fault| player.unfit(fault))?;
    warnings.extend(gaps.iter().map(|gap| format!("`{command}` {gap}")));
    let name = player.name().map_err(|fault| player.unfit(fault))?;
    Ok(name.unwrap_or_else(|| command.to_owned()))
}

/// Numbers the engines that share a name.
fn tell_apart(names: &[String]) -> Vec<String> {
    let is_shared = |name: &String| names.iter().filter(|&other| other == name).count() > 1;
    (1..)
        .zip(names)
        .map(
            |(place, name)| if is_shared(name) { format!("{name} #{place}") } else { name.clone() },
        )
        .collect()
}
