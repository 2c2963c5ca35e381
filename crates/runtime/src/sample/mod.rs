//! A finished sample, and the ways to read it.

mod json;
mod legend;
mod serialize;
mod value;
mod views;

pub use json::written;
pub use legend::{KindNames, Legend};
pub use value::{List, Record, Value, Values};
pub use views::{Arrangement, Join, Part};

use crate::Seed;
use crate::drawn::{Body, Memory, Text};
use rulesmith_model::Inputs;
use rulesmith_model::expr::Heap;
use std::fmt;
use std::sync::{Arc, LazyLock};

/// One generated thing: its parts, the joins between them, its text, and what was read off it.
///
/// It serialises to the objects of `rulesmith generate --format jsonl`. The default is an empty
/// sample, to draw into with [`Generator::sample_into`].
#[derive(Clone)]
pub struct Sample {
    pub legend: Arc<Legend>,
    /// The serial of its generator, or 0.
    pub drawn_by: usize,
    pub seed: Seed,
    pub index: u64,
    pub attempts: u32,
    pub body: Body,
    pub text: Text,
    pub heap: Heap,
    pub memory: Memory,
    /// The name and the text of each that has been added.
    pub descriptions: Vec<(String, String)>,
    pub run_inputs: RunInputs,
}

impl Sample {
    pub fn values(&self) -> Values<'_> {
        Values { legend: &self.legend, heap: &self.heap }
    }

    /// Whether two samples hold the same things, whatever pack, context and seed they came from.
    pub fn has_same_content(&self, other: &Sample) -> bool {
        let content = |sample: &Sample| {
            let mut json = Vec::new();
            sample.write_content(&mut json);
            json
        };
        content(self) == content(other)
    }

    pub fn part(&self, id: usize) -> Part<'_> {
        Part { sample: self, id }
    }

    pub fn join(&self, id: usize) -> Join<'_> {
        Join { sample: self, id }
    }

    pub fn arrangement(&self, id: usize) -> Arrangement<'_> {
        Arrangement { sample: self, id }
    }

    pub fn body(&self) -> &Body {
        &self.body
    }

    /// The text, without the check that it is UTF-8.
    pub fn text_bytes(&self) -> &[u8] {
        self.text.bytes()
    }
}

#[derive(Clone, Copy, Default)]
pub struct Size {
    parts: usize,
    values: usize,
    cells: usize,
    text: usize,
}

/// The inputs of a sample that a run drew. Not an `Option`, so that its memory serves the next sample.
#[derive(Clone, Default)]
pub struct RunInputs {
    inputs: Inputs,
    is_set: bool,
}

impl RunInputs {
    #[inline]
    pub fn or<'a>(&'a self, context: &'a Inputs) -> &'a Inputs {
        if self.is_set { &self.inputs } else { context }
    }
}

impl Default for Sample {
    fn default() -> Self {
        static BLANK: LazyLock<(Arc<Legend>, Seed)> = LazyLock::new(|| (Arc::default(), Seed::new("")));
        let (legend, seed) = BLANK.clone();
        Sample {
            legend,
            drawn_by: 0,
            seed,
            index: 0,
            attempts: 0,
            body: Body::default(),
            text: Text::default(),
            heap: Heap::default(),
            memory: Memory::default(),
            descriptions: Vec::new(),
            run_inputs: RunInputs::default(),
        }
    }
}

impl Sample {
    /// Comparing first spares threads from contending for the same reference counts.
    #[inline]
    pub fn begin(&mut self, legend: &Arc<Legend>, drawn_by: usize, seed: &Seed, index: u64) {
        if !Arc::ptr_eq(&self.legend, legend) {
            self.legend = Arc::clone(legend);
        }
        self.descriptions.clear();
        if !Arc::ptr_eq(&self.seed.text, &seed.text) {
            self.seed = seed.clone();
        }
        (self.drawn_by, self.index, self.run_inputs.is_set) = (drawn_by, index, false);
    }

    #[inline]
    pub fn size(&self) -> Size {
        Size {
            parts: self.body.parts.len(),
            values: self.body.values.len(),
            cells: self.heap.cells_used(),
            text: self.text.len(),
        }
    }

    /// Makes room for a sample somewhat larger than that, so that it needn't grow step by step.
    pub fn reserve(&mut self, Size { parts, values, cells, text }: Size) {
        let ample = |needed: usize| (needed + needed / 2).min(4096);
        self.body.parts.reserve(ample(parts));
        self.body.values.reserve(ample(values));
        self.heap.reserve(ample(cells));
        self.text.reserve(ample(text));
    }

