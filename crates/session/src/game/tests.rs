//! Seeded games, driven by JSON as a web page drives them.

use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::time::Duration;

use serde_json::{Value, from_value, json, to_value};
use tengen_board::Size;
use tengen_engine::{Engine, Settings};
use tengen_game::sgf::{Record, Tree};
use tengen_game::{Game, TimeControl};
use web_time::Instant;

use super::{Event, GameSession};
use crate::Session;

/// White's stone at B4 is dead, and Black then wins by half a point.
///
/// ```text
/// 7 . X . X O . O
/// 6 X X X X O O O
/// 5 . . . X O . .
/// 4 . O . X O . .
/// 3 . . . X O . .
/// 2 X X X X O O O
/// 1 . X . X O . O
///   A B C D E F G
/// ```
const ENDGAME: &str = "(;SZ[7]KM[6.5]RU[Chinese]\
    AB[da:dg][ab:cb][af:cf][ba][bg]AW[ea:eg][fb:gb][ff:gf][ga][gg][bd]";
/// Whoever takes B1 wins.
///
/// ```text
/// 7 . . X O . . .
/// 6 X . X O . O .
/// 5 . . X O O . O
/// 4 X X X X O O .
/// 3 X X X X X O O
/// 2 O O O O X O .
/// 1 . . . O X O .
///   A B C D E F G
/// ```
const VITAL_POINT: &str = "(;SZ[7]KM[0.5]RU[Chinese]PL[W]AB[ca:cc][ab][ad:de][ee:eg]\
    AW[da:dc][fb][ec][gc][ed][fd:fg][ge][af:df][dg])";
/// A search with so many visits is never finished.
const ENDLESS: u64 = 1 << 40;

/// A front end, which knows the session only by its JSON.
struct Page {
    session: GameSession,
    /// The last state that the session has sent.
    state: Value,
    /// The time on the person's clock, which passes only when a test says so.
    seconds: Arc<AtomicU64>,
}

fn engine(visits: u64, resign: bool) -> Engine {
    let mut settings = Settings::default();
    (settings.threads, settings.memory_mb, settings.seed) = (1, 32, Some(1));
    (settings.playouts, settings.resign) = (Some(visits), resign);
    Engine::new(Game::new(Size::STANDARD), settings).unwrap()
}

impl Page {
    fn new(engine: Engine, game: Value, options: Value) -> Self {
        let (game, options) = (from_value(game).unwrap(), from_value(options).unwrap());
        Self::open(GameSession::new(engine, &game, options).unwrap())
    }

    fn on_9x9(engine: Engine, options: Value) -> Self {
        Self::new(engine, json!({"width": 9, "height": 9}), options)
    }

    fn resume(engine: Engine, sgf: &str, options: Value) -> Self {
        let options = from_value(options).unwrap();
        Self::open(GameSession::resume(engine, sgf.as_bytes(), None, options).unwrap())
    }

    fn open(mut session: GameSession) -> Self {
        let (start, seconds) = (Instant::now(), Arc::new(AtomicU64::new(0)));
        let passed = Arc::clone(&seconds);
        session.set_time_source(move || start + Duration::from_secs(passed.load(Relaxed)));
        let mut page = Self { session, state: Value::Null, seconds };
        page.send(json!({"type": "state"}));
        page
    }

    /// Returns the events before the state, each of which must survive a round trip.
    fn receive(&mut self, events: Vec<Event>) -> Vec<Value> {
        assert!(matches!(events.last(), None | Some(Event::State(_))), "{events:?}");
        let mut others = Vec::new();
        for event in events {
            let value = to_value(&event).unwrap();
            assert_eq!(from_value::<Event>(value.clone()).unwrap(), event);
            if value["type"] == "state" {
                self.state = value;
            } else {
                others.push(value);
            }
        }
        others
    }

    fn send(&mut self, command: Value) -> Vec<Value> {
        let events = self.session.handle(from_value(command).unwrap());
        self.receive(events)
    }

    fn step(&mut self) -> Vec<Value> {
        let events = self.session.step();
        self.receive(events)
    }

    fn finish(&mut self) -> Vec<Value> {
        let events = self.session.finish_work();
        self.receive(events)
    }

    /// Sends a command, and waits for all the work that it brings.
    fn ask(&mut self, command: Value) -> Vec<Value> {
        [self.send(command), self.finish()].concat()
    }

    fn refusal(&mut self, command: Value) -> Value {
        self.send(command)[0]["refusal"]["type"].clone()
    }

