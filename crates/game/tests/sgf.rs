//! SGF as servers and editors write it.

use std::time::Duration;

use proptest::prelude::*;
use tengen_board::{ByColor, Color, Move, Size};
use tengen_game::{
    Clock, Game, Outcome, Rules, TimeControl,
    sgf::{Collection, Record, Tree},
};

fn load(text: impl AsRef<[u8]>) -> Record {
    Record::from_tree(&Tree::parse(text.as_ref()).unwrap()).unwrap()
}

fn refusal(text: &str) -> String {
    Tree::parse(text.as_bytes()).and_then(|tree| Record::from_tree(&tree)).unwrap_err().to_string()
}

fn moves(game: &Game) -> String {
    let vertices = game.turns().iter().map(|turn| game.size().vertex(turn.mv).to_string());
    vertices.collect::<Vec<_>>().join(" ")
}

fn stones(game: &Game, color: Color) -> String {
    let points = game.size().points().filter(|&point| game.board().stone(point) == Some(color));
    points.map(|p| game.size().vertex(Move::Play(p)).to_string()).collect::<Vec<_>>().join(" ")
}

#[test]
fn komi_as_servers_spell_it() {
    for (root, komi, corrected) in [
        ("AP[x]AP[foxwq]RU[Chinese]KM[375]", 7.5, true),
        ("AP[foxwq]HA[2]KM[50]AB[dp][pd]", 0.5, true),
        ("KM[50]", 50.0, false),
        ("HA[1]KM[0]B[dd]", 0.0, false),
        ("HA[1]", 0.5, false),
        ("KM[650]", 6.5, true),
        ("KM[700]", 7.0, true),
        ("KM[3.75]", 7.5, true),
        ("KM[6,5]", 6.5, true),
        ("KM[5目半]", 5.5, true),
        ("KM[ -3.50 ]", -3.5, false),
        ("KM[]RU[Japanese]", 6.5, false),
        ("KM[nan]", 7.5, true),
        ("KO[6.5]", 6.5, false),
        ("KM[コミ６目半]", 6.5, true),
        ("KM[六目半]", 6.5, true),
        ("KM[５．５]", 5.5, true),
        ("KM[半目]", 0.5, true),
        ("KM[逆コミ5目]", -5.0, true),
        ("KM[なし]", 0.0, true),
        ("KM[덤 6집반]", 6.5, true),
        ("KM[역덤 3.5집]", -3.5, true),
        ("KM[黑贴3又3/4子]", 7.5, true),
        ("KM[3¾]", 7.5, true),
        ("AP[Tengen:0.1.0]KM[3.75]", 3.75, false),
        ("KM[0]HA[0]RU[Japanese]AP[GNU Go:3.8]AP[foxwq];B[pd]", 6.5, true),
        ("KM[0]HA[0]RU[Chinese]AP[foxwq];B[pd]", 7.5, true),
        ("KM[0]HA[1]RU[Chinese]AP[foxwq];B[pd]", 0.0, false),
        ("KM[0]HA[0]RU[Chinese];B[pd]", 0.0, false),
    ] {
        let record = load(format!("(;{root};W[pp])"));
        assert_eq!((record.game.komi(), !record.warnings.is_empty()), (komi, corrected), "{root}");
    }
}

#[test]
fn the_main_line_follows_first_children() {
    assert_eq!(moves(&load("(;SZ[9](;B[cc](;W[gg](;B[cg])(;B[gc]))))").game), "C7 G3 C3");
}

#[test]
fn no_depth_overflows_the_stack() {
    let depth = 100_000;
    let text = format!("(;SZ[9]{}{})", "(;B[]".repeat(depth), ")(;W[aa])".repeat(depth));
    let written = Tree::parse(text.as_bytes()).unwrap().to_string();
    assert_eq!(written.replace('\n', ""), text);
    assert_eq!(load(written).game.turns().len(), depth);
}

#[test]
fn a_name_that_loses_its_small_letters_can_still_be_read_again() {
    let written = Tree::parse(b"(;a1SZ[9]x2[y];B[ee])").unwrap().to_string();
    assert_eq!(written, "(;SZ[9]X2[y]\n;B[ee])");
}