    /// A copy that a description may change: its text is read as a value, and the description takes its place.
    pub fn to_describe(&self) -> Sample {
        let (legend, seed, body, memory) =
            (self.legend.clone(), self.seed.clone(), self.body.clone(), self.memory.clone());
        let (mut heap, mut text, run_inputs) = (self.heap.clone(), Text::default(), self.run_inputs.clone());
        heap.visits = 0;
        heap.keep_sample_text(self.text.bytes());
        text.reserve(512);
        Sample { legend, seed, body, text, heap, memory, descriptions: Vec::new(), run_inputs, ..*self }
    }

    pub fn note_run(&mut self, inputs: &Inputs) {
        self.run_inputs.inputs.copy_from(inputs);
        self.run_inputs.is_set = true;
    }

    pub fn clear(&mut self) {
        self.attempts = 0;
        self.body.clear();
        self.text.end_at(0);
    }

    /// The seed that it grew from.
    pub fn seed(&self) -> &Seed {
        &self.seed
    }

    /// Its place among the samples of that seed.
    pub fn index(&self) -> u64 {
        self.index
    }

    /// How many attempts it took; 1 if none was rejected.
    pub fn attempts(&self) -> u32 {
        self.attempts
    }

    /// The culture that it was drawn in.
    pub fn culture(&self) -> Option<&str> {
        self.legend.culture.as_deref()
    }

    /// The culture's phase.
    pub fn phase(&self) -> Option<&str> {
        self.legend.phase.as_deref()
    }

    /// The tier of the budget, if the pack has one.
    pub fn tier(&self) -> Option<&str> {
        self.legend.tier.as_deref()
    }

    /// Its text, which is empty if its rules have no strings.
    pub fn text(&self) -> &str {
        self.text.tail(0)
    }

    /// The name and the text of each description that [`Sample::add_description`] has added, in that order.
    pub fn descriptions(&self) -> impl Iterator<Item = (&str, &str)> {
        self.descriptions.iter().map(|(name, text)| (name.as_str(), text.as_str()))
    }

    /// Its forms and symbols, in the order in which they were made.
    pub fn parts(&self) -> impl ExactSizeIterator<Item = Part<'_>> + DoubleEndedIterator + Clone {
        (0..self.body.parts.len()).map(|id| Part { sample: self, id })
    }

    /// The joins between its parts.
    pub fn joins(&self) -> impl ExactSizeIterator<Item = Join<'_>> + DoubleEndedIterator + Clone {
        (0..self.body.joins.len()).map(|id| Join { sample: self, id })
    }

    /// The patterns that its repeated parts are in.
    pub fn arrangements(&self) -> impl ExactSizeIterator<Item = Arrangement<'_>> + DoubleEndedIterator + Clone {
        (0..self.body.arrangements.len()).map(|id| Arrangement { sample: self, id })
    }

    /// The facts that aren't mechanical, in the order of their names.
    pub fn facts(&self) -> impl Iterator<Item = (&str, Value<'_>)> {
        self.facts_where(false)
    }

    /// The mechanical facts, in the order of their names.
    pub fn mechanical(&self) -> impl Iterator<Item = (&str, Value<'_>)> {
        self.facts_where(true)
    }

    fn facts_where(&self, wanted: bool) -> impl Iterator<Item = (&str, Value<'_>)> {
        let facts =
            self.legend.facts.iter().zip(&self.body.facts).filter(move |((_, mechanical), _)| *mechanical == wanted);
        facts.filter_map(|((name, _), &value)| Some((name.as_str(), self.values().view(value)?)))
    }

    /// One fact, mechanical or not.
    pub fn fact(&self, name: &str) -> Option<Value<'_>> {
        self.facts().chain(self.mechanical()).find(|(fact, _)| *fact == name).map(|(_, value)| value)
    }

    /// The score of each class that some reading awarded, in the order of their names.
    pub fn scores(&self) -> impl Iterator<Item = (&str, f64)> {
        self.legend
            .classes
            .iter()
            .zip(&self.body.scores)
            .filter_map(|(class, score)| Some((class.as_str(), score.as_number()?)))
    }

    /// One class's score; 0 if no reading awarded it.
    pub fn score(&self, class: &str) -> f64 {
        self.scores().find(|(name, _)| *name == class).map_or(0.0, |(_, score)| score)
    }
}

/// Equal samples serialise the same.
impl PartialEq for Sample {
    fn eq(&self, other: &Sample) -> bool {
        let heading = |sample: &Sample| (sample.seed.clone(), sample.index, sample.attempts);
        heading(self) == heading(other)
            && (self.culture(), self.phase(), self.tier()) == (other.culture(), other.phase(), other.tier())
            && self.descriptions == other.descriptions
            && self.has_same_content(other)
    }
}

impl fmt::Debug for Sample {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut json = Vec::new();
        self.write_json(&mut json);
        f.write_str(&String::from_utf8_lossy(&json))
    }
}