    fn record(&mut self) -> Value {
        self.send(json!({"type": "record"})).remove(0)
    }

    fn wait(&mut self, seconds: u64) {
        self.seconds.fetch_add(seconds, Relaxed);
    }
}

fn play(vertex: &str) -> Value {
    json!({"type": "play", "vertex": vertex})
}

fn answer(yes: bool) -> Value {
    json!({"type": "answer", "yes": yes})
}

fn undo(moves: usize) -> Value {
    json!({"type": "undo", "moves": moves})
}

fn ended(result: &str) -> Value {
    json!({"type": "ended", "result": result})
}

#[test]
fn a_whole_game_is_played_to_its_count() {
    let mut page = Page::on_9x9(engine(16, false), json!({"strength": "rank 5k"}));
    // A second engine stands in for the person, and follows the game by the events alone.
    let (mut person, size) = (engine(8, false), Size::square(9).unwrap());
    person.new_game(size);
    while page.state["phase"]["type"] == "human_to_move" {
        let tengen_engine::Decision::Move(mv) = person.play(tengen_board::Color::Black) else {
            panic!("it may not resign");
        };
        for event in page.ask(play(&size.vertex(mv).to_string())) {
            assert_eq!(event["type"], "played");
            if event["side"] == "W" {
                let mv = size.parse_vertex(event["vertex"].as_str().unwrap()).unwrap();
                person.game_mut().play(tengen_board::Color::White, mv).unwrap();
            }
        }
        assert!(page.state["moves"].as_u64() < Some(300));
    }
    assert!(page.state["moves"].as_u64() > Some(30), "{}", page.state);

    // Under Chinese rules the result follows from the owners that are shown.
    let count = page.state["question"].clone();
    let owners = count["owners"].as_array().unwrap();
    let area = |side: &str| owners.iter().filter(|owner| *owner == side).count() as f64;
    let lead = area("B") - area("W") - page.state["komi"].as_f64().unwrap();
    let result = format!("{}+{}", if lead > 0.0 { "B" } else { "W" }, lead.abs());
    assert_eq!(page.record()["graded"], Value::Null);
    assert_eq!(page.send(answer(true))[1], ended(&result));

    let record = page.record();
    let tree = Tree::parse(record["sgf"].as_str().unwrap().as_bytes()).unwrap();
    let saved = Record::from_tree(&tree).unwrap();
    assert_eq!((saved.game.turns(), saved.result), (person.game().turns(), result.parse().ok()));
    assert_eq!(record["graded"]["won"], lead > 0.0);
    assert_eq!(record["graded"]["rank"], "5k");
    assert_eq!(page.refusal(play("pass")), "game_over");
}

#[test]
fn a_handicap_gives_white_the_first_move_and_bad_terms_are_refused() {
    let game = json!({"width": 9, "height": 9, "handicap": 3, "date": "2031-05-17"});
    let mut page = Page::new(engine(4, false), game, json!({"name": "Ann"}));
    let stones = page.state["stones"].as_array().unwrap();
    assert_eq!(stones.iter().filter(|stone| *stone == "B").count(), 3);
    assert_eq!(page.state["komi"], 0.5);
    assert_eq!(page.finish()[0]["side"], "W");
    let sgf = page.record()["sgf"].to_string();
    for property in ["HA[3]", "DT[2031-05-17]", "PB[Ann]", "PW[Tengen level 4]"] {
        assert!(sgf.contains(property), "{sgf}");
    }

    for (game, cause) in [
        (json!({"width": 9, "height": 99}), "no 9x99 board"),
        (json!({"width": 9, "height": 9, "handicap": 81}), "no handicap of 81"),
        (json!({"width": 9, "height": 9, "komi": 1e99}), "komi"),
    ] {
        let game = from_value(game).unwrap();
        let error = GameSession::new(engine(4, false), &game, Default::default()).err().unwrap();
        assert!(error.to_string().contains(cause), "{error}");
    }
}

#[test]
fn a_command_that_does_not_fit_is_refused_and_changes_nothing() {
    let mut page = Page::on_9x9(engine(4, false), json!({}));
    page.ask(play("E5"));
    let before = page.state.clone();
    for (command, refusal) in [
        (play("E5"), "illegal"),
        (play("Z99"), "no_such_point"),
        (json!({"type": "judge", "vertex": "E5"}), "illegal"),
        (json!({"type": "mark", "vertex": "E5"}), "not_counting"),
        (json!({"type": "redo", "moves": 1}), "nothing_to_redo"),
        (json!({"type": "set_strength", "strength": "level 11"}), "setting"),
        (undo(0), "nothing_to_undo"),
        (answer(true), "no_question"),
    ] {
        assert_eq!(page.refusal(command), refusal);
        assert_eq!(page.state, before);
    }
}

