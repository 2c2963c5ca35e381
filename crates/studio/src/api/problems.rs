//! Diagnostics with the lines that they point at.

use super::caps::{self, cut};
use rulesmith_engine::{Diagnostic, Error};
use rulesmith_syntax::diagnostic::DiagnosticExt;
use rulesmith_syntax::diagnostic::Label;
use rulesmith_syntax::wording::printable;
use serde_json::{Value, json};

pub(super) fn of_error(error: &Error) -> Vec<Value> {
    let errors: Vec<&Diagnostic> = error.diagnostics().iter().filter(|report| report.is_error()).collect();
    if errors.is_empty() { vec![json!({ "message": error.to_string(), "help": error.help() })] } else { listed(errors) }
}

pub(super) fn listed(diagnostics: Vec<&Diagnostic>) -> Vec<Value> {
    let shown = diagnostics.iter().take(caps::PROBLEMS).map(|diagnostic| {
        let mut problem = json!(diagnostic);
        problem["excerpt"] = excerpt(diagnostic).into();
        problem
    });
    let rest = diagnostics.len().saturating_sub(caps::PROBLEMS);
    let note = || json!({ "message": format!("and {rest} more"), "help": "`rulesmith check` lists them all" });
    shown.chain((rest > 0).then(note)).collect()
}

/// The line of each label, after the line above the first. A label in another file names it.
fn excerpt(diagnostic: &Diagnostic) -> Vec<Value> {
    let Some(first) = diagnostic.span() else { return Vec::new() };
    let Some(source) = diagnostic.sources().0.get(first.file as usize) else { return Vec::new() };
    let line_of = |label: &Label| diagnostic.sources().file(label.span).line_of(label.span.start as usize);
    let mut labels: Vec<&Label> = diagnostic.labels().iter().take(caps::ROWS).collect();
    labels.sort_by_key(|label| (label.span.file != first.file, label.span));

    let above = line_of(labels[0]).checked_sub(1).map(|line| (line, &source.text[source.line_range(line)]));
    let above = above.filter(|(_, text)| !text.trim().is_empty()).map(|(line, text)| row(line, [text, "", ""], ""));
    let marked = labels.into_iter().map(|label| {
        let (source, line) = (diagnostic.sources().file(label.span), line_of(label));
        let whole = source.line_range(line);
        let within = |offset: u32| source.text.floor_char_boundary((offset as usize).clamp(whole.start, whole.end));
        let (start, end) = (within(label.span.start), within(label.span.end.max(label.span.start)));
        let from = source.text.floor_char_boundary(start.saturating_sub(caps::LINE_CHARACTERS / 2)).max(whole.start);
        let before = format!("{}{}", if from > whole.start { "…" } else { "" }, &source.text[from..start]);
        let place = if label.span.file == first.file { String::new() } else { format!(" in {}", source.name) };
        row(line, [&before, &source.text[start..end], &source.text[end..whole.end]], &(label.text.clone() + &place))
    });
    above.into_iter().chain(marked).collect()
}

fn row(line: usize, pieces: [&str; 3], label: &str) -> Value {
    let [before, marked, after] = pieces.map(|piece| printable(&cut(piece, caps::LINE_CHARACTERS)).into_owned());
    json!({ "number": line + 1, "before": before, "marked": marked, "after": after, "label": label })
}
