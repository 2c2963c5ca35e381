//! Resolves the items of an alternative. Brackets, `?` and repeated items become unnamed rules.

use super::expr::{Place, Scope};
use super::weights::Draft;
use super::{Namespace, Resolver, address};
use crate::model::{Applied, Computed, Item, ItemKind, Items, KindId, Role, RuleId, Times};
use rulesmith_syntax::diagnostic::Diagnostic;
use rulesmith_syntax::diagnostic::DiagnosticExt;
use rulesmith_syntax::random;
use rulesmith_syntax::source::Span;
use rulesmith_syntax::syntax::ast::{self, Suffix};
use rustc_hash::FxHashMap;
use std::sync::Arc;

/// Hands out the salts of one alternative's items.
#[derive(Default)]
pub(super) struct Salts(FxHashMap<u64, u64>);

impl Salts {
    pub fn item(&mut self, kind: ItemKind, span: Span, salted_as: &str, name: &str) -> Item {
        Item { kind, salt: self.next(salted_as, name), span }
    }

    pub fn next(&mut self, salted_as: &str, name: &str) -> u64 {
        let occurrence = self.0.entry(random::salt(salted_as, name, 0)).or_default();
        *occurrence += 1;
        random::salt(salted_as, name, *occurrence - 1)
    }
}

/// An item that draws nothing itself.
pub(super) fn plain(kind: ItemKind, span: Span) -> Item {
    Item { kind, salt: 0, span }
}

fn filtered(item: Item, filters: Vec<Applied>, span: Span) -> Item {
    if filters.is_empty() { item } else { plain(ItemKind::Filtered { item: Box::new(item), filters }, span) }
}

/// The name of an item that is just a name.
pub(super) fn plain_name(item: &ast::Item) -> Option<&ast::Name> {
    match &item.kind {
        ast::ItemKind::Reference(reference)
            if !reference.recalls && reference.steps.is_empty() && reference.arguments.is_empty() =>
        {
            Some(&reference.name)
        }
        ast::ItemKind::Bare(name) => Some(name),
        _ => None,
    }
}

