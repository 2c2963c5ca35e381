//! What the page's editor asks about one file of a draft.

use super::choice::Choice;
use crate::caps;
use crate::draft::Draft;
use crate::problems::{Answer, Refusal};
use crate::units::Units;
use crate::workbench::Workbench;
use rulesmith_base::diagnostic::Diagnostic;
use rulesmith_base::source::{Source, Span};
use rulesmith_editor::{Completion, Markup, Picks, Suggestion, highlights};
use rulesmith_syntax::csv;
use serde::Deserialize;
use serde_json::{Value, json};

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Cursor {
    context: Choice,
    file: String,
    #[serde(default)]
    at: usize,
}

impl Cursor {
    /// `null` for a file that the compiler doesn't read, such as a spreadsheet that no table names.
    fn answer(&self, bench: &Workbench, answer: impl FnOnce(&Draft, u32, &Units) -> Answer) -> Answer {
        let draft = bench.draft(self.context.draft.as_deref().unwrap_or_default())?;
        let Some(file) = draft.file(&self.file) else { return Ok(Value::Null) };
        answer(&draft, file, &Units::new(&draft.analysis.source(file).text))
    }
}

/// A file's colours and reports, and the chance of each alternative in the context.
pub(super) fn marks(bench: &Workbench, place: Cursor) -> Answer {
    place.answer(bench, |draft, file, units| {
        let source = draft.analysis.source(file);
        let colours = if source.is_table { Vec::new() } else { highlights(&source.text) };
        let colours =
            colours.into_iter().map(|(range, kind)| json!([units.at(range.start), units.at(range.end), kind]));
        let reports = draft.analysis.quick_diagnostics().iter().filter_map(|one| report(one, file, units));
        let generator = draft.version.as_ref().ok().and_then(|version| place.context.generator(version).ok());
        let picks = generator.as_ref().map(Picks::of);
        let chances = picks.as_ref().map(|picks| {
            let all = picks.in_file(file).take(caps::MARKS);
            Value::from_iter(all.map(|(end, chance, varies)| json!([units.at(end), chance, varies])))
        });
        let reports = Value::from_iter(reports.take(caps::MARKS));
        Ok(json!({ "colours": Value::from_iter(colours), "reports": reports, "chances": chances }))
    })
}

fn report(diagnostic: &Diagnostic, file: u32, units: &Units) -> Option<Value> {
    let ends = |span: Span| [span.start, span.end].map(|byte| units.at(byte as usize));
    let [from, to] =
        ends(Diagnostic::labels(diagnostic).iter().map(|label| label.span).find(|span| span.file == file)?);
    let fix = diagnostic.fix().filter(|fix| fix.span.file == file).map(|fix| {
        let [from, to] = ends(fix.span);
        json!({ "from": from, "to": to, "insert": fix.replacement })
    });
    let severity = if diagnostic.is_error() { "error" } else { "warning" };
    let (message, help) = (diagnostic.message(), diagnostic.help());
    Some(json!({ "from": from, "to": to, "severity": severity, "message": message, "help": help, "fix": fix }))
}

pub(super) fn suggest(bench: &Workbench, place: Cursor) -> Answer {
    place.answer(bench, |draft, file, units| {
        let Completion { start, suggestions, is_incomplete } =
            rulesmith_editor::complete(&draft.analysis, file, units.byte(place.at), Markup::Plain);
        let shown = |one: &Suggestion| {
            let Suggestion { label, written, comment, .. } = one;
            json!({ "label": label, "bare": one.bare(), "written": written, "noun": one.noun(), "comment": comment })
        };
        let suggestions: Value = suggestions.iter().map(shown).collect();
        Ok(json!({ "from": units.at(start), "suggestions": suggestions, "incomplete": is_incomplete }))
    })
}

pub(super) fn hover(bench: &Workbench, place: Cursor) -> Answer {
    place.answer(bench, |draft, file, units| {
        let found = rulesmith_editor::hover(&draft.analysis, file, units.byte(place.at), Markup::Plain);
        let shown = |(span, words): (Span, String)| {
            json!({ "from": units.at(span.range().start), "to": units.at(span.range().end), "words": words })
        };
        Ok(found.map(shown).into())
    })
}

/// The file as `rulesmith fmt` writes it.
pub(super) fn format(bench: &Workbench, place: Cursor) -> Answer {
    place.answer(bench, |draft, file, _| {
        let Source { name, text, .. } = draft.analysis.source(file);
        let refusal = |_| Refusal::new("a file with syntax errors can't be formatted", "mend those first");
        Ok(rulesmith_syntax::format::format(name, text).map_err(refusal)?.into())
    })
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Table {
    text: String,
}

/// What parts a spreadsheet's cells, or `null` if it has one column.
pub(super) fn separator(Table { text }: Table) -> Answer {
    let refusal = |report: Diagnostic| Refusal::new(report.message(), report.help().unwrap_or("mend it as text"));
    let (separator, _) = csv::written(&Source::new("", text), 0).map_err(refusal)?;
    Ok(json!(separator.map(char::from)))
}
