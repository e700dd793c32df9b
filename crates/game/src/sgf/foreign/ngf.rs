//! WBaduk's and Cyberoro's NGF: a header whose lines are known by their places, and then the moves.

use tengen_board::{Color, Move};

use super::{Builder, Error, Format, Tree, fault};
use crate::prose;

pub(super) const FORMAT: Format = Format { is_mark: is_move, declared: |_| None, read };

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
/// Its lines begin with `GI`, and its result is the last comment.
const OLD: Layout =
    Layout { lines: 11, size: 6, white: 1, black: 2, handicap: 7, komi: 9, date: 5, moves: 10 };

/// `PM`, two letters for the number, the colour, and the point twice.
fn is_move(line: &[u8]) -> bool {
    matches!(line, [b'P', b'M', _, _, b'B' | b'W', _, _, _, _])
        && line.iter().all(u8::is_ascii_uppercase)
}

fn read(lines: &[&str]) -> Result<Tree, Error> {
    let start = lines.iter().position(|line| is_move(line.as_bytes())).unwrap_or(lines.len());
    let mut header: Vec<_> = lines[..start].iter().copied().zip(0..).collect();
    let is_old =
        start > 1 && header.iter().all(|(line, _)| line.is_empty() || line.starts_with("GI"));
    let layout = if is_old { OLD } else { PRESENT };
    while header.len() > layout.lines && header.pop_if(|(line, _)| line.is_empty()).is_some() {}
    let blank = header.iter().take_while(|(line, _)| line.is_empty()).count();
    header.drain(..blank.min(header.len().saturating_sub(layout.lines)));
    if header.len() != layout.lines {
        let (found, wanted) = (header.len(), layout.lines);
        return Err(fault(0, format!("the NGF header has {found} lines instead of {wanted}")));
    }
    if is_old {
        header.iter_mut().for_each(|(line, _)| *line = line.trim_start_matches("GI").trim());
    }

    let mut builder = describe(&header, &layout)?;
    let mut result = if is_old { None } else { prose::outcome(header[RESULT].0) };
    let mut is_whole = true;
    for (index, line) in lines.iter().enumerate().skip(start) {
        if let Some((number, text)) = comment(line) {
            builder.comment(number, text);
            result = if is_old { prose::outcome(text) } else { result };
        } else if line.starts_with("PM") && is_whole {
            is_whole = play(&mut builder, line.as_bytes()).is_some();
            if !is_whole {
                builder.stop_at(index, line);
            }
        }
    }
    let (found, stated) = (builder.moves(), header[layout.moves].0.parse().unwrap_or(0_usize));
    if is_whole && found < stated {
        builder.tree.note_repair(format!("the NGF file has only {found} of its {stated} moves"));
    }
    if is_old {
        let guess = "this old kind of NGF does not say who had White; the first name is taken";
        builder.tree.note_repair(guess.into());
    }
    result.into_iter().for_each(|result| builder.set("RE", result));
    Ok(builder.tree)
}

fn describe(header: &[(&str, usize)], layout: &Layout) -> Result<Builder, Error> {
    let (side, index) = header[layout.size];
    let mut builder = Builder::of_side(side, index)?;
    builder.set("RU", "Japanese");
    builder.set("GN", header[0].0);
    builder.set_date(header[layout.date].0);
    for (color, place) in [(Color::Black, layout.black), (Color::White, layout.white)] {
        let player = header[place].0;
        let (name, rank) = player.rsplit_once(char::is_whitespace).unwrap_or((player, ""));
        builder.set_player(color, name, &rank.to_lowercase().replace("dp", "p"));
    }

    let (stones, index) = header[layout.handicap];
    let stones = stones.parse().map_err(|_| fault(index, "expected the handicap"))?;
    builder.set_handicap(stones, index)?;
    let (komi, index) = header[layout.komi];
    let komi = prose::points(komi).ok_or_else(|| fault(index, "expected the komi"))?;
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
    Some((number.parse().ok()?, text.trim_end_matches("[EndTxt]").trim()))
}
