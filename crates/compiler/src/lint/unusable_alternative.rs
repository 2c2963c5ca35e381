//! `unusable-alternative`: no tier allows an alternative's arrangement, or no input opens its guard.

use super::grammar::Grammar;
use super::{contexts, guards, mixes};
use rulesmith_base::diagnostic::Diagnostic;
use rulesmith_base::wording::{joined, listed};
use rulesmith_model::{Guard, InputKind, Inputs, Item, ItemKind, Model, Role};

const CODE: &str = "unusable-alternative";

pub(super) fn check(grammar: &Grammar) -> Vec<Diagnostic> {
    let model = grammar.model;
    let mut found: Vec<Diagnostic> = grammar.all_leaves().filter_map(|(_, leaf)| no_tier(model, leaf.item)).collect();
    let mut inputs = Inputs::defaults(model);
    // A table's guard that always shuts some rows is a deliberate filter.
    let written =
        model.alternatives.iter().filter(|alternative| !matches!(model.rules[alternative.rule].role, Role::Rows(_)));
    let guards = written.filter_map(|alternative| alternative.guard.as_ref());
    found.extend(guards.filter(|guard| is_always_shut(model, guard, &mut inputs)).map(|guard| shut(model, guard)));
    found
}

fn no_tier(model: &Model, item: &Item) -> Option<Diagnostic> {
    let (ItemKind::Arrange { patterns, count, .. }, Some(budget)) = (&item.kind, &model.budget) else { return None };
    if contexts::tiers(model).into_iter().any(|tier| !model.layouts(patterns.iter().copied(), *count, tier).is_empty())
    {
        return None;
    }
    let names = listed(patterns.iter().map(|&pattern| &model.patterns[pattern].name), "or");
    let report = Diagnostic::warning(CODE, "no tier allows this arrangement, so it is never drawn")
        .at(item.span, "never drawn")
        .at(budget.span, "the tiers are here");
    Some(report.with_help(format!("list {names} among the `patterns` of a tier whose `copies` reach its count")))
}

/// False unless every relevant combination of its inputs was tried. `inputs` is scratch space.
fn is_always_shut(model: &Model, guard: &Guard, inputs: &mut Inputs) -> bool {
    const MOST_MIXES: usize = 2_000;
    let (condition, read) = (&guard.condition, guards::inputs_of(&guard.condition));
    let reads_text = read.iter().any(|&id| matches!(model.inputs[id].kind, InputKind::Text(_)));
    let is_decidable = guards::is_plain(condition) || read.iter().all(|&id| guards::has_few_values(&model.inputs[id]));
    if !guard.is_settled() || reads_text || !is_decidable || read.len() > 8 {
        return false;
    }
    let numbers: Vec<f64> = guards::numbers_in(condition).collect();
    let values: Vec<_> = read.iter().map(|&id| (id, guards::boundary_values(&model.inputs[id], &numbers))).collect();
    mixes::count(&values) <= MOST_MIXES
        && !(0..mixes::count(&values)).any(|mix| {
            mixes::nth(&values, mix).for_each(|(input, value)| inputs[input] = value);
            guards::may_hold(model, condition, inputs)
        })
}

fn shut(model: &Model, guard: &Guard) -> Diagnostic {
    let inputs: Vec<_> = guards::inputs_of(&guard.condition).into_iter().map(|input| &model.inputs[input]).collect();
    let ranges: Vec<String> = inputs
        .iter()
        .filter(|input| matches!(input.kind, InputKind::Number))
        .map(|input| format!("`{}` lies in {}..{}", input.name, input.low, input.high))
        .collect();
    let help = match ranges.as_slice() {
        [] => "write `@ never` for an alternative that isn't to be drawn".to_owned(),
        ranges => format!("change the guard, or widen the range: {}", joined(ranges, "and")),
    };
    Diagnostic::warning(CODE, "no input can open this guard, so its alternative is never drawn")
        .at(guard.span, "always false")
        .with_help(help)
}
