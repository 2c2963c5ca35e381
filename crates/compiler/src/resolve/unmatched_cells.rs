//! Finds cells that a table's weight or guard compares with something that they can never equal.

use super::Resolver;
use super::drawn::RowScope;
use super::expr::{Scope, ScopeKind};
use super::sheets::{MOST_REPORTS, MergedTable, Row, pieces_of, within};
use rulesmith_base::diagnostic::Diagnostic;
use rulesmith_base::source::Span;
use rulesmith_base::wording::{excerpt, nearest};
use rulesmith_model::expr::{Expr, Type};
use rulesmith_syntax::csv::Kind;
use rulesmith_syntax::syntax::ast::{self, Comparison, ExprKind};
use std::collections::BTreeMap;

/// An unmatched label is compared with at most this many others, and at most this many labels are examined.
const MOST_COMPARED: usize = 2000;
const MOST_UNMATCHED: usize = 100;

/// One side of a comparison.
struct Side<'a> {
    /// As the rules call it.
    name: String,
    span: Span,
    column: Option<(&'a MergedTable<'a>, usize)>,
    /// Every label that it can be, with the rows that hold it and that no `keep when` matches.
    labels: BTreeMap<&'a str, Vec<Row>>,
    is_input: bool,
}

impl<'a> Side<'a> {
    fn of_column(sheet: &'a MergedTable<'a>, column: usize, span: Span) -> Self {
        let mut labels: BTreeMap<&str, Vec<Row>> = BTreeMap::new();
        for &row in sheet.rows.iter().chain(&sheet.removed) {
            sheet.labels(row, column).for_each(|label| _ = labels.entry(label).or_default());
        }
        for row in sheet.unkept_rows() {
            sheet.labels(row, column).for_each(|label| labels.entry(label).or_default().push(row));
        }
        let name = format!("{}.{}", sheet.stated.name.text, sheet.columns[column].name.text);
        Side { name, span, column: Some((sheet, column)), labels, is_input: false }
    }

    fn is_key(&self) -> bool {
        self.column.is_some_and(|(sheet, column)| sheet.keys == [column])
    }

    fn all(&self) -> impl Iterator<Item = &'a str> {
        self.labels.keys().copied()
    }

    /// Its labels that the other side never is.
    fn unmatched_cells(&self, other: &Side) -> Vec<&'a str> {
        self.all().filter(|label| !other.labels.contains_key(label)).collect()
    }

    /// Ranks how likely a label is to be spelt correctly: keys first, then frequent ones, then those like the others.
    fn standing(&self, label: &str, other: &Side) -> (bool, bool, usize, std::cmp::Reverse<Option<usize>>) {
        let shared = self.all().filter(|label| other.labels.contains_key(label)).take(MOST_COMPARED);
        let distance = shared.map(|shared| strsim::osa_distance(&excerpt(label), &excerpt(shared))).min();
        (self.column.is_none(), self.is_key(), self.labels[label].len(), std::cmp::Reverse(distance))
    }
}

/// Whether two labels differ by one typo. Short words do so by chance, and `tier1` and `tier2` by design.
fn is_typo(label: &str, near: &str) -> bool {
    let letters = |text: &str| text.to_lowercase().replace(|c: char| c.is_ascii_digit(), "");
    let (plain, plain_near) = (label.to_lowercase(), near.to_lowercase());
    plain == plain_near
        || label.chars().count() > 4
            && letters(label) != letters(near)
            && strsim::osa_distance(&plain, &plain_near) == 1
}

impl Resolver {
    pub(super) fn check_unmatched_cells(&mut self, sheet: &MergedTable, sheets: &[MergedTable]) {
        let mut reports: Vec<Diagnostic> = Vec::new();
        let musts = match sheet.stated.odds.guard.as_deref() {
            Some(ast::Expr { kind: ExprKind::All(all), .. }) => &all[..],
            guard => guard.map_or(&[][..], std::slice::from_ref),
        };
        for expr in sheet.stated.odds.expressions().flat_map(within) {
            let ExprKind::Compare(how @ (Comparison::Equal | Comparison::Unequal | Comparison::In), left, right) =
                &expr.kind
            else {
                continue;
            };
            let shuts = !matches!(how, Comparison::Unequal) && musts.iter().any(|must| std::ptr::eq(must, expr));
            for (cell, stated) in [(left, right), (right, left)] {
                let Some(column) = sheet.column_in(cell) else { continue };
                let mut scope = Scope::new(ScopeKind::Guard);
                scope.row = Some(RowScope { kind: sheet.kind, row: None, read: Vec::new() });
                let (read, ty) = self.quietly(|resolver| resolver.expr(stated, &mut scope));
                let Some(other) = self.side(&read, &ty, stated.span, sheets) else { continue };
                let own = Side::of_column(sheet, column, cell.span);
                reports.extend(unmatched_reports(&own, &other, shuts, sheet, sheets));
                reports.extend(
                    unmatched_reports(&other, &own, false, sheet, sheets).into_iter().filter(Diagnostic::is_error),
                );
            }
        }
        for report in reports {
            let rows = self.model.kinds[sheet.kind].table.as_mut().filter(|_| !report.is_error());
            let kept = rows.map_or(&mut self.diagnostics, |rows| &mut rows.cell_warnings);
            if !kept.iter().any(|earlier| earlier.span() == report.span() && earlier.message() == report.message()) {
                kept.push(report);
            }
        }
    }

