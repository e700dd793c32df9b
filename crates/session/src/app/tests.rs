//! The app on a library in memory, driven by JSON as its page drives it.

use std::cell::RefCell;
use std::collections::BTreeMap;
use std::rc::Rc;
use std::sync::Arc;

use serde_json::{Value, from_value, json, to_value};
use tengen_board::Size;
use tengen_engine::{Engine, Settings};
use tengen_game::Game;
use tengen_game::sgf::Collection;
use tengen_runtime::InstalledNetwork;

use super::*;
use crate::drill::Card;
use crate::game::GradedGame;
use crate::review::{Findings, GameUnderReview, Review};

/// Black's third move takes a ko at C3, which White may not retake at B3.
///
/// ```text
/// 5 . . . . .
/// 4 . X O . .
/// 3 X O . O .
/// 2 . X O . .
/// 1 . . . . .
///   A B C D E
/// ```
const KO: &str = "(;SZ[5]AB[bb][ac][bd]AW[cb][bc][dc][cd]C[a];B[aa];W[ee];B[cc])";

#[derive(Default)]
struct Disk {
    files: BTreeMap<String, Vec<u8>>,
    notes: BTreeMap<String, Vec<u8>>,
    results: Vec<GradedGame>,
    is_full: bool,
}

#[derive(Clone, Default)]
struct Memory(Rc<RefCell<Disk>>);

impl Library for Memory {
    fn read(&self, name: &str) -> Result<Vec<u8>, String> {
        self.0.borrow().files.get(name).cloned().ok_or("no such file".into())
    }

    fn replace(&mut self, name: &str, seen: &[u8], contents: &[u8]) -> Result<(), SaveError> {
        if self.0.borrow().is_full {
            return Err(SaveError::Failed("the disk is full".into()));
        } else if self.read(name).as_deref() != Ok(seen) {
            return Err(SaveError::Conflict);
        }
        self.0.borrow_mut().files.insert(name.into(), contents.into());
        Ok(())
    }

    fn add(&mut self, _: Option<&str>, contents: &[u8]) -> Result<String, String> {
        let mut disk = self.0.borrow_mut();
        let name = format!("{}.sgf", disk.files.len() + 1);
        if disk.is_full {
            return Err("the disk is full".into());
        }
        disk.files.insert(name.clone(), contents.into());
        Ok(name)
    }

    fn delete(&mut self, name: &str) -> Result<(), String> {
        self.0.borrow_mut().files.remove(name).map(drop).ok_or("no such file".into())
    }

    fn problems(&mut self) -> Vec<ListedGame> {
        self.list("").games.into_iter().filter(|game| !game.problems.is_empty()).collect()
    }

    fn list(&mut self, _: &str) -> Listing {
        let files = self.0.borrow().files.clone().into_iter();
        let listed = |(name, file): (String, Vec<u8>)| ListedGame {
            problems: Collection::new(&file).flatten().flat_map(Card::ids_in).collect(),
            place: Place::first_in(name),
            ..ListedGame::default()
        };
        Listing { games: files.map(listed).collect(), ..Listing::default() }
    }

    fn read_note(&self, note: Note) -> Result<Option<Vec<u8>>, String> {
        Ok(self.0.borrow().notes.get(&format!("{note:?}")).cloned())
    }

    fn write_note(
        &mut self,
        note: Note,
        seen: Option<&[u8]>,
        contents: Option<&[u8]>,
    ) -> Result<(), SaveError> {
        let (notes, key) = (&mut self.0.borrow_mut().notes, format!("{note:?}"));
        if notes.get(&key).map(Vec::as_slice) != seen {
            return Err(SaveError::Conflict);
        }
        notes.remove(&key);
        notes.extend(contents.map(|contents| (key, contents.into())));
        Ok(())
    }

    fn results(&self) -> Result<Vec<GradedGame>, String> {
        Ok(self.0.borrow().results.clone())
    }

    fn add_result(&mut self, game: GradedGame) -> Result<(), String> {
        self.0.borrow_mut().results.push(game);
        Ok(())
    }

    fn save_review(
        &mut self,
        _: &Place,
        _: &Arc<GameUnderReview>,
        _: &Review,
    ) -> Result<(), String> {
        Ok(())
    }

    fn find_review(&self, _: &Arc<GameUnderReview>) -> Option<Findings> {
        None
    }

    fn export_review(&self, _: &Arc<GameUnderReview>, _: Format) -> Result<Download, String> {
        Err("no review is kept".into())
    }

