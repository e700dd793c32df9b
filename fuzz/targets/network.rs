//! A network file is refused, or else can be played with.

#![no_main]

use tengen_board::Color;
use tengen_engine::Network;

libfuzzer_sys::fuzz_target!(|data: &[u8]| {
    let file = tempfile::NamedTempFile::new().expect("a temporary file");
    std::fs::write(&file, data).expect("room for a temporary file");
    let Ok(network) = Network::load(&file) else { return };
    let mut engine = tengen_fuzz::quick_engine(Some(network));
    engine.play(Color::Black);
    engine.verdict();
});
