//! The sample that a question is about, and its card.

use super::choice::Choice;
use crate::caps::{self, cut};
use crate::problems::Refusal;
use crate::version::{Version, digest};
use rulesmith_analysis::Trace;
use rulesmith_base::Error;
use rulesmith_runtime::{Generator, Run, Sample, Seed};
use serde_json::{Map, Value, json};

/// One sample of a seed, or of that seed's run.
pub(super) struct Subject<'a> {
    pub version: &'a Version,
    pub generator: Generator,
    pub seed: Seed,
    pub index: u64,
    /// It is about to draw the sample at `index`.
    run: Option<Run>,
}

impl<'a> Subject<'a> {
    /// The first sample of a seed.
    pub fn first(version: &'a Version, choice: &Choice, seed: &str) -> Result<Self, Refusal> {
        let (generator, seed) = (choice.generator(version)?, Seed::new(seed));
        Ok(Subject { version, generator, run: choice.run.then(|| Run::new(&seed)), seed, index: 0 })
    }

    /// Moves on to a later sample. A run has to draw all those before it.
    pub fn go_to(&mut self, index: u64, is_late: &dyn Fn() -> bool) -> Result<(), Refusal> {
        while let Some(run) = self.run.as_mut().filter(|_| self.index < index) {
            if is_late() {
                let message = format!("the run takes too long to come to sample {index}");
                return Err(Refusal::new(message, "`rulesmith generate --run` goes any distance"));
            }
            run.next(&self.generator)?;
            self.index += 1;
        }
        self.index = index;
        Ok(())
    }

    pub fn sample(&self) -> Result<Sample, Error> {
        match self.run.clone() {
            Some(mut run) => run.next(&self.generator),
            None => self.generator.sample(&self.seed, self.index),
        }
    }

    pub fn trace(&self) -> Trace {
        match self.run.clone() {
            Some(mut run) => rulesmith_analysis::trace_step(&mut run, &self.generator),
            None => rulesmith_analysis::trace(&self.generator, &self.seed, self.index),
        }
    }

    /// Its picture, if its pack says how to make one or it has joins to show. Words read better as the
    /// page's own text.
    pub fn card(&self, sample: &Sample, characters: usize) -> Result<Value, Refusal> {
        let has_picture = self.version.outline().drawn || (sample.text().is_empty() && sample.joins().len() > 0);
        let svg = has_picture.then(|| rulesmith_render::plate::svg(&self.generator, sample)).transpose()?;
        // The digest differs when the sample does, even in a part that its card doesn't show.
        let mut content = Vec::new();
        sample.write_content(&mut content);
        let mut card = json!({ "index": self.index, "digest": digest((content, &sample.descriptions, &svg)) });
        match svg.filter(|svg| svg.len() <= caps::SVG_BYTES) {
            Some(svg) => card["svg"] = svg.into(),
            None if !sample.text().is_empty() || sample.parts().len() == 0 => {
                card["text"] = cut(sample.text(), characters).into()
            }
            None => card["names"] = names(sample),
        }
        Ok(card)
    }
}

/// The names of the parts that modify nothing, each with its count.
fn names(sample: &Sample) -> Value {
    let mut counts = Map::new();
    for part in sample.parts().filter(|part| part.consumer().is_none()) {
        let count = counts.entry(part.name()).or_insert(Value::Null);
        *count = (count.as_u64().unwrap_or(0) + 1).into();
    }
    let rest = (counts.len() > caps::ROWS).then(|| json!([format!("and {} more", counts.len() - caps::ROWS), 1]));
    counts.iter().take(caps::ROWS).map(|pair| json!(pair)).chain(rest).collect()
}

pub(super) fn failed(index: u64, problem: &str) -> Value {
    json!({ "index": index, "digest": digest(problem), "problem": cut(problem, caps::CARD_CHARACTERS) })
}
