//! Matches the rules and alternatives of one pack with those of another version of it.

use super::{name_of, rules_in};
use rulesmith_base::random::Address;
use rulesmith_model::{AltId, Model, Role, RuleId, Table};
use rulesmith_runtime::tables::Setting;
use rustc_hash::FxHashMap;
use std::borrow::Cow;

/// An alternative together with the identical ones in its rule.
#[derive(Clone, Copy)]
pub(super) struct Twins {
    pub id: AltId,
    pub address: Address,
    pub chance: f64,
}

/// Shows `visit` each rule, or pair of brackets, that both packs have, with its alternatives paired up.
pub(super) fn each_shared_rule(
    sides @ [(old, _), (new, _)]: [(&Model, &Table<AltId, f64>); 2],
    settings: [&Setting; 2],
    mut visit: impl FnMut([RuleId; 2], Vec<[Option<Twins>; 2]>),
) {
    // A rule may share its name with a table, and with its translation.
    fn name(model: &Model, rule: RuleId) -> Option<(Cow<'_, str>, bool, bool)> {
        Some((name_of(model, rule)?, model.rules[rule].role == Role::Declared, model.rules[rule].is_translated()))
    }
    let (in_old, in_new) = (rules_in(old, settings[0]), rules_in(new, settings[1]));
    let named = old.rules.ids().filter(|&rule| in_old[rule]).filter_map(|rule| Some((name(old, rule)?, rule)));
    let (named, later): (FxHashMap<_, RuleId>, _) =
        (named.collect(), new.rules.ids().rev().filter(|&rule| in_new[rule]));
    let mut pending: Vec<[RuleId; 2]> = later.filter_map(|rule| Some([*named.get(&name(new, rule)?)?, rule])).collect();
    while let Some(rules) = pending.pop() {
        let [before, after] = [0, 1].map(|side| twins(sides[side], rules[side]));
        let pairs = matched(before, after);
        for (was, is) in pairs.iter().filter_map(|&[was, is]| was.zip(is)) {
            pending.extend(brackets(old, was.id).zip(brackets(new, is.id)).map(<[RuleId; 2]>::from));
        }
        visit(rules, pairs);
    }
}

fn twins((model, chances): (&Model, &Table<AltId, f64>), rule: RuleId) -> Vec<Twins> {
    let one = |id: AltId| Twins { id, address: model.alternatives[id].hash, chance: chances[id] };
    let mut all: Vec<Twins> = model.rules[rule].alts().map(one).collect();
    all.sort_by_key(|one| one.address);
    let together = |twins: &[Twins]| Twins { chance: twins.iter().map(|twin| twin.chance).sum(), ..twins[0] };
    all.chunk_by(|a, b| a.address == b.address).map(together).collect()
}

/// Pairs those that are the same; then those that differ only in the weights inside their
/// brackets; then those that differ only inside their brackets. Both lists are sorted by address.
fn matched(mut before: Vec<Twins>, mut after: Vec<Twins>) -> Vec<[Option<Twins>; 2]> {
    let mut pairs = Vec::new();
    for words in (1..=3).rev() {
        let mut candidates = std::mem::take(&mut before).into_iter().peekable();
        after.retain(|is| {
            before.extend(std::iter::from_fn(|| candidates.next_if(|was| was.address[..words] < is.address[..words])));
            let was = candidates.next_if(|was| was.address[..words] == is.address[..words]);
            pairs.extend(was.map(|was| [Some(was), Some(*is)]));
            was.is_none()
        });
        before.extend(candidates);
    }
    pairs.extend(after.into_iter().map(|is| [None, Some(is)]));
    pairs.extend(before.into_iter().map(|was| [Some(was), None]));
    pairs.sort_by_key(|[was, is]| (is.map(|is| is.id), was.map(|was| was.id)));
    pairs
}

/// The unnamed rules that an alternative expands, in order.
fn brackets(model: &Model, alternative: AltId) -> impl Iterator<Item = RuleId> {
    let callees = model.alternatives[alternative].leaves().into_iter().filter_map(|leaf| leaf.item.callee());
    callees.filter(|&rule| matches!(model.rules[rule].role, Role::Inline(_)))
}
