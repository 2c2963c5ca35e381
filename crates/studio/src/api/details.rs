//! One sample in full.

use super::caps::{self, cut};
use rulesmith_engine::{Part, Sample, Value};
use serde_json::{Value as Json, json};

const LIST_DEPTH: u32 = 2;

pub(super) fn details(sample: &Sample, card: Json, command: String) -> Json {
    let mut joins = vec![Vec::new(); sample.parts().len().min(caps::PARTS)];
    for join in sample.joins() {
        if let Some(ending) = joins.get_mut(join.to().id()).filter(|ending| ending.len() < caps::ROWS) {
            ending.push(format!("{} to {}", join.kind(), join.from().id()));
        }
    }
    json!({
        "card": card,
        "command": command,
        "omitted": sample.parts().len() - joins.len(),
        "parts": Json::from_iter(sample.parts().zip(joins).map(|(one, joins)| part(one, joins))),
        "facts": pairs(sample.facts(), caps::PARTS),
        "mechanical": pairs(sample.mechanical(), caps::PARTS),
        "scores": Vec::from_iter(sample.scores().take(caps::PARTS)),
    })
}

fn part(part: Part, joins: Vec<String>) -> Json {
    json!({
        "id": part.id(),
        "name": part.name(),
        "values": pairs(part.values(), caps::ROWS),
        "consumer": part.consumer().map(|consumer| consumer.id()),
        "written": part.written(),
        "arranged": part.arrangement().map(|of| format!("{} ×{}", of.pattern(), of.count())),
        "joins": joins,
    })
}

fn pairs<'a>(values: impl Iterator<Item = (&'a str, Value<'a>)>, most: usize) -> Json {
    values.take(most).map(|(name, value)| json!([name, plain(value, LIST_DEPTH)])).collect()
}

/// A record shows as its name, since it is also a part of its own.
fn plain(value: Value, depth: u32) -> Json {
    match value {
        Value::Number(number) => number.into(),
        Value::List(_) if depth == 0 => "…".into(),
        Value::List(list) => {
            let rest = list.iter().nth(caps::ROWS).map(|_| "…".into());
            list.iter().take(caps::ROWS).map(|item| plain(item, depth - 1)).chain(rest).collect()
        }
        other => cut(&other.to_string(), caps::LINE_CHARACTERS).into(),
    }
}
