//! How a game ended.

use std::{fmt, str::FromStr};

use tengen_board::Color;

use crate::LongCycle;

/// The result of a game. It parses and displays as SGF's `RE` and GTP's `final_score` spell it.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub enum Outcome {
    /// A win by this many points: `B+3.5`.
    Points(Color, f32),
    /// A win by resignation: `B+R`.
    Resignation(Color),
    /// A win on time: `B+T`.
    Time(Color),
    /// A win by forfeit: `B+F`.
    Forfeit(Color),
    /// A win for no stated reason: `B+`.
    Win(Color),
    /// A draw: `0`.
    Draw,
    /// No result: `Void`.
    NoResult,
}

/// A text that states no result.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("not a result such as B+3.5, W+R or 0")]
#[non_exhaustive]
pub struct InvalidOutcome;

impl Outcome {
    /// Who won, if anybody did.
    pub fn winner(self) -> Option<Color> {
        match self {
            Self::Points(color, _)
            | Self::Resignation(color)
            | Self::Time(color)
            | Self::Forfeit(color)
            | Self::Win(color) => Some(color),
            Self::Draw | Self::NoResult => None,
        }
    }
}

impl From<LongCycle> for Outcome {
    fn from(cycle: LongCycle) -> Self {
        match cycle {
            LongCycle::Draw => Self::Draw,
            LongCycle::NoResult => Self::NoResult,
        }
    }
}

impl fmt::Display for Outcome {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self.winner() {
            Some(Color::Black) => f.write_str("B+")?,
            Some(Color::White) => f.write_str("W+")?,
            None => {}
        }
        match self {
            // A komi such as 6.1 has no exact binary form, and the error must not show.
            Self::Points(_, points) => write!(f, "{}", (f64::from(*points) * 1e3).round() / 1e3),
            Self::Resignation(_) => f.write_str("R"),
            Self::Time(_) => f.write_str("T"),
            Self::Forfeit(_) => f.write_str("F"),
            Self::Win(_) => Ok(()),
            Self::Draw => f.write_str("0"),
            Self::NoResult => f.write_str("Void"),
        }
    }
}

impl FromStr for Outcome {
    type Err = InvalidOutcome;

    fn from_str(text: &str) -> Result<Self, InvalidOutcome> {
        let text = text.trim().to_ascii_lowercase();
        let (winner, how) = text.split_once('+').unwrap_or((&text, ""));
        let winner = match winner.trim() {
            "0" | "draw" | "jigo" => return Ok(Self::Draw),
            "void" => return Ok(Self::NoResult),
            "b" | "black" => Color::Black,
            "w" | "white" => Color::White,
            _ => return Err(InvalidOutcome),
        };
        Ok(match how.trim() {
            "r" | "res" | "resign" | "resignation" => Self::Resignation(winner),
            "t" | "time" => Self::Time(winner),
            "f" | "forfeit" => Self::Forfeit(winner),
            points => match points.replace(',', ".").parse::<f32>() {
                Ok(points) if points.is_finite() && points >= 0.0 => Self::Points(winner, points),
                _ => Self::Win(winner),
            },
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn spellings_survive_a_round_trip() {
        for text in ["B+3.5", "W+31", "W+R", "B+T", "B+F", "W+", "0", "Void"] {
            assert_eq!(text.parse::<Outcome>().unwrap().to_string(), text);
        }
        assert_eq!("w+Resign".parse(), Ok(Outcome::Resignation(Color::White)));
        assert_eq!("?".parse::<Outcome>(), Err(InvalidOutcome));
        assert_eq!(Outcome::Points(Color::Black, 7.0 - 6.1).to_string(), "B+0.9");
    }
}
