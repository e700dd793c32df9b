//! Time controls in their three spellings, and the referee's corrections.

use std::time::Duration;

use tengen_game::TimeControl;

use super::done;
use crate::arguments::Arguments;
use crate::failure::{Failure, Reply};
use crate::session::Session;

const KINDS: &str = "none absolute byoyomi canadian fischer fischer-capped";

pub(super) fn time_settings(session: &mut Session, arguments: Arguments) -> Reply {
    session.engine.set_time_control(arguments.last(canadian)?);
    done()
}

pub(super) fn named_time_settings(session: &mut Session, arguments: Arguments) -> Reply {
    session.engine.set_time_control(arguments.last(named)?);
    done()
}

pub(super) fn list_time_settings(_: &mut Session, _: Arguments) -> Reply {
    Ok(KINDS.into())
}

pub(super) fn time_left(session: &mut Session, mut arguments: Arguments) -> Reply {
    let (color, time) = (arguments.color()?, arguments.seconds()?);
    session.engine.set_time_left(color, time, arguments.last(Arguments::count)?);
    done()
}

fn canadian(words: &mut Arguments) -> Result<TimeControl, Failure> {
    Ok(TimeControl::from_gtp(words.seconds()?, words.seconds()?, words.count()?))
}

fn named(words: &mut Arguments) -> Result<TimeControl, Failure> {
    let kind = words.word("a kind of clock")?;
    Ok(match kind.to_ascii_lowercase().as_str() {
        "none" => TimeControl::Unlimited,
        "absolute" => TimeControl::Absolute { main: words.seconds()? },
        "canadian" => canadian(words)?,
        "byoyomi" => match (words.seconds()?, words.seconds()?, words.count()?) {
            (main, Duration::ZERO, _) | (main, _, 0) => TimeControl::Absolute { main },
            (main, period, periods) => TimeControl::ByoYomi { main, period, periods },
        },
        kind @ ("fischer" | "fischer-capped") => {
            let (main, increment) = (words.seconds()?, words.seconds()?);
            // KataGo writes "no limit" as a negative time.
            let mut limit = || match kind {
                "fischer" => Ok(None),
                _ => words.seconds().map(|time| Some(time).filter(|time| !time.is_zero())),
            };
            TimeControl::Fischer { main, increment, cap: limit()?, move_limit: limit()? }
        }
        _ => return Err(Failure::expected(&format!("one of {KINDS}"), kind)),
    })
}
