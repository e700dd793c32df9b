//! The answer of a search that is kept to the problem's region, for when there is no proof.

use std::ops::ControlFlow;
use std::time::{Duration, Instant};

use tengen_board::{Color, Move};
use tengen_game::{Fate, Game, Restriction, Rules};

use super::{Problem, Solution, frame};
use crate::{Analysis, Engine, Task};

const SLICE: Duration = Duration::from_millis(20);
/// The visits of each search that serves to find the komi.
const GLANCE: u64 = 24;
/// From this ownership on, the target is taken to live or to die.
const CLEAR: f32 = 0.3;
/// A line's later moves rest on a handful of visits.
const LONGEST_LINE: usize = 9;

impl Engine {
    /// Chooses among `moves`, or without any among all of the region.
    pub(super) fn estimate(
        &self,
        problem: &Problem,
        moves: &[Move],
        time: Duration,
        watch: &mut dyn FnMut() -> ControlFlow<()>,
    ) -> Solution {
        let (began, to_move) = (Instant::now(), problem.game.to_move());
        let is_allowed = |&mv: &Move| problem.game.is_legal(to_move, mv);
        let region: Vec<_> = problem.region.iter().map(Move::Play).chain([Move::Pass]).collect();
        let keep_to_region = || {
            Color::BOTH.map(|color| Restriction::allow(color, region.clone(), u32::MAX)).to_vec()
        };
        let mut game = setting(problem);
        let mut study = self.study(&game, &Task::new(to_move));

        // The komi is made such that whoever moves first wins.
        for _ in 0..2 {
            let black_leads = Color::BOTH.map(|color| {
                study.move_to(&game, &Task::new(color).restricted(keep_to_region()));
                study.advance(GLANCE, time / 20);
                let analysis = study.analysis();
                color.sign() * analysis.best().map_or(analysis.score_lead, |best| best.score_lead)
            });
            let komi = (game.komi() + black_leads.iter().sum::<f32>() / 2.0).floor() + 0.5;
            game.set_komi(komi).unwrap_or_default();
        }

        let mut restrictions = keep_to_region();
        let is_left_out = |mv: &&Move| !is_allowed(mv) || !(moves.is_empty() || moves.contains(mv));
        restrictions.push(Restriction::avoid(
            to_move,
            region.iter().filter(is_left_out).copied().collect(),
            1,
        ));
        study.move_to(&game, &Task::new(to_move).restricted(restrictions).moves_ownership());
        let mut left = self.settings.playouts.unwrap_or(u64::MAX);
        while let Some(made) = study.advance(left, time.saturating_sub(began.elapsed()).min(SLICE))
        {
            left -= made;
            if left == 0 || began.elapsed() >= time || watch().is_break() {
                break;
            }
        }
        let analysis = study.analysis();
        let line = analysis.best().into_iter().flat_map(|best| best.variation.iter().copied());
        let line: Vec<_> = line.take(LONGEST_LINE).take_while(|&mv| mv != Move::Pass).collect();
        Solution {
            fate: fate(problem, &analysis),
            is_proved: false,
            moves: vec![line.first().copied().unwrap_or(Move::Pass)],
            has_all_moves: false,
            line,
            takes_ko_first: false,
            nodes: 0,
        }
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

/// By the ownership of the target's larger chains after the best move.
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
    (safety.abs() >= CLEAR).then_some(if safety > 0.0 { Fate::Alive } else { Fate::Dead })
}
