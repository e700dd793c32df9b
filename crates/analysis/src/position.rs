//! The game that a query describes.

use tengen_board::{Color, Move, Point, Size};
use tengen_game::{Game, Rules, Turn, Violation, unscale_komi};

use crate::fields::{Fault, Fields};

/// Some twenty times the longest game on record.
const MOST_MOVES: usize = 10_000;

/// A starting position and the moves from it, all of which can be played. It holds no board, since
/// thousands of these may be waiting.
pub(crate) struct MainLine {
    pub size: Size,
    rules: Rules,
    komi: Option<f32>,
    stones: Vec<(Point, Option<Color>)>,
    first: Option<Color>,
    pub turns: Vec<Turn>,
}

impl MainLine {
    /// `rules` hold unless the query states others.
    pub fn read(fields: &mut Fields, rules: Rules) -> Result<Self, Fault> {
        let size = read_size(fields)?;
        let stones = fields.or_default("initialStones")?;
        let stones = read_turns("initialStones", stones, size)?;
        let stones: Option<_> =
            stones.iter().map(|stone| Some((stone.mv.point()?, Some(stone.color)))).collect();
        let first = fields.text("initialPlayer").map(|text| read_color("initialPlayer", &text));
        let line = Self {
            size,
            rules: read_rules(fields, rules)?,
            komi: fields.optional("komi")?,
            stones: stones.ok_or_else(|| Fault::new("initialStones", "a pass is no stone"))?,
            first: first.transpose()?,
            turns: read_turns("moves", fields.required("moves")?, size)?,
        };
        line.replay(line.turns.len())?;
        Ok(line)
    }

    /// The game after so many moves. As in KataGo, it is the turn of the last one's opponent.
    pub fn after(&self, moves: usize) -> Game {
        self.replay(moves).expect("the whole line was replayed when it was read")
    }

    fn replay(&self, moves: usize) -> Result<Game, Fault> {
        let mut game = self.start()?;
        for (index, &Turn { color, mv }) in self.turns[..moves].iter().enumerate() {
            let illegal = |cause: Violation| {
                let vertex = self.size.vertex(mv);
                Fault::new("moves", format!("Illegal move {index}: {vertex} ({cause})"))
            };
            let before = game.board().hash();
            // Records break the ko rule and the finer points of other rule sets, but not this.
            let violation = game.force(color, mv).map_err(illegal)?;
            if let Some(lone_suicide) = violation.filter(|_| game.board().hash() == before) {
                return Err(illegal(lone_suicide));
            }
        }
        Ok(game)
    }

    fn start(&self) -> Result<Game, Fault> {
        let mut game = Game::new(self.size);
        game.set_rules(self.rules);
        if let Some(komi) = self.komi {
            let komi = unscale_komi(komi).unwrap_or(komi);
            game.set_komi(komi).map_err(|cause| Fault::new("komi", cause))?;
        }
        game.set_up(&self.stones).map_err(|cause| Fault::new("initialStones", cause))?;
        // As KataGo does, take opening black stones for a handicap.
        game.trust_inferred_handicap(true);
        let usual = if game.inferred_handicap() > 0 { Color::White } else { Color::Black };
        game.set_to_move(self.first.or(self.turns.first().map(|turn| turn.color)).unwrap_or(usual));
        Ok(game)
    }
}

fn read_size(fields: &mut Fields) -> Result<Size, Fault> {
    let (width, height) = (fields.required("boardXSize")?, fields.required("boardYSize")?);
    let field = if Size::square(width).is_ok() { "boardYSize" } else { "boardXSize" };
    Size::new(width, height).map_err(|cause| Fault::new(field, cause))
}

fn read_rules(fields: &mut Fields, mut rules: Rules) -> Result<Rules, Fault> {
    const BONUS: &str = "whiteHandicapBonus";
    if let Some(text) = fields.text("rules") {
        rules = text.parse().map_err(|cause| Fault::new("rules", cause))?;
    }
    match fields.text(BONUS) {
        Some(text) => rules.with_option(BONUS, &text).map_err(|cause| Fault::new(BONUS, cause)),
        None => Ok(rules),
    }
}

fn read_turns(
    field: &'static str,
    pairs: Vec<(String, String)>,
    size: Size,
) -> Result<Vec<Turn>, Fault> {
    if pairs.len() > MOST_MOVES {
        return Err(Fault::new(field, format!("there may be at most {MOST_MOVES}")));
    }
    let turn = |(color, vertex): &(String, String)| {
        Ok(Turn { color: read_color(field, color)?, mv: read_move(field, vertex, size)? })
    };
    pairs.iter().map(turn).collect()
}

pub(crate) fn read_color(field: &'static str, text: &str) -> Result<Color, Fault> {
    text.parse().map_err(|cause| Fault::new(field, format!("{cause}, not \"{text}\"")))
}

/// A vertex, or a column and a row from the top left: `(3,15)`.
pub(crate) fn read_move(field: &'static str, text: &str, size: Size) -> Result<Move, Fault> {
    let by_numbers = || {
        let (column, row) = text.strip_prefix('(')?.strip_suffix(')')?.split_once(',')?;
        size.point(column.trim().parse().ok()?, row.trim().parse().ok()?)
    };
    let mv = by_numbers().map_or_else(|| size.parse_vertex(text), |point| Ok(point.into()));
    mv.map_err(|cause| Fault::new(field, format!("{cause}: \"{text}\"")))
}
