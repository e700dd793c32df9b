//! The licences of all that the engine is made of.

use std::collections::BTreeMap;
use std::fmt::Write;
use std::fs;
use std::path::Path;
use std::process::Command;

use anyhow::{Context, Result};
use serde_json::Value;

use crate::engine::TARGET;
use crate::layout::Files;
use crate::tools::{cargo, output_of};

/// The names of a crate's notices begin with one of these.
const STEMS: [&str; 5] = ["license", "licence", "copying", "copyright", "notice"];
const INTRODUCTION: &str = "\
Tengen is built from the Rust crates below. The source of each is on crates.io, under its name and
version. After the list come the notices that they carry, each below the names of its crates.

";

/// `packages` are Cargo's ids of the crates in the engine.
pub fn gather(workspace: &Path, packages: &[String]) -> Result<Files> {
    let own = |name: &str| fs::read(workspace.join(name));
    let mut rustc = Command::new(std::env::var_os("RUSTC").unwrap_or("rustc".into()));
    let sysroot = String::from_utf8(output_of(rustc.args(["--print", "sysroot"]))?)?;
    let rust = Path::new(sysroot.trim()).join("share/doc/rust/COPYRIGHT-library.html");
    let rust = fs::read(&rust).with_context(|| format!("cannot read {}", rust.display()))?;
    Ok(Files::from([
        ("tengen.txt".into(), [own("LICENSE-MIT")?, own("LICENSE-APACHE")?].join(&b'\n')),
        ("crates.txt".into(), of_crates(workspace, packages)?.into()),
        ("rust.html".into(), rust),
    ]))
}

fn of_crates(workspace: &Path, packages: &[String]) -> Result<String> {
    let arguments = format!("metadata --locked --format-version 1 --filter-platform {TARGET}");
    let metadata: Value = serde_json::from_slice(&output_of(&mut cargo(workspace, &arguments))?)?;
    let all = metadata["packages"].as_array().context("Cargo listed no packages")?;
    let is_a_dependency =
        |it: &&Value| !it["source"].is_null() && packages.iter().any(|id| it["id"] == **id);

    // The mark has a browser read it as UTF-8, whatever the host says.
    let mut page = format!("\u{feff}{INTRODUCTION}");
    let mut holders = BTreeMap::<String, Vec<String>>::new();
    for package in all.iter().filter(is_a_dependency) {
        let field = |name: &str| package[name].as_str().unwrap_or_default();
        let name = format!("{} {}", field("name"), field("version"));
        let licence =
            package["license"].as_str().or(package["license_file"].as_str().map(|_| "see below"));
        writeln!(page, "{name}: {}", licence.with_context(|| format!("{name} has no licence"))?)?;
        let texts = texts_beside(Path::new(field("manifest_path")))?;
        if texts.is_empty() {
            let authors = package["authors"].as_array().into_iter().flatten();
            let authors = authors.filter_map(Value::as_str).collect::<Vec<_>>().join(", ");
            writeln!(page, "    It carries no notice. See {} ({authors}).", field("repository"))?;
        }
        for text in texts {
            holders.entry(text).or_default().push(name.clone());
        }
    }
    for (text, names) in holders {
        writeln!(page, "\n{:=<80}\n{}\n{:-<80}\n{text}", "", names.join("\n"), "")?;
    }
    Ok(page)
}

/// White space is left out of each line's ends, so that most copies of a licence are alike.
fn texts_beside(manifest: &Path) -> Result<Vec<String>> {
    let mut texts = Vec::new();
    for entry in manifest.with_file_name("").read_dir()? {
        let (path, name) = entry.map(|it| (it.path(), it.file_name().display().to_string()))?;
        if path.is_file() && STEMS.iter().any(|it| name.to_lowercase().starts_with(it)) {
            let text = fs::read(path)?;
            let text = String::from_utf8_lossy(&text);
            texts.push(text.trim().lines().map(str::trim).collect::<Vec<_>>().join("\n"));
        }
    }
    Ok(texts)
}
