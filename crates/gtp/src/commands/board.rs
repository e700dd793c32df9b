//! Commands that change the position or ask about it.

use tengen_board::{Color, IllegalMove, Move, Point, Size};
use tengen_game::{Game, HandicapError, Violation};

use super::done;
use crate::arguments::Arguments;
use crate::failure::{Failure, Reply};
use crate::session::Session;
use crate::text::{diagram, points};

/// Takes a width and a height too, as gtp2ogs and Lizzie send them.
pub(super) fn boardsize(session: &mut Session, mut arguments: Arguments) -> Reply {
    let width: i64 = arguments.integer()?;
    let height = arguments.optional(Arguments::integer).unwrap_or(width);
    arguments.end()?;
    let side = |side| usize::try_from(side).map_err(|_| Failure::UnacceptableSize);
    let size = Size::new(side(width)?, side(height)?).map_err(|_| Failure::UnacceptableSize)?;
    session.engine.new_game(size);
    done()
}

pub(super) fn clear_board(session: &mut Session, arguments: Arguments) -> Reply {
    arguments.end()?;
    session.engine.new_game(session.engine.game().size());
    done()
}

/// A new game from these stones.
pub(super) fn set_position(session: &mut Session, arguments: Arguments) -> Reply {
    let mut game = session.engine.game().clone();
    game.restart(game.size());
    game.set_up(&stones(arguments, game.size())?).map_err(Failure::refused)?;
    session.engine.new_game(game.size());
    *session.engine.game_mut() = game;
    done()
}

/// Pairs of a colour and a point, each point once.
pub(super) fn stones(
    arguments: Arguments,
    size: Size,
) -> Result<Vec<(Point, Option<Color>)>, Failure> {
    let mut stones = Vec::new();
    for (color, mv) in arguments.all(|words| words.colored_vertex(size))? {
        match mv {
            Move::Play(point) if stones.iter().all(|&(taken, _)| taken != point) => {
                stones.push((point, Some(color)));
            }
            _ => return Err(Failure::refused(HandicapError::BadPoints)),
        }
    }
    Ok(stones)
}

pub(super) fn play(session: &mut Session, arguments: Arguments) -> Reply {
    let size = session.engine.game().size();
    let turn = arguments.last(|words| words.colored_vertex(size))?;
    let warning = accept(session.engine.game_mut(), turn)?;
    if let Some(warning) = warning {
        session.warn(warning);
    }
    done()
}

/// All of the moves or none.
pub(super) fn play_sequence(session: &mut Session, arguments: Arguments) -> Reply {
    let mut game = session.engine.game().clone();
    let turns = arguments.all(|words| words.colored_vertex(game.size()))?;
    let warnings: Vec<_> =
        turns.into_iter().map(|turn| accept(&mut game, turn)).collect::<Result<_, _>>()?;
    *session.engine.game_mut() = game;
    warnings.into_iter().flatten().for_each(|warning| session.warn(warning));
    done()
}

/// The controller is the referee, and refusing its move would leave us playing another game. So
/// a move that breaks the ko or suicide rule only gets a warning, unless it would change nothing.
fn accept(game: &mut Game, (color, mv): (Color, Move)) -> Result<Option<String>, Failure> {
    let is_lone_suicide = mv.point().is_some_and(|point| {
        let board = game.board();
        board.check(color, point) == Err(IllegalMove::Suicide)
            && game.size().neighbours(point).all(|next| board.stone(next) != Some(color))
    });
    if is_lone_suicide {
        return Err(Failure::IllegalMove);
    }
    let violation = game.force(color, mv).map_err(|refusal| match refusal {
        Violation::TooLong => Failure::refused(refusal),
        _ => Failure::IllegalMove,
    })?;
    Ok(violation.map(|violation| {
        format!("{} is played although it is illegal: {violation}", game.size().vertex(mv))
    }))
}

pub(super) fn undo(session: &mut Session, arguments: Arguments) -> Reply {
    arguments.end()?;
    take_back(session.engine.game_mut(), 1)
}

pub(super) fn undo_several(session: &mut Session, mut arguments: Arguments) -> Reply {
    let moves = arguments.optional(Arguments::integer).unwrap_or(1);
    arguments.end()?;
    take_back(session.engine.game_mut(), moves)
}

fn take_back(game: &mut Game, moves: usize) -> Reply {
    if moves > game.turns().len() {
        return Err(Failure::CannotUndo);
    }
    for _ in 0..moves {
        game.undo();
    }
    done()
}

pub(super) fn showboard(session: &mut Session, _: Arguments) -> Reply {
    Ok(format!("\n{}", diagram(session.engine.game())))
}

pub(super) fn list_stones(session: &mut Session, arguments: Arguments) -> Reply {
    let color = arguments.last(Arguments::color)?;
    let (size, board) = (session.engine.game().size(), session.engine.game().board());
    Ok(points(size, size.points().filter(|&point| board.stone(point) == Some(color))))
}

pub(super) fn captures(session: &mut Session, arguments: Arguments) -> Reply {
    Ok(session.engine.game().prisoners(arguments.last(Arguments::color)?).to_string())
}

pub(super) fn is_legal(session: &mut Session, arguments: Arguments) -> Reply {
    let game = session.engine.game();
    let (color, mv) = arguments.last(|words| words.colored_vertex(game.size()))?;
    Ok(u8::from(game.is_legal(color, mv)).to_string())
}

pub(super) fn all_legal(session: &mut Session, arguments: Arguments) -> Reply {
    let color = arguments.last(Arguments::color)?;
    let (size, game) = (session.engine.game().size(), session.engine.game());
    Ok(points(size, size.points().filter(|&point| game.is_legal(color, Move::Play(point)))))
}
