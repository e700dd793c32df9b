//! The verdict on generated groups and sekis, whose status is known.

use std::collections::{BTreeSet, HashMap};

use tengen_board::Color::{self, Black};
use tengen_board::Point;
use tengen_game::{Fate, Game};

use super::Status;
use super::tests::{builtin_network, verdict_with};
use crate::Deadline;
use crate::positions::{Seki, endings, sekis};

#[test]
fn enclosed_groups_get_the_status_that_reading_gives() {
    let mut seen = HashMap::new();
    for ((game, stone, fate), number) in endings(1).zip(0..400) {
        let network = (number % 8 == 0).then(builtin_network);
        let verdict = verdict_with(network, &game);
        let expected = match fate {
            Fate::Alive => Status::Alive,
            Fate::Seki => Status::Seki,
            _ => Status::Dead,
        };
        assert_eq!(verdict.status(stone), Some(expected), "{game:?}");
        let is_inside = |&point: &Point| {
            game.board().chain(point).is_some_and(|it| it.color() == Black && it.size() < 20)
        };
        for inner in game.size().points().filter(is_inside) {
            let status = verdict.status(inner);
            assert!(fate != Fate::Dead || status == Some(Status::Alive), "{game:?}");
            assert!(fate != Fate::Alive || status == Some(Status::Dead), "{game:?}");
        }
        *seen.entry(fate).or_insert(0) += 1;
    }
    assert!(seen.len() == 3 && seen.values().all(|&count| count >= 20), "{seen:?}");
}

#[test]
fn open_dame_around_a_living_group_do_not_kill_it() {
    let living = endings(3).filter(|(.., fate)| *fate >= Fate::Seki);
    for ((game, stone, _), number) in living.zip(0..80) {
        let (size, mut board) = (game.size(), game.board().clone());
        let group = game.board().chain(stone).unwrap();
        let wall = game.board().chain(size.point(0, 5).unwrap()).unwrap();
        for point in wall.stones().filter(|&point| group.touches(point) && size.column(point) > 0) {
            board.set_stone(point, None);
        }
        let game = Game::from_board(&board).unwrap();
        let verdict = verdict_with((number % 2 == 0).then(builtin_network), &game);
        assert_ne!(verdict.status(stone), Some(Status::Dead), "{game:?}");
    }
}

#[test]
fn a_seki_is_counted_whatever_its_eye_and_its_dame() {
    let mut dame = BTreeSet::new();
    for (number, seki) in sekis(1).take(120).enumerate() {
        let Seki { game, stones, .. } = &seki;
        let verdict = verdict_with((number % 3 > 0).then(builtin_network), game);
        for point in game.size().points().filter(|&point| game.board().stone(point).is_some()) {
            let status = if stones.contains(&point) { Status::Seki } else { Status::Alive };
            assert_eq!(verdict.status(point), Some(status), "{game:?}");
        }
        assert_eq!(verdict.count().lead(Color::Black), seki.lead, "{game:?}");
        for (&point, color) in
            seki.shared.iter().flat_map(|it| Color::BOTH.map(|color| (it, color)))
        {
            assert!(verdict.assessment.gives_up(color, point, &Deadline::never()), "{game:?}");
        }
        dame.insert(seki.dame);
    }
    assert!(dame.len() > 20 && dame.contains(&0) && dame.last() > Some(&40), "{dame:?}");
}
