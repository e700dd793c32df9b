//! GNU Go's commands for reading out one group or chain, with its codes for the result.

use std::time::{Duration, Instant};

use tengen_board::{Color, Move, Point};
use tengen_engine::{Fate, Problem, Solution, Status};
use tengen_judge::chase;
use tengen_runtime::complete;

use crate::arguments::Arguments;
use crate::failure::{Failure, Reply};
use crate::session::{Session, stop_if};

const USUAL_TIME: Duration = Duration::from_secs(3);

/// Who moves first.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Side {
    Attacker,
    Defender,
}

/// The life of a group.
pub(super) fn owl(session: &mut Session, arguments: Arguments, side: Side) -> Reply {
    let (stone, owner) = stone(session, arguments)?;
    let solution = solve(session, stone, side)?;
    let reply = reply(session, &solution, side, owner)?;
    Ok(qualified(session, reply, solution.conclusion.is_proof()))
}

/// The capture of a chain.
pub(super) fn tactics(session: &mut Session, arguments: Arguments, side: Side) -> Reply {
    let (stone, owner) = stone(session, arguments)?;
    let (runtime, board) = (session.engine.runtime(), session.engine.game().board());
    let solution =
        complete(chase(runtime, board, stone, side.color(owner))).ok_or_else(no_stone)?;
    reply(session, &solution, side, owner)
}

/// GNU Go's switch for the word `uncertain` after an estimate.
pub(super) fn report_uncertainty(session: &mut Session, arguments: Arguments) -> Reply {
    session.reports_uncertainty = match arguments.last(|words| words.word("on or off"))? {
        "on" => true,
        "off" => false,
        word => return Err(Failure::expected("on or off", word)),
    };
    Ok(String::new())
}

/// GNU Go's replies are estimates, and its clients expect them bare. A person sees stderr.
fn qualified(session: &Session, reply: String, is_proved: bool) -> String {
    if is_proved {
        return reply;
    }
    session.stderr.say("This is an estimate, not a proof.");
    if session.reports_uncertainty { reply + " uncertain" } else { reply }
}

/// Without a vertex, the verdict on every chain.
pub(super) fn dragon_status(session: &mut Session, arguments: Arguments) -> Reply {
    let size = session.engine.game().size();
    if arguments.is_empty() {
        let verdict = session.engine.verdict();
        let stones =
            session.engine.game().board().chains().filter_map(|chain| chain.stones().min());
        let status =
            |stone| if verdict.status(stone) == Some(Status::Dead) { "dead" } else { "alive" };
        return Ok(stones
            .map(|stone| format!("{}: {}\n", size.vertex(stone), status(stone)))
            .collect());
    }
    let (stone, _) = stone(session, arguments)?;
    let attack = solve(session, stone, Side::Attacker)?;
    if attack.conclusion.likely() >= Some(Fate::Seki) {
        return Ok(qualified(session, "alive".into(), attack.conclusion.is_proof()));
    }
    let defence = solve(session, stone, Side::Defender)?;
    let [killing, saving] = [&attack, &defence].map(|solution| first_move(session, solution));
    Ok(match (attack.conclusion.likely(), defence.conclusion.likely()) {
        (_, Some(Fate::Dead)) => qualified(session, "dead".into(), defence.conclusion.is_proof()),
        (Some(_), Some(_)) => {
            let is_proved = attack.conclusion.is_proof() && defence.conclusion.is_proof();
            qualified(session, format!("critical {killing} {saving}"), is_proved)
        }
        _ => "unknown".into(),
    })
}

impl Side {
    fn color(self, owner: Color) -> Color {
        if self == Self::Defender { owner } else { owner.opponent() }
    }
}

/// None of GNU Go's codes says "I do not know".
fn unfinished() -> Failure {
    Failure::refused("unknown: the reading did not finish")
}

fn no_stone() -> Failure {
    Failure::refused("vertex must not be empty")
}

fn stone(session: &Session, arguments: Arguments) -> Result<(Point, Color), Failure> {
    let game = session.engine.game();
    let point = arguments.last(|words| words.vertex(game.size()))?.point().ok_or_else(no_stone)?;
    Ok((point, game.board().stone(point).ok_or_else(no_stone)?))
}

fn solve(session: &mut Session, stone: Point, side: Side) -> Result<Solution, Failure> {
    let (began, Session { engine, input, .. }) = (Instant::now(), session);
    let mut problem = Problem::of_group(engine.game(), stone).map_err(Failure::refused)?;
    problem.set_to_move(side.color(problem.defender()));
    let time = engine.settings().move_time.unwrap_or(USUAL_TIME);
    Ok(engine.solve_watched(&problem, time, |_| stop_if(input.cuts_short(began))))
}

/// 0 for a failure, 1 for a success, 2 for a ko that the side takes first, and 3 for another.
fn reply(session: &Session, solution: &Solution, side: Side, owner: Color) -> Reply {
    let code = match solution.conclusion.likely() {
        None => return Err(unfinished()),
        Some(Fate::Ko) => 3 - u8::from(solution.ko_favours == Some(side.color(owner))),
        Some(fate) if (fate == Fate::Dead) == (side == Side::Attacker) => 1,
        _ => return Ok("0".into()),
    };
    if solution.moves.is_empty() {
        return Err(unfinished());
    }
    Ok(format!("{code} {}", first_move(session, solution)))
}

fn first_move(session: &Session, solution: &Solution) -> String {
    let mv = solution.moves.first().copied().unwrap_or(Move::Pass);
    session.engine.game().size().vertex(mv).to_string().to_uppercase()
}
