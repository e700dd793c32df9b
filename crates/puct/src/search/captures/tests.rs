use tengen_board::Color::{Black, White};

use super::*;

/// What becomes of the opinion that White leads by 28 points and owns the stones that `is_whites`
/// says. Returns Black's value and the urgent moves.
fn corrected(
    board: &Board,
    to_move: Color,
    is_whites: impl Fn(Chain) -> bool,
) -> (Value, Vec<String>) {
    let mut ownership = PointMap::new(1.0);
    for chain in board.chains().filter(|&chain| is_whites(chain)) {
        chain.stones().for_each(|stone| ownership[stone] = -1.0);
    }
    let mut value = Value { black_win_rate: 0.08, black_lead: -28.0, lead_variance: 100.0 };
    let mut reader = CaptureReader::default();
    let targets = reader.targets(board, &ownership);
    reader.correct(&targets, (board, to_move), &mut value, &mut ownership);
    let urgent = reader.urgent.iter().flat_map(|it| it.moves.iter());
    (value, urgent.map(|&point| board.size().vertex(point).to_string()).collect())
}

#[test]
fn a_short_search_spends_fewer_nodes_on_finding_targets() {
    let nodes = |milliseconds: Option<u64>| {
        let (mut reader, board) = (CaptureReader::default(), ring([". . .", ". . ."]));
        reader.begin(milliseconds.map(Duration::from_millis));
        reader.targets(&board, &PointMap::new(-1.0));
        reader.reader.nodes()
    };
    assert!(nodes(Some(10)) < nodes(None), "{:?}", [Some(10), None].map(nodes));
    assert_eq!(nodes(Some(3000)), nodes(None));
}

#[test]
fn a_short_search_reads_a_race_again_only_after_a_much_shorter_one() {
    let (mut reader, board) = (CaptureReader::default(), ring([". . .", ". . ."]));
    let is_known = [100, 120, 600, 3000, 3000].map(|milliseconds| {
        reader.begin(Some(Duration::from_millis(milliseconds)));
        let is_known = !reader.known.is_empty();
        reader.targets(&board, &PointMap::new(-1.0));
        is_known
    });
    assert_eq!(is_known, [false, true, false, false, false]);
}

/// A ring of 22 white stones with three liberties, around a black group with an eye of `inside`.
fn ring(inside: [&str; 2]) -> Board {
    let [upper, lower] = inside;
    let diagram = format!(
        ". . . . . . . . . . . .
         . X X X X X X X X X X .
         . X X X . X X X X X X .
         . X X O O O O O O O X .
         . X X O X X X X X O X .
         . X X O X {upper} X O X .
         . X . O X {lower} X O X .
         . X X O X X X X X O X .
         . X X O O O O O O O X .
         . X X X X X . X X X X .
         . X X X X X X X X X X .
         . . . . . . . . . . . ."
    );
    diagram.parse().unwrap()
}

/// As a network sees a cyclic group: the ring lives, and the group inside it is dead.
fn is_in_the_ring(chain: Chain) -> bool {
    chain.size() < 30
}

#[test]
fn a_ring_that_has_lost_the_race_is_counted_as_lost_whoever_moves() {
    for to_move in Color::BOTH {
        let (value, urgent) = corrected(&ring([". . .", ". . ."]), to_move, is_in_the_ring);
        // Both the ring's 22 stones and the 14 inside it change hands.
        assert_eq!((value.black_lead, urgent.len()), (-28.0 + 2.0 * 36.0, 0));
        assert!(value.black_win_rate > 0.99);
    }
}

#[test]
fn in_an_even_race_each_side_is_shown_the_others_liberties() {
    let board = ring([". . .", "X X X"]);
    let (value, mut urgent) = corrected(&board, Black, is_in_the_ring);
    urgent.sort();
    urgent.dedup();
    // G7 makes two eyes, which wins the race as well.
    assert!(
        urgent == ["C6", "E10", "G3", "G7"] && value.black_lead > 20.0,
        "{urgent:?}, {value:?}"
    );
    let (value, urgent) = corrected(&board, White, is_in_the_ring);
    assert!(urgent.contains(&"G7".into()) && value.black_lead == -28.0, "{urgent:?}, {value:?}");
}

/// Black can take White's three stones, but dies all the same.
#[test]
fn a_nakade_is_not_counted_as_lost() {
    let board: Board = "
        O O O . X O .
        X X X X X O .
        O O O O O O .
        . . . . . . ."
        .parse()
        .unwrap();
    for to_move in Color::BOTH {
        assert_eq!(corrected(&board, to_move, |_| true).0.black_lead, -28.0);
    }
}

#[test]
fn a_small_search_is_urged_only_towards_large_chains() {
    let weights = |is_large| {
        [Some(10), Some(400), None]
            .map(|it| Urgent { moves: Moves::default(), is_large }.weight(it))
    };
    assert_eq!([weights(false), weights(true)], [[0.05, 1.0, 1.0], [1.0; 3]]);
}
