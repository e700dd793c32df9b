//! Playing a position out to the end.

use tengen_board::{Board, ByColor, Color, Move, Point, PointList, Size};
use tengen_game::Turn;

use crate::dice::Dice;
use crate::params::PARAMS;
use crate::tactics::{Moves, capture, escape, eye, nakade, race, self_atari, shape, two_liberties};

/// Playouts know no superko, so one that has made this many moves a point is cut off.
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
    dice: Dice,
    moves: Vec<Move>,
    /// Stones of chains that were put in atari, by owner, the newest last. Some have got out since.
    in_atari: ByColor<PointList<32>>,
}

impl Playout {
    pub fn new(seed: u64) -> Playout {
        Playout {
            board: Board::new(Size::STANDARD),
            dice: Dice::new(seed),
            moves: Vec::with_capacity(MOVES_PER_POINT * Size::MAX_AREA),
            in_atari: ByColor::default(),
        }
    }

    /// Plays on from `board` until both sides pass. `turns` are the moves that led there: the last
    /// two are answered, and passes among them end nothing.
    pub fn run(&mut self, policy: Policy, board: &Board, to_move: Color, turns: &[Turn]) {
        self.board.clone_from(board);
        // Suicide is all but never good, and would keep a playout from ending.
        self.board.allow_suicide(false);
        self.moves.clear();
        self.in_atari = ByColor::default();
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
        choose: impl Fn(&mut Playout, Color, [Option<Point>; 2]) -> Option<Point>,
    ) {
        let mut latest = turns.iter().rev().map(|turn| turn.mv.point());
        let mut recent = [latest.next().flatten(), latest.next().flatten()];
        let mut passes = 0;
        while passes < 2 && self.moves.len() < MOVES_PER_POINT * self.board.size().area() {
            let point = choose(self, color, recent);
            let mv = point.map_or(Move::Pass, Move::Play);
            // A pass for want of a ko threat lifts the ban, so the game is not over yet.
            passes = if point.is_some() || self.board.ko().is_some() { 0 } else { passes + 1 };
            self.board.force(color, mv);
            self.moves.push(mv);
            recent = [point, recent[0]];
            color = color.opponent();
        }
    }

    #[inline]
    fn light_move(&mut self, color: Color, _recent: [Option<Point>; 2]) -> Option<Point> {
        self.board.draw_empty_point(
            |n| self.dice.below(n),
            |board, point| {
                !board.neighbourhood(point).is_eye(color) && board.is_legal(color, point)
            },
        )
    }

    #[inline]
    fn tactical_move(&mut self, color: Color, [last, own]: [Option<Point>; 2]) -> Option<Point> {
        let answer = last.and_then(|last| self.answer(color, last));
        answer
            .or_else(|| {
                let own = own.filter(|_| self.dice.chance(PARAMS.earlier_shape_chance))?;
                self.try_tactic(100, |board, moves| shape::around(board, color, own, moves))
            })
            .or_else(|| self.late_capture(color))
            .or_else(|| self.random_move(color))
    }

    #[inline]
    fn answer(&mut self, color: Color, last: Point) -> Option<Point> {
        let fewest_liberties = (self.board.adjacent_chains(last, color))
            .fold(self.board.liberty_count(last), |fewest, chain| {
                fewest.min(chain.liberty_count())
            });
        let mut tactic = |applies: bool, chance: u8, find: fn(&Board, Color, Point, &mut Moves)| {
            applies
                .then(|| self.try_tactic(chance, |board, moves| find(board, color, last, moves)))?
        };
        let answer = tactic(fewest_liberties == 1, PARAMS.atari_chance, answer_atari)
            .or_else(|| {
                tactic(fewest_liberties <= 2, PARAMS.two_liberty_chance, two_liberties::fight)
            })
            .or_else(|| tactic(true, PARAMS.nakade_chance, nakade::kill))
            .or_else(|| tactic(true, PARAMS.eye_chance, eye::repair))
            .or_else(|| tactic(fewest_liberties <= 4, PARAMS.race_chance, race::take_liberty))
            .or_else(|| tactic(true, PARAMS.shape_chance, shape::around));
        if fewest_liberties == 1 {
            self.note_ataris(last);
        }
        answer
    }

    #[inline(always)]
    fn try_tactic(&mut self, chance: u8, find: impl Fn(&Board, &mut Moves)) -> Option<Point> {
        let mut moves = Moves::new();
        if self.dice.chance(chance) {
            find(&self.board, &mut moves);
        }
        self.dice.pick(&moves)
    }

    fn note_ataris(&mut self, last: Point) {
        for point in self.board.size().adjacent(last).into_iter().chain([last]) {
            if let Some(chain) = self.board.chain(point).filter(|chain| chain.liberty_count() == 1)
            {
                self.in_atari[chain.color()].push(point);
            }
        }
    }

    /// Takes a chain that was left in atari.
    #[inline]
    fn late_capture(&mut self, color: Color) -> Option<Point> {
        let victims = &mut self.in_atari[color.opponent()];
        if victims.is_empty() || !self.dice.chance(PARAMS.late_capture_chance) {
            return None;
        }
        std::iter::from_fn(|| victims.pop())
            .find_map(|stone| capture::of(&self.board, color, stone))
    }

    #[inline]
    fn random_move(&mut self, color: Color) -> Option<Point> {
        self.board.draw_empty_point(
            |n| self.dice.below(n),
            |board, point| is_sensible(board, color, point),
        )
    }
}

fn answer_atari(board: &Board, color: Color, last: Point, moves: &mut Moves) {
    if let Some(point) = capture::of(board, color, last) {
        moves.push(point);
    }
    escape::from_atari(board, color, last, moves);
}

/// Whether a move is legal, fills no eye and throws no stones away.
#[inline]
fn is_sensible(board: &Board, color: Color, point: Point) -> bool {
    !board.neighbourhood(point).is_eye(color)
        && board.is_legal(color, point)
        && !self_atari::is_blunder(board, color, point)
}
