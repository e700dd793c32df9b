//! Leaning a network's search: towards a weaker opponent, more moves, or the moves of people.

use tengen_board::Color;
use tengen_game::Game;
use tengen_net::Header;
use tengen_puct::Profile;

use crate::Network;

/// KataGo's networks were trained up to this.
const MOST_DOUBLINGS: f32 = 3.0;
const MOST_NOISE: f32 = 5.0;
/// What White assumes of a player who takes stones on 19x19, for each after the first.
const DOUBLINGS_A_STONE: f32 = 0.625;
const MOST_ASSUMED: f32 = 2.75;
const STEP: f32 = 0.125;
/// White assumes as much as keeps the win rate here, where it still tells moves apart.
const HOPEFUL: [f32; 2] = [0.05, 0.25];

/// What a network is told besides the position, and how its search spreads.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Slant {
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
}

// A slant that is not a number does not pass its check.
impl Eq for Slant {}

impl Slant {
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

    /// The same without what leans only a search, and not a policy.
    #[must_use]
    pub fn for_policy(self) -> Self {
        Self { profile: self.profile, ..Self::default() }
    }

    /// The same without the profile.
    #[must_use]
    pub fn without_profile(self) -> Self {
        Self { profile: None, ..self }
    }

    /// For a search in which the side to move has `doublings`, unless the advantage has been given
    /// to one colour.
    pub(crate) fn for_move(self, doublings: f32) -> Self {
        if self.playout_doubling_advantage.is_some() && self.advantaged_player.is_some() {
            return Self { wide_root_noise: 0.0, ..self };
        }
        Self { playout_doubling_advantage: Some(doublings), ..self.for_policy() }
    }

    /// Black's doublings, as far as this network can be told of them, in a search for `player`.
    pub(crate) fn black_advantage(self, network: &Header, player: Color) -> f32 {
        match self.playout_doubling_advantage {
            Some(doublings) if knows_advantage(network) => {
                self.advantaged_player.unwrap_or(player).sign() * doublings
            }
            _ => 0.0,
        }
    }

    /// What to tell a user of the parts that have no effect with these networks.
    pub(crate) fn warnings(self, network: Option<&Network>, has_human: bool) -> Vec<&'static str> {
        let mut warnings = Vec::new();
        if self.profile.is_some() && !has_human && !network.is_some_and(Network::is_human_style) {
            warnings.push(
                "humanSLProfile needs a human-style network: run `tengen networks install human`",
            );
        }
        if self.playout_doubling_advantage.is_some_and(|doublings| doublings != 0.0)
            && !network.is_some_and(|network| knows_advantage(network.weights().header()))
        {
            warnings.push("playoutDoublingAdvantage has an effect only on KataGo's networks");
        }
        if self.wide_root_noise > 0.0 && network.is_none() {
            warnings.push("wideRootNoise has no effect on playouts");
        }
        warnings
    }
}

/// Those of Tengen's networks that are of version 8 were never shown an advantage.
fn knows_advantage(network: &Header) -> bool {
    network.version > 8 || !network.name.starts_with("tengen-")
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
    fn an_advantage_that_names_its_player_stays_with_that_player() {
        let file = tengen_net::tiny::network(14, tengen_net::tiny::Encoding::Binary);
        let network = Network::from_bytes(&file).unwrap();
        let of_black = |slant: Slant| {
            Color::BOTH.map(|player| slant.black_advantage(network.weights().header(), player))
        };
        let unnamed = Slant { playout_doubling_advantage: Some(2.0), ..Slant::default() };
        let whites = Slant { advantaged_player: Some(Color::White), ..unnamed };
        assert_eq!(of_black(unnamed), [2.0, -2.0]);
        assert_eq!(of_black(whites), [-2.0, -2.0]);
        // Pondering searches for the opponent, and so turns the sign.
        assert_eq!(of_black(unnamed.for_move(-2.0)), [-2.0, 2.0]);
        assert_eq!(of_black(whites.for_move(-2.0)), [-2.0, -2.0]);
        // What White assumes in a handicap game is White's, whoever is named.
        let assumed = Slant { advantaged_player: Some(Color::Black), ..Slant::default() };
        assert_eq!(of_black(assumed.for_move(1.0))[1], -1.0);
    }
}
