//! The site's folder, in which nothing is replaced but an earlier build.

use std::fs;
use std::path::Path;

use anyhow::{Context, Result, ensure};

use crate::layout::{AT_THE_TOP, BUILD, Files, SERVICE_WORKER};

/// Refuses a folder that has something in it and is no site of ours.
pub fn check(folder: &Path) -> Result<()> {
    let is_empty = !folder.exists() || folder.read_dir()?.next().is_none();
    let worker = fs::read_to_string(folder.join(SERVICE_WORKER)).unwrap_or_default();
    let is_ours = worker.contains("Tengen") && worker.contains(BUILD);
    ensure!(is_empty || is_ours, "{} has other files in it; name a new folder", folder.display());
    Ok(())
}

/// The folder may be served meanwhile, so what names a build comes after it, and the earlier goes last.
pub fn write(folder: &Path, files: &Files) -> Result<()> {
    let in_the_build = files.keys().map(String::as_str).filter(|it| !AT_THE_TOP.contains(it));
    for name in in_the_build.chain(AT_THE_TOP) {
        let path = folder.join(name);
        fs::create_dir_all(path.parent().unwrap_or(folder))
            .and_then(|()| fs::write(&path, &files[name]))
            .with_context(|| format!("cannot write {}", path.display()))?;
    }
    for entry in folder.read_dir()? {
        let (path, name) = entry.map(|it| (it.path(), it.file_name().display().to_string()))?;
        let is_a_build = name.starts_with(BUILD) && path.join("site/workers/tengen.js").is_file();
        if is_a_build && !files.keys().any(|it| it.starts_with(&name)) {
            fs::remove_dir_all(path)?;
        }
    }
    Ok(())
}