impl Resolver {
    pub(super) fn draft<'a>(&mut self, owner: RuleId, alternative: &'a ast::Alternative) -> Draft<'a> {
        self.check_consumer(alternative);
        let mut draft =
            Draft { odds: Some(&alternative.odds), ..self.sequence(owner, &alternative.items, alternative.span) };
        if let Some(key) = &alternative.key {
            (draft.hash, draft.key) = (address::of_alternative(alternative), Some(Box::new(key.span)));
        }
        draft
    }

    pub(super) fn sequence<'a>(&mut self, owner: RuleId, stated: &[ast::Item], span: Span) -> Draft<'a> {
        let (mut items, mut salts) = (Items::with_capacity(stated.len()), Salts::default());
        stated.iter().for_each(|item| self.item(owner, item, &mut salts, &mut items));
        Draft { items, odds: None, hash: address::of_items(stated), key: None, span }
    }

    /// The part that an alternative ends in.
    pub(super) fn consumer(&self, alternative: &ast::Alternative) -> Option<KindId> {
        let last = alternative.items.last()?;
        let name = &plain_name(last)?.text;
        match &last.kind {
            ast::ItemKind::Reference(reference) => self.referenced_kind(reference),
            _ => self.find(Namespace::Symbol, name),
        }
    }

    fn check_consumer(&mut self, alternative: &ast::Alternative) {
        let is_capture = |item: &&ast::Item| matches!(item.kind, ast::ItemKind::Capture { .. });
        let (Some(capture), Some(last)) = (alternative.items.iter().find(is_capture), alternative.items.last()) else {
            return;
        };
        let is_known = |name: &ast::Name| {
            [Namespace::Rule, Namespace::Join].iter().any(|&of| self.find::<RuleId>(of, &name.text).is_some())
        };
        // An unknown name has its own report.
        if self.consumer(alternative).is_none() && plain_name(last).is_none_or(is_known) {
            let report = Diagnostic::error("missing-consumer", "nothing consumes this capture")
                .at(capture.span, "these modifiers need a symbol")
                .with_help("end the alternative in the symbol that takes them, as in `slot:<rule> Symbol`; for an optional capture write `slot:<rule>?`");
            self.report(report);
        }
    }

    fn item(&mut self, owner: RuleId, item: &ast::Item, salts: &mut Salts, out: &mut Items) {
        let span = item.span;
        match &item.kind {
            ast::ItemKind::Text(pieces) => out.extend(pieces.iter().filter_map(|piece| match piece {
                ast::Piece::Text(text) => Some(plain(ItemKind::Text(text.clone()), span)),
                ast::Piece::Reference(reference) => self.reference(reference, salts),
                ast::Piece::Print(print) => Some(self.print(print)),
            })),
            ast::ItemKind::Print(print) => out.push(self.print(print)),
            ast::ItemKind::Each(_) => self.only_describing(span, "goes over the sample with `each` or `pick`"),
            ast::ItemKind::Reference(reference) => out.extend(self.reference(reference, salts)),
            ast::ItemKind::Bare(name) => out.extend(self.bare(name, salts)),
            ast::ItemKind::Parens(alternatives) if alternatives.is_empty() => {}
            ast::ItemKind::Parens(alternatives) => {
                let choice = self.choice(owner, alternatives, span);
                out.push(salts.item(ItemKind::Rule(choice), span, "choice", ""));
            }
            ast::ItemKind::Brackets(alternatives) => {
                let grouped = ast::Item { kind: ast::ItemKind::Parens(alternatives.clone()), span };
                out.push(self.optional(owner, &grouped, span, salts));
            }
            ast::ItemKind::Suffixed { item, suffix, arranged } => {
                let times = match **suffix {
                    Suffix::Optional => return out.push(self.optional(owner, item, span, salts)),
                    Suffix::Star => Times::Star,
                    Suffix::Plus => Times::Plus,
                    Suffix::ComputedCount { ref low, ref high } => {
                        Times::Computed(self.computed_count(low, high.as_ref(), arranged.is_some()))
                    }
                    Suffix::Count(bounds) => {
                        let (low, high) = self.counts("a count", bounds, 0);
                        Times::Between(low, high)
                    }
                };
                let kind = self.repetition(owner, item, times, arranged.as_deref());
                out.push(salts.item(kind, span, "repeat", plain_name(item).map_or("", |name| &name.text)));
            }
            ast::ItemKind::Capture { slot, item } => {
                let item = Box::new(self.single(owner, item, salts));
                out.extend(
                    self.lookup(Namespace::Slot, slot).map(|slot| plain(ItemKind::Capture { slot, item }, span)),
                );
            }
            ast::ItemKind::Remember { variable, local, items } => {
                let items = items.iter().map(|item| self.single(owner, item, salts)).collect();
                self.mention(Namespace::Variable, variable).declares();
                let variable = self.lookup(Namespace::Variable, variable);
                out.extend(variable.map(|variable| plain(ItemKind::Remember { variable, local: *local, items }, span)));
            }
        }
    }

    /// The item as exactly one: text of several pieces gets an unnamed rule.
    fn single(&mut self, owner: RuleId, item: &ast::Item, salts: &mut Salts) -> Item {
        if matches!(&item.kind, ast::ItemKind::Text(pieces) if pieces.len() > 1) {
            let rule = self.body(owner, item);
            return salts.item(ItemKind::Rule(rule), item.span, "choice", "");
        }
        let mut resolved = Items::new();
        self.item(owner, item, salts, &mut resolved);
        resolved.pop().unwrap_or_else(|| plain(ItemKind::Text(Default::default()), item.span))
    }

    fn choice(&mut self, owner: RuleId, alternatives: &[ast::Alternative], span: Span) -> RuleId {
        let drafts: Vec<_> = alternatives.iter().map(|alternative| self.draft(owner, alternative)).collect();
        self.check_keys(alternatives.iter(), &drafts);
        self.unnamed_rule(Role::Inline(owner), span, drafts)
    }

    fn optional(&mut self, owner: RuleId, item: &ast::Item, span: Span, salts: &mut Salts) -> Item {
        let present = self.sequence(owner, std::slice::from_ref(item), item.span);
        let absent = self.sequence(owner, &[], Span { start: span.end, ..span });
        let rule = self.unnamed_rule(Role::Inline(owner), span, vec![present, absent]);
        salts.item(ItemKind::Rule(rule), span, "choice", plain_name(item).map_or("", |name| &name.text))
    }

    /// The rule that one iteration of a repeated item expands.
    fn body(&mut self, owner: RuleId, item: &ast::Item) -> RuleId {
        match &item.kind {
            ast::ItemKind::Parens(inner) | ast::ItemKind::Brackets(inner) if !inner.is_empty() => {
                return self.choice(owner, inner, item.span);
            }
            ast::ItemKind::Reference(reference) if reference.fixed.is_empty() => {
                if let Some(rule) = plain_name(item).and_then(|name| self.accept_among(&[Namespace::Rule], name)) {
                    return rule;
                }
            }
            _ => {}
        }
        let draft = self.sequence(owner, std::slice::from_ref(item), item.span);
        self.unnamed_rule(Role::Inline(owner), item.span, vec![draft])
    }

    fn repetition(
        &mut self,
        owner: RuleId,
        item: &ast::Item,
        times: Times,
        arranged: Option<&ast::Arranged>,
    ) -> ItemKind {
        let body = self.body(owner, item);
        let Some(arranged) = arranged else { return ItemKind::Repeat { body, times } };
        let mut patterns: Vec<_> = match arranged.patterns.as_slice() {
            [] => self.model.patterns.ids().collect(),
            names => names.iter().filter_map(|name| self.lookup(Namespace::Pattern, name)).collect(),
        };
        patterns.sort_unstable();
        patterns.dedup();
        let count = if let Times::Between(low, high) = times { Some((low, high)) } else { None };
        let computed = if let Times::Computed(count) = times { Some(count) } else { None };
        ItemKind::Arrange { body, patterns: patterns.into(), count, computed }
    }

    fn bare(&mut self, name: &ast::Name, salts: &mut Salts) -> Option<Item> {
        if let Some(join) = self.accept_among(&[Namespace::Join], name) {
            return Some(plain(ItemKind::Join(join), name.span));
        }
        let kind = self.lookup_among(&[Namespace::Symbol, Namespace::Join], name)?;
        Some(salts.item(ItemKind::Part { kind, fixed: Vec::new() }, name.span, "part", &name.text))
    }

    /// A symbol goes in angle brackets only to fix its values.
    fn referenced_kind(&self, reference: &ast::Reference) -> Option<KindId> {
        let symbol = || self.find(Namespace::Symbol, &reference.name.text).filter(|_| !reference.fixed.is_empty());
        self.find(Namespace::Form, &reference.name.text).or_else(symbol)
    }

    fn reference(&mut self, reference: &ast::Reference, salts: &mut Salts) -> Option<Item> {
        let (name, span) = (&reference.name, reference.span);
        if let Some(argument) = reference.arguments.first() {
            self.only_describing(argument.expr.span, "gives arguments");
        }
        let mut steps = reference.steps.as_slice();
        let item = if reference.recalls {
            self.lookup(Namespace::Variable, name)
                .map(|variable| salts.item(ItemKind::Recall(variable), span, "recall", &name.text))
        } else if let Some(kind) = self.printed_kind(reference) {
            self.mention_kind(kind, name);
            steps = &steps[1..];
            self.field_of(kind, &reference.steps[0].name).map(|field| plain(ItemKind::PartValue(kind, field), span))
        } else if let Some(kind) = self.referenced_kind(reference) {
            self.mention_kind(kind, name);
            let reported = self.diagnostics.len();
            let fixed = self.fixed(kind, &reference.fixed);
            if self.diagnostics.len() == reported {
                self.matching_rows(kind, &fixed, span);
            }
            Some(salts.item(ItemKind::Part { kind, fixed }, span, "part", &name.text))
        } else {
            let rule = self.lookup_among(&[Namespace::Rule, Namespace::Form], name);
            rule.map(|rule| salts.item(ItemKind::Rule(rule), span, "rule", &name.text))
        };
        let takes_values = item.as_ref().is_none_or(|item| matches!(item.kind, ItemKind::Part { .. }));
        if let Some((field, _)) = reference.fixed.first().filter(|_| !takes_values) {
            let help = "fix it where the form or symbol itself is used; in text, write `\\<` for a plain `<`";
            self.mismatch(field.span, format!("`{}` has no drawn values to fix", name.text), "not a value", help);
        }
        let filters = self.applied(steps, &mut Scope::new(Place::Guard));
        Some(filtered(item?, filters, span))
    }

    fn print(&mut self, print: &ast::Print) -> Item {
        let (stated, mut scope) = (&print.value.expr, Scope::new(Place::Guard));
        let value = Computed { expr: self.printable(stated, &mut scope), reads: scope.take_reads(), span: stated.span };
        filtered(
            plain(ItemKind::Print(Arc::new(value)), print.span),
            self.applied(&print.filters, &mut scope),
            print.span,
        )
    }

    pub(super) fn only_describing(&mut self, span: Span, deed: &str) {
        let help =
            "name a rule with `describe <rule>`, and use this one only from there; a rule that a sample uses can't";
        self.mismatch(span, format!("only a describing rule {deed}"), "in a rule that draws", help);
    }

    /// The part whose value `<Name.step>` prints. A rule of the same name wins, unless the part has that value.
    fn printed_kind(&self, reference: &ast::Reference) -> Option<KindId> {
        let (name, step) = (&reference.name.text, reference.steps.first()?);
        let kind: KindId = self.kind_named(name)?;
        let is_rule = self.find::<RuleId>(Namespace::Rule, name).is_some();
        (!is_rule || self.model.kinds[kind].field(&step.name.text).is_some()).then_some(kind)
    }
}
