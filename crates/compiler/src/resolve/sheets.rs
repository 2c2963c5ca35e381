//! Reads a table's files, and puts their columns and rows together.

mod blanks;
mod cell_warnings;
mod conditions;
mod dice;
mod unread;

pub(super) use cell_warnings::pieces_of;

use super::declared::Declared;
use super::{Namespace, Resolver, address};
use crate::loading::table_file;
use rulesmith_base::diagnostic::Diagnostic;
use rulesmith_base::order;
use rulesmith_base::source::{Sources, Span};
use rulesmith_base::wording::{excerpt, nearest};
use rulesmith_model::{InputId, KindId};
use rulesmith_syntax::csv::{self, Cell};
use rulesmith_syntax::syntax::ast::{
    self, ColumnKind, DeclarationKind, ExprKind, FieldKind, Name, RowKey, TableChange,
};
use rustc_hash::{FxHashMap, FxHashSet};

/// A table's rows are all alike, so a few reports show what is wrong with the rest.
pub(super) const MOST_REPORTS: usize = 20;

/// A table's merged files, with its `|=` and `-=` applied.
pub(super) struct MergedTable<'a> {
    pub kind: KindId,
    pub stated: &'a ast::Table,
    /// Its own file, and then those of `|=`.
    pub files: Vec<csv::Table>,
    pub columns: Vec<Column>,
    /// The places of the `by` columns.
    pub keys: Vec<usize>,
    pub rows: Vec<Row>,
    pub removed: Vec<Row>,
    pub scaled: Vec<&'a RowKey>,
}

pub(super) struct Column {
    pub name: Name,
    /// `None` if it is unstated and wholly empty.
    pub kind: Option<csv::Kind>,
    /// Where each file has it.
    pub places: Vec<Option<usize>>,
    /// What its empty cells hold.
    default: Option<blanks::DefaultCell>,
}

#[derive(Clone, Copy)]
pub(super) struct Row {
    pub file: usize,
    pub line: usize,
    pub address: u64,
}

impl MergedTable<'_> {
    pub fn column(&self, name: &str) -> Option<usize> {
        self.columns.iter().position(|column| column.name.text == name)
    }

    pub fn cell(&self, row: Row, column: usize) -> Cell<'_> {
        let Column { places, default, kind, .. } = &self.columns[column];
        match (places[row.file].map(|place| self.files[row.file].cell(row.line, place)), default) {
            (None | Some(Cell::Empty), Some(default)) => default.cell(*kind),
            (cell, _) => cell.unwrap_or(Cell::Empty),
        }
    }

    /// A cell as it is written.
    pub fn text(&self, row: Row, column: usize) -> &str {
        self.columns[column].places[row.file].map_or("", |place| self.files[row.file].text(row.line, place))
    }

    /// The rows that no `keep when` matches.
    pub fn unkept_rows(&self) -> impl Iterator<Item = Row> {
        self.rows.iter().copied().filter(|row| !self.files[row.file].is_kept(row.line))
    }

    /// The condition that picks out the rows with this cell.
    pub fn condition(&self, row: Row, column: usize) -> String {
        self.files[row.file].condition(row.line, self.columns[column].places[row.file].unwrap_or(0))
    }

    /// The place of the column that an expression such as `row.weight` is.
    pub fn column_in(&self, expr: &ast::Expr) -> Option<usize> {
        self.column(&row_column(expr)?.text)
    }

    pub fn key(&self, row: Row) -> impl Iterator<Item = &str> {
        let places = self.keys.iter().filter_map(move |&key| self.columns[key].places[row.file]);
        places.map(move |place| self.files[row.file].text(row.line, place))
    }

    pub fn key_text(&self, row: Row) -> String {
        self.key(row).collect::<Vec<_>>().join(" ")
    }

    pub fn span(&self, row: Row, column: usize) -> Span {
        let file = &self.files[row.file];
        self.columns[column].places[row.file]
            .map_or_else(|| file.row_span(row.line), |place| file.span(row.line, place))
    }

    /// The cell's row and column, as a spreadsheet numbers them.
    pub fn place(&self, row: Row, column: usize) -> String {
        self.files[row.file].place(row.line, self.columns[column].places[row.file].unwrap_or(0))
    }

    pub fn bad_cell(&self, row: Row, column: usize, mistake: &str, label: &str) -> Diagnostic {
        let place = self.place(row, column);
        Diagnostic::error("bad-cell", format!("{place}: {mistake}")).at(self.span(row, column), label)
    }
}

