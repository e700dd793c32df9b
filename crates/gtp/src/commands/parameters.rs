//! Settings that can be changed while running.

use tengen_parameters::{Source, katago_names, own_names};

use crate::arguments::Arguments;
use crate::failure::{Failure, Reply};
use crate::session::Session;

/// Lists all parameters in GoGui's format, shows one, or sets one.
pub(super) fn param(session: &mut Session, arguments: Arguments) -> Reply {
    if let Some(reply) = constant(session, arguments) {
        return reply;
    } else if !arguments.is_empty() {
        let has_value = arguments.rest().contains(' ');
        return if has_value { set(session, arguments) } else { get(session, arguments) };
    }
    let line = |(name, is_switch)| {
        let kind = if is_switch { "bool" } else { "string" };
        Ok(format!("[{kind}] {name} {}\n", show(session, name)?))
    };
    own_names().map(line).collect()
}

/// Lists the constants of the searches, shows one or sets one, if that is what is asked.
fn constant(session: &mut Session, mut arguments: Arguments) -> Option<Reply> {
    let mut settings = session.engine.settings().clone();
    let (word, values) = (arguments.word("a parameter").ok()?, settings.tuning.values());
    if word == "constants" && arguments.is_empty() {
        return Some(Ok(values
            .iter()
            .map(|(name, value)| format!("[string] {name} {value}\n"))
            .collect()));
    }
    let (name, value) =
        values.into_iter().find(|(name, _)| name.eq_ignore_ascii_case(&word.replace('-', "_")))?;
    if arguments.is_empty() {
        return Some(Ok(value.to_string()));
    }
    Some(arguments.last(|word| word.number()).and_then(|value| {
        settings.tuning.set(name, value as f32).map_err(Failure::refused)?;
        session.engine.configure(settings).map_err(Failure::refused)?;
        Ok(String::new())
    }))
}

fn show(session: &Session, name: &str) -> Reply {
    session.options.parameters.get(session.engine.settings(), name).map_err(Failure::refused)
}

pub(super) fn get(session: &mut Session, arguments: Arguments) -> Reply {
    show(session, arguments.last(|words| words.word("a parameter"))?)
}

/// As in KataGo, a name without a value goes back to its default.
pub(super) fn set(session: &mut Session, mut arguments: Arguments) -> Reply {
    let name = arguments.word("a parameter")?;
    let value = arguments.last(|words| Ok(words.word("a value").unwrap_or_default()))?;
    let mut settings = session.engine.settings().clone();
    let mut parameters = session.options.parameters.clone();
    let known_warnings = session.engine.warnings_about(settings.options);
    parameters.set(&mut settings, Source::GtpCommand, name, value).map_err(Failure::refused)?;
    session.engine.configure(settings).map_err(Failure::refused)?;
    session.options.parameters = parameters;
    for warning in session.engine.warnings_about(session.engine.settings().options) {
        if !known_warnings.contains(&warning) {
            session.warn(warning);
        }
    }
    Ok(String::new())
}

pub(super) fn list_katago_names(_: &mut Session, _: Arguments) -> Reply {
    Ok(katago_names(Source::GtpCommand).collect::<Vec<_>>().join(" "))
}
