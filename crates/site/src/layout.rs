//! Which files the site has, and where.
//!
//! All but the page, its manifest and the service worker are in a folder that is named after their
//! contents. So whatever a host or a browser has cached, a page gets only files of its own build.

use std::collections::BTreeMap;
use std::fs;
use std::path::Path;

use anyhow::{Context, Result, ensure};
use base64::Engine as _;
use base64::prelude::BASE64_STANDARD;
use sha2::{Digest, Sha256};
use walkdir::WalkDir;

use crate::engine::Engine;

/// The contents of each file, by its path below the site's folder.
pub type Files = BTreeMap<String, Vec<u8>>;

pub const SERVICE_WORKER: &str = "service-worker.js";
/// The name of a build's folder begins with this.
pub const BUILD: &str = "build-";
const NOTICES: &str = "notices/";
const PAGE: &str = "index.html";
const LOADER: &str = "site/workers/engine.js";
/// The engine comes in pieces of so many bytes. A browser's cache may refuse a larger file, which the
/// service worker would then download a second time.
const LARGEST_PIECE: usize = 2_000_000;
pub const AT_THE_TOP: [&str; 3] = [PAGE, "manifest.json", SERVICE_WORKER];

pub fn site(workspace: &Path, engine: Engine, notices: Files) -> Result<Files> {
    let web = workspace.join("crates/page/web");
    let mut parts = sources(&web)?;
    parts.insert("site/workers/tengen.js".into(), engine.script.into());
    let pieces = engine.gzipped.chunks(LARGEST_PIECE);
    let loader = parts.entry(LOADER.into()).or_default();
    let count = pieces.len().to_string();
    *loader = replaced(str::from_utf8(loader)?, "/* pieces */ 0", &count)?.into();
    // A host would take the usual extension for an encoding of its own.
    let piece =
        |(number, it): (usize, &[u8])| (format!("site/workers/tengen-{number}.bin"), it.into());
    parts.extend(pieces.enumerate().map(piece));
    parts.extend(notices.into_iter().map(|(name, it)| (format!("{NOTICES}{name}"), it)));
    let top = |name: &str| fs::read_to_string(web.join("site/top").join(name));
    let (head, manifest, worker) = (top("head.html")?, top("manifest.json")?, top(SERVICE_WORKER)?);
    let page = fs::read_to_string(web.join(PAGE))?;
    let page = replaced(&page, r#"<script type="module" src="app/native.js"></script>"#, "")?;
    let page = replaced(&page, "<title>", &format!("{head}<title>"))?;

    let mut hasher = Sha256::new();
    let sums: Vec<_> = parts.iter().map(|(name, it)| (name.clone(), integrity(it))).collect();
    sums.iter().for_each(|(name, sum)| hasher.update(format!("{name} {sum}\n")));
    [&page, &manifest, &worker].iter().for_each(|text| hasher.update(text));
    let build = format!("{BUILD}{:.12}", format!("{:x}", hasher.finalize()));

    let mut files: Files =
        parts.into_iter().map(|(name, it)| (format!("{build}/{name}"), it)).collect();
    // The notices are large and seldom read, so they are not downloaded for use offline.
    let kept = sums.into_iter().filter(|(name, _)| !name.starts_with(NOTICES));
    let listed: BTreeMap<_, _> = kept.map(|(name, sum)| (format!("{build}/{name}"), sum)).collect();
    let worker = replaced(&worker, "/* files */ {}", &serde_json::to_string_pretty(&listed)?)?;
    let worker = replaced(&worker, "/* build */ ''", &format!("'{build}'"))?;
    let into_the_build = |text: String| {
        let folders = ["app", "shared", "site"].into_iter();
        folders
            .fold(text, |text, it| text.replace(&format!("\"{it}/"), &format!("\"{build}/{it}/")))
    };
    let texts = [into_the_build(page), into_the_build(manifest), worker];
    files.extend(AT_THE_TOP.map(String::from).into_iter().zip(texts.map(String::into_bytes)));
    Ok(files)
}

/// The page's files as they are written, without those that only `tengen app` or the linters need.
fn sources(web: &Path) -> Result<Files> {
    let mut files = Files::new();
    for entry in ["app", "shared", "site"].into_iter().flat_map(|it| WalkDir::new(web.join(it))) {
        let path = entry?.into_path();
        let name = path.strip_prefix(web)?.to_string_lossy().replace('\\', "/");
        let is_served = [".js", ".css", ".svg", ".png"].iter().any(|it| name.ends_with(it));
        if is_served && name != "app/native.js" && !name.starts_with("site/top/") {
            files.insert(name, fs::read(&path).with_context(|| path.display().to_string())?);
        }
    }
    Ok(files)
}

fn replaced(text: &str, old: &str, new: &str) -> Result<String> {
    ensure!(text.contains(old), "a file of the page no longer has {old:?}");
    Ok(text.replacen(old, new, 1))
}

/// The checksum as `fetch` takes it.
fn integrity(contents: &[u8]) -> String {
    format!("sha256-{}", BASE64_STANDARD.encode(Sha256::digest(contents)))
}
