//! `hidden-tag`: a tag has the same name as an input, so `--set` can't reach the tag.

use rulesmith_base::diagnostic::Diagnostic;
use rulesmith_model::Model;
use rustc_hash::FxHashMap;

pub(super) fn check(model: &Model) -> impl Iterator<Item = Diagnostic> {
    let inputs: FxHashMap<_, _> = model.inputs.iter().map(|input| (&input.name, input.span)).collect();
    model.tags.iter().filter_map(move |tag| {
        let (name, input) = (&tag.name, *inputs.get(&tag.name)?);
        let message = format!("`{name}` is both a tag and an input, so `--set {name}` doesn't move the weights that name the tag");
        let report = Diagnostic::warning("hidden-tag", message)
            .at(tag.span, format!("a weight's `{name} +n` reads this"))
            .at(input, "`--set` gives this");
        Some(report.with_help(format!(
            "to let the input move a weight, remove the tag and compute the weight, as in `@ (10 + 80 * {name})`; or rename one of them"
        )))
    })
}
