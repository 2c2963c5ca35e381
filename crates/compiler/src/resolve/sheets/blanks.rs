//! Empty cells: the default that a column states for them, and those that would shut a row for good.

use super::{MOST_REPORTS, MergedTable, Row};
use crate::resolve::drawn::RowScope;
use crate::resolve::expr::{Scope, ScopeKind};
use crate::resolve::{Namespace, Resolver};
use rulesmith_model::expr::{Expr, Val};
use rulesmith_model::{SlotId, Weight};
use rulesmith_syntax::csv::{Cell, Kind};
use rulesmith_syntax::syntax::ast::{self, Comparison, ExprKind, FieldKind};
use std::sync::Arc;

/// What follows `COLUMN else`.
pub(super) enum DefaultCell {
    Number(f64),
    Truth(bool),
    Text(String),
}

impl DefaultCell {
    fn of(value: &ast::Expr) -> Option<(DefaultCell, Kind)> {
        Some(match &value.kind {
            ExprKind::Number(number) => (DefaultCell::Number(*number), Kind::Number),
            ExprKind::Negate(inner) => match inner.kind {
                ExprKind::Number(number) => (DefaultCell::Number(0.0 - number), Kind::Number),
                _ => return None,
            },
            ExprKind::Truth(truth) => (DefaultCell::Truth(*truth), Kind::Truth),
            ExprKind::Label(text) => (DefaultCell::Text(text.clone()), Kind::Label),
            _ => return None,
        })
    }

    pub fn cell(&self, kind: Option<Kind>) -> Cell<'_> {
        match (self, kind) {
            (DefaultCell::Number(number), _) => Cell::Number(*number),
            (DefaultCell::Truth(truth), _) => Cell::Truth(*truth),
            (DefaultCell::Text(text), Some(Kind::List)) => Cell::List(text),
            (DefaultCell::Text(text), Some(Kind::Wording)) => Cell::Wording(text),
            (DefaultCell::Text(text), _) => Cell::Label(text),
        }
    }
}

/// A default that suits such a column.
fn example(kind: Option<Kind>) -> &'static str {
    match kind {
        Some(Kind::Number) | None => "0",
        Some(Kind::Truth) => "false",
        Some(Kind::List) => "\"a, b\"",
        Some(Kind::Label | Kind::Wording) => "\"text\"",
    }
}

impl Resolver {
    /// `name else …` is also how a slot gets its default.
    pub(in crate::resolve) fn is_column_default(&self, sheet: &MergedTable, field: &ast::Field) -> bool {
        matches!(field.kind, FieldKind::Default(_))
            && (sheet.column(&field.name.text).is_some()
                || self.find::<SlotId>(Namespace::Slot, &field.name.text).is_none())
    }

    pub(super) fn give_defaults(&mut self, sheet: &mut MergedTable) {
        let stated = sheet.stated;
        let fields: Vec<_> = stated.fields.iter().filter(|field| self.is_column_default(sheet, field)).collect();
        self.distinct("default of", fields.iter().map(|field| &field.name));
        for field in fields {
            let (FieldKind::Default(value), Some(column)) = (&field.kind, self.column_of(sheet, &field.name)) else {
                continue;
            };
            let column = &mut sheet.columns[column];
            let wanted =
                column.kind.map(|kind| if matches!(kind, Kind::List | Kind::Wording) { Kind::Label } else { kind });
            if let Some((cell, kind)) = DefaultCell::of(value).filter(|&(_, kind)| wanted.is_none_or(|it| it == kind)) {
                (column.default, column.kind) = (Some(cell), column.kind.or(Some(kind)));
            } else {
                let name = &field.name.text;
                let help = format!("write a value like its other cells, as in `{name} else {}`", example(column.kind));
                self.mismatch(value.span, format!("a cell of `{name}` can't hold this"), "the default", help);
            }
        }
    }

