//! The review for the terminal.

use std::fmt;

use tengen_board::Color;
use tengen_session::review::{ListedMistake, Review, ReviewedMove};
use tengen_storage::reviews::SourceGame;

use crate::notes;

/// Displays as each player's worst mistakes.
pub struct Summary<'a> {
    pub source: &'a SourceGame,
    pub review: &'a Review,
}

impl fmt::Display for Summary<'_> {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let (SourceGame { origin, game }, findings) = (self.source, &self.review.findings);
        write!(f, "{origin}: {}, {} moves", game.size(), findings.moves.len())?;
        if let Some(result) = &findings.result {
            write!(f, ", {result}")?;
        }
        for color in Color::BOTH {
            let player = findings.player(color);
            let name = player.name.as_ref().map(|name| format!(" ({name})")).unwrap_or_default();
            let title = if player.worst.is_empty() { "no mistake found" } else { "worst mistakes" };
            write!(f, "\n  {color}{name}, {title}")?;
            for ListedMistake { number, repeats } in &player.worst {
                write_mistake(f, &findings.moves[number - 1], repeats)?;
            }
            let unclear = findings.moves.iter().filter(|mv| mv.unclear && mv.color == color.into());
            let unclear: Vec<_> =
                unclear.map(|mv| format!("move {} ({:.1})", mv.number, mv.points_lost)).collect();
            if !unclear.is_empty() {
                let list = unclear.join(", ");
                write!(f, "\n    Too unclear to judge, with the possible loss: {list}")?;
            }
        }
        if findings.network.is_none() {
            write!(f, "\n{}", notes::credit(self.review))?;
        }
        if let Some(caveat) = notes::caveat(self.review) {
            write!(f, "\n{caveat}")?;
        }
        Ok(())
    }
}

fn write_mistake(f: &mut fmt::Formatter, mistake: &ReviewedMove, repeats: &[usize]) -> fmt::Result {
    let ReviewedMove { number, vertex, points_lost, best, .. } = mistake;
    write!(f, "\n    move {number:3}  {vertex:4} lost {points_lost:5.1} points; {best} is better")?;
    if !repeats.is_empty() {
        let numbers: Vec<_> = repeats.iter().map(usize::to_string).collect();
        write!(f, " (also at {})", numbers.join(", "))?;
    }
    if let Some(reason) = mistake.reason() {
        write!(f, "\n{:14}{reason}", "")?;
    }
    Ok(())
}
