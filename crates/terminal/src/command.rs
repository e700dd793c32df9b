//! What the player can type.

use std::path::PathBuf;

use tengen_board::{Move, Size, VertexError};
use tengen_session::game::Strength;
use tengen_storage::expand_home;

pub(crate) const HELP: &str = "\
D4         play there: the column's letter and the row's number
pass       two passes in a row end the game
undo [N]   take back your last move, or the last N
redo [N]   play them again
hint       what Tengen would play at full strength, and what follows
what D4    judge a move without playing it
score      who leads, and who owns what
rank 8k    change Tengen's strength; or level N, from 1 to 10
save FILE  keep the game in another file
resign     give the game up
quit       stop for now, like Ctrl-C; the game is saved";

#[derive(Debug, PartialEq, Eq)]
pub(crate) enum Command {
    Move(Move),
    Undo(usize),
    Redo(usize),
    Hint,
    What(Move),
    Score,
    Strength(Strength),
    Save(Option<PathBuf>),
    Resign,
    Quit,
    Help,
    /// Marks the chain there as dead (`true`) or alive, at the count.
    Mark(Move, bool),
    Yes,
    No,
    Nothing,
}

impl Command {
    /// Reads a typed line. The error is what to tell the player.
    pub fn parse(line: &str, size: Size) -> Result<Self, String> {
        let line = line.trim();
        let (word, rest) = line.split_once(char::is_whitespace).unwrap_or((line, ""));
        Ok(match (word.to_lowercase().as_str(), rest.trim()) {
            ("", _) => Self::Nothing,
            ("undo" | "u", count) => Self::Undo(parse_count(count)?),
            ("redo", count) => Self::Redo(parse_count(count)?),
            ("what", "") => {
                return Err("Name the move, as in: what D4. Type help for a list.".into());
            }
            ("what", vertex) => Self::What(parse_move(vertex.trim_end_matches('?'), size)?),
            ("hint", "") => Self::Hint,
            ("score" | "count", "") => Self::Score,
            ("level", level) => Self::Strength(Strength::Level(
                level.parse().map_err(|_| "A level is from 1 to 10, as in: level 3")?,
            )),
            ("rank", rank) => Self::Strength(Strength::Rank(
                rank.parse().map_err(|_| "A rank is in kyu or dan, as in: rank 8k")?,
            )),
            ("save", "") => Self::Save(None),
            ("save", name) => Self::Save(Some(expand_home(name.trim_matches('"')))),
            ("resign", "") => Self::Resign,
            ("quit" | "exit" | "q", "") => Self::Quit,
            ("help" | "?", _) => Self::Help,
            ("yes" | "y" | "accept", "") => Self::Yes,
            ("no" | "n" | "resume", "") => Self::No,
            ("dead", vertex) => Self::Mark(parse_move(vertex, size)?, true),
            ("alive", vertex) => Self::Mark(parse_move(vertex, size)?, false),
            ("play", vertex) => Self::Move(parse_move(vertex, size)?),
            _ => Self::Move(parse_move(line, size)?),
        })
    }
}

fn parse_count(text: &str) -> Result<usize, &'static str> {
    let count = if text.is_empty() { Some(1) } else { text.parse().ok() };
    count.filter(|&count| count > 0).ok_or("Give a number of your moves, as in: undo 3")
}

fn parse_move(text: &str, size: Size) -> Result<Move, String> {
    let vertex: String = text.split_whitespace().collect();
    size.parse_vertex(&vertex).map_err(|error| match error {
        VertexError::OffBoard => format!("That is off this {size} board."),
        _ if vertex.strip_prefix(['i', 'I']).is_some_and(|row| row.parse::<u8>().is_ok()) => {
            "There is no column I: the one after H is J.".into()
        }
        _ => "That is neither a move, such as D4, nor a command. Type help for a list.".into(),
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn moves_may_be_typed_loosely_and_mistakes_are_explained() {
        let size = Size::square(9).unwrap();
        let parse = |line| Command::parse(line, size);
        for line in ["D4", " d 4 \r", "play d4"] {
            assert_eq!(parse(line), Ok(Command::Move(size.parse_vertex("D4").unwrap())));
        }
        assert_eq!(parse("Save My Game.sgf"), Ok(Command::Save(Some("My Game.sgf".into()))));
        for (line, word) in [
            ("i5", "column I"),
            ("K10", "9x9"),
            ("碁", "help"),
            ("level x", "1 to 10"),
            ("rank 8", "rank 8k"),
            ("undo 0", "undo 3"),
        ] {
            assert!(parse(line).unwrap_err().contains(word), "{line}");
        }
    }
}
