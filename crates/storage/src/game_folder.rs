//! The folder of games that the app may read and write, with the one file that it was started on.
//!
//! A file's name is its path below the folder, with `/` between the parts. That of the other file
//! begins with `/`. No name reaches anything else, whether by `..` or by a symbolic link.

use std::collections::HashMap;
use std::fmt::Write;
use std::io::{self, ErrorKind};
use std::path::{Component, Path, PathBuf};
use std::time::SystemTime;

use tengen_board::Size;
use tengen_game::Game;
use tengen_game::sgf::{self, Record, Tree};
use tengen_io::Digest;
use tengen_session::app::{ListedGame, Place};
use tengen_session::drill::Card;
use tengen_session::game::is_adjourned;
use tengen_session::review::GameUnderReview;

use crate::folders::REVIEWS;
use crate::game_file::fresh_path;
use crate::reviews::{Origin, games_in, is_a_record, is_hidden, is_named_as_a_record, keys};
use crate::{Overwrite, disk, read_file, save, save_as_new};

/// A list ends after so many games, or so many files of any kind, so that it comes soon in any folder.
const MOST_GAMES: usize = 5_000;
const MOST_FILES: usize = 100_000;
/// The name of a new file leaves room for a number within the 255 bytes that file systems allow.
const LONGEST_STEM: usize = 50;

#[derive(Clone)]
pub struct GameFolder {
    /// Both paths are real ones.
    root: PathBuf,
    other_file: Option<PathBuf>,
    /// The games of each file that has been listed, with its length and time when they were read.
    listed: HashMap<String, ((u64, SystemTime), Vec<FoundGame>)>,
}

#[derive(Clone)]
pub struct FoundGame {
    pub game: ListedGame,
    /// Those that its review may have.
    pub keys: Vec<String>,
    pub written: SystemTime,
}

impl FoundGame {
    /// The day of the game if its record spells that as SGF does, and otherwise that of its file.
    pub fn day(&self) -> String {
        let stated = self
            .game
            .date
            .get(..10)
            .filter(|day| humantime::parse_rfc3339(&format!("{day}T00:00:00Z")).is_ok());
        let since_1970 = self.written.max(SystemTime::UNIX_EPOCH);
        let mut day = String::new();
        // A file from beyond the year 9999 has no such day.
        let _ = write!(day, "{}", humantime::format_rfc3339_seconds(since_1970));
        stated.unwrap_or(day.get(..10).unwrap_or_default()).into()
    }
}

impl GameFolder {
    /// # Errors
    /// If `root` cannot be made, or there is no `other_file`.
    pub fn new(root: &Path, other_file: Option<&Path>) -> io::Result<Self> {
        disk::create_dir_all(root)?;
        let (root, other_file) =
            (disk::canonicalize(root)?, other_file.map(disk::canonicalize).transpose()?);
        Ok(Self { root, other_file, listed: HashMap::new() })
    }

    pub fn root(&self) -> &Path {
        &self.root
    }

    /// The name of the file that the app was started on.
    pub fn other_name(&self) -> Option<String> {
        let file = self.other_file.as_ref()?;
        let below = self.name_of(file).filter(|name| self.place_of(name).as_ref() == Some(file));
        below.or_else(|| Some(format!("/{}", file.file_name()?.to_string_lossy())))
    }

    /// The folder of reviews, which need not exist.
    ///
    /// # Errors
    /// If it is a link that leads elsewhere.
    pub fn reviews(&self) -> io::Result<PathBuf> {
        let folder = self.root.join(REVIEWS);
        if crate::is_unused(&folder) { Ok(folder) } else { self.confined(&folder) }
    }

    /// The name of a file among the reviews.
    pub fn name_among_reviews(file: &Path) -> String {
        format!("{REVIEWS}/{}", file.file_name().unwrap_or_default().to_string_lossy())
    }

    /// The real path of a file.
    ///
    /// # Errors
    /// If there is no record of that name.
    pub fn path(&self, name: &str) -> io::Result<PathBuf> {
        match &self.other_file {
            Some(file) if self.other_name().as_deref() == Some(name) => Ok(file.clone()),
            _ => self.confined(&self.place_of(name).ok_or_else(no_such_record)?),
        }
    }

    /// The real path of a file that lies in the folder.
    ///
    /// # Errors
    /// If it does not.
    pub fn confined(&self, path: &Path) -> io::Result<PathBuf> {
        let real = disk::canonicalize(path).ok().filter(|real| real.starts_with(&self.root));
        real.ok_or_else(no_such_record)
    }

    /// # Errors
    /// If it cannot be read.
    pub fn read(&self, name: &str) -> Result<Vec<u8>, sgf::Error> {
        read_file(self.path(name)?)
    }