#[test]
fn saving_a_handicap_whose_stones_are_still_to_come_adds_none() {
    let mut record = load("(;SZ[9]HA[2];B[cc];B[gg])");
    while record.game.undo().is_some() {}
    assert_eq!(load(record.to_tree().to_string()).game.board().empty_points().len(), 81);
    assert_eq!(load("(;SZ[9]HA[2]AB[])").game.board().empty_points().len(), 79);
}

#[test]
fn a_byte_order_mark_outweighs_the_declared_encoding() {
    let text = "\u{feff}(;CA[GBK]SZ[9]PB[José];B[ee])";
    let encoded: [Vec<u8>; 3] = [
        text.encode_utf16().flat_map(u16::to_le_bytes).collect(),
        text.encode_utf16().flat_map(u16::to_be_bytes).collect(),
        text.into(),
    ];
    for record in encoded.map(load) {
        assert_eq!((moves(&record.game).as_str(), record.info[0].1.as_str()), ("E5", "José"));
    }
}

#[test]
fn a_komi_that_a_damaged_name_has_swallowed_is_reported() {
    let record = load("(;SZ[9]WR[9?\nKM[0];B[ee])");
    assert!(record.warnings[0].contains("inside WR"), "{:?}", record.warnings);
}

#[test]
fn second_bytes_may_look_like_punctuation() {
    let cases: [(&[u8], Option<&str>); 6] = [
        (b"(;SZ[9]PB[\x95\x5C]CA[Shift_JIS];B[ee])", Some("表")),
        (b"(;SZ[9]PB[\x95\x5C];B[ee])", None),
        (b"(;CA[GBK]SZ[9]PB[\x81\x5D];B[ee])", Some("乚")),
        (b"(;SZ[9]PB[\x81\x5D];B[ee])", None),
        (b"(;SZ[9]CA[ISO-8859-1]PB[Jos\xE9];B[ee])", Some("José")),
        ("(;SZ[9]CA[gb2312]PB[[黑\\] B[白\\]];B[ee])".as_bytes(), Some("[黑] B[白]")),
    ];
    for (bytes, name) in cases {
        let written = Tree::parse(bytes).unwrap().to_string();
        let record = load(&written);
        assert_eq!(moves(&record.game), "E5", "{written}");
        assert!(name.is_none_or(|name| record.info[0].1 == name), "{written}");
    }
}

#[test]
fn an_undeclared_encoding_is_guessed() {
    let text = "(;PB[本因坊秀策]GC[耳赤の一局として知られています])";
    let record = load(encoding_rs::SHIFT_JIS.encode(text).0);
    assert_eq!(record.info[0].1, "本因坊秀策");
    assert!(["guess", "Shift_JIS", "CA"].iter().all(|word| record.warnings[0].contains(word)));
    let utf16 = "\u{feff}(;PB[李])".encode_utf16().flat_map(u16::to_le_bytes);
    assert_eq!(load(utf16.collect::<Vec<_>>()).info[0].1, "李");
}

#[test]
fn old_names_old_passes_and_mail_headers() {
    let record =
        load("Subject: game (;-) (;FF[3]SiZe[9]CoPyright[x];Black[ee];White[tt];B[];W[jj];)");
    assert_eq!(moves(&record.game), "E5 pass pass pass");
    assert!(record.warnings[0].contains("W[jj]") && record.warnings.len() == 1);
    assert_eq!(moves(&load("(;SZ[21];B[tt])").game), "U2");
}

#[test]
fn edits_in_mid_game_junk_after_the_tree_and_a_missing_semicolon() {
    let game = load("(;SZ[9]KM[]C[a [3k\\]: ok;)];B[ee];AW[ee];B[cc]) x]))").game;
    assert_eq!([Color::Black, Color::White].map(|color| stones(&game, color)), ["C7", "E5"]);
    assert_eq!(moves(&load("\u{feff}(SZ[9]KO[6.5]\r;B[ee]\\r\\n)").game), "E5");
}

