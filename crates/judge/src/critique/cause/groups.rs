//! Groups that lose a race, that die or live, or that are weak.

use tengen_board::{Chain, Color, Point};
use tengen_game::{Fate, Game};

use super::comparison::{Comparison, LIKELY, NEAR, SURE, first_of};
use super::tactics::racing_with;
use super::{CauseKind, Claim};
use crate::group::name_of_group;
use crate::{Group, Line, Problem};

/// A group is put in danger, or let off, if its ownership changes by this much for each stone, and
/// by the second figure for all of them together. A smaller swing is often the network's own error.
const LEAST_SWING: (f32, f32) = (0.5, 1.2);

/// From this ownership on, a group is in no danger.
const SAFE: f32 = 0.7;

/// The stones of one colour that are at stake together.
struct Stake {
    owner: Color,
    /// The one that they are named by.
    stone: Point,
    stones: Vec<Point>,
    /// How surely they are the player's after the best move, and after this one.
    best: f32,
    played: f32,
}

impl Stake {
    /// The largest chain at stake whose ownership swings, with the like chains that are linked to it.
    fn of(comparison: &Comparison, owner: Color) -> Option<Self> {
        let swing = |chain: &Chain| comparison.total_cost(chain.stones()) / chain.size() as f32;
        let mut chains = comparison.chains_at_stake(owner);
        chains.retain(|it| comparison.after_played.board().stone(it.head()).is_some());
        let weight = |chain: &Chain| swing(chain).powi(2) * chain.size() as f32;
        let core = *chains.iter().max_by(|a, b| weight(a).total_cmp(&weight(b)))?;
        chains.retain(|chain| *chain != core && swing(chain) >= 0.6 * swing(&core));
        let mut stones: Vec<_> = core.stones().collect();
        while let Some(place) = chains.iter().position(|chain| {
            chain.stones().any(|it| comparison.is_within(NEAR, it, stones.iter().copied()))
        }) {
            stones.extend(chains.swap_remove(place).stones());
        }
        let [best, played] = [comparison.best, comparison.played]
            .map(|line| comparison.mean_share(line, stones.iter().copied()));
        Some(Self { owner, stone: first_of(core.stones()), stones, best, played })
    }

    /// Those of both sides, of which the one with more at stake comes first.
    fn both(comparison: &Comparison) -> Vec<Self> {
        let owners = [comparison.player, comparison.opponent];
        let mut both: Vec<_> = owners.iter().filter_map(|&it| Self::of(comparison, it)).collect();
        // A player minds their own stones more.
        let weight = |it: &Self| {
            let minding = if it.owner == comparison.player { 1.5 } else { 1.0 };
            minding * (it.best - it.played) * it.stones.len() as f32
        };
        both.sort_by(|a, b| weight(b).total_cmp(&weight(a)));
        both
    }

    fn name(&self, comparison: &Comparison) -> String {
        name_of_group(comparison.size(), self.owner, self.stones.len(), self.stone)
    }

    /// A claim that the opponent shows by a move near the stones.
    fn claim(&self, comparison: &Comparison, kind: CauseKind, sentence: String) -> Claim {
        let claim = Claim::new(kind, sentence).at(self.stone).marking(self.stones.clone());
        claim.shown_by(comparison.around(NEAR, self.stones.clone()))
    }
}

pub(super) fn race(comparison: &Comparison) -> Option<Claim> {
    let (best, own) = (comparison.best_point()?, comparison.chains_at_stake(comparison.player));
    let (own, rival) = own.into_iter().find_map(|it| Some((it, racing_with(comparison, it)?)))?;
    let liberties = || own.liberties().chain(rival.liberties());
    if !comparison.is_within(1, best, liberties()) {
        return None;
    }
    let (loser, winner, better) =
        (comparison.name(own), comparison.name(rival), comparison.vertex(best));
    let sentence =
        format!("{loser} now lose the capturing race with {winner}. {better} would win it.");
    let claim = Claim::new(CauseKind::Race, sentence).at(first_of(own.stones()));
    let claim = claim.marking(own.stones().chain(rival.stones())).losing(own.stones());
    Some(claim.shown_by(comparison.around(1, liberties())))
}

/// Stones of either side that meet another fate than after the best move.
pub(super) async fn life_or_death(comparison: &Comparison<'_>) -> Vec<Claim> {
    let mut claims = Vec::new();
    for stake in Stake::both(comparison) {
        let is_own = stake.owner == comparison.player;
        let now = proved_fate(&comparison.after_played, stake.stone, comparison.played).await;
        let otherwise = proved_fate(&comparison.after_best, stake.stone, comparison.best).await;
        let seen = if is_own { Fate::Dead } else { Fate::Alive };
        // To call stones dead takes more than to call them safe.
        let is_seen = match is_own {
            true => stake.best > LIKELY && stake.played < -SURE,
            false => stake.best > SURE && stake.played < -LIKELY,
        };
        let (fate, is_proved) = match (now, otherwise) {
            (Some(now), Some(other)) if now != other && (now < other) == is_own => (now, true),
            // The search's view of the group gives way to any proof against it.
            _ if now.is_some_and(|fate| fate != seen) || otherwise == Some(seen) => continue,
            _ if is_seen => (seen, false),
            _ => continue,
        };
        let end = match fate {
            Fate::Dead => "dies",
            Fate::Ko => "now depends on a ko",
            Fate::Seki => "ends in seki",
            _ => "lives, though it could have been captured",
        };
        let sentence = format!("{} {end}.", stake.name(comparison));
        let claim = stake.claim(comparison, CauseKind::Group, sentence).proved(is_proved);
        // A group that the move itself has killed or saved needs no answer there.
        let is_settled = comparison
            .played_point()
            .is_some_and(|point| comparison.is_within(1, point, stake.stones.iter().copied()));
        let claim = if is_proved { claim } else { claim.losing(stake.stones.clone()) };
        claims.push(if is_settled { claim.shown_anyway() } else { claim });
    }
    claims
}

/// A group of the player's that is left open to attack, or one of the opponent's that is let off.
pub(super) fn weakness(comparison: &Comparison) -> Vec<Claim> {
    let claim = |mut stake: Stake| {
        let (best, opponent) = (comparison.best_point()?, comparison.opponent);
        let is_own = stake.owner == comparison.player;
        let is_weak = if is_own { stake.played < SAFE } else { stake.best > -SAFE };
        let is_about_it = comparison.is_within(NEAR + 1, best, stake.stones.iter().copied());
        let swing = stake.best - stake.played;
        let swings = swing >= LEAST_SWING.0 && swing * stake.stones.len() as f32 >= LEAST_SWING.1;
        if !(is_weak && is_about_it && swings) {
            return None;
        }
        // A sprawling group is best named where the fight is.
        stake.stone =
            *stake.stones.iter().min_by_key(|&&it| (comparison.distance(it, best), it))?;
        let (name, better) = (stake.name(comparison), comparison.vertex(best));
        let sentence = match is_own {
            true => format!("This leaves {name} in danger, and {opponent} attacks it at {{}}."),
            false => {
                format!("{better} would attack {name}. Now {opponent} strengthens it with {{}}.")
            }
        };
        Some(stake.claim(comparison, CauseKind::WeakGroup, sentence))
    };
    Stake::both(comparison).into_iter().filter_map(claim).collect()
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
