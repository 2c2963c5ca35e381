//! Makes the rules that pick a table's rows.

use super::Resolver;
use super::drawn::RowScope;
use super::expr::{Scope, ScopeKind};
use super::items::plain;
use super::odds::computed;
use super::sheets::{MOST_REPORTS, MergedTable, values, within};
use rulesmith_base::diagnostic::Subcode;
use rulesmith_base::source::Span;
use rulesmith_model::expr::{Heap, Val};
use rulesmith_model::{Alternative, Fixed, ItemKind, KindId, Role, RuleId};
use rulesmith_syntax::csv::Cell;
use rulesmith_syntax::syntax::ast::{self, Comparison, ExprKind};
use rustc_hash::FxHashMap;
use smallvec::smallvec;
use std::sync::Arc;

impl Resolver {
    pub(super) fn rows(&mut self, sheet: &MergedTable) {
        let (kind, odds) = (sheet.kind, &sheet.stated.odds);
        let (weights, read) = self.for_each_row(sheet, "its weight", |resolver, scope| {
            Arc::new(resolver.weight(odds.weight.as_deref(), scope))
        });
        let weights = self.rolled_weights(sheet).unwrap_or(weights);
        if odds.weight.as_deref().and_then(computed).is_some_and(|weight| !has_branches(weight)) {
            self.check_filled(sheet, &read);
        }
        let (guards, _) = self.for_each_row(sheet, "its guard", |resolver, scope| {
            odds.guard.as_ref().map(|guard| Arc::new(resolver.guard(guard, scope)))
        });
        self.point_to_lists(sheet);
        self.check_blanks_under_guard(sheet, &weights);
        let (rule, first) = (self.new_rule(Role::Rows(kind), sheet.stated.name.span), self.model.alternatives.len());
        for (number, ((&row, weight), guard)) in sheet.rows.iter().zip(weights).zip(guards).enumerate() {
            let span = sheet.span(row, sheet.keys[0]);
            let items = smallvec![plain(ItemKind::Option(Val::number(number as f64)), span)];
            self.model.alternatives.add(Alternative {
                rule,
                items,
                weight,
                guard,
                hash: [row.address; 3],
                key: None,
                span,
            });
        }
        self.add_rows_rule(kind, Vec::new(), rule, first);
        let factors = sheet
            .scaled
            .iter()
            .filter_map(|key| Some((self.row_address(sheet, key)?, self.factor(&key.odds, key.span)?, key.span)));
        let factors = factors.collect();
        self.apply_factors(rule, factors);
    }

    /// If a column after `in` isn't a list, points the error at the column's declaration, which is what needs to
    /// change.
    fn point_to_lists(&mut self, sheet: &MergedTable) {
        for expr in sheet.stated.odds.expressions().chain(values(sheet.stated)).flat_map(within) {
            let ExprKind::Compare(Comparison::In, _, list) = &expr.kind else { continue };
            let name = match &list.kind {
                ExprKind::Members(_, names) => names.last(),
                ExprKind::Name(name) => Some(name),
                _ => None,
            };
            let Some(name) = name.filter(|name| sheet.column(&name.text).is_some()) else { continue };
            let mut reports = self.diagnostics.iter_mut().filter(|report| report.span() == Some(list.span));
            if let Some(report) = reports.find(|report| report.subcode() == Some(Subcode::ExpectedList)) {
                let help = format!("write `{}: list` in the table, to split the column's cells at commas", name.text);
                report.set_help(Some(help));
            }
        }
    }

    fn add_rows_rule(&mut self, kind: KindId, fixed: Vec<Fixed>, rule: RuleId, first: usize) {
        self.model.rules[rule].alternatives = first as u32..self.model.alternatives.len() as u32;
        self.model.kinds[kind].table.iter_mut().for_each(|rows| rows.rules.push((fixed.clone(), rule)));
    }

