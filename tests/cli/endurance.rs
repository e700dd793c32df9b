//! One process plays game after game, with everything else that a client may ask in between.

use rand::rngs::SmallRng;
use rand::seq::IndexedRandom;
use rand::{Rng, SeedableRng};
use tengen_board::Size;
use tengen_game::{Game, Rules};

use crate::driver::{EVALUATORS, Tengen};

const OPTIONS: &str = "--ponder --memory 24 --playouts 16";
const CLOCKS: [&str; 5] =
    ["none", "absolute 5", "byoyomi 0 1 3", "canadian 1 5 10", "fischer 1 0.5"];

#[test]
fn a_few_games_on_sixteen_threads() {
    let options = format!("{OPTIONS} --threads 16");
    for mut engine in EVALUATORS.map(|model| Tengen::start(&format!("{options} {model}"))) {
        let mut random = SmallRng::seed_from_u64(1);
        (0..5).for_each(|_| play_a_game(&mut engine, &mut random, 7));
    }
}

#[test]
#[cfg(target_os = "linux")]
#[ignore = "takes over twenty minutes"]
fn a_thousand_games_in_flat_memory() {
    for mut engine in EVALUATORS.map(|model| Tengen::start(&format!("{OPTIONS} {model}"))) {
        let mut random = SmallRng::seed_from_u64(2);
        let mut kilobytes = Vec::new();
        for number in 1..=1000 {
            play_a_game(&mut engine, &mut random, if number % 25 == 1 { 21 } else { 9 });
            if number % 100 == 0 {
                let status = std::fs::read_to_string(format!("/proc/{}/status", engine.child.id()));
                let status = status.unwrap();
                let mut words = status.split_whitespace().skip_while(|&word| word != "VmRSS:");
                kilobytes.push(words.nth(1).unwrap().parse::<u64>().unwrap());
            }
        }
        println!("resident kB after every hundred games: {kilobytes:?}");
        let most = |part: &[u64]| *part.iter().max().unwrap();
        assert!(most(&kilobytes[5..]) < most(&kilobytes[..5]) + 4000);
    }
}

/// Follows the engine's moves on a board of its own, which refuses any that are illegal.
fn play_a_game(engine: &mut Tengen, random: &mut SmallRng, longest_side: usize) {
    let [width, height] = [(); 2].map(|()| random.random_range(2..=longest_side));
    let rules = *Rules::names().collect::<Vec<_>>().choose(random).unwrap();
    let (clock, level) = (CLOCKS.choose(random).unwrap(), [1, 5, 10, 10].choose(random).unwrap());
    engine.run(&format!(
        "boardsize {width} {height} / kata-set-rules {rules} / kata-time_settings {clock} / \
         tengen-param level {level} / komi {}",
        random.random_range(-4..16) as f32 / 2.0
    ));
    let mut game = Game::new(Size::new(width, height).unwrap());
    game.set_rules(rules.parse().unwrap());

    // Tiny boards can cycle for ever where the rules allow it.
    while game.passes() < 2 && game.turns().len() < 3 * game.size().area() {
        let color = game.to_move();
        let reply = engine.run(&format!("genmove {color}"));
        if reply == "resign" {
            break;
        }
        game.play(color, game.size().parse_vertex(&reply).unwrap()).unwrap();
        match random.random_range(0..20) {
            0 => {
                engine.run("undo");
                game.undo();
            }
            1 => _ = engine.analyze("kata-analyze 1 ownership true", 0.0),
            // It ponders meanwhile.
            2 => assert!(engine.stays_silent(std::time::Duration::from_millis(10))),
            _ => {}
        }
    }
    engine.run("final_score / final_status_list dead / printsgf");
}
