//! `weight-under-floor`: a base so small that the floor replaces it.

use rulesmith_base::diagnostic::Diagnostic;
use rulesmith_model::{Model, Weight};

pub(super) fn check(model: &Model) -> impl Iterator<Item = Diagnostic> {
    model.alternatives.iter().filter_map(|alternative| report(&alternative.weight))
}

fn report(weight: &Weight) -> Option<Diagnostic> {
    let (base, span) = (weight.base.filter(|&base| base < Weight::FLOOR && !weight.is_share)?, weight.span?);
    // `@ 0, metal +1` is how to say "only as far as a culture likes metal".
    if weight.modifiers.iter().any(|&(_, modifier)| modifier > 0.0) {
        return None;
    }
    let floor = Weight::FLOOR;
    let report = Diagnostic::warning("weight-under-floor", format!("a base of {base} is under the floor of {floor}"))
        .at(span, format!("still drawn, with a weight of {floor}"))
        .with_help("did you mean `never`? To make it rarer than the floor allows, raise the other weights instead");
    Some(if base == 0.0 { report.with_fix(span, "@ never") } else { report })
}
