//! WBaduk's and Cyberoro's NGF: a header whose lines are known by their places, and then the moves.

use tengen_board::{Color, Move};

use super::builder::{Builder, Line, fault};
use crate::prose;
use crate::sgf::error::excerpt;
use crate::sgf::{Error, Tree};

/// The place of each fact in the header.
struct Layout {
    lines: usize,
    size: usize,
    white: usize,
    black: usize,
    handicap: usize,
    komi: usize,
    date: usize,
    moves: usize,
}

const PRESENT: Layout =
    Layout { lines: 12, size: 1, white: 2, black: 3, handicap: 5, komi: 7, date: 8, moves: 11 };
const RESULT: usize = 10;
const MOVE_BYTES: usize = 9;
/// Ends a comment.
const END_OF_TEXT: &str = "[EndTxt]";
/// Its lines begin with `GI`, and its result is the last comment.
const OLD: Layout =
    Layout { lines: 11, size: 6, white: 1, black: 2, handicap: 7, komi: 9, date: 5, moves: 10 };

/// `PM`, two letters for the number, the colour, and the point twice.
pub(super) fn is_move(line: &[u8]) -> bool {
    matches!(line, [b'P', b'M', _, _, b'B' | b'W', _, _, _, _])
        && line.iter().all(u8::is_ascii_uppercase)
}

pub(super) fn is_first_move(line: &[u8]) -> bool {
    is_move(line) && line.starts_with(b"PMAB")
}

/// Where the header at the end of `text` begins. Nothing marks it, so its lines are counted back.
pub(super) fn start_of_header(text: &[u8], line_end: u8) -> usize {
    let text = text.trim_ascii_end();
    let lines = text.rsplit(|&byte| byte == line_end);
    let is_old = lines.clone().next().is_some_and(|line| line.starts_with(b"GI"));
    let mut end = text.len();
    for line in lines.take(if is_old { OLD.lines } else { PRESENT.lines }) {
        let start = end - line.len();
        // The last move of the game before, perhaps without a line break after it.
        if line.get(..MOVE_BYTES).is_some_and(is_move) {
            return start + MOVE_BYTES;
        } else if start == 0 {
            return 0;
        }
        end = start - 1;
    }
    end + 1
}

pub(super) fn read(lines: &[Line]) -> Result<Tree, Error> {
    let start = lines.iter().position(|(text, _)| is_move(text.as_bytes())).unwrap_or(lines.len());
    let mut header = lines[..start].to_vec();
    let is_old =
        start > 1 && header.iter().all(|(line, _)| line.is_empty() || line.starts_with("GI"));
    let layout = if is_old { OLD } else { PRESENT };
    while header.len() > layout.lines && header.pop_if(|(line, _)| line.is_empty()).is_some() {}
    let blank = header.iter().take_while(|(line, _)| line.is_empty()).count();
    header.drain(..blank.min(header.len().saturating_sub(layout.lines)));
    if header.len() != layout.lines {
        let (found, wanted) = (header.len(), layout.lines);
        return Err(fault(
            lines[0].1,
            format!("the NGF header has {found} lines instead of {wanted}"),
        ));
    }
    if is_old {
        header.iter_mut().for_each(|(line, _)| *line = line.trim_start_matches("GI").trim());
    }

    let mut builder = describe(&header, &layout)?;
    let mut result = if is_old { None } else { prose::outcome(header[RESULT].0) };
    let mut is_whole = true;
    for &(text, line) in &lines[start..] {
        if let Some((number, text)) = comment(text) {
            builder.comment(number, text);
            result = if is_old { prose::outcome(text) } else { result };
        } else if text.starts_with("PM") && is_whole {
            is_whole = play(&mut builder, text.as_bytes()).is_some();
            if !is_whole {
                builder.stop_at(text, line);
            }
        }
    }
    // Such as a second game that is cut off before its first move.
    let is_known = |text: &str| ["PM", "ID", "GI"].iter().any(|kind| text.starts_with(kind));
    let tail =
        lines.iter().rev().take_while(|(text, _)| !is_known(text) && !text.ends_with(END_OF_TEXT));
    if let Some((text, line)) = tail.filter(|(text, _)| !text.is_empty()).last() {
        let note = format!("line {line}: \"{}\" and all after it are left out", excerpt(text));
        builder.tree.note_repair(note);
    }
    let (found, stated) = (builder.moves(), header[layout.moves].0.parse().unwrap_or(0_usize));
    if is_whole && found < stated {
        builder.tree.note_repair(format!("the NGF file has only {found} of its {stated} moves"));
    }
    if is_old {
        let guess = "this old kind of NGF does not say who had White; the first name is taken";
        builder.tree.note_repair(guess.into());
    }
    if let Some(result) = result {
        builder.set("RE", result);
    }
    Ok(builder.tree)
}

fn describe(header: &[Line], layout: &Layout) -> Result<Builder, Error> {
    let (side, line) = header[layout.size];
    let mut builder = Builder::of_side(side, line)?;
    builder.set("RU", "Japanese");
    builder.set("GN", header[0].0);
    builder.set_date(header[layout.date].0);
    for (color, place) in [(Color::Black, layout.black), (Color::White, layout.white)] {
        let player = header[place].0;
        let (name, rank) = player.rsplit_once(char::is_whitespace).unwrap_or((player, ""));
        builder.set_player(color, name, &rank.to_lowercase().replace("dp", "p"));
    }

    let (stones, line) = header[layout.handicap];
    let stones = stones.parse().map_err(|_| fault(line, "expected the handicap"))?;
    builder.set_handicap(stones, line)?;
    let (komi, line) = header[layout.komi];
    let komi = prose::points(komi).ok_or_else(|| fault(line, "expected the komi"))?;
    // The half point of an even game is left out.
    builder.set("KM", if stones == 0 && komi.fract() == 0.0 { komi + 0.5 } else { komi });
    Ok(builder)
}

/// The first line of the board is `B`. A pass lies beyond a corner.
fn play(builder: &mut Builder, line: &[u8]) -> Option<()> {
    let [_, _, _, _, color @ (b'B' | b'W'), column, row, ..] = *line else { return None };
    let [column, row] = [column, row].map(|letter| usize::from(letter.wrapping_sub(b'B')));
    let mv = builder.size.point(column, row).map(Move::Play);
    let mv = mv.or((column == row).then_some(Move::Pass))?;
    builder.play(if color == b'B' { Color::Black } else { Color::White }, mv);
    Some(())
}

/// Such as `IDB[211] text[EndTxt]`.
fn comment(line: &str) -> Option<(usize, &str)> {
    let (number, text) = line.strip_prefix("ID")?.split_once('[')?.1.split_once(']')?;
    Some((number.parse().ok()?, text.trim_end_matches(END_OF_TEXT).trim()))
}
