//! Cells that can be read, but not as their writer meant.

use super::{MOST_REPORTS, Row, Sheet};
use rulesmith_syntax::csv::Cell;
use rulesmith_syntax::diagnostic::{Diagnostic, DiagnosticExt};
use rulesmith_syntax::syntax::ast::{self, ExprKind, FieldKind};
use rulesmith_syntax::wording::excerpt;
use rustc_hash::FxHashMap;

impl Sheet<'_> {
    /// A warning for each column whose codes lose their text by being taken for numbers.
    pub fn lost_texts(&self) -> Vec<Diagnostic> {
        let is_stated = |name: &str| self.stated.columns.iter().any(|column| column.name.text == name);
        let inferred = (0..self.columns.len()).filter(|&column| !is_stated(&self.columns[column].name.text));
        inferred.filter_map(|column| self.lost_text(column)).collect()
    }

    fn lost_text(&self, column: usize) -> Option<Diagnostic> {
        let (name, is_key) = (&self.columns[column].name, self.keys.contains(&column));
        let mut spellings: FxHashMap<u64, &str> = FxHashMap::default();
        self.rows.iter().find_map(|&row| {
            let Cell::Number(number) = self.cell(row, column) else { return None };
            let text = self.files[row.file].text(row.line, self.columns[column].places[row.file]?);
            let other = is_key.then(|| *spellings.entry(number.to_bits()).or_insert(text)).filter(|&it| it != text);
            let is_code = matches!(text.as_bytes(), [b'0', b'0'..=b'9', ..]) || is_key && text.contains(['e', 'E']);
            let loss = match other {
                Some(other) => format!("`{}` and `{}` are both read as {number}", excerpt(other), excerpt(text)),
                None if is_code => format!("`{}` is read as {number}", excerpt(text)),
                None => return None,
            };
            let help = format!(
                "to keep the text, write `{0}: label` in the table; if numbers are meant, `{0}: number`",
                name.text
            );
            let report = Diagnostic::warning("bad-cell", format!("{}: {loss}", self.place(row, column)));
            Some(
                report
                    .at(self.span(row, column), "taken for a number")
                    .at(self.stated.name.span, "in this table")
                    .with_help(help),
            )
        })
    }

    /// An error for each row whose cells put the ends of a value's range the wrong way round.
    pub fn empty_ranges(&self) -> Vec<Diagnostic> {
        let ranges = self.stated.fields.iter().filter_map(|field| match &field.kind {
            FieldKind::Drawn(range) | FieldKind::Computed(range) => match &range.kind {
                ExprKind::Range { low, high, .. } => Some((&field.name, range.span, low, high)),
                _ => None,
            },
            _ => None,
        });
        let reports = ranges.flat_map(|(name, span, low, high)| {
            self.rows.iter().filter_map(move |&row| {
                let ((low, first), (high, second)) = (self.end(row, low)?, self.end(row, high)?);
                let column = first.or(second).filter(|_| low > high)?;
                let mistake = format!("the range of `{}` is empty, from {low} to {high}", name.text);
                let report = self.bad_cell(row, column, &mistake, "in this row").at(span, "the range");
                Some(report.with_help("keep its first end at or below its second"))
            })
        });
        reports.take(MOST_REPORTS).collect()
    }

    /// The value of a range's end if it is a plain number or a column, and that column.
    fn end(&self, row: Row, end: &ast::Expr) -> Option<(f64, Option<usize>)> {
        match &end.kind {
            ExprKind::Number(number) => Some((*number, None)),
            ExprKind::Name(name) => {
                let column = self.column(&name.text)?;
                if let Cell::Number(number) = self.cell(row, column) { Some((number, Some(column))) } else { None }
            }
            _ => None,
        }
    }
}
