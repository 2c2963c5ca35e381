//! Runs: samples that follow from each other.

mod active;
mod state;

use crate::generate::Watcher;
use crate::{Generator, Sample, Seed};
use active::ActiveRun;
use rulesmith_base::Error;
use state::State;
use std::fmt;

/// A series of samples that follow from each other. It carries the inputs that `next` computes, and
/// what is spent `within run`.
///
/// A run belongs to no one generator: the context may change between its samples, and so may the rules.
#[derive(Clone)]
pub struct Run {
    seed: Seed,
    /// The saved state as of the last change of pack, except that the index is current. It preserves entries that the
    /// current rules don't mention.
    state: State,
    active_run: Option<Box<ActiveRun>>,
}

impl Run {
    /// The longest state that [`Run::from_json`] reads, in bytes.
    pub const MOST_BYTES: usize = state::MOST_BYTES;

    /// A run that has drawn nothing yet.
    pub fn new(seed: &Seed) -> Run {
        Run::starting_at(seed, 0)
    }

    /// A run whose first sample is the one that [`Generator::sample`] gives at `index`.
    pub fn starting_at(seed: &Seed, index: u64) -> Run {
        Run { seed: seed.clone(), state: State::new(seed.as_str(), index), active_run: None }
    }

    /// Opens what [`Run::to_json`] gave, in this release or an earlier one.
    pub fn from_json(json: &str) -> Result<Run, Error> {
        let state = State::read(json)?;
        Ok(Run { seed: Seed::new(&state.seed), state, active_run: None })
    }

    /// Its whole state, for a save file.
    pub fn to_json(&self) -> String {
        let mut state = self.state.clone();
        self.active_run.iter().for_each(|active_run| active_run.write_into(&mut state));
        serde_json::to_string(&state).expect("names, numbers and text always serialise")
    }

    /// The seed of all its samples.
    pub fn seed(&self) -> &Seed {
        &self.seed
    }

    /// The index of its next sample.
    pub fn index(&self) -> u64 {
        self.state.index
    }

    /// Draws the next sample.
    pub fn next(&mut self, generator: &Generator) -> Result<Sample, Error> {
        let mut sample = generator.preallocated_sample();
        self.next_into(generator, &mut sample)?;
        Ok(sample)
    }

    /// Like [`Run::next`], but reuses the memory of `sample`.
    pub fn next_into(&mut self, generator: &Generator, sample: &mut Sample) -> Result<(), Error> {
        self.step::<false>(generator, sample, None)
    }

    fn step<const WATCHED: bool>(
        &mut self,
        generator: &Generator,
        sample: &mut Sample,
        watcher: Option<Watcher>,
    ) -> Result<(), Error> {
        if let Some(earlier) = self.active_run.take_if(|active_run| !active_run.has_rules_of(generator)) {
            earlier.write_into(&mut self.state);
        }
        let active_run = self.active_run.get_or_insert_with(|| Box::new(ActiveRun::new(generator, &self.state)));
        active_run
            .step::<WATCHED>(generator, &self.seed, self.state.index, sample, watcher)
            .inspect_err(|_| sample.clear())?;
        self.state.index += 1;
        Ok(())
    }
}

impl Run {
    /// [`Run::next_into`], with each step shown to `watcher`.
    pub fn next_watched(&mut self, generator: &Generator, sample: &mut Sample, watcher: Watcher) -> Result<(), Error> {
        self.step::<true>(generator, sample, Some(watcher))
    }
}

impl fmt::Debug for Run {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Run").field("seed", &self.seed.as_str()).field("index", &self.index()).finish_non_exhaustive()
    }
}
