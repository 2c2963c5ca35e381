//! `unmatched-cell`: a label in a table that its guard compares with something that is never that label.
//! With it come the other warnings about cells, which were found as the tables were read.

use rulesmith_base::diagnostic::Diagnostic;
use rulesmith_model::Model;

pub(super) fn check(model: &Model) -> impl Iterator<Item = Diagnostic> {
    model.kinds.iter().flat_map(|kind| &kind.table).flat_map(|rows| &rows.cell_warnings).cloned()
}
