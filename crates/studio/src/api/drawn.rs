//! One sample as the host crate gives it, and its card.

use crate::caps::{self, cut};
use crate::problems::Refusal;
use crate::version::{Version, parsed};
use rulesmith_host::Object;
use serde::Deserialize;
use serde_json::value::RawValue;
use serde_json::{Map, Value, json};
use std::hash::{DefaultHasher, Hash, Hasher};

/// Which sample: one of a seed, or the completion of a writing.
pub(super) struct Subject<'a> {
    pub version: &'a Version,
    pub generator: &'a Object,
    pub seed: &'a str,
    pub index: u64,
    pub writing: Option<&'a [&'a str]>,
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

impl Subject<'_> {
    pub fn request(&self, name: &str) -> Value {
        json!({ "request": name, "seed": self.seed, "index": self.index, "writing": self.writing })
    }

    /// Its JSON, with these descriptions.
    pub fn draw(&self, descriptions: &[Value]) -> Result<String, Refusal> {
        let mut request = self.request(if self.writing.is_some() { "complete" } else { "sample" });
        if !descriptions.is_empty() {
            request["describe"] = descriptions.into();
        }
        self.version.json(self.generator, &request)
    }

    /// Its drawing, if its pack says how to draw or it has joins to show. Words read better as the
    /// page's own text.
    pub fn card(&self, drawn: &Drawn, characters: usize) -> Result<Value, Refusal> {
        let is_drawn = self.version.outline()?["drawn"] == true || (drawn.text.is_empty() && !drawn.joins.is_empty());
        let svg = is_drawn.then(|| self.version.ask::<String>(self.generator, &self.request("svg"))).transpose()?;
        let things = [&drawn.parts, &drawn.joins, &drawn.arrangements].into_iter().flatten().map(|thing| thing.get());
        let readings = [&drawn.facts, &drawn.mechanical, &drawn.scores, &drawn.texts];
        let content = (Vec::from_iter(things), &drawn.text, readings, &svg);
        let mut card = json!({ "index": self.index, "digest": digest(content) });
        match svg.filter(|svg| svg.len() <= caps::SVG_BYTES) {
            Some(svg) => card["svg"] = svg.into(),
            None if !drawn.text.is_empty() || drawn.parts.is_empty() => {
                card["text"] = cut(&drawn.text, characters).into()
            }
            None => card["names"] = names(drawn)?.into(),
        }
        Ok(card)
    }
}

fn names(drawn: &Drawn) -> Result<Vec<String>, Refusal> {
    #[derive(Deserialize)]
    struct Part {
        name: String,
        consumer: Option<usize>,
    }

    let (mut names, mut rest) = (Vec::new(), 0);
    for part in &drawn.parts {
        match parsed(part.get())? {
            Part { name, consumer: None } if names.len() < caps::ROWS => names.push(name),
            Part { consumer, .. } => rest += usize::from(consumer.is_none()),
        }
    }
    names.extend((rest > 0).then(|| format!("and {rest} more")));
    Ok(names)
}

pub(super) fn failed(index: u64, problem: &str) -> Value {
    json!({ "index": index, "digest": digest(problem), "problem": cut(problem, caps::CARD_CHARACTERS) })
}

/// Differs when the sample does, even in a part that its card doesn't show.
fn digest(content: impl Hash) -> String {
    let mut hasher = DefaultHasher::new();
    content.hash(&mut hasher);
    format!("{:x}", hasher.finish())
}
