//! From a tree to the game along its main line.

use std::borrow::Cow;

use tengen_board::{Color, Move, Size};

use super::error::{place, quote};
use super::{Error, MAX_SETUP_POINTS, Node, NodeId, Record, Tree, clocks, komi, root, values};
use crate::{Game, prose};

/// The properties that [`Record::info`] keeps.
const INFO: [&str; 17] = [
    "PB", "BR", "BT", "PW", "WR", "WT", "DT", "EV", "RO", "PC", "GN", "GC", "ON", "SO", "AN", "US",
    "CP",
];

const MAX_WARNINGS: usize = 20;

impl Record {
    /// Replays the whole main line. Moves that break the ko or suicide rule are played all the
    /// same, and one that cannot be put on the board ends the game, each with a warning.
    ///
    /// # Errors
    /// If the board is not one of ours, the stones before the first move cannot be set up, or the
    /// game exceeds a limit.
    pub fn from_tree(tree: &Tree) -> Result<Self, Error> {
        Self::from_tree_with(tree, &Game::new(root::size(tree)?), None)
    }

    /// Like [`from_tree`](Self::from_tree), but takes the rules and the komi from `current` where
    /// the file has none, and stops before move number `stop_before`, as GTP's `loadsgf` does.
    ///
    /// # Errors
    /// As [`from_tree`](Self::from_tree).
    pub fn from_tree_with(
        tree: &Tree,
        current: &Game,
        stop_before: Option<usize>,
    ) -> Result<Self, Error> {
        let limit = stop_before.map_or(usize::MAX, |number| number.saturating_sub(1));
        Ok(Self::replay(tree, tree.main_line(), current, limit)?.0)
    }

    /// Replays any `path` from the root, as [`from_tree_with`](Self::from_tree_with) does the main
    /// line. Also returns whether it got to the end; if not, the last warning says why.
    ///
    /// # Errors
    /// As [`from_tree`](Self::from_tree).
    pub fn along(tree: &Tree, path: &[NodeId], current: &Game) -> Result<(Self, bool), Error> {
        Self::replay(tree, path.iter().copied(), current, usize::MAX)
    }

    fn replay(
        tree: &Tree,
        path: impl Iterator<Item = NodeId>,
        current: &Game,
        limit: usize,
    ) -> Result<(Self, bool), Error> {
        let mut loader = Loader { record: Self::new(current.clone()), setup_points: 0 };
        loader.read_description(tree)?;
        for id in path {
            if !loader.read_node(&tree[id], limit)? {
                return Ok((loader.record, false));
            }
        }
        Ok((loader.record, true))
    }
}

struct Loader {
    record: Record,
    setup_points: usize,
}

impl Loader {
    fn read_description(&mut self, tree: &Tree) -> Result<(), Error> {
        let record = &mut self.record;
        record.game.restart(root::size(tree)?);
        record.warnings.clone_from(&tree.repairs);
        record.warnings.extend(root::apply_rules(tree, &mut record.game));
        record.warnings.extend(komi::apply(tree, &mut record.game));
        record.clocks = clocks::read_control(tree);
        record.result = root::find(tree, "RE")
            .and_then(|text| text.parse().ok().or_else(|| prose::outcome(&text)));
        let info = tree[Tree::ROOT].properties().filter(|(name, _)| INFO.contains(name));
        record.info = info.map(|(name, text)| (name.into(), text.replace('\n', " "))).collect();
        self.read_handicap(tree);
        Ok(())
    }

    /// Reads `HA`. A file may set up the handicap stones, play them as moves, or only give their
    /// number.
    fn read_handicap(&mut self, tree: &Tree) {
        let Some(text) = root::find(tree, "HA") else { return };
        let Ok(stones) = text.trim().parse::<usize>() else {
            return self.warn(format!("{} is not a handicap and is ignored", quote("HA", &text)));
        };
        let (is_set_up, played) = root::black_opening(tree);

        let game = &mut self.record.game;
        if stones < 2 || is_set_up || played >= stones {
            game.declare_handicap(stones);
            if stones >= 2 && is_set_up {
                game.set_to_move(Color::White);
            }
        } else if played == 0 && game.place_fixed_handicap(stones).is_ok() {
            self.warn(format!("HA[{stones}] has no stones; they are put on the star points"));
        } else {
            self.warn(format!("HA[{stones}] has no stones and is ignored"));
        }
    }

