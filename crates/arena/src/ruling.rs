//! How a game came out and why, and what to make of the engines' counts.

use tengen_board::{ByColor, Color};
use tengen_game::Outcome;

use crate::Termination;

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Ruling {
    pub outcome: Outcome,
    pub note: Option<String>,
}

impl Ruling {
    pub fn noted(outcome: Outcome, note: impl Into<String>) -> Self {
        Self { outcome, note: Some(note.into()) }
    }

    pub fn forfeit(loser: Color, deed: impl std::fmt::Display) -> Self {
        Self::noted(Outcome::Forfeit(loser.opponent()), format!("{loser} {deed}"))
    }

    pub fn void(note: impl Into<String>) -> Self {
        Self::noted(Outcome::NoResult, note)
    }

    /// Without a referee a count stands unless the other player names another winner.
    pub fn from_counts(counts: ByColor<Option<&str>>) -> Self {
        let said = ByColor::from_fn(|color| counts[color].unwrap_or("nothing"));
        let outcome = match (read_count(said.black), read_count(said.white)) {
            (Some(black), Some(white)) if black == white => return black.into(),
            (Some(black), Some(white)) if black.winner() == white.winner() => {
                black.winner().map_or(Outcome::Draw, Outcome::Win)
            }
            (Some(only), None) | (None, Some(only)) => only,
            _ => Outcome::NoResult,
        };
        Self::noted(outcome, format!("Black counts {}, White counts {}", said.black, said.white))
    }

    pub fn ending(&self) -> Termination {
        match self.outcome {
            Outcome::Resignation(_) => Termination::Resignation,
            Outcome::Time(_) => Termination::Time,
            Outcome::Forfeit(_) => Termination::Forfeit,
            Outcome::NoResult => Termination::Void,
            _ => Termination::Count,
        }
    }
}

impl From<Outcome> for Ruling {
    fn from(outcome: Outcome) -> Self {
        Self { outcome, note: None }
    }
}

/// Reads a reply to `final_score`, so that `w+7.0` and `W+7` come out the same.
pub(crate) fn read_count(text: &str) -> Option<Outcome> {
    match text.split_whitespace().next()?.parse().ok()? {
        Outcome::Points(_, 0.0) => Some(Outcome::Draw),
        count @ (Outcome::Points(..) | Outcome::Win(_) | Outcome::Draw) => Some(count),
        _ => None,
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn settle(black: &str, white: &str) -> (String, bool) {
        let ruling = Ruling::from_counts(ByColor { black: Some(black), white: Some(white) });
        (ruling.outcome.to_string(), ruling.note.is_some())
    }

    #[test]
    fn spelling_is_no_disagreement() {
        assert_eq!(settle("w+7.0", "W+7"), ("W+7".into(), false));
        assert_eq!(settle("0", "B+0.0"), ("0".into(), false));
    }

    #[test]
    fn any_other_difference_is_flagged() {
        assert_eq!(settle("B+1.5", "B+3.5"), ("B+".into(), true));
        assert_eq!(settle("B+1.5", "no idea"), ("B+1.5".into(), true));
        assert_eq!(settle("B+1.5", "W+0.5"), ("Void".into(), true));
        assert_eq!(settle("B+1", "0"), ("Void".into(), true));
        assert_eq!(settle("", "no idea"), ("Void".into(), true));
    }
}
