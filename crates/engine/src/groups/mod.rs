//! Life and death in play.
//!
//! Before a search, the reader looks at the groups that are shut in, the most doubtful first. The vital
//! points of one that is critical are searched whatever their priors. Afterwards the search's choice
//! gives way if it is proved to lose a fight that the search did not mean to give up.

#[cfg(test)]
mod tests;

use std::cmp::Reverse;
use std::hash::Hasher;
use std::time::Duration;

use rustc_hash::{FxHashSet, FxHasher};
use tengen_board::{Move, Point};
use tengen_game::Game;
use tengen_judge::{Deadline, Group, GroupReader};
use tengen_runtime::{Analysis, Candidate, Effort};
use web_time::Instant;

/// The reader's share of a move's time, or its nodes for each of the move's visits, which comes to
/// about the same with the built-in network. It gets as much again to check the choice.
const SHARE_OF_THE_TIME: f32 = 0.06;
const NODES_PER_VISIT: u64 = 20;
/// With fewer nodes it would prove nothing that a search does not see, and is not asked. More would
/// keep a client waiting that wants to interrupt.
const LEAST_NODES: u64 = 1_000;
const MOST_NODES: u64 = 50_000;
/// A slow machine reads so many in a second.
const NODES_PER_SECOND: f32 = 150_000.0;
/// What a move is worth elsewhere, in points. A kill or a rescue that takes one gains only the rest.
const TEMPO: f32 = 6.0;
/// The search's choice stands unless it has overlooked so many points.
const LEAST_OVERSIGHT: f32 = 4.0;
/// So many other candidates are tried in place of one that ruins a living group.
const MOST_ALTERNATIVES: usize = 4;
/// The memory of groups is emptied at this many, which no ordinary game comes near.
const MOST_REMEMBERED: usize = 1 << 14;

/// The groups that were read in vain. Most stay as they are for many moves, and are not read again.
#[derive(Default)]
pub(crate) struct Groups {
    not_critical: FxHashSet<u64>,
}

/// A group that whoever plays first kills or saves.
pub(crate) struct Critical {
    group: Group,
    /// Those of the side to move.
    pub vital_points: Vec<Point>,
}

/// The reader for a share of the `effort` of a move, if that is enough to be of use.
pub(crate) fn reader_for(effort: Effort) -> Option<GroupReader> {
    let time = effort.time.map(|time| time.mul_f32(SHARE_OF_THE_TIME));
    let by_time = time.map(|time| (time.as_secs_f32() * NODES_PER_SECOND) as u64);
    let by_visits = effort.visits.map(|visits| visits.saturating_mul(NODES_PER_VISIT));
    let nodes = by_time.into_iter().chain(by_visits).fold(MOST_NODES, u64::min);
    let (began, time) = (Instant::now(), time.unwrap_or(Duration::MAX));
    let deadline = Deadline::when(move || began.elapsed() >= time);
    (nodes >= LEAST_NODES).then(|| GroupReader::new(nodes, nodes / 3, deadline))
}

impl Groups {
    /// `ownership` is from the view of the side to move.
    pub async fn find_critical(
        &mut self,
        game: &Game,
        ownership: &[f32],
        reader: &mut GroupReader,
    ) -> Vec<Critical> {
        let (board, mut found) = (game.board(), Vec::new());
        let safety = |group: &Group| group.safety(board, game.to_move(), ownership);
        let mut groups = Group::all_in(board);
        groups.sort_by_key(|group| {
            Reverse((group.swing_value() * (1.1 - safety(group).abs())) as u32)
        });
        if self.not_critical.len() >= MOST_REMEMBERED {
            self.not_critical.clear();
        }
        for group in groups {
            let mut state = FxHasher::default();
            group.hash_on(board, &mut state);
            if self.not_critical.contains(&state.finish()) || reader.is_spent() {
                continue;
            }
            let underdog = if safety(&group) > 0.0 { group.color.opponent() } else { group.color };
            if reader.is_critical(game, &group, underdog).await {
                let vital_points = reader.vital_points(game, &group).await;
                found.push(Critical { group, vital_points });
            } else if !reader.is_spent() {
                self.not_critical.insert(state.finish());
            }
        }
        found
    }
}

