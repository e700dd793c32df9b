use std::sync::Arc;

use serde_json::{Value, json};
use tengen_board::{Move, Size};
use tengen_game::Game;
use tengen_game::sgf::{Record, Tree};
use tengen_judge::{Overrides, exercises_in};
use tengen_runtime::{Runtime, complete};

use super::*;
use crate::guess::{self, Answer, Guess};
use crate::review::{self, GameUnderReview, ReviewSession};
use crate::stored::{SaveError, Store};

/// Black kills at B9, the middle of White's three points.
///
/// ```text
/// 9 . . . O X
/// 8 O O O O X
/// 7 X X X X X
///   A B C D E
/// ```
const THREE: &str = "SZ[9]AW[ab:db][da]AB[ac:ec][ea:eb]";
/// Six points without outside liberties. Black kills at B8, and has to answer White's B9 at A8.
const SIX: &str = "SZ[9]AW[ac:dc][da:db]AB[ad:ed][ea:ec]";
/// Five points in a row, which nothing kills.
const FIVE: &str = "SZ[9]AW[ab:fb][fa]AB[ac:gc][ga:gb]";
const TODAY: &str = "2031-05-17";
const EFFORT: Effort = Effort { visits: Some(20), time: None };

fn setup() -> SearchSetup {
    SearchSetup { seed: Some(1), ..SearchSetup::new(Runtime::new(1, 32).unwrap()) }
}

fn drill_of(cards: Vec<Result<Card, String>>) -> Drill {
    Drill::new(setup(), EFFORT, Game::new(Size::STANDARD), cards)
}

fn drill(file: &str) -> Drill {
    drill_of(Card::all_in(file.as_bytes(), "book"))
}

/// The events until the person is asked again, each of which must survive a trip through JSON.
fn tell(drill: &mut Drill, command: Value) -> Vec<Value> {
    let mut events = drill.handle(serde_json::from_value(command).unwrap());
    events.extend(drill.finish_work());
    let json = serde_json::to_value(&events).unwrap();
    assert_eq!(serde_json::from_value::<Vec<Event>>(json.clone()).unwrap(), events);
    serde_json::from_value(json).unwrap()
}

fn play(vertex: &str) -> Value {
    json!({"type": "play", "vertex": vertex})
}

fn types(events: &[Value]) -> Vec<&str> {
    events.iter().map(|event| event["type"].as_str().unwrap()).collect()
}

/// All that is said after these moves, with Tengen's replies.
fn words(drill: &mut Drill, moves: &str) -> String {
    drill.finish_work();
    let events = moves.split(' ').flat_map(|vertex| tell(drill, play(vertex)));
    let said =
        events.filter_map(|it| Some(it.get("text").or(it.get("vertex"))?.as_str()?.to_owned()));
    said.collect::<Vec<_>>().join(" | ")
}

fn said(stones: &str, lines: &str, moves: &str) -> String {
    words(&mut drill(&format!("(;{stones}{lines})")), moves)
}

impl Store for Option<Vec<u8>> {
    fn read(&self) -> Result<Option<Vec<u8>>, String> {
        Ok(self.clone())
    }

    fn write(&mut self, _: Option<&[u8]>, contents: &[u8]) -> Result<(), SaveError> {
        *self = Some(contents.into());
        Ok(())
    }
}

fn keep(store: &mut Option<Vec<u8>>, outcomes: Vec<Outcome>, today: &str) -> Progress {
    outcomes.iter().for_each(|outcome| Progress::record(store, outcome, today).unwrap());
    Progress::read(store).unwrap()
}

