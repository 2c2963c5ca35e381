//! One sample in full.

use super::subject::{Subject, failed};
use crate::caps::{self, cut};
use crate::problems::Refusal;
use rulesmith_runtime::{Part, Sample};
use serde::Serialize;
use serde_json::{Value, json};

/// How many lists and records deep a value is shown.
const DEPTH: u32 = 4;

pub(super) struct Details {
    pub shown: Value,
    /// What kept it from being drawn or described.
    pub problems: Vec<Value>,
}

/// A sample that has no picture or can't be described still has its parts.
pub(super) fn details(subject: &Subject, mut sample: Sample, command: &str) -> Details {
    let (names, mut problems) = (&subject.version.outline().descriptions, Vec::new());
    if let Err(error) = names.iter().try_for_each(|name| sample.add_description(&subject.generator, name)) {
        sample.descriptions.clear();
        problems = Refusal::from(error).0;
    }
    let card = subject.card(&sample, caps::FULL_CHARACTERS).unwrap_or_else(|refusal| {
        problems.extend(refusal.0);
        failed(subject.index, "It can't be drawn.")
    });
    let whole = |words: &str| cut(words, caps::FULL_CHARACTERS);
    let scores = sample.scores().map(|(class, score)| (class, rulesmith_runtime::Value::Number(score)));
    let shown = json!({
        "card": card,
        "command": command,
        "text": whole(sample.text()),
        "texts": Vec::from_iter(sample.descriptions().map(|(name, own)| (name, whole(own)))),
        "omitted": sample.parts().len().saturating_sub(caps::PARTS),
        "parts": parts(&sample),
        "facts": pairs(sample.facts(), caps::PARTS, DEPTH),
        "mechanical": pairs(sample.mechanical(), caps::PARTS, DEPTH),
        "scores": pairs(scores, caps::PARTS, DEPTH),
    });
    Details { shown, problems }
}

fn parts(sample: &Sample) -> Vec<Value> {
    let mut joins = vec![Vec::new(); sample.parts().len().min(caps::PARTS)];
    for join in sample.joins() {
        if let Some(ending) = joins.get_mut(join.to().id()).filter(|ending| ending.len() < caps::ROWS) {
            ending.push(format!("{} to {}", join.kind(), join.from().id()));
        }
    }
    let part = |(part, joins): (Part, Vec<String>)| {
        json!({
            "id": part.id(),
            "name": part.name(),
            "values": pairs(part.values(), caps::ROWS, DEPTH),
            "consumer": part.consumer().map(|consumer| consumer.id()),
            "written": part.written(),
            "arranged": part.arrangement().map(|it| format!("{} ×{}", it.pattern(), it.count())),
            "joins": joins,
        })
    };
    sample.parts().zip(joins).map(part).collect()
}

fn pairs(values: impl Iterator<Item = (impl Serialize, impl Serialize)>, most: usize, depth: u32) -> Value {
    values.take(most).map(|(name, value)| json!([name, short(&json!(value), depth)])).collect()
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
            let values = value["values"].as_object().map(|values| pairs(values.iter(), caps::ROWS, depth - 1));
            json!({ "name": value["name"], "values": values })
        }
        other => other.clone(),
    }
}
