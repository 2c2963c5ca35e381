//! `excess-shares`: the fixed shares of a rule come to more than all its picks.

use super::contexts;
use super::grammar::Grammar;
use rulesmith_base::diagnostic::Diagnostic;
use rulesmith_model::{AltId, Rule, RuleId, Target};
use rulesmith_runtime::tables::{Shutting, Spending, Weights};
use std::collections::BTreeMap;

pub(super) fn check(grammar: &Grammar) -> Vec<Diagnostic> {
    let model = grammar.model;
    // Shares that depend on what is drawn may never be open together.
    let shares =
        model.alternatives.entries().filter(|(_, alternative)| alternative.weight.is_share && alternative.is_settled());
    let shares = shares.filter(|(_, alternative)| model.target_of(alternative.rule) == Target::Rule(alternative.rule));
    let shares: Vec<(RuleId, AltId)> = shares.map(|(id, alternative)| (alternative.rule, id)).collect();
    if shares.is_empty() {
        return Vec::new();
    }
    let mut worst: BTreeMap<RuleId, (f64, Diagnostic)> = BTreeMap::new();
    for setting in contexts::declared(model).chain(contexts::mixed(grammar)) {
        let Ok(weights) = Weights::new(model, &setting) else { continue };
        // Descriptions use shares over 100% on purpose, to try an alternative that may fail before another.
        let shutting = Shutting::new(model, &setting, &weights, &Spending::default(), Rule::describes);
        let is_sure = |id: AltId| weights.drawable.alternatives[id] && !shutting.may_shut_items(id);
        for own in shares.chunk_by(|a, b| a.0 == b.0) {
            let (rule, open) = (own[0].0, own.iter().map(|&(_, id)| id).filter(|&id| is_sure(id)));
            let total: f64 = open.clone().map(|id| weights.weight[id]).sum();
            if total <= worst.get(&rule).map_or(100.0, |known| known.0) + 1e-9 {
                continue;
            }
            let shown = |percent: f64| (percent * 1e6).round() / 1e6;
            let (title, context) = (model.rule_title(rule), contexts::phrase(model, &setting));
            let report = Diagnostic::warning("excess-shares", format!("the shares of `{title}` come to {}%{context}", shown(total)))
                .with_help("they are scaled down to fit, and leave nothing for its other alternatives unless one is shut; lower them, write plain weights, or put the others in brackets of their own");
            let report = open.take(6).fold(report, |report, id| {
                let alternative = &model.alternatives[id];
                let span =
                    alternative.weight.span.filter(|_| alternative.option().is_none()).unwrap_or(alternative.span);
                report.at(span, format!("{}%", shown(weights.weight[id])))
            });
            worst.insert(rule, (total, report.at(model.rules[rule].span, "in this choice")));
        }
    }
    worst.into_values().map(|(_, report)| report).collect()
}
