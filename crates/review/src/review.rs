//! What was found about a game.

use std::path::PathBuf;

use tengen_board::{ByColor, Color, Move};
use tengen_game::Turn;

use crate::{Error, Name, Subject, annotate, json, page};

/// How many mistakes are listed for each player.
const LISTED: usize = 5;
/// After more moves than this, the same point is wanted for another reason.
const REPEATS_WITHIN: usize = 30;
/// Smaller losses are within the noise of a short search.
pub(crate) const LEAST_MISTAKE: f32 = 1.5;

/// A game with a judgement of every move.
pub struct Review {
    pub(crate) subject: Subject,
    /// The network that judged it, if one did.
    pub(crate) network: Option<String>,
    pub(crate) start: Estimate,
    pub(crate) moves: Vec<Judgement>,
    /// Whether a search had to stop deepening for lack of memory.
    pub(crate) ran_short: bool,
}

/// How a position stands, from Black's view.
#[derive(Clone)]
pub(crate) struct Estimate {
    /// Row by row from the top left.
    pub stones: Vec<Option<Color>>,
    pub prisoners: ByColor<usize>,
    pub black_win_rate: f32,
    pub black_lead: f32,
    pub black_ownership: Vec<f32>,
}

/// One move, held against the best that was found in its place.
pub(crate) struct Judgement {
    /// From 1.
    pub number: usize,
    pub turn: Turn,
    /// The best move, and then the expected answers.
    pub best_line: Vec<Move>,
    /// Never negative.
    pub points_lost: f32,
    pub after: Estimate,
}

impl Judgement {
    pub fn best(&self) -> Move {
        self.best_line.first().copied().unwrap_or(self.turn.mv)
    }

    pub fn is_mistake(&self) -> bool {
        self.points_lost >= LEAST_MISTAKE
    }
}

/// A mistake worth looking at.
pub(crate) struct Mistake<'a> {
    pub judgement: &'a Judgement,
    /// The numbers of that player's other moves that missed the same point, for less.
    pub repeats: Vec<usize>,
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

    /// A player's worst mistakes, worst first. An urgent point that was missed move after move
    /// counts once, or it would fill the list.
    pub(crate) fn worst(&self, color: Color) -> Vec<Mistake<'_>> {
        let mut own: Vec<_> =
            self.moves.iter().filter(|mv| mv.turn.color == color && mv.is_mistake()).collect();
        own.sort_by(|a, b| b.points_lost.total_cmp(&a.points_lost));
        let mut mistakes: Vec<Mistake> = Vec::new();
        for judgement in own {
            let is_the_same = |worse: &Judgement| {
                worse.best() == judgement.best()
                    && worse.number.abs_diff(judgement.number) <= REPEATS_WITHIN
            };
            match mistakes.iter_mut().find(|worse| is_the_same(worse.judgement)) {
                Some(worse) => worse.repeats.push(judgement.number),
                None => mistakes.push(Mistake { judgement, repeats: Vec::new() }),
            }
        }
        mistakes.truncate(LISTED);
        mistakes.iter_mut().for_each(|mistake| mistake.repeats.sort_unstable());
        mistakes
    }

    pub(crate) fn player(&self, color: Color) -> Option<String> {
        self.subject.info(if color == Color::Black { "PB" } else { "PW" })
    }

    pub(crate) fn vertex(&self, mv: Move) -> String {
        self.subject.record.game.size().vertex(mv).to_string()
    }

    /// Where the estimates come from, and how far to trust them.
    pub(crate) fn caveat(&self) -> String {
        match &self.network {
            Some(network) => format!("Reviewed by Tengen with the network {network}."),
            None => {
                "Reviewed by Tengen without a network, so the estimates are rough: on 19x19 the \
                     lead is typically 6 points off, and one time in ten 14 or more. The \
                     built-in network gives much better ones."
                    .into()
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use tengen_board::Size;
    use tengen_game::Game;
    use tengen_game::sgf::Tree;

    use super::*;
    use crate::Origin;

    #[test]
    fn a_point_that_is_missed_again_and_again_is_listed_once() {
        let size = Size::STANDARD;
        let after = Estimate {
            stones: Vec::new(),
            prisoners: ByColor::default(),
            black_win_rate: 0.5,
            black_lead: 0.0,
            black_ownership: Vec::new(),
        };
        let judgement = |(number, best, points_lost)| Judgement {
            number,
            turn: Turn { color: Color::Black, mv: Move::Pass },
            best_line: vec![size.parse_vertex(best).unwrap()],
            points_lost,
            after: after.clone(),
        };
        let moves =
            [(1, "D4", 8.0), (3, "D4", 9.0), (5, "C3", 2.0), (7, "K10", 1.0), (99, "D4", 5.0)];
        let (origin, tree) = (Origin { path: "game".into(), number: None }, Tree::parse(b"(;B[])"));
        let subject = Subject::new(origin, tree.unwrap(), &Game::new(size)).unwrap();
        let review = Review {
            subject,
            network: None,
            moves: moves.map(judgement).into(),
            start: after.clone(),
            ran_short: false,
        };

        let listed = review.worst(Color::Black).into_iter();
        let listed: Vec<_> = listed.map(|it| (it.judgement.number, it.repeats)).collect();
        assert_eq!(listed, [(3, vec![1]), (99, vec![]), (5, vec![])]);
    }
}
