//! An alternative or a policy that forces a form into a group in a number that no pattern admits.
//!
//! For one form and one tier, this finds the counts that each alternative can yield, and the
//! counts that the rest of its group can add. Whatever is too costly to know is taken to be any
//! count at all, so a report is always certain.

use super::counting::{any_count, either, exactly, repeated, sum};
use super::{CODE, form_of, spelled};
use crate::lint::contexts;
use crate::lint::grammar::Grammar;
use rulesmith_base::diagnostic::Diagnostic;
use rulesmith_base::order;
use rulesmith_base::wording::listed;
use rulesmith_model::{AltId, Counts, Item, ItemKind, KindId, RuleId, Times};
use rustc_hash::{FxHashMap, FxHashSet};
use std::collections::BTreeMap;

/// Steps up the grammar. Past this, the rarer forms are left to show as rejections.
const WORK: usize = 2_000_000;
/// The cost of counting one leaf, in those steps.
const TALLY_COST: usize = 10;

/// A rule, and whether it is expanded inside a `group` rule.
type Place = (RuleId, bool);

pub(super) fn check(grammar: &Grammar) -> Vec<Diagnostic> {
    let model = grammar.model;
    let mut callers = model.rules.map(|_| Vec::new());
    let mut makers: BTreeMap<KindId, Vec<AltId>> = BTreeMap::new();
    for (id, leaf) in grammar.all_leaves() {
        match leaf.item.kind {
            ItemKind::Rule(callee) => callers[callee].push(id),
            ItemKind::Repeat { body, .. } => callers[body].extend([id, id]),
            _ => form_of(model, leaf.item).into_iter().for_each(|form| makers.entry(form).or_default().push(id)),
        }
    }
    let mut makers: Vec<_> = makers.into_iter().collect();
    order::sort_by_key(&mut makers, |(_, alternatives)| std::cmp::Reverse(alternatives.len()));
    let admitted = Counts::new(model.patterns.iter().flat_map(|pattern| pattern.counts.0.clone()).collect());
    let starts: FxHashSet<RuleId> = model.roots().into_iter().chain(model.start).collect();

    let (mut found, mut work) = (BTreeMap::new(), 0);
    for (form, mut pending) in makers {
        let (mut rules, mut alternatives, mut may_double) = (FxHashSet::default(), FxHashSet::default(), false);
        while let Some(id) = pending.pop() {
            let rule = model.alternatives[id].rule;
            may_double |= !alternatives.insert(id);
            pending.extend(rules.insert(rule).then(|| &callers[rule]).into_iter().flatten());
        }
        work += alternatives.len();
        let mut rules: Vec<RuleId> = rules.into_iter().filter(|_| may_double).collect();
        order::sort_by_key(&mut rules, |&rule| (grammar.component(rule), rule));
        for tier in contexts::tiers(model).into_iter().filter(|_| may_double) {
            work += TALLY_COST * rules.iter().map(|&rule| grammar.leaves_of(rule).count()).sum::<usize>();
            let tally = Tally::new(grammar, form, tier, &rules, &starts);
            for (id, counts) in tally.culprits(&rules, &admitted) {
                found.entry(id).or_insert_with(|| tally.report(id, &counts));
            }
        }
        if work > WORK {
            break;
        }
    }
    found.into_values().collect()
}

/// How many of one form can end up in a group without being arranged by `as`.
struct Tally<'a> {
    grammar: &'a Grammar<'a>,
    form: KindId,
    tier: Option<usize>,
    /// What an expansion yields. Rules that can't yield the form are left out.
    inside: FxHashMap<Place, Counts>,
    /// What the rest of its group yields. Places that are never reached are left out.
    outside: FxHashMap<Place, Counts>,
}

impl<'a> Tally<'a> {
    /// `rules` are those that can yield the form, each after those that it uses.
    fn new(
        grammar: &'a Grammar,
        form: KindId,
        tier: Option<usize>,
        rules: &[RuleId],
        starts: &FxHashSet<RuleId>,
    ) -> Self {
        let mut tally = Tally { grammar, form, tier, inside: FxHashMap::default(), outside: FxHashMap::default() };
        let places = || rules.iter().flat_map(|&rule| [(rule, false), (rule, true)]);
        tally.inside.extend(places().filter(|&(rule, _)| grammar.is_recursive(rule)).map(|place| (place, any_count())));
        for (rule, in_group) in places().filter(|&(rule, _)| !grammar.is_recursive(rule)) {
            let each = grammar.model.rules[rule].alts().map(|id| tally.of_alternative(id, in_group));
            let counts = each.fold(Counts::default(), |all, counts| either(&all, &counts));
            tally.inside.insert((rule, in_group), counts);
        }
        for &rule in rules.iter().filter(|rule| starts.contains(rule)) {
            tally.widen_outside((rule, grammar.model.rules[rule].is_group), &exactly(0));
        }
        for place @ (rule, in_group) in places().rev() {
            if grammar.is_recursive(rule) {
                tally.outside.insert(place, any_count());
            }
            let Some(around) = tally.outside.get(&place).cloned() else { continue };
            grammar.model.rules[rule].alts().for_each(|id| tally.propagate(id, in_group, &around));
        }
        tally
    }

    fn widen_outside(&mut self, place: Place, counts: &Counts) {
        let known = self.outside.entry(place).or_default();
        *known = either(known, counts);
    }

