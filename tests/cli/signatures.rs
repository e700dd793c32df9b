//! A refactoring must not change what the searches find. A change that is meant to sets these anew.

use crate::driver::transcript;

fn signatures(size: usize) -> [Option<u64>; 2] {
    let options = format!("bench --size {size} --json --threads 1 --move-time 0.01 --model none");
    let figures: serde_json::Value = serde_json::from_str(&transcript(&options, "").0).unwrap();
    ["signature", "network_signature"].map(|name| figures[name].as_u64())
}

/// Priors go through the system's `exp`, whose last bit may differ elsewhere.
#[test]
#[cfg_attr(not(all(target_os = "linux", target_env = "gnu")), ignore = "pinned with glibc")]
fn both_searches_keep_their_signatures() {
    assert_eq!(signatures(9), [Some(316_487_733), Some(3_484_500_210)]);
    assert_eq!(signatures(19), [Some(203_981_413), Some(1_894_909_980)]);
}
