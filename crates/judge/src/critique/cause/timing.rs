//! Moves at the wrong time: wasted ones, answers, sente, and bigger points.

use tengen_board::{Chain, Move, Point};

use super::comparison::{Comparison, LIKELY, NEAR, SURE, first_of};
use super::trial::Premise;
use super::{CauseKind, Claim, zone};

/// Another answer that comes within so many points of the best move shows that one was in order.
const AS_GOOD: f32 = 1.5;
/// A move whose answer saves so many points was a threat, if too small a one.
const REAL_THREAT: f32 = 8.0;
/// Stones that are given up are at most so many.
const FEW_STONES: usize = 5;

pub(super) fn claims(comparison: &Comparison) -> impl Iterator<Item = Claim> + use<> {
    [unanswered, needless, needless_defence, sente_given_up, bigger]
        .map(|claim| claim(comparison))
        .into_iter()
        .flatten()
}

/// A move where nothing is left to decide, which is no better than a pass.
pub(super) fn wasted(comparison: &Comparison) -> Option<Claim> {
    let &Comparison { player, opponent, played, best, .. } = comparison;
    let (board, point) = (comparison.board(), comparison.played_point()?);
    let is_dead = |chain: &Chain| {
        let sign = chain.color().sign() * player.sign();
        [played, best].iter().all(|it| sign * comparison.mean_share(it, chain.stones()) < -SURE)
    };
    let dead =
        |color| board.adjacent_chains(point, color).filter(is_dead).max_by_key(|it| it.size());
    let ground = || board.size().neighbours(point).chain([point]);
    let is_own = ground().all(|it| comparison.share(best, it) > SURE);
    let dies = comparison.share(played, point) < -SURE;
    let claim = |sentence: String| Claim::new(CauseKind::Wasted, sentence);
    let claim = match (dead(player).filter(|_| dies), dead(opponent)) {
        (Some(chain), _) => claim(format!(
            "This adds a stone to {}, which cannot be saved.",
            comparison.name(chain)
        ))
        .marking(chain.stones()),
        (None, Some(chain)) if !dies => {
            let place = comparison.vertex(first_of(chain.stones()));
            claim(format!("This spends a move on dead stones: {opponent} could not save {place}."))
                .marking(chain.stones())
        }
        _ if is_own => claim(format!("This stone is wasted inside {player}'s own territory.")),
        _ if dies => claim(format!("This stone is wasted: it dies in {opponent}'s area.")),
        _ => return None,
    };
    Some(claim.provided(Premise::IsLikeAPass))
}

/// The player turns away from a move that the best move answers.
fn unanswered(comparison: &Comparison) -> Option<Claim> {
    let (last, best) = (comparison.last_stone()?, comparison.best_point()?);
    let cost = comparison.total_cost(comparison.around(comparison.reach(), [last]));
    let is_ignored = comparison.distance(best, last) <= NEAR + 1
        && comparison.is_elsewhere(comparison.played.first(), last)
        && comparison.explains(cost);
    let (opponent, place) = (comparison.opponent, comparison.vertex(last));
    let sentence =
        format!("{opponent}'s {place} needed an answer: {opponent} follows it up at {{}}.");
    let claim = Claim::new(CauseKind::Unanswered, sentence).at(last).marking([last]);
    is_ignored.then(|| claim.shown_by(comparison.around(NEAR, [last, best])))
}

