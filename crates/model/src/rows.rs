//! The rows of a table, and the rules that making a part expands.

use super::{AltId, FieldSource, Fixed, Kind, Model, RuleId};
use crate::expr::{Expr, Val};
use rulesmith_base::diagnostic::Diagnostic;
use rulesmith_base::source::Span;
use serde::{Deserialize, Serialize};

/// What a `table` adds to a symbol. Its columns are the symbol's first fields.
#[derive(Debug, Default, Serialize, Deserialize)]
pub struct Rows {
    /// For each row, the text of its key cells, with a space between them.
    pub keys: Vec<String>,
    /// How many columns there are, leaving out wording.
    pub width: usize,
    /// Row by row.
    pub cells: Vec<Val>,
    /// The columns that only descriptions read: each one's name and cells.
    pub wordings: Vec<(String, Vec<Val>)>,
    /// The rule that picks among all rows, and then one for each use that fixes columns. Each of
    /// their alternatives holds its row's number as an option.
    pub rules: Vec<(Vec<Fixed>, RuleId)>,
    /// By column, the row and the place of each empty cell, in the order of the rows.
    pub empty_cells: Vec<(String, Vec<(usize, Span)>)>,
    /// Warnings about its cells, for `check`.
    #[serde(skip)]
    pub cell_warnings: Vec<Diagnostic>,
}

impl Rows {
    pub fn row(&self, row: usize) -> &[Val] {
        &self.cells[row * self.width..][..self.width]
    }

    /// Those of a use's fixed values that are columns, in the order of the columns.
    pub fn columns_among(&self, fixed: &[Fixed]) -> Vec<Fixed> {
        let mut columns: Vec<Fixed> = fixed.iter().copied().filter(|&(place, _)| place < self.width).collect();
        rulesmith_base::order::sort_by_key(&mut columns, |&(place, _)| place);
        columns
    }
}

impl Kind {
    /// The place of a column among a table's wordings.
    pub fn wording(&self, name: &str) -> Option<usize> {
        self.table.as_ref()?.wordings.iter().position(|(column, _)| column == name)
    }

    /// Where a row's cell is, if it is empty.
    pub fn empty_cell(&self, row: usize, column: &str) -> Option<Span> {
        let (_, cells) = self.table.as_ref()?.empty_cells.iter().find(|(name, _)| name == column)?;
        cells.binary_search_by_key(&row, |&(row, _)| row).ok().map(|place| cells[place].1)
    }

    /// `Table.key`
    pub fn row_title(&self, row: u32) -> String {
        format!("{}.{}", self.name, self.table.as_ref().map_or("", |rows| &rows.keys[row as usize]))
    }

    /// For a table, the rule that picks the row of a use with these fixed values.
    pub fn rows_for(&self, fixed: &[Fixed]) -> Option<RuleId> {
        let rows = self.table.as_ref()?;
        let columns = rows.columns_among(fixed);
        rows.rules.iter().find(|(wanted, _)| *wanted == columns).map(|&(_, rule)| rule)
    }

    /// The rules that making a part with these fixed values always expands.
    pub fn draws<'a>(&'a self, fixed: &'a [Fixed]) -> impl Iterator<Item = RuleId> + 'a {
        let free = self.fields.iter().enumerate().filter(|&(place, _)| fixed.iter().all(|&(other, _)| other != place));
        self.rows_for(fixed).into_iter().chain(free.filter_map(|(_, field)| match field.source {
            FieldSource::Options(rule) => Some(rule),
            FieldSource::Computed(Expr::Made(text)) => field.texts.get(text).map(|&(rule, _)| rule),
            _ => None,
        }))
    }

    /// The rules that may make the text of its values.
    pub fn text_rules(&self) -> impl Iterator<Item = RuleId> {
        self.fields.iter().flat_map(|field| &field.texts).map(|&(rule, _)| rule)
    }
}

impl Model {
    /// The alternative for a row, in a rule that picks among some of a table's rows.
    pub fn row_in(&self, rule: RuleId, row: u32) -> Option<AltId> {
        let range = &self.rules[rule].alternatives;
        let among = self.alternatives.get(range.start as usize..range.end as usize)?;
        let place =
            among.binary_search_by_key(&Some(row as usize), |alternative| alternative.option().map(Val::as_row));
        Some(AltId(range.start + place.ok()? as u32))
    }
}