    /// The rule that an item expands without `as`, and the fewest and most times.
    fn call(&self, id: AltId, item: &Item) -> Option<(RuleId, (u32, u32))> {
        let (body, times) = match item.kind {
            ItemKind::Rule(rule) => return Some((rule, (1, 1))),
            ItemKind::Repeat { body, times } => (body, times),
            _ => return None,
        };
        let rule = self.grammar.model.alternatives[id].rule;
        let policy = self.grammar.model.policy(rule, self.tier);
        let (least, most) = policy.bounds(times, 0);
        let bounds = match times {
            Times::Between(..) if most <= 1 => (least, most),
            // These have reports of their own, and mending them will change the count.
            Times::Between(..) | Times::Computed(_) => (0, u32::MAX),
            _ if policy.span.is_none() => (0, u32::MAX),
            _ if policy.counts_depth() && self.grammar.is_recursive(rule) => (policy.bounds(times, u32::MAX).0, most),
            _ if policy.more == 0.0 => (least, least),
            _ if policy.more == 1.0 && policy.decay == 1.0 => (most, most),
            _ => (least, most),
        };
        Some((body, bounds))
    }

    fn opens_group(&self, callee: RuleId, in_group: bool) -> bool {
        !in_group && self.grammar.model.rules[callee].is_group
    }

    fn of_item(&self, id: AltId, item: &Item, in_group: bool) -> Counts {
        let call = self.call(id, item).filter(|&(callee, _)| !self.opens_group(callee, in_group));
        match call.and_then(|(callee, times)| Some((self.inside.get(&(callee, in_group))?, times))) {
            Some((once, times)) => repeated(once, times),
            None => exactly(u32::from(form_of(self.grammar.model, item) == Some(self.form))),
        }
    }

    fn of_alternative(&self, id: AltId, in_group: bool) -> Counts {
        self.grammar.leaves[id].iter().fold(exactly(0), |all, leaf| sum(&all, &self.of_item(id, leaf.item, in_group)))
    }

    /// Passes down, to each rule that an alternative uses, the counts that the rest of its group can add.
    fn propagate(&mut self, id: AltId, in_group: bool, around: &Counts) {
        let leaves = &self.grammar.leaves[id];
        let each: Vec<Counts> = leaves.iter().map(|leaf| self.of_item(id, leaf.item, in_group)).collect();
        let mut after = vec![exactly(0)];
        each.iter().rev().for_each(|counts| after.push(sum(&after[after.len() - 1], counts)));
        let mut before = around.clone();
        for ((leaf, own), after) in leaves.iter().zip(&each).zip(after.iter().rev().skip(1)) {
            match self.call(id, leaf.item) {
                Some((callee, _)) if self.opens_group(callee, in_group) => {
                    self.widen_outside((callee, true), &exactly(0))
                }
                Some((callee, (least, most))) if most > 0 => {
                    if let Some(once) = self.inside.get(&(callee, in_group)) {
                        let other_rounds = repeated(once, (least.saturating_sub(1), most - 1));
                        self.widen_outside((callee, in_group), &sum(&sum(&before, after), &other_rounds));
                    }
                }
                _ => {}
            }
            before = sum(&before, own);
        }
    }

    /// The innermost alternatives that force a number that isn't `admitted`, with those numbers.
    fn culprits(&self, rules: &[RuleId], admitted: &Counts) -> Vec<(AltId, Counts)> {
        let (mut culprits, mut blamed) = (Vec::new(), FxHashSet::default());
        for place @ (rule, in_group) in rules.iter().flat_map(|&rule| [(rule, false), (rule, true)]) {
            let Some(around) = self.outside.get(&place) else { continue };
            for id in self.grammar.model.rules[rule].alts() {
                let mut callees = self.grammar.leaves[id].iter().filter_map(|leaf| leaf.item.callee());
                let own = self.of_alternative(id, in_group);
                let all = sum(&own, around);
                let is_admitted = all.0.iter().any(|&(low, high)| !admitted.within(low, high).is_empty());
                if callees.any(|callee| blamed.contains(&(callee, in_group))) {
                    blamed.insert(place);
                } else if own.0.first().is_some_and(|&(fewest, _)| fewest >= 2) && !is_admitted {
                    blamed.insert(place);
                    culprits.push((id, all));
                }
            }
        }
        culprits
    }

    fn report(&self, id: AltId, counts: &Counts) -> Diagnostic {
        let model = self.grammar.model;
        let (alternative, name) = (&model.alternatives[id], &model.kinds[self.form].name);
        let fewest = counts.nth(0);
        let number = if counts.0.last().is_some_and(|last| last.1 == u32::MAX) {
            format!("{fewest} or more")
        } else {
            spelled(counts)
        };
        let message =
            format!("this puts {number} of the form `<{name}>` into one group, and no pattern admits that number");
        let mut report =
            Diagnostic::error(CODE, message).at(alternative.span, "every sample that takes this is rejected");
        let is_governed = |item: &Item| matches!(item.kind, ItemKind::Repeat { times: Times::Star | Times::Plus, .. });
        if let Some(policy) = model.policy(alternative.rule, self.tier).span
            && self.grammar.leaves[id].iter().any(|leaf| is_governed(leaf.item))
        {
            report = report.at(policy, "this policy sets the count");
        }
        let patterns = model.patterns.iter().map(|pattern| format!("{} = {}", pattern.name, spelled(&pattern.counts)));
        let declared =
            if model.patterns.is_empty() { String::new() } else { format!(" (there are {})", listed(patterns, "and")) };
        report.with_help(format!(
            "declare a pattern for it, as in `pattern NAME = {fewest}`, or change the number to fit one{declared}"
        ))
    }
}
