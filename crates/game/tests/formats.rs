//! Records that are not plain SGF.

use std::io::Write;
use std::{fs, path::Path};

use flate2::{Compression, write::GzEncoder};
use proptest::prelude::*;
use tengen_game::sgf::{Collection, MAX_GAME_BYTES, Record, Tree};

const FILES: [&str; 3] = ["tygem.gib", "wbaduk.ngf", "pandanet.ugf"];

fn sample(name: &str) -> Vec<u8> {
    fs::read(Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/records").join(name)).unwrap()
}

fn as_sgf(bytes: &[u8]) -> String {
    let tree = Tree::parse(bytes).unwrap();
    // Only a GIB cannot say what its encoding is.
    let guess = "the encoding is a guess: as EUC-KR, it reads \"김하늘\"; \
        saving the file as UTF-8 settles it";
    let is_gib = tree.to_string().contains("stone(s)");
    assert_eq!(Record::from_tree(&tree).unwrap().warnings, Vec::from_iter(is_gib.then_some(guess)));
    tree.to_string().replace("FF[4]GM[1]CA[UTF-8]", "").replace('\n', "")
}

fn gzip(bytes: &[u8]) -> Vec<u8> {
    let mut encoder = GzEncoder::new(Vec::new(), Compression::fast());
    encoder.write_all(bytes).unwrap();
    encoder.finish().unwrap()
}

#[test]
fn each_format_gives_its_players_date_komi_handicap_result_and_moves() {
    let expected = [
        "(;SZ[19]RU[Japanese]PB[stone(s)]BR[1급]PW[김하늘]WR[3단]DT[2031-05-07]KM[0.5]RE[W+2.5]\
         HA[3]AB[dp][pd][dd];W[pq];B[qn];W[];B[cf])",
        "(;SZ[13]RU[Japanese]GN[Rated game]DT[2031-05-07]PB[old crane]BR[1p]PW[heron]WR[2d*]\
         KM[6.5]RE[B+R];B[jd];W[dj];B[];W[am])",
        "(;SZ[9]PB[表]BR[5k]PW[heron]WR[2k]DT[2031-05-07]RU[JPN]KM[-5.50]HA[2]RE[W+R]AB[gc][cg]\
         ;W[gg];B[cd]C[heron [2k\\]: slow];W[])",
    ];
    for (name, expected) in FILES.into_iter().zip(expected) {
        let bytes = sample(name);
        let without = |end| bytes.iter().copied().filter(|&byte| byte != end).collect::<Vec<_>>();
        for form in [gzip(&bytes), without(b'\r'), without(b'\n'), bytes.clone()] {
            assert_eq!(as_sgf(&form), expected);
        }
    }
}

#[test]
fn damage_is_reported() {
    let changed = |name, from: &str, to: &str| {
        let bytes = sample(name);
        let at = bytes.windows(from.len()).position(|part| part == from.as_bytes()).unwrap();
        let tree = Tree::parse(&[&bytes[..at], to.as_bytes(), &bytes[at + from.len()..]].concat());
        match tree.and_then(|tree| Record::from_tree(&tree)) {
            Ok(record) => format!("{}: {}", record.game.turns().len(), record.warnings.concat()),
            Err(error) => error.to_string(),
        }
    };
    for (name, from, to, expected) in [
        (FILES[0], "16 13", "16 19", "1: line 13"),
        (FILES[0], r"\GE", "", "4: the GIB file is cut off"),
        (FILES[0], "INI 0 1 3", "INI 0 1 12", "12 handicap stones"),
        (FILES[1], "PMAEWBNNB", "", "3: the NGF file has only 3 of its 4 moves"),
        (FILES[1], "13", "31", "line 2"),
        (FILES[1], "www", "one more line\nwww", "13 lines instead of 12"),
        (FILES[2], "CF,", "CQ,", "1: line 17"),
        (FILES[2], "Size=9", "Size=9\r\nMoves=4", "3: the UGF file has only 3 of its 4 moves"),
        (FILES[1], "PMAEWBNNB", "PMAEWBNNB\r\nNext game\r\n19", "4: line 17: \"Next game\""),
        (FILES[2], "Crypt=0", "Crypt=1", "scrambled"),
    ] {
        let message = changed(name, from, to);
        assert!(message.contains(expected), "{message}");
    }
}

#[test]
fn a_file_that_is_cut_anywhere_says_so_and_invents_no_move() {
    for name in FILES {
        let bytes = sample(name);
        let whole = Record::from_tree(&Tree::parse(&bytes).unwrap()).unwrap();
        for length in 0..bytes.len() {
            let read = Tree::parse(&bytes[..length]).and_then(|tree| Record::from_tree(&tree));
            let Ok(cut) = read else { continue };
            assert!(whole.game.turns().starts_with(cut.game.turns()), "{name}, {length} bytes");
            let is_shorter = cut.game.turns().len() < whole.game.turns().len();
            let says_so = cut.warnings.iter().any(|warning| !warning.contains("encoding"));
            assert!(!is_shorter || says_so, "{name}, {length} bytes");
        }
    }
}

#[test]
fn joined_files_give_every_game() {
    let games = |bytes: &[u8]| -> Vec<String> {
        Collection::new(bytes).map(|tree| tree.unwrap().to_string()).collect()
    };
    let files = [&FILES.map(sample)[..], &[b"(;SZ[9];B[ee])\r\n".to_vec()]].concat();
    for (first, second) in files.iter().flat_map(|a| files.iter().map(move |b| (a, b))) {
        let expected = [games(first), games(second), games(first)].concat();
        for between in ["", "\r\n\r\n", "\u{feff}"] {
            let joined = [&first[..], second, first].join(between.as_bytes());
            assert_eq!(games(&joined), expected, "{between:?}");
        }
    }
    for file in &files {
        let joined = [file.trim_ascii_end(), file].concat();
        assert_eq!(games(&joined), [games(file), games(file)].concat());
        assert_eq!(games(&[file.trim_ascii_end(), &[0; 99]].concat()), games(file));
    }
}

#[test]
fn a_game_that_is_cut_off_leaves_the_next_whole_and_lines_are_counted_through() {
    let gib = sample(FILES[0]);
    let at = gib.windows(5).position(|part| part == b"16 13").unwrap();
    let damaged = [&gib[..at], b"16 19", &gib[at + 5..]].concat();
    let joined = [&gib[..at + 4], &gib, &damaged].concat();
    let records: Vec<_> =
        Collection::new(&joined).map(|tree| Record::from_tree(&tree.unwrap()).unwrap()).collect();
    assert_eq!(records.iter().map(|it| it.game.turns().len()).collect::<Vec<_>>(), [1, 4, 1]);
    assert!(records[0].warnings[0].contains("cut off after move 1"));
    assert!(records[2].warnings[0].starts_with("line 41:"), "{:?}", records[2].warnings);
}

#[test]
fn a_game_that_is_too_long_is_refused_and_the_next_is_read() {
    let game = |length: usize| format!("(;C[{}])", "x".repeat(length - "(;C[])".len()));
    let text = game(MAX_GAME_BYTES) + &game(MAX_GAME_BYTES + 1) + "(;B[aa])";
    let games: Vec<_> = Collection::new(text.as_bytes()).map(|tree| tree.map(drop)).collect();
    let [Ok(()), Err(error), Ok(())] = &games[..] else { panic!("{games:?}") };
    assert!(error.to_string().contains("longer than 32 MB"), "{error}");
    let ugf = [sample(FILES[2]), vec![b'x'; MAX_GAME_BYTES]].concat();
    assert!(Tree::parse(&ugf).unwrap_err().to_string().contains("longer than 32 MB"));
}

#[test]
fn a_gzipped_collection_is_read_whole_or_not_at_all() {
    let packed = [gzip(b"(;B[aa])(;B[bb])"), gzip(b"(;B[cc])")].concat();
    assert_eq!(Collection::new(&packed).flatten().count(), 3);
    let padded = [&packed[..], &[0; 500], &packed, &[0]].concat();
    assert_eq!(Collection::new(&padded).flatten().count(), 6);
    assert!(Tree::parse(&[&padded[..], b"(;B[dd])"].concat()).is_err());
    let error = Tree::parse(&packed[..packed.len() - 9]).unwrap_err();
    assert!(error.to_string().contains("gzip file is damaged"));

    let bomb = gzip(&[b' '; 1 << 20]).repeat(257);
    assert!(Tree::parse(&bomb).unwrap_err().to_string().contains("larger than 256 MB"));
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 3000,
        rng_seed: proptest::test_runner::RngSeed::Fixed(1),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn whatever_damaged_file_is_read_gives_sound_sgf(
        file in 0..FILES.len(),
        changes in prop::collection::vec(any::<(prop::sample::Index, u8)>(), 1..6),
    ) {
        let mut bytes = sample(FILES[file]);
        changes.into_iter().for_each(|(at, byte)| *at.get_mut(&mut bytes) = byte);
        if let Ok(tree) = Tree::parse(&bytes) {
            let moves = |tree: &Tree| Record::from_tree(tree).ok().map(|it| it.game.turns().to_vec());
            prop_assert_eq!(moves(&Tree::parse(tree.to_string().as_bytes()).unwrap()), moves(&tree));
        }
    }
}
