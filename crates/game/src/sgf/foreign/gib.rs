//! Tygem's GIB: lines of `\[KEY=VALUE\]`, and then one line for each move.

use tengen_board::{Color, Move, Size};

use super::builder::{Builder, Line, fault};
use crate::Outcome;
use crate::sgf::{Error, Tree};

pub(super) const START: &[u8] = br"\HS";
pub(super) const END: &str = r"\GE";

pub(super) fn read(lines: &[Line]) -> Result<Tree, Error> {
    let (_, last) = lines[lines.len() - 1];
    let start = lines.iter().position(|&(text, _)| text == r"\GS" || text.starts_with("INI "));
    let start = start.ok_or_else(|| fault(last, "the GIB file ends before its moves"))?;
    let mut builder = Builder::new(Size::STANDARD);
    describe(&mut builder, &Header(&lines[..start]));

    let mut has_handicap = false;
    for &(text, line) in &lines[start..] {
        let words: Vec<_> = text.split_whitespace().take(7).collect();
        match words[..] {
            [END] => return Ok(builder.tree),
            // The last line has no line break, so the file may have been cut inside it, turning a
            // row of 15 into 1.
            _ if line == last => {}
            ["INI", _, _, stones, ..] if !has_handicap && builder.moves() == 0 => {
                let stones = stones.parse().map_err(|_| fault(line, "expected a handicap"))?;
                builder.set_handicap(stones, line)?;
                has_handicap = stones >= 2;
            }
            ["SKI", ..] => {
                let first = if has_handicap { Color::White } else { Color::Black };
                builder.play(builder.last_player.map_or(first, Color::opponent), Move::Pass);
            }
            ["STO", ..] => {
                let Some((color, mv)) = stone(&words) else {
                    builder.stop_at(text, line);
                    return Ok(builder.tree);
                };
                builder.play(color, mv);
            }
            _ => {}
        }
    }
    let moves = builder.moves();
    builder.tree.note_repair(format!("the GIB file is cut off after move {moves}"));
    Ok(builder.tree)
}

fn stone(words: &[&str]) -> Option<(Color, Move)> {
    let [_, _, _, color @ ("1" | "2"), column, row, ..] = *words else { return None };
    let point = Size::STANDARD.point(column.parse().ok()?, row.parse().ok()?)?;
    Some((if color == "1" { Color::Black } else { Color::White }, point.into()))
}

fn describe(builder: &mut Builder, header: &Header) {
    builder.set("RU", "Japanese");
    for (color, key) in [(Color::Black, "GAMEBLACKNAME"), (Color::White, "GAMEWHITENAME")] {
        let player = header.get(key).unwrap_or_default();
        let ranked = player.strip_suffix(')').and_then(|player| player.rsplit_once('('));
        let (name, rank) = ranked.unwrap_or((player, ""));
        builder.set_player(color, name, rank);
    }
    for (name, key) in [("GN", "GAMENAME"), ("PC", "GAMEPLACE")] {
        builder.set(name, header.get(key).unwrap_or_default());
    }
    builder.set_date(header.get("GAMEDATE").or(header.part("GAMETAG", "C")).unwrap_or_default());

    // Points are counted in tenths.
    if let Some(komi) = header.number("GONGJE", "G") {
        builder.set("KM", komi / 10.0);
    }
    if let Some(dum) = header.number("DUM", "D").filter(|&dum| dum != 0.0) {
        builder.tree.note_repair(format!("White's dum of {dum} is not counted in the komi"));
    }
    let margin = header.number("ZIPSU", "Z").unwrap_or(0.0) / 10.0;
    let result = match header.number("GRLT", "W") {
        Some(0.0) if margin > 0.0 => Outcome::Points(Color::Black, margin),
        Some(1.0) if margin > 0.0 => Outcome::Points(Color::White, margin),
        Some(3.0) => Outcome::Resignation(Color::Black),
        Some(4.0) => Outcome::Resignation(Color::White),
        Some(7.0) => Outcome::Time(Color::Black),
        Some(8.0) => Outcome::Time(Color::White),
        _ => return,
    };
    builder.set("RE", result);
}

struct Header<'a>(&'a [Line<'a>]);

impl<'a> Header<'a> {
    fn get(&self, key: &str) -> Option<&'a str> {
        self.0.iter().find_map(|(line, _)| {
            line.strip_prefix(r"\[")?.strip_prefix(key)?.strip_prefix('=')?.strip_suffix(r"\]")
        })
    }

    /// What follows `prefix` in one of the parts, between commas, of a value.
    fn part(&self, key: &str, prefix: &str) -> Option<&'a str> {
        self.get(key)?.split(',').find_map(|part| part.trim().strip_prefix(prefix))
    }

    /// Finds a number, such as the komi, in any of the three places where a header may state it.
    /// Old files lack some of those places.
    fn number(&self, name: &str, tag: &str) -> Option<f32> {
        let text = (self.part("GAMEINFOMAIN", &format!("{name}:")))
            .or(self.part("GAMETAG", tag))
            .or(self.get(&format!("GAME{name}")));
        text?.trim().parse().ok().filter(|number: &f32| number.is_finite())
    }
}
