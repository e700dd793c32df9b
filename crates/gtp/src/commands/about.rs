//! Commands about the program itself.

use cpu_time::ProcessTime;

use super::{done, listed};
use crate::arguments::Arguments;
use crate::failure::{Failure, Reply};
use crate::session::Session;

pub(super) fn protocol_version(_: &mut Session, _: Arguments) -> Reply {
    Ok("2".into())
}

pub(super) fn name(session: &mut Session, _: Arguments) -> Reply {
    Ok(session.options.name.clone())
}

pub(super) fn version(session: &mut Session, _: Arguments) -> Reply {
    Ok(session.options.version.clone())
}

pub(super) fn known_command(session: &mut Session, mut arguments: Arguments) -> Reply {
    let asked = arguments.word("a command")?;
    Ok(listed(session).any(|name| name == asked).to_string())
}

pub(super) fn list_commands(session: &mut Session, _: Arguments) -> Reply {
    Ok(listed(session).flat_map(|name| [name, "\n"]).collect())
}

pub(super) fn cputime(_: &mut Session, _: Arguments) -> Reply {
    let time = ProcessTime::try_now().map_err(Failure::refused)?;
    Ok(format!("{:.3}", time.as_duration().as_secs_f64()))
}

pub(super) fn quit(session: &mut Session, _: Arguments) -> Reply {
    session.quitting = true;
    done()
}
