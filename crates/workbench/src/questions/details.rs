//! One sample in full.

use super::drawn::{Drawn, Subject, failed};
use crate::caps::{self, cut};
use crate::problems::Refusal;
use crate::version::{items, parsed, text};
use serde::Deserialize;
use serde_json::{Map, Value, json};

/// How many lists and records deep a value is shown.
const DEPTH: u32 = 4;

pub(super) struct Details {
    /// The sample's own JSON.
    pub json: String,
    pub shown: Value,
    /// What kept it from being drawn or described.
    pub problems: Vec<Value>,
}

#[derive(Deserialize)]
struct Part {
    id: usize,
    name: String,
    values: Map<String, Value>,
    arrangement: Option<usize>,
    consumer: Option<usize>,
    written: Option<usize>,
}

#[derive(Deserialize)]
struct Join {
    kind: String,
    from: usize,
    to: usize,
}

#[derive(Deserialize)]
struct Arrangement {
    pattern: String,
    count: usize,
}

/// A sample that can't be drawn or described still has its parts.
pub(super) fn details(subject: &Subject, command: &str) -> Result<Details, Refusal> {
    let mut problems = Vec::new();
    let json = subject.draw(items(&subject.version.outline()?["descriptions"])).or_else(|refusal| {
        problems = refusal.0;
        subject.draw(&[])
    })?;
    let drawn: Drawn = parsed(&json)?;
    let card = subject.card(&drawn, caps::FULL_CHARACTERS).unwrap_or_else(|refusal| {
        problems.extend(refusal.0);
        failed(subject.index, "It can't be drawn.")
    });
    let whole = |words: &str| cut(words, caps::FULL_CHARACTERS);
    let shown = json!({
        "card": card,
        "command": command,
        "text": whole(&drawn.text),
        "texts": Vec::from_iter(drawn.texts.iter().map(|(name, own)| (name, whole(text(own))))),
        "omitted": drawn.parts.len().saturating_sub(caps::PARTS),
        "parts": parts(&drawn)?,
        "facts": pairs(&drawn.facts, caps::PARTS, DEPTH),
        "mechanical": pairs(&drawn.mechanical, caps::PARTS, DEPTH),
        "scores": pairs(&drawn.scores, caps::PARTS, DEPTH),
    });
    Ok(Details { json, shown, problems })
}

fn parts(drawn: &Drawn) -> Result<Vec<Value>, Refusal> {
    let mut joins = vec![Vec::new(); drawn.parts.len().min(caps::PARTS)];
    for join in &drawn.joins {
        let Join { kind, from, to } = parsed(join.get())?;
        if let Some(ending) = joins.get_mut(to).filter(|ending| ending.len() < caps::ROWS) {
            ending.push(format!("{kind} to {from}"));
        }
    }
    let part = |(part, joins): (&&serde_json::value::RawValue, Vec<String>)| {
        let Part { id, name, values, arrangement, consumer, written } = parsed(part.get())?;
        let arrangement = arrangement.and_then(|id| drawn.arrangements.get(id));
        let arrangement: Option<Arrangement> = arrangement.map(|json| parsed(json.get())).transpose()?;
        Ok(json!({
            "id": id,
            "name": name,
            "values": pairs(&values, caps::ROWS, DEPTH),
            "consumer": consumer,
            "written": written,
            "arranged": arrangement.map(|Arrangement { pattern, count }| format!("{pattern} ×{count}")),
            "joins": joins,
        }))
    };
    drawn.parts.iter().zip(joins).map(part).collect()
}

fn pairs(values: &Map<String, Value>, most: usize, depth: u32) -> Value {
    values.iter().take(most).map(|(name, value)| json!([name, short(value, depth)])).collect()
}

fn short(value: &Value, depth: u32) -> Value {
    match value {
        Value::String(label) => cut(label, caps::LINE_CHARACTERS).into(),
        Value::Array(_) | Value::Object(_) if depth == 0 => "…".into(),
        Value::Array(list) => {
            let rest = (list.len() > caps::ROWS).then(|| "…".into());
            list.iter().take(caps::ROWS).map(|item| short(item, depth - 1)).chain(rest).collect()
        }
        Value::Object(_) => {
            let values = value["values"].as_object().map(|values| pairs(values, caps::ROWS, depth - 1));
            json!({ "name": value["name"], "values": values })
        }
        other => other.clone(),
    }
}
