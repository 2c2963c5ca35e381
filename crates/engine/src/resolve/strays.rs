//! Finds cells that a table's guard compares with something that they can never equal.

use super::Resolver;
use super::drawn::RowScope;
use super::expr::{Place, Scope};
use super::sheets::{MOST_REPORTS, Sheet};
use crate::expr::{Expr, Heap, Type};
use crate::model::StrayCell;
use rulesmith_syntax::syntax::ast::{self, Comparison, ExprKind};
use rulesmith_syntax::wording::nearest;
use rustc_hash::FxHashSet;

impl Resolver {
    /// A label that the guard itself quotes, such as `"any"`, is meant. So is one that drawn parts
    /// merely lack today, unless it looks like a slip.
    pub(super) fn note_stray_cells(&mut self, sheet: &Sheet, guard: &ast::Expr) {
        let (mut quoted, mut compared, mut pending) = (FxHashSet::default(), Vec::new(), vec![guard]);
        while let Some(expr) = pending.pop() {
            match &expr.kind {
                ExprKind::Label(label) => _ = quoted.insert(label.as_str()),
                ExprKind::Compare(Comparison::Equal | Comparison::Unequal | Comparison::In, left, right) => {
                    compared.extend([(left, right), (right, left)]);
                }
                _ => {}
            }
            pending.extend(expr.children());
        }
        let columns: Vec<usize> = sheet.value_columns().collect();
        for (cell, other) in compared.into_iter().filter(|(cell, _)| matches!(cell.kind, ExprKind::Members(..))) {
            let mut scope = Scope::new(Place::Guard);
            scope.row = Some(RowScope { kind: sheet.kind, row: None, read: Vec::new() });
            self.quietly(|resolver| resolver.expr(cell, &mut scope));
            let Some(&place) = scope.row.as_ref().and_then(|row| row.read.first()) else { continue };
            let (read, Type::Label(possible)) = self.quietly(|resolver| resolver.expr(other, &mut scope)) else {
                continue;
            };
            let (model, heap) = (&self.model, Heap::default());
            let name = match read {
                Expr::Input(input) => model.inputs[input].name.clone(),
                Expr::Latest(kind, field) => {
                    format!("{}.{}", model.kinds[kind].name, model.kinds[kind].fields[field].name)
                }
                _ => continue,
            };
            let Some(rows) = &model.kinds[sheet.kind].table else { continue };
            let labels = sheet.rows.iter().enumerate().flat_map(|(number, &row)| {
                let cell = &rows.row(number)[place];
                std::iter::once(cell)
                    .chain(heap.items(&model.pool, *cell))
                    .filter_map(move |it| Some((row, it.as_label()?)))
            });
            let mut seen = FxHashSet::default();
            let strays = labels.filter(|(_, label)| possible.binary_search(label).is_err() && seen.insert(*label));
            let strays = strays.take(MOST_REPORTS).filter_map(|(row, label)| {
                let label = Some(&model.pool.labels[label]).filter(|label| !quoted.contains(label.as_str()))?;
                let known = possible.iter().take(2000).map(|&known| model.pool.labels[known].as_str());
                let near = nearest(label, known).map(str::to_owned);
                (near.is_some() || matches!(read, Expr::Input(_))).then(|| StrayCell {
                    span: sheet.span(row, columns[place]),
                    place: sheet.place(row, columns[place]),
                    label: label.clone(),
                    compared: (name.clone(), other.span),
                    near,
                })
            });
            let strays: Vec<StrayCell> = strays.collect();
            self.model.stray_cells.extend(strays);
        }
    }
}
