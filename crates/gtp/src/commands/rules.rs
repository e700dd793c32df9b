//! Komi and rule sets.

use tengen_game::unscale_komi;

use super::done;
use crate::arguments::Arguments;
use crate::failure::{Failure, Reply};
use crate::session::Session;

/// Sabaki passes on the scaled komi of Fox's game records unchanged.
pub(super) fn komi(session: &mut Session, arguments: Arguments) -> Reply {
    let written = arguments.last(Arguments::number)? as f32;
    let unscaled = unscale_komi(written);
    session.engine.game_mut().set_komi(unscaled.unwrap_or(written)).map_err(Failure::refused)?;
    if let Some(komi) = unscaled {
        session.warn(format!("komi {written} is read as {komi}"));
    }
    done()
}

pub(super) fn get_komi(session: &mut Session, _: Arguments) -> Reply {
    let komi = session.engine.game().komi();
    Ok(if komi.fract() == 0.0 { format!("{komi:.1}") } else { komi.to_string() })
}

/// kgsGtp reserves the right to add arguments after the name.
pub(super) fn kgs_rules(session: &mut Session, mut arguments: Arguments) -> Reply {
    let whole = arguments;
    let name = Arguments::new(arguments.word("a rule set")?);
    set_rules(session, whole).or_else(|_| set_rules(session, name))
}

pub(super) fn set_rules(session: &mut Session, arguments: Arguments) -> Reply {
    session.engine.game_mut().set_rules(arguments.rest().parse().map_err(Failure::refused)?);
    done()
}

pub(super) fn set_rule(session: &mut Session, mut arguments: Arguments) -> Reply {
    let option = arguments.word("a rules option")?;
    let value = arguments.last(|words| words.word("a value"))?;
    let game = session.engine.game_mut();
    game.set_rules(game.rules().with_option(option, value).map_err(Failure::refused)?);
    done()
}

pub(super) fn get_rules(session: &mut Session, _: Arguments) -> Reply {
    Ok(session.engine.game().rules().to_json())
}
