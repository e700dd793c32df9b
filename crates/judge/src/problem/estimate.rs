//! The answer of a search that is kept to the problem's region, for when there is no proof.

use tengen_board::{Color, Move};
use tengen_game::{Fate, Game, Restriction, Rules};
use tengen_runtime::{Analysis, Control, Effort, Run, SearchSetup, Task};
use web_time::Instant;

use super::{Problem, Solution, frame};
use crate::Conclusion;

/// Each search that serves to find the komi gets so many visits, and this part of the time.
const KOMI_VISITS: u64 = 24;
const KOMI_PARTS: u32 = 20;
/// From this ownership on, the target is taken to live or to die.
const DECIDED_OWNERSHIP: f32 = 0.3;
/// A line's later moves rest on a handful of visits.
const LONGEST_LINE: usize = 9;

/// Chooses among `moves`, or without any among all of the region.
pub(super) async fn estimate(
    problem: &Problem,
    moves: &[Move],
    setup: &SearchSetup,
    effort: Effort,
    control: &Control,
) -> Solution {
    let (began, to_move) = (Instant::now(), problem.game.to_move());
    let is_allowed = |&mv: &Move| problem.game.is_legal(to_move, mv);
    let region: Vec<_> = problem.region.iter().map(Move::Play).chain([Move::Pass]).collect();
    let keep_to_region =
        || Color::BOTH.map(|color| Restriction::allow(color, region.clone(), u32::MAX)).to_vec();
    let mut game = setting(problem);
    let mut study = setup.study(&game, &Task::new(to_move));

    // The komi is made such that whoever moves first wins.
    let brief = Effort { visits: Some(KOMI_VISITS), time: effort.time.map(|it| it / KOMI_PARTS) };
    for _ in 0..2 {
        let mut black_lead = 0.0;
        for color in Color::BOTH {
            study.move_to(&game, &Task::new(color).restricted(keep_to_region()));
            Run::new(brief).finish(&mut study, |_| control.flow()).await;
            let analysis = study.analysis();
            let lead = analysis.best().map_or(analysis.score_lead, |best| best.score_lead);
            black_lead += color.sign() * lead / 2.0;
        }
        game.set_komi((game.komi() + black_lead).floor() + 0.5).unwrap_or_default();
    }

    let mut restrictions = keep_to_region();
    let is_left_out = |mv: &&Move| !is_allowed(mv) || !(moves.is_empty() || moves.contains(mv));
    let left_out = region.iter().filter(is_left_out).copied().collect();
    restrictions.push(Restriction::avoid(to_move, left_out, 1));
    study.move_to(&game, &Task::new(to_move).restricted(restrictions).moves_ownership());
    Run::new(effort).on_the_clock(began, effort.time).finish(&mut study, |_| control.flow()).await;

    let analysis = study.analysis();
    let line = analysis.best().into_iter().flat_map(|best| best.variation.iter().copied());
    let line: Vec<_> = line.take(LONGEST_LINE).take_while(|&mv| mv != Move::Pass).collect();
    Solution {
        conclusion: fate(problem, &analysis).map_or(Conclusion::Unknown, Conclusion::Estimate),
        moves: vec![line.first().copied().unwrap_or(Move::Pass)],
        line,
        ..Solution::UNKNOWN
    }
}

/// The game to search. Area rules let a side capture or defend without losing points by it.
fn setting(problem: &Problem) -> Game {
    let board = problem.game.board();
    // Around stones in the open, a frame would be a wall that the problem does not have.
    let is_framed = problem.stands_alone && problem.enclosure.is_some();
    let framed = is_framed.then(|| frame::framed(board, &problem.region, problem.defender));
    let game = Game::from_board(framed.flatten().as_ref().unwrap_or(board));
    let mut game = game.unwrap_or_else(|_| problem.game.clone());
    game.set_rules(Rules::CHINESE);
    game
}

/// The target's fate, by the ownership of its larger chains after the best move.
fn fate(problem: &Problem, analysis: &Analysis) -> Option<Fate> {
    let board = problem.game.board();
    let own = analysis.best().map(|best| &best.ownership).filter(|own| !own.is_empty());
    let (ownership, size) = (own.unwrap_or(&analysis.ownership), board.size());
    let sign = if analysis.to_move == problem.defender { 1.0 } else { -1.0 };
    let chains = || {
        board.chains().filter(|chain| chain.stones().any(|stone| problem.target.contains(stone)))
    };
    let largest = chains().map(|chain| chain.size()).max().unwrap_or(0);
    let safeties = chains().filter(|chain| 2 * chain.size() > largest).map(|chain| {
        let owners = chain.stones().map(|p| ownership[size.index(p)]);
        sign * owners.sum::<f32>() / chain.size() as f32
    });
    let safety = safeties.fold(-1.0, f32::max);
    (safety.abs() >= DECIDED_OWNERSHIP).then_some(if safety > 0.0 {
        Fate::Alive
    } else {
        Fate::Dead
    })
}
