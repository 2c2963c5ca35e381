//! `unmatched-cell`: a label in a table that its guard compares with something that is never that label.
//! With it come the other warnings about cells, which were found as the tables were read.

use crate::model::{Model, StrayCell};
use rulesmith_syntax::diagnostic::{Diagnostic, DiagnosticExt};
use rulesmith_syntax::wording::excerpt;

pub(super) fn check(model: &Model) -> impl Iterator<Item = Diagnostic> {
    let doubts = model.kinds.iter().flat_map(|kind| &kind.table).flat_map(|rows| &rows.doubts).cloned();
    doubts.chain(model.stray_cells.iter().map(|StrayCell { span, place, label, compared: (name, reader), near }| {
        let help = match near {
            Some(near) => format!("did you mean `{near}`?"),
            None => format!("correct the cell, or add that label to `{name}`"),
        };
        Diagnostic::warning("unmatched-cell", format!("`{name}` is never `{}`, which {place} holds", excerpt(label)))
            .at(*reader, "compared with the cell")
            .at(*span, "never matches")
            .with_help(help)
    }))
}
