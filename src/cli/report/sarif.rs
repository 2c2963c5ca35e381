//! Diagnostics as SARIF 2.1.0, which code hosts turn into notes on a change.

use crate::cli::lint_page::LintPage;
use rulesmith_base::diagnostic::{Diagnostic, Label};
use rulesmith_base::source::{Source, Sources, Span};
use rulesmith_project::read_source;
use rustc_hash::FxHashMap;
use serde_json::{Value, json};
use std::collections::BTreeSet;
use std::path::Path;

pub(crate) fn log(diagnostics: &[Diagnostic], notes: &[String]) -> Value {
    let codes: BTreeSet<&str> = diagnostics.iter().map(Diagnostic::code).collect();
    let driver = json!({
        "name": env!("CARGO_PKG_NAME"),
        "version": env!("CARGO_PKG_VERSION"),
        "rules": codes.into_iter().map(rule).collect::<Vec<_>>(),
    });
    let (mut results, mut notifications, mut files) = (Vec::new(), Vec::new(), OwnFiles::default());
    for diagnostic in diagnostics {
        match result(diagnostic, &mut files) {
            Some(result) => results.push(result),
            None => notifications.push(json!({
                "associatedRule": { "id": diagnostic.code() },
                "level": diagnostic.severity(),
                "message": full_message(diagnostic, diagnostic.labels().iter()),
            })),
        }
    }
    notifications.extend(notes.iter().map(|text| json!({ "level": "note", "message": { "text": escaped(text) } })));
    let mut run = json!({ "tool": { "driver": driver }, "columnKind": "unicodeCodePoints", "results": results });
    if !notifications.is_empty() {
        run["invocations"] = json!([{ "executionSuccessful": true, "toolExecutionNotifications": notifications }]);
    }
    json!({ "$schema": "https://json.schemastore.org/sarif-2.1.0.json", "version": "2.1.0", "runs": [run] })
}

/// Tells the user's files from those of a built-in pack or a bundle, which a host can't show, and
/// whose names may even be those of other files in the repository.
#[derive(Default)]
struct OwnFiles(FxHashMap<*const Source, bool>);

impl OwnFiles {
    fn holds(&mut self, source: &Source) -> bool {
        let path = Path::new(&source.name);
        let is_on_disk = || path.is_file() && read_source(path).is_ok_and(|read| read.text == source.text);
        *self.0.entry(source).or_insert_with(is_on_disk)
    }
}

/// In a message, `{0}` would stand for an argument.
fn escaped(text: &str) -> String {
    text.replace('{', "{{").replace('}', "}}")
}

fn rule(code: &str) -> Value {
    let Some(page) = LintPage::of(code) else { return json!({ "id": code }) };
    json!({
        "id": code,
        "shortDescription": { "text": escaped(&page.summary()) },
        "help": { "text": escaped(page.text), "markdown": escaped(page.text) },
    })
}

/// The message, the places that can't be given as locations, and the help.
fn full_message<'a>(diagnostic: &Diagnostic, elsewhere: impl Iterator<Item = &'a Label>) -> Value {
    let mut text = diagnostic.message().to_owned();
    for label in elsewhere {
        let place = diagnostic.sources().locate(label.span);
        text += format!("\nat {place}, which isn't a file of yours: {}", label.text).trim_end_matches([':', ' ']);
    }
    text.extend(diagnostic.help().map(|help| format!("\nhelp: {help}")));
    json!({ "text": escaped(&text) })
}

/// `None` if the pack has no file of the user's. GitHub refuses a whole log in which one result has no location.
fn result(diagnostic: &Diagnostic, files: &mut OwnFiles) -> Option<Value> {
    let sources = &diagnostic.sources();
    let (own, elsewhere): (Vec<&Label>, Vec<&Label>) =
        diagnostic.labels().iter().partition(|label| files.holds(sources.file(label.span)));
    let location = |id: usize, span: Span, text: &str| {
        let place = json!({ "artifactLocation": artifact(sources, span), "region": region(sources, span) });
        let mut location = json!({ "id": id, "physicalLocation": place });
        if !text.is_empty() {
            location["message"] = json!({ "text": escaped(text) });
        }
        location
    };
    let mut locations = own.iter().enumerate().map(|(id, label)| location(id, label.span, &label.text));
    let first = locations.next().or_else(|| {
        let file = sources.0.iter().position(|source| files.holds(source))?;
        Some(location(0, Span::new(file as u32, 0..0), ""))
    })?;
    let mut result = json!({
        "ruleId": diagnostic.code(),
        "level": diagnostic.severity(),
        "message": full_message(diagnostic, elsewhere.into_iter()),
        "locations": [first],
        "relatedLocations": Vec::from_iter(locations),
    });
    if let Some(fix) = diagnostic.fix().filter(|fix| files.holds(sources.file(fix.span))) {
        let replacement =
            json!({ "deletedRegion": region(sources, fix.span), "insertedContent": { "text": fix.replacement } });
        let change = json!({ "artifactLocation": artifact(sources, fix.span), "replacements": [replacement] });
        result["fixes"] = json!([{ "artifactChanges": [change] }]);
    }
    Some(result)
}

fn artifact(sources: &Sources, span: Span) -> Value {
    let name = &sources.file(span).name;
    let path = name.replace(std::path::MAIN_SEPARATOR, "/");
    let is_absolute = Path::new(name).is_absolute();
    let mut uri = String::from(if is_absolute { "file:///" } else { "" });
    for byte in path.trim_start_matches("./").trim_start_matches('/').bytes() {
        if byte.is_ascii_alphanumeric() || b"/-._~".contains(&byte) || (is_absolute && byte == b':') {
            uri.push(byte.into());
        } else {
            uri += &format!("%{byte:02X}");
        }
    }
    json!({ "uri": uri })
}

fn region(sources: &Sources, span: Span) -> Value {
    let [start, end] = [span.start, span.end].map(|offset| sources.file(span).position(offset as usize));
    json!({ "startLine": start.0, "startColumn": start.1, "endLine": end.0, "endColumn": end.1 })
}
