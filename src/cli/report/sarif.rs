//! Diagnostics as SARIF 2.1.0, which code hosts turn into notes on a change.

use crate::cli::lint_page::LintPage;
use rulesmith_engine::Diagnostic;
use rulesmith_syntax::diagnostic::DiagnosticExt;
use rulesmith_syntax::source::{Sources, Span};
use serde_json::{Value, json};
use std::collections::BTreeSet;
use std::path::Path;

pub(crate) fn log(diagnostics: &[Diagnostic]) -> Value {
    let codes: BTreeSet<&str> = diagnostics.iter().map(Diagnostic::code).collect();
    let driver = json!({
        "name": env!("CARGO_PKG_NAME"),
        "version": env!("CARGO_PKG_VERSION"),
        "rules": codes.into_iter().map(rule).collect::<Vec<_>>(),
    });
    json!({
        "$schema": "https://json.schemastore.org/sarif-2.1.0.json",
        "version": "2.1.0",
        "runs": [{
            "tool": { "driver": driver },
            "columnKind": "unicodeCodePoints",
            "results": diagnostics.iter().map(result).collect::<Vec<_>>(),
        }],
    })
}

fn rule(code: &str) -> Value {
    let Some(page) = LintPage::of(code) else { return json!({ "id": code }) };
    json!({
        "id": code,
        "shortDescription": { "text": page.summary() },
        "help": { "text": page.text, "markdown": page.text },
    })
}

fn result(diagnostic: &Diagnostic) -> Value {
    let sources = &diagnostic.sources();
    let mut locations = diagnostic.labels().iter().enumerate().map(|(id, label)| {
        let place = json!({ "artifactLocation": artifact(sources, label.span), "region": region(sources, label.span) });
        json!({ "id": id, "physicalLocation": place, "message": { "text": label.text } })
    });
    let help = diagnostic.help().map(|help| format!("\nhelp: {help}")).unwrap_or_default();
    let mut result = json!({
        "ruleId": diagnostic.code(),
        "level": diagnostic.severity(),
        "message": { "text": format!("{}{help}", diagnostic.message()) },
        "locations": Vec::from_iter(locations.next()),
        "relatedLocations": Vec::from_iter(locations),
    });
    if let Some(fix) = diagnostic.fix() {
        let replacement =
            json!({ "deletedRegion": region(sources, fix.span), "insertedContent": { "text": fix.replacement } });
        let change = json!({ "artifactLocation": artifact(sources, fix.span), "replacements": [replacement] });
        result["fixes"] = json!([{ "artifactChanges": [change] }]);
    }
    result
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
