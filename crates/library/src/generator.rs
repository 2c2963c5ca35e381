//! A pack in one context.

use crate::{Completion, Condition, Diff, Error, Odds, Pack, Placement, Sample, Seed, Survey, Trace};
use rulesmith_complete::Completer;
use std::sync::{Arc, OnceLock};

/// A pack prepared for one context: an owned snapshot, cheap to clone and to share between threads.
#[derive(Clone)]
pub struct Generator(pub(crate) rulesmith_runtime::Generator, Arc<OnceLock<Box<Completer>>>);

forward!(Debug for Generator);

impl Generator {
    pub(crate) fn new(generator: rulesmith_runtime::Generator) -> Generator {
        Generator(generator, Arc::default())
    }

    /// The pack that this was made from.
    pub fn pack(&self) -> &Pack {
        Pack::wrap(self.0.pack())
    }

    /// The sample at `index` of a seed. Any index costs the same, and needs no earlier one.
    ///
    /// # Errors
    /// If 100 attempts in a row are rejected, a limit is passed, or an expression has no value.
    #[inline]
    pub fn sample(&self, seed: &Seed, index: u64) -> Result<Sample, Error> {
        self.0.sample(seed, index).map(Sample)
    }

    /// Like [`Generator::sample`], but reuses the memory of `sample`, so that a loop stops
    /// allocating once it has seen its largest sample.
    ///
    /// # Errors
    /// As for [`Generator::sample`]. `sample` is then empty.
    #[inline]
    pub fn sample_into(&self, seed: &Seed, index: u64, sample: &mut Sample) -> Result<(), Error> {
        self.0.sample_into(seed, index, &mut sample.0)
    }

    /// Writes one of the pack's descriptions of a sample, in the context's language. The sample
    /// and the name decide the text, and the sample stays as it is.
    ///
    /// ```
    /// # use rulesmith_library::{Context, Pack, Seed};
    /// let rules = r#"
    ///     <purse> ::= Coin{3}
    ///     symbols Coin
    ///     describe <label>
    ///     <label> ::= "<(count(c in <Coin>)).words.capital> coins"
    /// "#;
    /// let generator = Pack::from_sources([("purse.rules", rules)])?.generator(&Context::new())?;
    /// let sample = generator.sample(&Seed::new("7"), 0)?;
    /// assert_eq!(generator.describe(&sample, "label")?, "Three coins");
    /// # Ok::<(), rulesmith_library::Error>(())
    /// ```
    ///
    /// # Errors
    /// If the pack has no such description, the sample wasn't drawn or completed by this generator
    /// or a clone of it, the description is wholly shut, a limit is passed, or an expression has no finite value.
    pub fn describe(&self, sample: &Sample, name: &str) -> Result<String, Error> {
        self.0.describe(&sample.0, name)
    }

    /// A sample's drawing as a whole SVG document, 240 by 270 units.
    ///
    /// # Errors
    /// If the sample wasn't drawn or completed by this generator or a clone of it, or a `draw`
    /// declaration fails on it.
    pub fn svg(&self, sample: &Sample) -> Result<String, Error> {
        rulesmith_render::plate::svg(&self.0, &sample.0)
    }

    /// A whole sample that honours `writing`, a list of names of symbols, forms and joins.
    /// An entry that can't take effect gives a [`Finding`], not an error.
    ///
    /// ```
    /// # use rulesmith_library as rulesmith;
    /// # use rulesmith::{Context, Pack, Seed, Status};
    /// let rules = "symbols Rain, Snow, Hills, Plains\n<world> ::= (Hills | Plains) (Rain | Snow)";
    /// let generator = Pack::from_sources([("world.rules", rules)])?.generator(&Context::new())?;
    /// let completion = generator.complete(["Snow"], &Seed::new(7), 0)?;
    /// assert_eq!(completion.status(), Status::Compiled);
    /// assert!(completion.sample().parts().any(|part| part.name() == "Snow"));
    /// # Ok::<(), rulesmith::Error>(())
    /// ```
    ///
    /// # Errors
    /// As for [`Generator::place`] and [`Generator::sample`].
    pub fn complete(
        &self,
        writing: impl IntoIterator<Item = impl AsRef<str>>,
        seed: &Seed,
        index: u64,
    ) -> Result<Completion, Error> {
        self.place(writing)?.complete(seed, index)
    }

    /// The part of [`Generator::complete`] that is the same for every seed.
    ///
    /// # Errors
    /// If the writing has more than 2,000 entries.
    pub fn place(&self, writing: impl IntoIterator<Item = impl AsRef<str>>) -> Result<Placement, Error> {
        self.1.get_or_init(|| Box::new(Completer::new(&self.0))).place(writing).map(Placement)
    }

    /// The names of the rules that the start leads to, whatever is shut, with the nearest first.
    pub fn reach(&self) -> Vec<&str> {
        self.0.reach()
    }

    /// Solves the odds of this generator's context.
    ///
    /// ```
    /// # use rulesmith_library as rulesmith;
    /// # use rulesmith::{Context, Pack};
    /// let pack = Pack::from_sources([("hoard.rules", "symbols Coin\n<hoard> ::= Coin <hoard> @ 3 | ()")])?;
    /// let odds = pack.generator(&Context::new())?.odds();
    /// assert_eq!(odds.chance("hoard", "()"), Some(0.25));
    /// assert_eq!(odds.expected("Coin"), Some(3.0));
    /// # Ok::<(), rulesmith::Error>(())
    /// ```
    pub fn odds(&self) -> Odds {
        rulesmith_analysis::odds(&self.0)
    }

    /// Draws the same sample as [`Generator::sample`], and notes how. A sample that fails has a
    /// trace too.
    pub fn trace(&self, seed: &Seed, index: u64) -> Trace {
        Trace(rulesmith_analysis::trace(&self.0, seed, index))
    }

    /// Surveys the first `count` samples of a seed, on the calling thread.
    ///
    /// # Errors
    /// If a sample goes past a limit, or an expression has no value. Samples whose every attempt
    /// is rejected are counted, as `failed`.
    pub fn survey(&self, seed: &Seed, count: u64) -> Result<Survey, Error> {
        rulesmith_analysis::survey(&self.0, seed, count)
    }

    /// Compares the odds with those of `after`, and the first `count` samples of a seed.
    ///
    /// # Errors
    /// If a sample goes past a limit, or an expression has no value. A sample whose every attempt
    /// is rejected is compared like any other.
    pub fn diff(&self, after: &Generator, seed: &Seed, count: u64) -> Result<Diff, Error> {
        rulesmith_analysis::diff(&self.0, &after.0, seed, count)
    }

    /// Compiles any condition that an `expect` could hold. That costs about as much as loading the
    /// pack, so keep it.
    ///
    /// # Errors
    /// If it has a mistake, which is reported in a file named `condition`.
    pub fn condition(&self, text: &str) -> Result<Condition, Error> {
        rulesmith_analysis::question::Condition::new(&self.0, text).map(Condition)
    }
}