/// The expressions of the values in a table's body.
pub(super) fn values(table: &ast::Table) -> impl Iterator<Item = &ast::Expr> {
    table.fields.iter().filter_map(|field| match &field.kind {
        FieldKind::Drawn(value) | FieldKind::Computed(value) => Some(value),
        _ => None,
    })
}

/// An expression and all those inside it.
pub(super) fn within(expr: &ast::Expr) -> impl Iterator<Item = &ast::Expr> {
    let mut pending = vec![expr];
    std::iter::from_fn(move || pending.pop().inspect(|expr| pending.extend(expr.children())))
}

/// The `weight` of `row.weight`.
fn row_column(expr: &ast::Expr) -> Option<&Name> {
    let ExprKind::Members(subject, members) = &expr.kind else { return None };
    members.first().filter(|_| matches!(&subject.kind, ExprKind::Name(subject) if subject.text == "row"))
}

fn kind_of(stated: &ast::Column) -> (&str, csv::Kind) {
    let kind = match stated.kind {
        ColumnKind::Number => csv::Kind::Number,
        ColumnKind::Label => csv::Kind::Label,
        ColumnKind::List => csv::Kind::List,
        ColumnKind::Wording => csv::Kind::Wording,
    };
    (&stated.name.text, kind)
}

impl Resolver {
    /// Warns of suspicious cells. It runs last, once everything that reads the tables is known.
    pub(super) fn warn_of_cells(&mut self, sheets: &[MergedTable]) {
        // After a mistake, something that reads a column may have been passed over.
        let is_whole = !self.diagnostics.iter().any(|report| report.is_error() && report.code() != "bad-cell");
        // Another sheet shows which spelling is right, so its reports come first.
        sheets.iter().filter(|_| is_whole).for_each(|sheet| self.check_unmatched_cells(sheet, sheets));
        for sheet in sheets {
            self.check_header(sheet);
            if is_whole {
                self.check_unread_weights(sheet);
                self.check_spellings(sheet);
            }
        }
    }

