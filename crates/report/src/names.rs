//! Choosing what a review's files are called.
//!
//! A game keeps the name that it once got in a folder, because the JSON there has its fingerprint.
//! Otherwise it takes the first of its choices that no other input wants and no file has. So a review
//! replaces nothing but an earlier review of the same game that is no deeper and that nobody has
//! changed.

use std::collections::{HashMap, HashSet};
use std::ffi::OsStr;
use std::path::{Path, PathBuf};

use tengen_storage::{Overwrite, real_path};

use crate::method::Method;
use crate::stored::{self, Stored};
use crate::{Name, Origin, Review, Reviewer, SourceGame, Spared, index};

/// Leaves room for the additions within the 255 bytes that file systems allow.
const LONGEST_PART: usize = 100;

/// Gives out names in one folder to the games of one run.
pub struct Names {
    folder: PathBuf,
    inputs: HashSet<PathBuf>,
    /// How many games would like each name. Some file systems ignore letter case.
    wanted: HashMap<String, usize>,
}

impl Names {
    /// `origins` are all the games of the run, each once.
    pub fn new(folder: &Path, origins: &[Origin]) -> Self {
        let (mut wanted, mut inputs) = (HashMap::new(), HashSet::new());
        for games in origins.chunk_by(|a, b| a.path == b.path) {
            let path = real_path(&games[0].path);
            for stem in games.iter().flat_map(|origin| readable_stems(origin, &path)) {
                *wanted.entry(stem.to_lowercase()).or_default() += 1;
            }
            inputs.insert(path);
        }
        Self { folder: folder.into(), inputs, wanted }
    }

    /// Whether the folder has a review of this record already, at least as deep as the reviewer's.
    pub fn has_review(&self, source: &SourceGame, reviewer: &Reviewer) -> bool {
        let method = reviewer.method(source);
        self.choices(&source.origin).0.iter().any(|name| stored::is_current(name, source, &method))
    }

    /// The names that a game may have got, and an endless row of further ones.
    fn choices(&self, origin: &Origin) -> (Vec<Name>, impl Iterator<Item = Name>) {
        let [plain, with_folder] = readable_stems(origin, &real_path(&origin.path));
        let with_id = format!("{plain}-{:.8}", origin.id().to_string());
        let name = |stem| Name {
            folder: self.folder.clone(),
            stem,
            overwrite: [Overwrite::Nothing; 3],
            spared: None,
        };
        let mut choices = Vec::from([plain, with_folder, with_id.clone()].map(name));
        let numbered = (2..).map(move |number| name(format!("{with_id}-{number}")));
        choices.extend(numbered.clone().take_while(|name| !name.is_unused()));
        (choices, numbered)
    }

    pub fn of(&self, review: &Review) -> Name {
        self.choose(&review.source, &review.method)
    }

    fn choose(&self, source: &SourceGame, method: &Method) -> Name {
        let (choices, numbered) = self.choices(&source.origin);
        let is_free = |name: &Name| {
            self.wanted.get(&name.stem.to_lowercase()).is_none_or(|&games| games == 1)
                && !name.stem.eq_ignore_ascii_case(index::STEM)
                && name.is_unused()
        };
        let mut spared = None;
        for choice in &choices {
            if choice.files().iter().any(|file| self.inputs.contains(&real_path(file))) {
                continue;
            }
            match Stored::under(choice, source, method) {
                Stored::Own(overwrite) => return Name { overwrite, spared, ..choice.clone() },
                Stored::Changed => spared = Some(Spared::Changed(choice.file("sgf"))),
                Stored::Deeper => spared = Some(Spared::Deeper(choice.file("html"))),
                Stored::Other => {}
            }
        }
        let free = choices.into_iter().chain(numbered).find(is_free);
        Name { spared, ..free.expect("a folder has only so many files") }
    }
}

