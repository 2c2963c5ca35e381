//! Warnings about columns that the rules never read: a header that may really be a row, and unused weights.

use super::MergedTable;
use super::dice::{self, Dice};
use crate::resolve::Resolver;
use rulesmith_base::diagnostic::Diagnostic;
use rulesmith_syntax::csv::{Cell, Kind};
use std::path::Path;

/// Weights that add up to nothing special look like any other numbers, so only a name gives them away.
const WEIGHT_NAMES: [&str; 17] = [
    "drop-rate",
    "spawn-rate",
    "häufigkeit",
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

/// Ranges of rolls and bands of levels can have one shape, and then the header decides.
const ROLL_NAMES: [&str; 6] = ["roll", "rolls", "die", "dice", "wurf", "würfel"];
const BAND_NAMES: [&str; 4] = ["level", "levels", "lvl", "age"];

/// The dice that a header such as `roll-d12-d8` names, as `rolled` takes them.
fn dice_in(header: &str) -> Option<String> {
    let terms: Vec<&str> = header.split('-').filter(|word| Dice::parse(word).is_some()).collect();
    let term = |term: &&str| {
        if term.starts_with('d') && !term.starts_with("d66") { format!("1{term}") } else { (*term).to_owned() }
    };
    Some(Vec::from_iter(terms.iter().map(term)).join("+")).filter(|dice| Dice::parse(dice).is_some())
}

/// Whether a header says nothing but that its column is of rolls.
fn names_rolls(header: &str) -> bool {
    let is_modifier = |word: &str| word.parse::<u32>().is_ok();
    header.split('-').all(|word| ROLL_NAMES.contains(&word) || Dice::parse(word).is_some() || is_modifier(word))
}

fn has_word(header: &str, words: &[&str]) -> bool {
    header.split('-').any(|word| words.contains(&word))
}

/// The usual dice that give just these rolls.
fn dice_for(lowest: usize, highest: usize) -> Option<String> {
    let sides = highest.checked_div(lowest).filter(|sides| sides * lowest == highest && lowest <= 4);
    match (lowest, highest) {
        (11, 66) => Some("d66".to_owned()),
        _ => sides.filter(|it| [4, 6, 8, 10, 12, 20, 100, 1000].contains(it)).map(|it| format!("{lowest}d{it}")),
    }
}

fn differ(mut numbers: impl Iterator<Item = f64>) -> bool {
    numbers.next().is_some_and(|first| numbers.any(|number| number != first))
}

impl Resolver {
    pub(super) fn is_read(&self, sheet: &MergedTable, column: usize) -> bool {
        let name = &sheet.columns[column].name.text;
        self.is_lost(name)
            || [Some(sheet.kind), None].iter().any(|&kind| self.read_values.contains(&(kind, name.clone())))
    }

    /// The first row counts as a header if the rules read a column by its name, or name the table or its file after one.
    pub(super) fn check_header(&mut self, sheet: &MergedTable) {
        let plain = |name: &str| name.to_lowercase().replace(['-', '_'], "").trim_end_matches('s').to_owned();
        // An added file has the key's column, so it shares the header of the first.
        let Some(warning) = sheet.files[0].header_warning() else { return };
        let mut own = (0..sheet.columns.len()).filter(|&column| sheet.columns[column].places[0].is_some());
        let names_table = |column: usize| plain(&sheet.columns[column].name.text) == plain(&sheet.stated.name.text);
        // A list of words may begin with its file's name, as `fish.txt` may, but a row of several cells hardly does.
        let file = Path::new(&sheet.stated.path.text).file_stem().map(|stem| plain(&stem.to_string_lossy()));
        let names_file =
            |column: usize| sheet.columns.len() > 1 && Some(plain(&sheet.columns[column].name.text)) == file;
        if !own.any(|column| self.is_read(sheet, column) || names_table(column) || names_file(column)) {
            self.report(warning.clone().at(sheet.stated.name.span, "read as this table"));
        }
    }

    /// Reports a table that would be drawn evenly, beside a column that says otherwise.
    pub(super) fn check_unread_weights(&mut self, sheet: &MergedTable) {
        let table = sheet.stated;
        if table.odds.weight.is_some() || table.layout.rolled.is_some() {
            return;
        }
        let found = sheet.value_columns().find_map(|column| {
            let (name, is_read) = (&sheet.columns[column].name, self.is_read(sheet, column));
            // A dice column is reported even if it is read, since printing a roll doesn't weight the rows.
            let is_dice = names_rolls(&name.text) && dice_in(&name.text).is_some() && table.odds.guard.is_none();
            let are_ends = !is_read && column + 1 < sheet.columns.len() && !self.is_read(sheet, column + 1);
            let rolls = (!is_read || is_dice).then(|| sheet.rolls_advice(column)).flatten();
            let rolls = rolls.or_else(|| are_ends.then(|| sheet.ends_advice(column))?);
            let weights =
                || Some((name, "weights that nothing reads", (!is_read).then(|| sheet.weights_advice(column))??));
            rolls.map(|advice| (name, "rolls of dice, which aren't weights", advice)).or_else(weights)
        });
        if let Some((column, holds, advice)) = found {
            let message =
                format!("`{}` holds {holds}, so the rows of `{}` would be drawn evenly", column.text, table.name.text);
            let report = Diagnostic::error("bad-table", message)
                .at(table.name.span, "has no `@`")
                .at(column.span, "this column");
            let help = format!(
                "between braces after the table's path, write {advice}\nif the rows are meant to be even, write `@ 1` there"
            );
            self.report(report.with_help(help));
        }
    }
}

/// Each of these gives what to write, if the column is of that sort and wouldn't pick every row equally often.
impl MergedTable<'_> {
    fn weights_advice(&self, column: usize) -> Option<String> {
        let number = |&row| match self.cell(row, column) {
            Cell::Number(number) => Some(number),
            Cell::Label(text) => text.strip_suffix('%')?.trim().replace(',', ".").parse().ok(),
            _ => None,
        };
        let (name, numbers) = (&self.columns[column].name.text, Vec::from_iter(self.rows.iter().filter_map(number)));
        let (sum, least) = (numbers.iter().sum::<f64>(), numbers.iter().copied().fold(f64::MAX, f64::min));
        let is_alone = self.columns.iter().filter(|column| column.kind == Some(Kind::Number)).count() == 1;
        // What they leave of 1 would be the chance of nothing.
        let are_chances = is_alone && sum < 1.0 && least > 0.0 && numbers.iter().any(|&number| number > 10.0 * least);
        let are_shares = numbers.len() == self.rows.len()
            && numbers.iter().all(|&number| (0.0..sum).contains(&number))
            && (are_chances || [1.0_f64, 100.0].iter().any(|whole| (sum / whole - 1.0).abs() < 1e-6));
        let is_named = WEIGHT_NAMES.iter().any(|word| format!("-{name}").ends_with(&format!("-{word}")));
        let are_weights = (is_named || are_shares && !self.keys.contains(&column)) && differ(numbers.into_iter());
        are_weights.then(|| match self.columns[column].kind {
            Some(Kind::Label) => {
                format!("`@ (row.{name})` in place of `{name}: label`, and take the `%` out of the cells")
            }
            _ => format!("`@ (row.{name})`"),
        })
    }

    fn rolls_advice(&self, column: usize) -> Option<String> {
        let name = &self.columns[column].name.text;
        let (stated, is_named) = (dice_in(name), names_rolls(name));
        let top = stated.as_deref().and_then(Dice::parse).map_or(100, |dice| dice.highest());
        let texts = || self.rows.iter().map(|&row| self.text(row, column));
        let cells = texts().filter(|text| !dice::is_date(text)).map(|text| dice::ranges(text, top));
        let cells: Vec<Vec<(usize, usize)>> = cells.collect::<Option<_>>()?;
        let mut ranges = cells.concat();
        ranges.sort_unstable();
        let unknown = format!(
            "`rolled DICE on {name}`, with dice such as `1d20` or `2d6`; each cell must hold their plain rolls"
        );
        if cells.len() < self.rows.len() {
            let advice = format!(
                "{unknown}\na spreadsheet has turned some into dates: format the column as text, and type them again"
            );
            return (is_named || column == 0 && !ranges.is_empty()).then_some(advice);
        }
        let (lowest, highest) = (ranges.first()?.0, ranges.last()?.1);
        // A typo in one range doesn't make the rest something else.
        (stated.is_some() || ranges.windows(2).all(|pair| pair[0].1 <= pair[1].0)).then_some(())?;
        let has_ranges = ranges.iter().any(|(low, high)| low < high);
        let is_open = texts().any(|text| text.contains('+'));
        let written = stated.or_else(|| dice_for(lowest, highest).filter(|_| !is_open));
        let dice =
            written.as_deref().and_then(Dice::parse).filter(|it| it.lowest() <= lowest && highest <= it.highest());
        let Some((written, dice)) = written.zip(dice) else {
            let width = |cell: &Vec<(usize, usize)>| cell.iter().map(|(low, high)| (high - low) as f64 + 1.0).sum();
            return (is_named && differ(cells.iter().map(width))).then_some(unknown);
        };
        let is_covered = dice.ways_in(&ranges) >= 0.9 * dice.ways_in(&[(0, dice.highest())]);
        // Printed tables have their rolls first, and few bands end at 100 or run from 2 to 12.
        let has_shape = is_covered && has_ranges && (column == 0 || highest >= 66)
            || is_covered && matches!(&*written, "2d6" | "3d6") && name != "id";
        let are_rolls = is_named || has_ranges && dice_in(name).is_some() || has_shape && !has_word(name, &BAND_NAMES);
        let guess = if dice_in(name).is_some() { "" } else { ", if those are the sheet's dice" };
        let is_uneven = differ(cells.iter().map(|cell| dice.ways_in(cell)));
        (are_rolls && is_uneven).then(|| format!("`rolled {written} on {name}`{guess}"))
    }

    /// For the lowest and the highest roll of each row, in this column and the next.
    fn ends_advice(&self, column: usize) -> Option<String> {
        let ends = |&row| match (self.cell(row, column), self.cell(row, column + 1)) {
            (Cell::Number(low), Cell::Number(high)) if low <= high => Some((low, high)),
            _ => None,
        };
        let mut ranges: Vec<(f64, f64)> = self.rows.iter().map(ends).collect::<Option<_>>()?;
        ranges.sort_by(|a, b| a.0.total_cmp(&b.0));
        let highest = ranges.iter().try_fold(0.0, |before, &(low, high)| (low == before + 1.0).then_some(high))?;
        let [low, high] = [column, column + 1].map(|column| &self.columns[column].name.text);
        let are_rolls = has_word(low, &ROLL_NAMES) || highest == 100.0 && !has_word(low, &BAND_NAMES);
        let is_uneven = differ(ranges.iter().map(|(low, high)| high - low));
        (are_rolls && is_uneven).then(|| format!("`@ (row.{high} - row.{low} + 1)`"))
    }
}
