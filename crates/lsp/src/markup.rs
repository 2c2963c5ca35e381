//! Users' text as an editor should show it: just as it was typed, in Markdown or without.

use rulesmith_syntax::wording::{excerpt, printable};
use serde_json::{Value, json};

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Markup {
    Markdown,
    Plain,
}

impl Markup {
    /// The first that we know among the `formats` that an editor lists. Every editor takes plain text.
    pub fn preferred(formats: &Value) -> Markup {
        let mut formats = formats.as_array().into_iter().flatten().filter_map(Value::as_str);
        match formats.find(|format| matches!(*format, "markdown" | "plaintext")) {
            Some("markdown") => Markup::Markdown,
            _ => Markup::Plain,
        }
    }

    pub fn content(self, value: String) -> Value {
        json!({ "kind": if self == Markup::Markdown { "markdown" } else { "plaintext" }, "value": value })
    }

    /// Text in backticks stays code; nothing else is markup.
    pub fn prose(self, line: &str) -> String {
        let is_balanced = line.matches('`').count().is_multiple_of(2) && !line.contains("``");
        let (mut escaped, mut in_code) = (String::new(), false);
        for c in printable(line).chars() {
            if c == '`' && is_balanced {
                in_code = !in_code;
            } else if self == Markup::Markdown && !in_code && "\\`*_<[&|~".contains(c) {
                escaped.push('\\');
            }
            escaped.push(c);
        }
        escaped
    }

    /// Source text on one line, fit for a cell of a table.
    pub fn code(self, text: &str) -> String {
        let flat = text.lines().map(str::trim).collect::<Vec<_>>().join(" ");
        let shown = printable(&excerpt(&flat)).to_string();
        if self == Markup::Plain {
            return shown;
        }
        let fence = "`".repeat(1 + shown.matches('`').count());
        let space = if fence.len() > 1 { " " } else { "" };
        format!("{fence}{space}{}{space}{fence}", shown.replace('|', "\\|"))
    }

    pub fn code_block(self, lines: &str) -> String {
        if self == Markup::Markdown { format!("```rulesmith\n{lines}\n```") } else { lines.to_owned() }
    }
}
