//! `unmatched-factor`: a `*=` that finds nothing to multiply.

use rulesmith_base::diagnostic::Diagnostic;
use rulesmith_model::Model;

pub(super) fn check(model: &Model) -> impl Iterator<Item = Diagnostic> {
    model.unmatched_factors.iter().map(|&(rule, span)| {
        let title = model.rule_title(rule);
        Diagnostic::warning("unmatched-factor", format!("this `*=` matches nothing in `{title}`"))
            .at(span, "has no effect")
            .with_help("write the key, or else the items, just as they stand there; if another file has removed it, all is well")
    })
}
