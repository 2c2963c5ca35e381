//! Which rules the descriptions of a context lead to, and what they pick.

use rulesmith_base::graph;
use rulesmith_model::{AltId, Id, Model, RuleId, Table};
use rulesmith_runtime::generate::Event;
use rulesmith_runtime::tables::{Setting, Weights};
use rulesmith_runtime::{Generator, Sample, Seed};
use rustc_hash::FxHashSet;

/// Sampling stops at whichever of these comes first.
const MOST_ATTEMPTS: u64 = 10_000;
const MOST_WORK: u64 = 2_000_000;

/// A drawing rule counts too, if a description leads to the same text.
pub(super) fn reached(model: &Model, setting: &Setting, weights: &Weights) -> Table<RuleId, bool> {
    let starts = model.descriptions.editions.get(setting.edition).into_iter().flat_map(|edition| &edition.starts);
    let callees = |rule: usize| {
        let open = model.rules[RuleId::new(rule)].alts().filter(|&id| weights.open[id] && weights.weight[id] > 0.0);
        open.flat_map(|id| model.alternatives[id].leaves()).flat_map(|leaf| leaf.item.callees()).map(|it| it.index())
    };
    let is_reached = graph::reachable(model.rules.len(), starts.map(|start| start.index()), callees);
    let spans: FxHashSet<_> =
        model.rules.entries().filter(|(id, _)| is_reached[id.index()]).map(|it| it.1.span).collect();
    let is_shared = |id: RuleId| !model.rules[id].describes() && spans.contains(&model.rules[id].span);
    model.rules.ids().map(|id| is_reached[id.index()] || is_shared(id)).collect()
}

/// How often each alternative, or a twin of it, stands in a finished description. `None` if one goes past a limit.
pub(super) fn picks(generator: &Generator) -> Option<Table<AltId, u64>> {
    let (model, seed) = (generator.model(), Seed::new("odds"));
    let (mut counts, mut sample, mut work) = (model.alternatives.map(|_| 0), Sample::default(), 0);
    for index in 0..MOST_ATTEMPTS {
        let (is_kept, steps) = generator.first_attempt(&seed, index, &mut sample, &mut |_| {})?;
        work += steps;
        for description in (0..model.descriptions.names.len()).filter(|_| is_kept) {
            let mut picks = Vec::new();
            let note = &mut |event| match event {
                Event::Picked { alternative, .. } => picks.push(alternative),
                // The whole translation is thrown away.
                Event::GaveWay { depth: 0, .. } => picks.clear(),
                _ => {}
            };
            let gaps = generator.describe_watched(&sample, description, generator.setting().edition, note).ok()?;
            match gaps.found {
                Ok(_) => picks.into_iter().for_each(|pick| counts[pick] += 1),
                Err(report) if report.code() == "limit-exceeded" => return None,
                Err(_) => {}
            }
            work += gaps.steps;
        }
        if work >= MOST_WORK {
            break;
        }
    }
    Some(counts)
}
