//! The contexts that a pack declares, for the lints whose verdict depends on one.

use super::guards;
use crate::model::{InputId, Model};
use crate::tables::Setting;
use rulesmith_syntax::wording::{counted, joined};

/// The place of each tier, or the one `None` of a pack with no budget.
pub(super) fn tiers(model: &Model) -> Vec<Option<usize>> {
    model.budget.as_ref().map_or(vec![None], |budget| (0..budget.tiers.len()).map(Some).collect())
}

/// No culture, each phase of each culture, and each tier that none of those falls into; then all
/// of these again with each value of an input that opens or shuts other guards.
///
/// Each costs a pass over the pack, so a very large pack gets only the first of them.
pub(super) fn declared(model: &Model) -> impl Iterator<Item = Setting> {
    const WORK: usize = 400_000;
    let size = model.alternatives.len() + model.tags.len() + model.attributes.len() + model.inputs.len();
    let most = (WORK / (size + 1)).max(12);

    let phases = model.cultures.entries().flat_map(|(id, culture)| {
        let count = culture.phases.len();
        (0..count.max(1)).map(move |phase| Setting::of(model, Some(id), (count > 0).then_some(phase)))
    });
    let mut bases: Vec<Setting> = std::iter::once(Setting::of(model, None, None)).chain(phases).take(most).collect();
    if let Some(budget) = &model.budget {
        for from in budget.tiers.iter().take(most).map(|tier| tier.from) {
            let mut setting = Setting { tier: Some(budget.tier_for(from)), ..bases[0].clone() };
            setting.attributes[budget.attribute] = from;
            if bases.iter().all(|base| base.tier != setting.tier) {
                bases.push(setting);
            }
        }
    }
    let with_inputs = move |changes: Vec<(InputId, f64)>| {
        bases.clone().into_iter().map(move |mut setting| {
            changes.iter().for_each(|&(input, value)| setting.inputs[input] = value);
            setting
        })
    };
    input_changes(model, most).into_iter().flat_map(with_inputs).take(2 * most)
}

/// With no culture, each input at each end of its range, where values and facts are likeliest to fail.
pub(super) fn extremes(model: &Model) -> impl Iterator<Item = Setting> {
    let ends = model.inputs.entries().flat_map(|(id, input)| [(id, input.low), (id, input.high)]);
    ends.filter(|&(id, end)| end != model.inputs[id].default).take(100).map(|(id, end)| {
        let mut setting = Setting::of(model, None, None);
        setting.inputs[id] = end;
        setting
    })
}

/// No change, then those that each leave a new set of guards open.
fn input_changes(model: &Model, most: usize) -> Vec<Vec<(InputId, f64)>> {
    let conditions = model.alternatives.iter().filter_map(|alternative| alternative.guard.as_ref());
    let conditions: Vec<_> =
        conditions.filter(|guard| guard.variables.is_empty()).map(|guard| &guard.condition).collect();
    let mut numbers = model.inputs.map(|_| None::<Vec<f64>>);
    for condition in &conditions {
        for input in guards::inputs_of(condition) {
            numbers[input].get_or_insert_default().extend(guards::numbers_in(condition).take(64));
        }
    }
    let read = || numbers.entries().filter_map(|(id, numbers)| Some((id, &model.inputs[id], numbers.as_ref()?)));
    let singly = read().flat_map(|(id, input, numbers)| {
        guards::telling_values(input, numbers).into_iter().map(move |value| vec![(id, value)])
    });
    let all_low = read().map(|(id, input, _)| (id, input.low)).collect();
    let all_high = read().map(|(id, input, _)| (id, input.high)).collect();

    let mut seen = rustc_hash::FxHashSet::default();
    let is_new = |changes: &Vec<(InputId, f64)>| {
        let mut inputs = model.inputs.map(|input| input.default);
        changes.iter().for_each(|&(input, value)| inputs[input] = value);
        seen.insert(conditions.iter().map(|condition| guards::may_hold(model, condition, &inputs)).collect::<Vec<_>>())
    };
    std::iter::once(Vec::new()).chain(singly.take(4 * most)).chain([all_low, all_high]).filter(is_new).collect()
}

/// As in "this happens…": " in `culture.phase` (tier `simple`)". Empty if the pack has just one context.
pub(super) fn phrase(model: &Model, setting: &Setting) -> String {
    let inputs = model.inputs.iter().zip(setting.inputs.iter()).filter(|(input, value)| input.default != **value);
    let mut details: Vec<String> = inputs.take(6).map(|(input, value)| format!("`{}` = {value}", input.name)).collect();
    let mut phrase = match setting.culture {
        Some(_) => format!(" in `{}`", setting.title(model)),
        None if model.cultures.is_empty() => String::new(),
        None => " with no culture".to_owned(),
    };
    if let Some(tier) = model.tier(setting.tier) {
        phrase += &format!(" (tier `{}`)", tier.name);
    }
    if details.is_empty() && phrase.is_empty() && !model.inputs.is_empty() {
        details.push("inputs are at their defaults".to_owned());
    }
    if !details.is_empty() {
        phrase += &format!(" when {}", joined(&details, "and"));
    }
    phrase
}

/// What follows a [`phrase`] that stands for the worst of `count` contexts.
pub(super) fn and_others(count: usize) -> String {
    if count < 2 { String::new() } else { format!(", and in {}", counted(count - 1, "other context")) }
}