    /// The tables that could be read.
    pub(super) fn sheets<'a>(&mut self, declared: &Declared<'a>, sources: &Sources) -> Vec<MergedTable<'a>> {
        let mut changes: FxHashMap<KindId, Vec<&TableChange>> = FxHashMap::default();
        for kind in &declared.all {
            let DeclarationKind::TableChange { table: name, change } = kind else { continue };
            match self.lookup::<KindId>(Namespace::Symbol, name) {
                Some(kind) if declared.tables.iter().any(|(table, _)| *table == kind) => {
                    changes.entry(kind).or_default().push(change);
                }
                Some(_) => {
                    let help = format!("only a `table {} from \"…\"` has rows to change", name.text);
                    self.mismatch(name.span, format!("`{}` isn't a table", name.text), "a symbol", help);
                }
                None => {}
            }
        }
        let mut sheets = Vec::new();
        for &(kind, stated) in &declared.tables {
            match self.sheet(kind, stated, changes.get(&kind).map_or(&[], Vec::as_slice), sources) {
                Some(sheet) => sheets.push(sheet),
                None => _ = self.unread_tables.insert(kind),
            }
        }
        sheets
    }

    fn sheet<'a>(
        &mut self,
        kind: KindId,
        stated: &'a ast::Table,
        changes: &[&'a TableChange],
        sources: &Sources,
    ) -> Option<MergedTable<'a>> {
        let (mut added, mut removals, mut scaled) = (Vec::new(), Vec::new(), Vec::new());
        for change in changes {
            match change {
                TableChange::Add(paths) => added.extend(paths),
                TableChange::Remove(keys) => removals.extend(keys),
                TableChange::Scale(keys) => scaled.extend(keys),
            }
        }
        order::sort_by_key(&mut added, |path: &&Name| (&path.text, path.span));
        let (files, columns, keys, rows, removed) = Default::default();
        let mut sheet = MergedTable { kind, stated, files, columns, keys, rows, removed, scaled };
        self.distinct("column", stated.columns.iter().map(|column| &column.name));
        self.distinct("column", &stated.layout.columns);
        self.read_file(&mut sheet, &stated.path, sources)?;
        let own = sheet.columns.len();
        let unread = added.into_iter().filter(|path| self.read_file(&mut sheet, path, sources).is_none()).count();
        // Which mod's file comes first mustn't show in a part's values.
        order::sort_by(&mut sheet.columns[own..], |a, b| a.name.text.cmp(&b.name.text));
        let keys: Option<Vec<usize>> = stated.by.iter().map(|name| self.column_of(&sheet, name)).collect();
        let Some(keys) = keys else {
            self.diagnostics.extend(sheet.files[0].header_warning().cloned());
            return None;
        };
        sheet.keys = if keys.is_empty() { vec![0] } else { keys };
        self.give_defaults(&mut sheet);
        if unread > 0 || !self.has_columns(&sheet, &sheet.keys, "its key") {
            return None;
        }
        self.gather_rows(&mut sheet, &removals);
        self.thinned_tables.extend((!sheet.removed.is_empty()).then_some(kind));
        Some(sheet)
    }

    fn read_file(&mut self, sheet: &mut MergedTable, path: &Name, sources: &Sources) -> Option<()> {
        let file = table_file(sources, &path.text, path.span).map_err(|report| self.report(report)).ok()?;
        let known = sheet.columns.iter().filter_map(|column| Some((column.name.text.as_str(), column.kind?)));
        let (by, layout) = (&sheet.stated.by, &*sheet.stated.layout);
        let rolled = layout.rolled.as_ref().map(|rolled| &rolled.column);
        let ranges = rolled.map(|column| (column.text.as_str(), csv::Kind::Label));
        let kinds: Vec<_> = sheet.stated.columns.iter().map(kind_of).chain(ranges).chain(known).collect();
        let keys: Vec<&str> = by.iter().map(|name| name.text.as_str()).collect();
        let needed = by.iter().chain(rolled).filter(|_| !layout.only.is_empty());
        let only: Vec<&str> = layout.only.iter().chain(needed).map(|name| name.text.as_str()).collect();
        let columns: Vec<_> = layout.columns.iter().map(|name| (name.text.as_str(), name.span)).collect();
        let names = self.expected_columns(sheet.stated);
        let declared = csv::Declared {
            keys: &keys,
            names: &names,
            kinds: &kinds,
            columns: &columns,
            only: &only,
            decimal_mark: layout.decimal_mark,
        };
        let opened = csv::open(&sources.0[file as usize], file, &declared);
        let table = opened.map_err(|reports| self.diagnostics.extend(reports)).ok()?;
        let verdicts = self.verdicts(sheet, &table)?;
        let table = table.read(&declared, &verdicts).map_err(|reports| self.diagnostics.extend(reports)).ok()?;
        sheet.columns.iter_mut().for_each(|column| column.places.push(None));
        let known: FxHashMap<String, usize> =
            sheet.columns.iter().map(|column| column.name.text.clone()).zip(0..).collect();
        for (place, column) in table.columns().iter().enumerate() {
            let at = known.get(&column.name).copied().unwrap_or_else(|| {
                let name = Name { text: column.name.clone(), span: column.span };
                sheet.columns.push(Column {
                    name,
                    kind: None,
                    places: vec![None; sheet.files.len() + 1],
                    default: None,
                });
                sheet.columns.len() - 1
            });
            let merged = &mut sheet.columns[at];
            (merged.kind, merged.places[sheet.files.len()]) = (merged.kind.or(column.kind), Some(place));
        }
        sheet.files.push(table);
        Some(())
    }

    /// The names that a table's body reads, and that can only be columns.
    fn expected_columns<'a>(&self, table: &'a ast::Table) -> Vec<&'a str> {
        let mut names: Vec<&str> = values(table).flat_map(super::expr::free_names).collect();
        names.retain(|&name| {
            self.find::<InputId>(Namespace::Input, name).is_none()
                && self.kind_named(name).is_none()
                && table.fields.iter().all(|field| field.name.text != name)
        });
        let on_rows = table.odds.expressions().chain(&table.layout.skip).chain(&table.layout.keep);
        names.extend(on_rows.flat_map(within).filter_map(row_column).map(|column| column.text.as_str()));
        let defaults = table.fields.iter().filter(|field| matches!(field.kind, FieldKind::Default(_)));
        names.extend(defaults.map(|field| field.name.text.as_str()));
        names
    }

    pub(super) fn column_of(&mut self, sheet: &MergedTable, name: &Name) -> Option<usize> {
        self.mention_in(Some(sheet.kind), Namespace::Field, name);
        let found = sheet.column(&name.text);
        if found.is_none() {
            let known: Vec<&str> = sheet.columns.iter().map(|column| column.name.text.as_str()).collect();
            let message = format!("`{}` has no column named `{}`", sheet.stated.name.text, name.text);
            self.not_among("undefined-name", message, name, "columns", &known);
        }
        found
    }

    /// Whether every file has these columns. A misspelt header would otherwise pass for empty cells.
    pub(super) fn has_columns(&mut self, sheet: &MergedTable, columns: &[usize], reader: &str) -> bool {
        let reported = self.diagnostics.len();
        for (place, file) in sheet.files.iter().enumerate() {
            for column in columns.iter().map(|&column| &sheet.columns[column]).filter(|it| it.places[place].is_none()) {
                let (name, table) = (&column.name.text, &sheet.stated.name.text);
                let near = nearest(name, file.columns().iter().map(|own| own.name.as_str()));
                let header = &file.columns()[near.and_then(|near| file.column(near)).unwrap_or(0)];
                let report = Diagnostic::error(
                    "bad-table",
                    format!("this file has no column `{name}`, which `{table}` reads for {reader}"),
                )
                .at(header.span, if near.is_some() { "is this it?" } else { "in this header" })
                .at(column.name.span, "another of its files has it")
                .with_help("give each of a table's files that column, even if its cells are empty");
                self.report(report);
            }
        }
        self.diagnostics.len() == reported
    }

    fn gather_rows(&mut self, sheet: &mut MergedTable, removals: &[&RowKey]) {
        let removals: Vec<_> = removals.iter().filter_map(|&key| Some((self.row_address(sheet, key)?, key))).collect();
        let unwanted: FxHashSet<u64> = removals.iter().map(|&(address, _)| address).collect();
        let (mut firsts, mut mistakes): (FxHashMap<u64, Row>, _) = (FxHashMap::default(), Vec::new());
        for file in 0..sheet.files.len() {
            for line in 0..sheet.files[file].rows() {
                let mut row = Row { file, line, address: 0 };
                row.address = address::of_row(sheet.key(row));
                if file == 0 && unwanted.contains(&row.address) {
                    sheet.removed.push(row);
                } else if sheet.key(row).all(str::is_empty) {
                    mistakes.push((row, None));
                } else if let Some(&first) = firsts.get(&row.address) {
                    mistakes.push((row, Some(first)));
                } else {
                    firsts.insert(row.address, row);
                    sheet.rows.push(row);
                }
            }
        }
        for &(row, first) in mistakes.iter().take(MOST_REPORTS) {
            let (key, column) = (sheet.key_text(row), sheet.keys[0]);
            self.report(match first {
                None => sheet.bad_cell(row, column, "the key is empty", "no key").with_help(format!(
                    "give each row a key of its own, or write `skip when {}` in the table",
                    Vec::from_iter(sheet.keys.iter().map(|&key| sheet.condition(row, key))).join(" and ")
                )),
                Some(first) => sheet
                    .bad_cell(row, column, &format!("two rows have the key `{}`", excerpt(&key)), "used again")
                    .at(sheet.span(first, column), "first used here")
                    .with_help(
                        "change one, or name more columns after `by`; to replace a row, first remove it with `-=`",
                    ),
            });
        }
        let removed: FxHashSet<u64> = sheet.removed.iter().map(|row| row.address).collect();
        for (_, key) in removals.into_iter().filter(|(address, _)| !removed.contains(address)) {
            self.no_row_to_remove(sheet, key);
        }
    }

    fn no_row_to_remove(&mut self, sheet: &MergedTable, key: &RowKey) {
        let wanted = key.cells.iter().map(|cell| cell.text.as_str()).collect::<Vec<_>>().join(" ");
        let own = sheet.rows.iter().filter(|row| row.file == 0).take(if self.may_suggest() { 5000 } else { 0 });
        let known: Vec<String> = own.map(|&row| sheet.key_text(row)).collect();
        let help = match nearest(&wanted, known.iter().map(String::as_str)) {
            Some(near) => format!("did you mean `{near}`?"),
            None => "write the key just as the table's own file has it; `-=` can't remove what a `|=` added".to_owned(),
        };
        let message = format!("`{}` has no row `{}` to remove", sheet.stated.name.text, excerpt(&wanted));
        self.report(Diagnostic::error("undefined-name", message).at(key.span, "not among its rows").with_help(help));
    }

    pub(super) fn row_address(&mut self, sheet: &MergedTable, key: &RowKey) -> Option<u64> {
        if key.cells.len() != sheet.keys.len() {
            let names: Vec<&str> = sheet.keys.iter().map(|&key| sheet.columns[key].name.text.as_str()).collect();
            let help =
                format!("write one cell for each of `{}`, with quotes round any that has a space", names.join(", "));
            self.mismatch(key.span, format!("this isn't a key of `{}`", sheet.stated.name.text), "not a key", help);
            return None;
        }
        Some(address::of_row(key.cells.iter().map(|cell| cell.text.as_str())))
    }
}