#[test]
fn undo_resign_and_quit_cancel_a_search_and_the_board_is_there_meanwhile() {
    let mut page = Page::on_9x9(engine(ENDLESS, false), json!({"strength": "level 10"}));
    let (resign, quit) = (json!({"type": "resign"}), json!({"type": "quit"}));
    for (command, moves) in [(undo(1), 0), (resign, 1), (quit, 1)] {
        page.send(undo(1));
        page.send(play("A9"));
        assert!(page.step().is_empty() && page.step().is_empty());
        assert_eq!(page.refusal(play("B9")), "not_your_turn");
        assert!(page.state["work"]["type"] == "move" && page.state["stones"][0] == "B");

        page.send(command);
        assert!(!page.session.is_busy() && page.step().is_empty());
        assert_eq!(page.state["moves"], moves);
    }
    assert_eq!(page.refusal(undo(1)), "game_over");
}

#[test]
fn a_new_strength_takes_over_the_move_that_is_being_searched() {
    let mut page = Page::on_9x9(engine(ENDLESS, false), json!({"strength": "level 10"}));
    page.send(play("E5"));
    page.step();
    let events = page.ask(json!({"type": "set_strength", "strength": "rank 8k"}));
    assert!(events.len() == 1 && events[0]["side"] == "W", "{events:?}");
}

#[test]
fn a_move_cancels_a_hint_that_is_not_ready() {
    let mut page = Page::on_9x9(engine(ENDLESS, false), json!({}));
    page.send(json!({"type": "hint"}));
    page.step();
    let events = page.ask(play("E5"));
    assert!(events.iter().all(|event| event["type"] == "played"), "{events:?}");
    assert_eq!(page.state["moves"], 2);
}

#[test]
fn moves_are_undone_and_redone_with_their_replies() {
    let sgf = "(;SZ[9];B[ee];W[cc];B[gg];W[cg];B[gc];W[ce])";
    let mut page = Page::resume(engine(4, false), sgf, json!({}));
    let end = page.state.clone();
    assert_eq!(page.send(undo(99)), [json!({"type": "undone", "moves": 3})]);
    page.send(json!({"type": "redo", "moves": 2}));
    assert_eq!(page.state["last_move"], "C3");
    page.send(json!({"type": "redo", "moves": 99}));
    assert_eq!(page.state, end);

    page.send(undo(2));
    page.ask(play("A1"));
    assert_eq!(page.refusal(json!({"type": "redo", "moves": 1})), "nothing_to_redo");
}

fn timed_game() -> Page {
    let (mut engine, seconds) = (engine(4, false), Duration::from_secs);
    let (main, period) = (seconds(600), seconds(300));
    engine.set_time_control(TimeControl::ByoYomi { main, period, periods: 2 });
    Page::on_9x9(engine, json!({}))
}

#[test]
fn the_clock_runs_only_on_the_persons_turn_until_they_lose_on_time() {
    let mut page = timed_game();
    page.wait(1000);
    page.send(play("E5"));
    page.wait(5000);
    page.finish();
    assert_eq!(
        page.state["human"]["clock"],
        json!({"type": "byo_yomi", "seconds": 300.0, "periods": 1})
    );
    page.wait(300);
    assert!(page.step().is_empty());
    page.wait(1);
    assert_eq!(page.step(), [ended("W+T")]);
}

#[test]
fn a_move_that_comes_too_late_is_not_played() {
    let mut page = timed_game();
    page.wait(1201);
    assert_eq!(page.send(play("E5"))[0], ended("W+T"));
    assert_eq!(page.state["moves"], 0);
}

#[test]
fn an_adjourned_game_is_resumed_as_it_was_left() {
    let mut page = timed_game();
    page.wait(100);
    page.ask(play("E5"));
    page.send(json!({"type": "quit"}));
    page.wait(9000);
    let sgf = page.record()["sgf"].as_str().unwrap().to_owned();
    let resumed = Page::resume(engine(4, false), &sgf, json!({}));
    for field in ["stones", "human", "strength", "is_practice", "phase"] {
        assert_eq!(resumed.state[field], page.state[field], "{field}");
    }
    assert_eq!(resumed.state["human"]["clock"]["seconds"], 500.0);
    for options in [json!({"human": "W"}), json!({"strength": "level 5"})] {
        assert_eq!(Page::resume(engine(4, false), &sgf, options).state["is_practice"], true);
    }
}

