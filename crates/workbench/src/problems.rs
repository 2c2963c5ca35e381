//! Errors and warnings as the page shows them, with the lines that they point at.

use crate::caps::{self, cut};
use rulesmith_base::source::Source;
use rulesmith_base::wording::printable;
use rulesmith_compiler::Bundle;
use serde::Deserialize;
use serde_json::{Value, json};
use std::collections::HashMap;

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

    /// `error` is the host crate's JSON, about these sources.
    pub fn of(error: &Value, sources: &Bundle) -> Refusal {
        let mut errors = error["diagnostics"].as_array().cloned().unwrap_or_default();
        errors.retain(|report| report["severity"] == "error");
        let placeless = || vec![json!({ "message": error["message"], "help": error["help"] })];
        Refusal(if errors.is_empty() { placeless() } else { listed(&errors, sources) })
    }

    /// The first problem and its help, in a line.
    pub fn summary(&self) -> String {
        let words = ["message", "help"].into_iter().filter_map(|member| self.0.first()?[member].as_str());
        words.collect::<Vec<_>>().join(": ")
    }
}

pub fn listed(diagnostics: &[Value], sources: &Bundle) -> Vec<Value> {
    let mut files = Files { sources, indexed: HashMap::new() };
    let shown = diagnostics.iter().take(caps::PROBLEMS).map(|diagnostic| {
        let mut problem = diagnostic.clone();
        problem["excerpt"] = excerpt(Vec::deserialize(&diagnostic["labels"]).unwrap_or_default(), &mut files).into();
        problem
    });
    let rest = diagnostics.len().saturating_sub(caps::PROBLEMS);
    let note = || json!({ "message": format!("and {rest} more"), "help": "`rulesmith check` lists them all" });
    shown.chain((rest > 0).then(note)).collect()
}

#[derive(Deserialize)]
struct Label {
    file: String,
    range: Range,
    message: String,
}

#[derive(Deserialize)]
struct Range {
    start: Place,
    end: Place,
}

#[derive(Clone, Copy, Deserialize, PartialEq, Eq, PartialOrd, Ord)]
struct Place {
    line: usize,
    column: usize,
}

struct Files<'a> {
    sources: &'a Bundle,
    indexed: HashMap<String, Source>,
}

impl Files<'_> {
    /// `number` counts from 1.
    fn line(&mut self, file: &str, number: usize) -> &str {
        let text = || self.sources.sources().find(|(name, _)| *name == file).map_or("", |(_, text)| text);
        let source = self.indexed.entry(file.to_owned()).or_insert_with(|| Source::new(file, text()));
        number.checked_sub(1).map_or("", |line| &source.text[source.line_range(line)])
    }
}

/// The line of each label, after the line above the first. A label in another file names it.
fn excerpt(mut labels: Vec<Label>, files: &mut Files) -> Vec<Value> {
    let Some(own) = labels.first().map(|first| first.file.clone()) else { return Vec::new() };
    labels.truncate(caps::ROWS);
    labels.sort_by_key(|label| (label.file != own, label.file.clone(), label.range.start));

    let number = labels[0].range.start.line - 1;
    let above = Some(files.line(&own, number)).filter(|text| !text.trim().is_empty());
    let mut rows = Vec::from_iter(above.map(|text| row(number, [text, "", ""], "")));
    for Label { file, range: Range { start, end }, message } in labels {
        let line = files.line(&file, start.line);
        let offset = |column: usize| line.char_indices().nth(column - 1).map_or(line.len(), |(at, _)| at);
        let (from, to) = (offset(start.column), if end.line == start.line { offset(end.column) } else { line.len() });
        let shown = line.floor_char_boundary(from.saturating_sub(caps::LINE_CHARACTERS / 2));
        let before = format!("{}{}", if shown > 0 { "…" } else { "" }, &line[shown..from]);
        let label = if file == own { message } else { format!("{message} in {file}") };
        rows.push(row(start.line, [&before, &line[from..to.max(from)], &line[to.max(from)..]], &label));
    }
    rows
}

fn row(number: usize, pieces: [&str; 3], label: &str) -> Value {
    let [before, marked, after] = pieces.map(|piece| printable(&cut(piece, caps::LINE_CHARACTERS)).into_owned());
    json!({ "number": number, "before": before, "marked": marked, "after": after, "label": label })
}
