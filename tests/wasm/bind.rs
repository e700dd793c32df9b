//! Writes the JavaScript through which Node.js loads a module: `bind MODULE.wasm FOLDER`.
//!
//! `wasm-bindgen --target nodejs` does the same, but takes several times as long to build.

use std::error::Error;

use wasm_bindgen_cli_support::Bindgen;

fn main() -> Result<(), Box<dyn Error>> {
    let arguments: Vec<_> = std::env::args_os().skip(1).collect();
    let [module, folder] = &arguments[..] else {
        return Err("usage: bind MODULE.wasm FOLDER".into());
    };
    Ok(Bindgen::new().input_path(module).nodejs(true)?.generate(folder)?)
}
