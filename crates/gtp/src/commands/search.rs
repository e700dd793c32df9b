//! Commands that search: for a move, or for as long as the controller lets them.

use std::time::{Duration, Instant};

use tengen_board::Color;
use tengen_engine::{Analysis, Choice, Decision, Progress, Task};

use super::{Remembered, done};
use crate::analysis::{Dialect, Query, gfx, info_line};
use crate::arguments::Arguments;
use crate::failure::{Failure, Reply};
use crate::session::{Session, stop_if};
use crate::text::summary;

const DEFAULT_INTERVAL: Duration = Duration::from_secs(1);
const GRAPHICS_INTERVAL: Duration = Duration::from_millis(500);
const MEMORY_FULL: &str = "the tree has reached the memory cap; the search goes on, but no deeper";

/// What becomes of the move that a search finds.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Effect {
    Played,
    Named,
    /// It is named, unless any line arrives first.
    Cancellable,
}

pub(super) fn genmove(session: &mut Session, arguments: Arguments, effect: Effect) -> Reply {
    let task = Task::new(arguments.last(Arguments::color)?);
    Ok(find_move(session, task, None, effect).1)
}

pub(super) fn genmove_cleanup(session: &mut Session, arguments: Arguments) -> Reply {
    let task = Task::new(arguments.last(Arguments::color)?).clean_up();
    Ok(find_move(session, task, None, Effect::Played).1)
}

/// Regression suites spell `PASS` in upper case.
pub(super) fn reg_genmove(session: &mut Session, arguments: Arguments) -> Reply {
    let task = Task::new(arguments.last(Arguments::color)?).afresh();
    Ok(find_move(session, task, None, Effect::Named).1.replace("pass", "PASS"))
}

pub(super) fn genmove_analyze(
    session: &mut Session,
    words: Arguments,
    dialect: Dialect,
    effect: Effect,
) -> Reply {
    let query = read_query(session, words, dialect)?;
    session.output.open_stream();
    let (analysis, mv) = find_move(session, task(session, &query), Some(&query), effect);
    // CGOS reads the last line before the move, so there always is one.
    session.output.stream(&info_line(&analysis, &query));
    Ok(format!("play {mv}"))
}

pub(super) fn analyze(session: &mut Session, arguments: Arguments, dialect: Dialect) -> Reply {
    let query = read_query(session, arguments, dialect)?;
    let task = task(session, &query);
    let interval = query.interval.unwrap_or(DEFAULT_INTERVAL);
    choose_network(session, query.color.unwrap_or(session.engine.game().to_move()));
    let Session { engine, input, output, stderr, options, .. } = session;
    output.open_stream();

    let mut updates = Updates::every(Some(interval));
    let (mut printed, mut said_full) = (false, false);
    let analysis = engine.analyze(&task, |progress| {
        if let Some(analysis) = updates.due(progress) {
            output.stream(&info_line(&analysis, &query));
            printed = true;
            if analysis.memory_full && !std::mem::replace(&mut said_full, true) {
                options.log.record('!', MEMORY_FULL);
                stderr.say(&format!("Warning: {MEMORY_FULL}"));
            }
        }
        stop_if(input.has_news() || output.is_closed())
    });

    let last = info_line(&analysis, &query);
    if !printed || !input.has_news() {
        output.stream(&last);
    }
    // The search has reached its limit, but only the controller ends the reply.
    while !output.is_closed() && !input.await_news(interval) {
        output.stream(&last);
    }
    warn_of(session, &analysis);
    done()
}

pub(super) fn prior(session: &mut Session, arguments: Arguments) -> Reply {
    let size = session.engine.game().size();
    let moves = session.engine.prior(arguments.last(Arguments::color)?);
    Ok(moves.into_iter().map(|(mv, share)| format!("{} {share:.6}\n", size.vertex(mv))).collect())
}

/// Its arrival has already ended any search; only pondering would start again.
pub(super) fn stop(session: &mut Session, _: Arguments) -> Reply {
    session.engine.stop_pondering();
    done()
}

