//! Commands about the program itself.

use cpu_time::ProcessTime;

use super::{COMMANDS, done, find};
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

pub(super) fn known_command(_: &mut Session, mut arguments: Arguments) -> Reply {
    Ok(find(arguments.word("a command")?).is_some().to_string())
}

pub(super) fn list_commands(_: &mut Session, _: Arguments) -> Reply {
    Ok(COMMANDS.iter().flat_map(|&(name, _)| [name, "\n"]).collect())
}

pub(super) fn cputime(_: &mut Session, _: Arguments) -> Reply {
    let time = ProcessTime::try_now().map_err(Failure::refused)?;
    Ok(format!("{:.3}", time.as_duration().as_secs_f64()))
}

pub(super) fn quit(session: &mut Session, _: Arguments) -> Reply {
    session.quitting = true;
    done()
}
