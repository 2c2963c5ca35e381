//! `empty-budget`: a budget that limits nothing.

use crate::Compilation;
use rulesmith_base::diagnostic::Diagnostic;
use rulesmith_syntax::syntax::ast::{DeclarationKind, Tier};

pub(super) fn check(compilation: &Compilation) -> impl Iterator<Item = Diagnostic> {
    let is_empty =
        |tier: &Tier| tier.policies.is_empty() && tier.patterns.is_none() && tier.copies.is_empty() && !tier.distinct;
    compilation.trees.iter().flat_map(|tree| &tree.declarations).filter_map(move |declaration| {
        let DeclarationKind::Budget { attribute, tiers } = &declaration.kind else { return None };
        let label = if tiers.is_empty() { "it has no tiers" } else { "none of its tiers states anything" };
        tiers.iter().all(is_empty).then(|| {
            Diagnostic::warning("empty-budget", "this budget limits nothing").at(attribute.span, label).with_help(
                "give it a tier with a `repeat`, `patterns`, `copies` or `distinct`, as in `tier simple from 0 { copies 4 }`, or remove it",
            )
        })
    })
}
