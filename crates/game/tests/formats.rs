//! Records that are not plain SGF.

use std::io::Write;
use std::{fs, path::Path};

use flate2::{Compression, write::GzEncoder};
use proptest::prelude::*;
use tengen_game::sgf::{Collection, Record, Tree};

const FILES: [&str; 3] = ["tygem.gib", "wbaduk.ngf", "pandanet.ugf"];

fn sample(name: &str) -> Vec<u8> {
    fs::read(Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/records").join(name)).unwrap()
}

fn as_sgf(bytes: &[u8]) -> String {
    let tree = Tree::parse(bytes).unwrap();
    assert_eq!(Record::from_tree(&tree).unwrap().warnings, [""; 0]);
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
        (FILES[2], "Crypt=0", "Crypt=1", "scrambled"),
    ] {
        let message = changed(name, from, to);
        assert!(message.contains(expected), "{message}");
    }
}

#[test]
fn a_gzipped_collection_is_read_whole_or_not_at_all() {
    let packed = [gzip(b"(;B[aa])(;B[bb])"), gzip(b"(;B[cc])")].concat();
    assert_eq!(Collection::new(&packed).flatten().count(), 3);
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
