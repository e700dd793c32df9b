//! The pages' types, which are generated from ours.

use std::collections::BTreeMap;
use std::path::Path;

use ts_rs::{Config, TS, TypeVisitor};

use super::{Command, Event};
use crate::review::{Diagram, Findings, MistakeDetails};

const HEADER: &str = "\
// Generated from the types of tengen-session, by `UPDATE_TYPES=1 cargo test -p tengen-session typescript`.
";

/// The declaration of each named type that has been visited.
#[derive(Default)]
struct Declarations(BTreeMap<String, String>);

impl TypeVisitor for Declarations {
    fn visit<T: TS + 'static + ?Sized>(&mut self) {
        let config = Config::new();
        if T::output_path().is_none() {
            return;
        }
        let text = format!("\n{}export {}\n", T::docs().unwrap_or_default(), T::decl(&config));
        match self.0.insert(T::ident(&config), text.clone()) {
            Some(earlier) => assert_eq!(earlier, text, "two types have one name"),
            None => T::visit_dependencies(self),
        }
    }
}

#[test]
fn the_pages_have_the_present_types() {
    let mut found = Declarations::default();
    found.visit::<Command>();
    found.visit::<Event>();
    found.visit::<Findings>();
    found.visit::<MistakeDetails>();
    found.visit::<Diagram>();
    let all: String = [HEADER.into()].into_iter().chain(found.0.into_values()).collect();
    let wanted: String = all.lines().flat_map(|line| [line.trim_end(), "\n"]).collect();

    let path = Path::new(env!("CARGO_MANIFEST_DIR")).join("../page/web/protocol.d.ts");
    if std::env::var_os("UPDATE_TYPES").is_some() {
        std::fs::write(&path, &wanted).unwrap();
    }
    let present = std::fs::read_to_string(path).unwrap();
    assert!(present.lines().eq(wanted.lines()), "protocol.d.ts is stale.\n{HEADER}");
}
