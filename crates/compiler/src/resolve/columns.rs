//! Turns a table's cells into values, and its columns into fields.

use super::sheets::{MergedTable, Row};
use super::{Namespace, Resolver, address};
use rulesmith_base::order;
use rulesmith_base::random::{self, sequence};
use rulesmith_base::wording::nearest;
use rulesmith_model::expr::{Type, Val};
use rulesmith_model::{Field, FieldSource, Rows};
use rulesmith_syntax::csv::{self, Cell};
use rulesmith_syntax::syntax::ast::{self, ColumnKind, FieldKind, Literal};
use rustc_hash::FxHashMap;

impl MergedTable<'_> {
    /// The places of the columns that are a part's values, in the order of its fields.
    pub fn value_columns(&self) -> impl Iterator<Item = usize> {
        (0..self.columns.len()).filter(|&column| self.columns[column].kind != Some(csv::Kind::Wording))
    }

    /// A hash of all in its files that can change a sample, in any order of rows and columns.
    pub fn fingerprint(&self) -> u64 {
        let columns: Vec<_> = self.value_columns().map(|at| (at, random::text(&self.columns[at].name.text))).collect();
        let row = |&row: &Row| {
            let cells = columns.iter().filter_map(|&(column, name)| {
                Some(match self.cell(row, column) {
                    Cell::Empty | Cell::Wording(_) => return None,
                    Cell::Number(number) => sequence("number", [name, number.to_bits()]),
                    Cell::Truth(truth) => sequence("truth", [name, truth.into()]),
                    Cell::Label(label) => sequence("label", [name, random::text(label)]),
                    Cell::List(list) => sequence("list", [name].into_iter().chain(csv::items(list).map(random::text))),
                })
            });
            random::child(row.address, address::unordered("cells", cells))
        };
        sequence("table", [random::text(&self.stated.name.text), address::unordered("rows", self.rows.iter().map(row))])
    }
}

/// An item of a list that is written as a plain number.
fn plain_number(item: &str) -> Option<f64> {
    item.parse::<f64>().ok().filter(|number| number.is_finite() && number.to_string() == item)
}

impl Resolver {
    /// Gives the table's kind its rows, and a field for each column. Returns the entries of its body.
    pub(super) fn columns(&mut self, sheet: &MergedTable) -> Vec<ast::Field> {
        for header in sheet.files.iter().flat_map(|file| file.columns()) {
            let name = ast::Name { text: header.name.clone(), span: header.span };
            self.mention_in(Some(sheet.kind), Namespace::Field, &name).declares();
        }
        let width = sheet.value_columns().count();
        let keys = sheet.rows.iter().map(|&row| sheet.key_text(row)).collect();
        let mut rows = Rows { keys, width, cells: vec![Val::ABSENT; width * sheet.rows.len()], ..Rows::default() };
        rows.cell_warnings = sheet.lost_texts();
        self.diagnostics.extend(sheet.empty_ranges());
        let mut fields = Vec::new();
        for (place, column) in sheet.columns.iter().enumerate() {
            let (mut cells, ty) = self.column(sheet, place);
            cells.truncate(sheet.rows.len());
            let (name, span) = (column.name.text.clone(), column.name.span);
            let empty = (0..cells.len()).filter(|&row| cells[row] == Val::ABSENT);
            rows.empty_cells.push((name.clone(), empty.map(|row| (row, sheet.span(sheet.rows[row], place))).collect()));
            if column.kind == Some(csv::Kind::Wording) {
                rows.wordings.push((name, cells));
                continue;
            }
            cells.into_iter().enumerate().for_each(|(row, cell)| rows.cells[row * width + fields.len()] = cell);
            fields.push(Field { name, span, source: FieldSource::Column, ty, texts: Vec::new() });
        }
        let kind = &mut self.model.kinds[sheet.kind];
        (kind.table, kind.fields) = (Some(rows), fields);
        let mut entries = sheet.stated.fields.clone();
        entries.retain(|field| !self.is_column_default(sheet, field));
        entries.extend(sheet.stated.columns.iter().filter_map(|stated| self.unless_column(sheet, stated)));
        order::sort_by_key(&mut entries, |entry| entry.span);
        // To declare a column isn't to read it.
        sheet.columns.iter().for_each(|it| _ = self.read_values.remove(&(Some(sheet.kind), it.name.text.clone())));
        entries
    }

    /// Its cells, followed by those of removed rows: a mod's `-=` mustn't make a label in a guard a mistake.
    fn column(&mut self, sheet: &MergedTable, column: usize) -> (Vec<Val>, Type) {
        let cells = || sheet.rows.iter().chain(&sheet.removed).map(|&row| sheet.cell(row, column));
        let lists = || cells().filter_map(|cell| if let Cell::List(list) = cell { Some(list) } else { None });
        let kind = sheet.columns[column].kind;
        let lists_numbers =
            kind == Some(csv::Kind::List) && lists().flat_map(csv::items).all(|it| plain_number(it).is_some());
        let (pool, mut labels, mut known) = (&mut self.model.pool, Vec::new(), FxHashMap::default());
        let values = cells().map(|cell| match cell {
            Cell::Empty => Val::ABSENT,
            Cell::Number(number) => Val::number(number),
            Cell::Truth(truth) => Val::truth(truth),
            Cell::Label(text) | Cell::Wording(text) => {
                labels.push(pool.intern(text));
                Val::label(labels[labels.len() - 1])
            }
            Cell::List(list) => *known.entry(list).or_insert_with(|| {
                let item = |item| match plain_number(item).filter(|_| lists_numbers) {
                    Some(number) => Val::number(number),
                    None => Val::label(pool.intern(item)),
                };
                let items: Vec<Val> = csv::items(list).map(item).collect();
                labels.extend(items.iter().filter_map(|item| item.as_label()));
                pool.list(&items).unwrap_or(Val::ABSENT)
            }),
        });
        let values: Vec<Val> = values.collect();
        let is_empty = values.iter().all(|&value| value == Val::ABSENT);
        let ty = match kind {
            Some(csv::Kind::Number) => Type::Number,
            Some(csv::Kind::Truth) => Type::Truth,
            Some(csv::Kind::List) if is_empty => Type::List(Box::new(Type::Unknown)),
            Some(csv::Kind::List) => {
                Type::List(Box::new(if lists_numbers { Type::Number } else { Type::labels(labels) }))
            }
            Some(csv::Kind::Label | csv::Kind::Wording) if !is_empty => Type::labels(labels),
            _ => Type::Unknown,
        };
        (values, ty)
    }

    /// `kind: list` is a drawn value with one option, unless `kind` is a column or seems meant for one.
    fn unless_column(&mut self, sheet: &MergedTable, stated: &ast::Column) -> Option<ast::Field> {
        if sheet.column(&stated.name.text).is_some() {
            self.mention_in(Some(sheet.kind), Namespace::Field, &stated.name);
            return None;
        }
        let is_shared = sheet.stated.columns.iter().filter(|other| other.word.span == stated.word.span).count() > 1;
        let is_near =
            nearest(&stated.name.text, sheet.columns.iter().map(|column| column.name.text.as_str())).is_some();
        if is_shared || is_near || matches!(stated.kind, ColumnKind::Wording) {
            self.column_of(sheet, &stated.name);
            return None;
        }
        let options = vec![(Literal::Word(stated.word.clone()), ast::Odds::default())];
        Some(ast::Field { name: stated.name.clone(), kind: FieldKind::Options(options), span: stated.span })
    }
}
