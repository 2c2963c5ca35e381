//! Checks on a resolved pack.

use crate::model::Model;
use crate::pack::Compilation;
use crate::{Diagnostic, Pack};

/// The laws that a pack must keep to load. The model may have holes where resolving failed.
pub(crate) fn errors(_compilation: &Compilation) -> Vec<Diagnostic> {
    Vec::new()
}

/// What `check` adds for a pack that loaded.
pub(crate) fn advice(pack: &Pack) -> Vec<Diagnostic> {
    missing_start(pack.model()).into_iter().collect()
}

/// What `check` finds by drawing samples.
pub(crate) fn trials(_pack: &Pack, _texts: &[(String, String)]) -> Vec<Diagnostic> {
    Vec::new()
}

/// The pack loads without a start, since a context may name one.
pub(crate) fn missing_start(model: &Model) -> Option<Diagnostic> {
    if model.start.is_some() {
        return None;
    }
    let roots = model.roots();
    let Some(example) =
        roots.first().map(|&rule| &model.rules[rule]).or(model.rules.iter().find(|rule| !rule.name.is_empty()))
    else {
        let report = Diagnostic::error("missing-start", "the pack has no rules");
        return Some(report.with_help("write one, such as `<greeting> ::= \"hello\" | \"well met\"`"));
    };
    let report = Diagnostic::error("missing-start", "the pack doesn't say which rule to start from")
        .with_help(format!("add a line such as `start <{}>`, or pass `--start {}`", example.name, example.name));
    Some(match roots.as_slice() {
        [] => report.at(example.span, "every rule is used by another"),
        _ => roots
            .iter()
            .take(5)
            .fold(report, |report, &rule| report.at(model.rules[rule].span, "no other rule uses this")),
    })
}
