//! The kinds of value, and how each is read and written.

use std::time::Duration;

use tengen_board::Color;
use tengen_engine::{Rank, SearchOptions, Settings};
use tengen_game::Rules;

use crate::{NO_LIMIT, Parameters, Source, View};

/// About thirty years. KataGo's "no limit" is a longer time, and sums of these cannot overflow.
const LONGEST: Duration = Duration::from_secs(1_000_000_000);

/// A setting's place and kind. An empty text empties a place that is optional.
pub(crate) enum Value<'a> {
    Flag(&'a mut bool),
    OptionalFlag(&'a mut Option<bool>),
    /// A switch that reads as the first value until it is set.
    FlagOr(bool, &'a mut Option<bool>),
    /// A switch of KataGo's that Tengen has only this way.
    Fixed(bool),
    Level(&'a mut Settings),
    Rank(&'a mut Settings),
    Integer(&'a mut usize),
    Number(&'a mut f32),
    /// With what is shown while there is none.
    NumberOr(&'static str, &'a mut Option<f32>),
    /// A win rate of up to a half, written as a utility from -1 to 0.
    LosingUtility(&'a mut f32),
    Time(&'a mut Duration),
    TimeOrAuto(&'a mut Option<Duration>),
    TimeLimit(&'a mut Option<Duration>),
    CountLimit(&'a mut Option<u64>),
    Playouts(Count, &'a mut Settings, &'a mut Parameters),
    Player(&'a mut Option<Color>),
    View(&'a mut Option<View>),
    Profile(&'a mut SearchOptions),
    Rules(&'a mut Option<Rules>),
    /// With its name among the options of [`Rules`].
    SingleRule(&'static str, &'a mut Parameters),
}

/// The three names for the playouts of a search. Tengen's own replaces both of KataGo's.
#[derive(Clone, Copy)]
pub(crate) enum Count {
    Own,
    MaxVisits,
    MaxPlayouts,
}

impl Value<'_> {
    /// `None` for an optional place that is empty.
    pub fn text(&self) -> Option<String> {
        let seconds = |time: Duration| time.as_secs_f64().to_string();
        let switch = |flag: bool| u8::from(flag).to_string();
        let player = |color| if color == Color::Black { "BLACK" } else { "WHITE" };
        Some(match self {
            Self::Flag(flag) => switch(**flag),
            Self::OptionalFlag(flag) => switch((**flag)?),
            Self::FlagOr(usual, flag) => switch(flag.unwrap_or(*usual)),
            Self::Fixed(flag) => switch(*flag),
            Self::Level(settings) => Rank::level_of(settings.rank).to_string(),
            Self::Rank(settings) => settings.rank?.to_string(),
            Self::Integer(integer) => integer.to_string(),
            Self::Number(number) => number.to_string(),
            Self::NumberOr(_, number) => (**number)?.to_string(),
            Self::LosingUtility(win_rate) => (2.0 * **win_rate - 1.0).to_string(),
            Self::Time(time) => seconds(**time),
            Self::TimeOrAuto(time) | Self::TimeLimit(time) => seconds((**time)?),
            Self::CountLimit(limit) => (**limit)?.to_string(),
            Self::Playouts(count, settings, parameters) => {
                let stated = match count {
                    Count::Own => None,
                    Count::MaxVisits => parameters.max_visits,
                    Count::MaxPlayouts => parameters.max_playouts,
                };
                stated.or(settings.playouts)?.to_string()
            }
            Self::Player(color) => player((**color)?).into(),
            Self::View(view) => match (**view)? {
                View::SideToMove => "SIDETOMOVE".into(),
                View::Of(color) => player(color).into(),
            },
            Self::Profile(options) => options.profile()?,
            Self::Rules(rules) => (**rules)?.to_string(),
            Self::SingleRule(option, parameters) => parameters.single_rules.get(option)?.clone(),
        })
    }

    /// The same as a word, which GTP has to show in any case.
    pub fn show(&self) -> String {
        let absent = match self {
            Self::Rank(_) => "none",
            Self::NumberOr(word, _) => word,
            Self::TimeOrAuto(_) | Self::Player(_) => "auto",
            Self::View(_) => "SIDETOMOVE",
            Self::Profile(_) => "_",
            _ => "0",
        };
        self.text().unwrap_or_else(|| absent.into())
    }

    /// # Errors
    /// What the text should have been.
    pub fn set(self, text: &str, source: Source) -> Result<(), String> {
        match self {
            Self::Flag(place) => *place = flag(text)?,
            Self::OptionalFlag(place) => *place = unless(&[], text, flag)?,
            Self::FlagOr(_, place) => *place = Some(flag(text)?),
            Self::Fixed(_) => _ = flag(text)?,
            Self::Level(settings) => {
                let rank = Rank::of_level(text.parse().unwrap_or(0));
                settings.rank = rank.map_err(|_| "from 1 to 10")?;
            }
            Self::Rank(settings) => {
                let rank =
                    |text: &str| text.parse().map_err(|_| "a rank such as 8k or 2d, or none");
                settings.rank =
                    if text.eq_ignore_ascii_case("none") { None } else { Some(rank(text)?) };
            }
            Self::Integer(place) => *place = count(text)? as usize,
            Self::Number(place) => *place = number(text)? as f32,
            Self::NumberOr(_, place) => {
                *place = unless(&["auto"], text, number)?.map(|number| number as f32);
            }
            Self::LosingUtility(win_rate) => match number(text) {
                Ok(utility @ -1.0..=0.0) => *win_rate = ((1.0 + utility) / 2.0) as f32,
                _ => return Err("from -1 to 0".into()),
            },
            Self::Time(place) => *place = seconds(text)?,
            Self::TimeOrAuto(place) => *place = unless(&["auto"], text, seconds)?,
            Self::TimeLimit(place) => {
                // A query may ask for no search at all, but a move needs some.
                let may_be_zero = source == Source::Analysis;
                let is_limit =
                    |time: &Duration| *time < LONGEST && (may_be_zero || !time.is_zero());
                *place = unless(&[], text, seconds)?.filter(is_limit);
            }
            Self::CountLimit(place) => *place = count_limit(text, source)?,
            Self::Playouts(count, settings, parameters) => {
                set_playouts(count, count_limit(text, source)?, settings, parameters);
            }
            Self::Player(place) => {
                *place =
                    unless(&["auto"], text, |text| text.parse().map_err(|_| "BLACK or WHITE"))?;
            }
            Self::View(place) => *place = unless(&[], text, view)?,
            Self::Profile(options) => options.set_profile(unless(&["_", "\"\""], text, Ok)?)?,
            Self::Rules(place) => {
                let known = || format!("one of {}", Rules::names().collect::<Vec<_>>().join(", "));
                *place = unless(&[], text, Ok)?.map(str::parse).transpose().map_err(|_| known())?;
            }
            Self::SingleRule(option, parameters) if text.is_empty() => {
                parameters.single_rules.remove(option);
            }
            Self::SingleRule(option, parameters) => {
                Rules::default().with_option(option, text).map_err(|_| "a rule that Tengen has")?;
                parameters.single_rules.insert(option, text.into());
            }
        }
        Ok(())
    }
}

fn set_playouts(
    count: Count,
    limit: Option<u64>,
    settings: &mut Settings,
    stated: &mut Parameters,
) {
    match count {
        Count::MaxVisits => stated.max_visits = limit,
        Count::MaxPlayouts => stated.max_playouts = limit,
        Count::Own => {
            (stated.max_visits, stated.max_playouts) = (None, None);
            settings.playouts = limit;
            return;
        }
    }
    let smaller = stated.max_visits.into_iter().chain(stated.max_playouts).min();
    settings.playouts = smaller.filter(|&limit| limit < NO_LIMIT);
}

/// Reads a value, unless the text is empty or one of the `words` for none.
fn unless<'a, T>(
    words: &[&str],
    text: &'a str,
    read: impl FnOnce(&'a str) -> Result<T, &'static str>,
) -> Result<Option<T>, &'static str> {
    if text.is_empty() || words.iter().any(|word| word.eq_ignore_ascii_case(text)) {
        return Ok(None);
    }
    read(text).map(Some)
}

pub(crate) fn flag(text: &str) -> Result<bool, &'static str> {
    match text.to_ascii_lowercase().as_str() {
        "true" | "1" | "on" => Ok(true),
        "false" | "0" | "off" => Ok(false),
        _ => Err("true or false"),
    }
}

fn number(text: &str) -> Result<f64, &'static str> {
    // Some clients format numbers as their user's language does.
    text.replace(',', ".").parse().ok().filter(|number: &f64| number.is_finite()).ok_or("a number")
}

fn seconds(text: &str) -> Result<Duration, &'static str> {
    match number(text) {
        Ok(seconds @ 0.0..) => Ok(Duration::from_secs_f64(seconds.min(LONGEST.as_secs_f64()))),
        _ => Err("a number of seconds"),
    }
}

/// JSON has no whole numbers of its own, so `1e6` and `500.0` are counts too. `1,000` is not one.
fn count(text: &str) -> Result<u64, &'static str> {
    match text.parse::<f64>() {
        Ok(count @ 1.0..) if count.is_finite() => Ok(count as u64),
        _ => Err("at least 1"),
    }
}

/// A command lifts a limit with zero.
fn count_limit(text: &str, source: Source) -> Result<Option<u64>, &'static str> {
    unless(if source == Source::GtpCommand { &["0"] } else { &[] }, text, count)
}

fn view(text: &str) -> Result<View, &'static str> {
    if text.eq_ignore_ascii_case("SIDETOMOVE") {
        return Ok(View::SideToMove);
    }
    text.parse().map(View::Of).map_err(|_| "BLACK, WHITE or SIDETOMOVE")
}