    /// # Errors
    /// As for [`save`].
    pub fn replace(&self, name: &str, seen: &[u8], contents: &[u8]) -> io::Result<()> {
        let gone = |_| io::Error::from(ErrorKind::AlreadyExists);
        save(&self.path(name).map_err(gone)?, contents, Overwrite::Seen(Digest::of(seen))).map(drop)
    }

    /// Removes a record, unless it has gone already. Of a link, only the link goes.
    ///
    /// # Errors
    /// If it is outside the folder, or cannot be removed.
    pub fn remove(&self, name: &str) -> io::Result<()> {
        let place = self.place_of(name).ok_or_else(no_such_record)?;
        self.confined(place.parent().unwrap_or(&self.root))?;
        disk::remove_if_there(&place)
    }

    /// Adds a file with a name `like` this one or else of the present time, and returns the name. A
    /// file of such a name that has these very contents serves instead.
    ///
    /// # Errors
    /// If it cannot be written.
    pub fn add(&self, like: Option<&str>, contents: &[u8]) -> io::Result<String> {
        disk::create_dir_all(&self.root)?;
        let path_of = |number| {
            self.root
                .join(like.map_or_else(|| fresh_path(number), |it| plain_name(it, number).into()))
        };
        let is_the_same = |path: &PathBuf| {
            like.is_some()
                && self.confined(path).is_ok()
                && read_file(path).is_ok_and(|it| it == contents)
        };
        let path =
            match (1..).map(path_of).take_while(|path| disk::facts(path).is_ok()).find(is_the_same)
            {
                Some(path) => path,
                None => save_as_new(path_of, contents)?.0,
            };
        self.name_of(&path).ok_or_else(no_such_record)
    }

    /// The games outside the folder of reviews, and whether there are more than a list can hold.
    pub fn games(&mut self) -> (Vec<FoundGame>, bool) {
        let reviews = self.root.join(REVIEWS);
        let mut entries = disk::paths_below(&self.root, |it| !is_hidden(it) && it != reviews);
        let records = entries.by_ref().take(MOST_FILES).filter(|it| is_a_record(it));
        let names = records.filter_map(|it| self.name_of(&it));
        let names = names.chain(self.other_name().filter(|name| name.starts_with('/')));
        let stamp = |name: &str| {
            let facts = disk::facts(&self.path(name).ok()?).ok()?;
            Some((facts.bytes, facts.modified))
        };
        let mut files: Vec<_> = names.filter_map(|name| Some((stamp(&name)?, name))).collect();
        files.sort_by(|a, b| b.0.1.cmp(&a.0.1).then_with(|| a.1.cmp(&b.1)));
        let has_more_files = { entries }.next().is_some();

        let (mut earlier, mut games) = (std::mem::take(&mut self.listed), Vec::new());
        for (stamp, name) in files {
            if games.len() > MOST_GAMES {
                break;
            }
            let known = earlier.remove(&name).filter(|(then, _)| *then == stamp);
            let found = known.map_or_else(|| self.games_in(&name, stamp.1), |(_, found)| found);
            games.extend(found.iter().cloned());
            self.listed.insert(name, (stamp, found));
        }
        let is_cut_short = has_more_files || games.len() > MOST_GAMES;
        games.truncate(MOST_GAMES);
        (games, is_cut_short)
    }

    fn games_in(&self, name: &str, written: SystemTime) -> Vec<FoundGame> {
        let found = |number: Option<usize>, tree: Result<Tree, sgf::Error>, file: &[u8]| {
            let place = Place { name: name.into(), game: number.unwrap_or(1) };
            let (game, keys) = match tree.and_then(|tree| describe(place.clone(), tree, file)) {
                Ok(described) => described,
                Err(flaw) => (
                    ListedGame { place, flaw: Some(flaw.to_string()), ..ListedGame::default() },
                    Vec::new(),
                ),
            };
            FoundGame { game, keys, written }
        };
        match self.read(name) {
            Ok(file) => {
                let games = games_in(Path::new(name), &file).take(MOST_GAMES + 1);
                let alone = |origin: &Origin| if origin.number.is_none() { &file[..] } else { &[] };
                games.map(|(origin, tree)| found(origin.number, tree, alone(&origin))).collect()
            }
            Err(flaw) => vec![found(None, Err(flaw), &[])],
        }
    }

    /// Where a name points, before any link is followed.
    fn place_of(&self, name: &str) -> Option<PathBuf> {
        let is_plain = |part: Component| matches!(part, Component::Normal(_));
        let path = Path::new(name);
        (path.components().all(is_plain) && is_named_as_a_record(path))
            .then(|| self.root.join(path))
    }

    fn name_of(&self, path: &Path) -> Option<String> {
        let parts = path.strip_prefix(&self.root).ok()?.iter().map(|part| part.to_str());
        Some(parts.collect::<Option<Vec<_>>>()?.join("/"))
    }
}

