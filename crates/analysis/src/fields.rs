//! The fields of a JSON object, read so that every complaint names its field.

use std::fmt::Display;

use serde::de::DeserializeOwned;
use serde_json::{Map, Value};

/// What is wrong with a request.
#[derive(Debug)]
pub(crate) struct Fault {
    pub field: Option<&'static str>,
    pub cause: String,
}

impl Fault {
    pub fn new(field: &'static str, cause: impl Display) -> Self {
        // A cause may quote the value, which can be megabytes long.
        Self { field: Some(field), cause: cause.to_string().chars().take(400).collect() }
    }

    /// A fault of the line as a whole.
    pub fn general(cause: impl Display) -> Self {
        Self { field: None, cause: cause.to_string() }
    }
}

/// The fields that have not been read yet.
pub(crate) struct Fields(pub Map<String, Value>);

impl Fields {
    pub fn parse(line: &str) -> Result<Self, Fault> {
        let refusal = |cause| Fault::general(format!("not a JSON object: {cause}"));
        serde_json::from_str(line).map(Self).map_err(refusal)
    }

    /// A `null` counts as absent.
    pub fn optional<T: DeserializeOwned>(
        &mut self,
        name: &'static str,
    ) -> Result<Option<T>, Fault> {
        let value = self.0.remove(name).unwrap_or_default();
        serde_json::from_value(value).map_err(|cause| Fault::new(name, cause))
    }

    pub fn or_default<T: DeserializeOwned + Default>(
        &mut self,
        name: &'static str,
    ) -> Result<T, Fault> {
        Ok(self.optional(name)?.unwrap_or_default())
    }

    pub fn required<T: DeserializeOwned>(&mut self, name: &'static str) -> Result<T, Fault> {
        self.optional(name)?.ok_or_else(|| Fault::new(name, "this field is required"))
    }

    /// A string or any other value, as the text that a configuration file would hold.
    pub fn text(&mut self, name: &str) -> Option<String> {
        self.0.remove(name).filter(|value| !value.is_null()).map(as_text)
    }
}

pub(crate) fn as_text(value: Value) -> String {
    match value {
        Value::String(text) => text,
        other => other.to_string(),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn json_may_be_nested_as_deep_as_the_manual_says() {
        let nested = |depth: usize| {
            let (open, close) = ("[".repeat(depth - 1), "]".repeat(depth - 1));
            Fields::parse(&format!(r#"{{"a":{open}{close}}}"#)).err().map(|fault| fault.cause)
        };
        assert_eq!(nested(127), None);
        assert!(nested(128).unwrap().contains("recursion limit"));
    }
}
