//! Settings that can be changed while running.

use std::time::Duration;

use tengen_engine::{Settings, Slant};

use crate::arguments::{Arguments, clamped_seconds};
use crate::failure::{Failure, Reply};
use crate::session::Session;

/// KataGo's `maxVisits` and `maxPlayouts`. Both are our playouts, and the smaller holds.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct VisitLimits {
    pub visits: Option<u64>,
    pub playouts: Option<u64>,
}

impl VisitLimits {
    /// KataGo's clients spell "no limit" as this number.
    const NONE: u64 = 1 << 50;

    pub fn smaller(self) -> Option<u64> {
        self.visits.into_iter().chain(self.playouts).min().filter(|&limit| limit < Self::NONE)
    }

    fn named(&mut self, name: &str) -> Option<&mut Option<u64>> {
        match name.to_ascii_lowercase().as_str() {
            "maxvisits" => Some(&mut self.visits),
            "maxplayouts" => Some(&mut self.playouts),
            _ => None,
        }
    }
}

/// A setting's place and kind. For the optional limits, zero stands for none.
enum Value<'a> {
    Flag(&'a mut bool),
    Level(&'a mut Settings),
    Rank(&'a mut Settings),
    Integer(&'a mut usize),
    Fraction(&'a mut f32),
    Time(&'a mut Duration),
    CountLimit(&'a mut Option<u64>),
    TimeLimit(&'a mut Option<Duration>),
    TimeOrAuto(&'a mut Option<Duration>),
    SignedOrAuto(&'a mut Option<f32>),
    Profile(&'a mut Slant),
}

/// Everything that the parameters reach, so that a change can be tried on a copy.
struct Values {
    engine: Settings,
    live_graphics: bool,
}

type Place = fn(&mut Values) -> Value<'_>;

const PARAMETERS: &[(&str, Place)] = &[
    ("level", |v| Value::Level(&mut v.engine)),
    ("rank", |v| Value::Rank(&mut v.engine)),
    ("human", |v| Value::Flag(&mut v.engine.imitates)),
    ("threads", |v| Value::Integer(&mut v.engine.threads)),
    ("move_time", |v| Value::TimeLimit(&mut v.engine.move_time)),
    ("playouts", |v| Value::CountLimit(&mut v.engine.playouts)),
    ("analysis_playouts", |v| Value::CountLimit(&mut v.engine.analysis_playouts)),
    ("memory", |v| Value::Integer(&mut v.engine.memory_mb)),
    ("lag", |v| Value::TimeOrAuto(&mut v.engine.lag)),
    ("ponder", |v| Value::Flag(&mut v.engine.ponder)),
    ("ponder_time", |v| Value::Time(&mut v.engine.ponder_time)),
    ("resign", |v| Value::Flag(&mut v.engine.resign)),
    ("resign_threshold", |v| Value::Fraction(&mut v.engine.resign_threshold)),
    ("capture_dead", |v| Value::Flag(&mut v.engine.capture_dead)),
    ("rules_unknown", |v| Value::Flag(&mut v.engine.rules_unknown)),
    ("advantage", |v| Value::SignedOrAuto(&mut v.engine.slant.playout_doubling_advantage)),
    ("wide_root_noise", |v| Value::Fraction(&mut v.engine.slant.wide_root_noise)),
    ("human_profile", |v| Value::Profile(&mut v.engine.slant)),
    ("human_share", |v| Value::Fraction(&mut v.engine.slant.human_share)),
    ("live_graphics", |v| Value::Flag(&mut v.live_graphics)),
];

const KATAGO_NAMES: [(&str, &str); 11] = [
    ("numSearchThreads", "threads"),
    ("maxTime", "move_time"),
    ("maxVisits", "playouts"),
    ("maxPlayouts", "playouts"),
    ("ponderingEnabled", "ponder"),
    ("allowResignation", "resign"),
    ("lagBuffer", "lag"),
    ("playoutDoublingAdvantage", "advantage"),
    ("analysisWideRootNoise", "wide_root_noise"),
    ("humanSLProfile", "human_profile"),
    ("humanSLChosenMoveProp", "human_share"),
];

impl Value<'_> {
    fn show(&self) -> String {
        let seconds = |time: Duration| time.as_secs_f64().to_string();
        match self {
            Self::Flag(flag) => u8::from(**flag).to_string(),
            Self::Level(settings) => settings.level.to_string(),
            Self::Rank(settings) => {
                settings.playing_rank().map_or("none".into(), |it| it.to_string())
            }
            Self::Integer(integer) => integer.to_string(),
            Self::Fraction(fraction) => fraction.to_string(),
            Self::Time(time) => seconds(**time),
            Self::CountLimit(limit) => limit.unwrap_or(0).to_string(),
            Self::TimeLimit(limit) => seconds(limit.unwrap_or_default()),
            Self::TimeOrAuto(time) => time.map_or("auto".into(), seconds),
            Self::SignedOrAuto(number) => number.map_or("auto".into(), |it| it.to_string()),
            Self::Profile(slant) => slant.profile().unwrap_or("_".into()),
        }
    }

    fn set(self, word: &mut Arguments) -> Result<(), Failure> {
        // A clock may be told a negative time, but a limit that is negative is a mistake.
        if word.rest().starts_with('-') && !matches!(self, Self::SignedOrAuto(_)) {
            return Err(Failure::expected("a value that is not negative", word.rest()));
        }
        match self {
            Self::Flag(flag) => *flag = word.flag()?,
            Self::Level(settings) => (settings.level, settings.rank) = (word.integer()?, None),
            Self::Rank(settings) => {
                let name = Some(word.word("a rank")?).filter(|it| !it.eq_ignore_ascii_case("none"));
                settings.rank = name.map(str::parse).transpose().map_err(Failure::refused)?;
                settings.level = Settings::default().level;
            }
            Self::Integer(integer) => *integer = word.integer()?,
            Self::Fraction(fraction) => *fraction = word.number()? as f32,
            Self::Time(time) => *time = word.seconds()?,
            Self::CountLimit(limit) => *limit = Some(word.integer()?).filter(|&count| count > 0),
            // KataGo's "no limit" is a time too long to count.
            Self::TimeLimit(limit) => {
                let is_a_limit =
                    |time: &Duration| !time.is_zero() && *time < clamped_seconds(f64::MAX);
                *limit = Some(word.seconds()?).filter(is_a_limit);
            }
            Self::TimeOrAuto(time) => *time = or_auto(word, |word| word.seconds())?,
            Self::SignedOrAuto(number) => {
                *number = or_auto(word, |word| word.number())?.map(|it| it as f32)
            }
            Self::Profile(slant) => {
                slant.set("humanSLProfile", word.word("a profile")?).map_err(Failure::refused)?;
            }
        }
        Ok(())
    }
}

fn or_auto<T>(
    word: &mut Arguments,
    read: impl FnOnce(&mut Arguments) -> Result<T, Failure>,
) -> Result<Option<T>, Failure> {
    match word.rest().eq_ignore_ascii_case("auto") {
        true => word.word("auto").map(|_| None),
        false => read(word).map(Some),
    }
}

fn values(session: &Session) -> Values {
    Values { engine: session.engine.settings().clone(), live_graphics: session.live_graphics }
}

fn place(arguments: &mut Arguments) -> Result<Place, Failure> {
    let word = arguments.word("a parameter")?;
    let alias = KATAGO_NAMES.iter().find(|(alias, _)| alias.eq_ignore_ascii_case(word));
    let name = alias.map_or(word, |&(_, name)| name).replace('-', "_");
    let found = PARAMETERS.iter().find(|(known, _)| known.eq_ignore_ascii_case(&name));
    found.map(|&(_, place)| place).ok_or_else(|| Failure::expected("a known parameter", word))
}

/// Lists all parameters in GoGui's format, shows one, or sets one.
pub(super) fn param(session: &mut Session, arguments: Arguments) -> Reply {
    if let Some(reply) = constant(session, arguments) {
        return reply;
    } else if !arguments.is_empty() {
        let has_value = arguments.rest().contains(' ');
        return if has_value { set(session, arguments) } else { get(session, arguments) };
    }
    let mut values = values(session);
    let lines = PARAMETERS.iter().map(|(name, place)| {
        let value = place(&mut values);
        let kind = if matches!(value, Value::Flag(_)) { "bool" } else { "string" };
        format!("[{kind}] {name} {}\n", value.show())
    });
    Ok(lines.collect())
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

fn get(session: &mut Session, arguments: Arguments) -> Reply {
    let own = session.options.visit_limits.named(arguments.rest()).and_then(|limit| *limit);
    let place = arguments.last(place)?;
    Ok(own.map_or_else(|| place(&mut values(session)).show(), |limit| limit.to_string()))
}

/// KataGo's clients expect a number where we say `auto`.
pub(super) fn katago_get(session: &mut Session, arguments: Arguments) -> Reply {
    let is_advantage = arguments.rest().eq_ignore_ascii_case("playoutDoublingAdvantage");
    get(session, arguments)
        .map(|value| if is_advantage && value == "auto" { "0".into() } else { value })
}

pub(super) fn set(session: &mut Session, mut arguments: Arguments) -> Reply {
    let mut values = values(session);
    let (mut limits, name) = (session.options.visit_limits, { arguments }.word("a parameter")?);
    let value = place(&mut arguments)?(&mut values);
    arguments.last(|word| value.set(word))?;
    if let Some(limit) = limits.named(name) {
        *limit = values.engine.playouts;
        values.engine.playouts = limits.smaller();
    } else if name.eq_ignore_ascii_case("playouts") {
        limits = VisitLimits::default();
    }
    session.engine.configure(values.engine).map_err(Failure::refused)?;
    session.options.visit_limits = limits;
    session.live_graphics = values.live_graphics;
    Ok(String::new())
}

pub(super) fn list_katago_names(_: &mut Session, _: Arguments) -> Reply {
    Ok(KATAGO_NAMES.map(|(alias, _)| alias).join(" "))
}
