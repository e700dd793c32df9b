//! The review for the terminal.

use std::fmt;

use tengen_board::Color;

use crate::Review;
use crate::mistakes::Mistake;

/// Each player's worst mistakes.
impl fmt::Display for Review {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let record = &self.source.record;
        let origin = &self.source.origin;
        write!(f, "{origin}: {}, {} moves", record.game.size(), self.moves.len())?;
        if let Some(result) = record.result {
            write!(f, ", {result}")?;
        }
        for color in Color::BOTH {
            let name = self.player(color).map(|name| format!(" ({name})")).unwrap_or_default();
            let worst = self.worst(color);
            let verdict = if worst.is_empty() { "no mistake found" } else { "worst mistakes" };
            write!(f, "\n  {color}{name}, {verdict}")?;
            for Mistake { judgement, repeats } in worst {
                let (played, best) =
                    (self.vertex(judgement.turn.mv), self.vertex(judgement.best()));
                let (number, lost) = (judgement.number, judgement.points_lost);
                write!(
                    f,
                    "\n    move {number:3}  {played:4} lost {lost:5.1} points; {best} is better"
                )?;
                if !repeats.is_empty() {
                    let numbers: Vec<_> = repeats.iter().map(usize::to_string).collect();
                    write!(f, " (also at {})", numbers.join(", "))?;
                }
                if let Some(reason) = self.reason(judgement) {
                    write!(f, "\n{:14}{reason}", "")?;
                }
            }
            let unclear =
                self.unclear(color).map(|mv| format!("move {} ({:.1})", mv.number, mv.points_lost));
            let unclear: Vec<_> = unclear.collect();
            if !unclear.is_empty() {
                write!(
                    f,
                    "\n    Too unclear to judge, with the possible loss: {}",
                    unclear.join(", ")
                )?;
            }
        }
        let rough = self.method.network.is_none().then(|| self.credit());
        rough.into_iter().chain(self.caveat()).try_for_each(|text| write!(f, "\n{text}"))
    }
}
