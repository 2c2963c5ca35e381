//! `rulesmith generate`

use super::options::{ContextOptions, PackOptions, SampleOptions};
use super::outcome::Outcome;
use super::output::{Format, Printer};
use super::stream::{Progress, stream, thread_count};
use rulesmith_engine::Sample;
use std::io::{IsTerminal, Write};
use std::num::NonZeroUsize;

#[derive(clap::Args)]
pub(super) struct Args {
    #[command(flatten)]
    pub pack: PackOptions,
    #[command(flatten)]
    pub samples: SampleOptions,
    /// How to write each sample
    #[arg(long, value_enum, default_value_t)]
    pub format: Format,
    /// Show why: every choice with its source line and chance, and the reason for each rejected attempt
    #[arg(long)]
    pub trace: bool,
    /// How many threads draw samples; the output is the same [default: one a core]
    #[arg(long, value_name = "T", value_parser = crate::cli::options::threads)]
    threads: Option<NonZeroUsize>,
    #[command(flatten)]
    pub context: ContextOptions,
}

impl Args {
    pub fn threads(&self) -> usize {
        // Traces that go to stderr would interleave.
        if self.trace { 1 } else { thread_count(self.threads) }
    }
}

pub(super) fn run(args: &Args) -> Outcome {
    let context = args.context.context();
    let generator = args.pack.load(&context)?.generator(&context)?;
    let indices = args.samples.indices(1)?;
    let seed = args.samples.seed();
    let printer = Printer::new(args.format, &generator, &seed, indices);
    let progress = Progress::new(indices.count, !std::io::stdout().is_terminal());
    let mut out = printer.stdout();
    out.write_all(&printer.opening())?;
    let outcome = stream(indices, args.threads(), &progress, &mut out, |sample: &mut Sample, index, bytes| {
        if args.trace {
            return printer.traced(&generator.trace(&seed, index), bytes);
        }
        generator.sample_into(&seed, index, sample)?;
        printer.sample(sample, bytes)
    });
    // What was drawn before a failure is still well formed.
    let closed = out.write_all(printer.closing()).and_then(|()| out.flush());
    outcome.and(closed.map_err(Into::into))
}
