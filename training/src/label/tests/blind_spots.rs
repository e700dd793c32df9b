//! Each of the sources for a network's blind spots makes what its name says.

use std::collections::HashSet;
use std::ops::ControlFlow;
use std::sync::Arc;

use futures_lite::future::block_on;
use rand::SeedableRng;
use rand::rngs::SmallRng;
use tengen_board::{Board, Chain, Color, Move, Point, PointSet, Size};
use tengen_game::{Fate, Game, Rules};
use tengen_life::{Enclosure, Fight, Reader};
use tengen_net::{Kernel, Network, Precision};
use tengen_puct::{BUILTIN, Evaluator, RawEvaluation, Symmetry};

use super::record;
use crate::canvas::Canvas;
use crate::label::curriculum::Source;
use crate::label::line::{Line, Style};
use crate::label::{cyclic, race, snapback, start};

const MOST_NODES: u64 = 20_000;

fn random() -> SmallRng {
    SmallRng::seed_from_u64(1)
}

fn builtin() -> impl FnMut(&Game) -> RawEvaluation {
    let network = Network::read(BUILTIN, Kernel::fastest(), Precision::Fast).unwrap();
    let mut evaluator = Evaluator::new(Arc::new(network));
    move |game| evaluator.evaluate(game, game.to_move(), &[Symmetry::default()]).remove(0)
}

/// The largest chain of a colour that is not pass-alive.
fn unsettled(board: &Board, color: Color) -> Chain<'_> {
    let life = board.unconditional_life();
    let chains = board.chains().filter(|it| it.color() == color && life[it.head()].is_none());
    chains.max_by_key(|chain| chain.size()).unwrap()
}

/// What the reader makes of a chain between pass-alive walls, with its owner to move and with the
/// opponent. It gives up on a long fight.
fn fates(board: &Board, chain: Chain) -> Option<[Fate; 2]> {
    let (life, target): (_, PointSet) = (board.unconditional_life(), chain.stones().collect());
    let walls = board.size().points().filter(|&point| life[point].is_some()).collect();
    let enclosure = Enclosure::up_to(board, &target, &walls);
    if enclosure.empty_points(board) > 9 {
        return None;
    }
    let fight = Fight::group(chain.color(), target, enclosure, &Rules::CHINESE);
    let mut reader = Reader::new(1 << 22);
    let mut watch =
        |nodes| if nodes < MOST_NODES { ControlFlow::Continue(()) } else { ControlFlow::Break(()) };
    let mut fate = |color| block_on(reader.fate(&fight, board, color, &mut watch));
    Some([fate(chain.color())?, fate(chain.color().opponent())?])
}

#[test]
fn the_reader_finds_that_the_sekis_are_sekis() {
    let (mut random, mut read, mut most_stones) = (random(), 0, 0);
    for _ in 0..60 {
        let game = start::seki(&mut random);
        let mut groups = Color::BOTH.map(|color| unsettled(game.board(), color));
        groups.sort_by_key(|chain| chain.size());
        if let Some(fates) = fates(game.board(), groups[1]) {
            assert_eq!(fates, [Fate::Seki; 2], "{game:?}");
            read += 1;
            if groups[0].liberty_count() == 2 && groups[0].size() <= 6 {
                most_stones = most_stones.max(groups[0].size());
            }
        }
    }
    assert!(read >= 20 && most_stones >= 5, "{read} read, {most_stones} stones in an eye");
}

#[test]
fn races_are_won_and_lost_and_some_by_a_single_move() {
    let (mut random, mut seen) = (random(), HashSet::new());
    for _ in 0..150 {
        let game = race::walled_in(Size::STANDARD, &mut random);
        let [black, white] = Color::BOTH.map(|color| unsettled(game.board(), color));
        let touches = black.opponents().any(|chain| chain == white);
        assert!(touches || black.liberties().any(|point| white.touches(point)), "{game:?}");
        seen.extend(fates(game.board(), black));
    }
    let (alive, seki, dead) = (Fate::Alive, Fate::Seki, Fate::Dead);
    for fates in [[alive, alive], [alive, dead], [seki, seki], [dead, dead]] {
        assert!(seen.contains(&fates), "{fates:?} is not among {seen:?}");
    }
}

