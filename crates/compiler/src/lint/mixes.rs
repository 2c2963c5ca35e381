//! Chooses combinations (*mixes*) of input values to test together.
//!
//! There are too many to try all, so the inputs that one rule reads are combined first, and then those read anywhere
//! beneath one rule, smallest sets first.

use super::grammar::Grammar;
use super::guards;
use rulesmith_model::expr::Expr;
use rulesmith_model::{InputId, Inputs, ItemKind, Model, RuleId, Table};
use rustc_hash::FxHashSet;
use std::collections::BTreeSet;

/// Inputs that differ from their defaults.
pub(super) type Changes = Vec<(InputId, f64)>;

const MOST_TOGETHER: usize = 12;

pub(super) fn mixes(
    grammar: &Grammar,
    conditions: &[&Expr],
    amounts: &[&Expr],
) -> impl Iterator<Item = Changes> + use<> {
    let model = grammar.model;
    let read: Table<RuleId, BTreeSet<InputId>> = model.rules.map(|rule| {
        rule.alts().take_while(|_| model.inputs.len() > 1).flat_map(|id| guards::inputs_read(model, id)).collect()
    });
    // A part's rows and options are picked by rules that no item names.
    let own = |rule: RuleId| -> BTreeSet<InputId> {
        let drawn = grammar.leaves_of(rule).filter_map(|(_, leaf)| match &leaf.item.kind {
            ItemKind::Part { kind, fixed } => Some(model.kinds[*kind].draws(fixed)),
            _ => None,
        });
        drawn.flatten().chain([rule]).flat_map(|rule| &read[rule]).copied().collect()
    };
    let widen = |inputs: &mut BTreeSet<InputId>, more: &BTreeSet<InputId>| {
        inputs.extend(more);
        while inputs.len() > MOST_TOGETHER + 1 {
            inputs.pop_last();
        }
    };
    let mut sets: BTreeSet<BTreeSet<InputId>> = BTreeSet::new();
    if model.inputs.len() > 1 {
        let beneath = grammar.gather(|inputs, rule| widen(inputs, &own(rule)), widen);
        let all = model.rules.ids().map(own).chain(beneath.iter().cloned());
        sets.extend(all.filter(|set| (2..=MOST_TOGETHER).contains(&set.len())));
    }
    let mut readers = model.inputs.map(|_| Vec::new());
    let is_counted: FxHashSet<InputId> = amounts.iter().flat_map(|amount| guards::inputs_of(amount)).collect();
    for &condition in amounts.iter().chain(conditions).take_while(|_| !sets.is_empty()) {
        guards::inputs_of(condition).into_iter().for_each(|input| readers[input].push(condition));
    }
    let mut values = model.inputs.map(|_| None);
    let mut values_of = |input: InputId| {
        (
            input,
            values[input]
                .get_or_insert_with(|| values_to_mix(model, input, &readers[input], is_counted.contains(&input)))
                .clone(),
        )
    };
    let mut sets: Vec<Vec<(InputId, Vec<f64>)>> =
        sets.into_iter().take(1_000).map(|set| set.into_iter().map(&mut values_of).collect()).collect();
    sets.sort_by_key(|set| count(set));
    sets.into_iter().flat_map(|set| (0..count(&set)).map(move |mix| nth(&set, mix).collect()))
}

pub(super) fn count(values: &[(InputId, Vec<f64>)]) -> usize {
    values.iter().fold(1, |mixes: usize, (_, values)| mixes.saturating_mul(values.len()))
}

pub(super) fn nth(values: &[(InputId, Vec<f64>)], mut mix: usize) -> impl Iterator<Item = (InputId, f64)> {
    values.iter().map(move |(input, values)| {
        let value = values[mix % values.len()];
        mix /= values.len();
        (*input, value)
    })
}

/// One value for each way in which the comparisons of an input can come out.
fn values_to_mix(model: &Model, id: InputId, conditions: &[&Expr], is_counted: bool) -> Vec<f64> {
    let (input, conditions) = (&model.inputs[id], &conditions[..conditions.len().min(200)]);
    if is_counted || !conditions.iter().all(|condition| guards::is_plain(condition)) {
        let mut values = guards::spread_values(model, id, conditions);
        // Every value of several inputs would leave the later ones untried.
        if is_counted && values.len() > 25 {
            values = values[..2].iter().chain(values[2..].iter().step_by(values.len() / 20)).copied().collect();
        }
        return values;
    }
    let numbers: Vec<f64> = conditions.iter().flat_map(|condition| guards::numbers_in(condition)).take(200).collect();
    let parts = conditions.iter().flat_map(|condition| guards::parts_of(condition));
    let is_own = |part: &&Expr| matches!(part, Expr::Compare(..) | Expr::Input(_)) && guards::inputs_of(part) == [id];
    let tests: Vec<&Expr> = parts.filter(is_own).collect();
    let (mut values, mut seen) = (guards::boundary_values(input, &numbers), FxHashSet::default());
    let mut inputs = Inputs::defaults(model);
    values.insert(0, input.default);
    values.retain(|&value| {
        inputs[id] = value;
        seen.insert(tests.iter().map(|test| guards::may_hold(model, test, &inputs)).collect::<Vec<_>>())
    });
    values
}
