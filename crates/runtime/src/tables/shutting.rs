//! Finds what may fail only once a sample reaches it, so that only those rules pay for checkpoints.

use super::{Finishing, Setting, Spending, Weights};
use rulesmith_model::{AltId, Id, ItemKind, Model, Rule, RuleId, Target, Times};

/// A conservative estimate. Both lists are empty for a pack in which nothing can fail on arrival.
#[derive(Default)]
pub struct Shutting {
    /// By alternative: whether its items may be shut after it is picked.
    items: Vec<bool>,
    /// By rule: whether it may be left with no alternative that can be finished.
    rules: Vec<bool>,
}

impl Shutting {
    /// Among the rules that are `wanted`, for any inputs that open the same things.
    pub fn new(
        model: &Model,
        setting: &Setting,
        weights: &Weights,
        spending: &Spending,
        wanted: impl Fn(&Rule) -> bool,
    ) -> Shutting {
        Shutting::given(model, setting, weights, spending, |id| {
            let (alternative, rule) = (&model.alternatives[id], &model.rules[model.alternatives[id].rule]);
            let is_judged = || alternative.reads().any(|reads| rule.describes() || reads.varies(model));
            (weights.drawable.alternatives[id] && wanted(rule)).then(|| !is_judged() && spending.marks(id).is_empty())
        })
    }

    /// `is_always_open` says whether an alternative takes part in every pick of its rule, or `None` if in none.
    pub fn given(
        model: &Model,
        setting: &Setting,
        weights: &Weights,
        spending: &Spending,
        is_always_open: impl Fn(AltId) -> Option<bool>,
    ) -> Shutting {
        let is_plain =
            |id: AltId| is_always_open(id).is_none_or(|is| is && !model.rules[model.alternatives[id].rule].describes());
        if model.onces.is_empty() && model.counts.is_empty() && model.alternatives.ids().all(is_plain) {
            return Shutting::default();
        }
        let needs_of = |id: AltId, needs: &mut Vec<RuleId>| {
            let alternative = &model.alternatives[id];
            let describes = model.rules[alternative.rule].describes();
            // In a description, whatever is printed may have no value.
            (!describes || alternative.printed().is_empty())
                && alternative.leaves().iter().all(|leaf| {
                    weights.needs(model, setting, alternative, leaf.item, needs)
                        && match leaf.item.kind {
                            ItemKind::Repeat { body, times: Times::Computed(count) } => {
                                needs.extend(weights.counts[count].is_none().then_some(body));
                                !describes
                            }
                            ItemKind::Arrange { computed, .. } => computed.is_none(),
                            ItemKind::Part { kind, .. } => {
                                needs.extend(model.kinds[kind].text_rules());
                                (0..model.kinds[kind].fields.len())
                                    .all(|it| spending.of(Target::Value(kind, it)).is_empty())
                            }
                            ItemKind::Recall(_) => !describes,
                            ItemKind::Each(_) => false,
                            _ => true,
                        }
                })
        };
        let sure = Finishing::with_needs(model, |id, needs| is_always_open(id) == Some(true) && needs_of(id, needs));
        let mut needs = Vec::new();
        let items = model.alternatives.ids().map(|id| {
            needs.clear();
            is_always_open(id).is_some()
                && !sure.alternatives[id]
                && !(needs_of(id, &mut needs) && needs.iter().all(|&it| sure.rules[it]))
        });
        Shutting { items: items.collect(), rules: sure.rules.iter().map(|is_sure| !is_sure).collect() }
    }

    #[inline]
    pub fn may_shut_items(&self, alternative: AltId) -> bool {
        self.items.get(alternative.index()).is_some_and(|&may| may)
    }

    pub fn may_shut(&self, rule: RuleId) -> bool {
        self.rules.get(rule.index()).is_some_and(|&may| may)
    }
}
