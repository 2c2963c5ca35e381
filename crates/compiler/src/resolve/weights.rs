//! Gives a rule its alternatives, and turns ranks into numbers.

use super::Resolver;
use super::expr::{Scope, ScopeKind};
use rulesmith_base::diagnostic::Diagnostic;
use rulesmith_base::random::Address;
use rulesmith_base::source::Span;
use rulesmith_model::{AltId, Alternative, Id, Items, Role, Rule, RuleId, Weight};
use rulesmith_syntax::syntax::ast;
use std::collections::BTreeMap;
use std::sync::Arc;

/// An alternative whose items are resolved.
pub(super) struct Draft<'a> {
    pub items: Items,
    pub odds: Option<&'a ast::Odds>,
    pub hash: Address,
    pub key: Option<Box<Span>>,
    pub span: Span,
}

impl Resolver {
    pub(super) fn new_rule(&mut self, role: Role, span: Span) -> RuleId {
        let rule = Rule {
            name: String::new(),
            span,
            role,
            alternatives: 0..0,
            is_group: false,
            is_unique: false,
            policy: None,
            describing: None,
        };
        self.model.rules.add(rule)
    }

    pub(super) fn unnamed_rule(&mut self, role: Role, span: Span, drafts: Vec<Draft>) -> RuleId {
        let rule = self.new_rule(role, span);
        self.define(rule, drafts);
        rule
    }

    pub(super) fn define(&mut self, rule: RuleId, drafts: Vec<Draft>) {
        self.define_in(rule, drafts, &mut Scope::new(ScopeKind::Guard));
    }

    pub(super) fn define_in(&mut self, rule: RuleId, mut drafts: Vec<Draft>, scope: &mut Scope) {
        const MOST_UNUSED: usize = 1 << 14;
        let first = self.model.alternatives.len();
        self.model.alternatives.reserve(drafts.len());
        drafts.reverse();
        while let Some(draft) = drafts.pop() {
            // A long list gives its memory back as it goes, so that it is never held twice.
            if drafts.capacity() > drafts.len() + MOST_UNUSED {
                drafts.shrink_to_fit();
            }
            let alternative = self.with_odds(rule, draft, scope);
            self.model.alternatives.add(alternative);
        }
        self.take_alternatives_from(rule, first);
    }

    pub(super) fn with_odds(&mut self, rule: RuleId, draft: Draft, scope: &mut Scope) -> Alternative {
        let Draft { items, odds, hash, key, span } = draft;
        let weight = match odds.and_then(|odds| odds.weight.as_deref()) {
            None => Arc::clone(&self.unstated_weight),
            stated => Arc::new(self.weight(stated, scope)),
        };
        let guard = odds.and_then(|odds| odds.guard.as_ref()).map(|guard| Arc::new(self.guard(guard, scope)));
        Alternative { rule, items, weight, guard, hash, key, span }
    }

    /// Gives a rule all the model's alternatives from the place `first` on.
    pub(super) fn take_alternatives_from(&mut self, rule: RuleId, first: usize) {
        self.model.rules[rule].alternatives = AltId::new(first).0..AltId::new(self.model.alternatives.len()).0;
        if self.model.alternatives.iter().skip(first).any(|alternative| alternative.weight.rank.is_some()) {
            let title = self.model.rule_title(rule);
            let weights = self.model.alternatives.iter_mut().skip(first);
            self.diagnostics.extend(rank(weights.map(|it| (Arc::make_mut(&mut it.weight), it.span)).collect(), &title));
        }
    }
}

/// Gives bases to the ranked among one rule's weights, each of which comes with its alternative's
/// place. Returns a report if others are numbers.
fn rank(mut weights: Vec<(&mut Weight, Span)>, title: &str) -> Option<Diagnostic> {
    weights.retain(|(weight, _)| weight.base.is_some() && !weight.is_share);
    let place = |(weight, span): &(&mut Weight, Span)| weight.span.unwrap_or(*span);
    let ranked = place(weights.iter().find(|(weight, _)| weight.rank.is_some())?);
    if let Some(numeric) = weights.iter().find(|(weight, _)| weight.rank.is_none()) {
        let label = if numeric.0.span.is_some() { "a numeric base" } else { "no weight, which is the number 1" };
        let report = Diagnostic::error("mixed-ranks", format!("`{title}` mixes ranks with numeric bases"));
        let help = "give every alternative `@ rank N` (or `never`), or give them all numbers";
        return Some(report.at(place(numeric), label).at(ranked, "a rank").with_help(help));
    }
    let mut holders: BTreeMap<u32, f64> = BTreeMap::new();
    weights.iter().filter_map(|(weight, _)| weight.rank).for_each(|rank| *holders.entry(rank).or_default() += 1.0);
    let bases = rank_bases(&holders);
    weights.into_iter().for_each(|(weight, _)| weight.base = weight.rank.map(|rank| bases[&rank]));
    None
}

/// The base of each rank, from how many alternatives hold it.
fn rank_bases(holders: &BTreeMap<u32, f64>) -> BTreeMap<u32, f64> {
    let mut bases = BTreeMap::new();
    let mut rarer: Option<(u32, f64, f64)> = None;
    for (&rank, &count) in holders.iter().rev() {
        let base = match rarer {
            None => 1.0,
            Some((last, base, total)) if last == rank + 1 => f64::max(base + 1.0, (total / count).floor() + 1.0),
            // A rank that nothing holds adds 1, and leaves no total to outweigh.
            Some((last, base, _)) => base + f64::from(last - rank),
        };
        bases.insert(rank, base);
        rarer = Some((rank, base, count * base));
    }
    bases
}
