//! The `missing-start` error, and guesses at the rule that the author meant to start from.

use rulesmith_base::diagnostic::Diagnostic;
use rulesmith_base::graph::{Successors, reachable};
use rulesmith_base::order;
use rulesmith_model::{Id, Model, Role, RuleId};
use std::cmp::Reverse;

/// The pack loads without a start, since a context may name one.
pub fn missing_start(model: &Model) -> Option<Diagnostic> {
    if model.start.is_some() {
        return None;
    }
    let roots = likely_starts(model);
    let first_written = || model.rules.iter().filter(|rule| rule.role == Role::Declared).min_by_key(|rule| rule.span);
    let Some(example) = roots.first().map(|&rule| &model.rules[rule]).or_else(first_written) else {
        if let Some(description) = model.descriptions.names.first() {
            let report = Diagnostic::error("missing-start", "the pack has rules that describe, but none that draws");
            let help =
                "a rule that only descriptions reach is no start: add one that draws, or name one with `start <rule>`";
            return Some(report.at(description.span, "there is no sample to describe").with_help(help));
        }
        let report = Diagnostic::error("missing-start", "the pack has no rules");
        return Some(report.with_help("write one, such as `<greeting> ::= \"hello\" | \"well met\"`"));
    };
    let report = Diagnostic::error("missing-start", "the pack doesn't say which rule to start from")
        .with_help(format!("add a line such as `start <{}>`, or pass `--start {}`", example.name, example.name));
    if let Some(other) = &model.described_start {
        let help = format!("add the line `start <{}>` or `start <{}>`", other.name, example.name);
        let report = report.at(other.span, "only descriptions use this, but it could be the start");
        return Some(report.at(example.span, "no other rule uses this").with_help(help));
    }
    Some(match roots.as_slice() {
        [] => report.at(example.span, "every rule is used by another"),
        _ => roots
            .iter()
            .take(5)
            .fold(report, |report, &rule| report.at(model.rules[rule].span, "no other rule uses this")),
    })
}

/// The rules that no other uses. Those that lead to the most rules come first, and then those written first.
pub fn likely_starts(model: &Model) -> Vec<RuleId> {
    const MOST_WEIGHED: usize = 200;
    let edges: Vec<(usize, usize)> = model.calls().map(|(user, callee)| (user.index(), callee.index())).collect();
    let calls = Successors::new(model.rules.len(), &edges);
    let reach = |rule: &RuleId| {
        let reached = reachable(model.rules.len(), [rule.index()], |rule| calls.of(rule).iter().copied());
        Reverse(reached.into_iter().filter(|&is_reached| is_reached).count())
    };
    let mut roots = model.roots();
    order::sort_by_key(&mut roots, |&rule| (calls.of(rule.index()).is_empty(), model.rules[rule].span));
    let mut weighed = Vec::from_iter(roots.iter().take(MOST_WEIGHED).map(|rule| (reach(rule), *rule)));
    order::sort_by_key(&mut weighed, |&(reach, _)| reach);
    roots.splice(..weighed.len(), weighed.into_iter().map(|(_, rule)| rule));
    roots
}
