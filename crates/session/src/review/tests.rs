//! The session as a front end in another language sees it: through JSON alone.

use serde_json::{Value, json};
use tengen_board::Size;
use tengen_game::Game;
use tengen_runtime::{Effort, Job, Network, Runtime, SearchSetup, pause, side_by_side};

use super::{Assistant, AssistantPool, Event, ReviewSession};
use crate::Session;

/// Move 1 gives atari, and Black, who could capture at D1, plays A7 instead.
///
/// ```text
/// 7 2 . X . O . .
/// 6 . . X . O . .
/// 5 . X X X O O O
/// 4 . X O O X X O
/// 3 . X O O X X O
/// 2 . X O O X X O
/// 1 . X X 3 X 1 O
///   A B C D E F G
/// ```
const BLUNDER: &str = "(;SZ[7]KM[0.5]CA[Shift_JIS]PW[天元]AB[ca:cc][bc:bg][dc][cg][ed:ff][eg]\
    AW[ea:ec][fc][gc:gg][cd:df]PL[W];W[fg];B[aa]C[Oops];W[dg])";

fn session(threads: usize, visits: u64) -> ReviewSession {
    let setup = SearchSetup {
        seed: Some(1),
        network: Some(Network::builtin()),
        ..SearchSetup::new(Runtime::new(threads, 64).unwrap())
    };
    let effort = Effort { visits: Some(visits), time: None };
    ReviewSession::new(setup, effort, Game::new(Size::STANDARD))
}

/// Also checks that each event can be read back, and then says the same.
fn as_json(events: Vec<Event>) -> Vec<Value> {
    let write = |event: &Event| serde_json::to_string(event).unwrap();
    let texts: Vec<_> = events.iter().map(write).collect();
    for text in &texts {
        assert_eq!(&write(&serde_json::from_str(text).unwrap()), text);
    }
    texts.iter().map(|text| serde_json::from_str(text).unwrap()).collect()
}

fn send(session: &mut ReviewSession, command: Value) -> Vec<Value> {
    as_json(session.handle(serde_json::from_value(command).unwrap()))
}

fn start(session: &mut ReviewSession, sgf: &str) -> Value {
    send(session, json!({ "type": "start", "sgf": sgf })).remove(0)
}

/// The events that follow `started`.
fn review(session: &mut ReviewSession, sgf: &str) -> Vec<Value> {
    assert_eq!(start(session, sgf)["type"], "started");
    as_json(session.finish_work())
}

fn of_type<'a>(events: &'a [Value], name: &'a str) -> impl Iterator<Item = &'a Value> {
    events.iter().filter(move |event| event["type"] == name)
}

#[test]
fn assistants_share_a_review_and_one_that_is_silent_late_or_garbled_holds_up_nothing() {
    let (pool, usual) = (AssistantPool::default(), Game::new(Size::STANDARD));
    pool.set_assistants(4);
    let mut review = session(1, 20).with_pool(pool.clone());
    let mut assistants =
        [(); 2].map(|()| Assistant::new(review.setup.clone(), usual.clone(), Vec::new()));
    start(&mut review, BLUNDER.replace("W[dg]", "W[dg];B[da];W[fa];B[ba]").as_str());
    let (mut events, mut answers, mut late) = (Vec::new(), Vec::new(), None);
    while review.is_busy() {
        events.extend(as_json(review.step()));
        for (number, order) in pool.take_orders() {
            match number {
                0 => {
                    answers.push(assistants[0].obey(&order).unwrap());
                    pool.deliver(0, answers.last().unwrap().clone());
                }
                // It answers each order only when it gets one of the next round.
                1 => late
                    .replace(assistants[1].obey(&order).unwrap())
                    .into_iter()
                    .for_each(|it| pool.deliver(1, it)),
                2 => pool.deliver(2, "{".into()),
                _ => {}
            }
        }
    }
    for found in ["obvious", "rivals"] {
        assert!(answers.iter().any(|it| it.contains(found)), "{found}");
    }
    assert_eq!(of_type(&events, "position").count(), 7);
    let findings = &events.last().unwrap()["review"]["findings"];
    assert_eq!(findings["black"]["worst"][0]["number"], 2, "{}", findings["black"]);
    assert_eq!(findings["moves"][1]["best"], "D1");
    assert!(findings["moves"][1]["cause"]["text"].as_str().unwrap().contains("atari"));
}

