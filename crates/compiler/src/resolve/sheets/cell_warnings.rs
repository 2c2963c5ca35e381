//! Warnings for cells that parse, but probably not as their author meant.

use super::{MOST_REPORTS, MergedTable, Row, within};
use crate::resolve::Resolver;
use rulesmith_base::diagnostic::Diagnostic;
use rulesmith_base::wording::excerpt;
use rulesmith_syntax::csv::{self, Cell};
use rulesmith_syntax::syntax::ast::{self, ColumnKind, ExprKind, FieldKind};
use rustc_hash::{FxHashMap, FxHashSet};

/// What people put between the items of a list.
const JOINERS: [char; 10] = [',', ';', '/', '|', '+', '&', '\n', '、', '，', '；'];

/// The known labels that `label` is made of, if it is several.
pub(in crate::resolve) fn pieces_of(label: &str, is_known: impl Fn(&str) -> bool) -> Option<Vec<&str>> {
    let joined = label.split(JOINERS).map(str::trim).filter(|piece| !piece.is_empty()).collect();
    let cuts: [Vec<&str>; 2] = [joined, label.split_whitespace().collect()];
    cuts.into_iter().find(|pieces| pieces.len() > 1 && pieces.iter().all(|piece| is_known(piece)))
}

impl Resolver {
    /// Reports `yes` among `Yes`, and `a; b` among `a` and `b`, in the columns that the rules read.
    pub(super) fn check_spellings(&mut self, sheet: &MergedTable) {
        let inner: Vec<&ast::Expr> = sheet.stated.odds.expressions().flat_map(within).collect();
        let is_lowered = |column| {
            inner.iter().any(|expr| {
                matches!(&expr.kind, ExprKind::Call { function, arguments }
                    if function.text == "lower" && arguments.iter().any(|it| sheet.column_in(it) == Some(column)))
            })
        };
        for column in sheet.value_columns().filter(|column| !sheet.keys.contains(column) && !is_lowered(*column)) {
            let name = &sheet.columns[column].name.text;
            let is_exact = sheet.stated.columns.iter().any(|it| it.name.text == *name && it.kind == ColumnKind::Label);
            if self.is_read(sheet, column) && !is_exact {
                let is_compared = inner.iter().any(|expr| sheet.column_in(expr) == Some(column));
                let mut reports = sheet.other_spellings(column, is_compared);
                reports.extend(sheet.joined_items(column));
                let is_reported = |span| self.diagnostics.iter().any(|it| it.is_error() && it.span() == Some(span));
                reports.retain(|report| !report.labels().iter().any(|label| is_reported(label.span)));
                self.diagnostics.extend(reports);
            }
        }
    }
}

impl MergedTable<'_> {
    /// The labels in a cell: one, or those of its list.
    pub fn labels(&self, row: Row, column: usize) -> impl Iterator<Item = &str> {
        let (label, list) = match self.cell(row, column) {
            Cell::Label(label) => (Some(label), ""),
            Cell::List(list) => (None, list),
            _ => (None, ""),
        };
        label.into_iter().chain(csv::items(list))
    }

    /// Whether the table's weight or guard has this label in quotes.
    pub fn quotes(&self, label: &str) -> bool {
        let mut inner = self.stated.odds.expressions().flat_map(within);
        inner.any(|expr| matches!(&expr.kind, ExprKind::Label(quoted) if quoted == label))
    }

    /// Items of a list that are several of its column's other items, with something else than commas between them.
    fn joined_items(&self, column: usize) -> Vec<Diagnostic> {
        let rows = || self.unkept_rows().filter(|&row| matches!(self.cell(row, column), Cell::List(_)));
        let known: FxHashSet<&str> = rows().flat_map(|row| self.labels(row, column)).collect();
        let reports = rows().filter_map(|row| {
            // `fire sword` may well be a label beside `fire` and `sword`.
            let mut labels = self.labels(row, column).filter(|label| label.contains(JOINERS) && !self.quotes(label));
            let is_known = |piece: &str| known.contains(piece) || self.quotes(piece);
            let (label, pieces) = labels.find_map(|label| Some((label, pieces_of(label, is_known)?)))?;
            let (mistake, condition) =
                (format!("`{}` would be one label", excerpt(label)), self.condition(row, column));
            let help = format!(
                "{}\nif it is meant as it is, write `keep when {condition}` in the table",
                self.comma_advice(column, &pieces)
            );
            Some(self.bad_cell(row, column, &mistake, "").with_help(help))
        });
        reports.take(MOST_REPORTS).collect()
    }

    /// How a cell comes to hold these labels.
    pub fn comma_advice(&self, column: usize, labels: &[&str]) -> String {
        let advice =
            format!("only commas part a list: write `{}`, in quotes if commas also part the cells", labels.join(", "));
        match self.columns[column].kind {
            Some(csv::Kind::List) => advice,
            _ => format!(
                "{advice}\nthen state `{}: list` in the table, and compare with `in`",
                self.columns[column].name.text
            ),
        }
    }

    /// Unless the column is compared, it may be free text or single signs, where case is meant.
    fn other_spellings(&self, column: usize, is_compared: bool) -> Vec<Diagnostic> {
        let mut counts: FxHashMap<&str, (usize, Row)> = FxHashMap::default();
        let mut labels = Vec::new();
        for row in self.unkept_rows() {
            for label in self.labels(row, column) {
                let (count, _) = counts.entry(label).or_insert((0, row));
                *count += 1;
                labels.extend((*count == 1).then_some(label));
            }
        }
        let folded = |label: &str| label.split_whitespace().collect::<Vec<_>>().join(" ").to_lowercase();
        let standing = |label: &str| (self.quotes(label), counts[label].0);
        let mut usual: FxHashMap<String, &str> = FxHashMap::default();
        for &label in &labels {
            let best = usual.entry(folded(label)).or_insert(label);
            if *best != label && standing(label) > standing(best) {
                *best = label;
            }
        }
        let reports = labels.iter().filter_map(|&label| {
            let meant = Some(usual[&folded(label)]).filter(|&meant| meant != label && !self.quotes(label))?;
            let ((_, row), (count, other)) = (counts[label], counts[meant]);
            (is_compared || count > 1 && label.chars().count() > 1).then(|| {
                let name = &self.columns[column].name.text;
                let mistake = format!("`{}` would be another label than `{}`", excerpt(label), excerpt(meant));
                let way_out = match self.cell(row, column) {
                    Cell::List(_) => format!("`keep when {}`", self.condition(row, column)),
                    _ => format!("`{name}: label`"),
                };
                let lower = match self.cell(row, column) {
                    Cell::Label(_) if self.quotes(meant) => {
                        format!(", or compare `lower(row.{name})` with text in small letters")
                    }
                    _ => String::new(),
                };
                let help =
                    format!("spell them alike{lower}; if they are meant to differ, write {way_out} in the table");
                let report = self.bad_cell(row, column, &mistake, "spelt so here");
                report.at(self.span(other, column), "and so here").with_help(help)
            })
        });
        reports.take(MOST_REPORTS).collect()
    }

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
            let text = Some(self.text(row, column)).filter(|text| !text.is_empty())?;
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
