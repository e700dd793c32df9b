//! Which games there are. The numbering does not depend on how many are played, nor where, so a
//! match can be continued and split.

use std::str::FromStr;

use tengen_board::{ByColor, Point};

use crate::Error;

/// One of several equal parts of a match. Both games of an opening fall in the same part.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Shard {
    index: u32,
    count: u32,
}

impl Shard {
    /// The undivided match.
    pub const WHOLE: Self = Self { index: 1, count: 1 };

    pub(crate) fn holds(self, number: u32) -> bool {
        (number - 1) / 2 % self.count == self.index - 1
    }
}

impl FromStr for Shard {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        text.split_once('/')
            .and_then(|(i, n)| Some(Self { index: i.parse().ok()?, count: n.parse().ok()? }))
            .filter(|shard| (1..=shard.count).contains(&shard.index))
            .ok_or_else(|| Error::Settings("expected I/N with I from 1 to N, such as 2/4".into()))
    }
}

/// A game that is to be played.
#[derive(Clone, Debug)]
pub(crate) struct Fixture {
    pub number: u32,
    pub engines: ByColor<usize>,
    pub opening: Vec<Point>,
}

/// Every two of `engines`, the earlier one first.
pub(crate) fn pairings(engines: usize) -> impl Iterator<Item = (usize, usize)> {
    (0..engines).flat_map(move |first| (first + 1..engines).map(move |second| (first, second)))
}

/// `games` games for each pairing, in rounds: in a round every pairing plays the same opening
/// with both colours. With `fixed_colors` the earlier engine keeps Black, and plays two openings.
pub(crate) fn fixtures(
    engines: usize,
    games: u32,
    fixed_colors: bool,
    mut openings: impl Iterator<Item = Vec<Point>>,
) -> impl Iterator<Item = Fixture> {
    let games_a_round = 2 * pairings(engines).count() as u32;
    let rounds = std::iter::from_fn(move || {
        let first = openings.next()?;
        let second = if fixed_colors { openings.next()? } else { first.clone() };
        Some([first, second])
    });
    (0..games.div_ceil(2)).zip(rounds).flat_map(move |(round, openings)| {
        pairings(engines)
            .flat_map(move |(a, b)| [(a, b), if fixed_colors { (a, b) } else { (b, a) }])
            .zip(0..)
            .filter(move |(_, place)| 2 * round + place % 2 < games)
            .map(move |((black, white), place)| Fixture {
                number: round * games_a_round + place + 1,
                engines: ByColor { black, white },
                opening: openings[place as usize % 2].clone(),
            })
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    fn games(engines: usize, games: u32) -> Vec<(u32, usize, usize)> {
        fixtures(engines, games, false, std::iter::repeat(Vec::new()))
            .map(|game| (game.number, game.engines.black, game.engines.white))
            .collect()
    }

    #[test]
    fn colours_swap() {
        assert_eq!(games(2, 3), [(1, 0, 1), (2, 1, 0), (3, 0, 1)]);
    }

    #[test]
    fn with_fixed_colours_no_game_is_played_twice() {
        let openings = tengen_board::Size::STANDARD.points().map(|point| vec![point]);
        let games: Vec<_> = fixtures(2, 3, true, openings.clone()).collect();
        assert!(games.iter().all(|game| game.engines == ByColor { black: 0, white: 1 }));
        assert!(games.into_iter().map(|game| game.opening).eq(openings.take(3)));
    }

    #[test]
    fn more_games_keep_the_numbers_of_a_round_robin() {
        assert_eq!(games(3, 1), [(1, 0, 1), (3, 0, 2), (5, 1, 2)]);
        let longer = games(3, 4);
        assert_eq!(longer.len(), 12);
        assert!(games(3, 3).iter().all(|game| longer.contains(game)));
    }

    #[test]
    fn shards_share_out_whole_pairs() {
        let held = |shard: &str| -> Vec<u32> {
            (1..=8).filter(|&n| shard.parse::<Shard>().unwrap().holds(n)).collect()
        };
        assert_eq!([held("1/3"), held("2/3"), held("3/3")], [&[1, 2, 7, 8][..], &[3, 4], &[5, 6]]);
        for text in ["0/3", "4/3", "1/0", "1", "-1/2"] {
            assert!(text.parse::<Shard>().is_err(), "{text}");
        }
    }
}
