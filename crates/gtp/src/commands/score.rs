//! The verdict on a position, as GTP asks for it.

use tengen_board::Point;
use tengen_engine::Status;

use crate::arguments::Arguments;
use crate::failure::{Failure, Reply};
use crate::session::Session;
use crate::text::points;

pub(super) fn final_score(session: &mut Session, _: Arguments) -> Reply {
    Ok(session.engine.verdict().outcome().to_string())
}

pub(super) fn chinese_count(session: &mut Session, _: Arguments) -> Reply {
    Ok(session.engine.verdict().count().in_stones().to_string())
}

/// One chain on each line.
pub(super) fn final_status_list(session: &mut Session, arguments: Arguments) -> Reply {
    const STATUSES: &str = "alive, dead or seki";
    let word = arguments.last(|words| words.word(STATUSES))?;
    let wanted = match word.to_ascii_lowercase().as_str() {
        "alive" => Status::Alive,
        "dead" => Status::Dead,
        "seki" => Status::Seki,
        _ => return Err(Failure::expected(STATUSES, word)),
    };
    let verdict = session.engine.verdict();
    let (size, board) = (session.engine.game().size(), session.engine.game().board());
    let mut left: Vec<Point> =
        size.points().filter(|&point| verdict.status(point) == Some(wanted)).collect();
    let mut lines = String::new();
    while let Some(chain) = left.first().and_then(|&point| board.chain(point)) {
        lines += &points(size, left.extract_if(.., |point| chain.contains(*point)));
        lines.push('\n');
    }
    Ok(lines)
}
