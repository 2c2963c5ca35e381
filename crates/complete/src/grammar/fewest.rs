//! The fewest symbols that each rule can be drawn with, not counting those under its captures.

use rulesmith_base::graph::Components;
use rulesmith_model::{AltId, Id, ItemKind, RuleId, Table};
use rulesmith_runtime::generate::GeneratorState;
use rulesmith_runtime::tables::fewest_uses;
use std::cmp::Reverse;
use std::collections::BinaryHeap;

pub(super) struct Fewest {
    /// `None` for a rule that can't be drawn.
    pub rules: Table<RuleId, Option<u32>>,
    /// The alternatives that achieve their rule's minimum without recursing for ever.
    pub alternatives: Table<AltId, bool>,
}

/// Symbols, then the height of the expansion.
type Size = (u32, u32);

impl Fewest {
    pub fn new(generator_state: &GeneratorState, recursion: &Components) -> Fewest {
        let (model, tier) = (generator_state.pack.model(), generator_state.setting.tier);
        let (drawable, counts) = (&generator_state.weights.drawable, &generator_state.weights.counts);
        let mut sizes: Table<AltId, Size> = model.alternatives.map(|_| (0, 0));
        let mut needs: Table<AltId, Vec<RuleId>> = model.alternatives.map(|_| Vec::new());
        let mut users: Table<RuleId, Vec<(AltId, u32)>> = model.rules.map(|_| Vec::new());
        let mut ready = BinaryHeap::new();
        for (id, alternative) in model.alternatives.entries().filter(|&(id, _)| drawable.alternatives[id]) {
            for leaf in alternative.leaves().into_iter().filter(|leaf| leaf.slot.is_none()) {
                let times = fewest_uses(model, tier, counts, alternative.rule, leaf.item).unwrap_or(1);
                sizes[id].0 += u32::from(matches!(leaf.item.kind, ItemKind::Part { .. } | ItemKind::Join(_)));
                if let Some(used) = leaf.item.callee().filter(|_| times > 0) {
                    users[used].push((id, times));
                    needs[id].push(used);
                }
            }
            ready.extend(needs[id].is_empty().then_some(Reverse((sizes[id], alternative.rule))));
        }

        let mut waiting_on = needs.map(Vec::len);
        let mut least: Table<RuleId, Option<Size>> = model.rules.map(|_| None);
        while let Some(Reverse((size, rule))) = ready.pop() {
            least[rule].get_or_insert(size);
            for (user, times) in std::mem::take(&mut users[rule]) {
                let (symbols, height) = sizes[user];
                sizes[user] = (symbols.saturating_add(size.0.saturating_mul(times)), height.max(size.1 + 1));
                waiting_on[user] -= 1;
                ready.extend((waiting_on[user] == 0).then_some(Reverse((sizes[user], model.alternatives[user].rule))));
            }
        }

        let rules = least.map(|size| size.map(|(symbols, _)| symbols));
        let alternatives = model.alternatives.entries().map(|(id, alternative)| {
            let rule = alternative.rule;
            let leads_on =
                |&used: &RuleId| recursion.of[used.index()] != recursion.of[rule.index()] || least[used] < least[rule];
            drawable.alternatives[id] && rules[rule] == Some(sizes[id].0) && needs[id].iter().all(leads_on)
        });
        Fewest { alternatives: alternatives.collect(), rules }
    }
}
