//! Lists the contexts in which to run the lints whose result depends on the context.

use super::grammar::Grammar;
use super::guards;
use super::mixes::{Changes, mixes};
use rulesmith_base::wording::{counted, joined};
use rulesmith_model::expr::{Expr, Val};
use rulesmith_model::{InputId, Inputs, Model};
use rulesmith_runtime::tables::Setting;
use std::collections::BTreeMap;

/// The place of each tier, or the one `None` of a pack with no budget.
pub(super) fn tiers(model: &Model) -> Vec<Option<usize>> {
    model.budget.as_ref().map_or(vec![None], |budget| (0..budget.tiers.len()).map(Some).collect())
}

/// No culture, each phase of each culture, and each tier that none of those falls into; then all
/// of these again with each value of an input that opens or shuts other guards, or moves a weight or a count.
///
/// Each costs a pass over the pack, so a very large pack gets only the first of them.
pub(super) fn declared(model: &Model) -> impl Iterator<Item = Setting> + use<> {
    with_each(bases(model), Openings::new(model).singly()).take(2 * most(model))
}

/// Each tier with inputs changed together, wherever that opens guards as no [`declared`] context does.
pub(super) fn mixed(grammar: &Grammar) -> impl Iterator<Item = Setting> + use<> {
    let (model, mut openings) = (grammar.model, Openings::new(grammar.model));
    let tries = WORK / (openings.conditions.len() + openings.amounts.len() + model.inputs.len() + 1);
    let mut mixes = mixes(grammar, &openings.conditions, &openings.amounts).take(tries).peekable();
    let mut bases = mixes.peek().map(|_| bases(model)).unwrap_or_default();
    bases.sort_by_key(|base| base.tier);
    bases.dedup_by_key(|base| base.tier);
    if !bases.is_empty() {
        openings.singly();
    }
    with_each(bases, mixes.filter(|mix| openings.is_new(mix)).take(most(model)).collect()).take(most(model))
}

const WORK: usize = 400_000;

fn most(model: &Model) -> usize {
    (WORK / cost(model)).max(12)
}

/// The cost of one pass over the pack in one context.
pub(super) fn cost(model: &Model) -> usize {
    model.alternatives.len() + model.tags.len() + model.attributes.len() + model.inputs.len() + 1
}

fn bases(model: &Model) -> Vec<Setting> {
    let most = most(model);
    let mut bases = vec![Setting::of(model, None, None)];
    for (id, culture) in model.cultures.entries() {
        match most.saturating_sub(bases.len()) {
            0 => break,
            _ if culture.phases.is_empty() => bases.push(Setting::of(model, Some(id), None)),
            room => bases.extend(Setting::of_phases(model, id, room)),
        }
    }
    if let Some(budget) = &model.budget {
        for from in budget.tiers.iter().take(most).map(|tier| tier.from) {
            let mut setting = Setting { tier: Some(budget.tier_for(from)), ..bases[0].clone() };
            setting.attributes[budget.attribute] = from;
            if bases.iter().all(|base| base.tier != setting.tier) {
                bases.push(setting);
            }
        }
    }
    bases
}

fn with_each(bases: Vec<Setting>, changes: Vec<Changes>) -> impl Iterator<Item = Setting> {
    changes.into_iter().flat_map(move |changes| {
        bases.clone().into_iter().map(move |mut setting| {
            changes.iter().for_each(|&(input, value)| setting.inputs[input] = value);
            setting
        })
    })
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

/// The combinations of open guards, computed weights and counts seen so far, so that equivalent inputs are skipped.
struct Openings<'a> {
    model: &'a Model,
    conditions: Vec<&'a Expr>,
    amounts: Vec<&'a Expr>,
    seen: rustc_hash::FxHashSet<(Vec<bool>, Vec<Option<Val>>)>,
}

impl<'a> Openings<'a> {
    fn new(model: &'a Model) -> Self {
        let (conditions, amounts) = (guards::settled_conditions(model), guards::settled_amounts(model));
        Openings { model, conditions, amounts, seen: Default::default() }
    }

    fn is_new(&mut self, changes: &Changes) -> bool {
        let mut inputs = Inputs::defaults(self.model);
        changes.iter().for_each(|&(input, value)| inputs[input] = value);
        let open = self.conditions.iter().map(|condition| guards::may_hold(self.model, condition, &inputs));
        let amounts = self.amounts.iter().map(|amount| guards::value_with(self.model, amount, &inputs));
        self.seen.insert((open.collect(), amounts.collect()))
    }

    /// The defaults; then changes to one input, or to all in one direction, that each give a new combination.
    fn singly(&mut self) -> Vec<Changes> {
        let model = self.model;
        let mut numbers = model.inputs.map(|_| None::<Vec<f64>>);
        for condition in &self.conditions {
            for input in guards::inputs_of(condition) {
                numbers[input].get_or_insert_default().extend(guards::numbers_in(condition).take(64));
            }
        }
        let read = || numbers.entries().filter_map(|(id, numbers)| Some((id, &model.inputs[id], numbers.as_ref()?)));
        let singly = read().flat_map(|(id, input, numbers)| {
            guards::boundary_values(input, numbers).into_iter().map(move |value| vec![(id, value)])
        });
        let all_low = read().map(|(id, input, _)| (id, input.low)).collect();
        let all_high = read().map(|(id, input, _)| (id, input.high)).collect();
        let mut readers: BTreeMap<InputId, Vec<&Expr>> = BTreeMap::new();
        for &amount in &self.amounts {
            guards::inputs_of(amount).into_iter().for_each(|input| readers.entry(input).or_default().push(amount));
        }
        let spread: Vec<(InputId, Vec<f64>)> =
            readers.iter().map(|(&id, amounts)| (id, guards::spread_values(model, id, amounts))).collect();
        let [ends, between] = [0..2, 2..usize::MAX].map(|places| {
            let each = spread.iter().flat_map(move |(id, values)| {
                values.iter().take(places.end).skip(places.start).map(|&value| vec![(*id, value)])
            });
            each.take(most(model))
        });
        let changes = std::iter::once(Vec::new())
            .chain(ends)
            .chain(singly.take(4 * most(model)))
            .chain([all_low, all_high])
            .chain(between);
        changes.filter(|changes| self.is_new(changes)).collect()
    }
}

/// As in "this happens…": " in `culture.phase` (tier `simple`)". Empty if the pack has just one context.
pub(super) fn phrase(model: &Model, setting: &Setting) -> String {
    // When another input is changed, one at its default may be part of the cause, so it is named too.
    let inputs =
        || model.inputs.entries().map(|(id, input)| (input, (setting.inputs[id], setting.inputs.shown(model, id))));
    let names_all = model.inputs.len() <= 3 && inputs().any(|(input, value)| input.default != value.0);
    let inputs = inputs().filter(|(input, value)| names_all || input.default != value.0);
    let mut details: Vec<String> =
        inputs.take(12).map(|(input, (_, value))| format!("`{}` = {value}", input.name)).collect();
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
