//! `skip when` and `keep when`: conditions on the text of a row, which are judged as its file is read.

use super::{MergedTable, row_column, within};
use crate::resolve::expr::{Scope, ScopeKind};
use crate::resolve::{Namespace, Resolver};
use rulesmith_model::Inputs;
use rulesmith_model::expr::{Expr, Heap, Type, Val};
use rulesmith_runtime::drawn::{Body, Memory};
use rulesmith_runtime::eval::Evaluator;
use rulesmith_syntax::csv::{self, Verdict};
use rulesmith_syntax::syntax::ast::Name;

impl Resolver {
    /// One for each row of one of the sheet's files, or none if the table has no condition.
    pub(super) fn verdicts(&mut self, sheet: &MergedTable, file: &csv::Table) -> Option<Vec<Option<Verdict>>> {
        let (layout, reported) = (&sheet.stated.layout, self.diagnostics.len());
        let skipping = layout.skip.iter().map(|condition| (Verdict::Skip, condition));
        let stated: Vec<_> = skipping.chain(layout.keep.iter().map(|condition| (Verdict::Keep, condition))).collect();
        let (mut scope, mut columns) = (Scope::new(ScopeKind::Part), Vec::new());
        for name in stated.iter().flat_map(|(_, condition)| within(condition)).filter_map(row_column) {
            scope.own.insert(format!("row.{}", name.text), (columns.len(), Type::Text));
            columns.push(self.column_in_file(sheet, file, name));
        }
        layout.only.iter().for_each(|name| _ = self.column_in_file(sheet, file, name));
        let mut conditions = Vec::new();
        for (verdict, condition) in stated {
            conditions.push((verdict, self.condition(condition, &mut scope)));
            if !scope.take_reads().inputs.is_empty() {
                let help =
                    "it is judged once, as the file is read; to shut rows for some inputs, write a guard with `if`";
                self.mismatch(condition.span, "this condition can read only its row", "reads an input", help);
            }
        }
        let verdict = |row| {
            let texts: Vec<&str> = columns.iter().map(|column| column.map_or("", |at| file.text(row, at))).collect();
            conditions.iter().find(|(_, condition)| self.holds_for(condition, &texts)).map(|&(verdict, _)| verdict)
        };
        let rows = if conditions.is_empty() { 0 } else { file.rows() };
        (self.diagnostics.len() == reported).then(|| (0..rows).map(verdict).collect())
    }

    /// Only the table's own file must have it. In one that is added, its cells are then empty.
    fn column_in_file(&mut self, sheet: &MergedTable, file: &csv::Table, name: &Name) -> Option<usize> {
        self.mention_in(Some(sheet.kind), Namespace::Field, name);
        let found = file.column(&name.text);
        if found.is_none() && sheet.files.is_empty() {
            let known: Vec<&str> = file.columns().iter().map(|column| column.name.as_str()).collect();
            let message = format!("`{}` has no column named `{}`", sheet.stated.name.text, name.text);
            self.not_among("undefined-name", message, name, "columns", &known);
        }
        found
    }

    /// Judges a condition that reads nothing but these texts, as its own values.
    pub(super) fn holds_for(&self, condition: &Expr, texts: &[&str]) -> bool {
        let (inputs, body, memory, mut heap) = (Inputs::default(), Body::default(), Memory::default(), Heap::default());
        let own: Vec<Val> = texts.iter().map(|text| heap.new_text(text).unwrap_or(Val::ABSENT)).collect();
        let mut evaluator = Evaluator::new(&self.model, &inputs, &body, &memory, &mut heap);
        evaluator.own = &own;
        evaluator.holds(condition)
    }
}
