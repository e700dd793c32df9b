//! The marks and labels that a record puts on the board.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};
use tengen_board::{Point, Size};
use tengen_game::sgf::{self, Node};

use crate::wire::Vertex;

/// No more of a label can be read on a stone.
const LONGEST_LABEL_SHOWN: usize = 8;
const SHAPES: [(&str, Symbol); 4] = [
    ("TR", Symbol::Triangle),
    ("SQ", Symbol::Square),
    ("CR", Symbol::Circle),
    ("MA", Symbol::Cross),
];

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Mark {
    pub vertex: Vertex,
    pub symbol: Symbol,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(tag = "type", rename_all = "snake_case")]
pub enum Symbol {
    Triangle,
    Square,
    Circle,
    Cross,
    Label { text: String },
}

/// One mark for each point that has any. A label hides a shape.
pub(crate) fn marks_in(node: &Node, size: Size) -> Vec<Mark> {
    let mut symbols = BTreeMap::new();
    for (name, symbol) in &SHAPES {
        let points = node.values(name).filter_map(|value| sgf::points(size, &value)).flatten();
        symbols.extend(points.map(|point| (point, symbol.clone())));
    }
    for value in node.values("LB") {
        if let Some((point, text)) = label(size, &value) {
            let text = text.chars().take(LONGEST_LABEL_SHOWN).collect();
            symbols.insert(point, Symbol::Label { text });
        }
    }
    let mark = |(point, symbol)| Mark { vertex: Vertex::new(size, point), symbol };
    symbols.into_iter().map(mark).collect()
}

/// Takes every mark off `point`, and puts `symbol` there.
pub(crate) fn set_mark(node: &mut Node, size: Size, point: Point, symbol: Option<&Symbol>) {
    let place = sgf::spell(size, point.into());
    node.remove_values("LB", |value| label(size, value).is_some_and(|(at, _)| at == point));
    for (name, shape) in &SHAPES {
        remove_point(node, name, size, point);
        if symbol == Some(shape) {
            node.add(name, &place);
        }
    }
    if let Some(Symbol::Label { text }) = symbol {
        node.add("LB", format_args!("{place}:{text}"));
    }
}

/// Takes a point out of a list of points, where it may be part of a rectangle.
pub(crate) fn remove_point(node: &mut Node, name: &str, size: Size, point: Point) {
    let mut others = Vec::new();
    node.remove_values(name, |value| {
        let points = sgf::points(size, value).filter(|points| points.contains(&point));
        others.extend(points.iter().flatten().filter(|&&other| other != point));
        points.is_some()
    });
    for other in others {
        node.add(name, sgf::spell(size, Point::into(other)));
    }
}

fn label(size: Size, value: &str) -> Option<(Point, &str)> {
    let (place, text) = value.split_once(':')?;
    Some((*sgf::points(size, place)?.first()?, text))
}
