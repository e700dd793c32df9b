//! Numbers and results as they are said to the player.

use tengen_board::{Color, Move, Size};
use tengen_game::{Count, Game, Outcome};

/// To a tenth, as in `1 point` and `2.5 points`.
pub(crate) fn points(amount: f32) -> String {
    let rounded = (10.0 * amount).round() / 10.0;
    format!("{rounded} point{}", if rounded == 1.0 { "" } else { "s" })
}

/// The player's lead, as in `you are 3 points behind`.
pub(crate) fn lead(lead: f32) -> String {
    match lead {
        0.05.. => format!("you are {} ahead", points(lead)),
        ..=-0.05 => format!("you are {} behind", points(-lead)),
        _ => "the game is even".into(),
    }
}

pub(crate) fn line(size: Size, moves: &[Move]) -> String {
    moves.iter().map(|&mv| size.vertex(mv).to_string()).collect::<Vec<_>>().join(" ")
}

pub(crate) fn count(game: &Game, count: &Count) -> String {
    let [black, white] = Color::BOTH.map(|color| count.points(color));
    format!("Black has {}, White {white} {:+}.", points(black as f32), game.white_bonus())
}

pub(crate) fn result(result: Outcome, human: Color) -> String {
    let winner = match result.winner() {
        Some(color) if color == human => "You win",
        Some(_) => "Tengen wins",
        None if result == Outcome::Draw => return "The game is a draw.".into(),
        None => return "The game has no result.".into(),
    };
    let how = match result {
        Outcome::Points(_, 1.0) => "by 1 point".into(),
        Outcome::Points(_, margin) => format!("by {margin} points"),
        Outcome::Time(_) => "on time".into(),
        _ => "by resignation".into(),
    };
    format!("{winner} {how} ({result}).")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn numbers_are_said_as_people_say_them() {
        assert_eq!(
            [1.04, -0.5, 0.04].map(lead),
            ["you are 1 point ahead", "you are 0.5 points behind", "the game is even"]
        );
        assert_eq!(
            result(Outcome::Points(Color::Black, 1.0), Color::Black),
            "You win by 1 point (B+1)."
        );
    }
}
