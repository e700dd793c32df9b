//! Why a move lost points, where that is plain from the board, the ownership and the reader.

use tengen_board::{Board, Chain, Color, Move, Point, Size};
use tengen_game::{Fate, Game, regions};

use super::{Critique, Line};
use crate::{Conclusion, Group, Problem};

/// From this ownership on, stones are taken to live or to die.
const SETTLED_OWNERSHIP: f32 = 0.3;
/// A cause must account for this share of the loss.
const MAIN_SHARE: f32 = 0.5;
/// A move is credited with the points around it, up to this share of the board's side away.
const REACH: f32 = 0.27;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Cause {
    /// The move runs into a ladder, or chases in one that does not work.
    Ladder,
    /// Stones of either side meet another fate than after the better move.
    Group { color: Color, stone: Point, size: usize, conclusion: Conclusion },
    /// There was more to gain around the better move.
    Bigger(Point),
}

impl Cause {
    pub(super) async fn of(game: &Game, critique: &Critique) -> Option<Self> {
        let best = critique.rivals.first().filter(|_| critique.loss() > 0.0)?;
        let after = |line: &Line| {
            let mut game = game.clone();
            game.force(critique.color, line.first()).ok().map(|_| game)
        };
        let (after_played, after_best) = (after(&critique.played)?, after(best)?);
        let comparison =
            Comparison { board: game.board(), critique, best, after_played, after_best };
        if let Some(ladder) = comparison.ladder() {
            return Some(ladder);
        }
        comparison.group().await.or_else(|| comparison.bigger())
    }

    /// The name of the variant in JSON.
    pub fn kind(self) -> &'static str {
        match self {
            Self::Ladder => "ladder",
            Self::Group { .. } => "group",
            Self::Bigger(_) => "bigger",
        }
    }

    pub fn is_proved(self) -> bool {
        matches!(self, Self::Group { conclusion, .. } if conclusion.is_proof())
    }

    /// The place that the cause is about, unless that is the move itself.
    pub fn point(self) -> Option<Point> {
        match self {
            Self::Ladder => None,
            Self::Group { stone: point, .. } | Self::Bigger(point) => Some(point),
        }
    }

    pub fn sentence(self, board: Size) -> String {
        match self {
            Self::Ladder => "This ladder fails.".into(),
            Self::Bigger(point) => format!("The {} was bigger.", zone(board, point)),
            Self::Group { color, stone, size, conclusion } => {
                let noun = if size == 1 { "stone" } else { "group" };
                let end = match conclusion.likely() {
                    Some(Fate::Dead) => "dies",
                    Some(Fate::Ko) => "now depends on a ko",
                    Some(Fate::Seki) => "ends in seki",
                    _ => "lives, though it could have been captured",
                };
                format!("{color}'s {noun} at {} {end}.", board.vertex(stone))
            }
        }
    }
}

/// The fate of the chain at `stone`, if it has been captured or a quick reading proves it. A group that
/// is shut in is read in its own region, if the stones around that live in the `line`.
async fn proved_fate(game: &Game, stone: Point, line: &Line) -> Option<Fate> {
    let board = game.board();
    if board.stone(stone).is_none() {
        return Some(Fate::Dead);
    }
    let group = Group::all_in(board).into_iter().find(|group| {
        group.stones.contains(stone)
            && group.has_living_walls(board, Color::Black, &line.standing.black_ownership)
    });
    let region: Vec<_> = group.map(|it| it.region(board).iter().collect()).unwrap_or_default();
    Problem::new(game, &[stone], &region).ok()?.quick_fate().await
}

/// A move that lost points, beside the best move in its place.
struct Comparison<'a> {
    board: &'a Board,
    critique: &'a Critique,
    best: &'a Line,
    after_played: Game,
    after_best: Game,
}

