//! Leaning a network's search: towards a weaker opponent, more moves, or the moves of people.

use tengen_board::Color;
use tengen_game::Game;
use tengen_puct::Profile;

/// KataGo's networks were trained up to this.
const MOST_DOUBLINGS: f32 = 3.0;
const MOST_NOISE: f32 = 5.0;
/// What White assumes of a player who takes stones on 19x19, for each after the first.
const DOUBLINGS_A_STONE: f32 = 0.625;
const MOST_ASSUMED: f32 = 2.75;
const STEP: f32 = 0.125;
/// White assumes as much as keeps the win rate here, where it still tells moves apart.
const HOPEFUL: [f32; 2] = [0.05, 0.25];

/// KataGo's settings of these names.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Slant {
    /// How many doublings of its search the side to move is taken to have over its opponent. Unset,
    /// it is none, except for White's moves in a handicap game.
    pub playout_doubling_advantage: Option<f32>,
    /// Spreads an analysis over more moves.
    pub wide_root_noise: f32,
    /// Whom a human-style network imitates.
    pub(crate) profile: Option<Profile>,
    /// The share of moves that are drawn from the human-style network beside the main one.
    pub human_share: f32,
}

// A slant that is not a number does not pass its check.
impl Eq for Slant {}

impl Slant {
    /// # Errors
    /// The name of a value that is out of range, and that range.
    pub fn check(self) -> Result<(), (&'static str, &'static str)> {
        if !self.playout_doubling_advantage.is_none_or(|it| it.abs() <= MOST_DOUBLINGS) {
            Err(("playoutDoublingAdvantage", "from -3 to 3"))
        } else if !(0.0..=MOST_NOISE).contains(&self.wide_root_noise) {
            Err(("wideRootNoise", "from 0 to 5"))
        } else if !(0.0..=1.0).contains(&self.human_share) {
            Err(("humanSLChosenMoveProp", "from 0 to 1"))
        } else {
            Ok(())
        }
    }

    /// Applies a setting of KataGo's, if it is one of these.
    ///
    /// # Errors
    /// What was expected, if the value does not fit.
    pub fn set(&mut self, key: &str, value: &str) -> Result<(), String> {
        let (number, mut new) = (value.parse().unwrap_or(f32::NAN), *self);
        match key {
            "playoutDoublingAdvantage" => new.playout_doubling_advantage = Some(number),
            "wideRootNoise" | "analysisWideRootNoise" => new.wide_root_noise = number,
            "humanSLChosenMoveProp" => new.human_share = number,
            "humanSLProfile" if ["", "_", "\"\""].contains(&value) => new.profile = None,
            "humanSLProfile" => {
                let refusal = |names| format!("{key} must be {names}, not {value}");
                new.profile = Some(value.parse().map_err(refusal)?);
            }
            _ => {}
        }
        new.check().map_err(|(_, range)| format!("{key} must be {range}, not {value}"))?;
        *self = new;
        Ok(())
    }

    /// The name of the profile, if one is set.
    pub fn profile(self) -> Option<String> {
        self.profile.map(|profile| profile.to_string())
    }

    /// The same without what leans only a search, and not a policy.
    #[must_use]
    pub fn for_policy(self) -> Self {
        Self { profile: self.profile, ..Self::default() }
    }

    pub(crate) fn for_move(self, doublings: f32) -> Self {
        Self { playout_doubling_advantage: Some(doublings), ..self.for_policy() }
    }
}

/// The advantage that White assumes in a handicap game, and gives up while catching up.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Assumption {
    given_up: f32,
}

impl Assumption {
    pub fn doublings(self, game: &Game, color: Color) -> f32 {
        (most(game, color) - self.given_up).max(0.0)
    }

    /// Follows the search for a move of `color`.
    pub fn follow(&mut self, game: &Game, color: Color, win_rate: f32) {
        let [least, enough] = HOPEFUL;
        let step = STEP * (f32::from(win_rate > enough) - f32::from(win_rate < least));
        if color == Color::White {
            self.given_up = (self.given_up + step).clamp(0.0, most(game, color));
        }
    }
}

fn most(game: &Game, color: Color) -> f32 {
    let stones = if color == Color::White { game.inferred_handicap().saturating_sub(1) } else { 0 };
    // A stone is worth more on a smaller board.
    let worth = (361.0 / game.size().area() as f32).sqrt();
    (DOUBLINGS_A_STONE * stones as f32 * worth).min(MOST_ASSUMED)
}

#[cfg(test)]
mod tests {
    use tengen_board::Size;

    use super::*;

    #[test]
    fn white_assumes_an_advantage_only_until_it_has_caught_up() {
        let (mut game, mut assumption) = (Game::new(Size::STANDARD), Assumption::default());
        assert_eq!(assumption.doublings(&game, Color::White), 0.0);
        game.place_fixed_handicap(3).unwrap();
        assert_eq!(assumption.doublings(&game, Color::Black), 0.0);
        for (win_rate, moves, left) in
            [(0.0, 5, 1.25), (0.5, 2, 1.0), (0.1, 9, 1.0), (0.9, 50, 0.0), (0.0, 1, 0.125)]
        {
            (0..moves).for_each(|_| assumption.follow(&game, Color::White, win_rate));
            assert_eq!(assumption.doublings(&game, Color::White), left);
        }
    }

    #[test]
    fn a_bad_value_is_named_and_changes_nothing() {
        let mut slant = Slant::default();
        for value in ["3.5", "nan", "much"] {
            let error = slant.set("playoutDoublingAdvantage", value).unwrap_err();
            assert_eq!(
                error,
                format!("playoutDoublingAdvantage must be from -3 to 3, not {value}")
            );
        }
        assert!(slant.set("wideRootNoise", "-1").is_err() && slant.set("other", "x").is_ok());
        assert_eq!(slant, Slant::default());
    }
}
