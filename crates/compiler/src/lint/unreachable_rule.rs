//! `unreachable-rule`: nothing leads from the start to a rule.

use super::allow::Allowances;
use super::grammar::Grammar;
use super::unused_declaration::{mentions_in, spans_of};
use crate::Compilation;
use crate::resolve::Namespace;
use rulesmith_base::diagnostic::Diagnostic;
use rulesmith_base::wording::nearest;
use rulesmith_model::{Model, Named, Role, RuleId};
use rulesmith_syntax::syntax::ast::{DeclarationKind, Definer};
use rustc_hash::FxHashSet;

const CODE: &str = "unreachable-rule";

pub(super) fn check(grammar: &Grammar, compilation: &Compilation, allowances: &Allowances) -> Vec<Diagnostic> {
    let model = grammar.model;
    let Some(start) = model.start else { return Vec::new() };
    // A rule that a mod's `-=` leaves unreachable isn't the mod author's to delete.
    let removals =
        spans_of(compilation, |kind| matches!(kind, DeclarationKind::Rule(rule) if rule.definer == Definer::Remove));
    let [removed] = mentions_in(compilation, [removals]);
    let cut_loose: FxHashSet<String> =
        removed.into_iter().filter(|it| it.namespace == Namespace::Rule).map(|it| it.meaning.name).collect();
    let declared = || model.drawing_rules().filter(|(_, rule)| rule.role == Role::Declared);
    // A rule with `# allow` counts as another start, so the rules that it uses are reachable.
    let entrances = declared().filter(|(_, rule)| cut_loose.contains(&rule.name) || allowances.allows(CODE, rule.span));
    let starts: Vec<RuleId> = entrances.map(|(id, _)| id).chain([start]).collect();
    let is_reached = grammar.reachable(&starts, |_, _| true);

    let start = model.rule_title(start);
    let unreached = declared().filter(|&(id, _)| !is_reached[id]);
    unreached
        .map(|(_, rule)| {
            Diagnostic::warning(CODE, format!("nothing leads from the start, `{start}`, to `<{}>`", rule.name))
                .at(rule.span, "never expanded")
                .with_help(format!(
                    "use it in a rule, or remove it; if it is for `--start`, put `# allow {CODE}` above it"
                ))
        })
        .collect()
}

pub(super) fn in_descriptions(model: &Model) -> Vec<Diagnostic> {
    let reached = || {
        let own = model.rules.iter().filter(|rule| rule.describing.is_some_and(|it| it.edition == 0));
        own.filter(|rule| rule.role == Role::Declared).map(|rule| &*rule.name)
    };
    let report = |(place, rule): (usize, &Named)| {
        let help = match nearest(&rule.name, reached().take(if place < 50 { usize::MAX } else { 0 })) {
            Some(near) => format!("did you mean `<{near}>`? If not, use it in a describing rule, or remove it"),
            None => {
                "use it in a describing rule, or remove it; a language leaves the sample's own text as it is".to_owned()
            }
        };
        Diagnostic::warning(CODE, format!("no description leads to `<{}>`", rule.name))
            .at(rule.span, "never expanded")
            .with_help(help)
    };
    model.descriptions.unreached.iter().enumerate().map(report).collect()
}
