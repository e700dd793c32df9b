//! Any lines of GTP are answered.

#![no_main]

use std::io::{self, Cursor};

use tengen_gtp::Options;

/// Follows a change of parameters, which may rightly ask for hours of search.
const QUICK_AGAIN: &[u8] =
    b"tengen-param playouts 3\ntengen-param threads 1\ntengen-param move_time 0.02\n";

libfuzzer_sys::fuzz_target!(|data: &[u8]| {
    let mut input = Vec::new();
    for line in data.split(|&byte| byte == b'\n') {
        let letters: String = line
            .iter()
            .filter(|byte| byte.is_ascii_alphabetic())
            .map(|&byte| char::from(byte))
            .collect();
        // The fuzzer must not choose which of this machine's files are read or written.
        let names_a_file = letters.contains("loadsgf") || letters.contains("printsgf");
        input.extend([if names_a_file { b"printsgf" } else { line }, b"\n"].concat());
        if letters.contains("param") {
            input.extend(QUICK_AGAIN);
        }
    }
    let engine = tengen_fuzz::quick_engine(None);
    tengen_gtp::serve(engine, Options::default(), Cursor::new(input), io::sink(), io::sink())
        .expect("a sink takes everything");
});
