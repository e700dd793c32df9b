//! Reading games, and walking through their positions.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use rayon::prelude::*;
use tengen_board::{Board, Color, Point, Size};
use tengen_game::sgf::{self, Collection, Record, Tree};
use tengen_game::{Game, Turn};
use tengen_playout::prior::is_candidate;

/// A game in a fraction of the memory of a `Game`.
pub struct Moves {
    pub size: Size,
    pub setup: Vec<(Point, Color)>,
    pub turns: Vec<Turn>,
}

impl Moves {
    fn of(tree: &Tree) -> Result<Moves> {
        let game = Record::from_tree(tree)?.game;
        let start = Record::from_tree_with(tree, &game, Some(1))?.game;
        let size = game.size();
        let setup = size.points().filter_map(|point| Some((point, start.board().stone(point)?)));
        ensure!(game.positions().len() > game.turns().len(), "stones are set up in mid-game");
        Ok(Moves { size, setup: setup.collect(), turns: game.turns().to_vec() })
    }

    /// Plays the first `played` moves into an empty game of the same size.
    pub fn replay_into(&self, game: &mut Game, played: usize) {
        let stones: Vec<_> =
            self.setup.iter().map(|&(point, color)| (point, Some(color))).collect();
        if !stones.is_empty() {
            game.set_up(&stones).expect("the record began with this position");
        }
        for turn in &self.turns[..played] {
            // The record's rules may have allowed a suicide that these do not.
            if game.force(turn.color, turn.mv).is_err() {
                break;
            }
        }
    }
}

/// All the games in some files and folders, in a fixed order. A bad game is named and left out.
pub fn read(paths: &[PathBuf]) -> Result<Vec<Moves>> {
    let mut files = Vec::new();
    for path in paths {
        find_files(path, &mut files).with_context(|| format!("cannot read {}", path.display()))?;
    }
    let games: Vec<Moves> = files.par_iter().flat_map_iter(|path| games_in(path)).collect();
    let moves: usize = games.iter().map(|game| game.turns.len()).sum();
    ensure!(moves > 0, "no game with a move was found");
    eprintln!("{} games, {moves} moves", games.len());
    Ok(games)
}

fn find_files(path: &Path, files: &mut Vec<PathBuf>) -> Result<()> {
    if !path.metadata()?.is_dir() {
        files.push(path.to_owned());
        return Ok(());
    }
    let mut entries = path.read_dir()?.collect::<Result<Vec<_>, _>>()?;
    entries.sort_by_key(|entry| entry.file_name());
    for entry in entries {
        let name = entry.file_name().to_string_lossy().to_lowercase();
        // A link to a folder is not followed, since it could lead in a circle.
        if entry.file_type()?.is_dir() {
            find_files(&entry.path(), files)?;
        } else if name.ends_with(".sgf") || name.ends_with(".sgf.gz") {
            files.push(entry.path());
        }
    }
    Ok(())
}

fn games_in(path: &Path) -> Vec<Moves> {
    let skip = |what: String, error: anyhow::Error| {
        eprintln!("skipping {what}{}: {error}", path.display())
    };
    let Ok(bytes) =
        tengen_storage::read_file(path).map_err(|error| skip(String::new(), error.into()))
    else {
        return Vec::new();
    };
    let mut trees = Collection::new(&bytes).peekable();
    if trees.peek().is_none() {
        skip(String::new(), sgf::Error::NoGame.into());
    }
    let games = trees.map(|tree| Moves::of(&tree?)).zip(1..);
    games
        .filter_map(|(game, number)| {
            game.map_err(|error| skip(format!("game {number} of "), error)).ok()
        })
        .collect()
}

/// A position, and the move that was played in it.
pub struct Example<'a> {
    pub board: &'a Board,
    pub color: Color,
    /// The moves that led to the position.
    pub turns: &'a [Turn],
    pub played: Point,
}

/// Steps through one game.
pub struct Replay<'a> {
    turns: &'a [Turn],
    board: Board,
    /// How many turns are on the board, and how many have been looked at.
    played: usize,
    seen: usize,
}

impl<'a> Replay<'a> {
    pub fn new(game: &'a Moves) -> Replay<'a> {
        let mut board = Board::new(game.size);
        game.setup.iter().for_each(|&(point, color)| board.set_stone(point, Some(color)));
        Replay { turns: &game.turns, board, played: 0, seen: 0 }
    }

    /// The next position in which a legal stone was played.
    pub fn next_example(&mut self) -> Option<Example<'_>> {
        loop {
            for turn in &self.turns[self.played..self.seen] {
                self.board.force(turn.color, turn.mv);
            }
            self.played = self.seen;
            let Turn { color, mv } = *self.turns.get(self.seen)?;
            self.seen += 1;
            if let Some(played) =
                mv.point().filter(|&point| is_candidate(&self.board, color, point))
            {
                return Some(Example {
                    board: &self.board,
                    color,
                    turns: &self.turns[..self.played],
                    played,
                });
            }
        }
    }
}
