//! Pandanet's UGF and UGI: sections of `Key=Value`, of moves and of comments.

use tengen_board::{Color, Move, Size};

use super::builder::{Builder, Line, fault};
use crate::Outcome;
use crate::sgf::{Error, Tree};

pub(super) const START: &[u8] = b"[Header]";

/// The one that the first lines name.
pub(super) fn encoding(head: &str) -> Option<&str> {
    Some(head.split_once("Lang=")?.1.split(['\r', '\n']).next()?.trim())
}

pub(super) fn read(lines: &[Line]) -> Result<Tree, Error> {
    let section = |name: &'static str| {
        let from = lines.iter().copied().skip_while(move |&(line, _)| line != name);
        from.skip(1).take_while(|(line, _)| !is_heading(line)).filter(|(line, _)| !line.is_empty())
    };
    let entry = |key: &str| {
        section("[Header]").find_map(|(line, number)| {
            Some((line.strip_prefix(key)?.trim_start().strip_prefix('=')?.trim(), number))
        })
    };
    let field = |key: &str, place: usize| {
        entry(key).and_then(|(value, _)| value.split(',').nth(place)).unwrap_or_default().trim()
    };
    if !matches!(field("Crypt", 0), "" | "0") {
        return Err(Error::OtherFormat("scrambled Pandanet UGF"));
    } else if lines.iter().all(|&(line, _)| line != "[Data]") {
        return Err(fault(lines[lines.len() - 1].1, "the UGF file has no [Data] section"));
    }
    let (side, number) = entry("Size").unwrap_or(("19", lines[0].1));
    let mut builder = Builder::of_side(side, number)?;
    builder.set_player(Color::Black, field("PlayerB", 0), field("PlayerB", 1));
    builder.set_player(Color::White, field("PlayerW", 0), field("PlayerW", 1));
    builder.set_date(field("Date", 0));
    for (name, key, place) in
        [("RU", "Rule", 0), ("KM", "Hdcp", 1), ("EV", "Title", 1), ("PC", "Place", 0)]
    {
        builder.set(name, field(key, place));
    }
    builder.set("CP", entry("Copyright").unwrap_or_default().0);
    if field("Hdcp", 0) != "0" {
        builder.set("HA", field("Hdcp", 0));
    }
    if let Some(result) = result(field("Winner", 0), field("Winner", 1)) {
        builder.set("RE", result);
    }

    let from_top = field("CoordinateType", 0) == "JPN";
    let (mut stones, mut is_sound) = (0, true);
    for (line, number) in section("[Data]").filter(|(line, _)| !line.contains(",MK")) {
        match entry_of_data(line, builder.size, from_top) {
            Some((color, mv, 0)) if stones < builder.size.area() => {
                builder.set_up(color, mv);
                stones += 1;
            }
            Some((color, mv, 1..)) => builder.play(color, mv),
            _ => {
                builder.stop_at(line, number);
                is_sound = false;
                break;
            }
        }
    }

    // Pandanet's client leaves the number of moves at 0, but writes another section after them.
    let (found, stated) = (builder.moves(), field("Moves", 0).parse().unwrap_or(0_usize));
    let last_section = lines.iter().rev().find(|(line, _)| is_heading(line));
    if is_sound && found < stated {
        builder.tree.note_repair(format!("the UGF file has only {found} of its {stated} moves"));
    } else if is_sound && stated == 0 && last_section.is_some_and(|&(line, _)| line == "[Data]") {
        builder.tree.note_repair(format!("the UGF file seems to be cut off after move {found}"));
    }

    let mut node = 0;
    for (line, _) in section("[ReviewComment]") {
        match line.strip_prefix(".Comment,").and_then(|node| node.parse::<usize>().ok()) {
            // The first node is the one before any move.
            Some(number) => node = number.saturating_sub(1),
            None => builder.comment(node, line),
        }
    }
    Ok(builder.tree)
}

fn is_heading(line: &str) -> bool {
    let name = line.strip_prefix('[').and_then(|line| line.strip_suffix(']'));
    name.is_some_and(|name| name.bytes().all(|byte| byte.is_ascii_alphabetic()))
}

/// Such as `QP,B1,1,0`: the point, the player, and the number, which is 0 for a handicap stone.
fn entry_of_data(line: &str, size: Size, from_top: bool) -> Option<(Color, Move, usize)> {
    let mut fields = line.split(',').map(str::trim);
    let (point, player, number) = (fields.next()?, fields.next()?, fields.next()?);
    let &[column @ b'A'..=b'Z', row @ b'A'..=b'Z'] = point.as_bytes() else { return None };
    let [column, row] = [column, row].map(|letter| usize::from(letter - b'A'));
    let row = if from_top { Some(row) } else { size.height().checked_sub(row + 1) };
    let stone = row.and_then(|row| size.point(column, row)).map(Move::Play);
    let mv = stone.or(point.starts_with(['Y', 'Z']).then_some(Move::Pass))?;
    Some((player.get(..1)?.parse().ok()?, mv, number.parse().ok()?))
}

fn result(winner: &str, how: &str) -> Option<Outcome> {
    match (winner, how) {
        ("D", _) => Some(Outcome::Draw),
        // Short for chuoshi.
        ("B" | "W", "C") => format!("{winner}+R").parse().ok(),
        ("B" | "W", _) => format!("{winner}+{how}").parse().ok(),
        _ => None,
    }
}
