//! What the index keeps of one review. It reads the JSON of every release.

use std::path::Path;
use std::time::SystemTime;

use serde_json::Value;
use tengen_board::{ByColor, Color};
use tengen_game::sgf::letter;
use tengen_io::Digest;

use crate::phase::Phase;
use crate::stored;

pub(super) struct Entry {
    /// The file name of its page.
    pub page: String,
    pub written: SystemTime,
    /// The same for all reviews of one game.
    pub game: String,
    pub date: String,
    pub result: String,
    pub board: String,
    pub sides: ByColor<Side>,
}

pub(super) struct Side {
    pub name: Option<String>,
    /// For each phase.
    pub losses: [Mean; 3],
    pub worst: Vec<Slip>,
}

/// A listed mistake.
pub(super) struct Slip {
    pub number: u64,
    pub points_lost: f64,
    pub played: String,
    pub best: String,
    pub reason: String,
}

#[derive(Clone, Copy, Default)]
pub(super) struct Mean {
    sum: f64,
    count: usize,
}

impl Mean {
    pub fn value(self) -> Option<f64> {
        (self.count > 0).then(|| self.sum / self.count as f64)
    }

    pub fn of(parts: impl IntoIterator<Item = Self>) -> Self {
        parts
            .into_iter()
            .fold(Self::default(), |a, b| Self { sum: a.sum + b.sum, count: a.count + b.count })
    }
}

impl Entry {
    /// `None` unless the file is a review's JSON.
    pub fn read(path: &Path) -> Option<Self> {
        let report = stored::report(path)?;
        let moves = report["moves"].as_array()?;
        let (width, height) = (report["width"].as_u64()?, report["height"].as_u64()?);
        let area = usize::try_from(width.checked_mul(height)?).ok()?;
        let sides = ByColor::from_fn(|color| side(&report, moves, area, color));
        let played: String = moves.iter().map(|mv| text(&mv["move"])).collect();
        Some(Self {
            page: path.with_extension("html").file_name()?.to_string_lossy().into(),
            written: path.metadata().and_then(|it| it.modified()).unwrap_or(SystemTime::UNIX_EPOCH),
            game: report["fingerprint"]
                .as_str()
                .map_or_else(|| Digest::of(played).to_string(), Into::into),
            date: text(&report["date"]),
            result: text(&report["result"]),
            board: format!("{width}×{height}"),
            sides,
        })
    }
}

fn side(report: &Value, moves: &[Value], area: usize, color: Color) -> Side {
    let player = &report[if color == Color::Black { "black" } else { "white" }];
    let mut losses = [Mean::default(); 3];
    for (mv, number) in moves.iter().zip(1..).filter(|(mv, _)| mv["color"] == letter(color)) {
        let mean = &mut losses[Phase::of(number, area) as usize];
        (mean.sum, mean.count) =
            (mean.sum + mv["points_lost"].as_f64().unwrap_or(0.0), mean.count + 1);
    }
    let slip = |listed: &Value| {
        let number = listed["number"].as_u64()?;
        let mv = moves.get(usize::try_from(number).ok()?.checked_sub(1)?)?;
        let [played, best, reason] = [&mv["move"], &mv["best"], &mv["cause"]["text"]].map(text);
        Some(Slip { number, points_lost: mv["points_lost"].as_f64()?, played, best, reason })
    };
    let worst = player["worst"].as_array().into_iter().flatten().filter_map(slip).collect();
    Side { name: player["name"].as_str().map(Into::into), losses, worst }
}

fn text(value: &Value) -> String {
    value.as_str().unwrap_or_default().into()
}
