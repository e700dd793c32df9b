//! The built-in network as the reader's guide. It is shown only the part of the board that the fight
//! is on, which is several times as fast, and leaves it little else to think about.

use std::ops::Range;

use tengen_board::{Board, Color, Move, Point, PointMap, PointSet, Size};
use tengen_game::{Game, Rules};
use tengen_life::{Guide, Query};
use tengen_puct::{Evaluator, Symmetry};
use tengen_runtime::Network;

/// The lines that are left around the fight, so that a wall has room to live.
const MARGIN: usize = 2;
/// The network gives no prior to a move that retakes a ko, which the reader may.
const PRIOR_OF_A_RETAKE: f32 = 0.05;

/// It loads the network only when it is first asked, which an easy problem never does.
#[derive(Default)]
pub(super) struct NetworkGuide(Option<Evaluator>);

impl Guide for NetworkGuide {
    fn priors(&mut self, query: &Query) -> Option<PointMap<f32>> {
        let (network, crop) = (Network::builtin(), Crop::around(query.size, &query.area)?);
        if !network.supports(crop.size) {
            return None;
        }
        let game = crop.game(query)?;
        let evaluator = self.0.get_or_insert_with(|| Evaluator::new(network.weights().clone()));
        let evaluation = evaluator.evaluate(&game, query.to_move, &[Symmetry::default()]).pop()?;
        let mut priors = PointMap::new(0.0);
        for point in query.area.iter() {
            priors[point] =
                evaluation.prior(crop.point(point)?.into()).unwrap_or(PRIOR_OF_A_RETAKE);
        }
        Some(priors)
    }
}

/// A rectangle of a board, as a board of its own.
struct Crop {
    whole: Size,
    size: Size,
    left: usize,
    top: usize,
}

impl Crop {
    fn around(whole: Size, area: &PointSet) -> Option<Self> {
        let span = |place: fn(Size, Point) -> usize, lines: usize| -> Option<Range<usize>> {
            let places = || area.iter().map(|point| place(whole, point));
            Some(places().min()?.saturating_sub(MARGIN)..lines.min(places().max()? + MARGIN + 1))
        };
        let (columns, rows) =
            (span(Size::column, whole.width())?, span(Size::row, whole.height())?);
        let size = Size::new(columns.len(), rows.len()).ok()?;
        Some(Self { whole, size, left: columns.start, top: rows.start })
    }

    fn point(&self, point: Point) -> Option<Point> {
        let (column, row) = (self.whole.column(point), self.whole.row(point));
        self.size.point(column.checked_sub(self.left)?, row.checked_sub(self.top)?)
    }

    fn game(&self, query: &Query) -> Option<Game> {
        let mut board = Board::new(self.size);
        for color in Color::BOTH {
            let stones = query.stones[color].iter().filter_map(|stone| self.point(stone));
            stones.for_each(|stone| board.set_stone(stone, Some(color)));
        }
        let mut game = Game::from_board(&board).ok()?;
        game.set_rules(Rules::CHINESE);
        // The attacker has most of such a board, and should still need the kill to win.
        let defenders = query.stones[query.defender].iter().filter(|&it| query.area.contains(it));
        let lead = (self.size.area() as f32 - 2.0 * defenders.count() as f32) / 4.0;
        game.set_komi((query.defender.opponent().sign() * lead).floor() + 0.5).ok()?;
        for &(color, mv) in &query.moves {
            game.force(color, Move::Play(self.point(mv.point()?)?)).ok()?;
        }
        Some(game)
    }
}
