//! What was found about a game.

use tengen_board::{ByColor, Color, Move};
use tengen_judge::Thresholds;

use crate::SourceGame;
use crate::judgement::{Frame, Grade, Judgement};
use crate::method::Method;
use crate::mistakes::{self, Mistake};
use crate::seki::Seki;

/// A game with a judgement of every move.
pub struct Review {
    pub(crate) source: SourceGame,
    pub(crate) method: Method,
    pub(crate) thresholds: ByColor<Thresholds>,
    pub(crate) start: Frame,
    pub(crate) moves: Vec<Judgement>,
    /// Those of the last position, if the rules do not count their eyes.
    pub(crate) sekis: Vec<Seki>,
    /// Whether the last lead is the count of a finished game.
    pub(crate) is_counted: bool,
    /// Whether a search had to stop deepening for lack of memory.
    pub(crate) ran_short: bool,
}

impl Review {
    /// What to say if memory ran short.
    pub fn shortage(&self) -> Option<&'static str> {
        self.ran_short.then_some("memory ran short, so some searches were shallow; raise --memory")
    }

    pub(crate) fn warnings(&self) -> impl Iterator<Item = &str> {
        self.source.warnings().iter().map(String::as_str).chain(self.shortage())
    }

    pub(crate) fn worst(&self, color: Color) -> Vec<Mistake<'_>> {
        mistakes::worst(&self.moves, color, self.source.record.game.size())
    }

    /// A player's moves that seem as bad as mistakes, but cannot be confirmed.
    pub(crate) fn unclear(&self, color: Color) -> impl Iterator<Item = &Judgement> {
        self.moves.iter().filter(move |mv| mv.turn.color == color && mv.grade == Grade::Unclear)
    }

    pub(crate) fn player(&self, color: Color) -> Option<String> {
        self.source.info(if color == Color::Black { "PB" } else { "PW" })
    }

    pub(crate) fn vertex(&self, mv: Move) -> String {
        self.source.record.game.size().vertex(mv).to_string()
    }

    /// The consequence of a mistake, if it is clear.
    pub(crate) fn reason(&self, judgement: &Judgement) -> Option<String> {
        Some(judgement.fault()?.cause?.sentence(self.source.record.game.size()))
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
            .filter(|&color| self.thresholds[color].better_network.is_some())
            .collect();
        let (who, whose) = match stronger[..] {
            [color] => (format!("{color} seems"), format!("{color}'s")),
            _ => ("Both players seem".into(), "their".into()),
        };
        let network = self.thresholds[*stronger.first()?].better_network?;
        Some(format!(
            "{who} stronger than this review, so only {whose} largest losses can be told from its own errors. With {network} (tengen networks) it would see more."
        ))
    }
}
