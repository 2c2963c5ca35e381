//! Forms that repeat through a recursion that no policy bounds.

use super::{ANY_COUNT, CODE, Forms, arrange_it, form_of};
use crate::lint::cycle::Cycle;
use crate::lint::grammar::Grammar;
use rulesmith_base::diagnostic::Diagnostic;
use rulesmith_base::graph;
use rulesmith_model::{AltId, Id, Item, ItemKind, KindId, RuleId, Times};

pub(super) fn check(grammar: &Grammar, forms: &Forms) -> Vec<Diagnostic> {
    let model = grammar.model;
    // A `*` or `+` has a policy, or else a report of its own; `never` isn't drawn at all.
    let step = |id: AltId, item: &Item| match item.kind {
        _ if model.alternatives[id].weight.base.is_none() => None,
        ItemKind::Repeat { times, .. } if !matches!(times, Times::Between(_, 1)) => None,
        _ => item.callee().filter(|&callee| forms[callee].is_some()),
    };
    let steps_of = |rule| grammar.leaves_of(rule).filter_map(|(id, leaf)| Some((step(id, leaf.item)?, leaf.item.span)));
    let recursive = model.rules.ids().filter(|&rule| grammar.is_recursive(rule));
    let edges = recursive.flat_map(|rule| steps_of(rule).map(move |(callee, _)| (rule.index(), callee.index())));
    let components = graph::components(model.rules.len(), edges);

    let mut found = Vec::new();
    for (cycle_group, members) in
        components.members.iter().enumerate().filter(|&(cycle_group, _)| components.cyclic[cycle_group])
    {
        let is_inside = |rule: RuleId| components.of[rule.index()] == cycle_group;
        // A recursion repeats a form only if some item beside the recursive one yields it.
        let repeated_form = |id: AltId| -> Option<KindId> {
            let items = || grammar.leaves[id].iter().map(|leaf| leaf.item);
            let way_round = items().find(|item| step(id, item).is_some_and(is_inside))?;
            let is_copied = matches!(way_round.kind, ItemKind::Arrange { .. });
            let mut beside = items().filter(|item| is_copied || !std::ptr::eq(*item, way_round));
            beside.find_map(|item| form_of(model, item).or_else(|| forms[item.callee()?]))
        };
        let alternatives = members.iter().flat_map(|&member| model.rules[RuleId::new(member)].alts());
        let repeating = alternatives.filter_map(|id| Some((&model.alternatives[id], repeated_form(id)?)));
        let Some((alternative, form)) = repeating.min_by_key(|(alternative, _)| alternative.span) else { continue };

        let rule = model.owner(alternative.rule);
        let cycle = Cycle::through(rule, |rule| steps_of(rule).filter(|&(callee, _)| is_inside(callee)));
        let (name, title) = (&model.kinds[form].name, model.rule_title(rule));
        let message =
            format!("the form `<{name}>` repeats through a recursion that no policy bounds: {}", cycle.title(model));
        let help = format!(
            "instead of recursing, {}; or recurse through `*`, as in `[{title}]*`, under `repeat {title} {{ count = 0..2; depth = 3 }}`",
            arrange_it(model, &format!("<{name}>+"), ANY_COUNT)
        );
        found.push(cycle.label(model, Diagnostic::error(CODE, message)).with_help(help));
    }
    found
}
