//! Builds tables, and the changes that other files make to them.

use super::Rule;
use super::ast::{Column, ColumnKind, DeclarationKind, Name, RowKey, Table, TableChange};
use super::complaint::syntax;
use super::cursor::{Builder, Cursor, Pair};
use super::hash::hash;
use crate::random;

impl Builder<'_> {
    /// `inner` is what follows the table's name.
    pub fn table(&mut self, name: Name, mut inner: Cursor) -> DeclarationKind {
        if let Some(change) = inner.accept(Rule::row_change) {
            return DeclarationKind::TableChange { table: name, change: self.table_change(change) };
        }
        let path = self.name(inner.seek(Rule::quoted));
        inner.accept(Rule::kw_by);
        let by = self.leading(&mut inner, Rule::name);
        let (mut weight, mut guard, mut columns, mut fields) = (None, None, Vec::new(), Vec::new());
        let mut entries = Vec::new();
        for entry in inner {
            match entry.as_rule() {
                Rule::field => {
                    entries.push(hash(entry.as_str()));
                    fields.push(self.field(entry));
                }
                Rule::columns => columns.extend(self.columns(entry)),
                Rule::row_odds => {
                    for stated in entry.into_inner() {
                        let (place, noun, help) = match stated.as_rule() {
                            Rule::weight => (&mut weight, "weight", "keep one `@`; it may multiply several columns"),
                            _ => (&mut guard, "guard", "join the conditions with `and`"),
                        };
                        let span = self.span(&stated);
                        if place.replace(stated).is_some() {
                            let message = format!("a table has one {noun} for all its rows");
                            self.diagnostics.push(syntax(span, message, "a second one", help));
                        }
                    }
                }
                _ => {}
            }
        }
        let odds = self.odds_of(weight, guard);
        let hash_of = |name: &Name| random::text(&name.text);
        let drawn = columns.iter().filter(|column| column.kind != ColumnKind::Wording);
        entries.extend(drawn.map(|column| random::sequence("column", [&column.name, &column.word].map(hash_of))));
        let head = [hash_of(&name), random::sequence("by", by.iter().map(hash_of)), odds.hash];
        let hash = random::sequence("table", head.into_iter().chain(entries));
        DeclarationKind::Table(Table { name, path, by, odds, columns, fields, hash })
    }

    fn columns(&mut self, pair: Pair) -> Vec<Column> {
        let span = self.span(&pair);
        let mut inner = Cursor::inside(pair);
        let names = self.leading(&mut inner, Rule::name);
        let word = self.name(inner.seek(Rule::column_kind));
        let kind = match word.text.as_str() {
            "number" => ColumnKind::Number,
            "label" => ColumnKind::Label,
            "list" => ColumnKind::List,
            _ => ColumnKind::Wording,
        };
        names.into_iter().map(|name| Column { name, kind, word: word.clone(), span }).collect()
    }

    fn table_change(&mut self, pair: Pair) -> TableChange {
        let sign = &pair.as_str()[..2];
        let inner = Cursor::inside(pair);
        if sign == "|=" {
            return TableChange::Add(self.names(inner, Rule::quoted));
        }
        let keys = inner.map(|key| self.row_key(key)).collect();
        if sign == "-=" { TableChange::Remove(keys) } else { TableChange::Scale(keys) }
    }

    fn row_key(&mut self, pair: Pair) -> RowKey {
        let mut span = self.span(&pair);
        let (mut inner, mut cells) = (Cursor::inside(pair), Vec::new());
        while let Some(cell) = [Rule::name, Rule::quoted, Rule::signed].into_iter().find_map(|rule| inner.accept(rule))
        {
            span = span.to(self.span(&cell));
            cells.push(self.name(cell));
        }
        RowKey { cells, odds: self.odds(inner), span }
    }
}