#[test]
fn help_makes_a_game_practice_but_the_score_does_not() {
    for (command, is_practice) in [
        (json!({"type": "score"}), false),
        (json!({"type": "hint"}), true),
        (json!({"type": "judge", "vertex": "pass"}), true),
        (json!({"type": "set_strength", "strength": "level 1"}), true),
        (undo(1), true),
    ] {
        let mut page = Page::new(engine(4, false), json!({"width": 5, "height": 5}), json!({}));
        for command in [play("A1"), play("E5"), play("A5"), command, json!({"type": "resign"})] {
            page.ask(command);
        }
        let record = page.record();
        assert_eq!(record["graded"].is_null(), is_practice, "{record}");
        assert_eq!(record["sgf"].to_string().contains("A practice game."), is_practice);
    }
}

#[test]
fn dead_stones_are_marked_and_a_dispute_resumes_play() {
    let options = json!({"human": "W", "strength": "level 10"});
    let mut page = Page::resume(engine(50, false), &format!("{ENDGAME};B[];W[])"), options);
    assert_eq!(page.state["work"]["type"], "verdict");
    page.finish();
    for (dead, result) in [(json!(true), "B+0.5"), (Value::Null, "W+9.5"), (Value::Null, "B+0.5")] {
        page.send(json!({"type": "mark", "vertex": "B4", "dead": dead}));
        assert_eq!(page.state["question"]["result"], result);
    }
    assert_eq!(page.refusal(json!({"type": "mark", "vertex": "A4"})), "no_stone_to_mark");
    assert_eq!(page.refusal(play("A4")), "question_open");

    assert_eq!(page.send(answer(false)), [json!({"type": "disputed"})]);
    for _ in 0..8 {
        if page.state["phase"]["type"] == "human_to_move" {
            page.ask(play("pass"));
        }
    }
    assert_eq!(page.state["engine"]["prisoners"], 1);
    assert_eq!(page.send(answer(true))[1], ended("B+0.5"));
}

#[test]
fn the_person_may_play_on_after_a_resignation() {
    let lost = ENDGAME.replace("KM[6.5]", "KM[-30]PL[W]") + ")";
    let resigned = || {
        let options = json!({"human": "B", "strength": "level 10"});
        let mut page = Page::resume(engine(200, true), &lost, options);
        assert_eq!(page.finish(), [json!({"type": "engine_resigned"}), ended("B+R")]);
        page
    };
    let mut page = resigned();
    page.ask(answer(false));
    assert_eq!(page.state["phase"], json!({"type": "over", "result": "B+R"}));

    let mut page = resigned();
    assert_eq!(page.ask(answer(true))[1]["type"], "played");
    assert_eq!(page.state["phase"]["type"], "human_to_move");
}

#[test]
fn the_teacher_offers_to_take_back_a_mistake() {
    let mut page = Page::resume(engine(100, false), VITAL_POINT, json!({"teach": true}));
    assert_eq!(page.ask(play("F7")).len(), 1);
    let grade = page.state["question"]["grade"].clone();
    assert!(grade["type"] == "mistake" && grade["better"] == "B1", "{grade}");
    assert_eq!(grade["reason"]["text"], "White's group at A2 dies.");
    assert_eq!(page.ask(answer(true)), [json!({"type": "undone", "moves": 1})]);
    assert_eq!(page.ask(play("B1")).len(), 2);
}

#[test]
fn the_hint_and_the_score_follow_an_extreme_komi() {
    for (komi, human) in [(150.0, "B"), (-150.0, "B"), (60.0, "W"), (-60.0, "W")] {
        let sgf = format!("(;SZ[9]KM[{komi}]PL[{human}])");
        let mut page = Page::resume(engine(30, false), &sgf, json!({}));
        let [hint, score] = ["hint", "score"].map(|it| page.ask(json!({"type": it})).remove(0));
        // The first move on 9x9 is worth a komi of 7.
        let expected = 7.0 + if human == "B" { -komi } else { komi };
        let lead = hint["lead"].as_f64().unwrap();
        assert!((lead - expected).abs() < 6.0, "{lead} at a komi of {komi}");
        assert_eq!(score["lead"], lead);
        assert_eq!(score["win_rate"].as_f64() > Some(0.5), lead > 0.0);
    }
}
