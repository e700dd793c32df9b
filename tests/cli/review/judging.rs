//! What a review says, and that it agrees with itself.

use std::fs;

use serde_json::Value;
use tengen_game::sgf::Tree;

use super::{BLUNDER, OPTIONS, report};
use crate::driver::{folder_with, run_in};

/// After Black's first pass White tries one more stone. Black wins by 18.5.
const FINISHED: &str = "(;SZ[9]HA[3]KM[0.5]RU[chinese]AB[cg][gc][cc];W[fg];B[gf];W[gg];B[hf];W[ff]\
    ;B[hg];W[cf];B[df];W[dg];B[de];W[ch];B[bg];W[bh];B[bf];W[fd];B[gd];W[fc];B[fe];W[ee];B[ge];W[ef]\
    ;B[dd];W[ed];B[dh];W[eg];B[ah];W[di];B[gh];W[fh];B[hh];W[db];B[cb];W[gb];B[hb];W[fb];B[dc];W[ha]\
    ;B[ib];W[da];B[ca];W[eb];B[fi];W[ei];B[gi];W[bi];B[ag];W[ec];B[ai];W[eh];B[];W[be];B[ce];W[];B[])";

/// The JSON and the SGF.
fn review(game: &str, options: &str) -> (Value, String) {
    let folder = folder_with(&[("game.sgf", game)]);
    let (_, stderr, succeeded) = run_in(folder.path(), &format!("{options} game.sgf"), "");
    assert!(succeeded, "{stderr}");
    let file = folder.path().join("review/game");
    (report(&file.with_extension("json")), fs::read_to_string(file.with_extension("sgf")).unwrap())
}

#[test]
fn a_finished_game_ends_on_its_count_and_every_loss_is_the_fall_of_the_lead() {
    let (report, sgf) = review(FINISHED, "review --threads 1 --seed 1 --playouts 8");
    let (moves, tree) = (report["moves"].as_array().unwrap(), Tree::parse(sgf.as_bytes()).unwrap());
    assert!(
        report["counted"] == true && moves[53]["black_lead"] == 18.5 && report["handicap"] == 3
    );
    assert!(moves.iter().any(|mv| mv["examined"] == true && mv["points_lost"] != 0.0));
    assert_eq!(tree.main_line().count(), 55);

    let befores = [&report["start"]].into_iter().chain(moves);
    for ((before, mv), node) in befores.zip(moves).zip(tree.main_line().skip(1)) {
        let [before, after, lost] = [&before["black_lead"], &mv["black_lead"], &mv["points_lost"]]
            .map(|it| it.as_f64().unwrap());
        let fall = if mv["color"] == "B" { before - after } else { after - before };
        assert!((fall - lost).abs() < 0.151 && (mv["move"] != "pass" || lost == 0.0), "{mv}");
        assert_eq!(mv["mistake"], tree[node].get("BM").or(tree[node].get("DO")).is_some());
    }
}

#[test]
fn a_mistake_comes_with_its_refutation_its_cause_and_better_moves() {
    let (report, sgf) = review(BLUNDER, OPTIONS);
    let blunder = &report["moves"][1];
    assert!(blunder["refutation"][0] == "D1" && blunder["cause"]["kind"] == "group", "{blunder}");
    assert!(
        blunder["better"][0]["line"][0] == "D1" && blunder["candidates"][0]["points_lost"] == 0.0
    );
    assert_eq!(blunder["better"][0]["black_lead"], report["moves"][0]["black_lead"]);
    assert!(
        sgf.contains(blunder["cause"]["text"].as_str().unwrap())
            && sgf.contains(";W[dg]C[Tengen's answer")
    );
}

#[test]
fn the_refutation_of_the_last_move_does_not_become_part_of_the_game() {
    let (report, sgf) =
        review(&(BLUNDER.split_once("(;W[dg]").unwrap().0.to_owned() + ")"), OPTIONS);
    assert!(report["moves"][1]["mistake"] == true && sgf.contains("Tengen's answer to move 2"));
    assert_eq!(Tree::parse(sgf.as_bytes()).unwrap().main_line().count(), 3);
}

#[test]
fn a_second_review_replaces_our_annotations_and_keeps_the_users() {
    let (_, first) = review(BLUNDER, OPTIONS);
    assert_eq!(review(&first, OPTIONS).1, first);

    let edited =
        first.replacen("D1 is better.\n", "D1 is better. Why did I miss it?\n", 1).replacen(
            "C[Tengen's choice for move 2.",
            "C[Tengen's choice for move 2. Remember this!",
            1,
        );
    let (_, second) = review(&edited, OPTIONS);
    for once in ["Why did I miss it?", "Remember this!", "Oops", "A side line", "BM[2]", "[dg:!]"] {
        assert_eq!(second.matches(once).count(), 1, "{once} in {second}");
    }
    let tree = Tree::parse(second.as_bytes()).unwrap();
    let comment = tree[tree.main_line().nth(2).unwrap()].get("C").unwrap();
    assert_eq!(comment.matches("this loses about").count(), 1);
}
