//! What guards read, and which values of an input are worth trying against them.

use rulesmith_base::source::Span;
pub(super) use rulesmith_model::expr::parts_of;
use rulesmith_model::expr::{Expr, Heap, Unpacked, Val};
use rulesmith_model::{AltId, Input, InputId, Inputs, ItemKind, Model, Reads, Times};
use rulesmith_runtime::drawn::{Body, Memory};
use rulesmith_runtime::eval::Evaluator;
use rustc_hash::FxHashSet;
use std::sync::Arc;

pub(super) fn inputs_of(expr: &Expr) -> Vec<InputId> {
    let mut inputs: Vec<InputId> =
        parts_of(expr).filter_map(|part| if let Expr::Input(input) = part { Some(*input) } else { None }).collect();
    inputs.sort_unstable();
    inputs.dedup();
    inputs
}

/// The inputs on which it depends whether, and how often, an alternative is drawn.
pub(super) fn inputs_read(model: &Model, alternative: AltId) -> Vec<InputId> {
    let alternative = &model.alternatives[alternative];
    let counts = alternative.leaves().into_iter().filter_map(|leaf| match leaf.item.kind {
        ItemKind::Repeat { times: Times::Computed(count), .. } | ItemKind::Arrange { computed: Some(count), .. } => {
            Some(&model.counts[count].reads)
        }
        _ => None,
    });
    alternative.reads().chain(counts).flat_map(|reads| &reads.inputs).copied().collect()
}

/// The conditions that the context alone decides. One that a table's rows share is listed once.
pub(super) fn settled_conditions(model: &Model) -> Vec<&Expr> {
    let mut seen = FxHashSet::default();
    let guards = model.alternatives.iter().flat_map(|of| &of.guard).filter(|&guard| seen.insert(Arc::as_ptr(guard)));
    guards
        .flat_map(|guard| if guard.is_settled() { std::slice::from_ref(&guard.condition) } else { &guard.settled })
        .collect()
}

/// The weights, shares and counts that are computed from inputs alone.
pub(super) fn settled_amounts(model: &Model) -> Vec<&Expr> {
    let (mut seen, varies) = (FxHashSet::default(), |reads: &Reads| reads.is_settled() && !reads.inputs.is_empty());
    let bases = model.alternatives.iter().flat_map(|of| &of.weight.computed);
    let bases = bases.filter(|&base| varies(&base.reads) && seen.insert(Arc::as_ptr(base))).map(|base| &base.expr);
    bases
        .chain(model.counts.iter().filter(|count| varies(&count.reads)).flat_map(|count| [&count.low, &count.high]))
        .collect()
}

pub(super) fn numbers_in(expr: &Expr) -> impl Iterator<Item = f64> {
    parts_of(expr).filter_map(|part| if let Expr::Const(value) = part { value.as_number() } else { None })
}

/// Like [`boundary_values`], for an input used in arithmetic, where any value may matter. Its bounds come first.
pub(super) fn spread_values(model: &Model, id: InputId, readers: &[&Expr]) -> Vec<f64> {
    const STEPS: u32 = 12;
    let (input, heap) = (&model.inputs[id], Heap::default());
    let along = |step| input.low + (input.high - input.low) * f64::from(step) / f64::from(STEPS);
    let constants = readers
        .iter()
        .flat_map(|reader| parts_of(reader))
        .filter_map(|part| if let Expr::Const(value) = part { Some(*value) } else { None });
    let listed = |value: Val| {
        if value.unpack() == Unpacked::List { heap.items(&model.pool, value).to_vec() } else { vec![value] }
    };
    let numbers: Vec<f64> =
        constants.flat_map(listed).filter_map(Val::as_number).take(200).chain((1..STEPS).map(along)).collect();
    let mut values = boundary_values(input, &numbers);
    values.rotate_right(1);
    values
}

/// Whether it only compares inputs with plain numbers, so that [`boundary_values`] decide it.
pub(super) fn is_plain(expr: &Expr) -> bool {
    let is_number = |expr: &Expr| matches!(expr, Expr::Const(value) if value.as_number().is_some());
    parts_of(expr).all(|part| match part {
        Expr::Compare(_, sides) => sides.iter().any(is_number),
        _ => matches!(part, Expr::Const(_) | Expr::Input(_) | Expr::Not(_) | Expr::All(_) | Expr::Any(_)),
    })
}

/// Whether [`boundary_values`] are all that the input can be.
pub(super) fn has_few_values(input: &Input) -> bool {
    input.whole && input.high - input.low <= 100.0
}

/// Boundary values to test: the input's bounds, each of `numbers` that it can be, and one between every two.
pub(super) fn boundary_values(input: &Input, numbers: &[f64]) -> Vec<f64> {
    if has_few_values(input) {
        return (0..=(input.high - input.low) as u32).map(|step| input.low + f64::from(step)).collect();
    }
    let mut values: Vec<f64> = numbers.iter().copied().chain([input.low, input.high]).collect();
    values.sort_by(f64::total_cmp);
    if input.whole {
        values = values.iter().flat_map(|value| [value.ceil() - 1.0, value.round(), value.floor() + 1.0]).collect();
    } else {
        let between: Vec<f64> = values.windows(2).map(|pair| pair[0].midpoint(pair[1])).collect();
        values.extend(between);
    }
    values.retain(|value| (input.low..=input.high).contains(value));
    values.sort_by(f64::total_cmp);
    values.dedup();
    values
}

/// Whether a guard that reads only inputs lets its alternative through, or has no value.
pub(super) fn may_hold(model: &Model, condition: &Expr, inputs: &Inputs) -> bool {
    value_with(model, condition, inputs).is_none_or(|value| value == Val::TRUE)
}

/// The value of what reads only inputs; `None` if computing it fails.
pub(super) fn value_with(model: &Model, expr: &Expr, inputs: &Inputs) -> Option<Val> {
    let (body, memory, heap) = (&Body::default(), &Memory::default(), &mut Heap::default());
    let mut evaluator = Evaluator::new(model, inputs, body, memory, heap);
    Some(evaluator.value(expr)).filter(|_| evaluator.fault.is_none())
}

/// Every expression that a sample or a claim about it computes, with the place of what holds it.
pub(super) fn expressions(model: &Model) -> impl Iterator<Item = (&Expr, Span)> {
    let guards = model.alternatives.iter().flat_map(|of| &of.guard).map(|guard| (&guard.condition, guard.span));
    let fields = model.kinds.iter().flat_map(|kind| &kind.fields);
    let bases = model.alternatives.iter().flat_map(|of| &of.weight.computed).map(|base| (&base.expr, base.span));
    let counts = model.counts.iter().flat_map(|count| [(&count.low, count.span), (&count.high, count.span)]);
    let printed = model.alternatives.iter().flat_map(|of| of.printed()).map(|value| (&value.expr, value.span));
    let nexts = model.inputs.iter().filter_map(|input| Some((&input.next.as_ref()?.expr, input.span)));
    (guards
        .chain(bases)
        .chain(counts)
        .chain(printed)
        .chain(nexts)
        .chain(fields.filter_map(|field| Some((field.source.expr()?, field.span)))))
    .chain(model.facts.iter().map(|fact| (&fact.value.expr, fact.span)))
    .chain(model.rejects.iter().map(|reject| (&reject.condition.expr, reject.reason.span)))
    .chain(model.readings.iter().map(|reading| (&reading.condition.expr, reading.span)))
    .chain(model.expectations.iter().map(|claim| (&claim.condition.expr, claim.label.span)))
}
