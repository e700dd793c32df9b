//! A game as a descent sees it: quick to play on, and quick to take back to the root.

use tengen_board::{Board, Cell, Color, Move, PointSet};
use tengen_game::{Game, KoRule, Restriction, Rules, Turn};

/// Descents stop here, so that a position never has to grow its lists.
pub const MAX_DEPTH: usize = 256;

/// No komi beyond this changes a result, and squares of larger scores could overflow.
const MAX_BONUS: f32 = 10_000.0;

/// The root of a search, or a position some moves below it.
#[derive(Clone, Debug)]
pub struct GameState {
    board: Board,
    to_move: Color,
    rules: Rules,
    white_bonus: f32,
    turns: Vec<Turn>,
    /// Every position since stones were set up, the present one last.
    history: Vec<tengen_game::Position>,
    seen: BloomFilter,
    depth: usize,
    black_extra_stones: i32,
    /// Legal moves at the root, where the game itself is the judge.
    root_moves: PointSet,
    restrictions: Vec<Restriction>,
}

/// A Bloom filter of the boards in the history, which spares most moves a walk through it.
#[derive(Clone, Debug)]
struct BloomFilter(Vec<u64>);

impl BloomFilter {
    /// It grows with the game, since a full filter would spare nothing.
    fn of(history: &[tengen_game::Position]) -> BloomFilter {
        let mut seen = BloomFilter(vec![0; (history.len() / 8).next_power_of_two().max(32)]);
        history.iter().for_each(|position| seen.insert(position.hash));
        seen
    }

    fn bits(&self, hash: u64) -> (usize, u64) {
        (hash as usize & (self.0.len() - 1), 1 << ((hash >> 32) % 64) | 1 << ((hash >> 40) % 64))
    }

    fn insert(&mut self, hash: u64) {
        let (word, bits) = self.bits(hash);
        self.0[word] |= bits;
    }

    fn may_hold(&self, hash: u64) -> bool {
        let (word, bits) = self.bits(hash);
        self.0[word] & bits == bits
    }
}

impl GameState {
    /// The present position of a game, with `to_move` to play whoever's turn it is.
    pub fn new(game: &Game, to_move: Color) -> GameState {
        let board = game.board();
        let stones = |color: Color| {
            let on_board = board.size().points().filter(|&point| board.stone(point) == Some(color));
            (on_board.count() + game.prisoners(color.opponent())) as i32
        };
        let is_safe = |mv| match game.rules_stated() {
            true => game.is_legal(to_move, mv),
            false => game.is_legal_everywhere(to_move, mv),
        };
        GameState {
            board: board.clone(),
            to_move,
            rules: game.rules(),
            white_bonus: game.white_bonus().clamp(-MAX_BONUS, MAX_BONUS),
            turns: game.turns().to_vec(),
            history: game.positions().to_vec(),
            seen: BloomFilter::of(game.positions()),
            depth: 0,
            black_extra_stones: stones(Color::Black) - stones(Color::White),
            root_moves: board.size().points().filter(|&point| is_safe(point.into())).collect(),
            restrictions: Vec::new(),
        }
    }

    #[inline]
    pub fn board(&self) -> &Board {
        &self.board
    }

    #[inline]
    pub fn to_move(&self) -> Color {
        self.to_move
    }

    #[inline]
    pub fn rules(&self) -> &Rules {
        &self.rules
    }

    /// Komi and handicap compensation.
    #[inline]
    pub fn white_bonus(&self) -> f32 {
        self.white_bonus
    }

    /// The moves of the game and then of the descent, oldest first.
    #[inline]
    pub fn turns(&self) -> &[Turn] {
        &self.turns
    }

    /// Every position since stones were set up, the present one last.
    #[inline]
    pub fn history(&self) -> &[tengen_game::Position] {
        &self.history
    }

    /// How many of the turns lie below the root.
    #[inline]
    pub fn depth(&self) -> usize {
        self.depth
    }

    /// How many more stones Black has put on the board than White, captured ones included. It is
    /// what separates a territory count from an area count.
    #[inline]
    pub fn black_extra_stones(&self) -> i32 {
        self.black_extra_stones
    }

