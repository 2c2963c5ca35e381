//! Applies `|=`, `-=` and `*=` to a rule, and checks the keys (`=>`) that identify its alternatives.

use super::declared::each_alternative;
use super::{Resolver, address};
use rulesmith_base::diagnostic::Diagnostic;
use rulesmith_base::random;
use rulesmith_base::source::Span;
use rulesmith_model::RuleId;
use rulesmith_syntax::syntax::ast::{self, Definer};
use rustc_hash::{FxHashMap, FxHashSet};
use std::sync::Arc;

/// What `-=` and `*=` find an alternative by.
fn identity(alternative: &ast::Alternative) -> u64 {
    address::of_alternative(alternative)[1]
}

/// The key, or else the items.
fn identity_span(alternative: &ast::Alternative) -> Span {
    alternative.key.as_ref().map_or(alternative.span, |key| key.span)
}

fn stated<'a>(amendments: &[&'a ast::Rule], definer: Definer) -> impl Iterator<Item = &'a ast::Alternative> {
    amendments.iter().filter(move |other| other.definer == definer).flat_map(|other| &other.alternatives)
}

/// Those of a rule's own alternatives that a `-=` takes out.
pub(super) fn removed<'a>(rule: &'a ast::Rule, amendments: &[&ast::Rule]) -> Vec<&'a ast::Alternative> {
    let removals: FxHashSet<u64> = stated(amendments, Definer::Remove).map(identity).collect();
    rule.alternatives.iter().filter(|own| !removals.is_empty() && removals.contains(&identity(own))).collect()
}

impl Resolver {
    pub(super) fn amended<'a>(
        &mut self,
        rule: &'a ast::Rule,
        amendments: &[&'a ast::Rule],
    ) -> Vec<&'a ast::Alternative> {
        let mut kept: Vec<&ast::Alternative> = rule.alternatives.iter().collect();
        let removals: FxHashSet<u64> = stated(amendments, Definer::Remove).map(identity).collect();
        if !removals.is_empty() && !self.is_lost(&rule.name.text) {
            let present: FxHashSet<u64> = rule.alternatives.iter().map(identity).collect();
            for missing in stated(amendments, Definer::Remove).filter(|removal| !present.contains(&identity(removal))) {
                self.nothing_to_remove(rule, missing);
            }
            kept.retain(|alternative| !removals.contains(&identity(alternative)));
        }
        kept.extend(stated(amendments, Definer::Add));
        kept
    }

    fn nothing_to_remove(&mut self, rule: &ast::Rule, missing: &ast::Alternative) {
        let message = format!("`<{}>` has no such alternative to remove", rule.name.text);
        let report =
            Diagnostic::error("undefined-name", message).at(identity_span(missing), "not among its alternatives");
        let has_the_items = |own: &&ast::Alternative| address::of_items(&own.items)[1] == identity(missing);
        let keyed = self.may_suggest().then(|| rule.alternatives.iter().find(has_the_items)).flatten();
        self.report(match keyed {
            Some(keyed) => report
                .at(identity_span(keyed), "its key")
                .with_help("an alternative that has a key is found by its key, not by its items"),
            None => report
                .at(rule.name.span, "the rule is defined here")
                .with_help("write the items just as the `::=` has them; `-=` can't remove what a `|=` added"),
        });
    }

    /// Applies each `*=` to a rule that is defined.
    pub(super) fn scale(&mut self, rule: RuleId, amendments: &[&ast::Rule]) {
        let factors = self.factors(amendments);
        self.apply_factors(rule, factors);
    }

    pub(super) fn factors(&mut self, amendments: &[&ast::Rule]) -> Vec<(u64, f64, Span)> {
        stated(amendments, Definer::Scale)
            .filter_map(|scaled| {
                Some((identity(scaled), self.factor(&scaled.odds, scaled.span)?, identity_span(scaled)))
            })
            .collect()
    }

    /// Each factor comes with the token of the alternatives that it is for, and its place.
    pub(super) fn apply_factors(&mut self, rule: RuleId, mut factors: Vec<(u64, f64, Span)>) {
        if factors.is_empty() {
            return;
        }
        factors.sort_by(|a, b| a.0.cmp(&b.0).then(a.1.total_cmp(&b.1)));
        let mut matched = FxHashSet::default();
        for id in self.model.rules[rule].alts() {
            let alternative = &mut self.model.alternatives[id];
            let token = alternative.token();
            let own = factors[factors.partition_point(|factor| factor.0 < token)..].iter();
            for &(_, factor, _) in own.take_while(|factor| factor.0 == token) {
                Arc::make_mut(&mut alternative.weight).factors.push(factor);
                matched.insert(token);
            }
        }
        let unmatched = factors.into_iter().filter(|(token, ..)| !matched.contains(token));
        self.model.unmatched_factors.extend(unmatched.map(|(.., span)| (rule, span)));
    }

    /// Alternatives at one address merge, which is sound only if they say the same.
    pub(super) fn check_keys<'a>(&mut self, addressed: impl Iterator<Item = (&'a ast::Alternative, random::Address)>) {
        if !self.has_keys {
            return;
        }
        let mut firsts = FxHashMap::default();
        for (alternative, address) in addressed {
            let first = *firsts.entry(address).or_insert(alternative);
            if !std::ptr::eq(first, alternative) && wording(first) != wording(alternative) {
                let report = Diagnostic::error("duplicate-name", "two alternatives have one key, but different items")
                    .at(identity_span(alternative), "used again")
                    .at(identity_span(first), "first used here")
                    .with_help("give one another key; to replace an alternative, first remove it with `-=`");
                self.report(report);
            }
        }
    }
}

/// A hash of an alternative's items, including the items behind any keys inside its brackets.
fn wording(alternative: &ast::Alternative) -> u64 {
    let mut hashes = Vec::new();
    each_alternative(std::slice::from_ref(alternative), &mut |inner| {
        hashes
            .push(random::sequence("wording", [address::of_alternative(inner)[2], address::of_items(&inner.items)[2]]));
    });
    address::unordered("wording", hashes.into_iter())
}
