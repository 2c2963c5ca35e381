//! A declaration's comment, and users' text as Markdown that shows just as it was typed.

use crate::snapshot::Snapshot;
use rulesmith_syntax::source::Span;
use rulesmith_syntax::wording::{excerpt, printable};

const MOST_LINES: usize = 40;

/// The comment lines just above the line of a name, then the comment at the end of that line.
pub(super) fn about(pack: &Snapshot, name: Span) -> String {
    let (source, comments) = (pack.source(name.file), &pack.compilation.trees[name.file as usize].comments);
    let on_line = |line: usize| {
        let bytes = source.line_range(line);
        let comment = comments.get(comments.partition_point(|comment| comment.range().start < bytes.start))?.range();
        let before = source.text.get(bytes.start..comment.start).filter(|_| comment.start < bytes.end)?;
        Some((before.trim_start().is_empty(), source.text[comment].trim_start_matches('#').trim()))
    };
    let line = source.line_of(name.start as usize);
    let mut lines: Vec<_> =
        (0..line).rev().take(MOST_LINES).map_while(|above| on_line(above).filter(|&(is_alone, _)| is_alone)).collect();
    lines.reverse();
    lines.extend(on_line(line));
    let words = lines.into_iter().map(|(_, text)| text).filter(|text| !text.starts_with("allow "));
    words.map(prose).collect::<Vec<_>>().join("\n")
}

/// Text in backticks stays code; nothing else is markup.
fn prose(line: &str) -> String {
    let is_balanced = line.matches('`').count().is_multiple_of(2) && !line.contains("``");
    let (mut escaped, mut in_code) = (String::new(), false);
    for c in printable(line).chars() {
        if c == '`' && is_balanced {
            in_code = !in_code;
        } else if !in_code && "\\`*_<[&|~".contains(c) {
            escaped.push('\\');
        }
        escaped.push(c);
    }
    escaped
}

/// Source text on one line, fit for a cell of a table.
pub(super) fn code(text: &str) -> String {
    let flat = text.lines().map(str::trim).collect::<Vec<_>>().join(" ");
    let shown = printable(&excerpt(&flat)).replace('|', "\\|");
    let fence = "`".repeat(1 + shown.matches('`').count());
    let space = if fence.len() > 1 { " " } else { "" };
    format!("{fence}{space}{shown}{space}{fence}")
}
