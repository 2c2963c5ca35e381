//! Builds tables, and the changes that other files make to them.

use super::Rule;
use super::ast::{Column, ColumnKind, DeclarationKind, FieldKind, Layout, Name, Rolled, RowKey, Table, TableChange};
use super::cursor::{Builder, Cursor, Pair};
use super::hash::hash;
use super::parse_error::syntax;
use rulesmith_base::random;

impl Builder<'_> {
    /// `inner` is what follows the table's name.
    pub fn table(&mut self, name: Name, mut inner: Cursor) -> DeclarationKind {
        if let Some(change) = inner.accept(Rule::row_change) {
            return DeclarationKind::TableChange { table: name, change: self.table_change(change) };
        }
        let path = self.name(inner.seek(Rule::quoted));
        inner.accept(Rule::kw_by);
        let by = self.leading(&mut inner, Rule::name);
        let (mut weight, mut guard, mut columns, mut fields) = (None, None, Vec::<Column>::new(), Vec::new());
        let (mut entries, mut layout) = (Vec::new(), Box::<Layout>::default());
        for entry in inner {
            match entry.as_rule() {
                Rule::field => {
                    entries.push(hash(entry.as_str()));
                    fields.push(self.field(entry));
                }
                Rule::layout => self.layout(entry, &mut layout),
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
        if let Some((rolled, _)) = layout.rolled.as_ref().zip(weight.as_ref()) {
            let help = "keep `rolled` or `@`";
            self.diagnostics.push(syntax(rolled.span, "a table has one weight for all its rows", "a second one", help));
        }
        let odds = self.odds_of(weight, guard);
        let is_wording =
            |name: &Name| columns.iter().any(|it| it.kind == ColumnKind::Wording && it.name.text == name.text);
        let mut shapes_samples =
            fields.iter().map(|it| !matches!(it.kind, FieldKind::Default(_)) || !is_wording(&it.name));
        entries.retain(|_| shapes_samples.next() == Some(true));
        let hash_of = |name: &Name| random::text(&name.text);
        let drawn = columns.iter().filter(|column| column.kind != ColumnKind::Wording);
        entries.extend(drawn.map(|column| random::sequence("column", [&column.name, &column.word].map(hash_of))));
        entries.extend(layout.rolled.iter().map(|it| random::sequence("rolled", [&it.dice, &it.column].map(hash_of))));
        let head = [hash_of(&name), random::sequence("by", by.iter().map(hash_of)), odds.hash];
        let hash = random::sequence("table", head.into_iter().chain(entries));
        DeclarationKind::Table(Table { name, path, by, odds, layout, columns, fields, hash })
    }

    fn layout(&mut self, pair: Pair, layout: &mut Layout) {
        let span = self.span(&pair);
        let mut inner = Cursor::inside(pair);
        let keyword = inner.step();
        let mut is_repeated = false;
        match keyword.as_rule() {
            Rule::kw_columns => layout.columns.extend(self.names(inner, Rule::name)),
            Rule::kw_only => layout.only.extend(self.names(inner, Rule::name)),
            Rule::kw_skip => layout.skip.push(self.expr(inner.seek(Rule::expr))),
            Rule::kw_keep => layout.keep.push(self.expr(inner.seek(Rule::expr))),
            Rule::kw_decimal => {
                let mark = if inner.step().as_str() == "point" { '.' } else { ',' };
                is_repeated = layout.decimal_mark.replace(mark).is_some();
            }
            _ => {
                let (mut dice, column) = (self.name(inner.step()), self.name(inner.seek(Rule::heading)));
                dice.text.retain(|c| c != ' ');
                is_repeated = layout.rolled.replace(Rolled { dice, column, span }).is_some();
            }
        }
        if is_repeated {
            let message = format!("a table has one `{}`", keyword.as_str());
            self.diagnostics.push(syntax(span, message, "a second one", "remove one"));
        }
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