#[test]
fn moves_after_a_stray_bracket_are_reported() {
    let record = load("(;SZ[9];B[ee])\n;W[cc];B[gg])");
    assert!(moves(&record.game) == "E5" && record.warnings[0].contains("left out"));
}

#[test]
fn handicap_stones_may_be_set_up_played_or_missing() {
    for body in ["AB[dp][pd];W[dd]", ";AB[dp][pd];W[dd]", ";B[dp];B[pd];W[dd]", ";W[dd]"] {
        let game = load(format!("(;RU[Chinese]HA[2]{body})")).game;
        assert_eq!((stones(&game, Color::Black).as_str(), game.white_bonus()), ("Q16 D4", 2.5));
    }
    assert_eq!(load("(;RU[Chinese]HA[2]AB[aa:ba]AW[dd])").game.compensation(), 0);
    assert_eq!(load("(;HA[2]AB[dp][pd])").game.to_move(), Color::White);
}

#[test]
fn loading_stops_before_a_move_and_keeps_what_the_file_leaves_open() {
    let mut current = Game::new(Size::square(19).unwrap());
    current.set_rules(Rules::AGA);
    let tree = Tree::parse(b"(;SZ[9]RU[Martian]RE[B+R];B[aa];W[bb];W[cc])").unwrap();
    let record = Record::from_tree_with(&tree, &current, Some(3)).unwrap();
    assert_eq!((moves(&record.game).as_str(), record.game.to_move()), ("A9 B8", Color::White));
    assert_eq!((record.game.rules(), record.result), (Rules::AGA, None));
}

#[test]
fn refusals_name_the_cause_and_the_place() {
    for (text, expected) in [
        ("", "no SGF game"),
        ("\\HS\n\\[GAMEBLACKNAME=x\\]\n\\HE", "GIB"),
        ("PK\x03\x04(;SZ[9];B[aa])", "zip archive"),
        ("(;SZ[9]\n;B[aa", "line 2, column 3: the value of B"),
        ("(;SZ[9];B[aa]", "ends before"),
        ("(;SZ[9]\r\r;B[aa]?)", "line 3, column 7"),
        ("(;SZ[52])", "SZ[52] at the start"),
        ("(;GM[3])", "not a game of Go"),
        ("(;SZ[9]AB[aa]AW[ab][ba])", "without liberties"),
    ] {
        assert!(refusal(text).contains(expected), "{text}: {}", refusal(text));
    }
}

#[test]
fn a_game_is_read_up_to_a_flaw() {
    for flaw in ["B[aundefined]", "B[ee]", "B[ak]", "AB[zz]"] {
        let record = load(format!("(;SZ[9];B[ee];W[cc];{flaw};W[gg])"));
        let [warning] = &record.warnings[..] else { panic!("{:?}", record.warnings) };
        assert_eq!(moves(&record.game), "E5 C7");
        assert!(warning.contains(flaw) && warning.contains("move 3"), "{warning}");
    }
}

#[test]
fn brackets_in_a_value_and_in_the_text_before_the_game() {
    let record =
        load("Game (A[1] league) (B[2]) (;SZ[9]US[someone[3d]]GN[[A] vs [B]]C[ :[ ];B[ee])");
    assert_eq!((&*record.info[0].1, &*record.info[1].1), ("someone[3d]", "[A] vs [B]"));
    assert_eq!((moves(&record.game).as_str(), record.warnings.len()), ("E5", 2));
    let written = Tree::parse(b"(;US[someone[3d]])").unwrap().to_string();
    assert_eq!(written, "(;US[someone[3d\\]])");
}

#[test]
fn a_comment_that_ends_like_the_start_of_a_game_is_read_back() {
    for comment in ["It began\n(;FF[4", "(;B[aa]) (;SZ[9"] {
        let mut tree = Tree::new();
        tree[Tree::ROOT].add("C", comment);
        let again = Tree::parse(tree.to_string().as_bytes()).unwrap();
        assert_eq!(again[Tree::ROOT].get("C").unwrap(), comment);
        assert_eq!(again.to_string(), tree.to_string());
    }
}

