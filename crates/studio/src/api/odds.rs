//! The odds as tables. Their rows depend on the pack and the filter but never on the context, so
//! that two contexts line up and nothing jumps as a slider moves.

use super::Answer;
use super::caps::{self, cut};
use super::question::Choice;
use crate::Studio;
use rulesmith_engine::internal::analysis::OddsExt;
use rulesmith_engine::internal::analysis::choice_title;
use rulesmith_engine::internal::generate::GeneratorExt;
use rulesmith_engine::internal::model::{Id, Model, RuleId};
use rulesmith_engine::internal::pack::PackExt;
use rulesmith_syntax::wording::nfc;
use serde::Deserialize;
use serde_json::{Value, json};
use std::collections::VecDeque;

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Question {
    context: Choice,
    filter: String,
}

pub(super) fn odds(studio: &Studio, Question { context, filter }: Question) -> Answer {
    let generator = context.generator(studio)?;
    let (odds, model, filter) = (generator.odds(), generator.model(), nfc(filter.trim()).to_lowercase());
    let matches = |text: &str| filter.is_empty() || text.to_lowercase().contains(&filter);

    let (mut rules, distances) = (odds.rules(), distances(model, generator.lowered().start));
    rules.retain(|&rule| model.rules[rule].alts().len() > 1);
    rules.sort_by_key(|rule| distances[rule.index()]);
    let mut tables = rules.into_iter().filter_map(|rule| {
        let title = choice_title(model, generator.pack().sources(), rule);
        let is_named = matches(&title);
        let rows = model.rules[rule].alts().map(|id| (odds.written(id), odds.chances()[id]));
        let mut rows = rows.filter(move |(written, _)| is_named || matches(written)).peekable();
        rows.peek().is_some().then_some((rule, title, rows))
    });
    let shown: Vec<Value> = tables
        .by_ref()
        .take(caps::TABLES)
        .map(|(rule, title, rows)| table(&title, odds.varies(rule), rows, caps::ROWS))
        .collect();
    let expected = odds.expectations().map(|of| (of.name, of.figure.mean)).filter(|(name, _)| matches(name));
    let is_estimated = odds.expectations().any(|of| of.figure.is_estimated);
    Ok(json!({
        "rules": shown,
        "omitted": tables.count(),
        "expected": table("Expected in one attempt", is_estimated, expected, caps::TABLES),
    }))
}

/// An infinite value becomes `null`.
fn table<'a>(title: &str, is_estimated: bool, mut rows: impl Iterator<Item = (&'a str, f64)>, most: usize) -> Value {
    let row = |(label, value)| json!({ "label": cut(label, caps::LINE_CHARACTERS), "value": value });
    let shown: Vec<Value> = rows.by_ref().take(most).map(row).collect();
    json!({ "title": title, "estimated": is_estimated, "rows": shown, "omitted": rows.count() })
}

/// How many rules lie between the start and each rule, so that the choices that shape a sample most come first.
fn distances(model: &Model, start: RuleId) -> Vec<u32> {
    let mut callees = vec![Vec::new(); model.rules.len()];
    model.calls().for_each(|(caller, callee)| callees[caller.index()].push(callee.index()));
    let mut distances = vec![u32::MAX; model.rules.len()];
    let mut queue = VecDeque::from([(start.index(), 0)]);
    while let Some((rule, distance)) = queue.pop_front() {
        if distances[rule] == u32::MAX {
            distances[rule] = distance;
            queue.extend(callees[rule].iter().map(|&callee| (callee, distance + 1)));
        }
    }
    distances
}
