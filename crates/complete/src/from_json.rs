//! Rebuilds a sample from its JSON, with a legend of just the names that it uses.

use rulesmith_base::limits;
use rulesmith_model::KindId;
use rulesmith_model::expr::{Heap, Val};
use rulesmith_runtime::drawn::{ArrangementData, JoinData, NONE, PartData};
use rulesmith_runtime::sample::{KindNames, Legend};
use rulesmith_runtime::{Sample, Seed};
use rustc_hash::FxHashMap;
use serde::Deserialize;
use serde_json::{Map, Value};
use std::sync::Arc;

type Members = Map<String, Value>;

#[derive(Deserialize)]
struct Stored {
    seed: Seed,
    index: u64,
    culture: Option<String>,
    phase: Option<String>,
    tier: Option<String>,
    attempts: u32,
    parts: Vec<Part>,
    joins: Vec<Join>,
    arrangements: Vec<Arrangement>,
    text: String,
    facts: Members,
    mechanical: Members,
    scores: Members,
    #[serde(default)]
    texts: Members,
}

#[derive(Deserialize)]
struct Part {
    id: u32,
    name: String,
    group: u32,
    arrangement: Option<u32>,
    consumer: Option<u32>,
    written: Option<u32>,
    values: Members,
}

#[derive(Deserialize)]
struct Join {
    kind: String,
    from: u32,
    to: u32,
    written: Option<u32>,
}

#[derive(Deserialize)]
struct Arrangement {
    pattern: String,
    count: u32,
    parts: Vec<u32>,
}

impl Stored {
    fn problem(&self, entries: usize) -> Option<String> {
        let below = |id: Option<u32>, end: usize| id.is_none_or(|id| (id as usize) < end);
        let parts = self.parts.len();
        let part = (0..).zip(&self.parts).position(|(id, part)| {
            let has_consumer = part.consumer.is_none_or(|consumer| consumer > id) && below(part.consumer, parts);
            let is_placed = below(part.arrangement, self.arrangements.len()) && below(Some(part.group), parts);
            !(part.id == id && has_consumer && is_placed && below(part.written, entries))
        });
        let join = self
            .joins
            .iter()
            .position(|join| !(join.from < join.to && below(Some(join.to), parts) && below(join.written, entries)));
        let arrangement = self.arrangements.iter().position(|Arrangement { count, parts: members, .. }| {
            !((1..=members.len()).contains(&(*count as usize)) && members.iter().all(|&id| below(Some(id), parts)))
        });
        let mut wrong = [("part", part), ("join", join), ("arrangement", arrangement)].into_iter();
        wrong.find_map(|(noun, id)| Some(format!("{noun} {} refers to something that isn't there", id?)))
    }
}

#[derive(Default)]
struct Names {
    legend: Legend,
    heap: Heap,
    /// A name comes once for each list of fields that it is seen with, which keeps their order.
    kinds: FxHashMap<(String, Vec<String>), KindId>,
}

impl Names {
    fn kind(&mut self, name: &str, values: &Members) -> KindId {
        let key = (name.to_owned(), values.keys().cloned().collect());
        *self.kinds.entry(key).or_insert_with_key(|(name, fields)| {
            self.legend.kinds.add(KindNames { name: name.clone(), fields: fields.clone() })
        })
    }

    fn values<'a>(&mut self, values: impl IntoIterator<Item = &'a Value>, depth: usize) -> Result<Vec<Val>, String> {
        let values = values.into_iter().map(|value| self.value(value, depth));
        values
            .collect::<Option<_>>()
            .ok_or_else(|| "a value is not a number, a label, a truth, a list or a record".to_owned())
    }

    fn value(&mut self, value: &Value, depth: usize) -> Option<Val> {
        match value {
            Value::Bool(truth) => Some(Val::truth(*truth)),
            Value::Number(number) => number.as_f64().map(Val::number),
            Value::String(label) => Some(Val::label(self.legend.pool.intern(label))),
            Value::Array(items) if depth < limits::NESTING => {
                let items = self.values(items, depth + 1).ok()?;
                self.heap.list(&self.legend.pool, &items)
            }
            Value::Object(record) if depth < limits::NESTING => {
                let (name, fields) = (record.get("name")?.as_str()?, record.get("values")?.as_object()?);
                let (kind, values) = (self.kind(name, fields), self.values(fields.values(), depth + 1).ok()?);
                self.heap.new_record(&self.legend.pool, kind, &values)
            }
            _ => None,
        }
    }
}

/// `entries` is the length of the writing. Fails with what is wrong.
pub(super) fn sample(json: &Value, entries: usize) -> Result<Sample, String> {
    let stored = Stored::deserialize(json).map_err(|cause| cause.to_string())?;
    stored.problem(entries).map_or(Ok(()), Err)?;
    let mut sample = Sample { seed: stored.seed, index: stored.index, attempts: stored.attempts, ..Sample::default() };
    let (body, mut names) = (&mut sample.body, Names::default());
    for part in stored.parts {
        let [arrangement, consumer, written] =
            [part.arrangement, part.consumer, part.written].map(|id| id.unwrap_or(NONE));
        let (kind, values, group) = (names.kind(&part.name, &part.values), body.values.len() as u32, part.group);
        body.parts.push(PartData { kind, values, group, arrangement, consumer, host: NONE, written, key: 0 });
        body.values.extend(names.values(part.values.values(), 0)?);
    }
    for Join { kind, from, to, written } in stored.joins {
        body.joins.push(JoinData { kind: names.legend.joins.add(kind), from, to, written: written.unwrap_or(NONE) });
        let host = &mut body.parts[to as usize].host;
        *host = if *host == NONE { from } else { *host };
    }
    for Arrangement { pattern, count, parts } in stored.arrangements {
        let members = body.members.len()..body.members.len() + parts.len();
        body.arrangements.push(ArrangementData { pattern: names.legend.patterns.add(pattern), count, members });
        body.members.extend(parts);
    }
    for (facts, mechanical) in [(&stored.facts, false), (&stored.mechanical, true)] {
        names.legend.facts.extend(facts.keys().map(|name| (name.clone(), mechanical)));
        body.facts.extend(names.values(facts.values(), 0)?);
    }
    names.legend.classes.extend(stored.scores.keys().cloned());
    let scores = stored.scores.values().map(|score| score.as_f64().map(Val::number));
    body.scores = scores.collect::<Option<_>>().ok_or("a score is not a number")?;
    let texts = stored.texts.iter().map(|(name, text)| Some((name.clone(), text.as_str()?.to_owned())));
    sample.descriptions = texts.collect::<Option<_>>().ok_or("a description is not text")?;
    sample.text.push(stored.text.as_bytes()).ok_or("its text is longer than a sample's can be")?;
    (names.legend.culture, names.legend.phase, names.legend.tier) = (stored.culture, stored.phase, stored.tier);
    (sample.legend, sample.heap) = (Arc::new(names.legend), names.heap);
    Ok(sample)
}
