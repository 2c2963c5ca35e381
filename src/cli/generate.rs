//! `rulesmith generate`

use super::destination::{format_for, to_file};
use super::options::{ContextOptions, PackOptions, SampleOptions};
use super::outcome::Outcome;
use super::output::{Format, Printer};
use super::stream::{Progress, stream, thread_count};
use rulesmith_engine::Sample;
use std::io::{IsTerminal, Write};
use std::num::NonZeroUsize;
use std::path::PathBuf;

#[derive(clap::Args)]
pub(super) struct Args {
    #[command(flatten)]
    pub pack: PackOptions,
    #[command(flatten)]
    pub samples: SampleOptions,
    /// How to write each sample [default: pretty]
    #[arg(long, value_enum)]
    format: Option<Format>,
    /// Show why: every choice with its source line and chance, and the reason for each rejected attempt
    #[arg(long)]
    pub trace: bool,
    /// How many threads draw samples; the output is the same [default: one a core]
    #[arg(long, value_name = "T", value_parser = crate::cli::options::threads)]
    threads: Option<NonZeroUsize>,
    #[command(flatten)]
    pub context: ContextOptions,
}

/// What `watch` doesn't share.
#[derive(clap::Args)]
pub(super) struct Command {
    /// Write the samples to this file instead of stdout; its ending gives the format, unless --format does
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,
    #[command(flatten)]
    args: Args,
}

const ENDINGS: [(&str, Format); 5] = [
    ("jsonl", Format::Jsonl),
    ("json", Format::Json),
    ("csv", Format::Csv),
    ("svg", Format::Svg),
    ("txt", Format::Text),
];

impl Args {
    pub fn format(&self) -> Format {
        self.format.unwrap_or_default()
    }

    pub fn threads(&self) -> usize {
        // Traces that go to stderr would interleave.
        if self.trace { 1 } else { thread_count(self.threads) }
    }
}

pub(super) fn run(Command { output, args }: &Command) -> Outcome {
    let format = output.as_deref().map_or(Ok(args.format()), |path| format_for(path, args.format, &ENDINGS))?;
    let context = args.context.context();
    let generator = args.pack.load(&context)?.generator(&context)?;
    let indices = args.samples.indices(1)?;
    let seed = args.samples.seed();
    let write = |printer: &Printer, out: &mut dyn Write, shows_progress: bool| -> Outcome {
        let progress = Progress::new(indices.count, shows_progress);
        out.write_all(&printer.opening())?;
        let outcome = stream(indices, args.threads(), &progress, out, |sample: &mut Sample, index, bytes| {
            if args.trace {
                return printer.traced(&generator.trace(&seed, index), bytes);
            }
            generator.sample_into(&seed, index, sample)?;
            printer.sample(sample, bytes)
        });
        // What was drawn before a failure is still well formed.
        let closed = out.write_all(printer.closing()).and_then(|()| out.flush());
        outcome.and(closed.map_err(Into::into))
    };
    let printer = Printer::new(format, &generator, &seed, indices);
    match output {
        Some(path) => {
            let printer = printer.for_file();
            to_file(path, format == Format::Pretty, |file| write(&printer, file, true))
        }
        None => write(&printer, &mut printer.stdout(), !std::io::stdout().is_terminal()),
    }
}
