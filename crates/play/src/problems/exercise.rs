//! A problem as a file has it.

use tengen_board::{Color, Move, Point, Size};
use tengen_engine::Problem;
use tengen_game::Game;
use tengen_game::sgf::{self, Collection, NodeId, Record, Tree};

use crate::Error;

const MARKS: [&str; 4] = ["MA", "TR", "SQ", "CR"];
const TO_PLAY: [(Color, [&str; 6]); 2] = [
    (Color::Black, ["black to ", "black first", "黑先", "黒先", "黒番", "흑선"]),
    (Color::White, ["white to ", "white first", "白先", "白先", "白番", "백선"]),
];
const RIGHT: [&str; 5] = ["right", "correct", "正解", "정해", "정답"];
const WRONG: [&str; 6] = ["wrong", "incorrect", "not correct", "fail", "失敗", "失败"];

/// What the user says of every problem, in place of what the file does.
#[derive(Clone, Debug, Default)]
pub struct Overrides {
    /// Vertices.
    pub target: Vec<String>,
    /// Two corners, as in `A19:H13`.
    pub region: Option<String>,
    pub to_move: Option<Color>,
    /// The position after so many moves of the main line.
    pub after_moves: Option<usize>,
}

pub struct Exercise {
    pub problem: Problem,
    /// The first moves that the file gives as right.
    pub(crate) answers: Vec<Move>,
    pub(crate) comment: Option<String>,
    /// What was repaired or assumed.
    pub warnings: Vec<String>,
    /// Whether the file looks like a problem rather than a game.
    pub is_set_as_one: bool,
}

/// The problems in a file. There is at least one item. `usual` supplies the rules that it leaves out.
pub fn exercises_in<'a>(
    bytes: &'a [u8],
    usual: &'a Game,
    overrides: &'a Overrides,
) -> impl Iterator<Item = Result<Exercise, Error>> + 'a {
    let mut trees = Collection::new(bytes);
    let first = trees.next().unwrap_or(Err(sgf::Error::NoGame));
    let trees = [first].into_iter().chain(trees).flat_map(|tree| match tree {
        Ok(tree) => split(tree).into_iter().map(Ok).collect(),
        Err(error) => vec![Err(error)],
    });
    trees.map(|tree| Exercise::new(&tree?, usual, overrides))
}

fn has_stones(tree: &Tree, id: NodeId) -> bool {
    tree[id].get("AB").or(tree[id].get("AW")).is_some()
}

fn move_of(tree: &Tree, id: NodeId) -> Option<(Color, String)> {
    Color::BOTH
        .into_iter()
        .find_map(|color| Some((color, tree[id].get(sgf::letter(color))?.into_owned())))
}

/// Some collections are one tree, with each problem set up in a variation of an empty root.
fn split(tree: Tree) -> Vec<Tree> {
    let branches: Vec<_> = tree.children(Tree::ROOT).filter(|&id| has_stones(&tree, id)).collect();
    if has_stones(&tree, Tree::ROOT) || branches.len() < 2 {
        return vec![tree];
    }
    let copy = |branch| {
        let mut copy = Tree::new();
        for name in ["SZ", "RU"] {
            tree[Tree::ROOT]
                .get(name)
                .into_iter()
                .for_each(|value| copy[Tree::ROOT].add(name, value));
        }
        let mut pending = vec![(branch, copy.add_child(Tree::ROOT))];
        while let Some((from, to)) = pending.pop() {
            tree[from].properties().for_each(|(name, value)| copy[to].add(name, value));
            pending.extend(tree.children(from).map(|child| (child, copy.add_child(to))));
        }
        copy
    };
    branches.into_iter().map(copy).collect()
}

impl Exercise {
    fn new(tree: &Tree, usual: &Game, overrides: &Overrides) -> Result<Self, Error> {
        // The nodes that show the position. A record without set-up stones asks about its last one.
        let opening = || tree.main_line().take_while(|&id| move_of(tree, id).is_none());
        let is_set_up = opening().any(|id| tree[id].get("AW").is_some())
            || tree.main_line().all(|id| move_of(tree, id).is_none());
        let moves = overrides.after_moves.or(is_set_up.then_some(0));
        let Record { mut game, mut warnings, .. } =
            Record::from_tree_with(tree, usual, moves.map(|moves| moves.saturating_add(1)))?;
        let played = game.turns().len();
        if let Some(moves) = moves.filter(|&moves| moves > played) {
            return Err(Error::Override(format!(
                "there is no move {moves}: the game has {played}"
            )));
        }
        let nodes: Vec<_> = match played.checked_sub(1) {
            None => opening().collect(),
            Some(index) => tree
                .main_line()
                .filter(|&id| move_of(tree, id).is_some())
                .nth(index)
                .into_iter()
                .collect(),
        };
        let last = nodes.last().copied().unwrap_or(Tree::ROOT);
        let texts = |name| nodes.iter().filter_map(move |&id| tree[id].get(name));

        let first_move =
            tree.children(last).find_map(|id| move_of(tree, id)).map(|(color, _)| color);
        let said = texts("C").chain(texts("GN")).chain(texts("N")).find_map(|text| side_in(&text));
        let own_side = match played {
            0 => texts("PL")
                .next_back()
                .map(|text| {
                    if matches!(text.trim(), "W" | "w" | "2") { Color::White } else { Color::Black }
                })
                .or(first_move)
                .or(said),
            _ => Some(game.to_move()),
        };
        if overrides.to_move.or(own_side).is_none() {
            warnings.push("nothing says who moves first, so Black does".into());
        }
        game.set_to_move(overrides.to_move.or(own_side).unwrap_or(Color::Black));

        let size = game.size();
        let marked = marked_points(tree, &nodes, &game);
        let target = overrides
            .target
            .iter()
            .map(|text| point(size, "--target", text))
            .collect::<Result<Vec<_>, _>>()?;
        let region = overrides.region.as_ref().map(|text| region(size, text)).transpose()?;
        let problem = Problem::new(
            &game,
            if target.is_empty() { &marked } else { &target },
            &region.unwrap_or_default(),
        )?;

        let is_a_game =
            ["RE", "HA"].iter().any(|name| {
                tree[Tree::ROOT].get(name).is_some_and(|it| !matches!(it.trim(), "" | "0"))
            }) || tree[Tree::ROOT].get("AP").is_some_and(|name| name.starts_with("Tengen:"))
                && marked.is_empty();
        let is_local = 2 * game.board().empty_points().len() > size.area()
            && problem.is_closed()
            && 2 * problem.region().len() < size.area() - problem.region().len();
        let is_branched = tree.children(last).nth(1).is_some();
        Ok(Self {
            answers: if played == 0 { answers(tree, last, &game) } else { Vec::new() },
            comment: texts("C").next().map(|text| {
                text.lines()
                    .next()
                    .unwrap_or_default()
                    .chars()
                    .filter(|c| !c.is_control())
                    .collect()
            }),
            is_set_as_one: played == 0
                && !is_a_game
                && (!marked.is_empty() || said.is_some() || is_branched || is_local),
            problem,
            warnings,
        })
    }
}

