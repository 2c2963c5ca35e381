//! `rolled 1d100 on COLUMN`: a row's weight is the number of ways in which the dice land in its cell.

use super::{MOST_REPORTS, MergedTable, Row};
use crate::resolve::Resolver;
use rulesmith_base::diagnostic::Diagnostic;
use rulesmith_base::wording::excerpt;
use rulesmith_model::Weight;
use std::sync::Arc;

pub(super) struct Dice {
    /// For each roll from 0 up, in how many ways it comes.
    ways: Vec<f64>,
}

impl Dice {
    /// `d100`, `2d6`, `d12+d8` or `d66`, if there are few enough outcomes to count.
    pub fn parse(text: &str) -> Option<Dice> {
        // Each die's sides, and what a pip is worth.
        let mut dice: Vec<(usize, usize)> = Vec::new();
        for term in text.split('+') {
            let (count, sides) = term.split_once('d')?;
            let count = if count.is_empty() { 1 } else { count.parse().ok().filter(|it| (1..=20).contains(it))? };
            dice.extend(std::iter::repeat_n((sides.parse().ok()?, 1), count));
        }
        if let "d66" | "d666" = text {
            dice = [(6, 1), (6, 10), (6, 100)][..text.len() - 1].to_vec();
        }
        let most_sides = if dice.len() == 1 { 10_000 } else { 100 };
        (dice.len() <= 20 && dice.iter().all(|(sides, _)| (1..=most_sides).contains(sides))).then_some(())?;
        let ways = dice.iter().fold(vec![1.0_f64], |before, &(sides, pip)| {
            let mut after = vec![0.0_f64; before.len() + sides * pip];
            for (sum, ways) in before.iter().enumerate() {
                (1..=sides).for_each(|face| after[sum + face * pip] += ways);
            }
            after
        });
        Some(Dice { ways })
    }

    pub fn lowest(&self) -> usize {
        self.ways.iter().take_while(|&&ways| ways == 0.0).count()
    }

    pub fn highest(&self) -> usize {
        self.ways.len() - 1
    }

    /// In how many ways they land in these ranges.
    pub fn ways_in(&self, ranges: &[(usize, usize)]) -> f64 {
        ranges.iter().flat_map(|&(low, high)| low..=high.min(self.highest())).map(|roll| self.ways[roll]).sum()
    }
}

const DASHES: [char; 5] = ['-', '–', '—', '−', '‑'];

/// What stands on each side of a dash, two dots or a word. If the word means "or", another cell holds a roll between.
fn ends(range: &str) -> Option<(&str, &str)> {
    match Vec::from_iter(range.split_whitespace())[..] {
        [low, word, high] if word.chars().all(char::is_alphabetic) => Some((low, high)),
        _ => range.split_once(DASHES).or(range.split_once("..")),
    }
}

/// Whether it is like `02-Jan`, which a spreadsheet makes of `1-2`.
pub(super) fn is_date(cell: &str) -> bool {
    let is_day = |text: &str| text.len() <= 2 && text.parse::<u8>().is_ok();
    let is_month = |text: &str| (3..=5).contains(&text.chars().count()) && text.chars().all(char::is_alphabetic);
    let halves = cell.split_once(['-', '.']).map(|(first, second)| (first, second.trim_matches([' ', '.'])));
    halves.is_some_and(|(first, second)| is_day(first) && is_month(second) || is_month(first) && is_day(second))
}

/// The ends of each range in a cell such as `01-15`, `11,12`, `96–00`, `1 to 10` or `19+`. An empty cell or a dash has none.
pub(super) fn ranges(cell: &str, highest: usize) -> Option<Vec<(usize, usize)>> {
    let roll = |text: &str| match text.trim().parse().ok()? {
        // Dice show 10 as 0, and 100 as 00. A spreadsheet drops the second zero.
        0 => [10, 100, 1000, 10_000].contains(&highest).then_some(highest),
        roll => Some(roll),
    };
    let range = |item: &str| match (item.trim().strip_suffix('+'), ends(item)) {
        (Some(low), _) => Some((roll(low)?, highest)),
        (_, Some((low, high))) => Some((roll(low)?, roll(high)?)),
        _ => Some((roll(item)?, roll(item)?)),
    };
    let items = cell.split(',').filter(|item| !item.trim().trim_matches(DASHES).is_empty());
    items.map(|item| range(item).filter(|(low, high)| low <= high)).collect()
}

