//! Writes a transformer of the shape b10c384h6 with random weights to stdout, for measuring speed.

use std::io::{self, Write};

use tengen_net::tiny::{Design, Encoding};

fn main() -> io::Result<()> {
    io::stdout().write_all(&Design::LARGE_TRANSFORMER.file(Encoding::Binary))
}
