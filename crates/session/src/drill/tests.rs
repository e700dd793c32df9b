use serde_json::{Value, json};
use tengen_board::Size;
use tengen_game::Game;
use tengen_judge::{Overrides, exercises_in};
use tengen_runtime::Runtime;

use super::*;

/// White has three points in a row in the top left corner, and Black kills at their middle, B9.
const THREE: &str = "(;SZ[9]AW[ab:db][da]AB[ac:ec][ea:eb]C[Black to kill])";

fn drill(file: &str) -> Drill<'static> {
    let (usual, overrides) = (Game::new(Size::STANDARD), Overrides::default());
    let exercises: Vec<_> = exercises_in(file.as_bytes(), &usual, &overrides).collect();
    let setup = SearchSetup { seed: Some(1), ..SearchSetup::new(Runtime::new(1, 32).unwrap()) };
    Drill::new(setup, Effort { visits: Some(20), time: None }, exercises.into_iter())
}

/// The events up to the next question, each of which must survive a trip through JSON.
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

#[test]
fn a_file_of_problems_is_set_graded_and_scored() {
    let mut drill = drill(&format!("{THREE}(;SZ[9]){THREE}"));
    drill.finish_work();
    let hint = tell(&mut drill, json!({"type": "hint"}));
    assert_eq!(hint[0]["advice"], json!({"vertex": "B9", "source": "proof"}));
    assert_eq!(
        (&hint[1]["aim"], &hint[1]["position"]["rows"][0]),
        (&json!("kill"), &json!("...OX...."))
    );
    for refused in [play("A8"), play("Z99"), json!({"type": "undo", "count": 1})] {
        assert_eq!(types(&tell(&mut drill, refused)), ["refused", "question"]);
    }

    let solved = tell(&mut drill, play("B9"));
    assert_eq!(types(&solved), ["ended", "skipped", "problem", "question"]);
    assert_eq!(solved[0]["grade"], "works");
    assert_eq!(solved[0]["conclusion"], json!({"certainty": "proof", "fate": "dead"}));

    let failed = tell(&mut drill, play("A9"));
    let [.., ended, score] = &failed[..] else { panic!("{failed:?}") };
    assert_eq!((&ended["grade"], &ended["better"]["vertex"]), (&json!("fails"), &json!("B9")));
    assert_eq!(*score, json!({"type": "score", "solved": 1, "failed": 1, "unjudged": 0}));
    assert_eq!(types(&tell(&mut drill, play("B9"))), ["refused"]);
}

#[test]
fn a_move_that_is_still_being_answered_can_be_taken_back_but_not_followed() {
    let mut drill = drill(THREE);
    let question = drill.finish_work().pop().unwrap();
    drill.handle(Command::Play { vertex: Vertex("A9".into()) });
    assert!(drill.is_busy());
    assert_eq!(drill.handle(Command::Hint), [Event::Refused { refusal: Refusal::NotYourTurn }]);
    assert_eq!(drill.handle(Command::Undo { count: 1 }), [question]);
    assert!(!drill.is_busy());
    assert_eq!(drill.handle(Command::Quit), [Event::Score { solved: 0, failed: 0, unjudged: 0 }]);
}
