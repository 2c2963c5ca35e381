//! The program's odds as tables. Their rows depend on the pack, the start and the filter but never on
//! the rest of the context, so that two contexts line up and nothing jumps as a slider moves.

use super::choice::Choice;
use crate::caps::{self, cut, one_line};
use crate::problems::Answer;
use crate::version::items;
use crate::workbench::Workbench;
use rulesmith_base::wording::nfc;
use rulesmith_editor::{Pick, Picks, Row};
use serde::Deserialize;
use serde_json::{Value, json};
use std::collections::HashMap;

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Question {
    context: Choice,
    filter: String,
    /// Whether the expected counts are wanted, which may take thousands of samples.
    #[serde(default)]
    counts: bool,
}

pub(super) fn odds(bench: &Workbench, Question { context, filter, counts }: Question) -> Answer {
    let version = context.version(bench)?;
    let generator = context.generator(&version)?;
    let (odds, reach) = (Picks::of(&generator), generator.reach());
    let nearness: HashMap<&str, usize> = reach.iter().map(AsRef::as_ref).zip(0..).collect();
    let filter = nfc(filter.trim()).to_lowercase();
    let matches = |text: &str| filter.is_empty() || text.to_lowercase().contains(&filter);

    let mut picks = odds.all();
    // The choices that shape a sample most come first, and those that it never meets come last.
    picks.sort_by_key(|pick| {
        let beyond = if pick.is_described { reach.len() + 1 } else { usize::MAX };
        pick.rule.map_or(reach.len(), |rule| nearness.get(rule).copied().unwrap_or(beyond))
    });
    let mut tables = picks.iter().filter_map(|pick| {
        let is_named = matches(&title(pick));
        let rows: Vec<Row> = odds.rows(pick).filter(|row| is_named || matches(row.written)).collect();
        (!rows.is_empty()).then_some((pick, rows))
    });
    let shown = tables.by_ref().take(caps::TABLES).map(|(pick, rows)| {
        let rows = rows.iter().map(|Row { id, written, chance }| {
            let mut row = row(written, &json!(chance), pick.varies, &Value::Null);
            row["id"] = json!(id);
            row
        });
        let mut table = table(&title(pick), rows, caps::ROWS);
        table["tunable"] = pick.rule.or(pick.detail.as_deref().filter(|_| !pick.is_table)).into();
        table["unreached"] = pick.rule.is_some_and(|rule| !pick.is_described && !nearness.contains_key(rule)).into();
        table
    });
    let shown: Vec<Value> = shown.collect();

    let all = if counts { json!(rulesmith_analysis::odds(&generator)) } else { Value::Null };
    let expected = all["expected"].as_object().into_iter().flatten().filter(|(name, _)| matches(name));
    let expected = expected.map(|(name, mean)| {
        row(name, mean, items(&all["estimated"]).iter().any(|estimated| estimated == name), &all["intervals"][name])
    });
    Ok(json!({
        "rules": shown,
        "omitted": tables.count(),
        "countable": odds.has_counts(),
        "expected": table("Expected in one attempt", expected, caps::TABLES),
    }))
}

pub(super) fn title(pick: &Pick) -> String {
    match (pick.rule, &pick.detail) {
        (Some(rule), Some(brackets)) => format!("<{rule}> {}", one_line(brackets)),
        (Some(rule), None) => format!("<{rule}>"),
        (None, name) => name.clone().unwrap_or_default(),
    }
}

/// An infinite value is `null`.
fn row(label: &str, value: &Value, is_estimated: bool, interval: &Value) -> Value {
    json!({ "label": cut(label, caps::LINE_CHARACTERS), "value": value, "estimated": is_estimated, "interval": interval })
}

fn table(title: &str, mut rows: impl Iterator<Item = Value>, most: usize) -> Value {
    let shown: Vec<Value> = rows.by_ref().take(most).collect();
    json!({ "title": title, "rows": shown, "omitted": rows.count() })
}
