//! The levels, as a client sets them.

use crate::driver::{Tengen, is_vertex, numbers};
use crate::model::Model;

fn visits(engine: &mut Tengen) -> f64 {
    numbers(&engine.run("lz-genmove_analyze b"), "visits").iter().sum()
}

#[test]
fn a_level_is_a_fixed_amount_of_search_that_can_be_changed_in_mid_game() {
    let mut engine = Tengen::start("--level 1 --threads 3");
    engine.run("boardsize 9");
    assert_eq!([visits(&mut engine), visits(&mut engine)], [200.0; 2]);
    engine.run("tengen-param level 8");
    assert_eq!(visits(&mut engine), 850.0);
    for level in ["0", "11", "300", "high"] {
        assert!(engine.ask(&format!("tengen-param level {level}")).starts_with('?'));
    }
    assert_eq!(engine.run("tengen-param level"), "8");
}

#[test]
fn the_built_in_network_leaves_the_levels_to_playouts() {
    let moves = |options: &str| {
        let mut engine = Tengen::start(&format!("--level 5 --seed 1 {options}"));
        engine.run("boardsize 9");
        ["b", "w", "b", "w"].map(|color| engine.run(&format!("lz-genmove_analyze {color} 100000")))
    };
    assert_eq!(moves(""), moves("--model none"));
}

#[test]
fn levels_work_with_a_network() {
    let model = Model::tiny();
    let mut engine = model.start("--level 2 --seed 1");
    engine.run("boardsize 9");
    assert_eq!(visits(&mut engine), 10.0);
    assert!(is_vertex(&engine.run("genmove w")));
}
