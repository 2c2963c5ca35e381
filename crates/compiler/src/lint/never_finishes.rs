//! `never-finishes`: a rule with no way to stop, or a start that a context shuts.

use super::contexts;
use super::cycle::Cycle;
use super::grammar::Grammar;
use rulesmith_base::diagnostic::{Diagnostic, Severity};
use rulesmith_base::graph;
use rulesmith_base::source::Span;
use rulesmith_model::{AltId, Id, Role, RuleId};
use rulesmith_runtime::generate::unfinishable;
use rulesmith_runtime::tables::{Finishing, Weights};

const CODE: &str = "never-finishes";

/// Reports only the cycles themselves, not the rules that depend on them.
pub(super) fn check(grammar: &Grammar) -> Vec<Diagnostic> {
    let (model, tiers) = (grammar.model, contexts::tiers(grammar.model));
    let mut is_stuck = model.rules.ids().map(|rule| grammar.is_recursive(rule)).collect::<Vec<bool>>();
    for &tier in &tiers {
        if !is_stuck.contains(&true) {
            return Vec::new();
        }
        let finishing = Finishing::new(model, tier, false, |_| true);
        is_stuck.iter_mut().zip(finishing.rules.iter()).for_each(|(stuck, finishes)| *stuck &= !finishes);
    }
    // The stuck rules that an alternative can't do without.
    let needs = |id: AltId| {
        let is_stuck = &is_stuck;
        grammar.leaves[id].iter().filter_map(move |leaf| -> Option<(RuleId, Span)> {
            let mut needed = Vec::new();
            Finishing::needs(
                model,
                model.budget.as_ref().map(|_| 0),
                false,
                &model.alternatives[id],
                leaf.item,
                &mut needed,
            );
            Some((needed.into_iter().find(|rule| is_stuck[rule.index()])?, leaf.item.span))
        })
    };
    let needs_of = |rule: RuleId| model.rules[rule].alts().flat_map(needs);
    let stuck = model.rules.ids().filter(|rule| is_stuck[rule.index()]);
    let edges = stuck.flat_map(|rule| needs_of(rule).map(move |(needed, _)| (rule.index(), needed.index())));
    let components = graph::components(model.rules.len(), edges);

    let mut found = Vec::new();
    for (cycle_group, members) in
        components.members.iter().enumerate().filter(|&(cycle_group, _)| components.cyclic[cycle_group])
    {
        let members = members.iter().map(|&member| RuleId::new(member));
        let is_inside = |&(rule, _): &(RuleId, Span)| components.of[rule.index()] == cycle_group;
        let has_no_way_out =
            members.clone().flat_map(|rule| model.rules[rule].alts()).all(|id| needs(id).any(|need| is_inside(&need)));
        let named = members.filter(|&rule| model.rules[rule].role == Role::Declared);
        if let Some(rule) = named.min_by_key(|&rule| model.rules[rule].span).filter(|_| has_no_way_out) {
            let (cycle, title) =
                (Cycle::through(rule, |rule| needs_of(rule).filter(is_inside)), model.rule_title(rule));
            let message =
                format!("`{title}` can never finish: every alternative leads round again ({})", cycle.title(model));
            let mut report = Diagnostic::error(CODE, message).at(model.rules[rule].span, "no alternative stops");
            if model.rules[rule].describes() {
                // Only descriptions are affected.
                report.set_severity(Severity::Warning);
            }
            let help =
                format!("give `{title}` an alternative that doesn't lead back to it, such as `| ()` or `| \"text\"`");
            found.push(cycle.label(model, report).with_help(help));
        }
    }
    found
}

/// A start that guards, tiers, `never` or unsupported symbols shut. The pack still loads, since a
/// game may never ask for that context.
pub(super) fn in_contexts(grammar: &Grammar) -> Option<Diagnostic> {
    let (model, start) = (grammar.model, grammar.model.start?);
    let (mut first, mut failing, mut tried) = (None, 0, 0);
    for setting in contexts::declared(model).chain(contexts::mixed(grammar)) {
        tried += 1;
        let report = match Weights::new(model, &setting) {
            Ok(weights) if weights.drawable.rules[start] => continue,
            _ if first.is_some() => None,
            Ok(weights) => {
                let message =
                    format!("`{}` can't be finished{}", model.rule_title(start), contexts::phrase(model, &setting));
                Some(unfinishable(model, &setting, &weights, start).with_message(message))
            }
            Err(report) => Some(report),
        };
        first = first.or(report);
        failing += 1;
    }
    let mut report = first?;
    report.append(&contexts::and_others(failing));
    // Inputs can combine in more ways than were tried.
    report.set_severity(if failing == tried && model.inputs.len() < 2 { Severity::Error } else { Severity::Warning });
    Some(report)
}
