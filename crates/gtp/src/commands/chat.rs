//! What Tengen says to people on KGS.

use std::time::Duration;

use tengen_engine::{Analysis, Task};
use tengen_game::{Game, Position};

use crate::arguments::Arguments;
use crate::failure::Reply;
use crate::session::Session;

/// A chat must not cost the clock much.
const SEARCH_TIME: Duration = Duration::from_millis(50);

/// How the game stood at a search.
pub(crate) struct Remembered {
    position: Option<Position>,
    white_bonus: f32,
    remark: String,
}

impl Remembered {
    pub fn new(game: &Game, analysis: &Analysis) -> Self {
        let (side, percent) = (analysis.to_move, 100.0 * analysis.win_rate);
        let remark = format!(
            "{side}'s win rate is {percent:.1}%, with a lead of {:+.1}.",
            analysis.score_lead
        );
        Self { position: game.positions().last().copied(), white_bonus: game.white_bonus(), remark }
    }

    /// Whether at most the opponent's answer has been played since.
    fn is_recent(&self, game: &Game) -> bool {
        self.white_bonus == game.white_bonus()
            && game.positions().iter().rev().take(2).any(|&recent| Some(recent) == self.position)
    }
}

/// Whatever is asked, the answer is the win rate.
pub(super) fn chat(session: &mut Session, _: Arguments) -> Reply {
    let (engine, game) = (&session.engine, session.engine.game());
    let recent = session.last_search.take().filter(|last| last.is_recent(game));
    let last = recent.unwrap_or_else(|| {
        let mut study = engine.study(game, &Task::new(game.to_move()));
        study.advance(engine.settings().playouts.unwrap_or(u64::MAX), SEARCH_TIME);
        Remembered::new(game, &study.analysis())
    });
    Ok(session.last_search.insert(last).remark.clone())
}
