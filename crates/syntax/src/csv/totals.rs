//! Finds rows that add up other rows: a closing total, one at the top, and subtotals.
//!
//! Small numbers add up by chance, so each row gets points for what makes it look like a total.

use super::extras::refusal;
use super::header::name_of;
use super::{Cell, Kind, MOST_ERRORS, Table, numbers, quoted};
use rulesmith_base::diagnostic::Diagnostic;
use std::collections::BTreeSet;
use std::ops::Range;

/// The points that make a row a total.
const ENOUGH: i32 = 2;
/// At most this many rows, such as an average and a maximum, follow a closing total.
const MOST_STATISTICS: usize = 5;
/// Only a name tells a total that is out of date, or one of 50, from a common entry.
const NAMES: [&str; 12] =
    ["total", "totals", "subtotal", "totale", "totaal", "summe", "gesamt", "somme", "suma", "итого", "合計", "合计"];

/// One column of some entries.
#[derive(Clone, Default)]
struct Terms {
    /// The numbers, without zeros.
    values: Vec<f64>,
    sum: f64,
    least: f64,
    most: f64,
    has_fallen: bool,
    has_fraction: bool,
    has_hole: bool,
    has_capital: bool,
}

impl Terms {
    fn add(&mut self, text: &str, value: f64) {
        self.has_hole |= is_hole(text);
        self.has_capital |= text.starts_with(char::is_uppercase);
        if value != 0.0 {
            let (least, most) = if self.values.is_empty() { (value, value) } else { (self.least, self.most) };
            (self.least, self.most, self.sum) = (least.min(value), most.max(value), self.sum + value);
            self.has_fallen |= value < most;
            self.has_fraction |= value.fract() != 0.0;
            self.values.push(value);
        }
    }

    fn is_sum(&self, value: f64) -> bool {
        // Shares are often saved rounded.
        (self.sum - value).abs() <= value.abs() * if self.has_fraction { 5e-3 } else { 1e-3 }
    }

    fn is_near_sum(&self, value: f64) -> bool {
        value > self.most && (self.sum / 2.0..self.sum * 2.0).contains(&value)
    }

    fn is_mean(&self, value: f64) -> bool {
        let slack = if value.fract() == 0.0 { 0.5 } else { 0.05 };
        self.least < value && value < self.most && (self.sum / self.values.len() as f64 - value).abs() <= slack
    }

    /// How unlikely an entry is to hold their sum.
    fn points(&self, sum: f64) -> i32 {
        match self.values[..] {
            // Shares of a whole, as in 30, 15, 5, 50.
            _ if sum == 50.0 || sum == 0.5 => 0,
            [] | [_] => 0,
            // Steps such as 1, 2, 3 and 5, 10, 15, 30.
            [first, second] if first <= second && second <= first * 2.0 => 1,
            [.., last] if !self.has_fallen && self.is_sum(last * 2.0) => 1,
            [_, _, _, _, ..] if sum.abs() >= 20.0 => 3,
            _ => 2,
        }
    }
}

/// The entries that a total could be of, column by column.
struct Run(Vec<Terms>);

impl Run {
    fn of(table: &Table, rows: Range<usize>) -> Run {
        let mut run = Run(vec![Terms::default(); table.columns.len()]);
        rows.for_each(|row| run.add(table, row));
        run
    }

    fn add(&mut self, table: &Table, row: usize) {
        for (column, terms) in self.0.iter_mut().enumerate() {
            terms.add(table.text(row, column), number(table, row, column));
        }
    }

    /// Whether the few rows after this one hold an average, and nothing but such figures.
    fn has_statistics_after(&self, table: &Table, row: usize) -> bool {
        let later = row + 1..table.rows();
        later.len() <= MOST_STATISTICS
            && self.0.iter().enumerate().any(|(column, terms)| {
                let mut values = later.clone().map(|row| number(table, row, column));
                let others = [terms.least, terms.most, terms.values.len() as f64, 0.0];
                terms.values.len() > 2
                    && terms.is_sum(number(table, row, column))
                    && values.clone().any(|value| terms.is_mean(value))
                    && values.all(|value| terms.is_mean(value) || others.contains(&value))
            })
    }

