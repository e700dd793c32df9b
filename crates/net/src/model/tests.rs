use std::io::Write;

use flate2::Compression;
use flate2::write::GzEncoder;
use rand::rngs::SmallRng;
use rand::{Rng, SeedableRng};

use super::*;
use crate::tiny::{self, Design, Encoding};
use crate::{Network, Precision};

fn gzip(bytes: &[u8]) -> Vec<u8> {
    let mut encoder = GzEncoder::new(Vec::new(), Compression::fast());
    encoder.write_all(bytes).unwrap();
    encoder.finish().unwrap()
}

fn read(mut bytes: &[u8]) -> Result<Model, Cause> {
    Model::read(&mut bytes, |block| block)
}

fn refusal(bytes: &[u8]) -> String {
    read(bytes).err().expect("the file should be refused").to_string()
}

#[test]
fn the_four_encodings_hold_the_same_network() {
    let (binary, text) = (tiny::network(16, Encoding::Binary), tiny::network(16, Encoding::Text));
    let expected = read(&binary).unwrap();
    for file in [gzip(&binary), gzip(&text), text] {
        let model = read(&file).unwrap();
        assert_eq!(model.stem.weights, expected.stem.weights);
        assert_eq!(model.value.ownership.conv.weights, expected.value.ownership.conv.weights);
    }
}

#[test]
fn a_truncated_file_is_called_so() {
    let binary = tiny::network(15, Encoding::Binary);
    for file in [gzip(&binary), binary, tiny::network(15, Encoding::Text)] {
        for length in (1..20).map(|part| file.len() * part / 20).chain([file.len() - 20]) {
            let message = refusal(&file[..length]);
            assert!(message.contains("ends early"), "{length} bytes: {message}");
        }
    }
}

#[test]
fn each_fault_is_named() {
    let text = String::from_utf8(tiny::network(15, Encoding::Text)).unwrap();
    for (from, to, expected) in [
        ("\n15\n", "\n99\n", "its version is 99"),
        ("\n15\n", "\n7\n", "its version is 7"),
        ("\n15\n", "\n18\n", "its version is 18"),
        ("ordinary_block", "future_block", "\"future_block\" is unsupported"),
        ("150\n0", "150\n2", "the version of the metadata is 2"),
        ("150\n0 0 0", "150\n0 0 2", "the first reserved field is 2"),
        ("150\n0 0 0 0", "150\n0 0 0 1", "an unsupported option"),
        ("ACTIVATION_MISH", "ACTIVATION_GELU", "not ReLU, Mish or SiLU"),
        ("22 35 1 1\n", "22 35 1 1\nNaN ", "layer conv holds a value that is not finite"),
        ("norm 35 0.001", "norm 35 -9", "layer norm holds a value that is not finite"),
        ("3 3 35 10", "3 3 35 2000000000", "outputs is 2000000000 instead of 1 to 4096"),
        ("3 3 35 10", "3 3 34 10", "inputs is 34 instead of 35"),
        ("trunk 3", "trunk -3", "blocks is -3"),
    ] {
        let message = refusal(text.replacen(from, to, 1).as_bytes());
        assert!(message.contains(expected), "{to:?}: {message}");
    }
}

#[test]
fn the_flag_of_katago_1_18_changes_nothing() {
    let plain = String::from_utf8(tiny::network(15, Encoding::Text)).unwrap();
    let flagged = plain.replacen("150\n0 0 0", "150\n0 0 1", 1);
    assert_ne!(plain, flagged);
    let [plain, flagged] = [plain, flagged].map(|text| read(text.as_bytes()).unwrap());
    assert_eq!(plain.value.ownership.conv.weights, flagged.value.ownership.conv.weights);
}

