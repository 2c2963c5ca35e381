//! Where a command's samples come from: each from its index alone, or one after another from a run.

use super::options::SampleOptions;
use rulesmith_analysis::Trace;
use rulesmith_base::{Error, ErrorKind};
use rulesmith_project::{decode, io_error};
use rulesmith_runtime::{Generator, Run, Sample, Seed};
use std::fs::File;
use std::io::{self, Read};
use std::path::Path;
use std::sync::{Mutex, MutexGuard, PoisonError};

pub(super) struct Series<'a> {
    generator: &'a Generator,
    seed: &'a Seed,
    /// It must be asked for its samples in order, and so from one thread.
    run: Option<Mutex<Run>>,
}

impl<'a> Series<'a> {
    pub fn new(generator: &'a Generator, seed: &'a Seed, run: Option<Run>) -> Self {
        Series { generator, seed, run: run.map(Mutex::new) }
    }

    pub fn run(&self) -> Option<MutexGuard<'_, Run>> {
        self.run.as_ref().map(|run| run.lock().unwrap_or_else(PoisonError::into_inner))
    }

    /// A run must draw the samples that aren't shown, too.
    #[inline]
    pub fn skip_to(&self, index: u64, sample: &mut Sample) -> Result<(), Error> {
        self.run()
            .map_or(Ok(()), |mut run| (run.index()..index).try_for_each(|_| run.next_into(self.generator, sample)))
    }

    #[inline]
    pub fn sample_into(&self, index: u64, sample: &mut Sample) -> Result<(), Error> {
        match self.run() {
            Some(mut run) => run.next_into(self.generator, sample),
            None => self.generator.sample_into(self.seed, index, sample),
        }
    }

    pub fn trace(&self, index: u64) -> Trace {
        self.run().map_or_else(
            || rulesmith_analysis::trace(self.generator, self.seed, index),
            |mut run| rulesmith_analysis::trace_step(&mut run, self.generator),
        )
    }
}

/// The run that a file holds, or `None` if there is no such file yet.
pub(super) fn open_state(path: &Path, samples: &SampleOptions) -> Result<Option<Run>, Error> {
    let mut bytes = Vec::new();
    match File::open(path).and_then(|file| file.take(Run::MOST_BYTES as u64 + 8).read_to_end(&mut bytes)) {
        Err(cause) if cause.kind() == io::ErrorKind::NotFound => return Ok(None),
        read => read.map_err(|cause| io_error("read", path, cause))?,
    };
    let refusal = |cause: &dyn std::fmt::Display| {
        Error::new(ErrorKind::Format, format!("can't go on from `{}`: {cause}", path.display()))
    };
    let json =
        decode(bytes).map_err(|problem| refusal(&format_args!("it {problem}")).with_help("restore it from a copy"))?;
    let run =
        Run::from_json(&json).map_err(|error| error.help().into_iter().fold(refusal(&error), Error::with_help))?;

    let conflict = |what: String, flag| {
        Error::usage(format!("the run in `{}` {what}", path.display()))
            .with_help(format!("leave out `{flag}` to go on with it, or name another file to start a new run"))
    };
    if samples.seed.as_ref().is_some_and(|seed| seed != run.seed().as_str()) {
        return Err(conflict(format!("has the seed `{}`", run.seed()), "--seed"));
    }
    if samples.from != 0 && samples.from != run.index() {
        return Err(conflict(format!("has come to index {}", run.index()), "--from"));
    }
    Ok(Some(run))
}
