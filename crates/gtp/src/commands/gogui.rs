//! GoGui's extensions, and the commands behind its analysis window.

use tengen_board::Color;
use tengen_game::HandicapError;

use super::{board, done, search};
use crate::analysis::gfx;
use crate::arguments::Arguments;
use crate::failure::{Failure, Reply};
use crate::session::Session;

const ANALYZE_COMMANDS: &str = "\
dboard/Ownership/tengen-ownership %m
gfx/Best Moves/tengen-best_moves %m
gfx/Prior/tengen-prior_gfx %m
var/Variation/tengen-variation %m
param/Parameters/tengen-param
string/Final Score/final_score
plist/Dead Stones/final_status_list dead
plist/Stones in Seki/final_status_list seki
string/Status of Group/dragon_status %p
string/Kill Group/owl_attack %p
string/Save Group/owl_defend %p
string/Capture Chain/attack %p
string/Save Chain/defend %p
plist/Legal Moves/all_legal %m
string/Rules/kata-get-rules
none/Set Rules/kata-set-rules %s
string/Show Board/showboard";

/// Only the GoGui window asks for this, so it is also the cue for live graphics.
pub(super) fn analyze_commands(session: &mut Session, _: Arguments) -> Reply {
    session.options.parameters.live_graphics = true;
    Ok(ANALYZE_COMMANDS.into())
}

/// Succeeding tells GoGui that `# interrupt` is understood.
pub(super) fn interrupt(_: &mut Session, _: Arguments) -> Reply {
    done()
}

pub(super) fn setup(session: &mut Session, arguments: Arguments) -> Reply {
    let game = session.engine.game_mut();
    let stones = board::stones(arguments, game.size())?;
    if game.size().points().any(|point| game.board().stone(point).is_some()) {
        return Err(Failure::refused(HandicapError::BoardNotEmpty));
    }
    game.set_up(&stones).map_err(Failure::refused)?;
    done()
}

pub(super) fn setup_player(session: &mut Session, arguments: Arguments) -> Reply {
    session.engine.game_mut().set_to_move(arguments.last(Arguments::color)?);
    done()
}

pub(super) fn ownership(session: &mut Session, arguments: Arguments) -> Reply {
    let color = side(session, arguments)?;
    Ok(gfx::ownership(&search::study(session, color)))
}

pub(super) fn best_moves(session: &mut Session, arguments: Arguments) -> Reply {
    let color = side(session, arguments)?;
    Ok(gfx::best_moves(&search::study(session, color)))
}

pub(super) fn variation(session: &mut Session, arguments: Arguments) -> Reply {
    let color = side(session, arguments)?;
    Ok(gfx::variation(&search::study(session, color)))
}

pub(super) fn prior(session: &mut Session, arguments: Arguments) -> Reply {
    let moves = session.engine.prior(side(session, arguments)?);
    Ok(gfx::percentages(session.engine.game().size(), moves.into_iter()))
}

/// The colour given, or else the side to move.
fn side(session: &Session, mut arguments: Arguments) -> Result<Color, Failure> {
    let color = arguments.optional(Arguments::color);
    arguments.end().map(|()| color.unwrap_or(session.engine.game().to_move()))
}
