//! Clocks in SGF: `TM` and `OT` for the time control, `BL`, `WL`, `OB` and `OW` for what is left.

use std::time::Duration;

use tengen_board::{ByColor, Color};

use super::{Node, Tree, root};
use crate::{Clock, TimeControl};

/// For each colour, the properties for its time and for its stones or periods.
const LEFT: [(Color, &str, &str); 2] = [(Color::Black, "BL", "OB"), (Color::White, "WL", "OW")];

/// The clocks at the start of the game, if the time control is stated in a form that we know.
///
/// `TM` alone is not enough. Several servers write it in minutes, or keep the overtime in
/// properties of their own, and those never record the time left.
pub(super) fn read_control(tree: &Tree) -> Option<ByColor<Clock>> {
    root::find(tree, "BL").or_else(|| root::find(tree, "WL"))?;
    let main = seconds(&root::find(tree, "TM")?)?;
    let control = match root::find(tree, "OT") {
        Some(text) => overtime(main, &text.to_ascii_lowercase())?,
        None if main.is_zero() => return None,
        None => TimeControl::Absolute { main },
    };
    Some(ByColor { black: Clock::new(control), white: Clock::new(control) })
}

/// `OT` is free text. These are the forms of KGS and OGS, with Fischer's limits added.
fn overtime(main: Duration, text: &str) -> Option<TimeControl> {
    let words: Vec<_> = text.split_whitespace().collect();
    let after =
        |key| words.windows(2).find(|pair| pair[0] == key).and_then(|pair| seconds(pair[1]));
    let first = words.first()?;
    if text.contains("fischer") {
        let increment = seconds(first).or_else(|| after("fischer"))?;
        Some(TimeControl::Fischer {
            main,
            increment,
            cap: after("cap"),
            move_limit: after("limit"),
        })
    } else if let Some((stones, period)) = first.split_once('/') {
        Some(TimeControl::Canadian { main, period: seconds(period)?, stones: stones.parse().ok()? })
    } else {
        let (periods, period) = first.split_once('x')?;
        Some(TimeControl::ByoYomi {
            main,
            period: seconds(period)?,
            periods: periods.parse().ok()?,
        })
    }
}

pub(super) fn read_time_left(node: &Node, clocks: &mut ByColor<Clock>) {
    for (color, time, count) in LEFT {
        if let Some(time) = node.get(time).and_then(|text| seconds(&text)) {
            let count = node.get(count).and_then(|text| text.trim().parse().ok());
            clocks[color].set_time_left(time, count.unwrap_or(0));
        }
    }
}

pub(super) fn write_control(root: &mut Node, control: TimeControl) {
    let overtime = match control {
        TimeControl::Unlimited => return,
        TimeControl::Absolute { .. } => None,
        TimeControl::Canadian { period, stones, .. } => {
            Some(format!("{stones}/{} Canadian", period.as_secs_f64()))
        }
        TimeControl::ByoYomi { period, periods, .. } => {
            Some(format!("{periods}x{} byo-yomi", period.as_secs_f64()))
        }
        TimeControl::Fischer { increment, cap, move_limit, .. } => {
            let part = |key, time: Option<Duration>| {
                time.map(|time| format!(" {key} {}", time.as_secs_f64())).unwrap_or_default()
            };
            let limits = part("cap", cap) + &part("limit", move_limit);
            Some(format!("{} fischer{limits}", increment.as_secs_f64()))
        }
    };
    root.set("TM", control.main_time().as_secs_f64());
    if let Some(overtime) = overtime {
        root.set("OT", overtime);
    }
}

pub(super) fn write_time_left(node: &mut Node, clocks: &ByColor<Clock>) {
    for (color, time_name, count_name) in LEFT {
        if clocks[color].control() != TimeControl::Unlimited {
            let (time, count) = clocks[color].time_left();
            node.set(time_name, time.as_millis() as f64 / 1e3);
            if count > 0 {
                node.set(count_name, count);
            }
        }
    }
}

fn seconds(text: &str) -> Option<Duration> {
    let seconds: f64 = text.trim().parse().ok()?;
    Duration::try_from_secs_f64(seconds.max(0.0)).ok()
}
