//! Ranks and levels, as a client sets them.

use crate::driver::{Tengen, numbers};
use crate::model::Model;

fn visits(engine: &mut Tengen) -> f64 {
    numbers(&engine.run("lz-genmove_analyze b"), "visits").iter().sum()
}

#[test]
fn a_rank_is_a_fixed_amount_of_search_that_can_be_changed_in_mid_game() {
    let mut engine = Tengen::start("--rank 12k --threads 3");
    engine.run("boardsize 9");
    assert_eq!([visits(&mut engine), visits(&mut engine)], [2.0; 2]);
    engine.run("tengen-param rank 5D");
    assert!(visits(&mut engine) > 2.0);
    for bad in ["level 0", "level 11", "level 300", "level high", "rank 26k", "rank 9d", "rank 5"] {
        assert!(engine.ask(&format!("tengen-param {bad}")).starts_with('?'));
    }
    assert!(engine.ask("tengen-param human 1").contains("networks install human"));
    assert_eq!(engine.run("tengen-param rank"), "5d");
}

#[test]
fn a_level_names_a_rank_and_the_later_setting_holds() {
    let mut engine = Tengen::start("--rank 3k");
    for (setting, rank) in [("level 1", "25k"), ("rank 2d", "2d"), ("level 10", "none")] {
        engine.run(&format!("tengen-param {setting}"));
        assert_eq!(engine.run("tengen-param rank"), rank);
    }
    engine.run("tengen-param level 3");
    engine.run("tengen-param rank none");
    assert_eq!(engine.run("tengen-param level"), "10");
}

#[test]
fn a_rank_plays_alike_whatever_network_analyses() {
    let moves = |mut engine: Tengen| {
        engine.run("boardsize 9");
        ["b", "w", "b", "w"].map(|color| engine.run(&format!("lz-genmove_analyze {color} 100000")))
    };
    let (options, model) = ("--rank 3d --seed 1", Model::tiny());
    let usual = moves(Tengen::start(options));
    assert_eq!(moves(Tengen::start(&format!("{options} --model none"))), usual);
    assert_eq!(moves(model.start(options)), usual);
}
