//! Chains that reading shows to be captured after one move, and not after the other.

use tengen_board::{Board, Chain, Color, Move, Point};
use tengen_game::Fate;
use tengen_life::{Reader, Reading, until};

use super::comparison::{Comparison, LIKELY, NEAR, first_of};
use super::{CauseKind, Claim};
use crate::problem::chase_fight;

/// A chain with more liberties than this is in no tactical danger.
const MOST_LIBERTIES: usize = 3;
/// So many chains of each colour are read, each with so many nodes.
const MOST_CHAINS: usize = 3;
const NODES: u64 = 8_000;
const TABLE_BYTES: usize = 1 << 20;
/// A chase of fewer ataris is not called a ladder.
const LADDER_ATARIS: usize = 3;

pub(super) async fn claims(comparison: &Comparison<'_>) -> Vec<Claim> {
    let (mut claims, reader) = (Vec::new(), &mut Reader::new(TABLE_BYTES));
    let after = comparison.after_played.board();
    for color in [comparison.player, comparison.opponent] {
        let mut chains = comparison.chains_at_stake(color);
        chains.retain(|chain| comparison.change_hands(chain.stones()));
        chains
            .retain(|chain| (1..=MOST_LIBERTIES + 1).contains(&after.liberty_count(chain.head())));
        for chain in chains.into_iter().take(MOST_CHAINS) {
            claims.extend(match color == comparison.player {
                true => lost_chain(comparison, chain, reader).await,
                false => missed_capture(comparison, chain, reader).await,
            });
        }
    }
    claims.sort_by_key(Claim::kind);
    claims
}

/// The move runs into a ladder, or chases in one that does not work.
pub(super) fn failed_ladder(comparison: &Comparison) -> Option<Claim> {
    let &Comparison { player, opponent, played, .. } = comparison;
    let (point, after) = (comparison.played_point()?, comparison.after_played.board());
    if comparison.board().runs_a_lost_ladder(player, point) {
        let prey = after.chain(point)?;
        let sentence = format!("This ladder fails: {opponent} goes on with {{}}, and captures.");
        let ataris = prey.liberties().filter(|&atari| after.starts_ladder(atari, point));
        let claim = Claim::new(CauseKind::Ladder, sentence).marking(prey.stones());
        return Some(claim.shown_by(ataris));
    }
    let gets_away = |prey: &Chain| {
        prey.last_liberty().is_some_and(|way_out| {
            after.captures(opponent, way_out) == 0
                && after.liberties_after::<3>(opponent, way_out).len() == 2
                && !after.is_caught_in_ladder(prey.head())
                && comparison.share(played, way_out) < -LIKELY
                && played.moves.get(1) == Some(&Move::Play(way_out))
        })
    };
    let prey = after.adjacent_chains(point, opponent).find(gets_away)?;
    let sentence = format!("This ladder fails: {opponent} runs out at {{}}.");
    Some(Claim::new(CauseKind::Ladder, sentence).marking(prey.stones()))
}

/// What becomes of the chain at `stone` if `to_move` begins. There is no answer if it has many liberties.
async fn read(reader: &mut Reader, board: &Board, stone: Point, to_move: Color) -> Option<Reading> {
    if board.liberty_count(stone) > MOST_LIBERTIES {
        return None;
    }
    let (fight, limit) = (chase_fight(board, stone)?, reader.nodes() + NODES);
    reader.solve(&fight, board, to_move, &mut until(limit)).await
}

async fn is_captured(reader: &mut Reader, board: &Board, stone: Point, to_move: Color) -> bool {
    board.stone(stone).is_none()
        || read(reader, board, stone, to_move).await.is_some_and(|it| it.fate == Fate::Dead)
}

/// The player's own `chain`, if the opponent captures it after the move and not after the best one.
async fn lost_chain(
    comparison: &Comparison<'_>,
    chain: Chain<'_>,
    reader: &mut Reader,
) -> Option<Claim> {
    let (opponent, stone) = (comparison.opponent, first_of(chain.stones()));
    let after = comparison.after_played.board();
    let reading = read(reader, after, stone, opponent).await.filter(|it| it.fate == Fate::Dead)?;
    if is_captured(reader, comparison.after_best.board(), stone, opponent).await {
        return None;
    }
    let (prey, capture) = (after.chain(stone)?, reading.line.first()?.point()?);
    let name = comparison.name_of(prey.color(), prey.size(), stone);
    let is_joined = comparison.played_point().is_some_and(|point| prey.contains(point));
    let is_defended = comparison.best_point().is_some_and(|best| {
        comparison.is_within(NEAR, best, chain.stones().chain(chain.liberties()))
    });
    let mut answers: Vec<_> = reading.moves.iter().filter_map(|mv| mv.point()).collect();
    let (kind, sentence) = match (chain.liberty_count(), prey.liberty_count()) {
        (2.., 1) => (CauseKind::SelfAtari, format!("This is self-atari: {{}} captures {name}.")),
        (1, 1) if is_joined => {
            (CauseKind::Liberties, format!("This gains no liberty: {{}} captures {name}."))
        }
        (1, 1) => {
            let sentence = format!("This leaves {name} in atari, and {opponent} captures at {{}}.");
            (CauseKind::Atari, sentence)
        }
        (before, now)
            if is_joined
                && now <= before
                && !is_captured(reader, comparison.board(), stone, opponent).await =>
        {
            let sentence = format!("This leaves {name} short of liberties: {{}} captures.");
            (CauseKind::Liberties, sentence)
        }
        _ if is_defended && racing_with(comparison, prey).is_none() => {
            let (kind, how) = technique(after, prey, &reading.line);
            if kind != CauseKind::Capture {
                answers = vec![capture];
            } else if may_have_eyes(prey) {
                return None;
            }
            (kind, format!("{opponent} can now capture {name}{how}, beginning with {{}}."))
        }
        _ => return None,
    };
    let claim = Claim::new(kind, sentence).at(stone).marking(prey.stones());
    // Longer readings try only the moves near the chain.
    let claim = claim.proved(prey.liberty_count() == 1);
    Some(claim.shown_by(answers).losing(prey.stones()).read_as(&reading.line))
}

