//! What a network is told besides the stones: the rules, komi, ko bans and the state of passing.

use std::hash::{DefaultHasher, Hash, Hasher};

use tengen_board::{Color, IllegalMove, Move, PointSet};
use tengen_game::{KoRule, Scoring, Tax};
use tengen_mcts::GameState;
use tengen_net::{GLOBALS, Header};

use super::area::Area;
use crate::Profile;

/// The moves of history that a network sees.
const HISTORY: usize = 5;
/// The index of the global input that says whether a pass would end the game.
const PASS_WOULD_END: usize = 14;
/// The index of the global input that flags a playout doubling advantage. The next input holds its
/// size.
const ADVANTAGE: usize = 15;
/// How far komi may exceed the board's area before it is clipped.
const KOMI_MARGIN: f32 = 20.0;

/// What an evaluation is for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Purpose {
    /// To show what the network says.
    Raw,
    /// To guide a search, which must not be talked into ending the game early.
    Search,
}

/// The features that are quick to find, and enough to look a position up in the cache.
#[derive(Clone)]
pub struct CheapFeatures {
    pub legal: PointSet,
    /// The points that only the ko rule forbids.
    pub banned: PointSet,
    /// How many of the latest moves are shown.
    pub history: usize,
    pub globals: [f32; GLOBALS],
    /// How far the policy leans towards its optimistic variant.
    pub optimism: f32,
    pub purpose: Purpose,
    /// Whom the network imitates, if it is a human-style one.
    pub profile: Option<Profile>,
}

impl CheapFeatures {
    pub fn of(position: &GameState, purpose: Purpose) -> Self {
        let (board, player) = (position.board(), position.to_move());
        let (mut legal, mut banned) = (PointSet::new(), PointSet::new());
        for &point in board.empty_points() {
            match board.check(player, point) {
                Ok(()) if position.obeys_ko_rule(point.into()) => legal.insert(point),
                Ok(()) | Err(IllegalMove::Ko) => banned.insert(point),
                Err(_) => false,
            };
        }
        let passing = Passing::of(position);
        let is_hidden = passing.is_hidden(position, purpose);
        let history = if is_hidden { 0 } else { history_length(position) };
        let globals = globals(position, history, passing.would_end && !is_hidden);
        let is_inner = purpose == Purpose::Search && position.depth() > 0;
        Self {
            legal,
            banned,
            history,
            globals,
            optimism: if is_inner { 1.0 } else { 0.2 },
            purpose,
            profile: None,
        }
    }

    /// Fits the features to one network. A human-style network is told `profile`, and its plain
    /// policy is used.
    pub fn fit_to(&mut self, network: &Header, profile: Profile) {
        self.profile = network.is_human_style.then_some(profile);
        if network.is_human_style || !network.has_optimistic_policy() {
            // A new root then finds the evaluation that it had as an inner node.
            self.optimism = 0.0;
        }
    }

    /// Shows the position as if it had been set up.
    pub fn hide_history(&mut self) {
        self.history = 0;
        self.globals[..HISTORY].fill(0.0);
        self.globals[PASS_WOULD_END] = 0.0;
    }

    /// Says that the side to move searches two to the power of `doublings` times as much.
    pub fn tell_advantage(&mut self, doublings: f32) {
        if doublings != 0.0 {
            self.globals[ADVANTAGE..][..2].copy_from_slice(&[1.0, doublings / 2.0]);
        }
    }

    /// The key of a position in the cache. Positions that differ only in the order of the moves
    /// that led to them have the same key.
    pub fn key(&self, position: &GameState) -> u64 {
        let (board, mut hasher) = (position.board(), DefaultHasher::new());
        (board.hash(), board.size(), position.to_move(), self.history == 0).hash(&mut hasher);
        if let Some(profile) = self.profile {
            profile.hash(&mut hasher);
        }
        self.banned.iter().for_each(|point| point.hash(&mut hasher));
        let values =
            self.globals[..1].iter().chain(&self.globals[HISTORY..]).chain([&self.optimism]);
        values.for_each(|value| value.to_bits().hash(&mut hasher));
        hasher.finish()
    }
}

/// Komi and compensation, with half a point for the side that wins ties.
pub fn white_bonus(position: &GameState) -> f32 {
    let bonus = position.white_bonus();
    match position.rules().ties_go_to {
        _ if bonus.fract() != 0.0 => bonus,
        Some(Color::White) => bonus + 0.5,
        Some(Color::Black) => bonus - 0.5,
        None => bonus,
    }
}

