//! The WebAssembly kernel by itself.

use std::time::Duration;

use tengen_board::{Color, Size};
use tengen_game::Game;
use tengen_net::{Kernel, Network, Precision};
use tengen_puct::{BUILTIN, Evaluator, Symmetry};
use wasm_bindgen::prelude::*;

/// The name of the kernel that searches use.
#[wasm_bindgen]
pub fn kernel() -> String {
    Kernel::fastest().name().into()
}

/// What the built-in network says of a few stones: the chance to win, and each point's ownership.
/// With `is_portable` it runs in plain floats.
#[wasm_bindgen]
pub fn evaluate(is_portable: bool) -> Result<Vec<f32>, JsError> {
    let kernel = if is_portable { Kernel::portable() } else { Kernel::fastest() };
    let network = Network::read(BUILTIN, kernel, Precision::Fast)?;
    let mut game = Game::new(Size::STANDARD);
    for vertex in ["Q16", "D4", "C3", "D3", "C4", "C5"] {
        game.play(game.to_move(), Size::STANDARD.parse_vertex(vertex)?)?;
    }
    let found =
        Evaluator::new(network.into()).evaluate(&game, Color::Black, &[Symmetry::default()]);
    let ownership = Size::STANDARD.points().map(|point| found[0].ownership(point));
    Ok([found[0].win].into_iter().chain(ownership).collect())
}

/// The built-in network's speed on 19x19, measured for a second.
#[wasm_bindgen(js_name = evaluationsPerSecond)]
pub fn evaluations_per_second() -> Option<f64> {
    tengen_runtime::Network::builtin()
        .evaluations_per_second(Size::STANDARD, Duration::from_secs(1))
}
