//! Whether the last moves of a game keep groups alive and sekis intact.

use std::ops::ControlFlow;

use tengen_board::Color::{Black, White};
use tengen_board::{Color, Move, PointSet};
use tengen_game::{Fate, Game, Rules};
use tengen_judge::positions::{Seki, endings, sekis};
use tengen_life::{Enclosure, Fight, Reader};
use tengen_runtime::complete;

use crate::{Decision, Engine, Network, Settings, Task};

#[test]
fn a_clean_up_gives_up_no_living_group() {
    let living = endings(2).filter(|(.., fate)| *fate >= Fate::Seki);
    for ((mut game, stone, fate), number) in living.zip(0..40) {
        game.set_rules([Rules::CHINESE, Rules::TROMP_TAYLOR][number % 2]);
        let (network, playouts) = ((number % 4 < 2).then(Network::builtin), Some(20));
        let settings = Settings {
            threads: 1,
            network,
            playouts,
            seed: Some(1),
            resign: false,
            ..Settings::default()
        };
        let mut engine = Engine::new(game, settings).unwrap();
        for _ in 0..6 {
            let choice = engine.think(&Task::new(White).clean_up(), |_| ControlFlow::Continue(()));
            let board = engine.game().board();
            let target: PointSet = board.chain(stone).unwrap().stones().collect();
            let fight = Fight::group(
                White,
                target,
                Enclosure::closed(board, White, &target),
                &Rules::JAPANESE,
            );
            let holds =
                complete(
                    Reader::new(1 << 22)
                        .reaches(&fight, board, Black, fate, &mut |_| ControlFlow::Continue(())),
                );
            assert_eq!(holds, Some(true), "{:?}", engine.game());
            if choice.decision == Decision::Move(Move::Pass) {
                break;
            }
        }
    }
}

fn engine(game: Game, visits: u64, seed: u64) -> Engine {
    let (playouts, seed) = (Some(visits), Some(seed));
    let settings = Settings {
        threads: 1,
        playouts,
        analysis_playouts: playouts,
        seed,
        resign: false,
        ..Settings::default()
    };
    Engine::new(game, settings).unwrap()
}

#[test]
fn a_big_eye_with_nine_dame_outside_is_not_filled() {
    let diagram = "
        O . X . O . X . O
        O . X O O O X . O
        O . X X O O X . O
        O . . X X X X . O
        O O O O O O O O O
        . O . O X X X O .
        O O O O X . X O O
        X X X X X . X X X
        . . . . . . . . .";
    for seed in [1, 3] {
        let mut game = Game::from_board(&diagram.parse().unwrap()).unwrap();
        game.set_rules(Rules::JAPANESE);
        game.play(White, Move::Pass).unwrap();
        let mut engine = engine(game, 400, seed);
        engine.play(Black);
        assert_eq!(engine.verdict().outcome().to_string(), "B+1.5", "{:?}", engine.game());
    }
}

/// The search is made to prefer the fatal move, and to be sure that it wins.
#[test]
fn no_search_talks_either_side_into_filling_a_seki() {
    for (number, Seki { mut game, shared, .. }) in sekis(2).take(40).enumerate() {
        game.set_rules([Rules::JAPANESE, Rules::CHINESE, Rules::TROMP_TAYLOR][number % 3]);
        let mut engine = engine(game, 4, 1);
        for (color, has_passed) in [(Black, false), (White, false), (Black, true), (White, true)] {
            if has_passed {
                engine.game_mut().play(color.opponent(), Move::Pass).unwrap();
            }
            let task = Task::new(color);
            let mut analysis = engine.analyze(&task, |_| ControlFlow::Continue(()));
            analysis.candidates[0].mv = shared[number % shared.len()].into();
            (analysis.candidates[0].win_rate, analysis.win_rate) = (1.0, 1.0);
            let Decision::Move(mv) = engine.decide(&task, &mut analysis, None) else { panic!() };
            assert!(shared.iter().all(|&it| mv != it.into()), "{color} in {:?}", engine.game());
        }
    }
}

#[test]
fn a_seki_is_still_there_when_both_sides_have_passed() {
    for (number, Seki { mut game, stones, shared, .. }) in sekis(3).take(12).enumerate() {
        game.set_rules([Rules::JAPANESE, Rules::CHINESE][number % 2]);
        let colors = |game: &Game| -> Vec<Option<Color>> {
            stones.iter().chain(&shared).map(|&point| game.board().stone(point)).collect()
        };
        let before = colors(&game);
        let mut engine = engine(game, 16, 1);
        while engine.game().passes() < 2 {
            engine.play(engine.game().to_move());
            assert!(engine.game().turns().len() < 100, "{:?}", engine.game());
        }
        assert_eq!(colors(engine.game()), before, "{:?}", engine.game());
    }
}
