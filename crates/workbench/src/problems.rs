//! Errors and warnings as the page shows them, with the lines that they point at.

use crate::caps::{self, cut};
use rulesmith_base::Error;
use rulesmith_base::diagnostic::{Diagnostic, Label, Subcode};
use rulesmith_base::wording::printable;
use serde_json::{Value, json};

const FORGOTTEN: &str = "forgotten-draft";

pub type Answer = Result<Value, Refusal>;

/// Why a question has no answer: at least one problem.
#[derive(Clone)]
pub struct Refusal(pub Vec<Value>);

impl Refusal {
    pub fn new(message: impl Into<String>, help: impl Into<String>) -> Refusal {
        Refusal(vec![json!({ "message": message.into(), "help": help.into() })])
    }

    pub fn bug(cause: impl std::fmt::Display) -> Refusal {
        Refusal::new(format!("rulesmith failed: {cause}"), "this is a bug in rulesmith, not in the rules")
    }

    /// The page is to send its draft again.
    pub(crate) fn forgotten() -> Refusal {
        Refusal(vec![json!({ "message": "the draft is no longer held", "help": null, "code": FORGOTTEN })])
    }

    pub(crate) fn is_forgotten(&self) -> bool {
        self.0.first().is_some_and(|problem| problem["code"] == FORGOTTEN)
    }

    /// The first problem and its help, in a line.
    pub fn summary(&self) -> String {
        let words = ["message", "help"].into_iter().filter_map(|member| self.0.first()?[member].as_str());
        words.collect::<Vec<_>>().join(": ")
    }
}

impl From<&Error> for Refusal {
    fn from(error: &Error) -> Refusal {
        let errors = Vec::from_iter(error.diagnostics().iter().filter(|report| report.is_error()).cloned());
        let placeless = || with_subcode(json!({ "message": error.to_string(), "help": error.help() }), error.subcode());
        Refusal(if errors.is_empty() { vec![placeless()] } else { listed(&errors) })
    }
}

impl From<Error> for Refusal {
    fn from(error: Error) -> Refusal {
        Refusal::from(&error)
    }
}

fn with_subcode(mut problem: Value, subcode: Option<Subcode>) -> Value {
    if let Some(subcode) = subcode {
        problem["subcode"] = json!(subcode);
    }
    problem
}

pub fn listed(diagnostics: &[Diagnostic]) -> Vec<Value> {
    let shown = diagnostics.iter().take(caps::PROBLEMS).map(|diagnostic| {
        let mut problem = with_subcode(json!(diagnostic), diagnostic.subcode());
        problem["excerpt"] = excerpt(diagnostic).into();
        problem
    });
    let rest = diagnostics.len().saturating_sub(caps::PROBLEMS);
    let note = || json!({ "message": format!("and {rest} more"), "help": "`rulesmith check` lists them all" });
    shown.chain((rest > 0).then(note)).collect()
}

/// The line of each label, after the line above the first. A label in another file names it.
fn excerpt(diagnostic: &Diagnostic) -> Vec<Value> {
    let files = &diagnostic.sources().0;
    let located = diagnostic.labels().iter().filter_map(|label| Some((files.get(label.span.file as usize)?, label)));
    let mut labels = Vec::from_iter(located.take(caps::ROWS));
    let Some(&(own, _)) = labels.first() else { return Vec::new() };
    labels.sort_by_key(|&(file, label)| (file.name != own.name, &file.name, label.span.start));

    let number = own.line_of(labels[0].1.span.range().start);
    let above = number.checked_sub(1).map(|line| &own.text[own.line_range(line)]);
    let above = above.filter(|text| !text.trim().is_empty());
    let mut rows = Vec::from_iter(above.map(|text| row(number, [text, "", ""], "")));
    for (file, Label { span, text }) in labels {
        let index = file.line_of(span.range().start);
        let (start, line) = (file.line_range(index).start, &file.text[file.line_range(index)]);
        let [from, to] = [span.start, span.end].map(|at| line.floor_char_boundary((at as usize).saturating_sub(start)));
        let shown = line.floor_char_boundary(from.saturating_sub(caps::LINE_CHARACTERS / 2));
        let before = format!("{}{}", if shown > 0 { "…" } else { "" }, &line[shown..from]);
        let label = if file.name == own.name { text.clone() } else { format!("{text} in {}", file.name) };
        rows.push(row(index + 1, [&before, &line[from..to.max(from)], &line[to.max(from)..]], &label));
    }
    rows
}

fn row(number: usize, pieces: [&str; 3], label: &str) -> Value {
    let [before, marked, after] = pieces.map(|piece| printable(&cut(piece, caps::LINE_CHARACTERS)).into_owned());
    json!({ "number": number, "before": before, "marked": marked, "after": after, "label": label })
}
