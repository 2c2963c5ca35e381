//! Warnings about columns that the rules never read: a header that may really be a row, and unused weights.

use super::Sheet;
use super::dice::{self, Dice};
use crate::resolve::Resolver;
use rulesmith_base::diagnostic::Diagnostic;
use rulesmith_syntax::csv::{Cell, Kind};

/// Weights that add up to nothing special look like any other numbers, so only a name gives them away.
const WEIGHT_NAMES: [&str; 14] = [
    "weight",
    "weights",
    "chance",
    "probability",
    "gewicht",
    "gewichtung",
    "poids",
    "peso",
    "waga",
    "vikt",
    "вес",
    "重み",
    "权重",
    "가중치",
];

impl Resolver {
    pub(super) fn is_read(&self, sheet: &Sheet, column: usize) -> bool {
        let name = &sheet.columns[column].name.text;
        self.is_lost(name)
            || [Some(sheet.kind), None].iter().any(|&kind| self.read_values.contains(&(kind, name.clone())))
    }

    /// The first row counts as a header if the rules read a column by its name, or name the table after one.
    pub(super) fn check_header(&mut self, sheet: &Sheet) {
        let plain = |name: &str| name.to_lowercase().replace(['-', '_'], "").trim_end_matches('s').to_owned();
        // An added file has the key's column, so it shares the header of the first.
        let Some(warn_of_cell) = sheet.files[0].header_warning() else { return };
        let mut own = (0..sheet.columns.len()).filter(|&column| sheet.columns[column].places[0].is_some());
        let names_table = |column: usize| plain(&sheet.columns[column].name.text) == plain(&sheet.stated.name.text);
        if !own.any(|column| self.is_read(sheet, column) || names_table(column)) {
            self.report(warn_of_cell.clone().at(sheet.stated.name.span, "read as this table"));
        }
    }

    /// Reports a table that would be drawn evenly, beside a column that says otherwise.
    pub(super) fn check_unread_weights(&mut self, sheet: &Sheet) {
        let table = sheet.stated;
        if table.odds.weight.is_some() || table.layout.rolled.is_some() {
            return;
        }
        let found = sheet.value_columns().find_map(|column| {
            let (name, is_read) = (&sheet.columns[column].name, self.is_read(sheet, column));
            // A dice column is reported even if it is read, since printing a roll doesn't weight the rows.
            let is_dice = Dice::parse(&name.text).is_some() && table.odds.guard.is_none();
            if let Some(dice) = (!is_read || is_dice).then(|| sheet.dice_of(column)).flatten() {
                return Some((name, "rolls of dice, which aren't weights", format!("rolled {dice} on {}", name.text)));
            }
            let is_unused = !is_read && sheet.holds_weights(column);
            is_unused.then(|| (name, "weights that nothing reads", format!("@ (row.{})", name.text)))
        });
        if let Some((column, holds, entry)) = found {
            let message =
                format!("`{}` holds {holds}, so the rows of `{}` would be drawn evenly", column.text, table.name.text);
            let report = Diagnostic::error("bad-table", message)
                .at(table.name.span, "has no `@`")
                .at(column.span, "this column");
            let help = format!(
                "write `{entry}` between braces after the table's path, or `@ 1` if the rows are meant to be even"
            );
            self.report(report.with_help(help));
        }
    }
}

impl Sheet<'_> {
    fn holds_weights(&self, column: usize) -> bool {
        let number = |&row| if let Cell::Number(number) = self.cell(row, column) { Some(number) } else { None };
        let numbers: Vec<f64> = self.rows.iter().filter_map(number).collect();
        let sum: f64 = numbers.iter().sum();
        let are_shares = numbers.len() == self.rows.len()
            && numbers.iter().all(|&number| (0.0..sum).contains(&number))
            && [1.0_f64, 100.0].iter().any(|whole| (sum / whole - 1.0).abs() < 1e-6);
        let is_named = self.columns[column].name.text.rsplit('-').next().is_some_and(|it| WEIGHT_NAMES.contains(&it));
        (is_named || are_shares && !self.keys.contains(&column)) && numbers.iter().any(|&number| number != numbers[0])
    }

    /// The dice whose rolls a column holds, unless they would pick every row equally often.
    fn dice_of(&self, column: usize) -> Option<String> {
        let named = Dice::parse(&self.columns[column].name.text);
        if named.is_none() && self.columns[column].kind != Some(Kind::Label) {
            return None;
        }
        let highest = named.map_or(100, |dice| dice.count * dice.sides);
        let cells = self.rows.iter().map(|&row| dice::ranges(self.text(row, column), highest));
        let cells: Vec<Vec<(usize, usize)>> = cells.collect::<Option<_>>()?;
        let width = |cell: &Vec<(usize, usize)>| cell.iter().map(|(low, high)| (high - low) as f64 + 1.0).sum::<f64>();
        let mut ranges = cells.concat();
        ranges.sort_unstable();
        let (&(count, _), &(_, highest)) = (ranges.first()?, ranges.last()?);
        let dice = named.or_else(|| {
            let is_open = self.rows.iter().any(|&row| self.text(row, column).contains('+'));
            ranges.iter().find(|(low, high)| low < high && !is_open)?;
            let is_whole = ranges.windows(2).all(|pair| pair[0].1 == pair[1].0 - 1) && highest % count == 0;
            // A typo in one range doesn't make the rest something else.
            let spans_die =
                count == 1 && [20, 100].contains(&highest) && ranges.windows(2).all(|pair| pair[0].1 <= pair[1].0);
            (is_whole || spans_die).then_some(Dice { count, sides: highest / count }).filter(|dice| dice.count <= 4)
        })?;
        let is_even = cells.len() < 2 || dice.count == 1 && cells.iter().all(|cell| width(cell) == width(&cells[0]));
        (!is_even).then(|| format!("{}d{}", dice.count, dice.sides))
    }
}
