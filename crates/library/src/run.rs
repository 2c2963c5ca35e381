//! Samples that follow from each other.

use crate::{Error, Generator, Sample, Seed, Trace};

/// A series of samples that follow from each other. It carries the inputs that `next` computes, and
/// what is spent `within run`.
///
/// A run belongs to no one generator: the context may change between its samples, and so may the rules.
///
/// ```
/// # use rulesmith_library as rulesmith;
/// # use rulesmith::{Context, Pack, Run, Seed};
/// let rules = "once <boss> within run\n<boss> ::= \"Hydra\" | \"Lich\"";
/// let generator = Pack::from_sources([("bosses.rules", rules)])?.generator(&Context::new())?;
/// let mut run = Run::new(&Seed::new("save 1"));
/// let first = run.next(&generator)?;
/// let second = Run::from_json(&run.to_json())?.next(&generator)?;
/// assert_ne!(first.text(), second.text());
/// # Ok::<(), rulesmith::Error>(())
/// ```
#[derive(Clone)]
pub struct Run(rulesmith_runtime::Run);

forward!(Debug for Run);

impl Run {
    /// The longest state that [`Run::from_json`] reads, in bytes.
    pub const MOST_BYTES: usize = rulesmith_runtime::Run::MOST_BYTES;

    /// A run that has drawn nothing yet.
    pub fn new(seed: &Seed) -> Run {
        Run(rulesmith_runtime::Run::new(seed))
    }

    /// A run whose first sample is the one that [`Generator::sample`] gives at `index`.
    pub fn starting_at(seed: &Seed, index: u64) -> Run {
        Run(rulesmith_runtime::Run::starting_at(seed, index))
    }

    /// Opens what [`Run::to_json`] gave, in this release or an earlier one.
    ///
    /// # Errors
    /// Of the kind [`Format`](crate::ErrorKind::Format), if it is damaged or comes from a newer release.
    pub fn from_json(json: &str) -> Result<Run, Error> {
        rulesmith_runtime::Run::from_json(json).map(Run)
    }

    /// Its whole state, for a save file.
    pub fn to_json(&self) -> String {
        self.0.to_json()
    }

    /// The seed of all its samples.
    pub fn seed(&self) -> &Seed {
        self.0.seed()
    }

    /// The index of its next sample.
    pub fn index(&self) -> u64 {
        self.0.index()
    }

    /// Draws the next sample.
    ///
    /// # Errors
    /// As for [`Generator::sample`], or if the state would pass its limits. The run is then as it was.
    pub fn next(&mut self, generator: &Generator) -> Result<Sample, Error> {
        self.0.next(&generator.0).map(Sample)
    }

    /// Like [`Run::next`], but reuses the memory of `sample`.
    ///
    /// # Errors
    /// As for [`Run::next`]. `sample` is then empty.
    pub fn next_into(&mut self, generator: &Generator, sample: &mut Sample) -> Result<(), Error> {
        self.0.next_into(&generator.0, &mut sample.0)
    }

    /// Takes the same step as [`Run::next`], and notes how.
    pub fn trace(&mut self, generator: &Generator) -> Trace {
        Trace(rulesmith_analysis::trace_step(&mut self.0, &generator.0))
    }
}
