//! What a match is. Games count together only if all of this is the same.

use std::fmt;

use serde::{Deserialize, Serialize};
use serde_with::{As, DisplayFromStr};
use tengen_board::{Point, Size};
use tengen_game::{Game, Rules};

use crate::opening::Openings;
use crate::{Error, TimeLimit};

/// Keeps the numbers of the games within bounds.
const MOST_ENGINES: usize = 64;

/// The players and the conditions of a match.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Settings {
    /// The players' command lines. Every two of them meet.
    pub engines: Vec<String>,
    /// The command line of an engine that counts the games. Without one the players do.
    pub referee: Option<String>,
    /// The board's columns.
    pub width: usize,
    /// The board's rows.
    pub height: usize,
    /// The rules that decide which moves are legal.
    #[serde(with = "As::<DisplayFromStr>")]
    pub rules: Rules,
    /// White's compensation.
    pub komi: f32,
    /// Stones on the star points for whoever has Black; 0 for none.
    pub handicap: usize,
    /// Whether the earlier of two engines has Black in every game.
    #[serde(default)]
    pub fixed_colors: bool,
    /// Each side's time, if it is limited.
    #[serde(with = "As::<Option<DisplayFromStr>>")]
    pub clock: Option<TimeLimit>,
    /// Seconds of every move that the clock does not see.
    pub grace: f32,
    /// How many moves of each game are drawn by lot; an even number.
    pub opening_moves: usize,
    /// Decides the openings.
    pub seed: u64,
    /// A game that is still going after this many moves is void.
    pub max_moves: usize,
}

impl Settings {
    /// An even, untimed match with what is usual for this board and these rules.
    pub fn new(engines: Vec<String>, size: Size, rules: Rules) -> Self {
        Self {
            engines,
            referee: None,
            width: size.width(),
            height: size.height(),
            rules,
            komi: rules.default_komi,
            handicap: 0,
            fixed_colors: false,
            clock: None,
            grace: 0.0,
            opening_moves: if size.area() > 100 { 4 } else { 2 },
            seed: 1,
            max_moves: (3 * size.area()).max(200),
        }
    }

    /// The position that every game starts from, or why there can be no such match.
    pub(crate) fn starting_game(&self) -> Result<Game, Error> {
        let require = |holds: bool, problem: &str| {
            if holds { Ok(()) } else { Err(Error::Settings(problem.to_owned())) }
        };
        require(self.engines.len() >= 2, "a match needs at least two engines")?;
        require(self.engines.len() <= MOST_ENGINES, "a match takes at most 64 engines")?;
        require(
            self.opening_moves.is_multiple_of(2),
            "a fair opening has an even number of moves",
        )?;
        require(self.max_moves > self.opening_moves, "the move cap must lie beyond the opening")?;
        require((0.0..=3600.0).contains(&self.grace), "the grace must be from 0 to 3600 seconds")?;

        let size = Size::new(self.width, self.height).map_err(invalid)?;
        let mut game = Game::new(size);
        game.set_rules(self.rules);
        game.set_komi(self.komi).map_err(invalid)?;
        if self.handicap > 0 {
            game.place_fixed_handicap(self.handicap).map_err(|_| {
                invalid(match game.max_fixed_handicap() {
                    0 => format!("{size} has no star points for a handicap"),
                    most => format!("a handicap on {size} is from 2 to {most} stones"),
                })
            })?;
        }
        Ok(game)
    }

    pub(crate) fn openings(&self, start: &Game) -> Openings {
        Openings::new(start.size(), stones(start), self.opening_moves, self.seed)
    }
}

/// The stones of a starting position, which are Black's handicap.
pub(crate) fn stones(start: &Game) -> Vec<Point> {
    start.size().points().filter(|&point| start.board().stone(point).is_some()).collect()
}

fn invalid(problem: impl ToString) -> Error {
    Error::Settings(problem.to_string())
}

impl fmt::Display for Settings {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { width, height, rules, komi, handicap, .. } = self;
        write!(f, "{width}x{height}, {rules} rules, komi {komi}")?;
        if *handicap > 0 {
            write!(f, ", handicap {handicap}")?;
        }
        if self.fixed_colors {
            write!(f, ", fixed colours")?;
        }
        self.clock.iter().try_for_each(|clock| write!(f, ", clock {clock}"))?;
        match &self.referee {
            Some(referee) => write!(f, ", counted by `{referee}`"),
            None => write!(f, ", no referee"),
        }
    }
}
