//! `rulesmith survey`

mod charts;
mod csv;
mod html;
mod pretty;
mod words;

use super::columns::styled_stdout;
use super::destination::format_for;
use super::options::{ContextOptions, PackOptions, SampleOptions};
use super::outcome::Outcome;
use super::stream::{Progress, thread_count};
use rulesmith_engine::Error;
use rulesmith_engine::internal::analysis::Workers;
use rulesmith_engine::internal::analysis::survey::{Measure, Surveying};
use rulesmith_engine::internal::error::ErrorExt;
use rulesmith_engine::internal::files::{Existing, write_atomically};
use rulesmith_engine::internal::generate::GeneratorExt;
use std::io::{self, Write};
use std::num::NonZeroUsize;
use std::path::PathBuf;

const SAMPLES: u64 = 10_000;

#[derive(Clone, Copy, PartialEq, Eq, clap::ValueEnum)]
enum Format {
    /// Tables to read
    Pretty,
    /// One JSON object
    Json,
    /// One row a figure
    Csv,
    /// A page with charts, which needs no other file
    Html,
}

const ENDINGS: [(&str, Format); 5] = [
    ("html", Format::Html),
    ("htm", Format::Html),
    ("csv", Format::Csv),
    ("json", Format::Json),
    ("txt", Format::Pretty),
];

#[derive(clap::Args)]
#[command(mut_arg("count", |count| count.help(format!("How many samples [default: {SAMPLES}]"))))]
pub(super) struct Args {
    #[command(flatten)]
    pack: PackOptions,
    #[command(flatten)]
    samples: SampleOptions,
    /// How to write the report [default: by the extension of --output, else pretty]
    #[arg(long, value_enum)]
    format: Option<Format>,
    /// Write the report to this file instead of stdout
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,
    /// The measure across the expressive-range plot: parts, variety, joins, arrangements, characters, words,
    /// or the name of a fact, class, form, symbol or join [default: one that varies]
    #[arg(short, long, value_name = "MEASURE")]
    x: Option<String>,
    /// The measure up that plot
    #[arg(short, long, value_name = "MEASURE")]
    y: Option<String>,
    /// Shorten no list in the pretty and HTML reports
    #[arg(long)]
    all: bool,
    /// How many threads draw samples; the output is the same [default: one a core]
    #[arg(long, value_name = "T", value_parser = crate::cli::options::threads)]
    threads: Option<NonZeroUsize>,
    #[command(flatten)]
    context: ContextOptions,
}

pub(super) fn run(args: &Args) -> Outcome {
    let (context, indices) = (args.context.context(), args.samples.indices(SAMPLES)?);
    if indices.count == 0 {
        return Err(Error::usage("a survey needs at least one sample").with_help("raise `-n`").into());
    }
    let format = args
        .output
        .as_deref()
        .map_or(Ok(args.format.unwrap_or(Format::Pretty)), |path| format_for(path, args.format, &ENDINGS))?;
    let generator = args.pack.load(&context)?.generator(&context)?;
    let axis = |name: &Option<String>| name.as_ref().map(|name| Measure::named(generator.model(), name)).transpose();
    let (axes, seed) = ([axis(&args.x)?, axis(&args.y)?], args.samples.seed());
    let progress = Progress::new(indices.count, true);
    let workers = Workers { threads: thread_count(args.threads), progress: &|done| progress.reach(done) };
    let survey = Surveying { seed: &seed, from: indices.from, count: indices.count, axes, workers }.run(&generator)?;
    drop(progress);

    let (title, mut report) = (args.pack.origin()?.title(), Vec::new());
    match format {
        Format::Pretty => pretty::write(&mut report, &title, &survey, args.all)?,
        Format::Json => {
            serde_json::to_writer(&mut report, &survey).map_err(io::Error::from).and_then(|()| writeln!(report))?
        }
        Format::Csv => csv::write(&mut report, &survey),
        Format::Html => report = html::page(&title, &survey, args.all).into_bytes(),
    }
    match (&args.output, format) {
        (Some(path), Format::Pretty) => {
            write_atomically(path, &anstream::adapter::strip_bytes(&report).into_vec(), Existing::Replace)?;
        }
        (Some(path), _) => write_atomically(path, &report, Existing::Replace)?,
        (None, Format::Pretty) => print(styled_stdout(), &report)?,
        (None, _) => print(super::terminal::data_stdout(), &report)?,
    }
    survey.failure.map_or(Ok(()), |failure| Err(failure.into()))
}

fn print(mut out: impl Write, bytes: &[u8]) -> io::Result<()> {
    out.write_all(bytes)?;
    out.flush()
}
