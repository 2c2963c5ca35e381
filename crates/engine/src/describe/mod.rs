//! Writes descriptions. They read a finished sample and change nothing in it, and their keys are
//! their own. docs/descriptions.md says what they do, and docs/randomness.md how they pick.

mod choose;
mod failure;
mod repeat;
mod steps;
mod visit;
mod writer;

pub use choose::Planted;

use crate::model::{Edition, Inputs, Model};
use crate::sample::Sample;
use crate::tables::Setting;
use rulesmith_syntax::diagnostic::Diagnostic;
use rulesmith_syntax::random;
use writer::Writer;

/// All that a description reads, but for the sample.
#[derive(Clone, Copy)]
pub struct Describer<'a> {
    pub model: &'a Model,
    pub edition: &'a Edition,
    pub planted: &'a Planted,
    pub setting: &'a Setting,
    pub inputs: &'a Inputs,
}

impl Describer<'_> {
    /// The description at this place among the pack's. It is empty if it is wholly shut.
    pub fn describe(self, sample: &Sample, description: usize) -> Result<String, Diagnostic> {
        let name = &self.model.descriptions.names[description].name;
        let key = random::child(random::root(sample.seed.key, sample.index, 0), random::salt("describe", name, 0));
        let mut writer = Writer::new(self, sample);
        match writer.write(self.edition.starts[description], key) {
            Ok(()) => Ok(writer.text),
            Err(stop) => Err(failure::report(&writer, stop, description)),
        }
    }
}
