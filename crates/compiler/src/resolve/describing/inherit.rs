//! Pairs a translation with its original, and gives it the odds that it doesn't state itself.

use super::edition::RulesByName;
use super::exclusive::same;
use rulesmith_model::{AltId, Model, Role, RuleId};
use rulesmith_syntax::syntax::ast::Name;
use rustc_hash::FxHashSet;
use std::sync::Arc;

/// `own` are the rules of the pack's own edition.
pub(super) fn inherit(model: &mut Model, edition: &RulesByName, own: &RulesByName) {
    let names = |parameters: &[Name]| parameters.iter().map(|name| name.text.clone()).collect::<Vec<_>>();
    let paired = edition.iter().filter_map(|(name, &(translated, parameters))| {
        let &(original, originals) = own.get(name)?;
        // Guards and computed weights read parameters by their places.
        let reads_alike = names(parameters) == names(originals);
        model.rules[translated].describing?.is_translated.then_some((translated, original, reads_alike))
    });
    let mut pending: Vec<_> = paired.collect();
    let translations = edition.values().map(|&(rule, _)| rule).filter(|&rule| model.rules[rule].is_translated());
    let translations: FxHashSet<RuleId> = translations.collect();
    let uses = model.calls().filter(|&(user, _)| translations.contains(&model.owner(user)));
    let used_by_translations: FxHashSet<RuleId> = uses.map(|(_, used)| used).collect();
    while let Some((translated, original, reads_alike)) = pending.pop() {
        let (rule, has_own_arguments) =
            (&mut model.rules[translated], !reads_alike && used_by_translations.contains(&translated));
        if let Some(describing) = &mut rule.describing {
            (describing.original, describing.falls_back) =
                (Some(original), !has_own_arguments && rule.role == Role::Declared);
        }
        let originals = model.by_address(original);
        for id in model.rules[translated].alts() {
            let keyed = originals.get(&model.alternatives[id].hash).copied();
            if let Some(keyed) = keyed {
                take_odds(model, id, keyed, reads_alike);
            }
            let Some(source) = keyed.or_else(|| by_guard(model, original, id)) else { continue };
            let sources = inline_rules(model, source);
            for (key, inner) in inline_rules(model, id) {
                let source = sources.iter().find(|&&(other, _)| other == key);
                pending.extend(source.map(|&(_, source)| (inner, source, reads_alike)));
            }
        }
    }
}

/// The unnamed rules in an alternative, each with a key that its translation shares.
fn inline_rules(model: &Model, id: AltId) -> Vec<(u64, RuleId)> {
    let leaves = model.alternatives[id].leaves().into_iter();
    let used =
        leaves.flat_map(|leaf| (0..).map(move |place| leaf.item.salt.wrapping_add(place)).zip(leaf.item.callees()));
    used.filter(|&(_, rule)| model.rules[rule].role != Role::Declared).collect()
}

fn take_odds(model: &mut Model, translated: AltId, original: AltId, reads_alike: bool) {
    let (weight, guard) =
        (Arc::clone(&model.alternatives[original].weight), model.alternatives[original].guard.clone());
    let translated = &mut model.alternatives[translated];
    let mut factors = [&translated.weight.factors[..], &weight.factors].concat();
    factors.sort_by(f64::total_cmp);
    if translated.weight.span.is_none() && (reads_alike || weight.computed.is_none()) {
        translated.weight = weight;
    }
    if translated.weight.factors != factors {
        Arc::make_mut(&mut translated.weight).factors = factors;
    }
    if translated.guard.is_none() && reads_alike {
        translated.guard = guard;
    }
}

/// Pairs alternatives by their guards. Where no random choice is involved, a translation needs no key.
fn by_guard(model: &Model, original: RuleId, translated: AltId) -> Option<AltId> {
    let mut all = model.rules[original].alts();
    if all.len() == 1 {
        return all.next();
    }
    let guard = model.alternatives[translated].guard.as_ref()?;
    all.find(|&id| model.alternatives[id].guard.as_ref().is_some_and(|other| same(&guard.condition, &other.condition)))
}