pub(super) fn clear_cache(session: &mut Session, _: Arguments) -> Reply {
    session.engine.forget();
    done()
}

/// Searches as long as for a move, without playing one.
pub(super) fn study(session: &mut Session, color: Color) -> Analysis {
    find_move(session, Task::new(color), None, Effect::Named).0
}

/// An analysis may go on for long, so it says at its start which network it takes.
fn choose_network(session: &mut Session, color: Color) {
    session.engine.choose_network(color);
    give_notices(session);
}

fn give_notices(session: &mut Session) {
    for notice in session.engine.take_notices() {
        session.options.log.record('!', &notice);
        session.stderr.say(&notice);
    }
}

fn warn_of(session: &mut Session, analysis: &Analysis) {
    give_notices(session);
    if let Some(failure) = &analysis.failure {
        session.warn(failure);
    }
    let komi = session.engine.game().komi();
    if analysis.komi_misjudged && session.misjudged_komi.replace(komi) != Some(komi) {
        session.warn(format!(
            "the network cannot judge a komi of {komi}: its lead has the wrong sign"
        ));
    }
}

/// The one path to a move, whichever command asks for it. Returns the move as it is spelt.
fn find_move(
    session: &mut Session,
    task: Task,
    query: Option<&Query>,
    effect: Effect,
) -> (Analysis, String) {
    let (began, mut is_cancelled) = (Instant::now(), false);
    let task = if effect == Effect::Played { task } else { task.advice() };
    let Session { engine, input, output, stderr, options, .. } = session;
    let mut updates = Updates::every(query.and_then(|query| query.interval));
    let mut graphics =
        Updates::every(options.parameters.live_graphics.then_some(GRAPHICS_INTERVAL));

    let choice = engine.think(&task, |progress| {
        if let Some((query, analysis)) = query.zip(updates.due(progress)) {
            output.stream(&info_line(&analysis, query));
        }
        if let Some(analysis) = graphics.due(progress) {
            stderr.say(&gfx::live(&analysis));
        }
        is_cancelled = effect == Effect::Cancellable && input.has_news();
        stop_if(is_cancelled || input.cuts_short(began) || output.is_closed())
    });

    let summary = summary(&choice.analysis);
    options.log.record('!', &summary);
    if choice.analysis.memory_full {
        options.log.record('!', MEMORY_FULL);
    }
    if let Some(prefix) = &options.commentary {
        stderr.say(&format!("{prefix}{summary}"));
    }
    warn_of(session, &choice.analysis);
    session.last_search = Some(Remembered::new(session.engine.game(), &choice.analysis));
    let mv = if is_cancelled { "cancelled".into() } else { spell(&choice) };
    (choice.analysis, mv)
}

fn read_query(session: &Session, words: Arguments, dialect: Dialect) -> Result<Query, Failure> {
    let size = session.engine.game().size();
    let query = Query::parse(dialect, words, size, &session.options.parameters)?;
    for switch in &query.ignored {
        session.warn(format!("{switch} is ignored"));
    }
    Ok(query)
}

/// Lizzie names no colour.
fn task(session: &Session, query: &Query) -> Task {
    let color = query.color.unwrap_or(session.engine.game().to_move());
    let task = Task::new(color).restricted(query.restrictions.clone());
    if query.moves_ownership { task.moves_ownership() } else { task }
}

fn spell(choice: &Choice) -> String {
    match choice.decision {
        Decision::Move(mv) => choice.analysis.size.vertex(mv).to_string(),
        Decision::Resign => "resign".into(),
    }
}

/// Hands out the state of a search at intervals, or never.
struct Updates {
    interval: Option<Duration>,
    last: Duration,
}

impl Updates {
    fn every(interval: Option<Duration>) -> Self {
        Self { interval, last: Duration::ZERO }
    }

    fn due(&mut self, progress: &Progress) -> Option<Analysis> {
        let now = progress.elapsed();
        (now >= self.last + self.interval?).then(|| {
            self.last = now;
            progress.analysis()
        })
    }
}
