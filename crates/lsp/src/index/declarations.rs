//! The names in declarations.

use super::Walker;
use crate::sort::Sort;
use rulesmith_syntax::source::Span;
use rulesmith_syntax::syntax::ast::{self, DeclarationKind as Kind, Definer, FieldKind, Literal, Name, NameList};

impl<'a> Walker<'a> {
    pub fn declaration(&mut self, kind: &'a Kind) {
        (self.part, self.drawing) = (None, None);
        match kind {
            Kind::Rule(rule) => {
                self.uses(Sort::Rule, &rule.name).declares = rule.definer == Definer::Define;
                self.alternatives(&rule.alternatives);
            }
            Kind::Part(part) => {
                self.declares(if part.is_form { Sort::Form } else { Sort::Symbol }, &part.name);
                self.part = Some(&part.name.text);
                part.fields.iter().for_each(|field| self.field(field));
            }
            Kind::Names(NameList::Tags, names) => self.declares_each(Sort::Tag, names),
            Kind::Names(NameList::Joins, names) => self.declares_each(Sort::Join, names),
            Kind::Names(NameList::Symbols, names) => self.declares_each(Sort::Symbol, names),
            Kind::Names(NameList::Classes, names) => self.declares_each(Sort::Class, names),
            Kind::Names(NameList::Intents, _) => {}
            Kind::Marker(_, names) => self.uses_each(Sort::Rule, names),
            Kind::Attributes { block, names } => {
                self.declares(Sort::Block, block);
                names.iter().for_each(|name| _ = self.declares(Sort::Attribute, name).owned_by(&block.text));
            }
            Kind::Input(input) => _ = self.declares(Sort::Input, &input.name),
            Kind::Culture(culture) => self.culture(culture),
            Kind::Repeat(policy) => _ = self.uses(Sort::Rule, &policy.rule),
            Kind::Pattern { name, .. } => _ = self.declares(Sort::Pattern, name),
            Kind::Budget { attribute, tiers } => {
                self.attribute(attribute);
                for tier in tiers {
                    self.declares(Sort::Tier, &tier.name);
                    self.uses_each(Sort::Rule, tier.policies.iter().map(|policy| &policy.rule));
                    self.uses_each(Sort::Pattern, tier.patterns.iter().flatten());
                }
            }
            Kind::Fact { name, value, .. } => {
                self.declares(Sort::Fact, name);
                self.value_of(name, value);
            }
            Kind::Reject { condition, .. } => self.expr(condition),
            Kind::Reading { name, condition, awards } => {
                self.declares(Sort::Reading, name);
                self.expr(condition);
                self.uses_each(Sort::Class, awards.iter().map(|award| &award.name));
            }
            Kind::Expect(expect) => {
                self.uses_each(Sort::Culture, &expect.culture);
                if let (Some(culture), Some(phase)) = (&expect.culture, &expect.phase) {
                    self.uses(Sort::Phase, phase).owned_by(&culture.text);
                }
                self.expr(&expect.condition);
            }
            Kind::Unsupported { name, .. } => {
                let text = name.text.as_str();
                let is_form = !self.symbols.contains(text) && self.forms.contains(text);
                let is_new = !self.symbols.contains(text) && !is_form;
                self.uses(if is_form { Sort::Form } else { Sort::Symbol }, name).declares = is_new;
            }
            Kind::Slots { names, adopted_by, .. } => {
                self.declares_each(Sort::Slot, names);
                self.uses_each(Sort::Rule, adopted_by);
            }
            Kind::Inflect { filter, .. } => {
                self.uses(Sort::Filter, filter).declares =
                    rulesmith_engine::internal::text::Filter::named(&filter.text).is_none()
            }
            Kind::Word { name, .. } => _ = self.declares(Sort::Word, name),
            Kind::Poem { symbol, words } => {
                self.uses(self.form_or_symbol(&symbol.text), symbol);
                self.uses_each(Sort::Word, words);
            }
            Kind::Draw(draw) => self.draw(draw),
        }
    }

    fn declares_each(&mut self, sort: Sort, names: &[Name]) {
        names.iter().for_each(|name| _ = self.declares(sort, name));
    }

    pub fn uses_each<'n>(&mut self, sort: Sort, names: impl IntoIterator<Item = &'n Name>) {
        names.into_iter().for_each(|name| _ = self.uses(sort, name));
    }

    /// `block.attribute` mentions two things.
    pub fn attribute(&mut self, path: &Name) {
        let (Some((block, attribute)), Some(dot)) = (path.text.split_once('.'), self.sources.text(path.span).find('.'))
        else {
            return;
        };
        let dot = path.span.start + dot as u32;
        self.uses(Sort::Block, &Name { text: block.to_owned(), span: Span { end: dot, ..path.span } });
        let name = Name { text: attribute.to_owned(), span: Span { start: dot + 1, ..path.span } };
        self.uses(Sort::Attribute, &name).owned_by(block);
    }

    fn culture(&mut self, culture: &ast::Culture) {
        self.declares(Sort::Culture, &culture.name);
        for phase in &culture.phases {
            self.declares(Sort::Phase, &phase.name).owned_by(&culture.name.text);
            if let Some(earlier) = &phase.extends {
                self.uses(Sort::Phase, earlier).owned_by(&culture.name.text);
            }
        }
        for leanings in culture.phases.iter().map(|phase| &phase.leanings).chain([&culture.leanings]) {
            self.uses_each(Sort::Tag, leanings.affinities.iter().map(|amount| &amount.name));
            leanings.attributes.iter().for_each(|amount| self.attribute(&amount.name));
        }
    }

    fn field(&mut self, field: &'a ast::Field) {
        let part = self.part;
        match &field.kind {
            FieldKind::Default(value) => {
                self.uses(Sort::Slot, &field.name).in_part(part);
                self.value_of(&field.name, value);
            }
            FieldKind::Drawn(value) | FieldKind::Computed(value) => {
                self.declares(Sort::Field, &field.name).in_part(part);
                self.value_of(&field.name, value);
            }
            FieldKind::Options(options) => {
                self.declares(Sort::Field, &field.name).in_part(part);
                // A guard reads inputs, never the part's own values.
                self.part = None;
                for (option, odds) in options {
                    if let Literal::Word(label) | Literal::Quoted(label) = option {
                        self.declares(Sort::Label, label).owned_by(&field.name.text).in_part(part);
                    }
                    self.odds(odds);
                }
                self.part = part;
            }
        }
    }
}