#[test]
fn a_review_reports_each_position_and_its_progress_and_ends_with_the_findings() {
    for threads in [1, 3] {
        let events = review(&mut session(threads, 20), BLUNDER);
        let place = |it: &Value| format!("{} {} {}", it["number"], it["is_before"], it["to_move"]);
        let mut places: Vec<_> = of_type(&events, "position").map(place).collect();
        places.sort();
        assert_eq!(places, [r#"1 false "B""#, r#"1 true "W""#, r#"2 false "W""#, r#"3 false "B""#]);

        let shares: Vec<_> = of_type(&events, "progress").map(|it| it["share"].as_f64()).collect();
        assert!(shares.is_sorted_by(|a, b| a < b) && shares.last() == Some(&Some(1.0)));

        let review = &events.last().unwrap()["review"];
        let (findings, diagrams) = (&review["findings"], &review["diagrams"][1]);
        assert_eq!(findings["black"]["worst"][0]["number"], 2);
        assert!(findings["moves"][1]["best"] == "D1" && findings["white"]["name"] == "天元");
        assert!(diagrams["after"]["stones"].as_str().unwrap().starts_with("X.X.O.."));
        assert_eq!(diagrams["after"]["comment"], "Oops");
    }
}

#[test]
fn mistakes_are_told_while_the_review_runs_and_as_it_has_them_in_the_end() {
    let mut session = session(1, 20);
    start(&mut session, &BLUNDER.replace("W[dg]", "W[ga];B[ba];W[fa];B[ab];W[dg]"));
    let mut events = Vec::new();
    while of_type(&events, "mistake").count() == 0 {
        events.extend(as_json(session.step()));
        assert!(session.is_busy());
    }
    events.extend(as_json(session.finish_work()));
    let moves = events.last().unwrap()["review"]["findings"]["moves"].as_array().unwrap();
    let mut told: Vec<_> = of_type(&events, "mistake").collect();
    told.sort_by_key(|it| it["number"].as_u64());
    let mistakes: Vec<_> = moves.iter().filter(|it| it["mistake"] == true).collect();
    assert!(told.len() > 1 && told.len() == mistakes.len());
    for (told, mistake) in told.into_iter().zip(mistakes) {
        for (early, late) in [("number", "number"), ("vertex", "move"), ("best", "best")] {
            assert_eq!(told[early], mistake[late]);
        }
        let [early, late] = [told, mistake].map(|it| it["points_lost"].as_f64().unwrap());
        assert!((early - late).abs() <= 0.05, "{early} {late}");
    }
}

#[test]
fn the_first_pass_may_be_another_evaluators_while_the_network_examines() {
    let positions = |events: &[Value]| of_type(events, "position").cloned().collect::<Vec<_>>();
    let findings = |events: &[Value]| events.last().unwrap()["review"]["findings"].clone();
    let mut without_network = session(1, 40);
    without_network.setup.network = None;
    let by_playouts = review(&mut without_network.with_first_pass_by(None), BLUNDER);
    let by_network = review(&mut session(1, 40), BLUNDER);
    let by_both = review(&mut session(1, 40).with_first_pass_by(None), BLUNDER);
    assert_eq!(positions(&by_both), positions(&by_playouts));
    assert_ne!(positions(&by_both), positions(&by_network));
    let [both, network, playouts] = [by_both, by_network, by_playouts].map(|it| findings(&it));
    assert_eq!(both["black"]["worst"][0]["number"], 2);
    assert_eq!(both["black"]["margin"], network["black"]["margin"]);
    assert_ne!(both["black"]["margin"], playouts["black"]["margin"]);
    assert_ne!(both["moves"][1]["points_lost"], playouts["moves"][1]["points_lost"]);
}

#[test]
fn a_seeded_review_is_the_same_every_time() {
    assert_eq!(review(&mut session(1, 8), BLUNDER), review(&mut session(1, 8), BLUNDER));
}

#[test]
fn a_step_returns_in_the_middle_of_an_endless_search() {
    for threads in [1, 2] {
        let mut session = session(threads, u64::MAX);
        start(&mut session, BLUNDER);
        session.step();
        assert!(session.is_busy());
        assert_eq!(
            send(&mut session, json!({ "type": "cancel" })),
            [json!({ "type": "cancelled" })]
        );
    }
}

#[test]
fn a_cancelled_review_says_no_more_and_the_next_one_is_whole() {
    let mut session = session(1, 8);
    let started = json!({ "type": "started", "width": 7, "height": 7, "moves": 3, "warnings": [] });
    assert_eq!(start(&mut session, BLUNDER), started);
    while of_type(&as_json(session.step()), "position").count() == 0 {}
    assert_eq!(send(&mut session, json!({ "type": "cancel" })), [json!({ "type": "cancelled" })]);
    assert!(!session.is_busy() && session.step().is_empty());
    assert!(send(&mut session, json!({ "type": "cancel" })).is_empty());

    let events = review(&mut session, BLUNDER);
    assert_eq!(of_type(&events, "position").count(), 4);
    assert_eq!(events.last().unwrap()["type"], "finished");
}

#[test]
fn a_start_that_is_refused_leaves_the_running_review_alone() {
    let mut session = session(1, 2);
    start(&mut session, BLUNDER);
    for (sgf, reason) in [
        ("", "no SGF"),
        ("(;SZ[9])", "has no moves"),
        (&format!("(;SZ[5]{})", ";B[]".repeat(5001)), "at most 5000"),
        ("\u{feff}(;SZ[5];B[cc])", "another review is running"),
    ] {
        let event = start(&mut session, sgf);
        assert!(event["type"] == "refused", "{event}");
        assert!(event["reason"].as_str().unwrap().contains(reason), "{event}");
    }
    assert_eq!(as_json(session.finish_work()).last().unwrap()["review"]["findings"]["width"], 7);
}

#[test]
fn a_workers_panic_fails_the_review_and_spares_the_session() {
    for threads in [1, 2] {
        let mut session = session(threads, 2);
        start(&mut session, BLUNDER);
        session.running.as_mut().unwrap().job = Job::new(|_| async move {
            let worker = |_| async {
                pause().await;
                panic!("a fault for the test")
            };
            let jobs = vec![Job::new(worker), Job::new(worker)];
            side_by_side(&Runtime::new(threads, 1).unwrap(), jobs).await.remove(0)
        });
        let events = as_json(session.finish_work());
        assert!(events.len() == 1 && events[0]["type"] == "failed", "{events:?}");
        assert_eq!(review(&mut session, BLUNDER).last().unwrap()["type"], "finished");
    }
}
