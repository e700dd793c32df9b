//! A GTP engine for tests. It plays the first legal point a few times and then passes.
//!
//! Its arguments script it, each as `KEY=VALUE`:
//!
//! - `COMMAND=REPLY` answers a command with a fixed text, or with `crash`, `hang` or `refuse`.
//! - `COMMAND=unlisted` leaves a command out of `list_commands`.
//! - `moves=A1,B2` gives the first moves of every game.
//! - `once=FILE` makes the script apply to one `genmove` only, and remembers that in the file.
//! - `log=FILE` appends every command to a file.
//! - `helper=FILE` starts a process with every `genmove`, which keeps the file locked for ever.

use std::collections::HashMap;
use std::error::Error;
use std::fs::File;
use std::io::{self, Read, Write};
use std::process::{Command, Stdio};

use tengen_board::{Color, Move, Size};
use tengen_game::Game;

const COMMANDS: &str = "list_commands name boardsize rectangular_boardsize clear_board komi play \
    genmove final_score set_free_handicap kata-set-rules kgs-rules time_settings time_left \
    kgs-time_settings kata-time_settings quit";

struct Mock {
    script: HashMap<String, String>,
    game: Game,
    moves_made: usize,
}

impl Mock {
    fn scripted(&self, command: &str) -> Option<&str> {
        let reply = self.script.get(command)?;
        let is_due = self.script.get("once").is_none_or(|path| File::create_new(path).is_ok());
        is_due.then_some(reply)
    }

    fn obey(&mut self, words: &[&str]) -> Result<String, Box<dyn Error>> {
        let size = self.game.size();
        let color = |word: &str| if word == "b" { Color::Black } else { Color::White };
        match *words {
            ["list_commands"] => {
                let is_listed =
                    |name: &&str| self.script.get(*name).is_none_or(|r| r != "unlisted");
                return Ok(COMMANDS.split(' ').filter(is_listed).collect::<Vec<_>>().join("\n"));
            }
            ["name"] => return Ok("Mock".into()),
            ["final_score"] => return Ok("B+1.5".into()),
            ["boardsize", side] => self.game.restart(Size::square(side.parse()?)?),
            ["rectangular_boardsize", w, h] => {
                self.game.restart(Size::new(w.parse()?, h.parse()?)?)
            }
            ["clear_board"] => self.moves_made = 0,
            ["set_free_handicap", ref vertices @ ..] => {
                for vertex in vertices {
                    self.game.force(Color::Black, size.parse_vertex(vertex)?)?;
                }
            }
            ["play", who, vertex] => _ = self.game.force(color(who), size.parse_vertex(vertex)?)?,
            ["genmove", who] => {
                self.script.get("helper").map(|path| start_helper(path)).transpose()?;
                let mv = self.choose(color(who))?;
                // An illegal move is for the arena to notice.
                let _ = self.game.force(color(who), mv);
                self.moves_made += 1;
                return Ok(size.vertex(mv).to_string());
            }
            _ => {}
        }
        Ok(String::new())
    }

    fn choose(&self, color: Color) -> Result<Move, Box<dyn Error>> {
        let size = self.game.size();
        if let Some(moves) = self.script.get("moves") {
            return Ok(size.parse_vertex(moves.split(',').nth(self.moves_made).unwrap_or("pass"))?);
        }
        let mut legal = size.points().map(Move::Play).filter(|&mv| self.game.is_legal(color, mv));
        Ok(legal.next().filter(|_| self.moves_made < 3).unwrap_or(Move::Pass))
    }
}

/// Returns once the helper holds its lock.
fn start_helper(path: &str) -> io::Result<()> {
    let mut helper = Command::new(std::env::current_exe()?);
    helper.env("HOLD", path).stdin(Stdio::null()).stdout(Stdio::piped()).stderr(Stdio::null());
    helper.spawn()?.stdout.take().unwrap().read_exact(&mut [0])
}

fn main() -> io::Result<()> {
    if let Some(path) = std::env::var_os("HOLD") {
        let file = File::open(path)?;
        file.lock_shared()?;
        println!();
        loop {
            std::thread::park();
        }
    }
    let pair = |word: String| word.split_once('=').map(|(k, v)| (k.to_owned(), v.to_owned()));
    let script = std::env::args().skip(1).filter_map(pair).collect();
    let mut mock = Mock { script, game: Game::new(Size::STANDARD), moves_made: 0 };
    for line in io::stdin().lines() {
        let line = line?;
        if let Some(path) = mock.script.get("log") {
            let mut log = File::options().append(true).create(true).open(path)?;
            log.write_all(format!("{line}\n").as_bytes())?;
        }
        let words: Vec<&str> = line.split(' ').collect();
        let reply = match mock.scripted(words[0]) {
            Some("crash") => return Err(io::Error::other("as scripted")),
            Some("hang") => loop {
                std::thread::park();
            },
            Some("refuse" | "unlisted") => Err("as scripted".into()),
            Some(text) => Ok(text.to_owned()),
            None => mock.obey(&words),
        };
        match reply {
            Ok(text) => println!("= {text}\n"),
            Err(reason) => println!("? {reason}\n"),
        }
        if line == "quit" {
            break;
        }
    }
    Ok(())
}
