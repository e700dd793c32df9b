//! One line of JSON, nested no deeper than is stated.

use serde::Deserialize;
use serde_json::{Deserializer, Map};

use crate::fields::{Fault, Fields};

const DEEPEST: usize = 128;

pub(crate) fn object(line: &str) -> Result<Fields, Fault> {
    if depth(line) > DEEPEST {
        return Err(Fault::general(format!("JSON may be nested at most {DEEPEST} deep")));
    }
    let mut parser = Deserializer::from_str(line);
    // Its own limit is one less, and its refusal does not name that.
    parser.disable_recursion_limit();
    let object = Map::deserialize(&mut parser).and_then(|object| parser.end().map(|()| object));
    object.map(Fields).map_err(|cause| Fault::general(format!("not a JSON object: {cause}")))
}

fn depth(text: &str) -> usize {
    let (mut bytes, mut in_string) = (text.bytes(), false);
    let (mut depth, mut deepest) = (0_usize, 0);
    while let Some(byte) = bytes.next() {
        match (byte, in_string) {
            (b'"', _) => in_string = !in_string,
            (b'\\', true) => _ = bytes.next(),
            (b'[' | b'{', false) => depth += 1,
            (b']' | b'}', false) => depth = depth.saturating_sub(1),
            _ => {}
        }
        deepest = deepest.max(depth);
    }
    deepest
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_limit_is_exact_and_ignores_strings() {
        let nested = |depth: usize| {
            let (open, close) = ("[".repeat(depth - 1), "]".repeat(depth - 1));
            object(&format!(r#"{{"a":"\"[[","b":{open}{close}}}"#)).err().map(|fault| fault.cause)
        };
        assert_eq!(nested(128), None);
        assert!(nested(129).unwrap().contains("128"));
    }
}
