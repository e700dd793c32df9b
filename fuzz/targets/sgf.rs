//! Whatever record is read, in any format, can be written as SGF and read again, as the same game.

#![no_main]

use tengen_game::sgf::{Collection, Record, Tree};

libfuzzer_sys::fuzz_target!(|data: &[u8]| {
    for tree in Collection::new(data).flatten() {
        let Ok(mut record) = Record::from_tree(&tree) else { continue };
        for text in [tree.to_string(), record.to_tree().to_string()] {
            let again = Tree::parse(text.as_bytes()).and_then(|tree| Record::from_tree(&tree));
            let again = again.unwrap_or_else(|error| panic!("{error} in {text}")).game;
            assert_eq!(again.turns(), record.game.turns());
            assert_eq!(again.positions().last(), record.game.positions().last());
        }
        while record.game.undo().is_some() {}
    }
});
