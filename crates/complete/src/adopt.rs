//! Implements `adopted by`: a generated symbol takes the written modifiers that no written symbol has a slot for.

use super::grammar::{Row, Shape, Symbol};
use super::hosts::Hosts;
use rulesmith_model::{FieldSource, Model, RuleId, SlotId, Table};

#[derive(Clone, Copy)]
pub(super) struct Orphan {
    pub symbol: Symbol,
    pub position: u32,
}

/// `orphans` are in reverse order of writing. Returns the positions of those that are adopted.
pub(super) fn adopt(model: &Model, hosts: &mut Hosts, symbols: &[Option<Symbol>], orphans: &[Orphan]) -> Vec<u32> {
    if orphans.is_empty() {
        return Vec::new();
    }
    let mut last_with: Table<SlotId, u32> = model.slots.map(|_| 0);
    for (position, symbol) in (0..).zip(symbols) {
        let Some(Symbol::Kind(kind)) = *symbol else { continue };
        for field in &model.kinds[kind].fields {
            if let FieldSource::Slot(slot, _) = field.source {
                last_with[slot] = position;
            }
        }
    }
    let mut rules: Vec<RuleId> = Vec::new();
    for rule in model.slots.iter().filter_map(|slot| slot.adopted_by) {
        rules.extend((!rules.contains(&rule)).then_some(rule));
    }
    let (mut orphans, mut adopted) = (orphans.to_vec(), Vec::new());
    for rule in rules {
        let is_open =
            |slot: SlotId, position| model.slots[slot].adopted_by == Some(rule) && last_with[slot] <= position;
        let taken = adopt_into(hosts, rule, &orphans, is_open).unwrap_or_default();
        orphans.retain(|orphan| taken.binary_search_by(|other| orphan.position.cmp(other)).is_err());
        adopted.extend(taken);
    }
    adopted
}

fn adopt_into(
    hosts: &mut Hosts,
    rule: RuleId,
    orphans: &[Orphan],
    is_open: impl Fn(SlotId, u32) -> bool,
) -> Option<Vec<u32>> {
    let grammar = hosts.grammar;
    let choice = *grammar.adopters.get(&rule)?;
    let Shape::Choice { options, .. } = &grammar.nodes[choice].shape else { return None };
    if hosts.below(Hosts::WHOLE).into_iter().any(|host| grammar.reach(choice).contains(hosts.all[host].term)) {
        return None;
    }
    let (mut most, mut candidates) = (Vec::new(), Vec::new());
    for &row in options {
        let Shape::Row(Row { alternative: Some(alternative), is_never: false, .. }) = grammar.nodes[row].shape else {
            continue;
        };
        for term in grammar.reach(row).terms().filter(|&term| !grammar.terminals[term].slots.is_empty()) {
            let host = hosts.add(term, None, Hosts::WHOLE);
            let takes = |&&Orphan { symbol, position }: &&Orphan| {
                hosts.attach(host, symbol, Some(position), &|slot| is_open(slot, position)).is_ok()
            };
            let taken: Vec<u32> = orphans.iter().filter(takes).map(|orphan| orphan.position).collect();
            // All candidates take the same entries, or the findings would depend on the seed.
            if (taken.len(), &taken) > (most.len(), &most) {
                (most, candidates) = (taken, vec![(alternative, row, host)]);
            } else if taken == most {
                candidates.push((alternative, row, host));
            }
        }
    }
    most.first()?;
    let adopter = hosts.attach(Hosts::WHOLE, Symbol::Adopter(rule), None, &|_| true).ok()?;
    hosts.all[adopter].candidates = candidates;
    Some(most)
}
