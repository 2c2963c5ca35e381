//! Gives a rule its alternatives, and turns ranks into numbers.

use super::Resolver;
use super::expr::{Place, Scope};
use crate::model::{AltId, Alternative, Id, Item, Role, Rule, RuleId};
use rulesmith_syntax::diagnostic::{Diagnostic, DiagnosticExt};
use rulesmith_syntax::random::Address;
use rulesmith_syntax::source::Span;
use rulesmith_syntax::syntax::ast;
use std::collections::BTreeMap;
use std::sync::Arc;

/// An alternative whose items are resolved.
pub(super) struct Draft<'a> {
    pub items: Vec<Item>,
    pub odds: Option<&'a ast::Odds>,
    pub hash: Address,
    pub key: Option<Span>,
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
        };
        self.model.rules.add(rule)
    }

    pub(super) fn unnamed_rule(&mut self, role: Role, span: Span, drafts: Vec<Draft>) -> RuleId {
        let rule = self.new_rule(role, span);
        self.define(rule, drafts);
        rule
    }

    pub(super) fn define(&mut self, rule: RuleId, drafts: Vec<Draft>) {
        let first = self.model.alternatives.len();
        let mut scope = Scope::new(Place::Guard);
        for Draft { items, odds, hash, key, span } in drafts {
            let weight = self.weight(odds.and_then(|odds| odds.weight.as_deref()), &mut scope);
            let guard = odds.and_then(|odds| odds.guard.as_ref()).map(|guard| Arc::new(self.guard(guard, &mut scope)));
            self.model.alternatives.add(Alternative { rule, items, weight, guard, hash, key, span });
        }
        self.model.rules[rule].alternatives = AltId::new(first).0..AltId::new(self.model.alternatives.len()).0;
        self.rank(rule);
    }

    fn rank(&mut self, rule: RuleId) {
        let ids = self.model.rules[rule].alts();
        let drawn = ids
            .clone()
            .map(|id| &self.model.alternatives[id])
            .filter(|alternative| alternative.weight.base.is_some() && !alternative.weight.is_share);
        let Some(ranked) = drawn.clone().find(|alternative| alternative.weight.rank.is_some()) else { return };
        if let Some(numeric) = drawn.clone().find(|alternative| alternative.weight.rank.is_none()) {
            let label =
                if numeric.weight.span.is_some() { "a numeric base" } else { "no weight, which is the number 1" };
            let report = Diagnostic::error(
                "mixed-ranks",
                format!("`{}` mixes ranks with numeric bases", self.model.rule_title(rule)),
            )
            .at(numeric.weight.span.unwrap_or(numeric.span), label)
            .at(ranked.weight.span.unwrap_or(ranked.span), "a rank")
            .with_help("give every alternative `@ rank N` (or `never`), or give them all numbers");
            return self.report(report);
        }
        let mut holders: BTreeMap<u32, f64> = BTreeMap::new();
        drawn
            .filter_map(|alternative| alternative.weight.rank)
            .for_each(|rank| *holders.entry(rank).or_default() += 1.0);
        let bases = rank_bases(&holders);
        for id in ids {
            let weight = &mut self.model.alternatives[id].weight;
            weight.base = weight.rank.map(|rank| bases[&rank]).or(weight.base);
        }
    }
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
