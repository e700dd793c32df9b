//! What a network is told besides the position, and how widely its search spreads.

use tengen_board::Color;
use tengen_puct::Profile;

use crate::Capabilities;

/// KataGo's networks were trained up to this.
const MOST_DOUBLINGS: f32 = 3.0;
const MOST_NOISE: f32 = 5.0;

/// What a network is told besides the position, and how its search spreads.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct SearchOptions {
    /// How many doublings of its search a player is taken to have over the other. Unset, it is none,
    /// except for White's moves in a handicap game.
    pub playout_doubling_advantage: Option<f32>,
    /// Who has that advantage. Unset, it is the player for whom the search is made.
    pub advantaged_player: Option<Color>,
    /// Spreads an analysis over more moves.
    pub wide_root_noise: f32,
    /// Whom a human-style network imitates.
    pub(crate) profile: Option<Profile>,
    /// The share of moves that are drawn from the human-style network beside the main one.
    pub human_share: f32,
    /// Whether to counter mirror Go. Unset, moves in a game do, and analysis does not.
    pub anti_mirror: Option<bool>,
}

// Options with a value that is not a number do not pass their check.
impl Eq for SearchOptions {}

impl SearchOptions {
    /// Checks the values.
    ///
    /// # Errors
    /// The name of a value that is out of range, and that range.
    pub fn check(self) -> Result<(), (&'static str, &'static str)> {
        if !self.playout_doubling_advantage.is_none_or(|it| it.abs() <= MOST_DOUBLINGS) {
            Err(("the advantage", "from -3 to 3"))
        } else if !(0.0..=MOST_NOISE).contains(&self.wide_root_noise) {
            Err(("the noise at the root", "from 0 to 5"))
        } else if !(0.0..=1.0).contains(&self.human_share) {
            Err(("the share of human-style moves", "from 0 to 1"))
        } else {
            Ok(())
        }
    }

    /// Sets the profile by its name, or with `None` takes it away.
    ///
    /// # Errors
    /// The names that there are.
    pub fn set_profile(&mut self, name: Option<&str>) -> Result<(), &'static str> {
        self.profile = name.map(str::parse).transpose()?;
        Ok(())
    }

    /// The name of the profile, if one is set.
    pub fn profile(self) -> Option<String> {
        self.profile.map(|profile| profile.to_string())
    }

    /// The same without what affects only a search, and not a policy.
    #[must_use]
    pub fn for_policy(self) -> Self {
        Self { profile: self.profile, ..Self::default() }
    }

    /// The same without the profile.
    #[must_use]
    pub fn without_profile(self) -> Self {
        Self { profile: None, ..self }
    }

    /// The options for a move: one in which the side to move has `doublings`, unless the advantage has been given
    /// to one colour.
    #[must_use]
    pub fn for_move(self, doublings: f32) -> Self {
        let anti_mirror = self.anti_mirror.or(Some(true));
        if self.playout_doubling_advantage.is_some() && self.advantaged_player.is_some() {
            return Self { wide_root_noise: 0.0, anti_mirror, ..self };
        }
        Self { playout_doubling_advantage: Some(doublings), anti_mirror, ..self.for_policy() }
    }

    /// Black's doublings in a search for `player`.
    pub(crate) fn black_advantage(self, player: Color) -> f32 {
        let doublings = self.playout_doubling_advantage.unwrap_or(0.0);
        self.advantaged_player.unwrap_or(player).sign() * doublings
    }

    /// What to tell a user of the parts that have no effect with these networks.
    pub fn warnings(self, network: Option<Capabilities>, has_human: bool) -> Vec<&'static str> {
        let mut warnings = Vec::new();
        if self.profile.is_some() && !has_human && !network.is_some_and(|it| it.is_human_style) {
            warnings.push(
                "humanSLProfile needs a human-style network: run `tengen networks install human`",
            );
        }
        if self.playout_doubling_advantage.is_some_and(|doublings| doublings != 0.0)
            && network.is_none()
        {
            warnings.push("playoutDoublingAdvantage has no effect on playouts");
        }
        if self.wide_root_noise > 0.0 && network.is_none() {
            warnings.push("wideRootNoise has no effect on playouts");
        }
        warnings
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_advantage_that_names_its_player_stays_with_that_player() {
        let of_black = |options: SearchOptions| Color::BOTH.map(|it| options.black_advantage(it));
        let unnamed =
            SearchOptions { playout_doubling_advantage: Some(2.0), ..SearchOptions::default() };
        let whites = SearchOptions { advantaged_player: Some(Color::White), ..unnamed };
        assert_eq!(of_black(unnamed), [2.0, -2.0]);
        assert_eq!(of_black(whites), [-2.0, -2.0]);
        // Pondering searches for the opponent, and so turns the sign.
        assert_eq!(of_black(unnamed.for_move(-2.0)), [-2.0, 2.0]);
        assert_eq!(of_black(whites.for_move(-2.0)), [-2.0, -2.0]);
        // What White assumes in a handicap game is White's, whoever is named.
        let assumed =
            SearchOptions { advantaged_player: Some(Color::Black), ..SearchOptions::default() };
        assert_eq!(of_black(assumed.for_move(1.0))[1], -1.0);
    }
}
