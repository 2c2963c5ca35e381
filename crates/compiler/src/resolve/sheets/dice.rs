//! `rolled 1d100 on COLUMN`: a row's weight is the number of ways in which the dice land in its cell.

use super::{MOST_REPORTS, Row, Sheet};
use crate::resolve::Resolver;
use rulesmith_base::diagnostic::Diagnostic;
use rulesmith_base::wording::excerpt;
use rulesmith_model::Weight;
use std::sync::Arc;

#[derive(Clone, Copy)]
pub(super) struct Dice {
    pub count: usize,
    pub sides: usize,
}

impl Dice {
    /// `2d6` or `d100`, if there are few enough outcomes to count.
    pub fn parse(text: &str) -> Option<Dice> {
        let (count, sides) = text.split_once('d')?;
        let count = if count.is_empty() { 1 } else { count.parse().ok()? };
        let sides = sides.parse().ok()?;
        let most_sides = if count == 1 { 10_000 } else { 100 };
        ((1..=20).contains(&count) && (1..=most_sides).contains(&sides)).then_some(Dice { count, sides })
    }

    /// For each sum from 0 up, in how many ways it is rolled.
    fn ways(self) -> Vec<f64> {
        (0..self.count).fold(vec![1.0_f64], |before, _| {
            let mut after = vec![0.0_f64; before.len() + self.sides];
            for (sum, ways) in before.iter().enumerate() {
                after[sum + 1..=sum + self.sides].iter_mut().for_each(|later| *later += ways);
            }
            after
        })
    }
}

/// The ends of each range in a cell such as `01-15`, `11,12`, `96–00` or `19+`. An empty cell or a dash has none.
pub(super) fn ranges(cell: &str, highest: usize) -> Option<Vec<(usize, usize)>> {
    const DASHES: [char; 5] = ['-', '–', '—', '−', '‑'];
    let roll = |text: &str| match text.trim().parse().ok()? {
        // Dice show 10 as 0, and 100 as 00. A spreadsheet drops the second zero.
        0 => [10, 100, 1000, 10_000].contains(&highest).then_some(highest),
        roll => Some(roll),
    };
    let range = |item: &str| match (item.trim().strip_suffix('+'), item.split_once(DASHES).or(item.split_once(".."))) {
        (Some(low), _) => Some((roll(low)?, highest)),
        (_, Some((low, high))) => Some((roll(low)?, roll(high)?)),
        _ => Some((roll(item)?, roll(item)?)),
    };
    let items = cell.split(',').filter(|item| !item.trim().trim_matches(DASHES).is_empty());
    items.map(|item| range(item).filter(|(low, high)| low <= high)).collect()
}

impl Resolver {
    /// `None` if the table isn't rolled, or can't be.
    pub(in crate::resolve) fn rolled_weights(&mut self, sheet: &Sheet) -> Option<Vec<Arc<Weight>>> {
        let rolled = sheet.stated.layout.rolled.as_ref()?;
        let (name, column) = (&rolled.dice.text, self.column_of(sheet, &rolled.column)?);
        let Some(dice) = Dice::parse(name) else {
            let help = "roll one die of up to 10000 sides, or up to 20 dice of up to 100 sides";
            self.out_of_range(rolled.dice.span, "these dice can't be rolled", help);
            return None;
        };
        self.has_columns(sheet, &[column], "its dice").then_some(())?;
        let (ways, lowest, highest) = (dice.ways(), dice.count, dice.count * dice.sides);
        let mut holders: Vec<Option<Row>> = vec![None; highest + 1];
        let (mut weights, mut reports) = (Vec::new(), Vec::new());
        for &row in &sheet.rows {
            let text = sheet.text(row, column);
            let own =
                ranges(text, highest).filter(|own| own.iter().all(|&(low, high)| lowest <= low && high <= highest));
            let mut rolls = own.iter().flatten().flat_map(|&(low, high)| low..=high);
            if own.is_none() {
                let mistake = format!("`{}` isn't a roll of {name}, or a range of them", excerpt(text));
                let help = format!("write rolls from {lowest} to {highest}, as in `3`, `4-6` or `7,9`");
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
        let is_free =
            |&roll: &usize| holders[roll].is_none() && !removed.iter().any(|&(low, high)| (low..=high).contains(&roll));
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
