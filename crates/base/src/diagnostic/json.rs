//! A report as docs/schemas/diagnostics.schema.json describes it.

use super::Diagnostic;
use crate::source::Span;
use serde::{Serialize, Serializer};

#[derive(Serialize)]
struct Report<'a> {
    code: &'a str,
    severity: super::Severity,
    message: &'a str,
    help: Option<&'a str>,
    file: Option<&'a str>,
    line: Option<usize>,
    column: Option<usize>,
    range: Option<Range>,
    labels: Vec<Label<'a>>,
    fix: Option<Fix<'a>>,
}

#[derive(Serialize)]
struct Label<'a> {
    file: &'a str,
    range: Range,
    message: &'a str,
}

#[derive(Serialize)]
struct Fix<'a> {
    file: &'a str,
    range: Range,
    replacement: &'a str,
}

#[derive(Clone, Copy, Serialize)]
struct Range {
    start: Position,
    end: Position,
}

#[derive(Clone, Copy, Serialize)]
struct Position {
    line: usize,
    column: usize,
}

impl Diagnostic {
    fn locate(&self, span: Span) -> Option<(&str, Range)> {
        let source = self.sources.0.get(span.file as usize)?;
        let [start, end] = [span.start, span.end.max(span.start)].map(|offset| {
            let (line, column) = source.position(offset as usize);
            Position { line, column }
        });
        Some((&source.name, Range { start, end }))
    }
}

impl Serialize for Diagnostic {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let labels = self.labels.iter().filter_map(|label| {
            self.locate(label.span).map(|(file, range)| Label { file, range, message: &label.text })
        });
        let labels: Vec<Label> = labels.collect();
        let range = labels.first().map(|first| first.range);
        let fix = self.fix.as_ref().and_then(|fix| {
            self.locate(fix.span).map(|(file, range)| Fix { file, range, replacement: &fix.replacement })
        });
        let report = Report {
            code: self.code,
            severity: self.severity,
            message: &self.message,
            help: self.help(),
            file: self.file(),
            line: range.map(|range| range.start.line),
            column: range.map(|range| range.start.column),
            range,
            labels,
            fix,
        };
        report.serialize(serializer)
    }
}
