//! The samples of one revision, beside those of the one before.

use crate::cli::generate;
use crate::cli::outcome::Failure;
use crate::cli::output::Printer;
use crate::cli::series::Series;
use crate::cli::stream::{Indices, Progress, stream};
use rulesmith_analysis::{Rewording, rewordings};
use rulesmith_base::Error;
use rulesmith_runtime::{Generator, Run, Sample, Seed};
use std::io::{self, Write};
use std::sync::{Mutex, PoisonError};

pub(super) struct Round<'a> {
    pub revision: u64,
    pub generator: &'a Generator,
    pub previous: Option<&'a Generator>,
    pub seed: &'a Seed,
    pub indices: Indices,
    pub args: &'a generate::Args,
}

pub(super) struct Sampled {
    /// The indices of the samples that differ from the previous revision's, in order.
    pub changed: Vec<u64>,
    /// What stopped the samples short. It doesn't stop the watching.
    pub failure: Option<Error>,
}

impl Round<'_> {
    pub fn rewordings(&self) -> Vec<Rewording> {
        self.previous.map(|before| rewordings([before, self.generator])).unwrap_or_default()
    }

    pub fn printer(&self) -> Printer<'_> {
        Printer::new(self.args.format(), self.generator, self.seed, self.indices, &self.args.describe)
    }

    /// Prints each sample as `generate` would. `dress` writes it out, given its index and whether it changed.
    pub fn draw(
        &self,
        out: &mut dyn Write,
        dress: impl Fn(u64, bool, &[u8], &mut Vec<u8>) + Sync,
    ) -> io::Result<Sampled> {
        let printer = self.printer();
        let changed = Mutex::new(Vec::new());
        let run = || self.args.run.then(|| Run::starting_at(self.seed, self.indices.from));
        let series = Series::new(self.generator, self.seed, run());
        let previous = self.previous.map(|previous| Series::new(previous, self.seed, run()));
        // Drawing the old sample again is cheap, and means that none has to be kept.
        let draw = |(sample, old, printed): &mut (Sample, Sample, Vec<u8>), index, bytes: &mut Vec<u8>| {
            let mut trace = self.args.trace.then(|| series.trace(index));
            match &trace {
                Some(trace) => sample.clone_from(trace.sample()?),
                None => series.sample_into(index, sample)?,
            }
            let is_changed = previous
                .as_ref()
                .is_some_and(|previous| previous.sample_into(index, old).is_err() || !old.has_same_content(sample));
            if is_changed {
                changed.lock().unwrap_or_else(PoisonError::into_inner).push(index);
            }
            printed.clear();
            if let Some(trace) = &mut trace {
                printer.traced(trace, printed)?;
            } else {
                printer.sample(sample, printed)?;
            }
            dress(index, is_changed, printed, bytes);
            Ok(())
        };
        let failure = match stream(self.indices, self.args.threads(), &Progress::new(0, false), out, draw) {
            Err(Failure::Output(cause)) => return Err(cause),
            Err(Failure::Error(error)) => Some(error),
            Ok(()) | Err(Failure::Reported) => None,
        };
        let mut changed = changed.into_inner().unwrap_or_else(PoisonError::into_inner);
        changed.sort_unstable();
        Ok(Sampled { changed, failure })
    }
}
