//! The public type for a sample.

use crate::{Arrangement, Error, Generator, Join, Part, Seed, Value};
use ref_cast::{RefCastCustom, ref_cast_custom};

/// One generated thing: its parts, the joins between them, its text, and what was read off it.
///
/// It serialises to the objects of `rulesmith generate --format jsonl`. The default is an empty
/// sample, to draw into with [`Generator::sample_into`](crate::Generator::sample_into).
#[derive(Clone, Default, PartialEq, RefCastCustom)]
#[repr(transparent)]
pub struct Sample(pub(crate) rulesmith_runtime::Sample);

forward!(Debug for Sample);
forward!(Serialize for Sample);

impl Sample {
    #[ref_cast_custom]
    pub(crate) fn wrap(sample: &rulesmith_runtime::Sample) -> &Sample;

    /// The seed that it grew from.
    pub fn seed(&self) -> &Seed {
        self.0.seed()
    }

    /// Its place among the samples of that seed.
    pub fn index(&self) -> u64 {
        self.0.index()
    }

    /// How many attempts it took; 1 if none was rejected.
    pub fn attempts(&self) -> u32 {
        self.0.attempts()
    }

    /// The culture that it was drawn in.
    pub fn culture(&self) -> Option<&str> {
        self.0.culture()
    }

    /// The culture's phase.
    pub fn phase(&self) -> Option<&str> {
        self.0.phase()
    }

    /// The tier of the budget, if the pack has one.
    pub fn tier(&self) -> Option<&str> {
        self.0.tier()
    }

    /// Its text, which is empty if its rules have no strings.
    pub fn text(&self) -> &str {
        self.0.text()
    }

    /// Its forms and symbols, in the order in which they were made.
    pub fn parts(&self) -> impl ExactSizeIterator<Item = Part<'_>> + DoubleEndedIterator + Clone {
        self.0.parts()
    }

    /// The joins between its parts.
    pub fn joins(&self) -> impl ExactSizeIterator<Item = Join<'_>> + DoubleEndedIterator + Clone {
        self.0.joins()
    }

    /// The patterns that its repeated parts are in.
    pub fn arrangements(&self) -> impl ExactSizeIterator<Item = Arrangement<'_>> + DoubleEndedIterator + Clone {
        self.0.arrangements()
    }

    /// The facts that aren't mechanical, in the order of their names.
    pub fn facts(&self) -> impl Iterator<Item = (&str, Value<'_>)> {
        self.0.facts()
    }

    /// The mechanical facts, in the order of their names.
    pub fn mechanical(&self) -> impl Iterator<Item = (&str, Value<'_>)> {
        self.0.mechanical()
    }

    /// One fact, mechanical or not.
    pub fn fact(&self, name: &str) -> Option<Value<'_>> {
        self.0.fact(name)
    }

    /// The score of each class that some reading awarded, in the order of their names.
    pub fn scores(&self) -> impl Iterator<Item = (&str, f64)> {
        self.0.scores()
    }

    /// One class's score; 0 if no reading awarded it.
    pub fn score(&self, class: &str) -> f64 {
        self.0.score(class)
    }

    /// The name and the text of each description that [`Sample::add_description`] has added, in that order.
    pub fn descriptions(&self) -> impl Iterator<Item = (&str, &str)> {
        self.0.descriptions()
    }

    /// Keeps what [`Generator::describe`] writes with the sample, and so under `texts` in its JSON.
    ///
    /// # Errors
    /// As for [`Generator::describe`].
    pub fn add_description(&mut self, generator: &Generator, name: &str) -> Result<(), Error> {
        self.0.add_description(&generator.0, name)
    }

    /// A line of `rulesmith generate --format jsonl`, without its end.
    pub fn to_json(&self) -> String {
        self.0.to_json()
    }

    /// Adds [`Sample::to_json`] to `out`, whose memory a loop can reuse.
    pub fn write_json(&self, out: &mut Vec<u8>) {
        self.0.write_json(out)
    }
}
