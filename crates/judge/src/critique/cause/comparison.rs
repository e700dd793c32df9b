//! A move that lost points beside the best move in its place: what changes hands, and where.

use std::cmp::Reverse;

use tengen_board::{Board, Chain, Color, Move, Point, PointSet, Size};
use tengen_game::{Game, regions};

use crate::{Critique, Line};

/// A cause must account for this share of the loss.
pub(super) const MAIN_SHARE: f32 = 0.5;
/// From this ownership on, stones are likely to stay a side's, and from the next all but sure to.
pub(super) const LIKELY: f32 = 0.3;
pub(super) const SURE: f32 = 0.6;
/// Moves within so many lines of each other answer each other.
pub(super) const NEAR: usize = 2;
/// A point belongs to what is at stake if the move gives away this much of it.
const LEAST_COST: f32 = 0.15;
/// Up to so many stones are counted, and more are a group.
const NUMBERS: [&str; 5] = ["stone", "two stones", "three stones", "four stones", "five stones"];

pub(super) struct Comparison<'a> {
    pub game: &'a Game,
    pub critique: &'a Critique,
    pub player: Color,
    pub opponent: Color,
    pub played: &'a Line,
    pub best: &'a Line,
    pub after_played: Box<Game>,
    pub after_best: Box<Game>,
    /// The part of the board where most is given away. It is empty if that explains too little.
    pub stakes: PointSet,
}

impl<'a> Comparison<'a> {
    pub fn new(game: &'a Game, critique: &'a Critique) -> Option<Self> {
        let (player, played) = (critique.color, &critique.played);
        let best = critique.rivals.first().filter(|_| critique.loss() > 0.0)?;
        let after = |line: &Line| {
            let mut game = Box::new(game.clone());
            game.force(player, line.first()).ok().map(|_| game)
        };
        let mut comparison = Self {
            game,
            critique,
            player,
            opponent: player.opponent(),
            played,
            best,
            after_played: after(played)?,
            after_best: after(best)?,
            stakes: PointSet::new(),
        };
        let parts = regions(game.size(), |point| comparison.cost(point) > LEAST_COST);
        let cost = |part: &Vec<Point>| comparison.total_cost(part.iter().copied());
        let largest = parts.iter().max_by(|a, b| cost(a).total_cmp(&cost(b)));
        // A safe wall may run through the middle of what is at stake.
        let is_beside =
            |&it: &Point| comparison.is_within(NEAR, it, largest.into_iter().flatten().copied());
        let stakes: Vec<_> =
            parts.iter().filter(|it| it.iter().any(is_beside)).flatten().copied().collect();
        if comparison.explains(cost(&stakes)) {
            comparison.stakes = stakes.into_iter().collect();
        }
        Some(comparison)
    }

    pub fn size(&self) -> Size {
        self.game.size()
    }

    /// The board before the move.
    pub fn board(&self) -> &Board {
        self.game.board()
    }

    pub fn played_point(&self) -> Option<Point> {
        self.played.first().point()
    }

    pub fn best_point(&self) -> Option<Point> {
        self.best.first().point()
    }

    /// The stone that the opponent has just played.
    pub fn last_stone(&self) -> Option<Point> {
        self.game.turns().last().filter(|turn| turn.color == self.opponent)?.mv.point()
    }

    pub fn explains(&self, points: f32) -> bool {
        points >= MAIN_SHARE * self.critique.loss()
    }

    pub fn share(&self, line: &Line, point: Point) -> f32 {
        self.critique.share(self.size(), line, point)
    }

    pub fn mean_share(&self, line: &Line, points: impl IntoIterator<Item = Point>) -> f32 {
        let shares: Vec<_> = points.into_iter().map(|point| self.share(line, point)).collect();
        shares.iter().sum::<f32>() / shares.len().max(1) as f32
    }

    pub fn cost(&self, point: Point) -> f32 {
        self.critique.cost(self.size(), point)
    }

    pub fn total_cost(&self, points: impl IntoIterator<Item = Point>) -> f32 {
        points.into_iter().map(|point| self.cost(point)).sum()
    }

    /// Whether stones are likely the player's after the best move, and the opponent's after this one.
    pub fn change_hands(&self, stones: impl Iterator<Item = Point> + Clone) -> bool {
        self.mean_share(self.best, stones.clone()) > LIKELY
            && self.mean_share(self.played, stones) < -LIKELY
    }

    /// The chains of `color` before the move that are at stake, the largest first.
    pub fn chains_at_stake(&self, color: Color) -> Vec<Chain<'_>> {
        let is_at_stake = |chain: &Chain| chain.stones().any(|it| self.stakes.contains(it));
        let own = self.board().chains().filter(|chain| chain.color() == color);
        let mut chains: Vec<_> = own.filter(is_at_stake).collect();
        chains.sort_by_key(|chain| (Reverse(chain.size()), first_of(chain.stones())));
        chains
    }

    pub fn distance(&self, a: Point, b: Point) -> usize {
        self.size().distance(a, b)
    }

    pub fn is_within(&self, lines: usize, point: Point, of: impl Iterator<Item = Point>) -> bool {
        of.into_iter().any(|other| self.distance(point, other) <= lines)
    }

    /// The points within so many lines of any of these.
    pub fn around(&self, lines: usize, points: impl IntoIterator<Item = Point>) -> Vec<Point> {
        let points: Vec<_> = points.into_iter().collect();
        self.size()
            .points()
            .filter(|&it| self.is_within(lines, it, points.iter().copied()))
            .collect()
    }

    /// The lines within which moves are in the same part of the board.
    pub fn reach(&self) -> usize {
        self.size().width().min(self.size().height()).div_ceil(5).max(NEAR)
    }

    /// A pass is elsewhere too.
    pub fn is_elsewhere(&self, mv: Move, from: Point) -> bool {
        mv.point().is_none_or(|point| self.distance(point, from) > self.reach())
    }

    pub fn vertex(&self, mv: impl Into<Move>) -> String {
        self.size().vertex(mv.into()).to_string()
    }

    /// Words such as `Black's two stones at D4`.
    pub fn name(&self, chain: Chain) -> String {
        self.name_of(chain.color(), chain.size(), first_of(chain.stones()))
    }

    pub fn name_of(&self, color: Color, stones: usize, at: Point) -> String {
        let noun = NUMBERS.get(stones.saturating_sub(1)).unwrap_or(&"stones");
        format!("{color}'s {noun} at {}", self.vertex(at))
    }
}

/// The stone by which a chain is named, which unlike its head does not depend on its history.
pub(super) fn first_of(stones: impl Iterator<Item = Point>) -> Point {
    stones.min().expect("a chain has a stone")
}
