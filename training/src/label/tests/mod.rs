mod blind_spots;

use std::collections::HashSet;

use rand::SeedableRng;
use rand::rngs::SmallRng;
use tengen_board::{Board, Color, Move, Size};
use tengen_game::{Game, Rules};
use tengen_net::tiny::Design;
use tengen_playout::{Playout, Policy};
use tengen_puct::{Evaluator, RawEvaluation};

use super::curriculum::Source;
use super::line::{Line, Style};
use super::teacher::{LOCAL_BATCH, Teacher};
use super::view::Viewer;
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
        canvas.sources(LOCAL_BATCH).map(|source| source as usize).collect::<HashSet<_>>().len()
    };
    assert_eq!(count(Canvas::Large), Source::Problem as usize + 1);
    assert_eq!(count(Canvas::Small), 10);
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

/// Black's stones are pass-alive only because White may not take its own stones out of the corner eye.
fn alive_unless_suicide_is_legal() -> Game {
    let diagram = "O O X . X\n. X X X X\nX X . . .\n. . . . .\n. . . . O";
    Game::from_board(&diagram.parse::<Board>().unwrap()).unwrap()
}

#[test]
fn every_kind_of_teacher_says_what_the_engine_would_hear_from_it() {
    let mut random = SmallRng::seed_from_u64(1);
    let mut line = Line::new(alive_unless_suicide_is_legal(), 1, Style::STRONG, &mut random);
    line.black_advantage = 1.5;
    let (game, size) = (&line.game, line.game.size());
    for network in Design::all().map(Design::loaded) {
        let (view, input) = Viewer::new(network.header()).show(&line, &mut random);
        let mut teacher = Teacher::new(network.clone(), None).unwrap();
        let output = teacher.evaluate(Canvas::Small, &[size], &[input]).unwrap().remove(0);
        let label =
            RawEvaluation::new(network.header(), &output, &view.state, &view.cheap, view.symmetry);
        let mut evaluator = Evaluator::new(network.clone());
        evaluator.black_advantage = line.black_advantage;
        let heard = evaluator.evaluate(game, game.to_move(), &[view.symmetry]).remove(0);
        assert_eq!((label.win, label.lead), (heard.win, heard.lead), "{network:?}");
        for mv in size.points().map(Move::Play) {
            assert_eq!(label.prior(mv), heard.prior(mv), "{network:?}");
        }
    }
}

#[test]
fn a_label_holds_the_students_areas_and_not_the_teachers() {
    let random = || SmallRng::seed_from_u64(1);
    let line = Line::new(alive_unless_suicide_is_legal(), 1, Style::STRONG, &mut random());
    let show = |design: Design| Viewer::new(design.loaded().header()).show(&line, &mut random());
    let (view, teachers) = show(Design::TRANSFORMERS[1]);
    let (_, students) = show(Design::convolutional(10));
    assert_ne!(teachers.planes, students.planes);
    assert_eq!(view.for_student.unwrap().planes, students.planes);
}
