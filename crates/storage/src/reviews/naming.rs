//! Choosing what a review's files are called.
//!
//! A game keeps the name that it once got in a folder, because the JSON there has its fingerprint.
//! Otherwise it takes the first of its choices that no other input wants and no file has. So a review
//! replaces nothing but an earlier review of the same game that is no deeper and that nobody has
//! changed.

use std::collections::{HashMap, HashSet};
use std::ffi::OsStr;
use std::path::{Path, PathBuf};

use tengen_session::review::Method;

use super::earlier::{self, Earlier};
use super::{Origin, ReviewFiles, SourceGame, Spared};
use crate::{Overwrite, first_free_name, real_path};

/// The name of a folder's index, which no review may take.
pub const INDEX_STEM: &str = "index";
/// A game has so many names without a running number.
const UNNUMBERED: usize = 3;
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

    /// Whether the folder has a review of this record already, at least as deep as `method`.
    pub fn has_review(&self, source: &SourceGame, method: &Method) -> bool {
        let names = self.former_names(&source.origin);
        names.iter().any(|name| earlier::is_current(name, source, method))
    }

    /// A game's choice of this number, from 1: `game`, `game-club`, `game-HASH`, `game-HASH-2`...
    fn choice(&self, origin: &Origin, number: usize) -> ReviewFiles {
        let [plain, with_folder] = readable_stems(origin, &real_path(&origin.path));
        let with_id = format!("{plain}-{:.8}", origin.id().to_string());
        let stem = match number {
            1 => plain,
            2 => with_folder,
            UNNUMBERED => with_id,
            _ => format!("{with_id}-{}", number - UNNUMBERED + 1),
        };
        ReviewFiles {
            folder: self.folder.clone(),
            stem,
            overwrite: [Overwrite::Nothing; 3],
            spared: None,
        }
    }

    /// The names that a game may have got in an earlier run.
    fn former_names(&self, origin: &Origin) -> Vec<ReviewFiles> {
        let unused = first_free_name(|number| {
            (number > UNNUMBERED && self.choice(origin, number).is_unused()).then_some(number)
        });
        (1..unused).map(|number| self.choice(origin, number)).collect()
    }

    /// Where to save a review of this game that was made by `method`.
    pub fn choose(&self, source: &SourceGame, method: &Method) -> ReviewFiles {
        let is_free = |name: &ReviewFiles| {
            self.wanted.get(&name.stem.to_lowercase()).is_none_or(|&games| games == 1)
                && !name.stem.eq_ignore_ascii_case(INDEX_STEM)
                && name.is_unused()
        };
        let mut spared = None;
        for choice in self.former_names(&source.origin) {
            if choice.files().iter().any(|file| self.inputs.contains(&real_path(file))) {
                continue;
            }
            match Earlier::under(&choice, source, method) {
                Earlier::Own(overwrite) => return ReviewFiles { overwrite, spared, ..choice },
                Earlier::Changed => spared = Some(Spared::Changed(choice.file("sgf"))),
                Earlier::Deeper => spared = Some(Spared::Deeper(choice.file("html"))),
                Earlier::Other => {}
            }
        }
        let free =
            first_free_name(|number| Some(self.choice(&source.origin, number)).filter(is_free));
        ReviewFiles { spared, ..free }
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
    use tengen_session::review::GameUnderReview;

    use super::*;
    use crate::reviews::header::json_digest;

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
            let game = GameUnderReview::new(tree, &usual).unwrap().into();
            let source = SourceGame { origin: origin.clone(), game };
            let name = names.choose(&source, &Method { playouts: Some(1), ..Method::default() });
            let mut report = json!({ "fingerprint": super::super::source::fingerprint(&source.game).to_string() });
            report["effort"] = json!({ "playouts": 1 });
            report["digests"] = json!({});
            let digest = json_digest(report.to_string().as_bytes()).unwrap();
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
