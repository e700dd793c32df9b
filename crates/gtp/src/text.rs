//! Go values as replies and remarks spell them.

use tengen_board::{Color, Move, Point, Size};
use tengen_engine::Analysis;
use tengen_game::Game;

/// Moves on one line.
pub(crate) fn vertices(size: Size, moves: impl IntoIterator<Item = Move>) -> String {
    moves.into_iter().map(|mv| size.vertex(mv).to_string()).collect::<Vec<_>>().join(" ")
}

/// Points on one line.
pub(crate) fn points(size: Size, points: impl IntoIterator<Item = Point>) -> String {
    vertices(size, points.into_iter().map(Move::Play))
}

/// One line for a person. Lizzie reads stderr as protocol, so it must not look like any.
pub(crate) fn summary(analysis: &Analysis) -> String {
    let side = analysis.to_move;
    let line = analysis.best().into_iter().flat_map(|best| best.variation.iter().copied().take(8));
    format!(
        "{side} wins {:.1}%, lead {:+.1}, {} playouts: {}",
        100.0 * analysis.win_rate,
        analysis.score_lead,
        analysis.visits,
        vertices(analysis.size, line),
    )
}

/// The board with its coordinates, the last move in brackets, and the state of the game below.
pub(crate) fn diagram(game: &Game) -> String {
    let size = game.size();
    let points: Vec<Point> = size.points().collect();
    let letter = |&point: &Point| format!(" {:.1}", size.vertex(Move::Play(point)).to_string());
    let letters: String = points[..size.width()].iter().map(letter).collect();
    let last = game.turns().last().map(|turn| turn.mv);

    let mut lines = vec![format!("  {letters}")];
    for (row, number) in points.chunks(size.width()).zip((1..=size.height()).rev()) {
        let mut line = format!("{number:2}");
        let mut gap = ' ';
        for &point in row {
            let is_last = last == Some(Move::Play(point));
            line.push(if is_last { '(' } else { gap });
            line.push(match game.board().stone(point) {
                Some(Color::Black) => 'X',
                Some(Color::White) => 'O',
                None => '.',
            });
            gap = if is_last { ')' } else { ' ' };
        }
        lines.push(format!("{line}{gap}{number}"));
    }
    lines.push(format!("  {letters}"));
    lines.push(format!(
        "{} to move. Komi {}, {} rules. Prisoners: Black {}, White {}.",
        game.to_move(),
        game.komi(),
        game.rules().name().unwrap_or("custom"),
        game.prisoners(Color::Black),
        game.prisoners(Color::White),
    ));
    lines.join("\n")
}
