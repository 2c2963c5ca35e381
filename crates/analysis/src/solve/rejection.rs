//! Decides whether an attempt could ever be rejected. When unsure, it answers yes.

use super::network::{Network, Step};
use crate::odds::StaticOdds;
use rulesmith_base::graph;
use rulesmith_model::{Counts, KindId, RuleId};
use rulesmith_runtime::generate::GeneratorState;
use rustc_hash::FxHashMap;

/// For each form, the most that can be left unarranged.
type Loose = FxHashMap<KindId, u32>;

pub(super) fn is_possible(generator_state: &GeneratorState, static_odds: &StaticOdds, network: &Network) -> bool {
    let model = generator_state.pack.model();
    let draws = network.steps.iter().flat_map(|step| match step {
        Step::Part(kind, fixed) => model.kinds[*kind].draws(fixed).chain(model.kinds[*kind].text_rules()).collect(),
        _ => Vec::new(),
    });
    // `unique` alone always has something left to pick.
    let may_run_out = |rule: RuleId| {
        static_odds.varies[rule] && !model.rules[rule].alts().all(|id| model.alternatives[id].is_settled())
    };
    let is_unsure = |node: usize| static_odds.is_unsure[network.nodes[node].rule];
    !model.rejects.is_empty()
        || network.may_ask_for_shut
        || !model.drawing_onces().all(|once| once.refills)
        || network.nodes.iter().map(|node| node.rule).chain(draws).any(may_run_out)
        || network.calls().any(|(_, _, call)| !call.layouts.is_empty() && is_unsure(call.node))
        || (generator_state.tables.has_forms && forms_may_clash(generator_state, network))
}

fn forms_may_clash(generator_state: &GeneratorState, network: &Network) -> bool {
    let (model, tables) = (generator_state.pack.model(), &generator_state.tables);
    let is_group = |node: usize| model.rules[network.nodes[node].rule].is_group;
    let groups: Vec<usize> = (0..network.nodes.len()).filter(|&node| is_group(node)).collect();
    if tables.distinct && !groups.is_empty() {
        return true;
    }
    let (whole, outside_groups) =
        (most_loose(generator_state, network, |_| false), most_loose(generator_state, network, is_group));
    let admitted = Counts::new(tables.layouts.iter().flat_map(|layout| layout.counts.0.clone()).collect());
    let is_safe =
        |&most: &u32| most < 2 || (most <= tables.copies && admitted.within(2, most).len() == u64::from(most - 1));
    !groups.iter().map(|&node| &whole[node]).chain([&outside_groups[0]]).flat_map(Loose::values).all(is_safe)
}

fn most_loose(generator_state: &GeneratorState, network: &Network, is_skipped: impl Fn(usize) -> bool) -> Vec<Loose> {
    let model = generator_state.pack.model();
    let components = graph::components(network.nodes.len(), network.calls().map(|(from, _, call)| (from, call.node)));
    let mut loose = vec![Loose::default(); network.nodes.len()];
    for (component, members) in components.members.iter().enumerate() {
        let (mut most, mut is_recursive) = (Loose::default(), false);
        for (_, steps) in members.iter().filter(|&&node| !is_skipped(node)).flat_map(|&node| network.branches(node)) {
            let mut sum = Loose::default();
            let mut add = |kind, count: u32| {
                let total = sum.entry(kind).or_default();
                *total = total.saturating_add(count);
            };
            for step in steps {
                match step {
                    Step::Part(kind, _) if model.kinds[*kind].is_form => add(*kind, 1),
                    Step::Call(call) if call.layouts.is_empty() => {
                        is_recursive |= components.of[call.node] == component;
                        let times = if call.is_guessed { u32::MAX } else { call.times.max };
                        loose[call.node].iter().for_each(|(&kind, count)| add(kind, count.saturating_mul(times)));
                    }
                    _ => {}
                }
            }
            for (kind, count) in sum {
                most.entry(kind).and_modify(|most| *most = count.max(*most)).or_insert(count);
            }
        }
        if is_recursive {
            most.values_mut().for_each(|count| *count = u32::MAX);
        }
        members.iter().for_each(|&node| loose[node].clone_from(&most));
    }
    loose
}
