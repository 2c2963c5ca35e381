//! `unmatched-cell`: a label in a table that its guard compares with something that is never that label.
//! With it come the other warnings about cells, which were found as the tables were read.

use crate::model::Model;
use rulesmith_syntax::diagnostic::Diagnostic;

pub(super) fn check(model: &Model) -> impl Iterator<Item = Diagnostic> {
    model.kinds.iter().flat_map(|kind| &kind.table).flat_map(|rows| &rows.doubts).cloned()
}
