use std::collections::HashSet;

use rand::SeedableRng;
use rand::rngs::SmallRng;
use tengen_board::{Color, Size};
use tengen_game::{Game, Rules};
use tengen_playout::{Playout, Policy};

use super::curriculum::Source;
use super::{line, problem, race, start};
use crate::canvas::Canvas;
use crate::corpus::Moves;

fn record() -> Moves {
    let mut game = Game::new(Size::STANDARD);
    let mut playout = Playout::new(1);
    playout.run(Policy::Tactical, game.board(), Color::Black, &[]);
    for &mv in playout.moves().iter().take(200) {
        game.force(game.to_move(), mv).unwrap();
    }
    Moves { size: game.size(), setup: Vec::new(), turns: game.turns().to_vec() }
}

#[test]
fn the_lines_cover_every_size_rule_set_and_handicap() {
    let (records, mut random) = ([record()], SmallRng::seed_from_u64(1));
    let mut games = Vec::new();
    for canvas in [Canvas::Small, Canvas::Large] {
        for source in canvas.sources(3000) {
            games.push(source.line(canvas, &records, &mut random).game);
            assert!(canvas.holds(games.last().unwrap().size()));
        }
    }
    let has = |test: &dyn Fn(&Game) -> bool| games.iter().any(test);
    assert!((5..=19).all(|side| has(&|game| game.size() == Size::square(side).unwrap())));
    assert!(has(&|game| game.size().width() > game.size().height()));
    assert!(has(&|game| game.size().width() < game.size().height()));
    assert!(Rules::names().all(|name| has(&|game| game.rules() == name.parse().unwrap())));
    assert!((2..=9).all(|stones| has(&|game| game.handicap() == stones)));
    assert!(has(&|game| game.komi() > 100.0) && has(&|game| game.komi() < -100.0));
}

#[test]
fn the_smallest_batch_has_every_source() {
    let count = |canvas: Canvas| {
        canvas.sources(32).map(|source| source as usize).collect::<HashSet<_>>().len()
    };
    assert_eq!(count(Canvas::Large), Source::Problem as usize + 1);
    assert_eq!(count(Canvas::Small), 7);
}

#[test]
fn a_chase_on_the_empty_board_runs_to_the_edge() {
    let mut random = SmallRng::seed_from_u64(1);
    let mut lengths = Vec::new();
    for _ in 0..50 {
        let mut game = start::with_ladder(Game::new(Size::STANDARD), &mut random);
        let prey = game.turns()[0].mv.point().unwrap();
        while let Some(point) = line::chase(&game)
            && game.play(game.to_move(), point.into()).is_ok()
        {}
        assert!(game.board().liberty_count(prey) <= 1, "{game:?}");
        lengths.push(game.turns().len());
    }
    assert!(lengths.iter().any(|&moves| moves < 10) && lengths.iter().any(|&moves| moves > 40));
}

#[test]
fn outside_a_problem_the_board_is_settled() {
    let (record, mut random) = (record(), SmallRng::seed_from_u64(1));
    for _ in 0..50 {
        let game = problem::walled_in(Size::STANDARD, &record, &mut random);
        let life = game.board().unconditional_life();
        let open = game.size().points().filter(|&point| life[point].is_none()).count();
        assert!(open <= 11 * 8, "{game:?}");
    }
}

#[test]
fn a_race_has_two_unsettled_groups_between_living_walls() {
    let mut random = SmallRng::seed_from_u64(1);
    for size in [9, 19].map(|side| Size::square(side).unwrap()) {
        for _ in 0..50 {
            let game = race::walled_in(size, &mut random);
            let (board, life) = (game.board(), game.board().unconditional_life());
            for color in Color::BOTH {
                let stones = || size.points().filter(|&point| board.stone(point) == Some(color));
                assert!(stones().any(|point| life[point].is_none()), "{game:?}");
                assert!(
                    size.width() == 9 || stones().any(|point| life[point].is_some()),
                    "{game:?}"
                );
            }
        }
    }
}
