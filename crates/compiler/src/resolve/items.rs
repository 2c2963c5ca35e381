//! Resolves the items of an alternative. Brackets, `?` and repeated items become unnamed rules.

use super::describing::EditionRules;
use super::expr::{Scope, ScopeKind};
use super::weights::Draft;
use super::{Namespace, Resolver, address};
use rulesmith_base::diagnostic::Diagnostic;
use rulesmith_base::random;
use rulesmith_base::source::Span;
use rulesmith_model::{Item, ItemKind, Items, KindId, Role, RuleId, Times};
use rulesmith_syntax::syntax::ast::{self, Suffix};
use rustc_hash::FxHashMap;

/// Where the items being resolved are written.
pub(super) struct Site<'s, 'a> {
    /// The declared rule that they are written in.
    pub owner: RuleId,
    pub scope: Scope,
    /// In a description, the rules that they can name.
    pub edition: Option<&'s mut EditionRules<'a>>,
}

impl Site<'_, '_> {
    pub fn drawing(owner: RuleId) -> Self {
        Site { owner, scope: Scope::new(ScopeKind::Guard), edition: None }
    }

    pub fn describes(&self) -> bool {
        self.edition.is_some()
    }
}

/// Gives each item of one alternative its *salt*: a hash of its kind, its name and which occurrence it is. An item's
/// randomness comes from that, so inserting another item doesn't change it.
#[derive(Default)]
pub(super) struct Salts(FxHashMap<u64, u64>);

impl Salts {
    pub fn item(&mut self, kind: ItemKind, span: Span, salted_as: &str, name: &str) -> Item {
        let occurrence = self.0.entry(random::salt(salted_as, name, 0)).or_default();
        *occurrence += 1;
        Item { kind, salt: random::salt(salted_as, name, *occurrence - 1), span }
    }
}