/// `game-3` for the third game of `club/game.sgf`, and `game-3-club`.
fn readable_stems(origin: &Origin, real_path: &Path) -> [String; 2] {
    let part = |name: Option<&OsStr>| {
        let name = name.map_or("game".into(), |name| name.to_string_lossy());
        let fits = |&(at, _): &(usize, char)| at < LONGEST_PART;
        name.char_indices().take_while(fits).map(|(_, c)| c).collect::<String>()
    };
    let is_gzipped = origin.path.extension().is_some_and(|it| it.eq_ignore_ascii_case("gz"));
    let unpacked = if is_gzipped { origin.path.with_extension("") } else { origin.path.clone() };
    let number = origin.number.map(|number| format!("-{number}")).unwrap_or_default();
    let plain = part(unpacked.file_stem()) + &number;
    let folder = part(real_path.parent().and_then(Path::file_name));
    [plain.clone(), format!("{plain}-{folder}")]
}

#[cfg(test)]
mod tests {
    use std::fs;

    use serde_json::json;
    use tengen_game::Game;
    use tengen_game::sgf::Tree;

    use super::*;

    /// Names these inputs as one run would, and leaves a report under each name.
    fn run(root: &Path, out: &str, inputs: &[(&str, Option<usize>)]) -> Vec<String> {
        let origin = |&(path, number): &(&str, _)| {
            let path = root.join(path);
            fs::create_dir_all(path.parent().unwrap()).unwrap();
            fs::write(&path, "").unwrap();
            Origin { path, number }
        };
        let origins: Vec<_> = inputs.iter().map(origin).collect();
        fs::create_dir_all(root.join(out)).unwrap();
        let names = Names::new(&root.join(out), &origins);
        let save = |origin: &Origin| {
            let tree = Tree::parse(format!("(;PB[{}];B[])", origin.id()).as_bytes()).unwrap();
            let usual = Game::new(tengen_board::Size::STANDARD);
            let source = SourceGame::new(origin.clone(), tree, &usual).unwrap();
            let name = names.choose(&source, &Method { playouts: Some(1), ..Method::default() });
            let mut report = json!({ "fingerprint": source.fingerprint().to_string() });
            report["effort"] = json!({ "playouts": 1 });
            report["digests"] = json!({});
            let digest = crate::json::digest(report.to_string().as_bytes()).unwrap();
            report["digests"]["json"] = digest.to_string().into();
            fs::write(name.file("json"), report.to_string()).unwrap();
            name.stem
        };
        origins.iter().map(save).collect()
    }

    #[test]
    fn names_are_distinct_whatever_the_order_and_stay_the_same() {
        let root = tempfile::tempdir().unwrap();
        let mut inputs =
            [("a/g.sgf", None), ("b/G.sgf", None), ("a/c.sgf", Some(1)), ("a/c.sgf", Some(2))];
        assert_eq!(run(root.path(), "out", &inputs), ["g-a", "G-b", "c-1", "c-2"]);
        inputs.reverse();
        assert_eq!(run(root.path(), "other", &inputs), ["c-2", "c-1", "G-b", "g-a"]);
        assert_eq!(run(root.path(), "out", &[("a/g.sgf", None)]), ["g-a"]);
    }

    #[test]
    fn a_later_game_of_the_same_name_does_not_replace_an_earlier_review() {
        let root = tempfile::tempdir().unwrap();
        let mut names = ["a/g.sgf", "b/g.sgf", "c/b/g.sgf", "a/g.sgf"]
            .map(|path| run(root.path(), "out", &[(path, None)]).remove(0));
        assert_eq!(std::mem::take(&mut names[2]).len(), "g-01234567".len());
        assert_eq!(names, ["g", "g-b", "", "g"]);
    }

    #[test]
    fn an_input_is_never_an_output() {
        let root = tempfile::tempdir().unwrap();
        assert_eq!(run(root.path(), "a", &[("a/g.sgf", None)]), ["g-a"]);
        let again = run(root.path(), "a", &[("a/g.sgf", None), ("a/g-a.sgf", None)]);
        assert!(again.iter().all(|name| name != "g" && name != "g-a"), "{again:?}");
    }
}
