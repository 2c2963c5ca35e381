//! A table's column of weights that nothing reads.

use crate::Pack;
use crate::expr::Type;
use crate::pack::PackExt;
use crate::resolve::{self, Namespace};
use rulesmith_syntax::diagnostic::{Diagnostic, DiagnosticExt};
use rulesmith_syntax::stack::with_room_to_nest;
use rulesmith_syntax::syntax::ast::DeclarationKind;
use std::cell::LazyCell;

pub(super) fn check(pack: &Pack) -> Vec<Diagnostic> {
    let kinds = &pack.model().kinds;
    let mut found = Vec::new();
    let mentions = LazyCell::new(|| with_room_to_nest(|| resolve::mentions(pack.sources(), pack.trees())));
    for declaration in pack.trees().iter().flat_map(|tree| &tree.declarations) {
        let DeclarationKind::Table(table) = &declaration.kind else { continue };
        let Some(kind) = kinds.iter().find(|kind| kind.span == table.name.span) else { continue };
        let columns = &kind.fields[..kind.table.as_ref().map_or(0, |rows| rows.width)];
        let Some(column) = columns.iter().find(|it| it.name == "weight" && it.ty == Type::Number) else { continue };
        let is_read = || {
            mentions.iter().any(|mention| {
                mention.namespace == Namespace::Field
                    && mention.meaning.name == column.name
                    && !mention.declares
                    && mention.part.as_ref().is_none_or(|part| *part == kind.name)
                    && table.columns.iter().all(|stated| stated.name.span != mention.span)
            })
        };
        if table.odds.weight.is_none() && !is_read() {
            let message = format!("nothing reads the column `weight`, so the rows of `{}` are drawn evenly", kind.name);
            let report = Diagnostic::warning(super::CODE, message)
                .at(table.name.span, "has no `@`")
                .at(column.span, "unread")
                .with_help("write `@ (row.weight)` between braces after the table's path; if only the game reads it, put `# allow unused-declaration` above the table");
            found.push(report);
        }
    }
    found
}