#[test]
fn a_snapback_gives_one_stone_and_takes_back_more() {
    let (record, mut random, mut gains) = (record(), random(), HashSet::new());
    for side in [9, 19].repeat(40) {
        let (mut game, throw_in) =
            snapback::ready(Size::square(side).unwrap(), &record, &mut random);
        let (attacker, victim) = (game.to_move(), game.to_move().opponent());
        let stones = |game: &Game, color| {
            game.size().points().filter(|&point| game.board().stone(point) == Some(color)).count()
        };
        let (attackers, victims) = (stones(&game, attacker), stones(&game, victim));
        game.play(attacker, throw_in.into()).unwrap();
        let capture = game.board().chain(throw_in).unwrap().last_liberty().unwrap();
        game.play(victim, capture.into()).unwrap();
        assert_eq!((stones(&game, attacker), stones(&game, victim)), (attackers, victims + 1));
        game.play(attacker, throw_in.into()).unwrap();
        assert_eq!(game.board().stone(capture), None, "{game:?}");
        gains.insert(victims - stones(&game, victim));
    }
    assert!(gains.len() >= 6 && gains.iter().all(|&gain| gain >= 2), "{gains:?}");
}

/// The points from which no path, even with diagonal steps, leads past a chain to the edge.
fn encircled_by(size: Size, chain: Chain) -> Vec<Point> {
    let mut outside = PointSet::new();
    let mut next: Vec<_> = size.points().filter(|&it| size.neighbours(it).count() < 4).collect();
    while let Some(point) = next.pop() {
        if size.contains(point) && !chain.contains(point) && outside.insert(point) {
            next.extend(size.surrounding(point));
        }
    }
    size.points().filter(|&point| !outside.contains(point) && !chain.contains(point)).collect()
}

#[test]
fn a_cyclic_group_encircles_an_enemy_and_is_short_of_liberties() {
    let (record, mut random, mut comparisons) = (record(), random(), HashSet::new());
    for _ in 0..100 {
        let (game, stone) = cyclic::encircling(Size::STANDARD, &record, &mut random);
        let (board, ring) = (game.board(), game.board().chain(stone).unwrap());
        let inside = encircled_by(game.size(), ring).into_iter().filter_map(|it| board.chain(it));
        let prey = inside.max_by_key(|chain| chain.size()).expect("it encircles stones");
        assert!(prey.color() != ring.color() && ring.liberty_count() <= 13, "{game:?}");
        let life = board.unconditional_life();
        assert!(life[stone] != Some(ring.color()) && life[prey.head()].is_none(), "{game:?}");
        comparisons.insert(ring.liberty_count().cmp(&prey.liberty_count()));
    }
    assert_eq!(comparisons.len(), 3, "the ring is behind, level and ahead");
}

#[test]
fn a_mirror_game_stays_symmetrical_with_either_side_copying() {
    let (records, mut random, mut opinion) = ([record()], random(), builtin());
    let mut copiers = HashSet::new();
    for _ in 0..12 {
        let mut line = Source::Mirror.line(Canvas::Small, &records, &mut random);
        let (size, first) = (line.game.size(), line.game.turns().len());
        copiers.insert(line.game.to_move().opponent());
        while line.advance(&opinion(&line.game), &mut random) {}
        let mut game = Game::new(size);
        game.set_rules(line.game.rules());
        for (number, turn) in line.game.turns().iter().enumerate() {
            if number > first
                && (number - first) % 2 == 1
                && let Move::Play(last) = line.game.turns()[number - 1].mv
            {
                let index = size.points().position(|point| point == last).unwrap();
                let opposite = size.points().nth(size.area() - 1 - index).unwrap().into();
                assert!(turn.mv == opposite || !game.is_legal(turn.color, opposite), "{game:?}");
            }
            game.play(turn.color, turn.mv).unwrap();
        }
        assert!(game.turns().len() >= 12);
    }
    assert_eq!(copiers.len(), 2);
}

#[test]
fn a_kyu_player_loses_to_a_strong_one_and_by_less_than_a_random_one() {
    let (mut random, mut opinion) = (random(), builtin());
    let mut mean_loss = |style: &dyn Fn(&mut SmallRng) -> Style| {
        let mut loss = 0.0;
        for _ in 0..12 {
            let style = Style { black_only: true, ..style(&mut random) };
            let mut line = Line::new(Game::new(Size::square(9).unwrap()), 24, style, &mut random);
            while line.advance(&opinion(&line.game), &mut random) {}
            line.game.set_komi(7.0).unwrap();
            loss -= line.game.to_move().sign() * opinion(&line.game).lead / 12.0;
        }
        loss
    };
    let strong = mean_loss(&|_| Style::STRONG);
    let kyu = mean_loss(&Style::kyu);
    let aimless = mean_loss(&|_| Style { temperature: 1000.0, ..Style::STRONG });
    assert!(strong + 5.0 < kyu && kyu + 5.0 < aimless, "{strong}, {kyu}, {aimless}");
}
