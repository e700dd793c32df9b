//! The board and the state of the game, as lines of text.

use std::time::Duration;

use console::Style;
use tengen_board::{Color, Move, Point, PointMap};
use tengen_game::{Clock, Game, TimeControl};

use crate::Session;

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
    pub line: Vec<Move>,
    /// Marks the territory. A stone on a point of the opponent's is dead.
    pub owners: Option<PointMap<Option<Color>>>,
}

/// The board, and the panel for its side. Without colours they are plain ASCII.
pub(crate) fn picture(
    session: &Session,
    overlay: &Overlay,
    in_color: bool,
) -> (Vec<String>, Vec<String>) {
    let mut empty = Game::new(session.game().size());
    let stars = empty.place_fixed_handicap(empty.max_fixed_handicap()).unwrap_or_default();
    let painter = Painter { session, overlay, stars, in_color };
    (painter.board(), painter.panel())
}

/// Both clocks, if there are any, with `running` already gone from the player's.
pub(crate) fn clocks(session: &Session, running: Duration) -> Option<String> {
    let [own, other] =
        [session.human, session.human.opponent()].map(|color| session.engine.clock(color));
    (own.control() != TimeControl::Unlimited)
        .then(|| format!("You {}   Tengen {}", face(own, running), face(other, Duration::ZERO)))
}

fn face(clock: Clock, running: Duration) -> String {
    let minutes = |time: Duration| {
        let seconds = time.as_secs_f64().ceil() as u64;
        format!("{}:{:02}", seconds / 60, seconds % 60)
    };
    let (main, count) = (clock.main_left().saturating_sub(running), clock.overtime_count());
    let left = clock.time_to_flag().unwrap_or_default().saturating_sub(running);
    match clock.control() {
        TimeControl::ByoYomi { period, .. } if main.is_zero() => {
            let spare = (left.div_duration_f64(period).ceil() as u32).saturating_sub(1);
            format!("{} ({} left)", minutes(left.saturating_sub(period * spare)), spare + 1)
        }
        TimeControl::ByoYomi { period, .. } => {
            format!("{} + {count} x {}", minutes(main), minutes(period))
        }
        TimeControl::Canadian { .. } if main.is_zero() => {
            format!("{} for {count} stones", minutes(left))
        }
        _ => minutes(main),
    }
}

struct Painter<'a> {
    session: &'a Session,
    overlay: &'a Overlay,
    stars: Vec<Point>,
    in_color: bool,
}

impl Painter<'_> {
    fn board(&self) -> Vec<String> {
        let game = self.session.game();
        let points: Vec<Point> = game.size().points().collect();
        let letter = |&point: &Point| format!(" {:.1}", game.size().vertex(point).to_string());
        let letters: String = points[..game.size().width()].iter().map(letter).collect();
        let letters = self.paint(&format!("   {letters}    "), BLACK);
        let last = game.turns().last().map(|turn| turn.mv);

        let mut lines = vec![letters.clone()];
        for (row, number) in
            points.chunks(game.size().width()).zip((1..=game.size().height()).rev())
        {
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
        let game = self.session.game();
        let owner = self.overlay.owners.as_ref().and_then(|owners| owners[point]);
        let step = self.overlay.line.iter().position(|&mv| mv == Move::Play(point));
        match (game.board().stone(point), owner) {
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
        let Session { engine, strength, human, .. } = self.session;
        let game = engine.game();
        let swatch = |symbol: String| format!("{0}{symbol}{0}", self.paint(" ", GRID));
        let mut lines = Vec::new();
        for color in Color::BOTH {
            let name = if color == *human { "you".into() } else { format!("Tengen {strength}") };
            lines.push(format!("{} {color}: {name}", swatch(self.stone(color))));
            lines.push(format!("    prisoners {}", game.prisoners(color)));
        }
        lines.push(String::new());
        lines.push(format!(
            "{} rules, komi {}",
            game.rules().name().unwrap_or("custom"),
            game.komi()
        ));
        lines.push(format!("move {}", game.turns().len()));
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
    fn a_running_clock_goes_through_its_periods() {
        let seconds = Duration::from_secs;
        let clock =
            Clock::new(TimeControl::ByoYomi { main: seconds(90), period: seconds(30), periods: 3 });
        let faces = [0, 90, 100, 125, 179].map(|running| face(clock, seconds(running)));
        assert_eq!(
            faces,
            ["1:30 + 3 x 0:30", "0:30 (3 left)", "0:20 (3 left)", "0:25 (2 left)", "0:01 (1 left)"]
        );
    }
}
