//! The binary on a processor from before AVX and FMA, as QEMU emulates it.

use std::fs::{self, File};
use std::process::Command;

use tengen_net::tiny::{self, Encoding};

use crate::{TENGEN, run};

#[test]
#[ignore = "needs qemu-user"]
fn an_old_processor_plays_with_and_without_a_network() {
    let folder = tempfile::tempdir().unwrap();
    let [network, script] = ["network", "script"].map(|name| folder.path().join(name));
    fs::write(&network, tiny::network(15, Encoding::Binary)).unwrap();
    fs::write(&script, "boardsize 5\ngenmove b\nlist_stones b\nfinal_score\n").unwrap();

    for model in ["none".as_ref(), "builtin".as_ref(), network.as_os_str()] {
        let mut qemu = Command::new("qemu-x86_64");
        qemu.args(["-cpu", "Nehalem", TENGEN, "--playouts", "8", "--seed", "1", "--threads", "1"]);
        let replies = run(qemu.env("TENGEN_MODEL", model).stdin(File::open(&script).unwrap()));
        let replies: Vec<_> = replies.split_terminator("\n\n").collect();
        assert!(replies.len() == 4 && replies.iter().all(|reply| reply.starts_with('=')));
        assert_eq!(replies[1], replies[2], "the move is a stone on the board");
    }
}
