//! A game with what a file says about it, and how it is written.

use std::collections::BTreeSet;

use tengen_board::{ByColor, Color, Move};

use super::{Node, Tree, clocks, root, values};
use crate::{Clock, Game, Outcome, game::Setup};

/// A game with its clocks, its result and its particulars: all that an adjournment must keep.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Record {
    /// The game.
    pub game: Game,
    /// The clocks after the last move, if the file has the time control and the time left.
    pub clocks: Option<ByColor<Clock>>,
    /// The result, if the game has one.
    pub result: Option<Outcome>,
    /// Players, date, event and the like, as SGF properties: `("PB", "Go Seigen")`.
    pub info: Vec<(String, String)>,
    /// What was corrected or passed over while reading.
    pub warnings: Vec<String>,
}

impl Record {
    /// A record of nothing but the game.
    pub fn new(game: Game) -> Self {
        Self { game, clocks: None, result: None, info: Vec::new(), warnings: Vec::new() }
    }

    /// The first value of a property in [`info`](Self::info), such as `PB` for Black's name.
    pub fn property(&self, name: &str) -> Option<&str> {
        self.info.iter().find(|(known, _)| known == name).map(|(_, text)| text.as_str())
    }

    /// The record as an FF\[4\] tree.
    pub fn to_tree(&self) -> Tree {
        let game = &self.game;
        let mut tree = Tree::new();
        self.describe(&mut tree[Tree::ROOT]);

        let mut last = Tree::ROOT;
        let mut setups = game.setups().iter().peekable();
        for played in 0..=game.turns().len() {
            if let Some(setup) = setups.next_if(|setup| setup.after_turns == played) {
                // A node may not both move and set up.
                if played > 0 {
                    last = tree.add_child(last);
                }
                write_setup(&mut tree[last], game, setup);
            }
            if let Some(turn) = game.turns().get(played) {
                last = tree.add_child(last);
                tree[last].add(values::letter(turn.color), values::spell(game.size(), turn.mv));
            }
        }

        // Taking back a move that was made out of turn leaves a turn that no move implies.
        let implied = game.turns().last().map_or(Color::Black, |turn| turn.color.opponent());
        if game.to_move() != implied || tree[last].get("PL").is_some() {
            if tree[last].move_count() > 0 {
                last = tree.add_child(last);
            }
            tree[last].set("PL", values::letter(game.to_move()));
        }
        if let Some(clocks) = &self.clocks {
            clocks::write_time_left(&mut tree[last], clocks);
        }
        // A reader would put the stones of a handicap that has none yet on the star points.
        if game.counted_handicap() >= 2 && root::black_opening(&tree) == (false, 0) {
            tree[Tree::ROOT].remove("HA");
        }
        tree
    }

    /// Reads a file that Tengen wrote, if writing the record back would lose nothing. Gives `None`
    /// if the file now holds more than a record keeps, such as
    /// comments, variations, other games or text.
    pub fn if_lossless(file: &[u8]) -> Option<Self> {
        let tree = Tree::parse(file).ok()?;
        let record = Self::from_tree(&tree).ok()?;
        let names = |tree: &Tree| -> BTreeSet<String> {
            let properties = tree.main_line().flat_map(|node| tree[node].properties());
            properties.map(|(name, _)| name.into()).collect()
        };
        let printable = |text: &[u8]| text.iter().filter(|&&byte| byte > b' ').count();
        let moves = tree.main_line().filter(|&id| tree[id].move_count() > 0);
        let is_all = root::is_ours(&tree)
            && file.trim_ascii_start().starts_with(b"(")
            && printable(file) == printable(tree.to_string().as_bytes())
            && tree.main_line().all(|node| tree.children(node).nth(1).is_none())
            && moves.count() == record.game.turns().len()
            && names(&tree).is_subset(&names(&record.to_tree()));
        is_all.then_some(record)
    }

    fn describe(&self, root: &mut Node) {
        let game = &self.game;
        root.add("FF", 4);
        root.add("GM", 1);
        root.add("CA", "UTF-8");
        root.add("AP", concat!("Tengen:", env!("CARGO_PKG_VERSION")));
        match (game.size().width(), game.size().height()) {
            (width, height) if width == height => root.add("SZ", width),
            (width, height) => root.add("SZ", format_args!("{width}:{height}")),
        }
        let name = game.rules().sgf_name();
        root.add("RU", &name);
        if let Some(exact) = game.rules().name()
            && name.parse() != Ok(game.rules())
        {
            root.add(root::EXACT_RULES, exact);
        }
        root.add("KM", game.komi());
        if game.counted_handicap() > 0 {
            root.add("HA", game.counted_handicap());
        }
        if let Some(clocks) = &self.clocks {
            clocks::write_control(root, clocks.black.control());
        }
        for (name, value) in &self.info {
            root.set(name, value);
        }
        if let Some(result) = self.result {
            root.set("RE", result);
        }
    }
}

fn write_setup(node: &mut Node, game: &Game, setup: &Setup) {
    for &(point, stone) in &setup.stones {
        let name = match stone {
            Some(Color::Black) => "AB",
            Some(Color::White) => "AW",
            None => "AE",
        };
        node.add(name, values::spell(game.size(), Move::Play(point)));
    }
    if let Some(color) = setup.to_move {
        node.add("PL", values::letter(color));
    }
}