    fn today(&self) -> String {
        "2031-05-17".into()
    }
}

impl Networks for Memory {
    fn list(&self) -> Vec<NetworkEntry> {
        Vec::new()
    }

    fn has_changed(&mut self) -> bool {
        false
    }

    fn install(&mut self, _: &str) -> Result<(), String> {
        Err("no such network".into())
    }

    fn remove(&mut self, name: &str) -> Result<(), String> {
        self.install(name)
    }

    fn stronger(&self) -> Vec<InstalledNetwork> {
        Vec::new()
    }
}

impl Memory {
    fn with(text: &str) -> Self {
        let memory = Self::default();
        memory.write(text);
        memory
    }

    fn write(&self, text: &str) {
        self.0.borrow_mut().files.insert("1.sgf".into(), text.into());
    }

    fn text(&self, name: &str) -> String {
        String::from_utf8(self.read(name).unwrap()).unwrap().replace('\n', "")
    }
}

/// One run of the app with two tabs. Dropping it stands for a kill.
struct Run {
    app: App,
    /// For each tab, the latest event of each type.
    seen: [BTreeMap<String, Value>; 2],
}

impl Run {
    fn on(memory: &Memory) -> Self {
        let mut settings = Settings::default();
        (settings.threads, settings.memory_mb, settings.seed) = (1, 32, Some(1));
        (settings.playouts, settings.resign) = (Some(4), false);
        let engine = Engine::new(Game::new(Size::STANDARD), settings).unwrap();
        let mut app = App::new(&engine, Box::new(memory.clone()), Box::new(memory.clone()), None);
        [0, 1].into_iter().for_each(|tab| app.connect(tab));
        let mut run = Self { app, seen: Default::default() };
        run.settle();
        run
    }

    fn settle(&mut self) {
        self.app.step();
        assert!((0..100_000).any(|_| {
            self.app.step();
            !self.app.is_busy()
        }));
        for (tab, event) in self.app.take_events() {
            let event = to_value(event).unwrap();
            let event = event.get("event").unwrap_or(&event);
            self.seen[tab as usize].insert(event["type"].as_str().unwrap().into(), event.clone());
        }
    }

    fn send(&mut self, tab: TabId, command: Value) -> &BTreeMap<String, Value> {
        self.app.handle(tab, from_value(command).unwrap());
        self.settle();
        &self.seen[tab as usize]
    }

    fn open(&mut self, tab: TabId, address: &str) -> &BTreeMap<String, Value> {
        let view =
            json!({"type": "record", "place": {"name": "1.sgf", "game": 1}, "address": address});
        self.send(tab, json!({"type": "open", "view": view}))
    }

    fn study(&mut self, tab: TabId, command: Value) -> &BTreeMap<String, Value> {
        self.send(tab, json!({"type": "study", "command": command}))
    }

    fn edit(&mut self, tab: TabId, edit: Value) -> &BTreeMap<String, Value> {
        let node = self.seen[tab as usize]["position"]["node"].clone();
        self.study(tab, json!({"type": "edit", "node": node, "edit": edit}))
    }

    fn try_out(&mut self, tab: TabId, vertex: &str) -> &BTreeMap<String, Value> {
        self.edit(tab, json!({"type": "play", "line": [], "vertex": vertex}))
    }

    fn begin(&mut self, terms: &Value) {
        let view =
            self.send(0, json!({"type": "new_game", "terms": terms}))["created"]["view"].clone();
        self.send(0, json!({"type": "open", "view": view}));
    }

    /// Plays on the first empty point of the edge.
    fn play(&mut self) -> &BTreeMap<String, Value> {
        let stones = self.seen[0]["state"]["stones"].as_array().unwrap();
        let column = "ABCDE".chars().nth(stones.iter().position(Value::is_null).unwrap()).unwrap();
        let vertex = format!("{column}{}", self.seen[0]["state"]["height"]);
        self.send(0, json!({"type": "game", "command": {"type": "play", "vertex": vertex}}))
    }
}