/// The player answers a move that the best move ignores.
fn needless(comparison: &Comparison) -> Option<Claim> {
    let (last, point) = (comparison.last_stone()?, comparison.played_point()?);
    let Comparison { critique, player, opponent, .. } = comparison;
    let mut as_good =
        critique.rivals.iter().filter(|it| critique.gain(it) >= critique.loss() - AS_GOOD);
    if comparison.distance(point, last) > NEAR
        || !as_good.all(|line| comparison.is_elsewhere(line.first(), last))
    {
        return None;
    }
    let is_given_up = |chain: &Chain| {
        chain.size() <= FEW_STONES && comparison.total_cost(chain.stones()) < -(chain.size() as f32)
    };
    let saved = comparison.board().adjacent_chains(point, *player).find(is_given_up);
    let (gain, place) =
        (-comparison.total_cost(comparison.around(NEAR + 1, [point])), comparison.vertex(last));
    let why = match saved {
        Some(chain) => format!("It was not worth a move to save {}", comparison.name(chain)),
        None if gain >= REAL_THREAT => {
            format!("{opponent}'s {place} threatened less than was at stake elsewhere")
        }
        None => format!("{opponent}'s {place} needed no answer"),
    };
    let sentence = format!("{why}. Now {opponent} is free to play {{}}.");
    let stones = saved.map_or(vec![last], |chain| chain.stones().collect());
    let here = comparison.around(NEAR, [last, point]);
    let claim = Claim::new(CauseKind::Needless, sentence).marking(stones);
    Some(claim.shown_by(elsewhere(comparison, last)).provided(Premise::CanStayAway(here)))
}

/// The player adds to stones that are safe while the best move is played elsewhere.
fn needless_defence(comparison: &Comparison) -> Option<Claim> {
    let &Comparison { player, opponent, best, .. } = comparison;
    let (board, point) = (comparison.board(), comparison.played_point()?);
    let here = comparison.around(NEAR, [point]);
    let own = comparison.around(1, [point]).into_iter().filter_map(|it| board.chain(it));
    let chain = own.filter(|it| it.color() == player).max_by_key(|it| it.size())?;
    let is_untouched = |&it: &Point| board.stone(it).is_none() || comparison.cost(it) > -LIKELY;
    let is_idle = comparison.is_elsewhere(best.first(), point)
        && comparison.mean_share(best, chain.stones()) > SURE
        && comparison.share(best, point) > LIKELY
        && here.iter().all(is_untouched);
    let name = comparison.name(chain);
    let sentence =
        format!("This is slow, since {name} needed no help. Now {opponent} is free to play {{}}.");
    let claim = Claim::new(CauseKind::Needless, sentence).marking(chain.stones());
    is_idle
        .then(|| claim.shown_by(elsewhere(comparison, point)).provided(Premise::CanStayAway(here)))
}

/// The best move in the same place has to be answered, and this one does not.
fn sente_given_up(comparison: &Comparison) -> Option<Claim> {
    let (point, best) = (comparison.played_point()?, comparison.best_point()?);
    let [_, Move::Play(answer), next, ..] = comparison.best.moves[..] else { return None };
    let keeps_sente = comparison.distance(point, best) <= NEAR + 1
        && comparison.distance(answer, best) <= NEAR
        && comparison.is_elsewhere(next, best)
        && comparison.played.moves.get(1).is_some_and(|&mv| comparison.is_elsewhere(mv, point));
    let (opponent, better) = (comparison.opponent, comparison.vertex(best));
    let sentence = format!(
        "This gives up sente: {opponent} turns to {{}}. {better} would have to be answered."
    );
    let forces = Premise::Forces(comparison.around(NEAR + 1, [best]));
    keeps_sente.then(|| Claim::new(CauseKind::Sente, sentence).provided(forces))
}

fn bigger(comparison: &Comparison) -> Option<Claim> {
    let (size, best, played) =
        (comparison.size(), comparison.best_point()?, comparison.played.first());
    let is_another_zone = played.point().is_none_or(|point| zone(size, point) != zone(size, best));
    let area = comparison.around(comparison.reach(), [best]);
    let is_bigger = is_another_zone
        && comparison.is_elsewhere(played, best)
        && comparison.explains(comparison.total_cost(area.iter().copied()));
    let (opponent, name) = (comparison.opponent, zone(size, best));
    let sentence = format!("The {name} was bigger, and {opponent} gets there first with {{}}.");
    let is_there =
        |&point: &Point| zone(size, point) == name || comparison.distance(point, best) <= 1;
    let claim = Claim::new(CauseKind::Bigger, sentence).at(best);
    is_bigger.then(|| claim.shown_by(area.into_iter().filter(is_there)))
}

fn elsewhere(comparison: &Comparison, from: Point) -> Vec<Point> {
    comparison.size().points().filter(|&it| comparison.is_elsewhere(it.into(), from)).collect()
}
