//! The engine as WebAssembly, and the script that binds it.

use std::io::Write;
use std::path::Path;

use anyhow::{Context, Result};
use flate2::Compression;
use flate2::write::GzEncoder;
use serde_json::Value;
use wasm_bindgen_cli_support::Bindgen;

use crate::tools::{cargo, output_of};

pub const TARGET: &str = "wasm32-unknown-unknown";

pub struct Engine {
    pub script: String,
    /// The page unpacks it, since a static host may not compress it.
    pub gzipped: Vec<u8>,
    /// Cargo's ids of the crates in it.
    pub packages: Vec<String>,
}

pub fn build(workspace: &Path, profile: &str) -> Result<Engine> {
    let arguments = "build --locked --package tengen-wasm --message-format json-render-diagnostics";
    let output = output_of(cargo(workspace, arguments).args([
        "--target",
        TARGET,
        "--profile",
        profile,
    ]))
    .with_context(|| {
        format!(
            "the engine was not built; if Rust lacks its target, run `rustup target add {TARGET}`"
        )
    })?;
    let (mut module, mut packages) = (None, Vec::new());
    for message in serde_json::Deserializer::from_slice(&output).into_iter::<Value>().flatten() {
        let Some(file) = message["filenames"][0].as_str() else { continue };
        // Macros and build scripts are compiled for this machine, and are no part of the engine.
        if Path::new(file).iter().any(|part| part == TARGET) {
            packages.extend(message["package_id"].as_str().map(String::from));
        }
        if file.ends_with(".wasm") {
            module = Some(String::from(file));
        }
    }
    let module = module.context("Cargo named no module")?;

    let mut bindgen = Bindgen::new();
    bindgen.input_path(module).web(true)?.omit_default_module_path(true);
    let mut bound =
        bindgen.remove_name_section(true).remove_producers_section(true).generate_output()?;
    let level = if profile == "release" { Compression::best() } else { Compression::fast() };
    let mut encoder = GzEncoder::new(Vec::new(), level);
    encoder.write_all(&bound.wasm_mut().emit_wasm())?;
    Ok(Engine { script: bound.js().into(), gzipped: encoder.finish()?, packages })
}
