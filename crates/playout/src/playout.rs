//! Playing a position out to the end.

use tengen_board::{Board, Cell, Color, Move, Point, Size};
use tengen_game::Turn;

use crate::params::{Chances, Params};
use crate::rng::FastRng;
use crate::tactics::capture::Ataris;
use crate::tactics::{Moves, capture, escape, eye, nakade, race, self_atari, shape, two_liberties};

/// Playouts know no superko, so one is cut off after this many moves for each point of the board.
const MOVES_PER_POINT: usize = 3;

/// How a playout chooses its moves.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Policy {
    /// Any legal move that fills no eye. It measures the board's speed.
    Light,
    /// Answers the last move with the first tactic that applies, and else plays at random.
    Tactical,
}

/// A board to play out positions on, with its random numbers. Nothing allocates once it is made.
pub struct Playout {
    board: Board,
    rng: FastRng,
    chances: Chances,
    moves: Vec<Move>,
    in_atari: Ataris,
}

impl Playout {
    pub fn new(seed: u64) -> Playout {
        Playout::with_params(seed, &Params::default())
    }

    pub(crate) fn with_params(seed: u64, params: &Params) -> Playout {
        Playout {
            board: Board::new(Size::STANDARD),
            rng: FastRng::new(seed),
            chances: Chances::of(params),
            moves: Vec::with_capacity(MOVES_PER_POINT * Size::MAX_AREA),
            in_atari: Ataris::default(),
        }
    }

    /// Plays on from `board` until both sides pass. `turns` are the moves that led there: the last
    /// one is answered, and passes among them end nothing.
    pub fn run(&mut self, policy: Policy, board: &Board, to_move: Color, turns: &[Turn]) {
        self.board.clone_from(board);
        // Suicide is all but never good, and would keep a playout from ending.
        self.board.allow_suicide(false);
        self.moves.clear();
        self.in_atari = Ataris::default();
        match policy {
            Policy::Light => self.play_out(to_move, turns, Playout::light_move),
            Policy::Tactical => self.play_out(to_move, turns, Playout::tactical_move),
        }
    }

    /// The position in which the last playout ended.
    pub fn board(&self) -> &Board {
        &self.board
    }

    /// The moves of the last playout, passes included.
    pub fn moves(&self) -> &[Move] {
        &self.moves
    }

    /// Who got a point in the last playout: the owner of its stone, or of all the stones beside it.
    #[inline]
    pub fn owner(&self, point: Point) -> Option<Color> {
        self.board.stone(point).or_else(|| {
            let around = self.board.neighbourhood(point);
            match Color::BOTH.map(|color| around.touches(color.into())) {
                [true, false] => Some(Color::Black),
                [false, true] => Some(Color::White),
                _ => None,
            }
        })
    }

    #[inline]
    fn play_out(
        &mut self,
        mut color: Color,
        turns: &[Turn],
        choose: impl Fn(&mut Playout, Color, Option<Point>) -> Option<Point>,
    ) {
        let mut last = turns.last().and_then(|turn| turn.mv.point());
        let mut passes = 0;
        while passes < 2 && self.moves.len() < MOVES_PER_POINT * self.board.size().area() {
            let point = choose(self, color, last);
            let mv = point.map_or(Move::Pass, Move::Play);
            // A pass for want of a ko threat lifts the ban, so the game is not over yet.
            passes = if point.is_some() || self.board.ko().is_some() { 0 } else { passes + 1 };
            self.board.force(color, mv);
            self.moves.push(mv);
            last = point;
            color = color.opponent();
        }
    }

    #[inline]
    fn light_move(&mut self, color: Color, _last: Option<Point>) -> Option<Point> {
        self.board.draw_empty_point(
            |n| self.rng.below(n),
            |board, point| {
                let around = board.neighbourhood(point);
                around.touches(Cell::Empty)
                    || (!around.is_eye(color) && board.is_legal(color, point))
            },
        )
    }

    #[inline]
    fn tactical_move(&mut self, color: Color, last: Option<Point>) -> Option<Point> {
        let rolls = self.rng.rolls();
        let mut moves = Moves::new();
        if let Some(last) = last {
            self.find_answers(color, last, rolls, &mut moves);
        }
        self.rng
            .pick(&moves)
            .or_else(|| self.late_capture(color, rolls[6]))
            .or_else(|| self.random_move(color))
    }

    /// Tries the tactics in order of urgency, each by a roll of its own, until one finds a move.
    #[inline]
    fn find_answers(&mut self, color: Color, last: Point, rolls: [u8; 8], moves: &mut Moves) {
        let board = &self.board;
        let own_liberties = |next| {
            if board.cell(next) == color.into() { board.liberty_count(next) } else { usize::MAX }
        };
        let fewest_liberties = board
            .size()
            .adjacent(last)
            .into_iter()
            .map(own_liberties)
            .fold(board.liberty_count(last), usize::min);
        if fewest_liberties == 1 {
            self.in_atari.note(board, last);
            if rolls[0] < self.chances.atari {
                if let Some(point) = capture::of(board, color, last) {
                    moves.push(point);
                }
                escape::from_atari(board, color, last, moves);
            }
        }
        if moves.is_empty() & (fewest_liberties <= 2) & (rolls[1] < self.chances.two_liberties) {
            two_liberties::fight(board, color, last, moves);
        }
        if moves.is_empty() {
            nakade::kill(board, color, last, moves);
        }
        if moves.is_empty() {
            eye::repair(board, color, last, moves);
        }
        if moves.is_empty() & (rolls[2] < self.chances.race) {
            race::take_liberty(board, color, last, moves);
        }
        if moves.is_empty() & (rolls[3] < self.chances.shape) {
            shape::around(board, color, last, moves);
        }
    }

    #[inline]
    fn late_capture(&mut self, color: Color, roll: u8) -> Option<Point> {
        if self.in_atari.has_victims_for(color) & (roll < self.chances.late_capture) {
            self.in_atari.take(&self.board, color)
        } else {
            None
        }
    }

    #[inline]
    fn random_move(&mut self, color: Color) -> Option<Point> {
        self.board.draw_empty_point(
            |n| self.rng.below(n),
            |board, point| is_sensible(board, color, point),
        )
    }
}

/// Whether a move is legal, fills no eye and throws no stones away.
#[inline]
pub(crate) fn is_sensible(board: &Board, color: Color, point: Point) -> bool {
    let around = board.neighbourhood(point);
    // Late in a game most empty points are eyes, so both sides' are refused in one step.
    let is_capture = board
        .size()
        .adjacent(point)
        .iter()
        .fold(false, |any, &next| any | (board.liberty_count(next) == 1));
    let is_suicide = around.is_ringed_by(color.opponent()) & !is_capture;
    !(around.is_eye(color) | is_suicide) && self_atari::is_playable(board, color, point)
}
