use tengen_board::Board;

use super::*;

fn choose(session: &mut LessonSession, vertex: &str) {
    session.handle(Command::Choose { vertex: Vertex(vertex.into()) });
}

/// A beginner who captures, saves their stones, and otherwise takes liberties from the weakest chain.
fn careful_move(game: &Game) -> Point {
    let board = game.board();
    let merit = |&point: &Point| {
        let least = |color| board.adjacent_chains(point, color).map(|it| it.liberty_count()).min();
        let liberties = board.liberties_after::<3>(Color::Black, point).len();
        let pressure = least(Color::White).map(std::cmp::Reverse);
        (
            board.captures(Color::Black, point),
            least(Color::Black) == Some(1),
            liberties > 1,
            pressure,
            liberties,
        )
    };
    game.size()
        .points()
        .filter(|&it| game.is_legal(Color::Black, it.into()))
        .max_by_key(merit)
        .unwrap()
}

fn capture_go(seed: u64, player: impl Fn(&Game) -> Point) -> Status {
    let mut session = LessonSession::at(LESSONS.len() - 1, 0, seed);
    for _ in 0..49 {
        let vertex = Vertex::new(session.game.size(), player(&session.game));
        session.handle(Command::Choose { vertex });
        if let Some(end) = session.end {
            return end;
        }
    }
    panic!("the game has no end: {:?}", session.game)
}

#[test]
fn every_step_can_be_done_under_the_rules_and_not_by_a_wrong_try() {
    for lesson in &LESSONS[..LESSONS.len() - 1] {
        let mut session = LessonSession::named(lesson.name).unwrap();
        for step in lesson.steps {
            let clicks: Vec<_> = match step.task {
                Task::Find(points) => points.split(' ').collect(),
                Task::Line(line) => line.split(' ').step_by(2).collect(),
                _ => vec!["C3"],
            };
            for click in clicks {
                let before = session.state();
                choose(&mut session, if click == "pass" { "A5" } else { "pass" });
                session.handle(Command::Next);
                let after = session.state();
                assert_eq!((after.position, after.step), (before.position, before.step));
                assert_eq!(after.response.as_deref(), Some(step.hint));
                assert_eq!(session.finished(), None);
                choose(&mut session, click.trim_start_matches('!').split('/').next().unwrap());
            }
            assert_eq!(session.state().response.as_deref(), Some(step.praise), "{}", step.text);
            session.handle(Command::Next);
        }
        assert_eq!(session.finished(), Some(lesson.name));
    }
}

#[test]
fn the_points_to_find_are_what_the_rules_say() {
    let found = |lesson: usize, step: usize| {
        let session = LessonSession::at(lesson, step, 0);
        let Task::Find(points) = session.present().task else { panic!() };
        let mut points: Vec<_> = session.moves(points).iter().filter_map(|it| it.point()).collect();
        points.sort_unstable();
        (session.game.board().clone(), points)
    };
    for step in 1..4 {
        let (board, points) = found(0, step);
        let chain = board.chains().find(|it| it.color() == Color::Black).unwrap();
        let mut liberties: Vec<_> = chain.liberties().collect();
        liberties.sort_unstable();
        assert_eq!(points, liberties);
    }
    for (step, color) in [(1, Color::Black), (2, Color::White)] {
        let (board, points): (Board, _) = found(5, step);
        let size = board.size();
        let touches = |part: &[Point], color: Color| {
            part.iter().any(|&it| board.neighbourhood(it).touches(color.into()))
        };
        let parts = tengen_game::regions(size, |it| board.stone(it).is_none()).into_iter();
        let mut territory: Vec<_> =
            parts.filter(|it| !touches(it, color.opponent())).flatten().collect();
        territory.sort_unstable();
        assert_eq!(points, territory);
    }
}

#[test]
fn no_term_is_used_before_the_step_that_shows_it() {
    // Each has its lesson and step, counted from 1.
    let terms = [
        ("libert", 1, 2),
        ("chain", 1, 4),
        ("captur", 2, 1),
        ("prisoner", 2, 1),
        ("atari", 2, 3),
        ("ko", 3, 1),
        ("eye", 4, 1),
        ("alive", 4, 2),
        ("dead", 4, 4),
        ("territory", 5, 1),
        ("pass", 5, 2),
        ("komi", 6, 3),
        ("handicap", 7, 1),
    ];
    let steps = LESSONS.iter().zip(1..).flat_map(|(it, lesson)| {
        it.steps.iter().zip(1..).map(move |(step, number)| (lesson, number, step))
    });
    let first_use = |term: &str| {
        let uses = |step: &Step| {
            let words = [step.text, step.hint, step.praise].join(" ").to_lowercase();
            words.split(|c: char| !c.is_alphabetic()).any(|word| word.starts_with(term))
        };
        steps.clone().find(|(_, _, step)| uses(step)).map(|(lesson, number, _)| (lesson, number))
    };
    for (term, lesson, step) in terms {
        assert_eq!(first_use(term), Some((lesson, step)), "{term}");
    }
    for jargon in ["group", "sente", "seki", "dame", "ladder", "kill", "suicide"] {
        assert_eq!(first_use(jargon), None, "{jargon}");
    }
}

#[test]
fn capture_go_is_won_by_care_and_lost_without() {
    let wins = |player: fn(&Game) -> Point| {
        (0..20).filter(|&seed| capture_go(seed, player) == Status::Done).count()
    };
    let careless = |game: &Game| {
        let size = game.size();
        let points = (0..49).map(|n| size.points().nth((n * 19 + 24) % 49).unwrap());
        points.into_iter().find(|&it| game.is_legal(Color::Black, it.into())).unwrap()
    };
    let (careful, careless) = (wins(careful_move), wins(careless));
    assert!(careful >= 14 && careless <= 6, "{careful} {careless}");
}
