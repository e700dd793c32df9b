use std::fs;
use std::io::{Cursor, Write};
use std::path::Path;

use tempfile::{TempDir, tempdir};
use tengen_session::drill::Outcome;
use tengen_storage::{ProgressFile, disk, read_results, results_in};
use zip::ZipWriter;
use zip::write::SimpleFileOptions;

use super::{export, import};

const REVIEW: &str = "\u{feff}{\"fingerprint\":\"theirs\"}";
const RESULT: &str =
    r#"{"date":"2031-05-17","width":9,"height":9,"rank":"9k","stones":0,"won":true}"#;

fn folder_with(files: &[(&str, &str)]) -> TempDir {
    let folder = tempdir().unwrap();
    for (name, contents) in files {
        let path = folder.path().join(name);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, contents).unwrap();
    }
    folder
}

fn zip_of(files: &[(&str, &str)]) -> Vec<u8> {
    let mut zip = ZipWriter::new(Cursor::new(Vec::new()));
    for (name, contents) in files {
        zip.start_file(*name, SimpleFileOptions::DEFAULT).unwrap();
        zip.write_all(contents.as_bytes()).unwrap();
    }
    zip.finish().unwrap().into_inner()
}

/// `NAME=CONTENTS` for each file below a folder.
fn listing(folder: &Path) -> Vec<String> {
    let line = |path: &Path| {
        let name = path.strip_prefix(folder).unwrap().to_str().unwrap().replace('\\', "/");
        Some(format!("{name}={}", fs::read_to_string(path).ok()?))
    };
    let mut lines: Vec<_> =
        disk::paths_below(folder, |_| true).filter_map(|it| line(&it)).collect();
    lines.sort();
    lines
}

fn results(count: usize) -> String {
    format!(r#"{{"version":1,"games":[{}]}}"#, vec![RESULT; count].join(","))
}

#[test]
fn an_import_adds_to_what_is_there_and_a_second_one_adds_nothing() {
    let from = folder_with(&[
        ("games/a.sgf", "theirs"),
        ("games/club/b.gib.gz", "b"),
        ("games/review/a.json", REVIEW),
        ("games/review/a.sgf", "same"),
        ("games/review/a.html", "their page"),
        ("games/review/index.html", "index"),
        ("drafts/1.json", r#"{"version":1,"base":"","sgf":"(;)"}"#),
        ("networks/big.bin.gz", "weights"),
        ("results.json", &results(2)),
        ("app.json", r#"{"version":1}"#),
    ]);
    let to = folder_with(&[
        ("games/a.sgf", "ours"),
        ("games/review/a.json", "our json"),
        ("games/review/a.sgf", "same"),
        ("results.json", &results(1)),
    ]);
    for (folder, lesson) in [(&from, "theirs"), (&to, "ours")] {
        let outcome = Outcome::FinishedLesson(lesson.into());
        ProgressFile::in_data_folder(folder.path()).record(&outcome).unwrap();
    }
    let archive = export(from.path()).unwrap();
    for words in [
        "New records: 3. New reviews: 1. Also taken: drills, results, settings.",
        "New records: 0. New reviews: 0. There",
    ] {
        let said = import(to.path(), Cursor::new(&archive)).unwrap();
        assert!(said.starts_with(words), "{said}");
        assert_eq!(
            listing(&to.path().join("games")),
            [
                "a-2.sgf=theirs",
                "a.sgf=ours",
                "club/b.gib.gz=b",
                "review/a-2.html=their page",
                &format!("review/a-2.json={REVIEW}"),
                "review/a-2.sgf=same",
                "review/a.json=our json",
                "review/a.sgf=same",
                "unsaved/1.sgf=\u{feff}(;)",
            ]
        );
        assert_eq!(read_results(&results_in(to.path())).unwrap().len(), 2);
        let progress = ProgressFile::in_data_folder(to.path()).load().unwrap();
        assert!(progress.has_solved("ours") && progress.has_solved("theirs"));
        assert!(to.path().join("app.json").exists() && !to.path().join("networks").exists());
    }
}

#[test]
fn a_packed_folder_is_taken_without_what_is_damaged_or_leads_out() {
    let top = folder_with(&[("data/results.json", &results(1))]);
    let archive = zip_of(&[
        ("tengen/games/a.sgf", "a"),
        (r"loose\b.sgf", "b"),
        ("games/../../out.sgf", "out"),
        ("tengen/games/run.sh", "script"),
        ("tengen/results.json", r#"{"version":2}"#),
        ("tengen/drills.json", "["),
        ("tengen/games/review/a.json", "{"),
        ("tengen/app.json", r#"{"version":1,"preferences":7}"#),
    ]);
    let said = import(&top.path().join("data"), Cursor::new(archive)).unwrap();
    assert!(said.starts_with("New records: 2. New reviews: 0. Left out: 4."), "{said}");
    let results = format!("data/results.json={}", results(1));
    assert_eq!(listing(top.path()), ["data/games/a.sgf=a", "data/games/loose/b.sgf=b", &results]);
}

#[test]
fn a_damaged_archive_gives_the_whole_file_or_none() {
    let archive = zip_of(&[("games/a.sgf", "(;B[aa])")]);
    for place in 0..archive.len() {
        let (data, mut damaged) = (tempdir().unwrap(), archive.clone());
        damaged[place] ^= 0xff;
        let is_taken = import(data.path(), Cursor::new(damaged)).is_ok();
        let files = listing(data.path());
        assert_eq!(files.len(), usize::from(is_taken));
        assert!(files.iter().all(|it| it.ends_with("=(;B[aa])")), "{place}: {files:?}");
    }
}