/// An item that draws nothing itself.
pub(super) fn plain(kind: ItemKind, span: Span) -> Item {
    Item { kind, salt: 0, span }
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
    pub(super) fn draft<'a>(&mut self, site: &mut Site, alternative: &'a ast::Alternative) -> Draft<'a> {
        if !site.describes() {
            self.check_consumer(alternative);
        }
        let mut draft =
            Draft { odds: Some(&alternative.odds), ..self.sequence(site, &alternative.items, alternative.span) };
        if let Some(key) = &alternative.key {
            (draft.hash, draft.key) = (address::of_alternative(alternative), Some(Box::new(key.span)));
        }
        draft
    }

    pub(super) fn sequence<'a>(&mut self, site: &mut Site, stated: &[ast::Item], span: Span) -> Draft<'a> {
        let (mut items, mut salts) = (Items::with_capacity(stated.len()), Salts::default());
        stated.iter().for_each(|item| self.item(site, item, &mut salts, &mut items));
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

    fn item(&mut self, site: &mut Site, item: &ast::Item, salts: &mut Salts, out: &mut Items) {
        let span = item.span;
        match &item.kind {
            ast::ItemKind::Text(pieces) => out.extend(pieces.iter().filter_map(|piece| match piece {
                ast::Piece::Text(text) => Some(plain(ItemKind::Text(text.clone()), span)),
                ast::Piece::Reference(reference) => self.reference(site, reference, salts),
                ast::Piece::Print(print) => self.print(site, print),
            })),
            ast::ItemKind::Print(print) => out.extend(self.print(site, print)),
            ast::ItemKind::Each(each) if site.describes() => out.extend(self.each(site, each, span, salts)),
            ast::ItemKind::Each(_) => self.only_describing(span, "goes over the sample with `each` or `pick`"),
            ast::ItemKind::Reference(reference) => out.extend(self.reference(site, reference, salts)),
            ast::ItemKind::Bare(name) => out.extend(self.bare(site, name, salts)),
            ast::ItemKind::Parens(alternatives) if alternatives.is_empty() => {}
            ast::ItemKind::Parens(alternatives) => {
                let choice = self.choice(site, alternatives, span);
                out.push(salts.item(ItemKind::Rule(choice), span, "choice", ""));
            }
            ast::ItemKind::Brackets(alternatives) => {
                let grouped = ast::Item { kind: ast::ItemKind::Parens(alternatives.clone()), span };
                out.push(self.optional(site, &grouped, span, salts));
            }
            ast::ItemKind::Suffixed { arranged: Some(_), .. } if site.describes() => {
                self.only_drawing(span, "arrange parts");
            }
            ast::ItemKind::Capture { .. } if site.describes() => self.only_drawing(span, "capture modifiers"),
            ast::ItemKind::Suffixed { item, suffix, arranged } => {
                let times = match **suffix {
                    Suffix::Optional => return out.push(self.optional(site, item, span, salts)),
                    Suffix::Star => Times::Star,
                    Suffix::Plus => Times::Plus,
                    Suffix::ComputedCount { ref low, ref high } => {
                        Times::Computed(self.computed_count(low, high.as_ref(), arranged.is_some(), &mut site.scope))
                    }
                    Suffix::Count(bounds) => {
                        let (low, high) = self.counts("a count", bounds, 0);
                        Times::Between(low, high)
                    }
                };
                let kind = self.repetition(site, item, times, arranged.as_deref());
                out.push(salts.item(kind, span, "repeat", plain_name(item).map_or("", |name| &name.text)));
            }
            ast::ItemKind::Capture { slot, item } => {
                let item = Box::new(self.single(site, item, salts));
                out.extend(
                    self.lookup(Namespace::Slot, slot).map(|slot| plain(ItemKind::Capture { slot, item }, span)),
                );
            }
            ast::ItemKind::Remember { variable, local, items } => {
                let texts = items.iter().map(|item| self.remembered(site, item, salts)).collect();
                self.mention(Namespace::Variable, variable).declares();
                let variable = self.lookup(Namespace::Variable, variable);
                out.extend(variable.map(|variable| plain(ItemKind::Remember { variable, local: *local, texts }, span)));
            }
        }
    }

    /// Text of several pieces gets a rule, and so random keys, of its own in a drawing rule, but not in a description.
    fn remembered(&mut self, site: &mut Site, item: &ast::Item, salts: &mut Salts) -> Vec<Item> {
        if !site.describes() {
            return vec![self.single(site, item, salts)];
        }
        let mut items = Items::new();
        self.item(site, item, salts, &mut items);
        items.into_vec()
    }

    /// The item as exactly one: text of several pieces gets an unnamed rule.
    fn single(&mut self, site: &mut Site, item: &ast::Item, salts: &mut Salts) -> Item {
        if matches!(&item.kind, ast::ItemKind::Text(pieces) if pieces.len() > 1) {
            let rule = self.body(site, item);
            return salts.item(ItemKind::Rule(rule), item.span, "choice", "");
        }
        let mut resolved = Items::new();
        self.item(site, item, salts, &mut resolved);
        resolved.pop().unwrap_or_else(|| plain(ItemKind::Text(Default::default()), item.span))
    }

    fn choice(&mut self, site: &mut Site, alternatives: &[ast::Alternative], span: Span) -> RuleId {
        let drafts: Vec<_> = alternatives.iter().map(|alternative| self.draft(site, alternative)).collect();
        self.check_keys(alternatives.iter().zip(drafts.iter().map(|draft| draft.hash)));
        self.inline_rule(site, span, drafts)
    }

    fn inline_rule(&mut self, site: &mut Site, span: Span, drafts: Vec<Draft>) -> RuleId {
        let rule = self.new_rule(Role::Inline(site.owner), span);
        self.model.rules[rule].describing = self.model.rules[site.owner].describing;
        self.define_in(rule, drafts, &mut site.scope);
        rule
    }

    /// A rule whose only alternative is this item.
    pub(super) fn wrapped(&mut self, site: &mut Site, item: &ast::Item) -> RuleId {
        let draft = self.sequence(site, std::slice::from_ref(item), item.span);
        self.inline_rule(site, item.span, vec![draft])
    }

    fn optional(&mut self, site: &mut Site, item: &ast::Item, span: Span, salts: &mut Salts) -> Item {
        let mut present = self.sequence(site, std::slice::from_ref(item), item.span);
        let mut absent = self.sequence(site, &[], Span { start: span.end, ..span });
        if site.describes() {
            // A translation can't give the two sides keys, so their addresses mustn't follow their words.
            (absent.hash, present.hash) = ([0; 3], [u64::MAX; 3]);
        }
        let rule = self.inline_rule(site, span, vec![present, absent]);
        salts.item(ItemKind::Rule(rule), span, "choice", plain_name(item).map_or("", |name| &name.text))
    }

    /// The rule that one iteration of a repeated item expands.
    fn body(&mut self, site: &mut Site, item: &ast::Item) -> RuleId {
        match &item.kind {
            ast::ItemKind::Brackets(inner) if site.describes() => {
                return self.wrapped(site, &ast::Item { kind: ast::ItemKind::Parens(inner.clone()), span: item.span });
            }
            _ if site.describes() => {}
            ast::ItemKind::Parens(inner) | ast::ItemKind::Brackets(inner) if !inner.is_empty() => {
                return self.choice(site, inner, item.span);
            }
            ast::ItemKind::Reference(reference) if reference.fixed.is_empty() => {
                if let Some(rule) = plain_name(item).and_then(|name| self.accept_among(&[Namespace::Rule], name)) {
                    return rule;
                }
            }
            _ => {}
        }
        self.wrapped(site, item)
    }

    fn repetition(
        &mut self,
        site: &mut Site,
        item: &ast::Item,
        times: Times,
        arranged: Option<&ast::Arranged>,
    ) -> ItemKind {
        let body = self.body(site, item);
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
}
