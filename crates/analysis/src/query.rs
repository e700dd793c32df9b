//! A request to analyse some positions of one game.

use std::time::Duration;

use serde::Deserialize;
use serde_json::{Map, Value};
use tengen_board::{Color, Move, Size};
use tengen_engine::{Engine, Rank, Restriction, Task};
use tengen_game::unscale_komi;
use tengen_parameters::Refusal;

use crate::Limits;
use crate::fields::{Fault, Fields, as_text};
use crate::position::{MainLine, read_color, read_move};

/// One for each player is usual.
const MOST_RESTRICTIONS: usize = 16;
/// The warnings name at most so many ignored fields, and so many ignored settings.
const MOST_WARNINGS: usize = 20;
/// More frequent reports would only keep the client busy.
const LEAST_INTERVAL: Duration = Duration::from_millis(10);

pub(crate) struct Query {
    pub id: String,
    pub line: MainLine,
    /// For each position to analyse, the number of moves before it and its priority.
    pub turns: Vec<(usize, i64)>,
    pub limits: Limits,
    pub restrictions: Vec<Restriction>,
    pub ownership: bool,
    pub moves_ownership: bool,
    pub policy: bool,
    pub pv_visits: bool,
    /// Whose move to name beside the analysis.
    pub rank: Option<Rank>,
    /// The most moves of a variation after its first.
    pub variation_length: usize,
    pub first_report: Option<Duration>,
    pub report_interval: Option<Duration>,
}

/// What a client should know of a query that is answered all the same.
pub(crate) struct Warning {
    pub field: Option<String>,
    pub text: String,
}

impl Warning {
    fn new(field: &str, text: impl Into<String>) -> Self {
        Self { field: Some(field.into()), text: text.into() }
    }
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct MoveList {
    player: String,
    moves: Vec<String>,
    until_depth: u32,
}

impl Query {
    pub fn read(
        id: &str,
        fields: &mut Fields,
        engine: &Engine,
        mut limits: Limits,
    ) -> Result<(Self, Vec<Warning>), Fault> {
        let line = MainLine::read(fields, engine.game().rules())?;
        let mut restrictions =
            read_restrictions(fields, "avoidMoves", line.size, Restriction::avoid)?;
        restrictions.extend(read_restrictions(
            fields,
            "allowMoves",
            line.size,
            Restriction::allow,
        )?);
        let report_interval = read_interval(fields, "reportDuringSearchEvery")?;
        let mut warnings = override_settings(fields, &mut limits)?;
        let usual_length = limits.parameters.variation_length.map_or(15, |length| length as usize);
        let query = Self {
            id: id.into(),
            turns: read_turns(fields, line.turns.len())?,
            limits,
            ownership: fields.or_default("includeOwnership")?,
            moves_ownership: fields.or_default("includeMovesOwnership")?,
            policy: fields.or_default("includePolicy")?,
            pv_visits: fields.or_default("includePVVisits")?,
            rank: read_rank(fields, engine)?,
            variation_length: fields.optional("analysisPVLen")?.unwrap_or(usual_length),
            first_report: read_interval(fields, "firstReportDuringSearchAfter")?
                .or(report_interval),
            report_interval,
            restrictions,
            line,
        };
        warnings.extend(query.warnings(fields, engine));
        Ok((query, warnings))
    }

    fn warnings(&self, unread: &Fields, engine: &Engine) -> Vec<Warning> {
        let mut warnings = Vec::new();
        if self.limits.parameters.warns_of_fields != Some(false) {
            let unread = unread.0.iter().filter(|(_, value)| **value != false).take(MOST_WARNINGS);
            warnings.extend(unread.map(|(field, _)| Warning::new(field, "this field is ignored")));
        }
        if let Some(komi) = self.line.komi
            && let Some(meant) = unscale_komi(komi)
        {
            let text = format!("komi is {komi} points; in a record from Fox it would mean {meant}");
            warnings.push(Warning::new("komi", text));
        }
        let in_vain = engine.warnings_about(self.limits.settings.options).into_iter();
        warnings.extend(in_vain.map(|text| Warning { field: None, text: text.into() }));
        warnings
    }