#[test]
fn a_game_comes_back_after_a_kill_and_its_result_is_counted_once() {
    let memory = Memory::default();
    let mut run = Run::on(&memory);
    run.begin(&json!({"width": 5, "height": 5, "rank": "5k", "clock": {"main": 600}}));
    run.play();
    let stones = run.play()["state"]["stones"].clone();

    let mut run = Run::on(&memory);
    let view = run.seen[0]["welcome"]["start"].clone();
    let state = &run.send(0, json!({"type": "open", "view": view}))["state"];
    assert_eq!((&state["stones"], &state["strength"]), (&stones, &json!("rank 5k")));
    assert!(state["human"]["clock"]["seconds"].as_f64().is_some_and(|it| it > 0.0 && it <= 600.0));
    for command in ["resign", "state"] {
        run.send(0, json!({"type": "game", "command": {"type": command}}));
    }
    assert_eq!(memory.results().unwrap().iter().map(|it| it.won).collect::<Vec<_>>(), [false]);
    assert_eq!(Run::on(&memory).seen[0]["welcome"]["start"]["type"], "nothing");
}

#[test]
fn a_link_holds_the_whole_record_or_only_the_position_with_its_ko() {
    let mut run = Run::on(&Memory::with(&KO.replace(";B[cc]", "(;B[ea])(;B[cc];W[ae]C[later])")));
    let stones = run.open(0, "3-2.1")["position"]["stones"].clone();
    for (what, is_whole) in [("record", true), ("position", false)] {
        let mut link = run.send(0, json!({"type": "share", "what": what}))["link"].clone();
        link["type"] = "open_link".into();
        let memory = Memory::default();
        let mut other = Run::on(&memory);
        let view = other.send(0, link)["created"]["view"].clone();
        let seen = other.send(0, json!({"type": "open", "view": view}));
        assert_eq!(seen["position"]["stones"], stones);
        assert!(other.try_out(0, "B3")["refused"]["reason"].as_str().unwrap().contains("ko"));
        for part in ["C[a]", "B[ea]", "later"] {
            assert_eq!(memory.text("1.sgf").contains(part), is_whole, "{part}");
        }
    }
}

#[test]
fn a_game_outlasts_a_full_disk_and_a_change_to_its_file() {
    let memory = Memory::default();
    let mut run = Run::on(&memory);
    run.begin(&json!({}));
    memory.0.borrow_mut().is_full = true;
    assert_eq!(run.play()["game_status"]["trouble"], "the disk is full");
    memory.0.borrow_mut().is_full = false;
    memory.write("mine");
    assert_eq!(
        run.play()["game_status"],
        json!({"type": "game_status", "name": "2.sgf", "trouble": null})
    );
    assert_eq!(
        (memory.text("1.sgf").as_str(), memory.text("2.sgf").matches(';').count()),
        ("mine", 5)
    );
}

#[test]
fn impossible_terms_are_refused_and_leave_no_file() {
    let memory = Memory::default();
    for terms in [
        json!({"width": 0}),
        json!({"handicap": 500}),
        json!({"komi": 1e30}),
        json!({"rank": "99k"}),
        json!({"rules": "mine"}),
        json!({"clock": {"main": 0}}),
        json!({"clock": {"main": 1, "overtime": {"type": "canadian", "stones": 0, "period": 1}}}),
    ] {
        let mut run = Run::on(&memory);
        assert!(
            run.send(0, json!({"type": "new_game", "terms": terms})).contains_key("refused"),
            "{terms}"
        );
    }
    assert!(memory.0.borrow().files.is_empty());
}

#[test]
fn unsaved_changes_come_back_after_a_kill_until_they_are_discarded() {
    let memory = Memory::with(KO);
    let mut run = Run::on(&memory);
    run.open(0, "1");
    let address = run.try_out(0, "E5")["position"]["address"].as_str().unwrap().to_owned();

    let mut run = Run::on(&memory);
    let seen = run.open(0, &address);
    assert_eq!(seen["position"]["last_move"]["vertex"], "E5");
    assert_eq!(
        (&seen["record_status"]["is_saved"], memory.text("1.sgf").as_str()),
        (&json!(false), KO)
    );
    assert_eq!(run.send(0, json!({"type": "discard"}))["position"]["last_move"]["vertex"], "E1");
    assert!(memory.0.borrow().notes.is_empty());
}

#[test]
fn a_draft_of_a_file_that_has_changed_meanwhile_becomes_a_file_of_its_own() {
    let memory = Memory::with(KO);
    let mut run = Run::on(&memory);
    run.open(0, "0");
    run.try_out(0, "E5");
    memory.write("(;SZ[9])");
    assert_eq!(Run::on(&memory).open(0, "0")["record_status"]["place"]["name"], "2.sgf");
    assert!(memory.text("1.sgf") == "(;SZ[9])" && memory.text("2.sgf").contains("B[ea]"));
}

