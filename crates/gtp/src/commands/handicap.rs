//! Stones that are placed before the first move.

use tengen_board::Move;
use tengen_game::HandicapError;

use super::done;
use crate::arguments::Arguments;
use crate::failure::{Failure, Reply};
use crate::session::Session;
use crate::text::points;

pub(super) fn fixed_handicap(session: &mut Session, arguments: Arguments) -> Reply {
    let placed = session.engine.game_mut().place_fixed_handicap(stones(arguments)?);
    Ok(points(session.engine.game().size(), placed.map_err(Failure::refused)?))
}

pub(super) fn place_free_handicap(session: &mut Session, arguments: Arguments) -> Reply {
    let placed = session.engine.place_free_handicap(stones(arguments)?);
    Ok(points(session.engine.game().size(), placed.map_err(Failure::refused)?))
}

pub(super) fn set_free_handicap(session: &mut Session, arguments: Arguments) -> Reply {
    let game = session.engine.game_mut();
    let points = arguments.all(|words| match words.vertex(game.size()) {
        Ok(Move::Play(point)) => Ok(point),
        _ => Err(Failure::refused(HandicapError::BadPoints)),
    })?;
    game.place_free_handicap(&points).map_err(Failure::refused)?;
    done()
}

pub(super) fn diagonal_stones(session: &mut Session, arguments: Arguments) -> Reply {
    arguments.end()?;
    let placed = session.engine.game_mut().place_diagonal_stones();
    Ok(points(session.engine.game().size(), placed.map_err(Failure::refused)?))
}

/// A negative number is as invalid as none, which the game refuses in the protocol's words.
fn stones(arguments: Arguments) -> Result<usize, Failure> {
    Ok(arguments.last(Arguments::integer::<i64>)?.try_into().unwrap_or(0))
}
