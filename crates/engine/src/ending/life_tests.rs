//! Whether the last moves of a game keep groups alive and sekis intact.

use std::ops::ControlFlow;

use tengen_board::Color::{Black, White};
use tengen_board::{Move, PointSet};
use tengen_game::{Fate, Rules};
use tengen_life::{Enclosure, Fight, Reader};

use crate::verdict::endings::endings;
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
            let holds = Reader::new(1 << 22)
                .reaches(&fight, board, Black, fate, &mut |_| ControlFlow::Continue(()));
            assert_eq!(holds, Some(true), "{:?}", engine.game());
            if choice.decision == Decision::Move(Move::Pass) {
                break;
            }
        }
    }
}
