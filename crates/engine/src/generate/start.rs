//! `missing-start`: the pack doesn't say where a sample begins.

use crate::model::Model;
use rulesmith_syntax::diagnostic::Diagnostic;
use rulesmith_syntax::diagnostic::DiagnosticExt;

/// The pack loads without a start, since a context may name one.
pub fn missing_start(model: &Model) -> Option<Diagnostic> {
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