    /// Compiles something once for each combination of the cells that it reads, with those as
    /// constants. Returns the result for each row, and the places of the fields that were read.
    fn for_each_row<T: Clone>(
        &mut self,
        sheet: &MergedTable,
        reader: &str,
        compile: impl Fn(&mut Resolver, &mut Scope) -> T,
    ) -> (Vec<T>, Vec<usize>) {
        let mut scope = Scope::new(ScopeKind::Guard);
        scope.row = Some(RowScope { kind: sheet.kind, row: None, read: Vec::new() });
        let reported = self.diagnostics.len();
        let blank = compile(self, &mut scope);
        let mut read = scope.row.take().map(|row| row.read).unwrap_or_default();
        read.sort_unstable();
        read.dedup();
        let columns: Vec<usize> = sheet.value_columns().collect();
        let columns: Vec<usize> = read.iter().map(|&place| columns[place]).collect();
        if self.diagnostics.len() > reported || !self.has_columns(sheet, &columns, reader) || read.is_empty() {
            return (vec![blank; sheet.rows.len()], Vec::new());
        }
        let (mut known, mut cells): (FxHashMap<Vec<Val>, T>, _) = (FxHashMap::default(), Vec::new());
        let compiled = (0..sheet.rows.len()).map(|row| {
            cells.clear();
            let rows = self.model.kinds[sheet.kind].table.iter();
            cells.extend(rows.flat_map(|rows| read.iter().map(move |&place| rows.row(row)[place])));
            known.get(&cells).cloned().unwrap_or_else(|| {
                scope.row = Some(RowScope { kind: sheet.kind, row: Some(row), read: Vec::new() });
                let (before, compiled) = (self.diagnostics.len(), compile(self, &mut scope));
                // Names and types were sound, so this is the fault of the row's cells.
                let mistake = self.diagnostics.drain(before..).next().filter(|_| before < reported + MOST_REPORTS);
                self.diagnostics.extend(mistake.map(|mistake| {
                    let report = sheet.bad_cell(sheet.rows[row], columns[0], mistake.message(), "in this row");
                    report.with_help(mistake.help().unwrap_or("correct the row"))
                }));
                known.insert(cells.clone(), compiled.clone());
                compiled
            })
        });
        (compiled.collect(), read)
    }

    fn check_filled(&mut self, sheet: &MergedTable, read: &[usize]) {
        let columns: Vec<usize> = sheet.value_columns().collect();
        let cells = sheet.rows.iter().flat_map(|&row| read.iter().map(move |&place| (row, place)));
        let empty = cells.filter(|&(row, place)| matches!(sheet.cell(row, columns[place]), Cell::Empty));
        for (row, place) in empty.take(MOST_REPORTS) {
            let report =
                sheet.bad_cell(row, columns[place], "the weight is empty", "the row's weight is read from here");
            let name = &sheet.columns[columns[place]].name.text;
            let help = format!("write a number, or `{name} else 1` in the table for every empty cell; 0 shuts the row");
            self.report(report.with_help(help));
        }
    }

    /// Makes the rule for a use that fixes columns, if there is none yet.
    pub(super) fn matching_rows(&mut self, kind: KindId, fixed: &[Fixed], span: Span) {
        let (model, heap) = (&self.model, Heap::default());
        let (Some(rows), Some(all)) = (&model.kinds[kind].table, model.kinds[kind].rows_for(&[])) else { return };
        if model.kinds[kind].rows_for(fixed).is_some() {
            return;
        }
        let wanted = rows.columns_among(fixed);
        let matches = |row: usize| {
            let cells = rows.row(row);
            wanted
                .iter()
                .all(|&(place, value)| cells[place] == value || heap.items(&model.pool, cells[place]).contains(&value))
        };
        let matching: Vec<_> = model.rules[all].alts().enumerate().filter(|&(row, _)| matches(row)).collect();
        if matching.is_empty() && !self.thinned_tables.contains(&kind) {
            let message = format!("no row of `{}` has these values", model.kinds[kind].name);
            self.out_of_range(span, message, "fix the columns to what some row holds");
        }
        let (rule, first) = (self.new_rule(Role::Rows(kind), span), self.model.alternatives.len());
        for (row, id) in matching {
            let Alternative { weight, guard, hash, span, .. } = &self.model.alternatives[id];
            let items = smallvec![plain(ItemKind::Option(Val::number(row as f64)), *span)];
            let copy = Alternative {
                rule,
                items,
                weight: weight.clone(),
                guard: guard.clone(),
                hash: *hash,
                key: None,
                span: *span,
            };
            self.model.alternatives.add(copy);
        }
        self.add_rows_rule(kind, wanted, rule, first);
    }
}

/// Whether it may have a value without all that it names.
fn has_branches(expr: &ast::Expr) -> bool {
    matches!(expr.kind, ExprKind::If { .. } | ExprKind::Match { .. }) || expr.children().into_iter().any(has_branches)
}
