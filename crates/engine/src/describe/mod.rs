//! Writes descriptions. They read a finished sample and change nothing in it, and their keys are
//! their own. docs/descriptions.md says what they do, and docs/randomness.md how they pick.

mod choose;
mod failure;
mod fallback;
mod gap;
mod repeat;
mod steps;
mod visit;
mod writer;

pub use choose::Planted;
pub use gap::Gap;

use crate::model::{Edition, Inputs, Model};
use crate::sample::Sample;
use crate::tables::Setting;
use failure::Stop;
use rulesmith_syntax::diagnostic::Diagnostic;
use rulesmith_syntax::random;
use writer::{Change, Writer};

/// All that a description reads, but for the sample.
#[derive(Clone, Copy)]
pub struct Describer<'a> {
    pub model: &'a Model,
    pub edition: &'a Edition,
    pub planted: &'a Planted,
    /// For the pack's own language.
    pub own_planted: &'a Planted,
    pub setting: &'a Setting,
    pub inputs: &'a Inputs,
}

/// What was shut in one description of one sample.
pub struct Gaps {
    /// Each that gave way to the pack's own language, or else the description's error.
    pub found: Result<Vec<Gap>, Diagnostic>,
    /// What shut the whole description, if that is the error.
    pub whole: Option<Gap>,
    pub steps: u64,
}

impl<'a> Describer<'a> {
    /// The description at this place among the pack's.
    pub fn describe(self, sample: &'a Sample, description: usize) -> Result<String, Diagnostic> {
        let (writer, outcome) = match self.write(sample, description, false) {
            (_, Err(Stop::Shut)) => self.write(sample, description, true),
            written => written,
        };
        match outcome {
            Ok(()) => Ok(writer.text),
            Err(stop) => Err(failure::report(&writer, stop, description)),
        }
    }

    pub fn gaps(self, sample: &'a Sample, description: usize) -> Gaps {
        let (mut writer, outcome) = self.write(sample, description, true);
        let fell_back = |change| if let Change::FellBack(gap) = change { Some(*gap) } else { None };
        let found = match outcome {
            Ok(()) => Ok(writer.changes.drain(..).filter_map(fell_back).collect()),
            Err(stop) => Err(failure::report(&writer, stop, description)),
        };
        let whole = writer.gap.filter(|_| matches!(outcome, Err(Stop::Shut)));
        Gaps { found, whole, steps: writer.heap.visits + u64::from(writer.expansions) }
    }

    fn write(self, sample: &'a Sample, description: usize, explains: bool) -> (Writer<'a>, Result<(), Stop>) {
        let (all, root) = (&self.model.descriptions, random::root(sample.seed.key, sample.index, 0));
        let key = random::child(root, random::salt("describe", &all.names[description].name, 0));
        let mut writer = Writer::new(self, sample, explains);
        let outcome = match writer.write(self.edition.starts[description], key, 0) {
            Err(Stop::Shut) if self.edition.span.is_some() => {
                writer.write_original(all.editions[0].starts[description], key, 0)
            }
            outcome => outcome.and_then(|()| writer.contract(0)),
        };
        (writer, outcome)
    }
}