#[test]
fn a_game_cut_off_inside_a_value_leaves_the_next_whole() {
    for line_end in ["\n", "\r\n", "\r"] {
        let text = format!("(;SZ[9];B[b{line_end}(;SZ[7];B[cc])");
        let games: Vec<_> = Collection::new(text.as_bytes()).collect();
        let [Err(_), Ok(next)] = &games[..] else { panic!("{line_end:?}: {games:?}") };
        assert_eq!(moves(&Record::from_tree(next).unwrap().game), "C5");
    }
}

#[test]
fn the_games_after_a_broken_one_are_read() {
    for broken in [
        "(;SZ[9];B[bb]?(;W[cc])(;W[dd]))",
        "(;SZ[9];B[bb]",
        "(;SZ[9];B[bb](;W[cc])(;W[dd])",
        "(;SZ[9];B[bb)",
        "(;B[bb]?(;W[cc]))",
    ] {
        let text = format!("(;SZ[9];B[aa])\n{broken}\n(;SZ[9];B[cc])\n{broken}\n(;SZ[9];B[dd])");
        let games = Collection::new(text.as_bytes()).map(|tree| match tree {
            Ok(tree) => moves(&Record::from_tree(&tree).unwrap().game),
            Err(error) => error.to_string()[..4].into(),
        });
        assert_eq!(games.collect::<Vec<_>>(), ["A9", "line", "C7", "line", "D6"], "{broken}");
    }
}

#[test]
fn a_handicap_that_fox_records_as_moves_is_set_up() {
    let record = load("(;AP[foxwq]HA[0]KM[375];B[pd];B[pp];B[dd];B[dp];W[qn])");
    let game = &record.game;
    assert_eq!((game.handicap(), game.komi(), moves(game).as_str()), (4, 0.5, "R6"));
    assert_eq!(stones(game, Color::Black), "D16 Q16 D4 Q4");
    assert!(record.warnings[0].contains("handicap of 4"));
}

#[test]
fn an_encoding_may_be_declared_by_its_windows_or_java_name() {
    use encoding_rs::{BIG5, EUC_JP, EUC_KR, GBK, SHIFT_JIS};
    for (encoding, label, black, white) in [
        (GBK, "cp936", "柯洁", "古力"),
        (GBK, "EUC_CN", "时越", "时越"),
        (BIG5, "MS950", "周俊勳", "王元均"),
        (SHIFT_JIS, "Cp932", "井山裕太", "一力遼"),
        (EUC_JP, "EUC_JP", "藤沢里菜", "上野愛咲美"),
        (EUC_KR, "x-windows-949", "이세돌", "박정환"),
    ] {
        let text = format!("(;CA[{label}]PB[{black}]PW[{white}])");
        let record = load(encoding.encode(&text).0);
        assert_eq!((&*record.info[0].1, &*record.info[1].1), (black, white), "{text}");
        assert_eq!(record.warnings, [""; 0]);
    }
    assert!(load(b"(;PB[\xD0\xA1\xB7\xC9])").warnings[0].contains("guess"));
    assert!(load(b"(;CA[GBK]PB[\xFF])").warnings[0].contains("garbled"));
    assert_eq!(load("(;PB[Dvořák]PW[Илья])").warnings, [""; 0]);
}

#[test]
fn rules_are_written_as_katago_and_katrain_know_them_and_come_back_exactly() {
    let known = ["chinese", "japanese", "aga", "nz", "tromp-taylor", "goe", "stone_scoring"];
    for name in Rules::names() {
        let mut game = Game::new(Size::STANDARD);
        game.set_rules(name.parse().unwrap());
        let mut tree = Record::new(game.clone()).to_tree();
        assert!(known.contains(&&*tree[Tree::ROOT].get("RU").unwrap().to_lowercase()), "{name}");
        assert_eq!(load(tree.to_string()).game.rules(), game.rules());
        tree[Tree::ROOT].set("RU", "ko");
        assert_eq!(load(tree.to_string()).game.rules(), Rules::JAPANESE);
    }
    assert_eq!(load("(;RU[ancient-area])").game.rules(), Rules::STONE_SCORING);
}

