//! What a review says, and that it agrees with itself.

use std::fs;

use serde_json::Value;
use tengen_game::sgf::Tree;

use super::{BLUNDER, OPTIONS, report};
use crate::driver::{EVALUATORS, folder_with, run_in};

/// After Black's first pass White tries one more stone. Black wins by 18.5.
const FINISHED: &str = "(;SZ[9]HA[3]KM[0.5]RU[chinese]AB[cg][gc][cc];W[fg];B[gf];W[gg];B[hf];W[ff]\
    ;B[hg];W[cf];B[df];W[dg];B[de];W[ch];B[bg];W[bh];B[bf];W[fd];B[gd];W[fc];B[fe];W[ee];B[ge];W[ef]\
    ;B[dd];W[ed];B[dh];W[eg];B[ah];W[di];B[gh];W[fh];B[hh];W[db];B[cb];W[gb];B[hb];W[fb];B[dc];W[ha]\
    ;B[ib];W[da];B[ca];W[eb];B[fi];W[ei];B[gi];W[bi];B[ag];W[ec];B[ai];W[eh];B[];W[be];B[ce];W[];B[])";
const QUICK: &str = "review --threads 1 --seed 1 --playouts 8";

/// The JSON and the SGF.
fn review(game: &str, options: &str) -> (Value, String) {
    let folder = folder_with(&[("game.sgf", game)]);
    let (_, stderr, succeeded) = run_in(folder.path(), &format!("{options} game.sgf"), "");
    assert!(succeeded, "{stderr}");
    let file = folder.path().join("review/game");
    (report(&file.with_extension("json")), fs::read_to_string(file.with_extension("sgf")).unwrap())
}

/// The data of the page.
fn page(game: &str, options: &str) -> Value {
    let folder = folder_with(&[("game.sgf", game)]);
    assert!(run_in(folder.path(), &format!("{options} game.sgf"), "").2);
    let page = fs::read_to_string(folder.path().join("review/game.html")).unwrap();
    let (_, data) = page.split_once(r#"type="application/json">"#).unwrap();
    serde_json::from_str(data.split_once("</script>").unwrap().0).unwrap()
}

fn moves(report: &Value) -> &[Value] {
    report["moves"].as_array().unwrap()
}

#[test]
fn a_finished_game_ends_on_its_count_and_every_loss_is_the_fall_of_the_lead() {
    let (report, sgf) = review(FINISHED, QUICK);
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
        let rate = mv["black_win_rate"].as_f64().unwrap();
        assert!(after * (rate - 0.5) >= 0.0, "{mv}");
        assert_eq!(mv["mistake"], tree[node].get("BM").or(tree[node].get("DO")).is_some());
    }
}

