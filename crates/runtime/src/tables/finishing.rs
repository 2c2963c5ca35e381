//! Finds the alternatives and rules whose expansion can terminate.

use rulesmith_base::graph::Successors;
use rulesmith_model::{AltId, Alternative, CountId, Id, Item, ItemKind, Model, RuleId, Table, Times};

/// The bounds of each computed count, where the context alone decides them.
pub type Settled = Table<CountId, Option<(u32, u32)>>;

/// The fewest times that an item of `rule` yields its callee, or `None` if no pattern admits it.
/// A computed count that isn't among `counts` may be 0.
pub fn fewest_uses(model: &Model, tier: Option<usize>, counts: &Settled, rule: RuleId, item: &Item) -> Option<u32> {
    let settled = |count: CountId| counts.get(count.index()).copied().flatten();
    match &item.kind {
        ItemKind::Repeat { times: Times::Computed(count), .. } => Some(settled(*count).map_or(0, |(fewest, _)| fewest)),
        ItemKind::Repeat { times, .. } => Some(model.policy(rule, tier).bounds(*times, u32::MAX).0),
        ItemKind::Arrange { patterns, count, computed, .. } => {
            let layouts = model.layouts(patterns.iter().copied(), count.or(computed.and_then(settled)), tier);
            layouts.iter().map(|(_, counts)| counts.nth(0)).min()
        }
        ItemKind::Each(each) => Some(each.picks.into()),
        _ => Some(1),
    }
}

/// Whether each alternative and each rule has an expansion that terminates.
#[derive(Clone)]
pub struct Finishing {
    pub alternatives: Table<AltId, bool>,
    pub rules: Table<RuleId, bool>,
}

impl Finishing {
    /// Using only the alternatives that `admits`, and no unsupported symbol if `heeds_unsupported`.
    pub fn new(model: &Model, tier: Option<usize>, heeds_unsupported: bool, admits: impl Fn(AltId) -> bool) -> Self {
        Finishing::counted(model, tier, heeds_unsupported, &Settled::default(), admits)
    }

    /// The same, where some computed counts are known. Any other may be 0.
    pub fn counted(
        model: &Model,
        tier: Option<usize>,
        heeds_unsupported: bool,
        counts: &Settled,
        admits: impl Fn(AltId) -> bool,
    ) -> Self {
        Finishing::with_needs(model, |id, needs| {
            let alternative = &model.alternatives[id];
            admits(id)
                && alternative.leaves().iter().all(|leaf| {
                    Finishing::needs_counted(model, tier, heeds_unsupported, counts, alternative, leaf.item, needs)
                })
        })
    }

    /// `needs_of` lists the rules that an alternative depends on, or returns false if it can never finish.
    pub(super) fn with_needs(model: &Model, needs_of: impl Fn(AltId, &mut Vec<RuleId>) -> bool) -> Self {
        let mut finishing =
            Finishing { alternatives: model.alternatives.map(|_| false), rules: model.rules.map(|_| false) };
        let mut waiting_on = model.alternatives.map(|_| 0);
        let (mut waits, mut ready, mut needs) = (Vec::new(), Vec::new(), Vec::new());
        for (id, alternative) in model.alternatives.entries() {
            needs.clear();
            if needs_of(id, &mut needs) {
                waiting_on[id] = needs.len() as u32;
                ready.extend(needs.is_empty().then_some((id, alternative.rule)));
                waits.extend(needs.iter().map(|needed| (needed.index(), (id, alternative.rule))));
            }
        }
        let waiters = Successors::new(model.rules.len(), &waits);
        while let Some((id, rule)) = ready.pop() {
            finishing.alternatives[id] = true;
            if std::mem::replace(&mut finishing.rules[rule], true) {
                continue;
            }
            for &(waiter, owner) in waiters.of(rule.index()) {
                waiting_on[waiter] -= 1;
                ready.extend((waiting_on[waiter] == 0).then_some((waiter, owner)));
            }
        }
        finishing
    }

    /// Adds the rules that one leaf of `alternative` depends on. Returns false if the leaf can never finish.
    pub fn needs(
        model: &Model,
        tier: Option<usize>,
        heeds_unsupported: bool,
        alternative: &Alternative,
        item: &Item,
        needs: &mut Vec<RuleId>,
    ) -> bool {
        Finishing::needs_counted(model, tier, heeds_unsupported, &Settled::default(), alternative, item, needs)
    }

    pub(super) fn needs_counted(
        model: &Model,
        tier: Option<usize>,
        heeds_unsupported: bool,
        counts: &Settled,
        alternative: &Alternative,
        item: &Item,
        needs: &mut Vec<RuleId>,
    ) -> bool {
        let fewest = fewest_uses(model, tier, counts, alternative.rule, item);
        needs.extend(item.callee().filter(|_| fewest != Some(0)));
        match &item.kind {
            ItemKind::Part { kind, fixed } => {
                needs.extend(model.kinds[*kind].draws(fixed));
                !heeds_unsupported || model.kinds[*kind].unsupported.is_none()
            }
            ItemKind::Join(join) => !heeds_unsupported || model.joins[*join].unsupported.is_none(),
            _ => fewest.is_some(),
        }
    }
}
