//! What a review's files are called.
//!
//! A game keeps the name that it once got in a folder, because its JSON says where it came from. A
//! new one takes the first of its choices that no other input wants and no file has, so a review
//! replaces nothing but an earlier review of the same game.

use std::collections::{HashMap, HashSet};
use std::fs;
use std::path::{Path, PathBuf};

use serde_json::Value;
use tengen_game::sgf;

use crate::Origin;

const EXTENSIONS: [&str; 3] = ["json", "sgf", "html"];
/// Leaves room for the additions within the 255 bytes that file systems allow.
const LONGEST_PART: usize = 100;

/// Gives out names in one folder to the games of one run.
pub struct Names {
    folder: PathBuf,
    inputs: HashSet<PathBuf>,
    /// How many games would like each name. Some file systems ignore letter case.
    wanted: HashMap<String, usize>,
}

/// Where one review is saved.
pub struct Name {
    folder: PathBuf,
    stem: String,
    /// A hash of the game's origin.
    pub(crate) id: String,
}

impl Name {
    pub(crate) fn file(&self, extension: &str) -> PathBuf {
        self.folder.join(format!("{}.{extension}", self.stem))
    }

    fn files(&self) -> impl Iterator<Item = PathBuf> {
        EXTENSIONS.into_iter().map(|extension| self.file(extension))
    }

    fn is_its_own(&self) -> bool {
        let bytes = sgf::read_file(self.file("json")).unwrap_or_default();
        serde_json::from_slice::<Value>(&bytes).is_ok_and(|report| report["id"] == self.id)
    }
}

impl Names {
    /// `origins` are all the games of the run, each once.
    pub fn new(folder: &Path, origins: &[Origin]) -> Self {
        let mut wanted = HashMap::new();
        for stem in origins.iter().flat_map(readable_stems) {
            *wanted.entry(stem.to_lowercase()).or_default() += 1;
        }
        let inputs = origins.iter().map(|origin| real_path(&origin.path)).collect();
        Self { folder: folder.into(), inputs, wanted }
    }

    pub fn of(&self, origin: &Origin) -> Name {
        let id = id(origin);
        let name = |stem| Name { folder: self.folder.clone(), stem, id: id.clone() };
        let [plain, with_folder] = readable_stems(origin);
        let with_id = format!("{plain}-{}", &id[..8]);
        let choices = [plain, with_folder, with_id.clone()].map(name);

        let spares_inputs =
            |name: &Name| name.files().all(|file| !self.inputs.contains(&real_path(&file)));
        let is_own = |name: &Name| name.is_its_own() && spares_inputs(name);
        let is_free = |name: &Name| {
            self.wanted.get(&name.stem.to_lowercase()).is_none_or(|&games| games == 1)
                && name.files().all(|file| file.symlink_metadata().is_err())
        };
        let chosen =
            choices.iter().find(|name| is_own(name)).or(choices.iter().find(|name| is_free(name)));
        let mut numbered = (2..).map(|number| name(format!("{with_id}-{number}")));
        (chosen.map(|chosen| name(chosen.stem.clone())))
            .or_else(|| numbered.find(|name| is_own(name) || is_free(name)))
            .expect("a folder has only so many files")
    }
}

/// `game-3` for the third game of `club/game.sgf`, and `game-3-club`.
fn readable_stems(origin: &Origin) -> [String; 2] {
    let part = |name: Option<&std::ffi::OsStr>| {
        let name = name.map_or("game".into(), |name| name.to_string_lossy());
        let fits = |&(at, _): &(usize, char)| at < LONGEST_PART;
        name.char_indices().take_while(fits).map(|(_, c)| c).collect::<String>()
    };
    let number = origin.number.map(|number| format!("-{number}")).unwrap_or_default();
    let plain = part(origin.path.file_stem()) + &number;
    let folder = part(real_path(&origin.path).parent().and_then(Path::file_name));
    [plain.clone(), format!("{plain}-{folder}")]
}

/// FNV-1a, because the standard library's hashes may change between releases.
fn id(origin: &Origin) -> String {
    let text = format!("{}\n{}", real_path(&origin.path).display(), origin.number.unwrap_or(1));
    let step = |hash: u64, byte: u8| (hash ^ u64::from(byte)).wrapping_mul(0x0100_0000_01b3);
    format!("{:016x}", text.bytes().fold(0xcbf2_9ce4_8422_2325, step).swap_bytes())
}

fn real_path(path: &Path) -> PathBuf {
    fs::canonicalize(path).unwrap_or_else(|_| path.into())
}

#[cfg(test)]
mod tests {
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
        let save = |origin| {
            let name = names.of(origin);
            fs::write(name.file("json"), format!(r#"{{"id":"{}"}}"#, name.id)).unwrap();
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