#[test]
fn a_file_of_problems_is_set_graded_and_scored() {
    let mut drill = drill(&format!("(;{THREE})(;SZ[9])(;{THREE})"));
    drill.finish_work();
    let hint = tell(&mut drill, json!({"type": "hint"}));
    assert_eq!(hint[0], json!({"type": "hint", "vertex": "B9", "text": "Hint: B9"}));
    assert_eq!(hint[1]["task"], "Black to play and kill White's group at D9.");
    assert_eq!(hint[1]["position"]["rows"][0], "...OX....");
    for refused in [play("A8"), play("Z99"), json!({"type": "undo", "count": 1})] {
        assert_eq!(types(&tell(&mut drill, refused)), ["refused", "question"]);
    }
    assert_eq!(words(&mut drill, "B9"), "Solved. White's group at D9: dead (proved).");
    assert_eq!(types(&tell(&mut drill, play("A9"))), ["refused"]);
    let next = json!({"type": "next"});
    assert_eq!(types(&tell(&mut drill, next.clone())), ["skipped", "problem", "question"]);

    let failed = "B9 | Failed. White's group at D9: alive (proved). The move was B9.";
    assert_eq!(words(&mut drill, "A9"), failed);
    tell(&mut drill, json!({"type": "retry"}));
    assert!(words(&mut drill, "B9").starts_with("Solved."));
    assert_eq!(
        tell(&mut drill, next),
        [json!({"type": "score", "solved": 1, "failed": 1, "unjudged": 0})]
    );
    let outcomes = drill.take_outcomes();
    assert!(matches!(
        outcomes[..],
        [Outcome::Answered(_, Recall::Helped), Outcome::Answered(_, Recall::Failed)]
    ));
}

#[test]
fn a_move_that_is_still_being_answered_can_be_taken_back_but_not_followed() {
    let mut drill = drill(&format!("(;{THREE})"));
    let question = drill.finish_work().pop().unwrap();
    drill.handle(Command::Play { vertex: Vertex("A9".into()) });
    assert!(drill.is_busy());
    assert_eq!(drill.handle(Command::Hint), [Event::Refused { reason: NOT_YOUR_TURN.into() }]);
    assert_eq!(drill.handle(Command::Undo { count: 1 }), [question]);
    assert!(!drill.is_busy());
    assert_eq!(drill.handle(Command::Quit), [Event::Score { solved: 0, failed: 0, unjudged: 0 }]);
}

#[test]
fn the_books_replies_comments_and_verdicts_lead() {
    // The reader would stop after B9, where White has nothing left to try.
    let lines = "(;B[aa];W[ba]C[Two eyes.])(;B[ba]C[Good.];W[aa];B[ca]C[Correct])";
    assert_eq!(said(THREE, lines, "B9"), "Good. | A9");
    assert_eq!(said(THREE, lines, "B9 C9"), "Good. | A9 | Correct | Solved.");
    assert_eq!(said(THREE, lines, "A9"), "B9 | Two eyes. | Failed. The move was B9.");
}

#[test]
fn every_way_to_mark_a_book_gives_the_same_play() {
    for (right, wrong) in [
        (";W[aa];B[ca]C[RIGHT]", ""),
        (";W[aa];B[ca];C[正解]", ""),
        ("TE[1];W[aa];B[ca]", ""),
        (";W[aa];B[ca]", "BM[1]"),
        ("(;W[ii]C[Wrong])(;W[aa];B[ca]GB[1])", ""),
    ] {
        let lines = format!("(;B[aa]{wrong};W[ba])(;B[ba]{right})");
        assert_eq!(said(THREE, &lines, "B9"), "A9", "{lines}");
        assert!(said(THREE, &lines, "B9 C9").ends_with("Solved."), "{lines}");
        assert!(said(THREE, &lines, "A9").ends_with("Failed. The move was B9."), "{lines}");
    }
}

#[test]
fn a_wrong_line_is_played_to_its_end_and_names_the_move_that_left_the_right_one() {
    let lines = "(;B[bb];W[ba];B[ab]C[Correct])(;B[cb];W[bb];B[ab];W[ba])";
    assert_eq!(said(SIX, lines, "C8"), "B8");
    assert_eq!(said(SIX, lines, "C8 A8"), "B8 | B9 | Failed. The move was B8.");
}

