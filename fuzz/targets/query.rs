//! Any lines of the JSON protocol are answered.

#![no_main]

use std::io;

use tengen_analysis::{AtEnd, Limits};

/// A query may rightly ask for hours of search.
const LAST_LINE: &[u8] = b"\n{\"id\":\"end\",\"action\":\"terminate_all\"}";

libfuzzer_sys::fuzz_target!(|data: &[u8]| {
    let limits = Limits { usual_visits: 3, ..Limits::default() };
    let asks_for_more = data.windows(3).any(|part| part == b"max") || data.contains(&b'\\');
    let input = [data, if asks_for_more { LAST_LINE } else { b"" }].concat();
    let engine = tengen_fuzz::quick_engine(None);
    tengen_analysis::serve(&engine, limits, &input[..], io::sink(), AtEnd::Answer)
        .expect("a sink takes everything");
});
