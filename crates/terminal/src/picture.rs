//! The board and the state of the game, as lines of text.

use console::Style;
use tengen_board::{Color, Move, Point, Size};
use tengen_game::Game;
use tengen_session::game::{ClockReading, State};
use tengen_session::wire::{Side, Vertex};

// Places in the 256-colour palette, which unlike the first 16 look alike in every terminal theme.
const WOOD: u8 = 179;
const GRID: u8 = 94;
const BLACK: u8 = 16;
const WHITE: u8 = 231;
const LAST_MOVE: u8 = 160;
const HINT: u8 = 21;

/// What to show on top of the stones.
#[derive(Default)]
pub(crate) struct Overlay {
    /// Moves to come, which are numbered.
    pub line: Vec<Vertex>,
    /// Each point's owner, row by row. A stone on a point of the opponent's is dead.
    pub owners: Option<Vec<Option<Side>>>,
}

/// The board, and the panel for its side. Without colours they are plain ASCII.
pub(crate) fn picture(
    size: Size,
    state: &State,
    overlay: &Overlay,
    in_color: bool,
) -> (Vec<String>, Vec<String>) {
    let mut empty = Game::new(size);
    let stars = empty.place_fixed_handicap(empty.max_fixed_handicap()).unwrap_or_default();
    let painter = Painter { size, state, overlay, stars, in_color };
    (painter.board(), painter.panel())
}

/// Both clocks, if the game has any.
pub(crate) fn clocks(state: &State) -> Option<String> {
    Some(format!("You {}   Tengen {}", face(state.human.clock?), face(state.engine.clock?)))
}

fn face(reading: ClockReading) -> String {
    let minutes = |seconds: f64| {
        let seconds = seconds.ceil() as u64;
        format!("{}:{:02}", seconds / 60, seconds % 60)
    };
    match reading {
        ClockReading::MainTime { seconds } => minutes(seconds),
        ClockReading::BeforeByoYomi { seconds, periods, period } => {
            format!("{} + {periods} x {}", minutes(seconds), minutes(period))
        }
        ClockReading::ByoYomi { seconds, periods } => {
            format!("{} ({periods} left)", minutes(seconds))
        }
        ClockReading::Canadian { seconds, stones } => {
            format!("{} for {stones} stones", minutes(seconds))
        }
    }
}

struct Painter<'a> {
    size: Size,
    state: &'a State,
    overlay: &'a Overlay,
    stars: Vec<Point>,
    in_color: bool,
}

impl Painter<'_> {
    fn board(&self) -> Vec<String> {
        let size = self.size;
        let points: Vec<Point> = size.points().collect();
        let letter = |&point: &Point| format!(" {:.1}", size.vertex(point).to_string());
        let letters: String = points[..size.width()].iter().map(letter).collect();
        let letters = self.paint(&format!("   {letters}    "), BLACK);
        let last = self.state.last_move.as_ref().and_then(|vertex| vertex.on(size));

        let mut lines = vec![letters.clone()];
        for (row, number) in points.chunks(size.width()).zip((1..=size.height()).rev()) {
            let mut line = self.paint(&format!(" {number:2}"), BLACK);
            let mut gap = " ";
            for &point in row {
                let is_last = last == Some(Move::Play(point));
                line += &self.paint(if is_last { "(" } else { gap }, LAST_MOVE);
                line += &self.point(point);
                gap = if is_last { ")" } else { " " };
            }
            lines.push(
                line + &self.paint(gap, LAST_MOVE) + &self.paint(&format!("{number:<3}"), BLACK),
            );
        }
        lines.push(letters);
        lines
    }

    fn point(&self, point: Point) -> String {
        let index = self.size.index(point);
        let owner = self.overlay.owners.as_ref().and_then(|owners| owners[index]);
        let vertex = Vertex::new(self.size, point);
        let step = self.overlay.line.iter().position(|other| *other == vertex);
        match (self.state.stones[index].map(Color::from), owner.map(Color::from)) {
            (Some(color), Some(owner)) if owner != color => self.dead(color),
            (Some(color), _) => self.stone(color),
            (None, _) if step.is_some() => self.paint(&(step.unwrap_or(0) + 1).to_string(), HINT),
            (None, Some(owner)) => self.territory(owner),
            (None, None) if self.stars.contains(&point) => self.paint("+", GRID),
            (None, None) => self.paint(if self.in_color { "·" } else { "." }, GRID),
        }
    }

    fn stone(&self, color: Color) -> String {
        self.symbol(color, "●", ["X", "O"])
    }

    fn dead(&self, color: Color) -> String {
        self.symbol(color, "×", ["x", "o"])
    }

    fn territory(&self, color: Color) -> String {
        self.symbol(color, "▪", ["b", "w"])
    }

    fn symbol(&self, color: Color, colored: &str, [black, white]: [&str; 2]) -> String {
        let (plain, ink) = if color == Color::Black { (black, BLACK) } else { (white, WHITE) };
        self.paint(if self.in_color { colored } else { plain }, ink)
    }

    fn paint(&self, text: &str, ink: u8) -> String {
        let style = Style::new().color256(ink).on_color256(WOOD).force_styling(self.in_color);
        style.apply_to(text).to_string()
    }

    fn panel(&self) -> Vec<String> {
        let State { human, engine, strength, rules, komi, moves, .. } = self.state;
        let swatch = |symbol: String| format!("{0}{symbol}{0}", self.paint(" ", GRID));
        let mut lines = Vec::new();
        for color in Color::BOTH {
            let (player, name) = if color == human.side.into() {
                (human, "you".into())
            } else {
                (engine, format!("Tengen {strength}"))
            };
            lines.push(format!("{} {color}: {name}", swatch(self.stone(color))));
            lines.push(format!("    prisoners {}", player.prisoners));
        }
        lines.push(String::new());
        lines.push(format!("{} rules, komi {komi}", rules.as_deref().unwrap_or("custom")));
        lines.push(format!("move {moves}"));
        if self.overlay.owners.is_some() {
            let [dead, territory] = [Self::dead, Self::territory]
                .map(|symbol| Color::BOTH.map(|color| swatch(symbol(self, color))).concat());
            lines.extend([
                String::new(),
                format!("{dead} dead stones"),
                format!("{territory} territory"),
            ]);
        }
        lines
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_clock_shows_whole_seconds_and_its_overtime() {
        let readings = [
            ClockReading::BeforeByoYomi { seconds: 90.0, periods: 3, period: 30.0 },
            ClockReading::ByoYomi { seconds: 0.2, periods: 1 },
            ClockReading::Canadian { seconds: 61.0, stones: 5 },
        ];
        assert_eq!(readings.map(face), ["1:30 + 3 x 0:30", "0:01 (1 left)", "1:01 for 5 stones"]);
    }
}
