//! KataGo's dynamic playout doubling advantage: White, giving a handicap, assumes a weaker opponent.

use tengen_board::Color;
use tengen_game::Game;

/// What White assumes of a player who takes stones on 19x19, for each after the first.
const DOUBLINGS_A_STONE: f32 = 0.625;
const MOST_ASSUMED: f32 = 2.75;
const STEP: f32 = 0.125;
/// White assumes as much as keeps the win rate here, where it still tells moves apart.
const HOPEFUL: [f32; 2] = [0.05, 0.25];

/// The advantage that White assumes in a handicap game, and gives up while catching up.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct DynamicAdvantage {
    given_up: f32,
}

impl DynamicAdvantage {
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
        let (mut game, mut advantage) = (Game::new(Size::STANDARD), DynamicAdvantage::default());
        assert_eq!(advantage.doublings(&game, Color::White), 0.0);
        game.place_fixed_handicap(3).unwrap();
        assert_eq!(advantage.doublings(&game, Color::Black), 0.0);
        for (win_rate, moves, left) in
            [(0.0, 5, 1.25), (0.5, 2, 1.0), (0.1, 9, 1.0), (0.9, 50, 0.0), (0.0, 1, 0.125)]
        {
            (0..moves).for_each(|_| advantage.follow(&game, Color::White, win_rate));
            assert_eq!(advantage.doublings(&game, Color::White), left);
        }
    }
}