struct Passing {
    /// The passes that have just been played, up to two.
    run: usize,
    is_repeat: bool,
    /// Whether a pass now would end the game, or its main phase under territory scoring.
    would_end: bool,
}

impl Passing {
    fn of(position: &GameState) -> Self {
        let turns = position.turns().iter().rev().take(position.history().len() - 1);
        let run = turns.take_while(|turn| turn.mv == Move::Pass).take(2).count();
        let is_repeat = has_passed_before(position, 0, position.to_move());
        Self { run, is_repeat, would_end: run > 0 || is_repeat }
    }

    /// The networks learnt that two passes end an area game with all stones alive. Where that is
    /// not so, or not to be relied on, they are shown no history, and so no pass.
    fn is_hidden(&self, position: &GameState, purpose: Purpose) -> bool {
        let rules = position.rules();
        if purpose == Purpose::Search && position.is_over() {
            return true;
        }
        if !self.would_end || rules.scoring != Scoring::Area {
            return false;
        }
        let would_not_win = || {
            let lead = Area::estimate(position.board(), rules.tax).black_lead as f32;
            let lead = lead - white_bonus(position);
            if position.to_move() == Color::Black { lead <= 0.0 } else { lead >= 0.0 }
        };
        let is_friendly = !rules.all_stones_alive && self.run == 1 && !self.is_repeat;
        is_friendly || (purpose == Purpose::Search && (position.depth() == 0 || would_not_win()))
    }
}

/// Under simple ko a game also ends when a player passes twice in one position. This asks whether
/// `player` had already passed in the position `moves_ago`.
fn has_passed_before(position: &GameState, moves_ago: usize, player: Color) -> bool {
    let mut boards = position.history().iter().rev().skip(moves_ago).map(|earlier| earlier.hash);
    let then = boards.next();
    let mut before = position.turns().iter().rev().skip(moves_ago).zip(boards);
    position.rules().ko == KoRule::Simple
        && before
            .any(|(turn, board)| (turn.mv, turn.color, Some(board)) == (Move::Pass, player, then))
}

/// History goes back while the colours alternate, to a set-up or to a pass that ended the game.
fn history_length(position: &GameState) -> usize {
    let turns = position.turns();
    let mut player = position.to_move();
    let most = HISTORY.min(position.history().len() - 1);
    for shown in 0..most {
        player = player.opponent();
        let [earlier @ .., turn] = &turns[..turns.len() - shown] else { return shown };
        if turn.color != player {
            return shown;
        }
        let is_second = || earlier.last().is_some_and(|turn| turn.mv == Move::Pass);
        if turn.mv == Move::Pass && (is_second() || has_passed_before(position, shown + 1, player))
        {
            return shown + 1;
        }
    }
    most
}

fn globals(position: &GameState, history: usize, pass_would_end: bool) -> [f32; GLOBALS] {
    let (rules, area) = (position.rules(), position.board().size().area() as f32);
    let is_territory = rules.scoring == Scoring::Territory;
    // The networks count area even under territory rules, where each stone then costs a point.
    let stones = if is_territory { position.black_extra_stones() } else { 0 };
    let komi =
        (white_bonus(position) + stones as f32).clamp(-area - KOMI_MARGIN, area + KOMI_MARGIN);
    let komi = if position.to_move() == Color::White { komi } else { -komi };

    let mut globals = [0.0; GLOBALS];
    for (flag, turn) in globals.iter_mut().zip(position.turns().iter().rev().take(history)) {
        *flag = f32::from(turn.mv == Move::Pass);
    }
    globals[5] = komi / 20.0;
    [globals[6], globals[7]] = match rules.ko {
        KoRule::Simple => [0.0, 0.0],
        KoRule::Situational => [1.0, -0.5],
        _ => [1.0, 0.5],
    };
    globals[8] = f32::from(rules.suicide);
    globals[9] = f32::from(is_territory);
    globals[10] = f32::from(rules.tax != Tax::None);
    globals[11] = f32::from(rules.tax == Tax::All);
    globals[PASS_WOULD_END] = f32::from(pass_would_end);
    if !is_territory {
        // Area scores move in steps of two, so komi matters most near the values that draw.
        globals[18] = match (komi - area).rem_euclid(2.0) {
            above @ ..0.5 => above,
            above @ ..1.5 => 1.0 - above,
            above => above - 2.0,
        };
    }
    globals
}
