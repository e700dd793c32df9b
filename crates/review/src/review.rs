//! What was found about a game.

use std::path::PathBuf;

use tengen_board::{ByColor, Color, Move};
use tengen_engine::critique::{Critique, Line, Sight, Standing};
use tengen_game::Turn;

use crate::mistakes::{self, Mistake};
use crate::reviewer::Method;
use crate::{Error, Name, Subject, annotate, json, page};

/// How many better moves are shown.
const BETTER_MOVES: usize = 3;

/// A game with a judgement of every move.
pub struct Review {
    pub(crate) subject: Subject,
    pub(crate) method: Method,
    pub(crate) sight: ByColor<Sight>,
    pub(crate) start: Position,
    pub(crate) moves: Vec<Judgement>,
    /// Whether the last lead is the count of a finished game.
    pub(crate) is_counted: bool,
    /// Whether a search had to stop deepening for lack of memory.
    pub(crate) ran_short: bool,
}

#[derive(Clone, Default)]
pub(crate) struct Position {
    /// Row by row from the top left.
    pub stones: Vec<Option<Color>>,
    pub prisoners: ByColor<usize>,
    pub standing: Standing,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Grade {
    Mistake,
    /// Clearly the best, and hard to find.
    Good,
    Plain,
}

/// One move, held against the best that was found in its place.
pub(crate) struct Judgement {
    /// From 1.
    pub number: usize,
    pub turn: Turn,
    pub grade: Grade,
    /// The best move, and then the expected answers.
    pub best_line: Vec<Move>,
    /// The fall of the player's lead. Never negative.
    pub points_lost: f32,
    /// The deep look, if the move had one. Its leads are in step with those of the game.
    pub critique: Option<Critique>,
    pub after: Position,
}

impl Judgement {
    pub fn best(&self) -> Move {
        self.best_line.first().copied().unwrap_or(self.turn.mv)
    }

    /// The deep look at a mistake.
    pub fn fault(&self) -> Option<&Critique> {
        self.critique.as_ref().filter(|_| self.grade == Grade::Mistake)
    }

    /// For a mistake, the moves that would have saved at least half of its loss, best first.
    pub fn better(&self) -> impl Iterator<Item = &Line> {
        let lines = self.fault().into_iter().flat_map(|critique| {
            critique.rivals.iter().filter(|line| critique.gain(line) >= critique.loss() / 2.0)
        });
        lines.take(BETTER_MOVES)
    }
}

impl Review {
    /// Writes the three files, and returns the page's path.
    ///
    /// # Errors
    /// If one of them cannot be written. None is ever left half written.
    pub fn save(&self, name: &Name) -> Result<PathBuf, Error> {
        let (sgf, html) = (format!("{}\n", annotate::tree(self)), page::html(self));
        let json = format!("{:#}\n", json::report(self, &sgf, &html));
        // The JSON says whose name this is, so it comes first.
        for ((path, text), over) in name.files().into_iter().zip([json, sgf, html]).zip(name.over) {
            tengen_io::save(&path, text, over).map_err(|cause| Error::Write { path, cause })?;
        }
        Ok(name.file("html"))
    }

    /// The game that was reviewed.
    pub fn subject(&self) -> &Subject {
        &self.subject
    }

    /// What to say if memory ran short.
    pub fn shortage(&self) -> Option<&'static str> {
        self.ran_short.then_some("memory ran short, so some searches were shallow; raise --memory")
    }

    pub(crate) fn warnings(&self) -> impl Iterator<Item = &str> {
        self.subject.warnings().iter().map(String::as_str).chain(self.shortage())
    }

    pub(crate) fn worst(&self, color: Color) -> Vec<Mistake<'_>> {
        mistakes::worst(&self.moves, color, self.subject.record.game.size())
    }

    pub(crate) fn player(&self, color: Color) -> Option<String> {
        self.subject.info(if color == Color::Black { "PB" } else { "PW" })
    }

    pub(crate) fn vertex(&self, mv: Move) -> String {
        self.subject.record.game.size().vertex(mv).to_string()
    }

    /// The consequence of a mistake, if it is clear.
    pub(crate) fn reason(&self, judgement: &Judgement) -> Option<String> {
        Some(judgement.fault()?.cause?.sentence(self.subject.record.game.size()))
    }

    /// Where the estimates come from.
    pub(crate) fn credit(&self) -> String {
        match &self.method.network {
            Some(network) => format!("Reviewed by Tengen with the network {network}."),
            None => {
                "Reviewed by Tengen without a network, so the estimates are rough. The built-in \
                     network gives much better ones."
                    .into()
            }
        }
    }

    /// Why a list is short, if a player is too strong for the evaluator.
    pub(crate) fn caveat(&self) -> Option<String> {
        let stronger: Vec<_> = Color::BOTH
            .into_iter()
            .filter(|&color| self.sight[color].better_network.is_some())
            .collect();
        let (who, whose) = match stronger[..] {
            [color] => (format!("{color} seems"), format!("{color}'s")),
            _ => ("Both players seem".into(), "their".into()),
        };
        let network = self.sight[*stronger.first()?].better_network?;
        Some(format!(
            "{who} stronger than this review, so only {whose} largest losses can be told from its own errors. With {network} (tengen networks) it would see more."
        ))
    }
}
