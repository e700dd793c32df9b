//! The arguments of the streaming analysis commands.

use std::collections::BTreeSet;
use std::time::Duration;

use tengen_board::{Color, Move, Size};
use tengen_engine::Restriction;
use tengen_parameters::{Parameters, View};

use crate::arguments::{Arguments, clamped_seconds};
use crate::failure::Failure;

/// KataGo's switches for data that Tengen does not have. Clients send them unasked.
const IGNORED_SWITCHES: [&str; 3] = ["ownershipStdev", "movesOwnershipStdev", "noResultValue"];

/// Whose format the `info` lines follow.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Dialect {
    LeelaZero,
    KataGo,
}

/// What to search, and what to print how often.
#[derive(Debug, PartialEq)]
pub(crate) struct Query {
    pub dialect: Dialect,
    pub color: Option<Color>,
    pub interval: Option<Duration>,
    pub min_moves: usize,
    pub max_moves: usize,
    pub ownership: bool,
    pub moves_ownership: bool,
    pub pv_visits: bool,
    pub pv_edge_visits: bool,
    pub root_info: bool,
    pub view: View,
    /// The most moves of a variation, its first included.
    pub longest_variation: usize,
    /// The switches that were turned on in vain.
    pub ignored: BTreeSet<&'static str>,
    pub restrictions: Vec<Restriction>,
}

impl Query {
    pub fn parse(
        dialect: Dialect,
        mut arguments: Arguments,
        size: Size,
        parameters: &Parameters,
    ) -> Result<Self, Failure> {
        let mut query = Self {
            dialect,
            color: arguments.optional(Arguments::color),
            interval: arguments.optional(interval).flatten(),
            min_moves: 0,
            max_moves: usize::MAX,
            ownership: false,
            moves_ownership: false,
            pv_visits: false,
            pv_edge_visits: false,
            root_info: false,
            view: parameters.view.unwrap_or(View::SideToMove),
            longest_variation: (parameters.variation_length)
                .map_or(usize::MAX, |length| (length as usize).saturating_add(1)),
            ignored: BTreeSet::new(),
            restrictions: Vec::new(),
        };
        while !arguments.is_empty() {
            let word = arguments.word("an option")?;
            match word.to_ascii_lowercase().as_str() {
                "interval" => query.interval = interval(&mut arguments)?,
                "minmoves" => query.min_moves = arguments.integer()?,
                "maxmoves" => query.max_moves = arguments.integer::<usize>()?.max(1),
                "ownership" => query.ownership = arguments.flag()?,
                "movesownership" => query.moves_ownership = arguments.flag()?,
                "pvvisits" => query.pv_visits = arguments.flag()?,
                "pvedgevisits" => query.pv_edge_visits = arguments.flag()?,
                "rootinfo" => query.root_info = arguments.flag()?,
                option @ ("avoid" | "allow") => {
                    let make =
                        if option == "avoid" { Restriction::avoid } else { Restriction::allow };
                    let color = arguments.color()?;
                    let moves = vertex_list(arguments.word("a list of vertices")?, size)?;
                    query.restrictions.push(make(color, moves, arguments.count()?));
                }
                _ => {
                    let switch = IGNORED_SWITCHES.iter().find(|it| it.eq_ignore_ascii_case(word));
                    let switch = switch.ok_or(Failure::expected("an analysis option", word))?;
                    if arguments.flag()? {
                        query.ignored.insert(switch);
                    }
                }
            }
        }
        Ok(query)
    }
}

/// Centiseconds, of which zero asks for no particular interval.
fn interval(arguments: &mut Arguments) -> Result<Option<Duration>, Failure> {
    let interval = clamped_seconds(arguments.number()? / 100.0);
    Ok((!interval.is_zero()).then(|| interval.max(Duration::from_millis(10))))
}

/// Vertices and rectangles such as `A1:C3` between commas. Leela Zero lets `resign` stand here.
fn vertex_list(list: &str, size: Size) -> Result<Vec<Move>, Failure> {
    let vertex = |word| Arguments::new(word).vertex(size);
    let mut moves = Vec::new();
    for item in list.split(',').filter(|s| !s.is_empty() && !s.eq_ignore_ascii_case("resign")) {
        let found = match item.split_once(':') {
            None => vec![vertex(item)?],
            Some((from, to)) => {
                let (Move::Play(from), Move::Play(to)) = (vertex(from)?, vertex(to)?) else {
                    return Err(Failure::expected("two corners of a rectangle", item));
                };
                let between = |x, a, b| (a <= x && x <= b) || (b <= x && x <= a);
                size.points()
                    .filter(|&p| between(size.column(p), size.column(from), size.column(to)))
                    .filter(|&p| between(size.row(p), size.row(from), size.row(to)))
                    .map(Move::Play)
                    .collect()
            }
        };
        for mv in found {
            if !moves.contains(&mv) {
                moves.push(mv);
            }
        }
    }
    Ok(moves)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn size() -> Size {
        Size::square(9).unwrap()
    }

    fn parse(text: &str) -> Result<Query, Failure> {
        Query::parse(Dialect::KataGo, Arguments::new(text), size(), &Parameters::default())
    }

    #[test]
    fn colour_and_interval_are_both_optional() {
        let fifth = Some(Duration::from_millis(200));
        for (text, color, interval) in [
            ("", None, None),
            ("20", None, fifth),
            ("W 20", Some(Color::White), fifth),
            ("b interval 20", Some(Color::Black), fifth),
            ("b ownership true", Some(Color::Black), None),
            ("b 0", Some(Color::Black), None),
        ] {
            let query = parse(text).unwrap();
            assert_eq!((query.color, query.interval), (color, interval), "{text}");
        }
    }

    #[test]
    fn restrictions_take_lists_and_rectangles() {
        let moves = |list: &str| list.split(' ').map(|v| size().parse_vertex(v).unwrap()).collect();
        assert_eq!(
            parse("b 10 avoid b d4,pass,resign, 1 allow w B1:A2 30").unwrap().restrictions,
            [
                Restriction::avoid(Color::Black, moves("D4 pass"), 1),
                Restriction::allow(Color::White, moves("A2 B2 A1 B1"), 30),
            ]
        );
    }

    #[test]
    fn nonsense_is_refused() {
        for text in ["red", "b 10 10", "interval", "avoid b Z9 1", "avoid b D4", "ownership maybe"]
        {
            assert!(parse(text).is_err(), "{text}");
        }
    }
}
