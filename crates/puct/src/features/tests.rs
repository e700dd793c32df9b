use tengen_board::Color::{self, Black, White};
use tengen_game::Rules;

use super::*;

fn game(diagram: &str, rules: Rules) -> Game {
    let mut game = Game::from_board(&diagram.parse().unwrap()).unwrap();
    game.set_rules(rules);
    game
}

fn empty(side: usize, rules: Rules) -> Game {
    let mut game = Game::new(Size::square(side).unwrap());
    game.set_rules(rules);
    game
}

/// Plays alternately, Black first.
fn play(game: &mut Game, moves: &str) {
    for (vertex, color) in moves.split(' ').zip(Color::BOTH.into_iter().cycle()) {
        game.play(color, game.size().parse_vertex(vertex).unwrap()).unwrap();
    }
}

fn encode_below(root: &Game, position: &GameState, purpose: Purpose) -> Input {
    let (cheap, mut input) = (CheapFeatures::of(position, purpose), Input::default());
    Encoder::default().encode(
        &RecentBoards::of(root),
        position,
        &cheap,
        Symmetry::new(0),
        &mut input,
    );
    input
}

fn encode(game: &Game, to_move: Color) -> Input {
    encode_below(game, &GameState::new(game, to_move), Purpose::Raw)
}

/// The vertices of a plane, row by row from the top left.
fn plane(game: &Game, to_move: Color, plane: usize) -> String {
    let points = game.size().points().zip(encode(game, to_move).planes);
    let points = points.filter(|(_, features)| features >> plane & 1 == 1);
    let vertices: Vec<_> = points.map(|(p, _)| game.size().vertex(p).to_string()).collect();
    vertices.join(" ")
}

#[test]
fn stones_liberties_moves_and_the_ko_ban() {
    let mut game = empty(5, Rules::CHINESE);
    play(&mut game, "B3 C3 C2 D2 C4 D4 A1 E3 D3");
    assert_eq!(plane(&game, White, STONES), "D4 E3 D2");
    assert_eq!(plane(&game, White, LIBERTIES), "D3");
    assert_eq!(plane(&game, White, KO_BAN), "C3");
    let moves: Vec<_> = (0..5).map(|age| plane(&game, White, MOVES + age)).collect();
    assert_eq!(moves, ["D3", "E3", "A1", "D4", "C4"]);
    // Out of turn there is no history to show.
    assert_eq!(plane(&game, Black, MOVES), "");
}

#[test]
fn a_ladder_works_until_it_is_broken() {
    let mut game = game(
        ". . . . . . . . .
         . . . . . . . . .
         . . . . . . . . .
         . . . . . . . . .
         . . . . . . . . .
         . . . . . . . . .
         . X O . . . . . .
         . . X X . . . . .
         . . . . . . . . .",
        Rules::CHINESE,
    );
    assert_eq!(plane(&game, Black, LADDERED), "C3");
    assert_eq!(plane(&game, Black, LADDER_ATARIS), "C4");
    assert_eq!(plane(&game, White, LADDER_ATARIS), "");
    game.play(White, game.size().parse_vertex("G7").unwrap()).unwrap();
    assert_eq!(plane(&game, Black, LADDERED), "");
    assert_eq!(plane(&game, Black, LADDERED + 1), "C3");
}

#[test]
fn area_takes_in_pass_dead_stones_and_is_absent_under_territory_rules() {
    let diagram = "O . X . X . O .
                   X X X X X . O O";
    assert_eq!(plane(&game(diagram, Rules::CHINESE), White, AREA), "G2 H2 G1 H1");
    let black = "A2 B2 C2 D2 E2 A1 B1 C1 D1 E1";
    assert_eq!(plane(&game(diagram, Rules::CHINESE), Black, AREA), black);
    assert_eq!(plane(&game(diagram, Rules::JAPANESE), Black, AREA), "");
    // With a tax, a group beside neutral points keeps its stones alone.
    let taxed = game(diagram, "stone-scoring".parse().unwrap());
    assert_eq!(plane(&taxed, White, AREA), "G2 G1 H1");
}

#[test]
fn komi_is_the_movers_and_counts_stones_under_territory_rules() {
    let mut game = empty(9, Rules::CHINESE);
    game.set_komi(7.5).unwrap();
    play(&mut game, "E5");
    let komi = |game: &Game, color| [5, 18].map(|index| encode(game, color).globals[index]);
    assert_eq!(komi(&game, White), [7.5 / 20.0, 0.5]);
    assert_eq!(komi(&game, Black), [-7.5 / 20.0, -0.5]);
    game.set_rules(Rules::JAPANESE);
    assert_eq!(komi(&game, White), [8.5 / 20.0, 0.0]);
    game.set_komi(1e30).unwrap();
    assert_eq!(komi(&game, White)[0], 101.0 / 20.0);
}

#[test]
fn a_pass_is_shown_only_where_a_second_would_really_end_the_game() {
    let shown = |rules: &str, purpose| {
        let mut game = empty(9, rules.parse().unwrap());
        play(&mut game, "E5 pass");
        let input = encode_below(&game, &GameState::new(&game, Black), purpose);
        [input.globals[0], input.globals[14]]
    };
    assert_eq!(shown("tromp-taylor", Purpose::Raw), [1.0, 1.0]);
    assert_eq!(shown("tromp-taylor", Purpose::Search), [0.0, 0.0]);
    assert_eq!(shown("chinese", Purpose::Raw), [0.0, 0.0]);
    assert_eq!(shown("japanese", Purpose::Search), [1.0, 1.0]);
}

#[test]
fn history_stops_at_a_pass_that_ended_the_game() {
    let history = |moves| {
        let mut game = empty(2, Rules::JAPANESE);
        play(&mut game, moves);
        CheapFeatures::of(&GameState::new(&game, game.to_move()), Purpose::Raw).history
    };
    assert_eq!(history("A2 B2 pass B1 pass"), 5);
    assert_eq!(history("A2 B2 pass pass A1"), 2);
    // Black passes for the second time with A2 and B2 on the board.
    assert_eq!(history("A2 B2 pass B1 pass A1 A2 B2 pass"), 1);
}

#[test]
fn a_position_below_the_root_looks_as_it_would_at_the_root() {
    let moves: Vec<_> = "A2 A1 B2 B1 C2 D1 C1 D2 A1 E5 D5 E4".split(' ').collect();
    for split in 1..moves.len() {
        let mut root = empty(5, Rules::CHINESE);
        play(&mut root, &moves[..split].join(" "));
        let (mut game, mut position) = (root.clone(), GameState::new(&root, root.to_move()));
        for vertex in &moves[split..] {
            let mv = game.size().parse_vertex(vertex).unwrap();
            game.play(game.to_move(), mv).unwrap();
            position.play(mv);
            let below = encode_below(&root, &position, Purpose::Raw);
            let direct = encode(&game, game.to_move());
            assert_eq!((below.planes, below.globals), (direct.planes, direct.globals));
        }
    }
}

#[test]
fn transpositions_share_a_key_and_other_komis_do_not() {
    let key = |moves, komi| {
        let mut game = empty(9, Rules::CHINESE);
        game.set_komi(komi).unwrap();
        play(&mut game, moves);
        let position = GameState::new(&game, White);
        CheapFeatures::of(&position, Purpose::Search).key(&position)
    };
    assert_eq!(key("C3 E5 G7", 7.0), key("G7 E5 C3", 7.0));
    assert_ne!(key("C3 E5 G7", 7.0), key("C3 E5 G7", 7.5));
    assert_ne!(key("C3 E5 G7", 7.0), key("C3 E5 G6", 7.0));
}
