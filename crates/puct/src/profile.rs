//! Whom a human-style network imitates: KataGo's `humanSLProfile`, and the metadata that it means.

use std::f64::consts::TAU;
use std::fmt;
use std::str::FromStr;

use tengen_board::{Color, Size};
use tengen_net::METADATA;

/// Where each group of inputs begins. The side to move comes before its opponent.
const IS_HUMAN: usize = 0;
const RANKS: usize = 6;
const RANK_STEPS: usize = 34;
const IS_UNRATED: usize = 74;
const UNKNOWN_CLOCK: usize = 75;
const BYO_YOMI: usize = 79;
const TIMES: usize = 82;
const AREA: usize = 86;
const DATE: usize = 87;
const SOURCE: usize = 151;
/// The periods of the waves that spell a date run from a week to 80,000 weeks.
const WAVES: usize = 32;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Profile {
    /// On KGS, in 2020 or before AlphaZero changed the openings. Ranks count down from 9 dan as 1.
    Amateurs {
        black: u8,
        white: u8,
        is_before_alpha_zero: bool,
    },
    Professionals {
        year: u16,
    },
}

impl Default for Profile {
    fn default() -> Self {
        Self::Amateurs { black: 1, white: 1, is_before_alpha_zero: false }
    }
}

impl Profile {
    pub fn metadata(self, to_move: Color, size: Size) -> [f32; METADATA] {
        let mut inputs = [0.0; METADATA];
        let (mut ranks, day, source, [main, period, periods]) = match self {
            Self::Amateurs { black, white, is_before_alpha_zero } => {
                (inputs[IS_UNRATED], inputs[BYO_YOMI]) = (0.5, 1.0);
                // The first of September 2016, or of March 2020.
                let day = if is_before_alpha_zero { 17_045 } else { 18_322 };
                ([black, white], day, 2, [1200.0, 30.0, 5.0])
            }
            Self::Professionals { year } => {
                inputs[UNKNOWN_CLOCK] = 1.0;
                ([1, 1], first_of_june(year.into()), if year <= 2020 { 5 } else { 6 }, [0f32; 3])
            }
        };
        if to_move == Color::White {
            ranks.reverse();
        }
        inputs[IS_HUMAN..][..2].fill(1.0);
        for (player, rank) in ranks.into_iter().enumerate() {
            inputs[RANKS + player * RANK_STEPS..][..rank.into()].fill(1.0);
        }
        inputs[TIMES..AREA].copy_from_slice(&[
            0.4 * ((main + 60.0).ln() - 6.5),
            0.3 * ((period + 1.0).ln() - 3.0),
            0.5 * ((periods + 2.0).ln() - 1.5),
            0.25 * (2f32.ln() - 1.5),
        ]);
        inputs[AREA] = 0.5 * (size.area() as f32 / 361.0).ln();
        for (number, wave) in inputs[DATE..SOURCE].chunks_mut(2).enumerate() {
            let days = 7.0 * 80_000f64.powf(number as f64 / (WAVES - 1) as f64);
            let (sin, cos) = (TAU * f64::from(day) / days).sin_cos();
            wave.copy_from_slice(&[cos as f32, sin as f32]);
        }
        inputs[SOURCE + source] = 1.0;
        inputs
    }
}

/// In days since 1970 began.
fn first_of_june(year: i32) -> i32 {
    let days = |year: i32| 365 * year + year / 4 - year / 100 + year / 400;
    days(year) - days(1970) + 151
}

fn rank_name(rank: u8) -> String {
    if rank <= 9 { format!("{}d", 10 - rank) } else { format!("{}k", rank - 9) }
}

impl FromStr for Profile {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let rank = |name: &str| (1..=29).find(|&rank| rank_name(rank) == name);
        let profile = text.split_once('_').and_then(|(kind, rest)| match kind {
            "rank" | "preaz" => {
                let (black, white) = rest.split_once('_').unwrap_or((rest, rest));
                let is_before_alpha_zero = kind == "preaz";
                Some(Self::Amateurs {
                    black: rank(black)?,
                    white: rank(white)?,
                    is_before_alpha_zero,
                })
            }
            "proyear" => {
                let year = rest.parse().ok().filter(|year| (1800..=2023).contains(year))?;
                Some(Self::Professionals { year })
            }
            _ => None,
        });
        profile.ok_or("rank_20k to rank_9d, preaz_20k to preaz_9d, or proyear_1800 to proyear_2023")
    }
}

impl fmt::Display for Profile {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match *self {
            Self::Amateurs { black, white, is_before_alpha_zero } => {
                let kind = if is_before_alpha_zero { "preaz" } else { "rank" };
                write!(f, "{kind}_{}", rank_name(black))?;
                if black == white { Ok(()) } else { write!(f, "_{}", rank_name(white)) }
            }
            Self::Professionals { year } => write!(f, "proyear_{year}"),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn names_are_read_back_and_others_refused() {
        for name in ["rank_20k", "rank_1k_1d", "preaz_9d", "proyear_1800", "proyear_2023"] {
            assert_eq!(name.parse::<Profile>().unwrap().to_string(), name);
        }
        for name in ["rank_21k", "rank_10d", "rank_", "rank_1k_2k_3k", "proyear_2024", "5k"] {
            assert!(name.parse::<Profile>().is_err(), "{name}");
        }
    }

    #[test]
    fn dates_follow_the_calendar() {
        assert_eq!([1800, 1970, 2000, 2023].map(first_of_june), [-61_940, 151, 11_109, 19_509]);
    }
}