#[test]
fn each_fault_of_a_transformer_is_named() {
    let text = String::from_utf8(Design::TRANSFORMERS[0].file(Encoding::Text)).unwrap();
    for (from, to, expected) in [
        ("4 2 10 3 1 0", "4 3 10 3 1 0", "equal groups"),
        ("4 2 10 3 1 0", "4 0 10 3 1 0", "heads of keys is 0"),
        ("4 2 10 3 1 0", "4 2 9 3 1 0", "do not form pairs"),
        ("4 2 10 3 1 0", "256 2 2 2 1 0", "too many"),
        ("4 2 10 3 1 0", "4 2 10 4 1 0", "outputs is 6 instead of 8"),
        ("base 100", "base 0", "not positive"),
        ("rms 35 0.001", "rms 35 0", "epsilon is not positive"),
        ("forward 35 41 1", "forward 35 41 0", "SwiGLU"),
        ("tip 35 0.001 0 0", "tip 35 0.001 1 7", "group of channels"),
    ] {
        let message = refusal(text.replacen(from, to, 1).as_bytes());
        assert!(message.contains(expected), "{to:?}: {message}");
    }
}

#[test]
fn binary_weights_must_be_finite_and_match_their_checksum() {
    let mut file = tiny::network(8, Encoding::Binary);
    let mut packed = gzip(&file);
    let checksum = packed.len() - 8;
    packed[checksum] ^= 1;
    assert!(refusal(&packed).contains("checksum"));

    let first = file.windows(5).position(|bytes| bytes == b"@BIN@").unwrap() + 5;
    file[first..first + 4].copy_from_slice(&f32::INFINITY.to_le_bytes());
    assert!(refusal(&file).contains("not finite"));
}

/// A network whose last array, the six weights of ownership, is in 16 bits.
fn ending_in_halves(first_line: &str, halves: [u16; 6]) -> Vec<u8> {
    let file = tiny::network(15, Encoding::Binary);
    let last = file.windows(5).rposition(|bytes| bytes == b"@BIN@").unwrap();
    let halves = halves.map(u16::to_le_bytes);
    [first_line.as_bytes(), &file[..last], b"@F16@", halves.as_flattened()].concat()
}

#[test]
fn tengens_own_format_holds_16_bit_weights() {
    let halves = [0x3c00, 0xc100, 0x0001, 0x7bff, 0x0000, 0x3400];
    let file = ending_in_halves("@TENGEN@ 1\n", halves);
    for model in [&file, &gzip(&file)].map(|file| read(file).unwrap()) {
        let expected = [1.0, -2.5, 0.5f32.powi(24), 65504.0, 0.0, 0.25];
        assert_eq!(model.value.ownership.conv.weights, expected);
        assert_eq!(model.header.name, "tiny-v15");
    }
    for (file, expected) in [
        (file[..file.len() - 1].to_vec(), "ends early"),
        (ending_in_halves("@TENGEN@ 2\n", halves), "Tengen's format is 2 instead of 1"),
        (ending_in_halves("@TENGEN@ 1\n", [0x7c00; 6]), "not finite"),
        (ending_in_halves("", halves), "lack their @BIN@ mark"),
    ] {
        assert!(refusal(&file).contains(expected), "{}", refusal(&file));
    }
}

#[test]
fn other_files_are_not_networks() {
    for file in [&b""[..], b"(;GM[1]SZ[19] ;B[dd])", b"<html> <body>", &[0; 5000], &[b' '; 5000]] {
        assert_eq!(refusal(file), "it is not a KataGo network");
    }
}

#[test]
fn a_damaged_size_is_refused() {
    let text = String::from_utf8(tiny::network(16, Encoding::Text)).unwrap();
    let lines: Vec<_> = text.lines().collect();
    let is_layer = |line: &&str| ["conv", "matrix", "bias"].iter().any(|l| line.starts_with(l));
    let mut random = SmallRng::seed_from_u64(2);
    for index in (0..lines.len()).filter(|&index| is_layer(&lines[index])) {
        let mut words: Vec<_> = lines[index].split(' ').collect();
        let word = random.random_range(1..words.len());
        words[word] = ["0", "-1", "7", "4096", "99999999999999999999"][random.random_range(0..5)];
        let damaged = [&lines[..index], &words, &lines[index + 1..]].concat().join("\n");
        assert!(read(damaged.as_bytes()).is_err(), "{words:?} was accepted");
    }
}

#[test]
fn the_message_names_the_source_the_cause_and_what_is_supported() {
    let error = Network::load(&b"future 99 22 19".to_vec(), Precision::Fast).unwrap_err();
    for part in ["in memory", "version is 99", "8 to 17"] {
        assert!(error.to_string().contains(part), "{error}");
    }
}
