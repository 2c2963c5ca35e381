//! One sample as the host crate gives it, and its card.

use super::choice::Choice;
use crate::caps::{self, cut};
use crate::problems::Refusal;
use crate::version::{Version, digest, parsed};
use rulesmith_host::Object;
use serde::Deserialize;
use serde_json::value::RawValue;
use serde_json::{Map, Value, json};

/// Which sample: one of a seed, one of a run, or the completion of a writing.
pub(super) struct Subject<'a> {
    pub version: &'a Version,
    generator: Object,
    seed: &'a str,
    pub index: u64,
    pub writing: Option<&'a [&'a str]>,
    /// It is about to draw the sample at `index`.
    run: Option<Object>,
}

/// A sample may have a million parts, so they stay unparsed until they are shown.
#[derive(Deserialize)]
pub(super) struct Drawn<'a> {
    pub tier: Option<String>,
    #[serde(borrow)]
    pub parts: Vec<&'a RawValue>,
    #[serde(borrow)]
    pub joins: Vec<&'a RawValue>,
    #[serde(borrow)]
    pub arrangements: Vec<&'a RawValue>,
    pub text: String,
    pub facts: Map<String, Value>,
    pub mechanical: Map<String, Value>,
    pub scores: Map<String, Value>,
    #[serde(default)]
    pub texts: Map<String, Value>,
}

impl<'a> Subject<'a> {
    /// The first sample of a seed.
    pub fn first(version: &'a Version, choice: &Choice, seed: &'a str) -> Result<Self, Refusal> {
        let generator = version.generator(&choice.context())?;
        let run = choice.run.then(|| version.open(&[], &json!({ "request": "run", "seed": seed }))).transpose()?;
        Ok(Subject { version, generator, seed, index: 0, writing: None, run })
    }

    /// Moves on to a later sample. A run has to draw all those before it.
    pub fn go_to(&mut self, index: u64, is_late: &dyn Fn() -> bool) -> Result<(), Refusal> {
        while let Some(run) = self.run.as_ref().filter(|_| self.index < index) {
            if is_late() {
                let message = format!("the run takes too long to come to sample {index}");
                return Err(Refusal::new(message, "`rulesmith generate --run` goes any distance"));
            }
            self.version.json(&[&self.generator, run], &json!({ "request": "next" }))?;
            self.index += 1;
        }
        self.index = index;
        Ok(())
    }

    /// The JSON that a request about this sample gives.
    pub fn ask(&self, mut request: Value) -> Result<String, Refusal> {
        if let Some(run) = &self.run {
            return self.version.json(&[&self.generator, run], &request);
        }
        (request["seed"], request["index"]) = (self.seed.into(), self.index.into());
        request["writing"] = json!(self.writing);
        self.version.json(&[&self.generator], &request)
    }

    /// Its JSON, with these descriptions.
    pub fn draw(&self, descriptions: &[Value]) -> Result<String, Refusal> {
        let name = if self.writing.is_some() { "complete" } else { "sample" };
        self.ask(json!({ "request": name, "describe": descriptions }))
    }

    /// Its drawing, if its pack says how to draw or it has joins to show. Words read better as the
    /// page's own text.
    pub fn card(&self, drawn: &Drawn, characters: usize) -> Result<Value, Refusal> {
        let is_drawn = self.version.outline()?["drawn"] == true || (drawn.text.is_empty() && !drawn.joins.is_empty());
        let svg = is_drawn.then(|| parsed::<String>(&self.ask(json!({ "request": "svg" }))?)).transpose()?;
        let things = [&drawn.parts, &drawn.joins, &drawn.arrangements].into_iter().flatten().map(|thing| thing.get());
        let readings = [&drawn.facts, &drawn.mechanical, &drawn.scores, &drawn.texts];
        // The digest differs when the sample does, even in a part that its card doesn't show.
        let content = (Vec::from_iter(things), &drawn.text, readings, &svg);
        let mut card = json!({ "index": self.index, "digest": digest(content) });
        match svg.filter(|svg| svg.len() <= caps::SVG_BYTES) {
            Some(svg) => card["svg"] = svg.into(),
            None if !drawn.text.is_empty() || drawn.parts.is_empty() => {
                card["text"] = cut(&drawn.text, characters).into()
            }
            None => card["names"] = names(drawn)?,
        }
        Ok(card)
    }
}

/// The names of the parts that modify nothing, each with its count.
fn names(drawn: &Drawn) -> Result<Value, Refusal> {
    #[derive(Deserialize)]
    struct Part {
        name: String,
        consumer: Option<usize>,
    }

    let mut counts = Map::new();
    for part in &drawn.parts {
        if let Part { name, consumer: None } = parsed(part.get())? {
            let count = counts.entry(name).or_insert(Value::Null);
            *count = (count.as_u64().unwrap_or(0) + 1).into();
        }
    }
    let rest = (counts.len() > caps::ROWS).then(|| json!([format!("and {} more", counts.len() - caps::ROWS), 1]));
    Ok(counts.iter().take(caps::ROWS).map(|pair| json!(pair)).chain(rest).collect())
}

pub(super) fn failed(index: u64, problem: &str) -> Value {
    json!({ "index": index, "digest": digest(problem), "problem": cut(problem, caps::CARD_CHARACTERS) })
}