#[test]
fn a_mistake_comes_with_its_refutation_its_cause_and_better_moves() {
    let (report, sgf) = review(BLUNDER, OPTIONS);
    let blunder = &report["moves"][1];
    assert!(blunder["refutation"][0] == "D1" && blunder["cause"]["kind"] == "atari", "{blunder}");
    assert_eq!(blunder["cause"]["proved"], true);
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

#[test]
fn in_a_close_game_the_lead_and_the_win_rate_name_the_same_winner() {
    // With this komi the count is half a point.
    let (report, _) = review(&FINISHED.replace("KM[0.5]", "KM[18.5]"), QUICK);
    let lines = moves(&report).iter().flat_map(|mv| mv["better"].as_array().into_iter().flatten());
    for standing in moves(&report).iter().chain(lines).chain([&report["start"]]) {
        let [lead, rate] =
            ["black_lead", "black_win_rate"].map(|it| standing[it].as_f64().unwrap());
        assert!(lead * (rate - 0.5) >= 0.0, "{standing}");
    }
}

#[test]
fn only_a_loss_below_the_margin_is_within_the_error() {
    // So few playouts disagree widely.
    let (report, _) = review(FINISHED, "review --threads 1 --seed 1 --playouts 2 --model none");
    assert!(moves(&report).iter().any(|mv| mv["unclear"] == true));
    for mv in moves(&report).iter().filter(|mv| mv["examined"] == true) {
        let margin = report[if mv["color"] == "B" { "black" } else { "white" }]["margin"].as_f64();
        let (lost, is_large) =
            (mv["points_lost"].as_f64(), mv["mistake"] == true || mv["unclear"] == true);
        assert!(if is_large { lost >= margin } else { lost <= margin }, "{mv}");
    }
}

/// Two players who take the points of the board in a fixed, scattered order blunder all the time.
fn blundering_game(stride: usize) -> String {
    let letter = |line: usize| char::from(b'a' + line as u8);
    let moves = (0..36).map(|index| {
        let point = index * stride % 81;
        format!(";{}[{}{}]", ["B", "W"][index % 2], letter(point % 9), letter(point / 9))
    });
    format!("(;SZ[9]KM[7]{})", moves.collect::<String>())
}

#[test]
fn no_move_that_was_not_examined_seems_worse_than_a_listed_mistake() {
    for stride in [7, 25] {
        let game = blundering_game(stride);
        let (report, _) = review(&game, "review --threads 1 --seed 1 --playouts 2");
        let lost = |mv: &Value| mv["points_lost"].as_f64().unwrap();
        for (letter, player) in [("B", &report["black"]), ("W", &report["white"])] {
            // A list with room would take any loss that reaches the margin.
            let least_listed = match player["worst"][4]["number"].as_u64() {
                Some(number) => lost(&moves(&report)[number as usize - 1]),
                None => player["margin"].as_f64().unwrap(),
            };
            for mv in moves(&report).iter().filter(|mv| mv["color"] == letter) {
                assert!(mv["examined"] == true || lost(mv) <= least_listed, "{stride}: {mv}");
            }
        }
    }
}

#[test]
fn handicap_stones_and_closing_passes_are_not_judged() {
    let unjudged = |game: &str| {
        let (report, _) = review(game, "review --playouts 1");
        let initial = |mv: &Value| mv["unjudged"].as_str().unwrap_or(".")[..1].to_owned();
        (
            moves(&report).iter().map(initial).collect::<String>(),
            report["handicap"].as_u64().unwrap(),
        )
    };
    assert_eq!(unjudged("(;SZ[9]HA[2];B[aa];B[ii];W[ee];B[];W[cc])"), ("hh...".into(), 2));
    assert_eq!(unjudged("(;SZ[9];B[aa];W[];B[ii];W[];B[ai];W[ee])"), ("hhhhh.".into(), 3));
    assert_eq!(unjudged("(;SZ[9];B[aa];W[ee];B[];W[])"), ("..cc".into(), 0));
}

#[test]
fn a_move_after_a_set_up_is_shown_with_the_position_that_it_was_played_in() {
    let page = page("(;SZ[5];B[cc];W[bb];AE[cc]AW[dd];B[bc];B[cb];W[ee])", QUICK);
    let before = page["frames_before"].as_object().unwrap();
    assert!(before.keys().eq(["3", "4"]));
    assert_eq!(before["3"]["stones"], [".....", ".O...", ".....", "...O.", "....."].concat());
    for mv in &moves(&page)[2..4] {
        let [before, after, lost] =
            [&mv["before"]["black_lead"], &mv["black_lead"], &mv["points_lost"]]
                .map(|it| it.as_f64().unwrap());
        assert!((before - after - lost).abs() < 0.151, "{mv}");
    }
}

/// ```text
/// 7 . O . O X . X
/// 6 O O O O X X .
/// 5 . . . O X . X
/// 4 O O O O X X X
/// 3 O O O X X X X
/// 2 X X X O O O X
/// 1 . X . O . O X     A1 and E1 are the eyes of a seki.
///   A B C D E F G
/// ```
const SEKI: &str = "SZ[7]KM[0.5]AW[ba][da][ab:db][dc][ad:dd][ae:ce][df:ff][dg][fg]\
    AB[ea:ed][ga][fb][gc:gg][fd][de:fe][af:cf][bg]PL[W];W[bc]";

#[test]
fn the_eyes_of_a_seki_are_territory_only_where_the_rules_count_them() {
    for model in EVALUATORS {
        for (rules, ending, eyes) in
            [("Japanese", ";B[];W[]", "44"), ("Japanese", "", "44"), ("Chinese", ";B[];W[]", "80")]
        {
            let page =
                page(&format!("(;RU[{rules}]{SEKI}{ending})"), &format!("{OPTIONS} {model}"));
            let frames = page["frames"].as_array().unwrap().iter().rev();
            for frame in frames.take(if rules == "Japanese" { usize::MAX } else { 1 }) {
                let owners = frame["owners"].as_str().unwrap();
                assert_eq!([&owners[42..43], &owners[46..47]].concat(), eyes, "{model} {owners}");
                assert!(&owners[..1] < "2" && &owners[5..6] > "6", "{model} {owners}");
            }
        }
    }
}

#[test]
fn an_extreme_komi_only_shifts_the_lead() {
    let lead_on_the_board = |komi: f64| {
        let game = format!("(;SZ[9]KM[{komi}]AB[cc][gg][cg][gc]PL[W];W[ee];B[eg])");
        let (report, _) = review(&game, QUICK);
        let last = &moves(&report)[1];
        let lead = last["black_lead"].as_f64().unwrap();
        assert_eq!(last["black_win_rate"].as_f64() > Some(0.5), lead > 0.0);
        lead + komi
    };
    let usual = lead_on_the_board(0.5);
    for komi in [-1000.5, -150.5, -60.5, 60.5, 150.5, 1000.5] {
        let lead = lead_on_the_board(komi);
        assert!((lead - usual).abs() < 12.0, "{lead} at komi {komi}, against {usual}");
    }
}
