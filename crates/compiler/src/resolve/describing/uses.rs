//! The rules and filters that declarations name, read off the syntax before anything is resolved.

use rulesmith_model::text::Filter;
use rulesmith_syntax::syntax::ast::{
    self, DeclarationKind as Kind, Dotted, ExprKind, FieldKind, ItemKind, Marker, Piece,
};
use rustc_hash::FxHashSet;

#[derive(Default)]
pub(super) struct Uses<'a> {
    pub rules: Vec<&'a str>,
    /// Also the values after a `.`, which can't yet be told from filters.
    pub filters: FxHashSet<&'a str>,
}

impl<'a> Uses<'a> {
    /// Adds what a declaration other than a rule makes a sample use.
    pub fn add_drawn(&mut self, kind: &'a Kind) {
        match kind {
            Kind::Marker(Marker::Start | Marker::Group, names) => {
                self.rules.extend(names.iter().map(|name| &*name.text))
            }
            Kind::Slots { adopted_by: Some(rule), .. } => self.rules.push(&rule.text),
            Kind::Budget { tiers, .. } => {
                self.rules.extend(tiers.iter().flat_map(|tier| &tier.policies).map(|policy| &*policy.rule.text));
            }
            Kind::Part(ast::Part { fields, .. }) | Kind::Table(ast::Table { fields, .. }) => {
                let mut pending: Vec<&ast::Expr> = fields.iter().filter_map(expression_of).collect();
                while let Some(expr) = pending.pop() {
                    if let ExprKind::Expansion(reference) = &expr.kind {
                        self.add_reference(reference);
                    }
                    pending.extend(expr.children());
                }
            }
            _ => {}
        }
    }

    pub fn add_rule(&mut self, rule: &'a ast::Rule) {
        if !matches!(rule.definer, ast::Definer::Define | ast::Definer::Add) {
            return;
        }
        for item in items_of(rule) {
            match &item.kind {
                ItemKind::Reference(reference) => self.add_reference(reference),
                ItemKind::Print(print) => self.add_filters(&print.filters),
                ItemKind::Text(pieces) => pieces.iter().for_each(|piece| match piece {
                    Piece::Reference(reference) => self.add_reference(reference),
                    Piece::Print(print) => self.add_filters(&print.filters),
                    Piece::Text(_) => {}
                }),
                _ => {}
            }
        }
    }

    fn add_reference(&mut self, reference: &'a ast::Reference) {
        self.rules.extend((!reference.recalls).then_some(&*reference.name.text));
        self.add_filters(&reference.steps);
    }

    fn add_filters(&mut self, steps: &'a [Dotted]) {
        self.filters.extend(steps.iter().map(|step| table_of(&step.name.text)));
        let consulted = steps.iter().filter_map(|step| Filter::named(&step.name.text)).flat_map(Filter::also_reads);
        self.filters.extend(consulted.map(|filter| filter.name()));
    }
}

/// The name of the block that a filter reads.
pub(super) fn table_of(filter: &str) -> &str {
    if filter == "first-plural" { "plural" } else { filter }
}

/// Every item of a rule, however deep.
pub(super) fn items_of(rule: &ast::Rule) -> impl Iterator<Item = &ast::Item> {
    let mut pending: Vec<&ast::Item> = rule.alternatives.iter().flat_map(|alternative| &alternative.items).collect();
    std::iter::from_fn(move || {
        let item = pending.pop()?;
        pending.extend(item.children());
        if let ItemKind::Parens(inner) | ItemKind::Brackets(inner) = &item.kind {
            pending.extend(inner.iter().flat_map(|alternative| &alternative.items));
        }
        Some(item)
    })
}

fn expression_of(field: &ast::Field) -> Option<&ast::Expr> {
    match &field.kind {
        FieldKind::Drawn(value) | FieldKind::Computed(value) | FieldKind::Default(value) => Some(value),
        FieldKind::Options(_) => None,
    }
}
