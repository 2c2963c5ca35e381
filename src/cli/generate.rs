//! `rulesmith generate`

use super::destination::{check_output, format_for, to_file};
use super::matches::WhereOptions;
use super::options::{ContextOptions, PackOptions, SampleOptions};
use super::outcome::Outcome;
use super::output::descriptions::DescribeOptions;
use super::output::{Format, Printer};
use super::series::Series;
use super::state_file::StateFile;
use super::stream::{Indices, Progress, stream, thread_count};
use rulesmith_analysis::question::Condition;
use rulesmith_base::Error;
use rulesmith_project::real;
use rulesmith_runtime::{Run, Sample};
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
    #[command(flatten)]
    pub describe: DescribeOptions,
    /// Show why: every choice with its source line and chance, and the reason for each rejected attempt
    #[arg(long)]
    pub trace: bool,
    /// Draw the samples as one run, in which `next` and `within run` carry from each to the next
    #[arg(long)]
    pub run: bool,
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
    /// Go on with the run in this file, or start one if there is no such file, and save it afterwards
    #[arg(long, value_name = "FILE")]
    state: Option<PathBuf>,
    #[command(flatten)]
    only: WhereOptions,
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
        if self.trace || self.run { 1 } else { thread_count(self.threads) }
    }
}

pub(super) fn run(Command { output, state, only, args }: &Command) -> Outcome {
    if output.as_deref().zip(state.as_deref()).is_some_and(|(output, state)| real(output) == real(state)) {
        let error = Error::usage("`-o` and `--state` name the same file");
        return Err(error.with_help("give each a file of its own").into());
    }
    check_output(output.as_deref(), &args.pack)?;
    let format = output.as_deref().map_or(Ok(args.format()), |path| format_for(path, args.format, &ENDINGS))?;
    let context = args.context.context();
    let generator = args.pack.load(&context)?.generator(&context)?;
    args.describe.check(&generator)?;
    let state = state.as_deref().map(|path| StateFile::open(path, &args.samples)).transpose()?;
    let saved = state.as_ref().and_then(|state| state.saved.clone());
    let samples = match &saved {
        Some(run) => SampleOptions { seed: Some(run.seed().to_string()), from: run.index(), ..args.samples.clone() },
        None => args.samples.clone(),
    };
    let indices = samples.indices(1)?;
    let seed = samples.seed();
    let run = saved.or_else(|| (args.run || state.is_some()).then(|| Run::starting_at(&seed, indices.from)));
    let threads = if run.is_some() { 1 } else { args.threads() };
    let search = |text: &String| {
        let condition = Condition::new(&generator, text)?;
        match &run {
            Some(run) => only.search_run(&condition, run.clone(), indices.count),
            None => only.search(&condition, &seed, indices, thread_count(args.threads)),
        }
    };
    let matches = only.condition.as_ref().map(search).transpose()?;
    let indices = matches.as_ref().map_or(indices, |matches| Indices { from: 0, count: matches.len() as u64 });
    let series = Series::new(&generator, &seed, run);
    let write = |printer: &Printer, out: &mut dyn Write, shows_progress: bool| -> Outcome {
        let progress = Progress::new(indices.count, shows_progress);
        out.write_all(&printer.opening())?;
        let outcome = stream(indices, threads, &progress, out, |sample: &mut Sample, index, bytes| {
            let index = matches.as_ref().map_or(index, |matches| matches[index as usize]);
            series.skip_to(index, sample)?;
            if args.trace {
                return printer.traced(&mut series.trace(index), bytes);
            }
            series.sample_into(index, sample)?;
            printer.sample(sample, bytes)
        });
        // What was drawn before a failure is still well formed.
        let closed = out.write_all(printer.closing());
        outcome.and(closed.map_err(Into::into))
    };
    let printer = Printer::among(matches.as_deref(), format, &generator, &seed, indices, &args.describe);
    // It comes after the last sample, so that a failure spends nothing.
    let save = || state.as_ref().zip(series.run()).map_or(Ok(()), |(state, run)| state.save(&run));
    if let Some(path) = output {
        let printer = printer.for_file();
        to_file(path, format == Format::Pretty, |file| write(&printer, file, true))?;
        return Ok(save()?);
    }
    let print = |out: &mut dyn Write| write(&printer, out, !std::io::stdout().is_terminal());
    let mut out = printer.stdout();
    match &state {
        Some(state) => state.print_once_saved(out, print, save),
        None => print(&mut out).and(out.flush().map_err(Into::into)),
    }
}