#[test]
fn a_move_that_the_book_lacks_is_answered_in_the_fight() {
    let refuted = said(THREE, ";B[ba]C[Correct]", "G3");
    assert_eq!(refuted, "B9 | Failed. White's group at D9: alive (proved). The move was B9.");
    // No proof bears this book out, so it has the last word.
    let unproved = said(FIVE, ";B[ca]C[Correct]", "G3");
    assert!(
        unproved[..2].ends_with('9') && unproved.contains("Failed. The file lacks"),
        "{unproved}"
    );
}

#[test]
fn only_a_proof_overrules_a_book_and_tengen_says_so() {
    // Black wins this race from either of White's two liberties.
    let race = "SZ[13]AB[da:dc][ad:ed]AW[ba][ab][bb][ac:cc][fa:fd][ae:fe]MA[ba]";
    let overruled = said(race, "(;B[ca]C[Correct])(;B[cb]C[Wrong])", "C12");
    assert!(
        overruled.starts_with("The file counts this move as wrong and plays C13, but"),
        "{overruled}"
    );
    assert!(said(race, ";B[ca]C[Correct]", "C12").starts_with("The file lacks this move and"));

    let false_book = said(&format!("{THREE}MA[ab]"), ";B[aa]C[Correct]", "A9");
    assert!(false_book.ends_with("has proved that White's group at D9 is alive."), "{false_book}");
}

#[test]
fn without_a_book_tengen_resists_and_every_attempt_ends() {
    assert!(!said(SIX, "", "B8").contains("Solved"));
    // Nothing is proved of a stone in the open, where the person only passes.
    let mut drill = drill("(;SZ[9]AB[ee][cc]AW[ef][gg]MA[ee])");
    drill.solver.stated.time = Some(std::time::Duration::from_millis(20));
    drill.finish_work();
    let has_ended = |_| types(&tell(&mut drill, play("pass"))).contains(&"ended");
    assert!((0..10).any(has_ended));
}

#[test]
fn a_failed_problem_comes_back_and_a_solved_one_is_left_out() {
    let (mut store, file) = (None, format!("(;{THREE})(;{THREE}PL[W])"));
    let cards = || Card::all_in(file.as_bytes(), "book");
    let mut first = drill_of(cards());
    words(&mut first, "B9");
    tell(&mut first, json!({"type": "next"}));
    words(&mut first, "A9");
    let progress = keep(&mut store, first.take_outcomes(), TODAY);
    assert_eq!(progress.unsolved(cards()), cards()[1..]);
    assert_eq!(
        progress.agenda(TODAY),
        Agenda { due: 0, later: 1, next: Some("2031-05-18".into()) }
    );

    let mut second = drill_of(progress.due("2031-05-18").into_iter().map(Ok).collect());
    assert!(words(&mut second, "B9").starts_with("Solved."));
    let progress = keep(&mut store, second.take_outcomes(), "2031-05-18");
    assert_eq!((progress.due("2031-05-19").len(), progress.due("2031-06-19").len()), (0, 1));
    assert_eq!(progress.unsolved(cards()), cards());
    // Another file may spell the same position differently.
    let other = Card::all_in(b"(;SZ[9]C[Kill]AB[ea:ec][ac:dc]AW[da:db][ab:cb])", "other");
    assert!(progress.has_solved(&other[0].as_ref().unwrap().id));
}

#[test]
fn stored_progress_keeps_what_it_does_not_know_and_another_version_is_left_alone() {
    let lesson = Outcome::FinishedLesson("ko".into());
    let mut store = Some("\u{feff}{\"version\": 1, \"mood\": 7}".into());
    assert!(keep(&mut store, vec![lesson.clone()], TODAY).has_solved("ko"));
    assert!(String::from_utf8(store.unwrap()).unwrap().contains("\"mood\": 7"));
    for text in ["{\"version\": 2}", "", "[]", "{\"version\": 1, \"drills\": [3]}"] {
        let mut store = Some(text.into());
        assert!(Progress::record(&mut store, &lesson, TODAY).is_err());
        assert_eq!(store, Some(text.into()));
    }
}

