//! `unusable-pattern`: no tier can lay anything out in a pattern.

use super::contexts;
use rulesmith_base::diagnostic::Diagnostic;
use rulesmith_model::Model;

pub(super) fn check(model: &Model) -> Vec<Diagnostic> {
    let Some(budget) = &model.budget else { return Vec::new() };
    let tiers = contexts::tiers(model);
    let unusable = model
        .patterns
        .entries()
        .filter(|&(id, _)| tiers.iter().all(|&tier| model.layouts([id], None, tier).is_empty()));
    unusable
        .map(|(id, pattern)| {
            let report =
                Diagnostic::warning("unusable-pattern", format!("no tier can use the pattern `{}`", pattern.name))
                    .at(pattern.span, "never laid out");
            let fewest = pattern.counts.nth(0);
            match budget.tiers.iter().rfind(|tier| tier.patterns.as_ref().is_none_or(|allowed| allowed.contains(&id))) {
                Some(tier) => report
                    .at(tier.span, format!("allows it, but not {fewest} `copies`"))
                    .with_help(format!("raise a tier's `copies` to {fewest}, or let the pattern admit fewer")),
                None => report
                    .at(budget.span, "none of these tiers lists it")
                    .with_help(format!("add `{}` to a tier's `patterns`, or remove it", pattern.name)),
            }
        })
        .collect()
}
