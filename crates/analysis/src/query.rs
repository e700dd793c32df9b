//! A request to analyse some positions of one game.

use std::time::Duration;

use serde::Deserialize;
use serde_json::{Map, Value};
use tengen_board::{Color, Move, Size};
use tengen_engine::{Engine, Rank, Restriction, Task};

use crate::Limits;
use crate::fields::{Fault, Fields, as_text};
use crate::position::{MainLine, read_color, read_move};

/// One for each player is usual.
const MOST_RESTRICTIONS: usize = 16;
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
    /// Whose move to name beside the analysis.
    pub rank: Option<Rank>,
    /// The most moves of a variation after its first.
    pub variation_length: usize,
    pub first_report: Option<Duration>,
    pub report_interval: Option<Duration>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct MoveList {
    player: String,
    moves: Vec<String>,
    until_depth: u32,
}

impl Query {
    /// Takes from `fields` all that it understands.
    pub fn read(
        id: &str,
        fields: &mut Fields,
        engine: &Engine,
        limits: Limits,
    ) -> Result<Self, Fault> {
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
        Ok(Self {
            id: id.into(),
            turns: read_turns(fields, line.turns.len())?,
            limits: read_limits(fields, limits)?,
            ownership: fields.or_default("includeOwnership")?,
            moves_ownership: fields.or_default("includeMovesOwnership")?,
            policy: fields.or_default("includePolicy")?,
            rank: read_rank(fields, engine)?,
            variation_length: fields.optional("analysisPVLen")?.unwrap_or(15),
            first_report: read_interval(fields, "firstReportDuringSearchAfter")?
                .or(report_interval),
            report_interval,
            restrictions,
            line,
        })
    }

    pub fn task(&self, color: Color) -> Task {
        let task =
            Task::new(color).restricted(self.restrictions.clone()).slanted(self.limits.slant);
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

fn read_limits(fields: &mut Fields, mut limits: Limits) -> Result<Limits, Fault> {
    for (key, value) in fields.or_default::<Map<String, Value>>("overrideSettings")? {
        limits.set(&key, &as_text(value)).map_err(|cause| Fault::new("overrideSettings", cause))?;
    }
    if let Some(visits) = fields.text("maxVisits") {
        limits.set("maxVisits", &visits).map_err(|cause| Fault::new("maxVisits", cause))?;
    }
    Ok(limits)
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
