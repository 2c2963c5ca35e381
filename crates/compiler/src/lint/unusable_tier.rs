//! `unusable-tier`: a later tier takes every value that would pick this one.

use rulesmith_base::diagnostic::Diagnostic;
use rulesmith_model::{Model, Tier};

pub(super) fn check(model: &Model) -> Vec<Diagnostic> {
    let mut found = Vec::new();
    let mut lowest_later: Option<&Tier> = None;
    for (place, tier) in model.budget.iter().flat_map(|budget| budget.tiers.iter().enumerate().rev()) {
        match lowest_later.filter(|later| later.from <= tier.from) {
            None => lowest_later = Some(tier),
            // The first tier also has all that is below the others.
            Some(later) if place == 0 && later.from > 0.0 => {}
            Some(later) => found.push(
                Diagnostic::warning("unusable-tier", format!("the tier `{}` is never picked", tier.name))
                    .at(tier.span, format!("from {}", tier.from))
                    .at(later.span, format!("from {}, and later, so it wins", later.from))
                    .with_help(
                        "write the tiers from the lowest `from` to the highest: the last one that is reached is picked",
                    ),
            ),
        }
    }
    found
}
