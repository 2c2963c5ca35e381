//! `phase-omits-budget`: a phase leaves the budget's attribute at 0 by saying nothing.

use rulesmith_base::diagnostic::Diagnostic;
use rulesmith_base::source::Span;
use rulesmith_model::{Leanings, Model};

pub(super) fn check(model: &Model) -> Vec<Diagnostic> {
    let Some(budget) = &model.budget else { return Vec::new() };
    let (attribute, tier) = (&model.attributes[budget.attribute].name, &budget.tiers[budget.tier_for(0.0)].name);
    let sets_it = |leanings: &Leanings| leanings.attributes.iter().any(|&(set, _)| set == budget.attribute);
    let report = |what: String, span: Span| {
        let message = format!("{what} doesn't set `{attribute}`, so it falls into the tier `{tier}`");
        Diagnostic::warning("phase-omits-budget", message)
            .at(span, "counts as 0 here")
            .at(budget.span, "the budget reads it")
            .with_help(format!("add `{attribute} = 0` if that is meant, or a higher number for a later tier"))
    };
    let mut found = Vec::new();
    for culture in model.cultures.iter().filter(|culture| !sets_it(&culture.leanings)) {
        if culture.phases.is_empty() {
            found.push(report(format!("the culture `{}`", culture.name), culture.span));
        }
        // A phase that extends another inherits the value, or is fixed by fixing that one.
        let silent = culture.phases.iter().filter(|phase| phase.extends.is_none() && !sets_it(&phase.leanings));
        found.extend(silent.map(|phase| report(format!("the phase `{}.{}`", culture.name, phase.name), phase.span)));
    }
    found
}