    /// `None` unless it is an input or a drawn value, whose labels are known.
    fn side<'a>(&'a self, read: &Expr, ty: &Type, span: Span, sheets: &'a [MergedTable<'a>]) -> Option<Side<'a>> {
        let Type::Label(possible) = ty.element().unwrap_or(ty) else { return None };
        let name = match *read {
            Expr::Input(input) => self.model.inputs[input].name.clone(),
            Expr::Latest(id, field) => {
                let kind = &self.model.kinds[id];
                let sheet = sheets.iter().find(|sheet| sheet.kind == id);
                if let Some((sheet, column)) = sheet.and_then(|it| Some((it, it.value_columns().nth(field)?))) {
                    return Some(Side::of_column(sheet, column, span));
                }
                format!("{}.{}", kind.name, kind.fields[field].name)
            }
            _ => return None,
        };
        let labels = possible.iter().map(|&label| (self.model.pool.labels[label].as_str(), Vec::new())).collect();
        Some(Side { name, span, column: None, labels, is_input: matches!(read, Expr::Input(_)) })
    }
}

/// The cells of `own` that `other` never is, and that seem to be mistakes. `reader` compares the two,
/// and with `shuts` its guard fails wherever they don't match.
fn unmatched_reports(
    own: &Side,
    other: &Side,
    shuts: bool,
    reader: &MergedTable,
    sheets: &[MergedTable],
) -> Vec<Diagnostic> {
    let Some((sheet, column)) = own.column else { return Vec::new() };
    // A row that nothing refers to is no mistake.
    if own.is_key() && other.column.is_some() && !other.is_key() {
        return Vec::new();
    }
    let (unmatched_cells, unmet) = (own.unmatched_cells(other), other.unmatched_cells(own));
    let refers = other.is_key() && unmatched_cells.len() * 2 <= own.labels.len();
    let is_list = sheet.columns[column].kind == Some(Kind::List);
    let is_other_key = |label: &str| sheets.iter().any(|it| it.rows.iter().any(|&row| it.key(row).eq([label])));
    // A label that the guard itself quotes, such as `"any"`, is meant.
    let reports =
        unmatched_cells.iter().filter(|label| !reader.quotes(label)).take(MOST_UNMATCHED).filter_map(|&label| {
            let &row = own.labels[label].first()?;
            let pieces = pieces_of(label, |piece| other.labels.contains_key(piece));
            let twin = nearest(label, unmet.iter().copied().take(MOST_COMPARED)).filter(|_| pieces.is_none());
            if twin.is_some_and(|twin| own.standing(label, other) > other.standing(twin, own)) {
                return None;
            }
            let near = twin.or_else(|| nearest(label, other.all().take(MOST_COMPARED)));
            let is_typo = near.is_some_and(|near| is_typo(label, near)) || is_list && pieces.is_some();
            let is_wrong =
                other.column.is_some() && (is_typo || refers && (is_list || near.is_some())) && !is_other_key(label);
            let is_shut = |row: Row| shuts && !sheet.labels(row, column).any(|it| other.labels.contains_key(it));
            let shut_row = own.labels[label].iter().copied().find(|&row| is_shut(row) && !own.is_key());
            if !is_wrong && near.is_none() && pieces.is_none() && !other.is_input && shut_row.is_none() {
                return None;
            }
            let row = shut_row.unwrap_or(row);
            let message =
                format!("`{}` is never `{}`, which {} holds", other.name, excerpt(label), sheet.place(row, column));
            let mut help = match (&pieces, near) {
                (Some(pieces), _) => sheet.comma_advice(column, pieces),
                (_, Some(near)) => format!("did you mean `{near}`?"),
                _ => format!("correct the cell, or add that label to `{}`", other.name),
            };
            let (cell, compared) = ((sheet.span(row, column), "never matches"), (other.span, "compared with the cell"));
            if !is_wrong {
                let report = Diagnostic::warning("unmatched-cell", message);
                return Some(report.at(compared.0, compared.1).at(cell.0, cell.1).with_help(help));
            }
            let (table, condition) = (&sheet.stated.name.text, sheet.condition(row, column));
            help += &format!("\nif it is meant as it is, write `keep when {condition}` in the table `{table}`");
            let mut report = Diagnostic::error("bad-cell", message).at(cell.0, cell.1).at(compared.0, compared.1);
            if let Some(((sheet, column), &row)) = other.column.zip(twin.and_then(|twin| other.labels[twin].first())) {
                report = report.at(sheet.span(row, column), "nothing matches this either");
            }
            Some(report.with_help(help))
        });
    reports.take(MOST_REPORTS).collect()
}
