//! What a match has shown so far, for people and as JSON.

use std::fmt;

use serde::Serialize;

use crate::schedule::pairings;
use crate::trials::trials;
use crate::{GameResult, Interval, Results, Sprt, SprtState, Termination, Trials, Wdl};

/// One engine against all the others.
#[derive(Clone, Debug, Serialize)]
pub struct Standing {
    /// What the engine is called.
    pub name: String,
    /// Its games.
    pub tally: Wdl,
    /// Those in which it had Black.
    pub as_black: Wdl,
    /// Those in which it had White.
    pub as_white: Wdl,
    /// The mean wall time of its moves, void games included.
    pub seconds_per_move: Option<f64>,
}

/// Two engines against each other, from the first one's view.
#[derive(Clone, Debug, Serialize)]
pub struct Pairing {
    /// The engines' names.
    pub names: [String; 2],
    /// Their games.
    pub tally: Wdl,
    /// The openings that both have had with either colour, unless the colours are fixed.
    pub pairs: Option<Trials>,
    /// The first one's share of the points.
    pub score: Option<Interval>,
    /// The first one's lead.
    pub elo: Option<Interval>,
}

/// The summary of a match.
#[derive(Clone, Debug, Serialize)]
pub struct Report {
    version: u32,
    /// The board, rules, komi and so on, in words.
    pub conditions: String,
    /// Every engine, in the order they were given.
    pub standings: Vec<Standing>,
    /// Every two engines.
    pub pairings: Vec<Pairing>,
    /// The sequential test, if one was asked for.
    pub sprt: Option<SprtState>,
    /// Games lost by a crash, a hang, an illegal move or the clock. They count.
    pub forfeits: Vec<GameResult>,
    /// Games that count although the engines did not give the same score.
    pub disputed: Vec<GameResult>,
    /// Games that do not count.
    pub void: Vec<GameResult>,
}

impl Report {
    /// Sums up a match. `sprt` weighs the first engine against the second, if there are just two.
    pub fn new(results: &Results, sprt: Option<Sprt>) -> Self {
        let Results { settings, names, records } = results;
        let noted = |endings: &[Termination]| {
            let mut games: Vec<_> = records
                .iter()
                .filter(|game| endings.contains(&game.ending) && game.note.is_some())
                .cloned()
                .collect();
            games.sort_by_key(|game| game.number);
            games
        };
        Self {
            version: 1,
            conditions: settings.to_string(),
            standings: (0..names.len()).map(|engine| Standing::new(results, engine)).collect(),
            pairings: pairings(names.len()).map(|(a, b)| Pairing::new(results, a, b)).collect(),
            sprt: if names.len() == 2 { sprt.map(|test| test.weigh(results)) } else { None },
            forfeits: noted(&[Termination::Forfeit, Termination::Time]),
            disputed: noted(&[Termination::Count]),
            void: noted(&[Termination::Void]),
        }
    }
}

/// The games of `engine` that count and whose Black and White pass `filter`.
fn tally(results: &Results, engine: usize, filter: impl Fn([usize; 2]) -> bool) -> Wdl {
    let mut tally = Wdl::default();
    for game in &results.records {
        let players = [game.black.engine, game.white.engine];
        if !game.is_void() && players.contains(&engine) && filter(players) {
            tally.add(game.won_by(engine));
        }
    }
    tally
}

impl Standing {
    fn new(results: &Results, engine: usize) -> Self {
        let sides = results.records.iter().flat_map(|game| [&game.black, &game.white]);
        let (moves, seconds) = sides
            .filter(|side| side.engine == engine)
            .fold((0.0, 0.0), |(n, s), side| (n + f64::from(side.moves), s + side.seconds));
        Self {
            name: results.names[engine].clone(),
            tally: tally(results, engine, |_| true),
            as_black: tally(results, engine, |[black, _]| black == engine),
            as_white: tally(results, engine, |[_, white]| white == engine),
            seconds_per_move: (moves > 0.0).then(|| seconds / moves),
        }
    }
}

impl Pairing {
    fn new(results: &Results, first: usize, second: usize) -> Self {
        let tally = tally(results, first, |players| players.contains(&second));
        let names = [first, second].map(|engine| results.names[engine].clone());
        let pairs = (!results.settings.fixed_colors).then(|| {
            let mut pairs = Trials::default();
            trials(&results.records, [first, second], true)
                .for_each(|quarters| pairs.add(quarters));
            pairs
        });
        let efficiency = pairs.map_or(1.0, Trials::efficiency);
        Self { names, tally, pairs, score: tally.score(efficiency), elo: tally.elo(efficiency) }
    }
}

impl fmt::Display for Pairing {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let ([first, second], Wdl { wins, losses, draws }) = (&self.names, self.tally);
        write!(f, "{first} against {second}: {wins} won, {losses} lost")?;
        if draws > 0 {
            write!(f, ", {draws} drawn")?;
        }
        if let (Some(score), Some(elo)) = (self.score, self.elo) {
            let [value, low, high] = [score.value, score.low, score.high].map(|x| 100.0 * x);
            write!(f, "; {value:.1}% ({low:.1} to {high:.1})")?;
            write!(f, "; Elo {:+.0} ({:+.0} to {:+.0})", elo.value, elo.low, elo.high)?;
        }
        Ok(())
    }
}

impl fmt::Display for Report {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        writeln!(f, "{}\n", self.conditions)?;
        let width = self.standings.iter().map(|s| s.name.chars().count()).fold(6, usize::max);
        writeln!(f, "{:width$}    won   lost  drawn  won as B  won as W    s/move", "engine")?;
        let mut standings: Vec<_> = self.standings.iter().collect();
        standings.sort_by(|a, b| b.tally.points().total_cmp(&a.tally.points()));
        for Standing { name, tally, as_black, as_white, seconds_per_move } in standings {
            let Wdl { wins, losses, draws } = tally;
            let [black, white] = [as_black, as_white].map(|t| format!("{}/{}", t.wins, t.games()));
            let pace = seconds_per_move.map_or("-".into(), |seconds| format!("{seconds:.3}"));
            write!(f, "{name:width$} {wins:6} {losses:6} {draws:6}")?;
            writeln!(f, " {black:>9} {white:>9} {pace:>9}")?;
        }
        writeln!(f, "\nScore and Elo, with 95% intervals:")?;
        self.pairings.iter().try_for_each(|pairing| writeln!(f, "  {pairing}"))?;
        if let Some(state) = &self.sprt {
            writeln!(f, "  {state}")?;
        }
        for (heading, games) in [
            ("Forfeits, counted as losses", &self.forfeits),
            ("Counted, but the engines' counts differ", &self.disputed),
            ("Void, not counted", &self.void),
        ] {
            if !games.is_empty() {
                writeln!(f, "\n{heading} ({}):", games.len())?;
                games.iter().try_for_each(|game| writeln!(f, "  {game}"))?;
            }
        }
        Ok(())
    }
}
