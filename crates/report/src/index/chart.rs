//! The chart of a player's loss a move, from game to game.

use html_escape::encode_safe as escaped;
use tengen_board::Color;
use tengen_session::review::Phase;
use tengen_storage::reviews::{Entry, Mean, Side};

use super::html::link;

/// A line follows the mean of the latest games: one in this many of all, and at least one.
const SMOOTHING: usize = 8;
/// Two such dates fit below the chart on a phone.
const LONGEST_DATE: usize = 16;

/// How many games each point of a line stands for.
pub(super) fn window(games: usize) -> usize {
    (games / SMOOTHING).max(1)
}

/// Its places are percentages, so that the text keeps its size at any width.
pub(super) fn chart(games: &[(&Entry, Color)]) -> String {
    let sides: Vec<&Side> = games.iter().map(|&(entry, color)| &entry.sides[color]).collect();
    let window = window(sides.len());
    let curves = Phase::ALL.map(|phase| {
        let mean = |last: usize| {
            let latest = &sides[(last + 1).saturating_sub(window)..=last];
            Some((last, Mean::of(latest.iter().map(|side| side.losses[phase as usize])).value()?))
        };
        // A long row of games needs no more points than can be seen.
        let shown = (0..sides.len()).rev().step_by(window.div_ceil(10));
        shown.filter_map(mean).collect::<Vec<_>>()
    });
    let top = curves.iter().flatten().map(|&(_, loss)| loss).fold(1.0, f64::max).ceil();
    let x = |game: usize| {
        12.0 + 85.0 * if sides.len() > 1 { game as f64 / (sides.len() - 1) as f64 } else { 0.5 }
    };
    let y = |loss: f64| 86.0 - 80.0 * loss / top;

    let mut shapes = String::new();
    for loss in [0.0, top / 2.0, top] {
        let y = y(loss);
        shapes += &format!(
            r#"<line class="rule" x1="10%" x2="100%" y1="{y}%" y2="{y}%"/><text x="8%" y="{y}%">{loss}</text>"#
        );
    }
    let title = |game: usize| match games[game].0.date.as_str() {
        "" => format!("game {}", game + 1),
        date => escaped(&date.chars().take(LONGEST_DATE).collect::<String>()).into(),
    };
    if let Some(last) = games.len().checked_sub(1) {
        shapes += &format!(r#"<text class="first" x="10%" y="96%">{}</text>"#, title(0));
        shapes += &format!(r#"<text x="100%" y="96%">{}</text>"#, title(last));
    }
    for (phase, curve) in Phase::ALL.into_iter().zip(curves) {
        shapes += &format!(r#"<g class="{}">"#, phase.name());
        let places: Vec<_> = curve.iter().map(|&(game, loss)| (x(game), y(loss))).collect();
        for (&(x1, y1), &(x2, y2)) in places.iter().zip(places.iter().skip(1).chain(places.last()))
        {
            shapes +=
                &format!(r#"<line x1="{x1:.1}%" y1="{y1:.1}%" x2="{x2:.1}%" y2="{y2:.1}%"/>"#);
        }
        for (&(game, loss), (x, y)) in curve.iter().zip(places) {
            let (link, title) = (link(games[game].0), title(game));
            shapes += &format!(
                r#"<a href="{link}"><title>{title}: {loss:.1}</title><circle cx="{x:.1}%" cy="{y:.1}%" r="3"/></a>"#
            );
        }
        shapes += "</g>";
    }
    format!(
        r#"<svg id="progress" role="group" aria-label="Points lost a move, from game to game">{shapes}</svg>"#
    )
}
