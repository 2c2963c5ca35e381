//! The names in alternatives.

use super::Walker;
use crate::sort::Sort;
use rulesmith_syntax::syntax::ast::{self, ItemKind, Literal, Piece};

impl<'a> Walker<'a> {
    pub fn alternatives(&mut self, alternatives: &'a [ast::Alternative]) {
        for alternative in alternatives {
            alternative.items.iter().for_each(|item| self.item(item));
            self.odds(&alternative.odds);
        }
    }

    pub fn odds(&mut self, odds: &'a ast::Odds) {
        for term in odds.weight.iter().flat_map(|weight| &weight.terms) {
            if term.multiplies { self.attribute(&term.name) } else { _ = self.uses(Sort::Tag, &term.name) }
        }
        odds.guard.iter().for_each(|guard| self.expr(guard));
    }

    fn item(&mut self, item: &'a ast::Item) {
        match &item.kind {
            ItemKind::Reference(reference) => self.reference(reference),
            ItemKind::Bare(name) => _ = self.uses(Sort::Symbol, name),
            ItemKind::Text(pieces) => {
                for piece in pieces {
                    if let Piece::Reference(reference) = piece {
                        self.reference(reference);
                    }
                }
            }
            ItemKind::Parens(inner) | ItemKind::Brackets(inner) => self.alternatives(inner),
            ItemKind::Suffixed { item, arranged, .. } => {
                self.item(item);
                self.uses_each(Sort::Pattern, arranged.iter().flat_map(|arranged| &arranged.patterns));
            }
            ItemKind::Capture { slot, item } => {
                self.uses(Sort::Slot, slot);
                self.item(item);
            }
            ItemKind::Remember { variable, items, .. } => {
                self.declares(Sort::Variable, variable);
                items.iter().for_each(|item| self.item(item));
            }
        }
    }

    fn reference(&mut self, reference: &ast::Reference) {
        let name = reference.name.text.as_str();
        let is_part = !reference.recalls && (self.forms.contains(name) || self.symbols.contains(name));
        let has_value = |step: &&ast::Name| !self.rules.contains(name) || self.fields.contains(&(name, &step.text));
        let printed = reference.steps.first().filter(|step| is_part && has_value(step));
        let sort = if reference.recalls {
            Sort::Variable
        } else if printed.is_some() || !reference.fixed.is_empty() || !self.rules.contains(name) {
            self.form_or_symbol(name)
        } else {
            Sort::Rule
        };
        self.uses(sort, &reference.name);
        self.uses_each(Sort::Filter, &reference.steps[usize::from(printed.is_some())..]);
        for field in printed.into_iter().chain(reference.fixed.iter().map(|(field, _)| field)) {
            self.uses(Sort::Field, field).in_part(Some(name));
        }
        for (field, value) in &reference.fixed {
            if let Literal::Word(label) | Literal::Quoted(label) = value {
                self.uses(Sort::Label, label).owned_by(&field.text).in_part(Some(name));
            }
        }
    }
}