#[test]
fn a_file_with_more_than_its_games_is_not_replaced() {
    for file in [format!("Dear Ann, {KO}"), format!("{KO} (;B[aa]C[cut")] {
        let memory = Memory::with(&file);
        let mut run = Run::on(&memory);
        run.open(0, "0");
        run.try_out(0, "E5");
        run.send(0, json!({"type": "save"}));
        assert!(memory.text("1.sgf") == file && memory.text("2.sgf").contains("B[ea]"), "{file}");
    }
}

#[test]
fn two_tabs_keep_both_comments_and_undo_only_their_own_edits() {
    let mut run = Run::on(&Memory::with(KO));
    for tab in [0, 1] {
        run.open(tab, "0");
    }
    run.edit(0, json!({"type": "comment", "seen": "a", "text": "b"}));
    run.edit(1, json!({"type": "comment", "seen": "a", "text": "c"}));
    let seen = run.study(0, json!({"type": "undo"}));
    assert!(seen["position"]["comment"] == "b\n\nc" && seen.contains_key("refused"));
    assert_eq!(run.study(1, json!({"type": "undo"}))["position"]["comment"], "b");
}

#[test]
fn an_illegal_move_says_why_and_variations_are_promoted_and_deleted() {
    let memory = Memory::with(KO);
    let mut run = Run::on(&memory);
    run.open(0, "3");
    let reason = run.try_out(0, "B3")["refused"]["reason"].as_str().unwrap();
    assert!(reason.starts_with("B3 is not allowed: the ko"), "{reason}");
    run.study(0, json!({"type": "go_to_move", "number": 1}));
    run.try_out(0, "E5");
    run.edit(0, json!({"type": "promote"}));
    run.study(0, json!({"type": "switch", "variations": 1}));
    run.study(0, json!({"type": "step", "nodes": 9}));
    run.edit(0, json!({"type": "delete"}));
    run.send(0, json!({"type": "save"}));
    assert!(memory.text("1.sgf").ends_with(";B[aa](;W[ea])(;W[ee]))"), "{}", memory.text("1.sgf"));
}

#[test]
fn a_closed_tab_stops_its_analysis_and_its_review() {
    let mut run = Run::on(&Memory::with(KO));
    run.open(0, "0");
    for command in [
        json!({"type": "review"}),
        json!({"type": "study", "command": {"type": "step", "nodes": 1}}),
    ] {
        run.app.handle(0, from_value(command).unwrap());
    }
    assert!(run.app.is_busy());
    run.app.disconnect(0);
    assert!(!run.app.is_busy());
}

#[test]
fn no_order_of_edits_and_steps_breaks_the_record() {
    let mut run = Run::on(&Memory::with(&KO.replace("C[a]", "RE[B+R]")));
    for tab in [0, 1] {
        run.open(tab, "0");
        run.study(tab, json!({"type": "analyse", "on": false}));
    }
    let mut seed = 1_u64;
    let mut below = |bound: u64| {
        seed = seed.wrapping_mul(6_364_136_223_846_793_005).wrapping_add(1);
        (seed >> 33) % bound
    };
    for _ in 0..1500 {
        let (tab, by) = (below(2), below(7) as i64 - 3);
        let vertex = format!("{}{}", ["A", "B", "C", "D", "E", "Z"][below(6) as usize], below(6));
        let side = ["B", "W"][below(2) as usize];
        match below(16) {
            0..=3 => run.try_out(tab, &vertex),
            4 => run.edit(tab, json!({"type": "set_up", "vertex": vertex, "side": side})),
            5 => run
                .edit(tab, json!({"type": "mark", "vertex": vertex, "symbol": {"type": "cross"}})),
            6 => run.edit(
                tab,
                json!({"type": (["delete", "promote", "switch_turn"][below(3) as usize])}),
            ),
            7 => run.study(tab, json!({"type": "undo"})),
            8 => run.study(tab, json!({"type": "go_to_node", "node": below(40)})),
            9 => run.study(tab, json!({"type": "go_to_move", "number": below(9)})),
            10 => run.study(tab, json!({"type": "switch", "variations": by})),
            11 => run.study(tab, json!({"type": "go_to_main_line"})),
            12 => run.send(tab, json!({"type": (["save", "discard"][below(2) as usize])})),
            _ => run.study(tab, json!({"type": "step", "nodes": by})),
        };
        let position = &run.seen[tab as usize]["position"];
        assert!(position["flaw"].is_null(), "{position}");
    }
}