impl Resolver {
    /// `None` if the table isn't rolled, or can't be.
    pub(in crate::resolve) fn rolled_weights(&mut self, sheet: &MergedTable) -> Option<Vec<Arc<Weight>>> {
        let rolled = sheet.stated.layout.rolled.as_ref()?;
        let (name, column) = (&rolled.dice.text, self.column_of(sheet, &rolled.column)?);
        let Some(dice) = Dice::parse(name) else {
            let help = "roll one die of up to 10000 sides, or up to 20 dice of up to 100 sides";
            self.out_of_range(rolled.dice.span, "these dice can't be rolled", help);
            return None;
        };
        self.has_columns(sheet, &[column], "its dice").then_some(())?;
        let (ways, lowest, highest) = (&dice.ways, dice.lowest(), dice.highest());
        let mut holders: Vec<Option<Row>> = vec![None; highest + 1];
        let (mut weights, mut reports) = (Vec::new(), Vec::new());
        for &row in &sheet.rows {
            let text = sheet.text(row, column);
            let own =
                ranges(text, highest).filter(|own| own.iter().all(|&(low, high)| lowest <= low && high <= highest));
            let mut rolls = own.iter().flatten().flat_map(|&(low, high)| low..=high).filter(|&roll| ways[roll] > 0.0);
            if own.is_none() {
                let mistake = format!("`{}` isn't a roll of {name}, or a range of them", excerpt(text));
                let mut help = format!("write rolls from {lowest} to {highest}, as in `3`, `4-6` or `7,9`");
                if is_date(text) {
                    help += "\na spreadsheet turns `1-2` into a date, unless the column is formatted as text";
                }
                reports.push(sheet.bad_cell(row, column, &mistake, "").with_help(help));
            }
            let mut weight = 0.0;
            let taken = rolls.find_map(|roll| {
                weight += ways[roll];
                Some((roll, holders[roll].replace(row)?))
            });
            if let Some((roll, other)) = taken {
                let report = sheet.bad_cell(row, column, &format!("two cells hold a roll of {roll}"), "here");
                reports.push(report.at(sheet.span(other, column), "and here").with_help("give each roll to one row"));
            }
            if reports.len() == MOST_REPORTS {
                break;
            }
            weights.push(Arc::new(Weight {
                base: (weight > 0.0).then_some(weight),
                span: Some(rolled.span),
                ..Weight::default()
            }));
        }
        // The rolls of a row that a `-=` has removed are rolled again.
        let removed: Vec<_> =
            sheet.removed.iter().filter_map(|&row| ranges(sheet.text(row, column), highest)).flatten().collect();
        let is_free = |&roll: &usize| {
            ways[roll] > 0.0
                && holders[roll].is_none()
                && !removed.iter().any(|&(low, high)| (low..=high).contains(&roll))
        };
        if let Some(first) = (lowest..=highest).find(is_free).filter(|_| reports.is_empty()) {
            let last = (first..=highest).take_while(is_free).last().filter(|&last| last > first);
            let rolls = last.map_or(first.to_string(), |last| format!("{first} to {last}"));
            let report = Diagnostic::error(
                "bad-table",
                format!("no row of `{}` holds a roll of {rolls}", sheet.stated.name.text),
            );
            let report = report.at(rolled.span, format!("gives {lowest} to {highest}"));
            let before = holders[first - 1].into_iter();
            let report = before.fold(report, |report, row| report.at(sheet.span(row, column), "the gap follows this"));
            reports.push(report.with_help("give each roll to one row, or name the dice that the sheet is for"));
        }
        let is_sound = reports.is_empty();
        self.diagnostics.extend(reports);
        is_sound.then_some(weights)
    }
}
