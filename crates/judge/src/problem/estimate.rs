//! The answer of a search that is kept to the problem's region, for when there is no proof.

use tengen_board::{Color, Move};
use tengen_game::{Fate, Game, Restriction, Rules};
use tengen_runtime::{Analysis, Candidate, Control, Effort, Run, SearchSetup, Task};
use web_time::Instant;

use super::{Problem, frame};

/// Each search that serves to find the komi gets so many visits, and this part of the time.
const KOMI_VISITS: u64 = 24;
const KOMI_PARTS: u32 = 20;
/// A group is worth a point for each stone of the target and so many more, to each side.
const LEAST_GROUND: usize = 6;
/// The first move of a problem is often one that the network does not think of.
const ROOT_NOISE: f32 = 0.12;
/// From this ownership on, the target is taken to live or to die.
const DECIDED_OWNERSHIP: f32 = 0.3;
/// A line's later moves rest on a handful of visits.
const LONGEST_LINE: usize = 9;

/// What a search makes of a problem.
pub(super) struct Estimate {
    /// The first moves that it looked at, best first.
    pub variations: Vec<Variation>,
    /// How surely Black gets each point, row by row: if the side to move begins, and if the other does.
    pub black_ownership: [Vec<f32>; 2],
}

#[derive(Clone)]
pub(super) struct Variation {
    /// It is empty for a pass.
    pub line: Vec<Move>,
    pub fate: Option<Fate>,
    pub visits: u64,
}

pub(super) async fn estimate(
    problem: &Problem,
    setup: &SearchSetup,
    effort: Effort,
    control: &Control,
) -> Estimate {
    let (began, to_move) = (Instant::now(), problem.game.to_move());
    let region: Vec<_> = problem.region.iter().map(Move::Play).chain([Move::Pass]).collect();
    let keep_to_region =
        || Color::BOTH.map(|color| Restriction::allow(color, region.clone(), u32::MAX)).to_vec();
    let mut game = setting(problem);
    let mut study = setup.study(&game, &Task::new(to_move));

    // The komi is made such that whoever moves first wins.
    let brief = Effort { visits: Some(KOMI_VISITS), time: effort.time.map(|it| it / KOMI_PARTS) };
    let mut if_the_other_begins = Vec::new();
    for _ in 0..2 {
        let mut leads = [0.0; 2];
        for (lead, color) in leads.iter_mut().zip([to_move, to_move.opponent()]) {
            study.move_to(&game, &Task::new(color).restricted(keep_to_region()).moves_ownership());
            Run::new(brief).finish(&mut study, |_| control.flow()).await;
            let analysis = study.analysis();
            *lead = analysis.best().map_or(analysis.score_lead, |best| best.score_lead);
            if_the_other_begins = black_ownership(&analysis, analysis.best());
        }
        let black_lead = to_move.sign() * even_lead(problem, leads, &if_the_other_begins);
        game.set_komi((game.komi() + black_lead).floor() + 0.5).unwrap_or_default();
    }

    let mut restrictions = keep_to_region();
    let illegal = region.iter().copied().filter(|&mv| !problem.game.is_legal(to_move, mv));
    restrictions.push(Restriction::avoid(to_move, illegal.collect(), 1));
    let mut task = Task::new(to_move).restricted(restrictions).moves_ownership();
    task.options.wide_root_noise = ROOT_NOISE;
    study.move_to(&game, &task);
    Run::new(effort).on_the_clock(began, effort.time).finish(&mut study, |_| control.flow()).await;

    let analysis = study.analysis();
    let variation = |candidate: &Candidate| {
        let line = candidate.variation.iter().copied().take_while(|&mv| mv != Move::Pass);
        let fate = fate(problem, &black_ownership(&analysis, Some(candidate)));
        Variation { line: line.take(LONGEST_LINE).collect(), fate, visits: candidate.visits }
    };
    Estimate {
        variations: analysis.candidates.iter().map(variation).collect(),
        black_ownership: [black_ownership(&analysis, analysis.best()), if_the_other_begins],
    }
}

/// The lead of the side to move that lies between its success and its failure, from each side's lead
/// if it begins. A brief search that misses the solution finds the two close together, and with a komi
/// between them the side to move would be content with an endgame move. So it must gain the group.
fn even_lead(problem: &Problem, [own, others]: [f32; 2], if_the_other_begins: &[f32]) -> f32 {
    let (failure, half_the_gain) = (-others, (own + others) / 2.0);
    let succeeds_anyway =
        fate(problem, if_the_other_begins).is_some_and(|fate| fate != problem.failure());
    let half_the_group = (problem.target.len() + LEAST_GROUND) as f32;
    failure + if succeeds_anyway { half_the_gain } else { half_the_gain.max(half_the_group) }
}

fn black_ownership(analysis: &Analysis, after: Option<&Candidate>) -> Vec<f32> {
    let own = after.map(|it| &it.ownership).filter(|own| !own.is_empty());
    own.unwrap_or(&analysis.ownership).iter().map(|it| it * analysis.to_move.sign()).collect()
}

/// The game to search. Area rules let a side capture or defend without losing points by it.
pub(super) fn setting(problem: &Problem) -> Game {
    let board = problem.game.board();
    // Around stones in the open, a frame would be a wall that the problem does not have.
    let is_framed = problem.stands_alone && problem.enclosure.is_some();
    let framed = is_framed.then(|| frame::framed(board, &problem.region, problem.defender));
    let game = Game::from_board(framed.flatten().as_ref().unwrap_or(board));
    let mut game = game.unwrap_or_else(|_| problem.game().clone());
    game.set_rules(Rules::CHINESE);
    game
}

/// The target's fate, by the ownership of its larger chains.
fn fate(problem: &Problem, black_ownership: &[f32]) -> Option<Fate> {
    let (board, size, sign) = (problem.game.board(), problem.game.size(), problem.defender.sign());
    let chains = || {
        board.chains().filter(|chain| chain.stones().any(|stone| problem.target.contains(stone)))
    };
    let largest = chains().map(|chain| chain.size()).max().unwrap_or(0);
    let safeties = chains().filter(|chain| 2 * chain.size() > largest).map(|chain| {
        let owners = chain.stones().map(|p| black_ownership[size.index(p)]);
        sign * owners.sum::<f32>() / chain.size() as f32
    });
    let safety = safeties.fold(-1.0, f32::max);
    (safety.abs() >= DECIDED_OWNERSHIP).then_some(if safety > 0.0 {
        Fate::Alive
    } else {
        Fate::Dead
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_side_to_move_must_gain_the_group_even_if_a_brief_search_sees_no_way() {
        let rows = "X X X X X . . . .\nO O O O X . . . .\n. . . O X . . . .";
        let board = (". . . . . . . . .\n".repeat(6) + rows).parse().unwrap();
        let problem = Problem::new(&Game::from_board(&board).unwrap(), &[], &[]).unwrap();
        let (lives, dies) = ([-1.0; 81], [1.0; 81]);
        assert_eq!(even_lead(&problem, [3.0, -1.0], &lives), 12.0);
        assert_eq!(even_lead(&problem, [31.0, -1.0], &lives), 16.0);
        assert_eq!(even_lead(&problem, [3.0, -1.0], &dies), 2.0);
    }
}
