//! The program's odds as tables. Their rows depend on the pack, the start and the filter but never on
//! the rest of the context, so that two contexts line up and nothing jumps as a slider moves.

use super::question::Choice;
use crate::caps::{self, cut, one_line};
use crate::problems::Answer;
use crate::studio::Studio;
use crate::version::{items, text};
use rulesmith_syntax::wording::nfc;
use serde::Deserialize;
use serde_json::{Value, json};
use std::collections::HashMap;

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Question {
    context: Choice,
    filter: String,
}

/// A rule, a pair of brackets in one, or a drawn value.
struct Pick<'a> {
    title: String,
    /// The rule that it is or is in.
    rule: Option<&'a str>,
    alternatives: &'a [Value],
}

pub(super) fn odds(studio: &Studio, Question { context, filter }: Question) -> Answer {
    let version = context.version(studio)?;
    let generator = version.generator(&context.context())?;
    let odds: Value = version.ask(&generator, &json!({ "request": "odds" }))?;
    let reach: Vec<String> = version.ask(&generator, &json!({ "request": "reach" }))?;
    let nearness: HashMap<&str, usize> = reach.iter().map(String::as_str).zip(0..).collect();
    let filter = nfc(filter.trim()).to_lowercase();
    let matches = |text: &str| filter.is_empty() || text.to_lowercase().contains(&filter);

    let mut picks = picks(&odds);
    // The choices that shape a sample most come first, and those that it never meets come last.
    picks.sort_by_key(|pick| pick.rule.map_or(reach.len(), |rule| nearness.get(rule).copied().unwrap_or(usize::MAX)));
    let mut tables = picks.iter().filter_map(|pick| {
        let is_named = matches(&pick.title);
        let rows = pick.alternatives.iter().filter(|one| is_named || matches(text(&one["alternative"])));
        let rows: Vec<&Value> = rows.collect();
        (!rows.is_empty()).then_some((pick, rows))
    });
    let shown = tables.by_ref().take(caps::TABLES).map(|(pick, rows)| {
        let rows =
            rows.iter().map(|one| row(text(&one["alternative"]), &one["chance"], one["varies"] == true, &Value::Null));
        let mut table = table(&pick.title, rows, caps::ROWS);
        table["unreached"] = pick.rule.is_some_and(|rule| !nearness.contains_key(rule)).into();
        table
    });
    let shown: Vec<Value> = shown.collect();
    let expected = members(&odds["expected"]).filter(|(name, _)| matches(name)).map(|(name, mean)| {
        row(name, mean, items(&odds["estimated"]).iter().any(|estimated| estimated == name), &odds["intervals"][name])
    });
    Ok(json!({
        "rules": shown,
        "omitted": tables.count(),
        "expected": table("Expected in one attempt", expected, caps::TABLES),
    }))
}

fn members(object: &Value) -> impl Iterator<Item = (&String, &Value)> {
    object.as_object().into_iter().flatten()
}

fn picks(odds: &Value) -> Vec<Pick<'_>> {
    let rules = members(&odds["rules"]).map(|(name, listed)| Pick {
        title: format!("<{name}>"),
        rule: Some(name),
        alternatives: items(listed),
    });
    let brackets = items(&odds["brackets"]).iter().map(|brackets| Pick {
        title: format!("<{}> {}", text(&brackets["rule"]), one_line(text(&brackets["text"]))),
        rule: brackets["rule"].as_str(),
        alternatives: items(&brackets["alternatives"]),
    });
    let values = members(&odds["values"]).map(|(name, listed)| Pick {
        title: name.clone(),
        rule: None,
        alternatives: items(listed),
    });
    rules.chain(brackets).chain(values).filter(|pick| pick.alternatives.len() > 1).collect()
}

/// An infinite value is `null`.
fn row(label: &str, value: &Value, is_estimated: bool, interval: &Value) -> Value {
    json!({ "label": cut(label, caps::LINE_CHARACTERS), "value": value, "estimated": is_estimated, "interval": interval })
}

fn table(title: &str, mut rows: impl Iterator<Item = Value>, most: usize) -> Value {
    let shown: Vec<Value> = rows.by_ref().take(most).collect();
    json!({ "title": title, "rows": shown, "omitted": rows.count() })
}
