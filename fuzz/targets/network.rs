//! A network file is refused, or else can be played with.

#![no_main]

use tengen_board::Color;
use tengen_engine::Network;

libfuzzer_sys::fuzz_target!(|data: &[u8]| {
    let Ok(network) = Network::from_bytes(data) else { return };
    let mut engine = tengen_fuzz::quick_engine(Some(network));
    engine.play(Color::Black);
    engine.verdict();
});
