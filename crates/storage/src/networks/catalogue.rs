//! The networks that can be installed by name.

/// The name of the network that stands beside the main one.
pub const HUMAN: &str = "human";

#[derive(Clone, Copy, Debug)]
pub struct Entry<'a> {
    pub name: &'a str,
    pub url: &'a str,
    pub bytes: u64,
    pub sha256: &'a str,
    pub licence: Licence,
    pub suits: &'a str,
    /// Its Elo at equal visits, on KataGo's scale. A human-style network has none.
    pub elo: Option<f64>,
    /// The multiply-adds of one evaluation on 19x19.
    pub work: u64,
}

#[derive(Clone, Copy, Debug)]
pub struct Licence {
    pub name: &'static str,
    pub url: &'static str,
}

const CC0: Licence =
    Licence { name: "CC0", url: "https://creativecommons.org/publicdomain/zero/1.0/" };
const KATAGO: Licence =
    Licence { name: "KataGo", url: "https://katagotraining.org/network_license/" };

/// This is counted from the shape, which is 18 blocks of 384 channels with a bottleneck of 192.
const B18_WORK: u64 = 3_100_000_000;

pub const CATALOGUE: [Entry; 5] = [
    Entry {
        name: "b6c96",
        url: "https://raw.githubusercontent.com/lightvector/KataGo/6a1fc5de9fc253723ac475a0683bf0b9d9b7bd19/cpp/tests/models/g170-b6c96-s175395328-d26788732.bin.gz",
        bytes: 3_827_339,
        sha256: "f5d32604e3675c480c7c8f6aa579a1ea857135628a0afccc8fa56330fbacd38d",
        licence: CC0,
        suits: "comparisons; the built-in one is better",
        elo: Some(9_960.0),
        work: 85_000_000,
    },
    Entry {
        name: "b10c128",
        url: "https://raw.githubusercontent.com/lightvector/KataGo/6a1fc5de9fc253723ac475a0683bf0b9d9b7bd19/cpp/tests/models/g170e-b10c128-s1141046784-d204142634.bin.gz",
        bytes: 11_138_361,
        sha256: "1a8e05a4ea3fca20dab79410cbb566c760767fcdd2fa0b701cfe259a84cc8b04",
        licence: CC0,
        suits: "fast games and reviews on any machine",
        elo: Some(11_520.0),
        work: 255_000_000,
    },
    Entry {
        name: "b18c384nbt",
        url: "https://media.katagotraining.org/uploaded/networks/models/kata1/kata1-b18c384nbt-s9996604416-d4316597426.bin.gz",
        bytes: 97_898_094,
        sha256: "9d7a6afed8ff5b74894727e156f04f0cd36060a24824892008fbb6e0cba51f1d",
        licence: KATAGO,
        suits: "slow games and analysis",
        elo: Some(13_620.0),
        work: B18_WORK,
    },
    Entry {
        name: "b10c384",
        url: "https://github.com/lightvector/KataGo/releases/download/v1.17.1/b10c384h6nbttflrs.bin.gz",
        bytes: 38_245_488,
        sha256: "0ba27eced5180b3e3d0b898b280c541112989765e789d1eb6cd0d31b2b2c1229",
        licence: KATAGO,
        suits: "the same, in less memory; a transformer",
        elo: Some(13_710.0),
        work: 4_750_000_000,
    },
    Entry {
        name: HUMAN,
        url: "https://github.com/lightvector/KataGo/releases/download/v1.15.0/b18c384nbt-humanv0.bin.gz",
        bytes: 99_066_230,
        sha256: "637746e44f0efe00ad1245a50aa9bbf0716efe364c43965ead97bd6835d84ab5",
        licence: KATAGO,
        suits: "playing like a person of a given rank",
        elo: None,
        work: B18_WORK,
    },
];

impl Entry<'static> {
    pub fn named(name: &str) -> Option<Self> {
        CATALOGUE.into_iter().find(|entry| entry.name.eq_ignore_ascii_case(name))
    }
}

/// The likely Elo of a network outside the catalogue, from its multiply-adds. It lies on the line
/// through b10c128 and b18c384nbt.
pub fn likely_elo(work: u64) -> f64 {
    11_520.0 + 580.0 * (work as f64 / 255e6).log2()
}
