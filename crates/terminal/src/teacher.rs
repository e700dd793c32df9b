//! Advice at full strength, from searches that leave the opponent's tree and level alone.

use std::time::Duration;

use tengen_board::{Color, Move, PointMap};
use tengen_engine::{Analysis, Effort, Engine, Task};
use tengen_game::{Game, Position, Turn};
use tengen_judge::{Critic, Critique, Line, Thresholds};
use tengen_runtime::{Control, complete};

use crate::picture::Overlay;
use crate::words;

/// For a hint or the score, and for judging a move.
const TIME: Duration = Duration::from_secs(2);
/// The least loss that is worth an interruption.
const LARGE_LOSS: f32 = 5.0;
/// From this ownership on, a point is shown as somebody's.
const OWNED: f32 = 0.5;
const MOVES_SHOWN: usize = 6;

#[derive(Default)]
pub(crate) struct Teacher {
    /// One search serves all questions about a position, so that the answers agree.
    known: Option<(Vec<Position>, Analysis)>,
}

impl Teacher {
    pub fn hint(&mut self, engine: &Engine) -> (String, Overlay) {
        let analysis = self.analysis(engine);
        let Line { mut moves, standing } = Line::of(&[], analysis);
        moves.truncate(MOVES_SHOWN);
        let first = analysis.size.vertex(moves.first().copied().unwrap_or(Move::Pass));
        let lead = words::lead(analysis.to_move.sign() * standing.black_lead);
        let text =
            format!("Hint: {first}, and {lead}. The line: {}", words::line(analysis.size, &moves));
        (text, Overlay { line: moves, ..Overlay::default() })
    }

    pub fn score(&mut self, engine: &Engine) -> (String, Overlay) {
        let analysis = self.analysis(engine);
        let (standing, color) = (Line::of(&[], analysis).standing, analysis.to_move);
        let mut owners = PointMap::default();
        for (point, black) in
            analysis.ownership_for(Color::Black).filter(|(_, black)| black.abs() >= OWNED)
        {
            owners[point] = Some(if black > 0.0 { Color::Black } else { Color::White });
        }
        let chance = if color == Color::Black {
            standing.black_win_rate
        } else {
            1.0 - standing.black_win_rate
        };
        let lead = words::lead(color.sign() * standing.black_lead);
        let text =
            format!("With best play {lead}, and you win {:.0}% of the time.", 100.0 * chance);
        (text, Overlay { owners: Some(owners), ..Overlay::default() })
    }

    fn analysis(&mut self, engine: &Engine) -> &Analysis {
        let game = engine.game();
        self.known.take_if(|(positions, _)| positions != game.positions());
        let search = || {
            let Effort { visits: playouts, time } = effort(engine);
            let mut study = engine.study(game, &Task::new(game.to_move()));
            study.advance(playouts.unwrap_or(u64::MAX), time.unwrap_or(TIME));
            (game.positions().to_vec(), study.analysis())
        };
        &self.known.get_or_insert_with(search).1
    }
}

/// What a legal move of the side to move is worth.
pub(crate) fn judge(engine: &Engine, mv: Move) -> (String, Overlay) {
    let game = engine.game();
    let critique = match examine(engine, game, mv) {
        Ok(critique) => critique,
        Err(failure) => return (format!("The search failed: {failure}."), Overlay::default()),
    };
    let vertex = game.size().vertex(mv);
    let text = match critique.rivals.first() {
        Some(_) if thresholds(engine).finds_fault(&critique) => fault(game, &critique),
        Some(rival) if critique.loss() >= 1.0 => {
            format!(
                "{vertex} is playable. Tengen likes {} a little better.",
                game.size().vertex(rival.first())
            )
        }
        _ => format!("{vertex} is a good move."),
    };
    let line = critique.played.moves.into_iter().take(MOVES_SHOWN).collect();
    (text, Overlay { line, ..Overlay::default() })
}

/// What to say of a move of the side to move in `game`, if it loses much.
pub(crate) fn warning(engine: &Engine, game: &Game, mv: Move) -> Option<String> {
    let critique = examine(engine, game, mv).ok()?;
    (critique.loss() >= LARGE_LOSS && thresholds(engine).finds_fault(&critique))
        .then(|| fault(game, &critique))
}

fn fault(game: &Game, critique: &Critique) -> String {
    let (size, played) = (game.size(), &critique.played.moves);
    let reason =
        critique.cause.map(|cause| format!(" {}", cause.sentence(size))).unwrap_or_default();
    let opponent = game.to_move().opponent();
    let reply = match played.get(1) {
        Some(&stone @ Move::Play(_)) => {
            format!(" {opponent} would reply at {}.", size.vertex(stone))
        }
        Some(Move::Pass) | None => String::new(),
    };
    format!(
        "{} loses about {}.{reason}{reply} {} is better.",
        size.vertex(critique.played.first()),
        words::points(critique.loss().round()),
        size.vertex(critique.rivals[0].first()),
    )
}

fn examine(engine: &Engine, game: &Game, mv: Move) -> Result<Critique, String> {
    // A critique is many searches. They share the time, but a handful of visits would show nothing.
    const PLAYOUTS_SHARED_BY: u64 = 4;
    let Effort { visits: playouts, time } = effort(engine);
    let quick = Effort {
        visits: playouts.map(|playouts| playouts.div_ceil(PLAYOUTS_SHARED_BY)),
        time: time.map(|time| time / Critic::EXAMINATION),
    };
    let mut critic = Critic::new(engine.search_setup(), quick, usize::MAX, Control::default());
    complete(critic.examine(game, Turn { color: game.to_move(), mv }))
}

fn effort(engine: &Engine) -> Effort {
    let settings = engine.settings();
    Effort {
        visits: settings.playouts,
        time: Some(settings.move_time.map_or(TIME, |time| time.min(TIME))),
    }
}

fn thresholds(engine: &Engine) -> Thresholds {
    let network = engine.network();
    Thresholds::of(network.filter(|network| network.supports(engine.game().size())), None)
}
