//! The protocol's words for Markdown and plain text.

pub(crate) use rulesmith_editor::Markup;
use serde_json::{Value, json};

/// The first that we know among the `formats` that an editor lists. Every editor takes plain text.
pub(crate) fn preferred(formats: &Value) -> Markup {
    let mut formats = formats.as_array().into_iter().flatten().filter_map(Value::as_str);
    match formats.find(|format| matches!(*format, "markdown" | "plaintext")) {
        Some("markdown") => Markup::Markdown,
        _ => Markup::Plain,
    }
}

pub(crate) fn content(markup: Markup, value: String) -> Value {
    json!({ "kind": if markup == Markup::Markdown { "markdown" } else { "plaintext" }, "value": value })
}
