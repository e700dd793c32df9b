//! The engine as WebAssembly, and the script that binds it.

use std::io::Write;
use std::path::Path;
use std::process::{Command, Stdio};

use anyhow::{Context, Result, ensure};
use flate2::Compression;
use flate2::write::GzEncoder;
use serde_json::Value;
use wasm_bindgen_cli_support::Bindgen;

const TARGET: &str = "wasm32-unknown-unknown";

pub struct Engine {
    pub script: String,
    /// The page unpacks it, since a static host may not compress it.
    pub gzipped: Vec<u8>,
}

pub fn build(workspace: &Path, profile: &str) -> Result<Engine> {
    let mut cargo = Command::new(std::env::var_os("CARGO").unwrap_or("cargo".into()));
    cargo.args(
        "build --locked --package tengen-wasm --message-format json-render-diagnostics".split(' '),
    );
    cargo.args(["--target", TARGET, "--profile", profile]);
    let output = cargo.current_dir(workspace).stderr(Stdio::inherit()).output()?;
    ensure!(
        output.status.success(),
        "the engine was not built; if Rust lacks its target, run `rustup target add {TARGET}`"
    );
    let messages = serde_json::Deserializer::from_slice(&output.stdout).into_iter::<Value>();
    let files = messages.flatten().filter_map(|it| it["filenames"][0].as_str().map(String::from));
    let module =
        files.filter(|it| it.ends_with(".wasm")).last().context("Cargo named no module")?;

    let mut bindgen = Bindgen::new();
    bindgen.input_path(module).web(true)?.omit_default_module_path(true);
    let mut bound =
        bindgen.remove_name_section(true).remove_producers_section(true).generate_output()?;
    let level = if profile == "release" { Compression::best() } else { Compression::fast() };
    let mut encoder = GzEncoder::new(Vec::new(), level);
    encoder.write_all(&bound.wasm_mut().emit_wasm())?;
    Ok(Engine { script: bound.js().into(), gzipped: encoder.finish()? })
}