    /// Applies a node to the game. Returns false if the game ends here: at a flaw, or at the move
    /// that would exceed `limit`.
    fn read_node(&mut self, node: &Node, limit: usize) -> Result<bool, Error> {
        if let Err(flaw) = self.read_setup(node) {
            let is_fatal =
                self.record.game.turns().is_empty() || self.setup_points > MAX_SETUP_POINTS;
            return if is_fatal { Err(flaw) } else { Ok(self.stop_at(&flaw)) };
        }
        for (name, value) in node.properties() {
            let color = match name {
                "B" => Color::Black,
                "W" => Color::White,
                _ => continue,
            };
            let game = &mut self.record.game;
            if game.turns().len() == limit {
                if game.to_move() != color {
                    game.set_to_move(color);
                }
                self.record.result = None;
                return Ok(false);
            }
            let is_full = game.turns().len() == Game::MAX_MOVES;
            if let Err(flaw) = self.read_move(color, &value) {
                return if is_full { Err(flaw) } else { Ok(self.stop_at(&flaw)) };
            }
        }
        if let Some(color) = node.get("PL").and_then(|text| values::color(&text)) {
            self.record.game.set_to_move(color);
        }
        if let Some(clocks) = &mut self.record.clocks {
            clocks::read_time_left(node, clocks);
        }
        Ok(true)
    }

    fn read_setup(&mut self, node: &Node) -> Result<(), Error> {
        let game = &mut self.record.game;
        let played = game.turns().len();
        let mut stones = Vec::new();
        let mut last = ("", Cow::from(""));
        for (name, stone) in [("AE", None), ("AB", Some(Color::Black)), ("AW", Some(Color::White))]
        {
            for value in node.values(name) {
                let error = |cause: &str| Error::property(name, &value, played, cause);
                let points = values::points(game.size(), &value)
                    .ok_or_else(|| error("not a point on this board"))?;
                self.setup_points += points.len();
                if self.setup_points > MAX_SETUP_POINTS {
                    return Err(error(&format!("more than {MAX_SETUP_POINTS} points are set up")));
                }
                stones.extend(points.into_iter().map(|point| (point, stone)));
                last = (name, value);
            }
        }
        if stones.is_empty() {
            return Ok(());
        }
        game.set_up(&stones).map_err(|cause| Error::property(last.0, &last.1, played, cause))
    }

    fn read_move(&mut self, color: Color, value: &str) -> Result<(), Error> {
        let (name, played) = (values::letter(color), self.record.game.turns().len());
        let error = |cause: String| Error::property(name, value, played, cause);
        let (mv, doubt) =
            parse_move(self.record.game.size(), value).map_err(|e| error(e.into()))?;
        let violation = self.record.game.force(color, mv).map_err(|e| error(e.to_string()))?;
        let violation = violation.map(|rule| format!("is played although it is illegal: {rule}"));
        if let Some(warning) = violation.as_deref().or(doubt) {
            self.warn(format!("{} {} {warning}", quote(name, value), place(played)));
        }
        Ok(())
    }

    fn stop_at(&mut self, flaw: &Error) -> bool {
        let number = self.record.game.turns().len() + 1;
        self.record.warnings.push(format!("{flaw}; move {number} and all after it are left out"));
        false
    }

    fn warn(&mut self, warning: String) {
        if self.record.warnings.len() < MAX_WARNINGS {
            self.record.warnings.push(warning);
        }
    }
}

/// A move, and a remark if it had to be guessed.
pub(super) fn parse_move(
    size: Size,
    value: &str,
) -> Result<(Move, Option<&'static str>), &'static str> {
    if value.trim().is_empty() || value.trim().eq_ignore_ascii_case("pass") {
        return Ok((Move::Pass, None));
    }
    let (column, row) = values::coordinates(value).ok_or("not a move")?;
    match size.point(column, row) {
        Some(point) => Ok((Move::Play(point), None)),
        None if (column, row) == (19, 19) => Ok((Move::Pass, None)),
        None if (column, row) == (size.width(), size.height()) => {
            Ok((Move::Pass, Some("is off the board and is read as a pass")))
        }
        None => Err("the point is off the board"),
    }
}
