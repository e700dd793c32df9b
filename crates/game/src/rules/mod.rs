//! Rule sets, as data.

mod katago;
mod named;

use std::{fmt, str::FromStr};

use tengen_board::Color;

/// What a player's points are.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Scoring {
    /// Living stones and the points that they surround.
    Area,
    /// Surrounded points and prisoners.
    Territory,
}

/// Which repetitions are forbidden.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum KoRule {
    /// Only retaking a ko at once.
    Simple,
    /// Any earlier arrangement of stones.
    Positional,
    /// Any earlier arrangement of stones with the same player to move.
    Situational,
}

/// Which surrounded points do not count.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Tax {
    /// All of them count.
    None,
    /// Those of groups in seki do not.
    Seki,
    /// Neither those in seki, nor two of every other group.
    All,
}

/// What White gets for Black's handicap stones, on top of komi.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Compensation {
    /// Nothing.
    None,
    /// A point for every stone.
    EveryStone,
    /// A point for every stone but the first.
    AllButOne,
}

/// How a game ends when simple ko allows a cycle, such as a triple ko, and nobody leaves it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum LongCycle {
    /// In a draw.
    Draw,
    /// Without a result.
    NoResult,
}

/// A rule set. The default is [`Rules::CHINESE`].
///
/// It parses from a name in any case and spelling, or from one of KataGo's descriptions, and
/// displays as its name or, if it has none, as KataGo's JSON object.
///
/// ```
/// use tengen_game::Rules;
///
/// assert_eq!("New Zealand".parse(), Ok(Rules::NEW_ZEALAND));
/// assert_eq!(r#"{"scoring":"TERRITORY"}"#.parse(), Ok(Rules::JAPANESE));
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Rules {
    /// What is counted.
    pub scoring: Scoring,
    /// Which repetitions are forbidden.
    pub ko: KoRule,
    /// Whether "sending two to return one" is forbidden even though the ko rule allows it.
    pub bans_sending_two: bool,
    /// Whether a move may remove its own chain.
    pub suicide: bool,
    /// Which surrounded points do not count.
    pub tax: Tax,
    /// What White gets for handicap stones.
    pub compensation: Compensation,
    /// The komi of an even game, until one is set.
    pub default_komi: f32,
    /// How a cycle that nobody leaves ends the game.
    pub long_cycle: LongCycle,
    /// Who wins a level count. With `None` it is a draw.
    pub ties_go_to: Option<Color>,
    /// Whether every stone left on the board counts as alive, so that dead ones must be captured.
    pub all_stones_alive: bool,
    /// Whether a game traditionally opens with [`Game::place_diagonal_stones`].
    ///
    /// [`Game::place_diagonal_stones`]: crate::Game::place_diagonal_stones
    pub diagonal_opening: bool,
}

/// Why a description of rules was refused.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum RulesError {
    /// No rule set has this name.
    #[error("unknown rules \"{0}\"; known are {known}", known = named::list())]
    UnknownName(String),
    /// The text starts like a JSON object but is not one.
    #[error("the rules are not a JSON object: {0}")]
    Json(String),
    /// An option, or this value of it, is not supported.
    #[error("unsupported rules option {option}: {value}")]
    Unsupported {
        /// The option's name.
        option: String,
        /// The value that was asked for.
        value: String,
    },
}

impl Rules {
    /// The komi of a handicap game, until one is set: half a point to break ties, except under
    /// rules whose even games can be drawn.
    pub fn default_handicap_komi(&self) -> f32 {
        let allows_draws = self.default_komi.fract() == 0.0 && self.ties_go_to.is_none();
        if allows_draws { 0.0 } else { 0.5 }
    }

    /// The points that White gets for a handicap of `stones`.
    pub(crate) fn compensation_for(&self, stones: usize) -> usize {
        match self.compensation {
            _ if stones < 2 => 0,
            Compensation::None => 0,
            Compensation::EveryStone => stones,
            Compensation::AllButOne => stones - 1,
        }
    }
}

impl Default for Rules {
    fn default() -> Self {
        Self::CHINESE
    }
}

impl FromStr for Rules {
    type Err = RulesError;

    fn from_str(text: &str) -> Result<Self, RulesError> {
        let text = text.trim();
        if text.starts_with('{') {
            return katago::from_json(text);
        }
        named::find(text)
            .map(Ok)
            .or_else(|| katago::from_compact(text))
            .unwrap_or_else(|| Err(RulesError::UnknownName(text.to_owned())))
    }
}

impl fmt::Display for Rules {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self.name() {
            Some(name) => f.write_str(name),
            None => f.write_str(&self.to_json()),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn handicap_games_have_half_a_point_unless_the_rules_like_draws() {
        for name in Rules::names() {
            let expected =
                if ["new-zealand", "ancient-chinese"].contains(&name) { 0.0 } else { 0.5 };
            assert_eq!(name.parse::<Rules>().unwrap().default_handicap_komi(), expected, "{name}");
        }
    }

    #[test]
    fn a_handicap_of_one_is_not_compensated() {
        assert_eq!([0, 1, 2, 9].map(|n| Rules::CHINESE.compensation_for(n)), [0, 0, 2, 9]);
        assert_eq!([0, 1, 2, 9].map(|n| Rules::AGA.compensation_for(n)), [0, 0, 1, 8]);
        assert_eq!(Rules::JAPANESE.compensation_for(9), 0);
    }
}