    /// Whether two passes have ended the game. At the root they never have: play has resumed.
    #[inline]
    pub fn is_over(&self) -> bool {
        self.depth > 0
            && matches!(self.turns[..], [.., a, b] if a.mv == Move::Pass && b.mv == Move::Pass)
    }

    /// Whether the descent has come round a cycle that the rules allow, such as a triple ko.
    pub fn is_cycle(&self) -> bool {
        // Longer cycles are too rare to look for at every leaf.
        const LONGEST: usize = 12;
        if self.rules.ko != KoRule::Simple || self.depth == 0 {
            return false;
        }
        let stones = self.turns.iter().rev().take(LONGEST).take_while(|turn| turn.mv != Move::Pass);
        let mut recent = self.history.iter().rev().take(stones.count() + 1);
        recent.next().is_some_and(|present| recent.any(|earlier| earlier == present))
    }

    /// Whether no node may be made here.
    #[inline]
    pub fn is_final(&self) -> bool {
        self.is_over() || self.is_cycle() || self.depth == MAX_DEPTH
    }

    /// Whether the ko rule lets the side to move play a move that the board allows.
    pub fn obeys_ko_rule(&self, mv: Move) -> bool {
        let Move::Play(point) = mv else { return true };
        if self.depth == 0 {
            return self.root_moves.contains(point);
        }
        let hash = self.board.hash_after(self.to_move, point);
        !self.seen.may_hold(hash)
            || !self.rules.bans_repeating(hash, self.to_move, &self.history, &self.turns)
    }

    /// Plays a move that the board allows.
    #[inline]
    pub fn play(&mut self, mv: Move) {
        let color = self.to_move;
        debug_assert!(mv.point().is_none_or(|point| self.board.cell(point) == Cell::Empty));
        self.board.force(color, mv);
        if mv != Move::Pass {
            self.black_extra_stones += if color == Color::Black { 1 } else { -1 };
        }
        self.to_move = color.opponent();
        self.depth += 1;
        self.turns.push(Turn { color, mv });
        self.history.push(tengen_game::Position { hash: self.board.hash(), to_move: self.to_move });
        self.seen.insert(self.board.hash());
    }

    pub(crate) fn restrict(&mut self, restrictions: &[Restriction]) {
        self.restrictions = restrictions.to_vec();
    }

    /// Whether the user's restrictions let the side to move play `mv`.
    pub(crate) fn permits(&self, mv: Move) -> bool {
        Restriction::permit(&self.restrictions, self.to_move, self.depth, mv)
    }

    /// Whether any of the user's restrictions applies to the side to move.
    pub fn is_restricted(&self) -> bool {
        self.restrictions.iter().any(|rule| rule.binds(self.to_move, self.depth))
    }

    /// A copy with room for the deepest descent.
    pub fn for_descents(&self) -> GameState {
        let mut copy = self.clone();
        copy.turns.reserve(MAX_DEPTH);
        copy.history.reserve(MAX_DEPTH);
        copy
    }

    /// Takes back a descent from `root`.
    #[inline]
    pub fn rewind(&mut self, root: &GameState) {
        self.board.clone_from(&root.board);
        self.to_move = root.to_move;
        self.turns.truncate(root.turns.len());
        self.history.truncate(root.history.len());
        self.seen.0.clone_from(&root.seen.0);
        self.depth = 0;
        self.black_extra_stones = root.black_extra_stones;
    }

    /// The moves that lead from `earlier` to here, if a search of it is still valid here.
    pub(crate) fn moves_since(&self, earlier: &GameState) -> Option<&[Turn]> {
        let moves = self.turns.strip_prefix(&earlier.turns[..])?;
        let movers = moves.iter().map(|turn| turn.color).chain([self.to_move]);
        let alternating = [earlier.to_move, earlier.to_move.opponent()].into_iter().cycle();
        let is_valid = self.board.size() == earlier.board.size()
            && self.rules == earlier.rules
            && self.white_bonus == earlier.white_bonus
            && self.restrictions == earlier.restrictions
            && (self.restrictions.is_empty() || moves.is_empty())
            && movers.zip(alternating).all(|(mover, expected)| mover == expected)
            && self.history.len() == earlier.history.len() + moves.len()
            && self.history.iter().zip(&earlier.history).all(|(new, old)| new.hash == old.hash);
        is_valid.then_some(moves)
    }
}
