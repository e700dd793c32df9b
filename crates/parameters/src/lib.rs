//! Tengen's settings by name: its own names, and those of KataGo's that mean something here.
//!
//! This crate is internal: it is published so that the `tengen` binary builds, and promises no
//! stable interface. To embed the engine, use `tengen-engine`.
//!
//! GTP's commands, KataGo's configuration files and a query's `overrideSettings` all go through one
//! `table`. It says of each name where it may be used, and which `value` it stands for: one of the
//! engine's [`Settings`], or one of the [`Parameters`] that a front end keeps beside them.

mod table;
#[cfg(test)]
mod tests;
mod value;

use std::collections::BTreeMap;

use tengen_board::Color;
use tengen_engine::Settings;
use tengen_game::Rules;

use crate::table::{Row, Scope, TABLE};
use crate::value::Value;

/// KataGo's clients spell "no limit" as this many visits.
pub const NO_LIMIT: u64 = 1 << 50;

/// Where a setting comes from.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Source {
    /// `tengen-param` or `kata-set-param`.
    GtpCommand,
    /// The configuration of `tengen gtp`.
    GtpConfig,
    /// The configuration of `tengen analysis`, or a query.
    Analysis,
}

/// Whose win rate and lead an analysis gives.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum View {
    SideToMove,
    Of(Color),
}

impl View {
    /// The factor that turns a lead of `to_move` into one in this view.
    pub fn sign(self, to_move: Color) -> f32 {
        if self == Self::Of(to_move.opponent()) { -1.0 } else { 1.0 }
    }
}

/// Why a setting was not applied.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Refusal {
    /// The name, or this value of it, means nothing here. That need not stop anything.
    #[error("{0}")]
    Ignored(String),
    /// The value does not fit.
    #[error("{0}")]
    Invalid(String),
}

/// The settings that are a front end's business, and not the engine's.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Parameters {
    /// KataGo has two limits on a search. Both are our playouts, and the smaller holds.
    pub max_visits: Option<u64>,
    pub max_playouts: Option<u64>,
    pub view: Option<View>,
    /// The most moves of a variation after its first.
    pub variation_length: Option<u64>,
    /// Whether a query's unknown fields draw a warning. Unset, they do.
    pub warns_of_fields: Option<bool>,
    /// Whether GoGui is listening on stderr for graphics.
    pub live_graphics: bool,
    rules: Option<Rules>,
    /// Single rules, which change the rule set whether it is named before or after them.
    single_rules: BTreeMap<&'static str, String>,
}

impl Parameters {
    /// Applies a setting. An empty value takes one of KataGo's back to its default.
    ///
    /// # Errors
    /// If it is not applied. Nothing has changed then.
    pub fn set(
        &mut self,
        settings: &mut Settings,
        source: Source,
        name: &str,
        value: &str,
    ) -> Result<(), Refusal> {
        let row = find(source, name)?;
        let (mut new_settings, mut new) = (settings.clone(), self.clone());
        let mut place = (row.place)(&mut new_settings, &mut new);
        if let Value::Fixed(only) = place
            && value::flag(value) == Ok(!only)
        {
            return Err(Refusal::Ignored(format!("{} is ignored: it is always {only}", row.name)));
        }
        let outcome = if let (Value::FlagOr(_, flag), "") = (&mut place, value) {
            **flag = None;
            Ok(())
        } else if value.is_empty() && row.scope != Scope::Own {
            let default = (row.place)(&mut Settings::default(), &mut Self::default()).text();
            place.set(&default.unwrap_or_default(), source)
        } else {
            place.set(value, source)
        };
        let in_range = || new_settings.options.check().map_err(|(_, range)| range.to_owned());
        if let Err(expected) = outcome.and_then(|()| in_range()) {
            let (name, value) = (row.name, quoted(value));
            return Err(Refusal::Invalid(format!("{name} must be {expected}, not {value}")));
        }
        (*settings, *self) = (new_settings, new);
        Ok(())
    }

    /// A setting's value, as GTP shows it.
    ///
    /// # Errors
    /// If GTP has no setting of that name.
    pub fn get(&self, settings: &Settings, name: &str) -> Result<String, Refusal> {
        let row = find(Source::GtpCommand, name)?;
        Ok((row.place)(&mut settings.clone(), &mut self.clone()).show())
    }

    /// The rules, if the settings say anything of them.
    pub fn rules(&self) -> Option<Rules> {
        let mut rules = self.rules;
        for (option, value) in &self.single_rules {
            let changed = rules.unwrap_or_default().with_option(option, value);
            rules = Some(changed.expect("the value was tried when it was set"));
        }
        rules
    }
}

/// Tengen's own names, each with whether it is a switch.
pub fn own_names() -> impl Iterator<Item = (&'static str, bool)> {
    let (mut settings, mut parameters) = (Settings::default(), Parameters::default());
    TABLE.iter().filter(|row| row.scope == Scope::Own).map(move |row| {
        (row.name, matches!((row.place)(&mut settings, &mut parameters), Value::Flag(_)))
    })
}

/// KataGo's names that `source` may use.
pub fn katago_names(source: Source) -> impl Iterator<Item = &'static str> {
    rows(source).filter(|row| row.scope != Scope::Own).map(|row| row.name)
}

fn rows(source: Source) -> impl Iterator<Item = &'static Row> {
    TABLE.iter().filter(move |row| row.scope.admits(source))
}

fn find(source: Source, name: &str) -> Result<&'static Row, Refusal> {
    // People type commands. A file or a query has to mean here what it means to KataGo.
    let is_meant = |row: &&Row| match source {
        Source::GtpCommand => row.name.eq_ignore_ascii_case(&name.replace('-', "_")),
        _ => row.name == name,
    };
    rows(source).find(is_meant).ok_or_else(|| {
        let ignored = match source {
            Source::GtpCommand => format!("{} is not a known parameter", quoted(name)),
            _ => format!("{} is ignored", quoted(name)),
        };
        Refusal::Ignored(match nearest(source, name) {
            Some(near) => format!("{ignored} (did you mean {near}?)"),
            None => ignored,
        })
    })
}

/// The name that a slip of the finger would have turned into this one.
fn nearest(source: Source, name: &str) -> Option<&'static str> {
    const MOST_SLIPS: usize = 2;
    let name = name.to_ascii_lowercase();
    let alike = rows(source).filter(|row| row.name.len().abs_diff(name.len()) <= MOST_SLIPS);
    let slips = |row: &Row| strsim::osa_distance(&row.name.to_ascii_lowercase(), &name);
    let (slips, near) = alike.map(|row| (slips(row), row.name)).min()?;
    (slips <= MOST_SLIPS).then_some(near)
}

/// A user's text for a message. It may be megabytes long, or hold what a terminal would obey.
fn quoted(text: &str) -> String {
    format!("{:?}", text.chars().take(60).collect::<String>())
}