    pub fn task(&self, color: Color) -> Task {
        let task = Task::new(color)
            .restricted(self.restrictions.clone())
            .with_options(self.limits.settings.options);
        if self.moves_ownership { task.moves_ownership() } else { task }
    }
}

fn read_turns(fields: &mut Fields, moves: usize) -> Result<Vec<(usize, i64)>, Fault> {
    let turns: Vec<usize> = fields.optional("analyzeTurns")?.unwrap_or(vec![moves]);
    if turns.is_empty() || turns.iter().any(|&turn| turn > moves) {
        return Err(Fault::new("analyzeTurns", format!("expected turns from 0 to {moves}")));
    }
    let priority = fields.or_default("priority")?;
    let priorities: Vec<i64> =
        fields.optional("priorities")?.unwrap_or(vec![priority; turns.len()]);
    if priorities.len() != turns.len() {
        return Err(Fault::new("priorities", "expected one for each of analyzeTurns"));
    }
    let mut turns: Vec<_> = turns.into_iter().zip(priorities).collect();
    turns.sort_by_key(|&(turn, _)| turn);
    turns.dedup_by_key(|&mut (turn, _)| turn);
    Ok(turns)
}

fn override_settings(fields: &mut Fields, limits: &mut Limits) -> Result<Vec<Warning>, Fault> {
    const FIELD: &str = "overrideSettings";
    let mut warnings = Vec::new();
    for (key, value) in fields.or_default::<Map<String, Value>>(FIELD)? {
        let value = as_text(value);
        match limits.set(&key, &value) {
            Err(Refusal::Invalid(cause)) => return Err(Fault::new(FIELD, cause)),
            Err(Refusal::Ignored(text)) if !value.is_empty() && warnings.len() < MOST_WARNINGS => {
                warnings.push(Warning::new(FIELD, text));
            }
            _ => {}
        }
    }
    if let Some(visits) = fields.text("maxVisits") {
        limits.set("maxVisits", &visits).map_err(|cause| Fault::new("maxVisits", cause))?;
    }
    Ok(warnings)
}

fn read_rank(fields: &mut Fields, engine: &Engine) -> Result<Option<Rank>, Fault> {
    let mut settings = engine.settings().clone();
    if let Some(name) = fields.optional::<String>("rank")? {
        let checked = name.parse().and_then(|rank| {
            settings.rank = Some(rank);
            settings.check()
        });
        checked.map_err(|error| Fault::new("rank", error.to_string()))?;
    }
    Ok(settings.rank)
}

fn read_interval(fields: &mut Fields, field: &'static str) -> Result<Option<Duration>, Fault> {
    let interval = fields.optional(field)?.map(Duration::try_from_secs_f64).transpose();
    let interval = interval.map_err(|_| Fault::new(field, "expected a number of seconds"))?;
    Ok(interval.map(|interval| interval.max(LEAST_INTERVAL)))
}

fn read_restrictions(
    fields: &mut Fields,
    field: &'static str,
    size: Size,
    restrict: fn(Color, Vec<Move>, u32) -> Restriction,
) -> Result<Vec<Restriction>, Fault> {
    let lists: Vec<MoveList> = fields.or_default(field)?;
    if lists.len() > MOST_RESTRICTIONS {
        return Err(Fault::new(field, format!("there may be at most {MOST_RESTRICTIONS} lists")));
    }
    let restriction = |list: MoveList| {
        let moves = list.moves.iter().map(|text| read_move(field, text, size));
        let mut moves = moves.collect::<Result<Vec<_>, _>>()?;
        moves.sort();
        moves.dedup();
        Ok(restrict(read_color(field, &list.player)?, moves, list.until_depth))
    };
    lists.into_iter().map(restriction).collect()
}