/// A game as a list shows it, and the keys of its review. `file` is empty unless it holds only this game.
fn describe(
    place: Place,
    tree: Tree,
    file: &[u8],
) -> Result<(ListedGame, Vec<String>), sgf::Error> {
    let (record, keys) = match GameUnderReview::new(tree.clone(), &Game::new(Size::STANDARD)) {
        Ok(game) => (game.record().clone(), keys(&game).into()),
        Err(_) => (Record::from_tree(&tree)?, Vec::new()),
    };
    let info = |wanted: &str| {
        let text =
            record.info.iter().find(|(name, _)| name == wanted).map_or("", |(_, it)| it.trim());
        text.chars().take(2 * LONGEST_STEM).collect()
    };
    let game = ListedGame {
        place,
        black: info("PB"),
        white: info("PW"),
        date: info("DT"),
        result: record.result.map(|result| result.to_string()).unwrap_or_default(),
        width: record.game.size().width(),
        height: record.game.size().height(),
        moves: record.game.turns().len(),
        is_adjourned: record.result.is_none() && is_adjourned(file),
        is_reviewed: false,
        problems: Card::ids_in(tree),
        flaw: None,
    };
    Ok((game, keys))
}

/// `game-2.gib` for the second choice after `club/game.gib`. Every file system takes it, and it is
/// named as a record.
fn plain_name(like: &str, number: usize) -> String {
    let name = like.rsplit(['/', '\\']).next().unwrap_or(like);
    let parts = if name.to_lowercase().ends_with(".gz") { 2 } else { 1 };
    let dot =
        name.rmatch_indices('.').nth(parts - 1).filter(|_| is_named_as_a_record(Path::new(name)));
    let (stem, extension) = dot.map_or((name, ".sgf"), |(at, _)| name.split_at(at));
    let is_allowed = |c: &char| !c.is_control() && !r#"<>:"|?*"#.contains(*c);
    let stem: String = stem.chars().filter(is_allowed).take(LONGEST_STEM).collect();
    let stem = Some(stem.trim_matches(['.', ' '])).filter(|it| !it.is_empty()).unwrap_or("game");
    match number {
        1 if !crate::networks::is_windows_device(stem) => format!("{stem}{extension}"),
        _ => format!("{stem}-{number}{extension}"),
    }
}

fn no_such_record() -> io::Error {
    io::Error::new(ErrorKind::NotFound, "there is no such record among your games")
}

#[cfg(test)]
mod tests {
    use std::fs;

    use super::*;

    #[test]
    fn no_name_leads_out_of_the_folder() {
        let top = tempfile::tempdir().unwrap();
        let (root, secret, own) =
            (top.path().join("games"), top.path().join("secret.sgf"), top.path().join("own.txt"));
        fs::create_dir_all(root.join("club")).unwrap();
        for file in [&secret, &own, &root.join("club/a.sgf"), &root.join("diary.txt")] {
            fs::write(file, "(;B[aa])").unwrap();
        }
        #[cfg(unix)]
        for (target, link) in [(&*secret, "link.sgf"), (top.path(), "up"), (top.path(), "review")] {
            std::os::unix::fs::symlink(target, root.join(link)).unwrap();
        }
        let mut folder = GameFolder::new(&root, Some(&own)).unwrap();
        let absolute = secret.to_str().unwrap();
        for name in
            ["../secret.sgf", absolute, "/secret.sgf", "link.sgf", "up/secret.sgf", "diary.txt", ""]
        {
            assert!(folder.read(name).is_err(), "{name}");
            assert!(folder.replace(name, b"(;B[aa])", b"(;)").is_err(), "{name}");
        }
        for name in ["../secret.sgf", absolute, "/own.txt", "up/secret.sgf", "diary.txt", ""] {
            assert!(folder.remove(name).is_err(), "{name}");
        }
        assert!(folder.remove("link.sgf").is_ok() && secret.exists());
        assert_eq!(folder.reviews().is_err(), cfg!(unix));
        let mut names: Vec<_> = folder.games().0.into_iter().map(|it| it.game.place.name).collect();
        names.sort();
        assert_eq!(names, ["/own.txt", "club/a.sgf"]);
        assert!(names.iter().all(|name| folder.read(name).is_ok()));
    }

    #[test]
    fn an_added_file_gets_a_plain_name_and_replaces_nothing() {
        let root = tempfile::tempdir().unwrap();
        let folder = GameFolder::new(root.path(), None).unwrap();
        let added = [
            ("../../a.sgf", "1"),
            ("a.sgf", "2"),
            ("a.sgf", "2"),
            (r"C:\x\.b?.GIB.gz", "3"),
            ("run.sh", "4"),
            ("..", "5"),
            ("nul.sgf", "6"),
        ];
        assert_eq!(
            added.map(|(like, text)| folder.add(Some(like), text.as_bytes()).unwrap()),
            ["a.sgf", "a-2.sgf", "a-2.sgf", "b.GIB.gz", "run.sh.sgf", "game.sgf", "nul-1.sgf"]
        );
    }
}