/// Puts another candidate first if the best one is proved to lose a group or a seki for nothing. The
/// candidates need their own ownership if any group is `critical`.
pub(crate) async fn hold_to_the_proofs(
    game: &Game,
    critical: &[Critical],
    analysis: &mut Analysis,
    reader: &mut GroupReader,
) {
    let mut better = None;
    for critical in critical {
        if better.is_none() {
            better = critical.overlooked_point(game, &analysis.candidates, reader).await;
        }
    }
    if better.is_none() {
        better = harmless_alternative(game, analysis, reader).await;
    }
    if let Some(place) = better {
        analysis.candidates[..=place].rotate_right(1);
    }
}

impl Critical {
    /// The place of a vital point that is better than the first candidate, once the leads of both are
    /// corrected by what becomes of the group.
    async fn overlooked_point(
        &self,
        game: &Game,
        candidates: &[Candidate],
        reader: &mut GroupReader,
    ) -> Option<usize> {
        let (group, color) = (&self.group, game.to_move());
        // The points of the group's swing value that the search expects the side to move to get.
        let expected = |candidate: &Candidate| {
            let has_ownership = !candidate.ownership.is_empty();
            let safety =
                has_ownership.then(|| group.safety(game.board(), color, &candidate.ownership));
            Some(group.swing_value() * (1.0 + color.sign() * group.color.sign() * safety?) / 2.0)
        };
        let is_vital =
            |it: &Candidate| it.mv.point().is_some_and(|it| self.vital_points.contains(&it));
        let (best, place) = (candidates.first()?, candidates.iter().position(is_vital)?);
        let too_hopeful = (expected(best)? - TEMPO).max(0.0);
        let too_gloomy = group.swing_value() - expected(&candidates[place])?;
        let oversight = too_hopeful + too_gloomy;
        let is_better = place > 0
            && oversight >= LEAST_OVERSIGHT
            && candidates[place].score_lead + oversight > best.score_lead
            && !self.is_back_in_time(best)
            && group.has_living_walls(game.board(), color, &candidates[place].ownership)
            && reader.wins_after(game, group, best.mv, color.opponent()).await;
        is_better.then_some(place)
    }

    /// Whether a candidate is a forcing move, after whose answer the search takes a vital point.
    fn is_back_in_time(&self, candidate: &Candidate) -> bool {
        let points: Vec<_> = candidate.variation.iter().map(|mv| mv.point()).collect();
        let [Some(first), Some(answer), Some(next), ..] = points[..] else { return false };
        let is_elsewhere = |point| !self.group.room.contains(point);
        is_elsewhere(first) && is_elsewhere(answer) && self.vital_points.contains(&next)
    }
}

/// The place of a candidate that leaves a group alive which the first one would ruin, as filling an
/// eye or a liberty of a seki does.
async fn harmless_alternative(
    game: &Game,
    analysis: &Analysis,
    reader: &mut GroupReader,
) -> Option<usize> {
    let (board, color, best) = (game.board(), game.to_move(), analysis.best()?.mv);
    let point = best.point()?;
    let is_exposed = |group: &Group| {
        group.color == color
            && board.adjacent_chains(point, color).any(|chain| group.stones.contains(chain.head()))
            && group.safety(board, color, &analysis.ownership) > 0.0
            && group.has_living_walls(board, color, &analysis.ownership)
    };
    let group = Group::all_in(board).into_iter().find(is_exposed)?;
    if !reader.wins_after(game, &group, best, color.opponent()).await
        || !reader.wins_after(game, &group, Move::Pass, color).await
    {
        return None;
    }
    for (place, other) in analysis.candidates.iter().enumerate().skip(1).take(MOST_ALTERNATIVES) {
        if reader.wins_after(game, &group, other.mv, color).await {
            return Some(place);
        }
    }
    None
}