/// Black could capture six stones at D1, and plays A7. Then White captures six there.
fn cards_of_a_blunder(players: &str, name: Option<&str>) -> Vec<Card> {
    let sgf = format!(
        "(;SZ[7]KM[0.5]{players}AB[ca:cc][bc:bg][dc][cg][ed:ff][eg]AW[ea:ec][fc][gc:gg][cd:df]PL[W]
         ;W[fg];B[aa];W[dg])"
    );
    let usual = Game::new(Size::STANDARD);
    let game =
        Arc::new(GameUnderReview::new(Tree::parse(sgf.as_bytes()).unwrap(), &usual).unwrap());
    let mut session = ReviewSession::new(setup(), EFFORT, usual);
    session.start(game.clone()).unwrap();
    let Some(review::Event::Finished { review }) = session.finish_work().pop() else { panic!() };
    Card::of_mistakes(&game, &review.findings, name)
}

#[test]
fn a_reviewed_mistake_becomes_a_drill_that_judges_any_move() {
    let (mut store, cards) = (None, cards_of_a_blunder("PB[Human]", None));
    let progress =
        keep(&mut store, vec![Outcome::Reviewed(cards.clone()), Outcome::Reviewed(cards)], TODAY);
    let due: Vec<_> = progress.due(TODAY).into_iter().map(Ok).collect();
    assert_eq!(due.len(), 1);
    for (vertex, verdict) in [
        ("D1", "Solved. In the game, A7 lost"),
        ("A7", "Failed: that is the same"),
        ("A1", "Failed: A1 is"),
    ] {
        let said = words(&mut drill_of(due.clone()), vertex);
        assert!(said.starts_with(verdict) && said.contains("in atari"), "{said}");
    }
    let mut drill = drill_of(due);
    drill.finish_work();
    tell(&mut drill, json!({"type": "drop"}));
    assert_eq!(keep(&mut store, drill.take_outcomes(), TODAY).agenda(TODAY), Agenda::default());
}

#[test]
fn progress_that_could_not_be_read_again_is_not_written() {
    let mut store = None;
    keep(&mut store, vec![Outcome::Reviewed(cards_of_a_blunder("PB[Human]", None))], TODAY);
    let mut json: Value = serde_json::from_slice(&store.unwrap()).unwrap();
    json["drills"][0]["card"]["mistake"]["points_lost"] = 1e300.into();
    let edited = Some(json.to_string().into_bytes());
    let mut store = edited.clone();
    let refusal = Progress::record(&mut store, &Outcome::FinishedLesson("ko".into()), TODAY);
    assert!(refusal.unwrap_err().contains("out of range"));
    assert_eq!(store, edited);
}

#[test]
fn a_wrong_guess_is_told_its_own_reason_unless_the_games_move_has_the_same() {
    let mut card = cards_of_a_blunder("PB[Human]", None).remove(0);
    let said = |card: &Card| words(&mut drill_of(vec![Ok(card.clone())]), "A1");
    assert_eq!(said(&card).matches("in atari").count(), 1, "{}", said(&card));
    card.mistake.as_mut().unwrap().details.as_mut().unwrap().cause = None;
    let said = said(&card);
    assert!(said.contains("worse than D1. This leaves"), "{said}");
    assert!(said.contains("captures at D1. In the game, A7 lost"), "{said}");
}