    /// Reports the empty cells that shut a row whatever the inputs are, where nothing else does.
    pub(in crate::resolve) fn check_blanks_under_guard(&mut self, sheet: &MergedTable, weights: &[Arc<Weight>]) {
        let Some(guard) = sheet.stated.odds.guard.as_deref() else { return };
        let mut read: Vec<usize> = super::within(guard).filter_map(|expr| sheet.column_in(expr)).collect();
        read.retain(|&column| sheet.columns[column].kind != Some(Kind::Wording));
        let ticks: Vec<usize> = read.iter().copied().filter(|&column| sheet.has_one_value(column)).collect();
        let mut reports = Vec::new();
        for (number, (&row, weight)) in sheet.rows.iter().zip(weights).enumerate() {
            let is_zero = |expr: &Expr| matches!(expr, Expr::Const(value) if *value == Val::number(0.0));
            if reports.len() >= MOST_REPORTS
                || !read.iter().any(|&column| sheet.cell(row, column) == Cell::Empty)
                || sheet.files[row.file].is_kept(row.line)
                || weight.computed.as_ref().is_some_and(|weight| is_zero(&weight.expr))
            {
                continue;
            }
            let mut blanks = self.shutting(sheet, number, guard, &ticks).unwrap_or_default();
            blanks.sort_unstable();
            blanks.dedup();
            blanks.retain(|column| read.contains(column) && sheet.columns[*column].places[row.file].is_some());
            reports.extend(blanks.into_iter().map(|column| {
                let (name, kind) = (&sheet.columns[column].name.text, sheet.columns[column].kind);
                let help = format!(
                    "say in the table what an empty cell means, as in `{name} else {}`, or leave such rows out with `skip when {}`",
                    example(kind),
                    sheet.condition(row, column)
                );
                let mistake = "the cell is empty, so the guard shuts this row for every input";
                sheet.bad_cell(row, column, mistake, "empty").at(guard.span, "the guard").with_help(help)
            }));
        }
        self.diagnostics.extend(reports);
    }

    /// `None` if the condition may hold for the row. Otherwise the columns whose empty cells alone make it fail.
    /// `ticks` are checkbox columns, in which an empty cell plainly means no.
    fn shutting(
        &mut self,
        sheet: &MergedTable,
        number: usize,
        stated: &ast::Expr,
        ticks: &[usize],
    ) -> Option<Vec<usize>> {
        let row = sheet.rows[number];
        let mut each = |operands: &[ast::Expr]| -> Vec<Option<Vec<usize>>> {
            operands.iter().map(|operand| self.shutting(sheet, number, operand, ticks)).collect()
        };
        let (blank, tested) = match &stated.kind {
            ExprKind::Any(operands) => return Some(each(operands).into_iter().collect::<Option<Vec<_>>>()?.concat()),
            ExprKind::All(operands) => {
                let shut: Vec<Vec<usize>> = each(operands).into_iter().flatten().collect();
                return (!shut.is_empty())
                    .then(|| if shut.iter().any(Vec::is_empty) { Vec::new() } else { shut.concat() });
            }
            ExprKind::Compare(comparison, left, right) => {
                let is_test = *comparison == Comparison::Equal
                    && matches!(right.kind, ExprKind::Label(_) | ExprKind::Truth(true));
                (sheet.blank_in(row, left).or(sheet.blank_in(row, right)), sheet.column_in(left).filter(|_| is_test))
            }
            _ => (sheet.blank_in(row, stated), sheet.column_in(stated)),
        };
        if let Some(column) = blank {
            return Some(if tested.is_some_and(|it| ticks.contains(&it)) { Vec::new() } else { vec![column] });
        }
        let mut scope = Scope::new(ScopeKind::Guard);
        scope.row = Some(RowScope { kind: sheet.kind, row: Some(number), read: Vec::new() });
        let condition = self.quietly(|resolver| resolver.condition(stated, &mut scope));
        let reads = scope.take_reads();
        let is_constant = reads.inputs.is_empty() && reads.values.is_empty() && reads.variables.is_empty();
        (is_constant && !self.holds_for(&condition, &[])).then(Vec::new)
    }
}

impl MergedTable<'_> {
    /// The column whose empty cell leaves an expression without a value.
    fn blank_in(&self, row: Row, expr: &ast::Expr) -> Option<usize> {
        match &expr.kind {
            ExprKind::Not(_) | ExprKind::Negate(_) | ExprKind::Arithmetic(..) | ExprKind::Call { .. } => {
                expr.children().into_iter().find_map(|inner| self.blank_in(row, inner))
            }
            ExprKind::Match { subject, .. } => self.blank_in(row, subject),
            _ => self.column_in(expr).filter(|&column| self.cell(row, column) == Cell::Empty),
        }
    }

    fn has_one_value(&self, column: usize) -> bool {
        let mut cells = self.rows.iter().map(|&row| self.cell(row, column)).filter(|&cell| cell != Cell::Empty);
        cells.next().is_some_and(|first| first != Cell::Truth(false) && cells.all(|cell| cell == first))
    }
}
