//! Any `drills.json` is either refused and left as it is, or its drills can be asked, and it can be
//! read again with their outcomes.

#![no_main]

use std::time::Duration;

use tengen_fuzz::{InMemory, quick_engine};
use tengen_runtime::Effort;
use tengen_session::Session;
use tengen_session::drill::{Card, Command, Drill, Outcome, Progress};
use tengen_session::wire::Vertex;

const TODAY: &str = "2031-05-17";
/// More would only make each input slower.
const MOST_ASKED: usize = 2;
const EFFORT: Effort = Effort { visits: Some(2), time: Some(Duration::from_millis(2)) };

libfuzzer_sys::fuzz_target!(|data: &[u8]| {
    let (mut store, lesson) = (InMemory(Some(data.into())), Outcome::FinishedLesson("ko".into()));
    let Ok(progress) = Progress::read(&store) else {
        assert!(Progress::record(&mut store, &lesson, TODAY).is_err());
        assert_eq!(store.0.as_deref(), Some(data));
        return;
    };
    let due = progress.due(TODAY);
    assert!(due.len() <= progress.agenda(TODAY).due);
    for outcome in due.into_iter().take(MOST_ASKED).flat_map(ask).chain([lesson]) {
        if Progress::record(&mut store, &outcome, TODAY).is_err() {
            assert_eq!(store.0.as_deref(), Some(data));
            return;
        }
    }
    assert!(Progress::read(&store).expect("what was written can be read").has_solved("ko"));
});

/// Tries the moves that a card names and one other, and gives up.
fn ask(card: Card) -> Vec<Outcome> {
    let named = card.mistake.iter().flat_map(|it| [it.vertex.clone(), it.best.clone()]);
    let guesses: Vec<_> = named.chain([Vertex("A1".into())]).collect();
    let engine = quick_engine(None);
    let mut drill =
        Drill::new(engine.search_setup().clone(), EFFORT, engine.game().clone(), vec![Ok(card)]);
    let tries = guesses.into_iter().flat_map(|vertex| [Command::Play { vertex }, Command::Retry]);
    for command in tries.chain([Command::Hint, Command::GiveUp, Command::Next]) {
        drill.finish_work();
        drill.handle(command);
    }
    drill.take_outcomes()
}
