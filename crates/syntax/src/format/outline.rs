//! What the formatter needs from the syntax tree: where declarations, expressions and choices lie.

use crate::source::Span;
use crate::syntax::ast::{self, DeclarationKind as Kind, FieldKind, ItemKind, Stroke};

#[derive(Default)]
pub(super) struct Outline {
    pub declarations: Vec<Span>,
    /// The outermost ones.
    pub expressions: Vec<Span>,
    pub choices: Vec<Choice>,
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
    pub items: u32,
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
                Kind::Fact { value: expr, .. }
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
                let rows = options.iter().map(|(literal, odds)| self.row(literal.span(), odds)).collect();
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
        alternatives.iter().flat_map(|alternative| &alternative.items).for_each(|item| self.item(item));
        let rows: Vec<Row> =
            alternatives.iter().map(|alternative| self.row(alternative.span, &alternative.odds)).collect();
        if !rows.is_empty() {
            self.choices.push(Choice { owner, rows, span });
        }
    }

    fn item(&mut self, item: &ast::Item) {
        match &item.kind {
            ItemKind::Parens(inner) | ItemKind::Brackets(inner) => self.alternatives(Owner::Brackets, item.span, inner),
            ItemKind::Suffixed { item, .. } | ItemKind::Capture { item, .. } => self.item(item),
            ItemKind::Remember { items, .. } => items.iter().for_each(|item| self.item(item)),
            ItemKind::Reference(_) | ItemKind::Bare(_) | ItemKind::Text(_) => {}
        }
    }

    fn row(&mut self, items: Span, odds: &ast::Odds) -> Row {
        let (weight, guard) = (odds.weight.as_deref(), odds.guard.as_ref().map(|guard| guard.span));
        self.expressions.extend(guard);
        Row {
            items: items.start,
            weight: weight.map(|weight| weight.span.start),
            terms: weight.and_then(|weight| weight.base.and(weight.terms.first())).map(|term| term.name.span.start),
            guard: guard.map(|guard| guard.start),
        }
    }
}
