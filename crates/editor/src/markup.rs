//! Users' text as an editor should show it: just as it was typed, in Markdown or without.

use rulesmith_base::wording::{excerpt, printable};

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Markup {
    Markdown,
    Plain,
}

impl Markup {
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
