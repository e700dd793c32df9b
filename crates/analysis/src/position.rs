//! The game that a query describes.

use tengen_board::{Board, Color, Move, Point, Size};
use tengen_game::{Game, Rules, Scoring, Turn, Violation};

use crate::fields::{Fault, Fields};

/// Some twenty times the longest game on record.
const MOST_MOVES: usize = 10_000;
/// Taking a move back costs about as much as playing this many.
const MOVES_PER_UNDO: usize = 64;

/// A starting position and the moves from it, all of which can be played. It holds no board, since
/// thousands of these may be waiting.
pub(crate) struct MainLine {
    pub size: Size,
    rules: Rules,
    pub komi: Option<f32>,
    stones: Vec<(Point, Color)>,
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
            stones.iter().map(|stone| Some((stone.mv.point()?, stone.color))).collect();
        let first = fields.text("initialPlayer").map(|text| read_color("initialPlayer", &text));
        let line = Self {
            size,
            rules: read_rules(fields, rules)?,
            komi: fields.optional("komi")?,
            stones: stones.ok_or_else(|| Fault::new("initialStones", "a pass is no stone"))?,
            first: first.transpose()?,
            turns: read_turns("moves", fields.required("moves")?, size)?,
        };
        line.check()?;
        Ok(line)
    }

    /// The game before the first move.
    pub fn start(&self) -> Game {
        self.set_up().expect("the game was set up when it was read")
    }

    /// Takes a game that came from [`start`](Self::start) forward or back to where so many moves
    /// have been played. As in KataGo, it is then the turn of the last one's opponent.
    pub fn wind(&self, game: &mut Game, moves: usize) {
        let surplus = game.turns().len().saturating_sub(moves);
        if surplus * MOVES_PER_UNDO >= moves && surplus > 0 {
            *game = self.start();
        } else if surplus > 0 {
            for _ in 0..surplus {
                game.undo();
            }
            // An undo gives the turn to whoever moved, who may have moved twice running.
            game.set_to_move(self.turns[moves - 1].color.opponent());
        }
        for &Turn { color, mv } in &self.turns[game.turns().len()..moves] {
            game.force(color, mv).expect("every move was tried when it was read");
        }
    }

    fn check(&self) -> Result<(), Fault> {
        let mut game = self.set_up()?;
        for (index, &Turn { color, mv }) in self.turns.iter().enumerate() {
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
        Ok(())
    }

    fn set_up(&self) -> Result<Game, Fault> {
        let board = place(self.size, &self.stones);
        let mut game = Game::from_board(&board).expect("a chain without liberties is captured");
        game.set_rules(self.rules);
        // As KataGo does, take opening black stones for a handicap.
        game.trust_inferred_handicap(true);
        let mut komi = self.komi;
        // A game starts without prisoners, so those of the set-up go into the komi.
        let [by_black, by_white] = Color::BOTH.map(|color| board.prisoners(color) as f32);
        if self.rules.scoring == Scoring::Territory && by_black != by_white {
            komi = Some(komi.unwrap_or(game.komi()) + by_white - by_black);
        }
        if let Some(komi) = komi {
            game.set_komi(komi).map_err(|cause| Fault::new("komi", cause))?;
        }
        let usual = if game.inferred_handicap() > 0 { Color::White } else { Color::Black };
        game.set_to_move(self.first.or(self.turns.first().map(|turn| turn.color)).unwrap_or(usual));
        Ok(game)
    }
}

/// Puts stones down as KataGo does: one by one, as moves that capture. A stone that would be
/// without liberties is left out if it stands alone or replaces one of the other colour, and
/// otherwise takes its chain off the board.
fn place(size: Size, stones: &[(Point, Color)]) -> Board {
    let mut board = Board::new(size);
    for &(point, color) in stones {
        let replaced = board.stone(point);
        if replaced == Some(color) {
            continue;
        }
        board.set_stone(point, None);
        let is_alone = size.neighbours(point).all(|next| board.stone(next) != Some(color));
        let is_left_out = board.is_suicide(color, point) && (is_alone || replaced.is_some());
        if !is_left_out {
            board.force(color, point);
        }
    }
    board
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

#[cfg(test)]
mod tests {
    use super::*;

    /// Black sometimes moves twice, and the ko in the corner is taken back and forth.
    fn long_line() -> MainLine {
        let opening = [["B", "A2"], ["W", "B2"], ["B", "B1"], ["W", "C1"]];
        let cycle = [["W", "A1"], ["B", "pass"], ["B", "B1"]];
        let moves: Vec<_> = opening.iter().chain(cycle.iter().cycle().take(600)).collect();
        let query = serde_json::json!({"boardXSize": 5, "boardYSize": 5, "moves": moves});
        MainLine::read(&mut Fields::parse(&query.to_string()).unwrap(), Rules::default()).unwrap()
    }

    #[test]
    fn a_game_is_the_same_from_wherever_it_is_wound() {
        let line = long_line();
        let mut wound = line.start();
        for moves in [5, 604, 603, 602, 601, 600, 514, 513, 511, 511, 300, 2, 1, 0, 0, 7] {
            let mut fresh = line.start();
            for turn in &line.turns[..moves] {
                fresh.force(turn.color, turn.mv).unwrap();
            }
            line.wind(&mut wound, moves);
            assert_eq!(format!("{wound:?}"), format!("{fresh:?}"));
            if moves > 0 {
                let mut before = fresh.clone();
                before.undo();
                assert_eq!(wound.earlier_board(1).hash(), before.positions().last().unwrap().hash);
            }
            assert_eq!(wound.positions(), fresh.positions());
            assert_eq!(wound.prisoners(Color::White), fresh.prisoners(Color::White));
        }
    }

    #[test]
    fn a_near_turn_is_reached_without_replaying_the_game() {
        let line = long_line();
        let mut game = line.start();
        line.wind(&mut game, 500);
        // Starting again would lose this mark.
        game.set_komi(123.0).unwrap();
        for moves in [501, 604, 603, 600] {
            line.wind(&mut game, moves);
            assert_eq!((game.turns().len(), game.komi()), (moves, 123.0));
        }
    }
}