impl Comparison<'_> {
    fn ladder(&self) -> Option<Cause> {
        let (color, played) = (self.critique.color, &self.critique.played);
        let (point, after) = (played.first().point()?, self.after_played.board());
        let runs = self.board.runs_a_lost_ladder(color, point);
        let gets_away = |prey: Chain| {
            prey.last_liberty().is_some_and(|way_out| {
                played.moves.get(1) == Some(&Move::Play(way_out))
                    && after.captures(prey.color(), way_out) == 0
                    && after.liberties_after::<3>(prey.color(), way_out).len() == 2
                    && !after.is_caught_in_ladder(prey.head())
                    && self.share(played, prey.color(), way_out) > SETTLED_OWNERSHIP
            })
        };
        if runs || after.adjacent_chains(point, color.opponent()).any(gets_away) {
            return Some(Cause::Ladder);
        }
        None
    }

    /// The stones that change hands, in the part of the board where most is lost that way.
    async fn group(&self) -> Option<Cause> {
        let (color, played) = (self.critique.color, &self.critique.played);
        let after = self.after_played.board();
        let changes_hands = |point| {
            self.share(self.best, color, point) > SETTLED_OWNERSHIP
                && self.share(played, color, point) < -SETTLED_OWNERSHIP
        };
        let parts = regions(after.size(), |point| self.cost(point) > SETTLED_OWNERSHIP).into_iter();
        let parts =
            parts.map(|part| (part.iter().map(|&point| self.cost(point)).sum::<f32>(), part));
        let (cost, part) = parts.max_by(|a, b| a.0.total_cmp(&b.0))?;
        let explains = |points: f32| points >= MAIN_SHARE * self.critique.loss();
        // The reader may prove more than the search has seen, so it is enough here that the part
        // would explain the loss if all of it changed hands.
        if !explains(2.0 * part.len() as f32) {
            return None;
        }

        let old_stones = part
            .iter()
            .copied()
            .filter(|&point| self.board.stone(point).is_some() && after.stone(point).is_some());
        // In a race both sides' stones change hands, and the player minds their own more.
        let weight = |chain: Chain| chain.size() * if chain.color() == color { 2 } else { 1 };
        let merit = |&stone: &Point| (changes_hands(stone), self.board.chain(stone).map(weight));
        let stone = old_stones.rev().max_by_key(merit)?;
        let owner = after.stone(stone)?;
        let size = part.iter().filter(|&&point| after.stone(point) == Some(owner)).count();

        let now = proved_fate(&self.after_played, stone, played).await;
        let otherwise = proved_fate(&self.after_best, stone, self.best).await;
        let seen = if owner == color { Fate::Dead } else { Fate::Alive };
        let conclusion = match (now, otherwise) {
            (Some(now), Some(other)) if now != other && (now < other) == (owner == color) => {
                Conclusion::Proof(now)
            }
            // The search's view of the group gives way to any proof against it.
            _ if now.is_some_and(|fate| fate != seen) || otherwise == Some(seen) => return None,
            _ if changes_hands(stone) && explains(cost) => Conclusion::Estimate(seen),
            _ => return None,
        };
        Some(Cause::Group { color: owner, stone, size, conclusion })
    }

    fn bigger(&self) -> Option<Cause> {
        let (size, best) = (self.board.size(), self.best.first().point()?);
        let reach = REACH * (size.area() as f32).sqrt();
        let distance = |point: Point| {
            let apart = |place: fn(Size, Point) -> usize| {
                place(size, point).abs_diff(place(size, best)) as f32
            };
            apart(Size::column).hypot(apart(Size::row))
        };
        let is_elsewhere =
            |point| distance(point) > 1.5 * reach && zone(size, point) != zone(size, best);
        let gain: f32 = size
            .points()
            .filter(|&point| distance(point) <= reach)
            .map(|point| self.cost(point))
            .sum();
        let plays_elsewhere = self.critique.played.first().point().is_none_or(is_elsewhere);
        if plays_elsewhere && gain >= MAIN_SHARE * self.critique.loss() {
            return Some(Cause::Bigger(best));
        }
        None
    }

    /// How surely `color` gets `point` in a line, from -1 to 1.
    fn share(&self, line: &Line, color: Color, point: Point) -> f32 {
        let size = self.board.size();
        color.sign() * line.standing.black_ownership[size.index(point)]
    }

    /// How much of `point` the move gives away, which is 2 if it changes hands.
    fn cost(&self, point: Point) -> f32 {
        let color = self.critique.color;
        self.share(self.best, color, point) - self.share(&self.critique.played, color, point)
    }
}

fn zone(size: Size, point: Point) -> &'static str {
    const ZONES: [[&str; 3]; 3] = [
        ["upper left corner", "upper side", "upper right corner"],
        ["left side", "centre", "right side"],
        ["lower left corner", "lower side", "lower right corner"],
    ];
    let third = |line: usize, lines: usize| (6 * line + 3) / (2 * lines);
    ZONES[third(size.row(point), size.height())][third(size.column(point), size.width())]
}