/// The opponent's `chain`, if the best move captures it and the opponent saves it after this one.
async fn missed_capture(
    comparison: &Comparison<'_>,
    chain: Chain<'_>,
    reader: &mut Reader,
) -> Option<Claim> {
    let (opponent, stone) = (comparison.opponent, first_of(chain.stones()));
    let (best, after_best) = (comparison.best_point()?, comparison.after_best.board());
    let mut line = vec![Move::Play(best)];
    if !comparison.is_within(NEAR, best, chain.stones()) {
        return None;
    } else if after_best.stone(stone).is_some() {
        let reading = read(reader, after_best, stone, opponent).await;
        line.extend(reading.filter(|it| it.fate == Fate::Dead)?.line);
    }
    let is_a_race = chain.liberty_count() > 1 && racing_with(comparison, chain).is_some();
    if is_a_race || is_captured(reader, comparison.after_played.board(), stone, opponent).await {
        return None;
    }
    let ((kind, how), name) = (technique(comparison.board(), chain, &line), comparison.name(chain));
    if kind == CauseKind::Capture && may_have_eyes(chain) {
        return None;
    }
    let better = comparison.vertex(best);
    let sentence = format!("{better} would capture {name}{how}. Now {opponent} gets to play {{}}.");
    let claim = Claim::new(kind, sentence).at(stone).marking(chain.stones());
    Some(
        claim
            .shown_by(comparison.around(1, chain.liberties().chain([best])))
            .losing(chain.stones()),
    )
}

/// Whether a player would speak of its life and death, rather than of its capture.
fn may_have_eyes(chain: Chain) -> bool {
    chain.size() >= 4 && chain.liberty_count() >= 3
}

/// The chain that is in a capturing race with this one: neither has eyes, and both change hands.
pub(super) fn racing_with<'a>(comparison: &Comparison, chain: Chain<'a>) -> Option<Chain<'a>> {
    /// Fewer stones are simply captured, and with more liberties a group may yet make eyes.
    const LEAST_STONES: usize = 3;
    const LIBERTIES: std::ops::RangeInclusive<usize> = 2..=6;
    let is_racing = |it: &Chain| {
        it.size() >= LEAST_STONES
            && LIBERTIES.contains(&it.liberty_count())
            && comparison.change_hands(it.stones())
    };
    let rivals = chain.opponents().filter(is_racing).filter(|_| is_racing(&chain));
    let close = rivals.filter(|it| it.liberty_count().abs_diff(chain.liberty_count()) <= 2);
    close.max_by_key(|it| it.size())
}

/// How a `line` that begins with the attacker captures `prey`: its kind, and the words for it.
fn technique(board: &Board, prey: Chain, line: &[Move]) -> (CauseKind, &'static str) {
    let plain = (CauseKind::Capture, "");
    let Some(first) = line.first().and_then(|mv| mv.point()) else { return plain };
    let (stone, attacker) = (prey.head(), prey.color().opponent());
    let mut after = board.clone();
    after.force(attacker, first);
    let Some(chain) = after.chain(stone) else { return plain };
    // The prey can only take the stone that was thrown in, which leaves it in atari again.
    let is_a_snapback = chain.last_liberty().is_some_and(|point| {
        after.captures(prey.color(), point) == 1
            && after.liberties_after::<2>(prey.color(), point)[..] == [first]
    });
    if is_a_snapback {
        (CauseKind::Snapback, " in a snapback")
    } else if prey.liberty_count() == 2 && ataris_in_a_row(board, stone, line) >= LADDER_ATARIS {
        (CauseKind::Ladder, " in a ladder")
    } else if is_a_net(board, prey, first) {
        (CauseKind::Net, " in a net")
    } else {
        plain
    }
}

/// How many of the attacker's moves from the start of a line put the chain at `prey` in atari.
fn ataris_in_a_row(board: &Board, prey: Point, line: &[Move]) -> usize {
    let (mut board, mut count) = (board.clone(), 0);
    let Some(defender) = board.stone(prey) else { return 0 };
    for pair in line.chunks(2) {
        board.force(defender.opponent(), pair[0]);
        let way_out = board.chain(prey).and_then(Chain::last_liberty).map(Move::Play);
        count += usize::from(way_out.is_some());
        match way_out.filter(|mv| pair.get(1) == Some(mv)) {
            Some(mv) => board.force(defender, mv),
            None => break,
        }
    }
    count
}

/// Whether a stone blocks both of a chain's ways out without touching it.
///
/// ```text
/// . . * .
/// X O . .     Black plays *.
/// . X X .
/// ```
fn is_a_net(board: &Board, prey: Chain, point: Point) -> bool {
    let is_blocked = |liberty| board.size().distance(liberty, point) <= 1;
    let is_a_way_out = |liberty| board.liberties_after::<2>(prey.color(), liberty).len() > 1;
    prey.liberty_count() == 2
        && !prey.touches(point)
        && prey.liberties().all(|liberty| is_blocked(liberty) && is_a_way_out(liberty))
}