/// The side to move, if a text such as `Black to live` names it.
fn side_in(text: &str) -> Option<Color> {
    let text = text.to_lowercase();
    let found = TO_PLAY.iter().flat_map(|(color, words)| {
        words.iter().filter_map(|word| Some((text.find(word)?, *color)))
    });
    found.min_by_key(|&(at, _)| at).map(|(_, color)| color)
}

/// The points of the first kind of mark that lies on one colour's stones alone, or else of any.
fn marked_points(tree: &Tree, nodes: &[NodeId], game: &Game) -> Vec<Point> {
    // Some programs mark the last move.
    let last = game.turns().last().map(|turn| turn.mv);
    let of_kind = |name: &str| -> Vec<Point> {
        let values = nodes.iter().flat_map(|&id| tree[id].values(name));
        let points = values.flat_map(|value| sgf::points(game.size(), &value).unwrap_or_default());
        points.filter(|&point| name != "CR" || last != Some(point.into())).collect()
    };
    let kinds: Vec<_> =
        MARKS.into_iter().map(of_kind).filter(|points| !points.is_empty()).collect();
    let stone = |point| game.board().stone(point);
    let is_a_target = |points: &&Vec<Point>| {
        points.iter().all(|&p| stone(p).is_some() && stone(p) == stone(points[0]))
    };
    kinds.iter().find(is_a_target).or(kinds.first()).cloned().unwrap_or_default()
}

/// The first moves of the lines that are called right. If none is, the first that is not wrong.
fn answers(tree: &Tree, question: NodeId, game: &Game) -> Vec<Move> {
    let says = |id: NodeId, words: &[&str]| {
        let texts = ["C", "N"].into_iter().filter_map(|name| tree[id].get(name));
        texts
            .map(|text| text.trim().to_lowercase())
            .any(|text| words.iter().any(|word| text.starts_with(word)))
            || (words == RIGHT && tree[id].get("C").is_some_and(|text| text.contains("RIGHT")))
    };
    let leads_to_right = |&first: &NodeId| {
        let mut pending = vec![first];
        std::iter::from_fn(|| pending.pop().inspect(|&id| pending.extend(tree.children(id))))
            .any(|id| says(id, &RIGHT))
            || tree[first].get("TE").is_some()
    };
    let is_wrong =
        |&id: &NodeId| says(id, &WRONG) || tree[id].get("BM").or(tree[id].get("WV")).is_some();
    let firsts = || {
        tree.children(question).filter(|&id| {
            !is_wrong(&id) && move_of(tree, id).is_some_and(|(color, _)| color == game.to_move())
        })
    };
    let mut right: Vec<_> = firsts().filter(leads_to_right).collect();
    right.extend(firsts().next().filter(|_| right.is_empty()));
    let as_move = |id| {
        let points = sgf::points(game.size(), &move_of(tree, id)?.1).unwrap_or_default();
        Some(points.first().map_or(Move::Pass, |&point| point.into()))
    };
    right.into_iter().filter_map(as_move).collect()
}

fn point(size: Size, option: &str, text: &str) -> Result<Point, Error> {
    let point = size.parse_vertex(text.trim()).ok().and_then(Move::point);
    point.ok_or_else(|| {
        Error::Override(format!("{option}: \"{text}\" is not a point of this {size} board"))
    })
}

fn region(size: Size, text: &str) -> Result<Vec<Point>, Error> {
    let wrong = || {
        Error::Override(format!("--region: expected two corners such as A19:H13, not \"{text}\""))
    };
    let (from, to) = text.split_once(':').ok_or_else(wrong)?;
    let [from, to] = [point(size, "--region", from)?, point(size, "--region", to)?]
        .map(|corner| sgf::spell(size, corner.into()));
    sgf::points(size, &format!("{from}:{to}")).ok_or_else(wrong)
}
