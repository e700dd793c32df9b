//! `cargo site [FOLDER] [--dev]` builds the app as a static site, by default in `target/site`.

mod engine;
mod layout;
mod notices;
mod output;
mod tools;

use std::path::{Path, PathBuf};

use anyhow::{Result, bail};

const USAGE: &str = "usage: cargo site [FOLDER] [--dev]";

fn main() -> Result<()> {
    let workspace = Path::new(env!("CARGO_MANIFEST_DIR")).join("../..");
    let (flags, folders): (Vec<_>, Vec<_>) =
        std::env::args_os().skip(1).partition(|it| it.as_encoded_bytes().starts_with(b"-"));
    let profile = match &flags[..] {
        [] => "release",
        [flag] if flag == "--dev" => "dev",
        _ => bail!(USAGE),
    };
    let folder = match &folders[..] {
        [] => PathBuf::from("target/site"),
        [folder] => folder.into(),
        _ => bail!(USAGE),
    };
    output::check(&folder)?;
    let engine = engine::build(&workspace, profile)?;
    let notices = notices::gather(&workspace, &engine.packages)?;
    let files = layout::site(&workspace, engine, notices)?;
    output::write(&folder, &files)?;
    let megabytes = files.values().map(Vec::len).sum::<usize>() as f64 / 1e6;
    println!("The site is in {}: {} files, {megabytes:.2} MB.", folder.display(), files.len());
    Ok(())
}