#[test]
fn results_in_words() {
    for (words, result) in [
        ("黑中盘胜", "B+R"),
        ("白3目半勝ち", "W+3.5"),
        ("흑 시간승", "B+T"),
        ("백 반집승", "W+0.5"),
        ("黑胜3/4子", "B+1.5"),
        ("White loses on time!", "B+T"),
    ] {
        assert_eq!(load(format!("(;RE[{words}])")).result.unwrap().to_string(), result);
    }
}

#[test]
fn a_collection_keeps_every_game_property_and_variation() {
    let games = ["(;AP[a\\:b:1]XY[1][2]\n;B[aa](;W[bb]C[\\]\\\\])(;W[cc];B[dd]))", "(;SZ[9])"];
    let text = games.join("\nand then\n");
    let read: Vec<_> = Collection::new(text.as_bytes()).map(|t| t.unwrap().to_string()).collect();
    assert_eq!(read, games);
}

#[test]
fn an_adjourned_game_comes_back_whole() {
    let seconds = Duration::from_secs;
    let (main, period) = (seconds(60), seconds(30));
    for control in [
        TimeControl::Absolute { main: seconds(600) },
        TimeControl::Canadian { main, period, stones: 5 },
        TimeControl::ByoYomi { main, period, periods: 3 },
        TimeControl::Fischer {
            main: seconds(80),
            increment: period,
            cap: Some(seconds(90)),
            move_limit: None,
        },
    ] {
        let mut record =
            load("(;SZ[9:7]RU[AGA]HA[2]AB[cc][ge]PB[a\\]b];W[aa];AE[cc];W[];B[bb]PL[B])");
        let mut clocks = ByColor { black: Clock::new(control), white: Clock::new(control) };
        clocks.white.charge(Duration::from_millis(70_250));
        (record.clocks, record.result) = (Some(clocks), Some(Outcome::NoResult));
        let text = record.to_tree().to_string();

        let back = Record::from_tree(&Tree::parse(text.as_bytes()).unwrap()).unwrap();
        assert_eq!((back.clocks, back.result), (record.clocks, record.result));
        assert_eq!((back.info, back.game.rules()), (record.info, Rules::AGA));
        assert_eq!((back.game.white_bonus(), back.game.to_move()), (1.5, Color::Black));
        assert_eq!(back.game.turns(), record.game.turns());
        assert_eq!(back.game.positions(), record.game.positions());
    }
}

#[test]
fn a_handicap_game_under_the_default_rules_is_saved_with_their_name() {
    let mut game = Game::new(Size::square(9).unwrap());
    game.place_fixed_handicap(4).unwrap();
    let text = Record::new(game.clone()).to_tree().to_string();
    assert!(text.contains("RU[Chinese]"), "{text}");
    assert_eq!((game.white_bonus(), load(text).game.white_bonus()), (4.5, 4.5));
}

fn scraps() -> impl Strategy<Value = Vec<u8>> {
    let scraps: Vec<&[u8]> =
        b"( ) ; ; ; [ ] \\ \x95 \xE9 C[ B[aa] W[ab] B[ba] W[bb] W[] AB[aa:bb] \
        AE[ab] AW[ca] PL[W] HA[2] HA[99] KM[1e99] TM[1e99] TM[1] OT[0x0] BL[-1] CA[utf-16] RU[nz]"
            .split(|&byte| byte == b' ')
            .collect();
    prop::collection::vec(prop::sample::select(scraps), 0..20)
        .prop_map(|scraps| [b"(;SZ[3]".as_slice(), &scraps.concat(), b")"].concat())
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 4000,
        rng_seed: proptest::test_runner::RngSeed::Fixed(1),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn whatever_loads_can_be_saved_and_loaded_again(bytes in scraps()) {
        let Ok(tree) = Tree::parse(&bytes) else { return Ok(()) };
        let written = tree.to_string();
        prop_assert_eq!(Tree::parse(written.as_bytes()).unwrap().to_string(), written);
        if let Ok(record) = Record::from_tree(&tree) {
            let back = load(record.to_tree().to_string());
            prop_assert_eq!(back.game.positions().last(), record.game.positions().last());
        }
    }
}
