//! The public types for traces, conditions and tuning.

use crate::{Chance, Error, Pack, Sample, Seed};
use std::ops::Range;

/// One sample, with every choice that made it and the reason for each attempt that was rejected.
///
/// It serialises to the `trace` of `rulesmith generate --trace --format jsonl`.
pub struct Trace(pub(crate) rulesmith_analysis::Trace);

impl Trace {
    /// The sample.
    ///
    /// # Errors
    /// As for [`Generator::sample`]. The steps are then those of the last attempt.
    pub fn sample(&self) -> Result<&Sample, Error> {
        self.0.sample().map(Sample::wrap)
    }

    /// Keeps only the first steps, as a large sample has millions.
    pub fn truncate(&mut self, steps: usize) {
        self.0.truncate(steps)
    }

    /// Adds a description to the sample, and the choices that wrote it to the steps.
    ///
    /// # Errors
    /// As for [`Trace::sample`] and [`Sample::add_description`]. A description that fails still adds its steps.
    pub fn add_description(&mut self, generator: &crate::Generator, name: &str) -> Result<(), Error> {
        self.0.add_description(&generator.0, name)
    }
}

/// Something that a sample may or may not meet, in the context of one generator. Cloning it is cheap.
///
/// ```
/// # use rulesmith_library as rulesmith;
/// # use rulesmith::{Context, Pack, Seed};
/// let pack = Pack::from_sources([("chest.rules", "symbols Gem, Coin\n<chest> ::= (Gem | Coin @ 9){2}")])?;
/// let lucky = pack.generator(&Context::new())?.condition("count(p in <Gem>) == 2")?;
/// assert!((lucky.chance()?.value() - 0.01).abs() < 1e-12);
/// let chest = lucky.find(&Seed::new("vault"), 0..100_000)?.unwrap();
/// assert!(chest.parts().all(|part| part.name() == "Gem"));
/// # Ok::<(), rulesmith::Error>(())
/// ```
#[derive(Clone)]
pub struct Condition(pub(crate) rulesmith_analysis::question::Condition);

impl Condition {
    /// The first sample among these indices that meets it. It is the sample that the generator draws there.
    ///
    /// # Errors
    /// If a sample on the way can't be drawn, or the condition has no value for it.
    pub fn find(&self, seed: &Seed, indices: Range<u64>) -> Result<Option<Sample>, Error> {
        Ok(self.0.find(seed, indices)?.map(Sample))
    }

    /// How often it holds. Where that can't be solved, up to 100,000 samples are drawn on the calling thread.
    ///
    /// # Errors
    /// As for [`Condition::find`].
    pub fn chance(&self) -> Result<Chance, Error> {
        self.0.chance()
    }
}

/// The outcome of [`Pack::tune`].
///
/// It serialises to the object of `rulesmith tune --format json`.
#[derive(Clone)]
pub struct Tuning(pub(crate) rulesmith_analysis::tune::Tuning);

impl Tuning {
    /// Whether every claim holds in [`Tuning::pack`].
    pub fn is_met(&self) -> bool {
        self.0.is_met()
    }

    /// The pack with the new numbers, or as it was if none were found.
    pub fn pack(&self) -> &Pack {
        Pack::wrap(self.0.pack())
    }
}

forward!(Debug for Trace, Condition, Tuning);
forward!(Serialize for Trace, Tuning);