#[test]
fn a_guess_that_is_too_close_to_call_counts_neither_as_solved_nor_as_failed() {
    let mut card = cards_of_a_blunder("PB[Human]", None).remove(0);
    // Beside so large a mistake, losing the stones in atari is within the doubt.
    card.mistake.as_mut().unwrap().points_lost = 500.0;
    let mut drill = drill_of(vec![Ok(card)]);
    let said = words(&mut drill, "A1");
    assert!(said.starts_with("Too close to call: A1 is far better"), "{said}");
    assert!(drill.take_outcomes().is_empty());
}

#[test]
fn a_reason_that_names_the_best_move_is_kept_from_one_who_may_guess_again() {
    let card = cards_of_a_blunder("PB[Human]", None).remove(0);
    let game = Record::from_tree(&Tree::parse(card.sgf.as_bytes()).unwrap()).unwrap().game;
    let (mistake, mv) = (card.mistake.unwrap(), game.size().parse_vertex("A1").unwrap());
    let mut job = guess::Attempt::judge((&setup(), EFFORT), &game, &mistake, mv, Answer::Hidden);
    let guess = std::iter::repeat_with(|| job.step()).flatten().next().unwrap().unwrap().guess;
    assert!(matches!(guess, Guess::Worse { reason: None, .. }), "{guess:?}");
}

#[test]
fn only_the_persons_own_mistakes_are_drilled() {
    assert_eq!(
        cards_of_a_blunder("PB[Tengen 5k]PW[Ann]", None)
            .iter()
            .filter(|it| it.mistake.as_ref().unwrap().number == 2)
            .count(),
        0
    );
    assert_eq!(cards_of_a_blunder("PB[Ann]PW[Bo]", Some("ann"))[0].player, None);
    assert_eq!(cards_of_a_blunder("PB[Ａｎｎ Lee]PW[Bo]", Some(" ann  lee"))[0].player, None);
    let unsure = cards_of_a_blunder("PB[Ann]PW[Bo]", None).remove(0);
    assert_eq!(unsure.player.as_deref(), Some("Ann"));
    let card = |id: &str, player: &str, title: &str| Card {
        id: id.into(),
        player: Some(player.into()),
        title: title.into(),
        ..unsure.clone()
    };
    let cards = vec![
        card("1", "Ann", "a"),
        card("2", "Bo", "a"),
        card("3", "Bo", "a"),
        card("4", "Ann", "b"),
    ];
    let mut store = None;
    let mut due_after = |cards| {
        let due = keep(&mut store, vec![Outcome::Reviewed(cards)], TODAY).due(TODAY);
        due.into_iter().map(|it| it.id).collect::<Vec<_>>()
    };
    assert_eq!(due_after(cards), ["4", "1"]);
    assert_eq!(due_after(vec![card("5", "BO", "c"), card("6", "bo", "d")]), ["6", "5", "3", "2"]);
}

#[test]
fn the_ids_of_a_collection_are_those_of_its_cards() {
    for collection in Collection::ALL {
        let ids: Vec<_> = collection.cards().into_iter().map(|card| card.unwrap().id).collect();
        assert_eq!(collection.ids(), ids, "{}", collection.title);
    }
}

#[test]
fn each_built_in_problem_is_different_and_has_one_proved_first_move() {
    let cards: Vec<_> =
        Collection::ALL.into_iter().flat_map(Collection::cards).map(Result::unwrap).collect();
    let ids: std::collections::BTreeSet<_> = cards.iter().map(|card| &card.id).collect();
    assert!(ids.len() == cards.len() && cards.len() >= 280, "{} {}", ids.len(), cards.len());
    for card in &cards {
        let (usual, overrides) = (Game::new(Size::STANDARD), Overrides::default());
        let exercise =
            exercises_in(card.sgf.as_bytes(), &usual, &overrides).next().unwrap().unwrap();
        let solution = complete(exercise.problem.proof_within(100_000)).expect(&card.sgf);
        assert!(
            solution.has_all_moves && matches!(solution.moves[..], [Move::Play(_)]),
            "{}",
            card.sgf
        );
    }
}