    /// `None` if the row can't be their total.
    fn points(&self, table: &Table, row: usize) -> Option<i32> {
        // Nearly every row of a long table is ruled out by its numbers alone.
        let may_add_up = |(column, terms): (usize, &Terms)| {
            let value = number(table, row, column);
            value != 0.0 && (terms.is_sum(value) || terms.is_near_sum(value))
        };
        if !self.0.iter().enumerate().any(may_add_up) {
            return None;
        }
        let closes = row + 1 == table.rows() || row > 0 && self.has_statistics_after(table, row);
        let (mut sums, mut words, mut has_hole, mut against) = (Vec::new(), Vec::new(), false, 0);
        for (column, terms) in self.0.iter().enumerate() {
            let (text, value) = (table.text(row, column), number(table, row, column));
            if is_hole(text) {
                has_hole |= !terms.has_hole;
            } else if table.columns[column].kind != Some(Kind::Number) {
                words.push((text, terms));
            } else if value == 0.0 || terms.is_mean(value) {
                // A total may have the average of another column.
            } else if terms.is_sum(value) && (closes || terms.values.len() > 1) {
                sums.push(terms.points(value).min(if closes { 3 } else { 2 }));
            } else if terms.is_near_sum(value) {
                // It may have been typed in, before an entry changed.
                sums.push(-1);
            } else {
                against = against.max(if value <= terms.least { 3 } else { 1 });
            }
        }
        let best = *sums.iter().max().filter(|_| !table.is_kept(row))?;
        let opening = words.first().map_or("", |&(text, _)| text);
        let name = name_of(opening);
        if name == "sum" || name.rsplit('-').next().is_some_and(|word| NAMES.contains(&word)) {
            return Some(ENOUGH);
        }
        let signs = [
            has_hole,
            table.grid.has_gap_after(row.saturating_sub(1)),
            opening.ends_with([':', '：']),
            name.split('-').any(|word| NAMES.contains(&word)),
            opening.starts_with(char::is_uppercase) && !words[0].1.has_capital,
            sums.iter().filter(|&&points| points > 1).count() > 1,
        ];
        let count = |signs: &[bool]| signs.iter().map(|&sign| i32::from(sign)).sum::<i32>();
        Some(best + count(&signs) - count(&[words.len() > 1, !closes]) - against)
    }
}

fn is_hole(text: &str) -> bool {
    !text.contains(char::is_alphanumeric)
}

fn number(table: &Table, row: usize, column: usize) -> f64 {
    if let Cell::Number(value) = table.cell(row, column) { value } else { 0.0 }
}

/// The rows with at least these points as the total of all entries above them, or of those since a total or a gap.
fn scan(table: &Table, least: i32) -> Vec<(usize, i32)> {
    let (mut found, mut runs) = (Vec::new(), [Run::of(table, 0..0), Run::of(table, 0..0)]);
    for row in 0..table.rows() {
        let points = runs.iter().filter_map(|run| run.points(table, row)).max().filter(|&points| points >= least);
        if points.is_some() && runs[0].has_statistics_after(table, row) {
            found.extend((row..table.rows()).filter(|&row| !table.is_kept(row)).map(|row| (row, least)));
            break;
        }
        found.extend(points.map(|points| (row, points)));
        if points.is_some() || row > 0 && table.grid.has_gap_after(row - 1) {
            runs[1] = Run::of(table, 0..0);
        }
        runs.iter_mut().filter(|_| points.is_none()).for_each(|run| run.add(table, row));
    }
    found
}

fn rows(table: &Table) -> Vec<usize> {
    if table.rows() < 2 || table.columns.iter().all(|column| column.kind != Some(Kind::Number)) {
        return Vec::new();
    }
    if Run::of(table, 1..table.rows()).points(table, 0) >= Some(ENOUGH) {
        return vec![0];
    }
    // Subtotals that part the whole sheet among them vouch for each other.
    let weak = scan(table, 0);
    let part_the_sheet = matches!(weak[..], [_, .., (last, _)] if last + 1 == table.rows())
        && weak.iter().map(|&(_, points)| points).sum::<i32>() > ENOUGH;
    (if part_the_sheet { weak } else { scan(table, ENOUGH) }).into_iter().map(|(row, _)| row).collect()
}

/// What picks out these rows and no entry. It reads no number if it can help it, since those will change.
fn condition(table: &Table, rows: &[usize]) -> String {
    let by_text = (0..table.columns.len()).find_map(|column| {
        let texts: BTreeSet<&str> = rows.iter().map(|&row| table.text(row, column)).collect();
        let mut entries = (0..table.rows()).filter(|row| rows.binary_search(row).is_err());
        if texts.iter().any(|text| numbers::is_meant(text))
            || entries.any(|row| texts.contains(table.text(row, column)))
        {
            return None;
        }
        let list = Vec::from_iter(texts.iter().map(|text| quoted(text))).join(", ");
        let name = &table.columns[column].name;
        Some(if texts.len() == 1 { table.condition(rows[0], column) } else { format!("row.{name} in [{list}]") })
    });
    let cells = (0..table.columns.len()).map(|column| table.condition(rows[0], column));
    by_text.unwrap_or_else(|| Vec::from_iter(cells).join(" and "))
}

pub(super) fn find(table: &Table) -> Option<Diagnostic> {
    let rows = rows(table);
    let (&first, others) = rows.split_first()?;
    let what = format!("the total of the rows {} it", if first == 0 { "below" } else { "above" });
    let error = refusal(table, first, &what, &condition(table, &rows));
    Some(
        others
            .iter()
            .take(MOST_ERRORS)
            .fold(error, |error, &row| error.at(table.row_span(row), "this looks like no entry either")),
    )
}
