//! The prior with the embedded weights.

use tengen_board::{Color, Move, Size};
use tengen_game::Game;
use tengen_playout::prior::Prior;
use tengen_playout::{Playout, Policy};

#[test]
fn the_prior_sums_to_one_and_does_not_mind_mirrors_or_colours() {
    let mut prior = Prior::new();
    let mut playout = Playout::new(1);
    for (width, height) in [(2, 2), (9, 9), (13, 7), (19, 19), (25, 25)] {
        let (size, turned) = (Size::new(width, height).unwrap(), Size::new(height, width).unwrap());
        let turn = |mv: Move| {
            mv.point().map_or(mv, |p| {
                turned.point(size.row(p), width - 1 - size.column(p)).unwrap().into()
            })
        };
        let (mut game, mut twin) = (Game::new(size), Game::new(turned));
        playout.run(Policy::Tactical, game.board(), Color::Black, &[]);
        for &mv in playout.moves().iter().take(size.area() / 3) {
            twin.force(game.to_move().opponent(), turn(mv)).unwrap();
            game.force(game.to_move(), mv).unwrap();
        }
        let moves = prior.rate(game.board(), game.to_move(), game.turns()).to_vec();
        let twins = prior.rate(twin.board(), game.to_move().opponent(), twin.turns());
        assert!(
            (moves.iter().map(|&(_, probability)| probability).sum::<f32>() - 1.0).abs() < 1e-4
        );
        for (mv, probability) in moves {
            let (_, expected) = twins.iter().find(|(twin, _)| *twin == turn(mv)).unwrap();
            assert!(
                (probability - expected).abs() < 1e-4,
                "{}: {probability} {expected}",
                size.vertex(mv)
            );
        }
    }
}

/// The prior's probability for `vertex` after `moves` on 19x19.
fn probability(moves: &str, vertex: &str) -> f32 {
    let (size, mut game) = (Size::STANDARD, Game::new(Size::STANDARD));
    moves
        .split(' ')
        .for_each(|mv| game.play(game.to_move(), size.parse_vertex(mv).unwrap()).unwrap());
    let mut prior = Prior::new();
    let rated = prior.rate(game.board(), game.to_move(), game.turns());
    rated.iter().find(|(mv, _)| Ok(*mv) == size.parse_vertex(vertex)).unwrap().1
}

/// The features must stay as they were when the weights were fitted. Any change loses these.
#[test]
fn knows_joseki_and_ladders() {
    assert!(probability("Q16 R17 R16 Q17 P16 P17", "O16") > 0.3);
    let [broken, working] = ["Q16", "Q4"].map(|stone| {
        probability(&format!("C4 D4 D5 {stone} E3 D16 D3 E4 F4 E5 E6 F5 G5 F6 F7"), "G6")
    });
    assert!(broken > 0.01 && working < 1e-6, "{broken} {working}");
    assert!(probability("C4 D4 D5 Q4 E3 D16 D3 E4", "F4") > 0.15);
}
