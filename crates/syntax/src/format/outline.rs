//! What the formatter needs from the syntax tree: where declarations, expressions and choices lie.

use crate::syntax::ast::{self, DeclarationKind as Kind, FieldKind, ItemKind, Stroke, Suffix, TableChange};
use rulesmith_base::source::Span;

#[derive(Default)]
pub(super) struct Outline {
    pub declarations: Vec<Span>,
    /// The outermost ones.
    pub expressions: Vec<Span>,
    pub choices: Vec<Choice>,
    /// Where each `each` or `pick` starts, and where its item does.
    pub loops: Vec<(u32, u32)>,
    /// Where each `+` stands that repeats an item and has another after it.
    pub inner_pluses: Vec<u32>,
}

/// Alternatives with `|` between them. There is at least one.
pub(super) struct Choice {
    pub owner: Owner,
    pub rows: Vec<Row>,
    /// The whole rule, field or pair of brackets.
    pub span: Span,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Owner {
    Rule,
    Field,
    Brackets,
}

/// Where the pieces of one alternative start.
pub(super) struct Row {
    pub start: u32,
    /// The items, if a key and its `=>` come before them.
    pub keyed: Option<u32>,
    pub weight: Option<u32>,
    /// The first tag or attribute after a base.
    pub terms: Option<u32>,
    /// The condition, which comes after the `if`.
    pub guard: Option<u32>,
}

impl Outline {
    pub fn of(tree: &ast::File) -> Self {
        let mut outline = Outline::default();
        for declaration in &tree.declarations {
            outline.declarations.push(declaration.span);
            match &declaration.kind {
                Kind::Rule(rule) => outline.alternatives(Owner::Rule, declaration.span, &rule.alternatives),
                Kind::Part(part) => part.fields.iter().for_each(|field| outline.field(field)),
                Kind::Table(table) => {
                    outline.odds(&table.odds);
                    outline.expressions.extend(table.layout.skip.iter().chain(&table.layout.keep).map(|it| it.span));
                    table.fields.iter().for_each(|field| outline.field(field));
                }
                Kind::TableChange { change: TableChange::Remove(keys) | TableChange::Scale(keys), .. } => {
                    keys.iter().for_each(|key| outline.odds(&key.odds));
                }
                Kind::Fact { value: expr, .. }
                | Kind::Next { value: expr, .. }
                | Kind::Reject { condition: expr, .. }
                | Kind::Reading { condition: expr, .. }
                | Kind::Expect(ast::Expect { condition: expr, .. }) => outline.expressions.push(expr.span),
                Kind::Draw(draw) => draw.strokes.iter().for_each(|stroke| outline.stroke(stroke)),
                _ => {}
            }
        }
        outline
    }

    fn field(&mut self, field: &ast::Field) {
        match &field.kind {
            FieldKind::Options(options) => {
                let rows = options.iter().map(|(literal, odds)| self.row(None, literal.span(), odds)).collect();
                self.choices.push(Choice { owner: Owner::Field, rows, span: field.span });
            }
            FieldKind::Drawn(expr) | FieldKind::Computed(expr) | FieldKind::Default(expr) => {
                self.expressions.push(expr.span)
            }
        }
    }

    fn stroke(&mut self, stroke: &Stroke) {
        match stroke {
            Stroke::Setting { value, .. } => self.expressions.push(value.span),
            Stroke::Mark { arguments, condition, .. } => {
                self.expressions
                    .extend(arguments.iter().map(|(_, value)| value).chain(condition).map(|expr| expr.span));
            }
        }
    }

    fn alternatives(&mut self, owner: Owner, span: Span, alternatives: &[ast::Alternative]) {
        let mut rows = Vec::new();
        for ast::Alternative { key, items, odds, span } in alternatives {
            key.iter().for_each(|key| self.items(&key.items));
            self.items(items);
            rows.push(self.row(key.as_ref().map(|key| key.span), *span, odds));
        }
        if !rows.is_empty() {
            self.choices.push(Choice { owner, rows, span });
        }
    }

    fn items(&mut self, items: &[ast::Item]) {
        items.iter().for_each(|item| self.item(item));
        let repeats = |item: &&ast::Item| matches!(&item.kind, ItemKind::Suffixed { suffix, arranged: None, .. } if matches!(**suffix, Suffix::Plus));
        self.inner_pluses.extend(items.iter().rev().skip(1).filter(repeats).map(|item| item.span.end - 1));
    }

    fn item(&mut self, item: &ast::Item) {
        match &item.kind {
            ItemKind::Text(_) => return,
            ItemKind::Parens(inner) | ItemKind::Brackets(inner) => self.alternatives(Owner::Brackets, item.span, inner),
            ItemKind::Each(each) => self.loops.push((item.span.start, each.item.span.start)),
            _ => {}
        }
        self.expressions.extend(item.expressions().iter().map(|expr| expr.span));
        item.children().into_iter().for_each(|inner| self.item(inner));
    }

    fn odds(&mut self, odds: &ast::Odds) {
        self.expressions.extend(odds.expressions().map(|expr| expr.span));
    }

    fn row(&mut self, key: Option<Span>, items: Span, odds: &ast::Odds) -> Row {
        self.odds(odds);
        let weight = odds.weight.as_deref();
        let first_term = weight.filter(|weight| weight.base.is_some()).and_then(|weight| weight.terms.first());
        Row {
            start: key.unwrap_or(items).start,
            keyed: key.map(|_| items.start),
            weight: weight.map(|weight| weight.span.start),
            terms: first_term.map(|term| term.name.span.start),
            guard: odds.guard.as_ref().map(|guard| guard.span.start),
        }
    }
}
