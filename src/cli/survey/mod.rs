//! `rulesmith survey`

mod charts;
mod comparison;
mod csv;
mod curves;
mod html;
mod markup;
mod pretty;
mod until;
mod words;

use super::columns::styled_stdout;
use super::contexts::{Case, ContextsOptions};
use super::destination::{format_for, refuse_own_source};
use super::matches::WhereOptions;
use super::options::{PackOptions, SampleOptions};
use super::outcome::Outcome;
use super::stream::Indices;
use super::stream::{Progress, thread_count};
use rulesmith_engine::Condition;
use rulesmith_engine::Error;
use rulesmith_engine::internal::analysis::Workers;
use rulesmith_engine::internal::analysis::survey::{Drawing, Measure, SurveyReport, Surveying};
use rulesmith_engine::internal::error::ErrorExt;
use rulesmith_engine::internal::files::{Existing, write_atomically};
use rulesmith_engine::internal::generate::GeneratorExt;
use rulesmith_engine::internal::question::{ConditionExt, Until, Waiting};
use rulesmith_engine::{Generator, Seed};
use std::collections::BTreeMap;
use std::io::{self, Write};
use std::num::NonZeroU64;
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
    #[command(flatten)]
    only: WhereOptions,
    /// Draw the samples as one run; with --until, -n counts runs
    #[arg(long, conflicts_with = "condition")]
    run: bool,
    /// Measure how many samples a run takes until this holds of all its parts, giving up after --most-draws [default: 10000]
    #[arg(long, value_name = "CONDITION", requires = "run", allow_hyphen_values = true, conflicts_with_all = ["from", "x", "y"])]
    until: Option<String>,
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
    contexts: ContextsOptions,
}

pub(super) fn run(args: &Args) -> Outcome {
    let indices = args.samples.indices(SAMPLES)?;
    if indices.count == 0 {
        return Err(Error::usage("a survey needs at least one sample").with_help("raise `-n`").into());
    }
    let format = args
        .output
        .as_deref()
        .map_or(Ok(args.format.unwrap_or(Format::Pretty)), |path| format_for(path, args.format, &ENDINGS))?;
    let pack = args.pack.load(&args.contexts.shared())?;
    refuse_own_source(args.output.as_deref(), &args.pack, &pack)?;
    let cases = args.contexts.cases(&pack, args.contexts.contexts())?;
    let generators: Vec<Generator> =
        cases.iter().map(|case| pack.generator(&case.context)).collect::<Result<_, _>>()?;
    let (seed, mut report, mut failure) = (args.samples.seed(), Vec::new(), None);
    let progress = Progress::new(indices.count.saturating_mul(cases.len() as u64), true);
    let sweep = Sweep { args, seed: &seed, indices, generators: &generators, progress };
    if let Some(condition) = &args.until {
        if format == Format::Html {
            return Err(Error::usage("`--until` has no HTML report")
                .with_help("choose `pretty`, `json` or `csv`")
                .into());
        }
        write_until(&mut report, format, &cases, &seed, &sweep.until(condition)?)?;
    } else {
        let surveys = sweep.surveys()?;
        write_surveys(&mut report, format, args, &cases, &surveys)?;
        failure = surveys.into_iter().find_map(|survey| survey.failure);
    }
    match (&args.output, format) {
        (Some(path), Format::Pretty) => {
            write_atomically(path, &anstream::adapter::strip_bytes(&report).into_vec(), Existing::Replace)?;
        }
        (Some(path), _) => write_atomically(path, &report, Existing::Replace)?,
        (None, Format::Pretty) => print(styled_stdout(), &report)?,
        (None, _) => print(super::terminal::data_stdout(), &report)?,
    }
    failure.map_or(Ok(()), |failure| Err(failure.into()))
}

/// The same work in each context.
struct Sweep<'a> {
    args: &'a Args,
    seed: &'a Seed,
    indices: Indices,
    generators: &'a [Generator],
    progress: Progress,
}

impl Sweep<'_> {
    fn each<T>(&self, work: impl Fn(&Generator, Workers) -> Result<T, Error>) -> Result<Vec<T>, Error> {
        let one = |(place, generator): (u64, _)| {
            let progress =
                |done: u64| self.progress.reach(done.saturating_add(place.saturating_mul(self.indices.count)));
            work(generator, Workers { threads: thread_count(self.args.threads), progress: &progress })
        };
        (0..).zip(self.generators).map(one).collect()
    }

    fn surveys(self) -> Result<Vec<SurveyReport>, Error> {
        let (Sweep { args, seed, indices, .. }, first) = (&self, &self.generators[0]);
        let axis = |name: &Option<String>| name.as_ref().map(|name| Measure::named(first.model(), name)).transpose();
        let axes = [axis(&args.x)?, axis(&args.y)?];
        let condition = args.only.condition.as_ref().map(|text| first.condition(text)).transpose()?;
        self.each(|generator, workers| {
            let search = |condition: &Condition| {
                args.only.search(&condition.beside(generator)?, seed, *indices, workers.threads)
            };
            let matches = condition.as_ref().map(search).transpose()?;
            let (drawing, count) = match &matches {
                Some(matches) => (Drawing::Only(matches), matches.len() as u64),
                None => (if args.run { Drawing::Run } else { Drawing::Plain }, indices.count),
            };
            let survey = Surveying { seed, from: indices.from, count, drawing, axes, workers }.run(generator)?;
            Ok(SurveyReport { condition: args.only.condition.clone(), ..survey })
        })
    }

    fn until(self, text: &str) -> Result<Vec<Until>, Error> {
        let compiled = self.generators[0].condition(text)?;
        self.each(|generator, workers| {
            let condition = &compiled.beside(generator)?;
            let most = self.args.only.most_draws.map_or_else(|| Waiting::usual_most(condition), NonZeroU64::get);
            Waiting { condition, seed: self.seed, runs: self.indices.count, most }.run(workers)
        })
    }
}

fn write_surveys(out: &mut Vec<u8>, format: Format, args: &Args, cases: &[Case], surveys: &[SurveyReport]) -> Outcome {
    let title = args.pack.origin()?.title();
    match (format, surveys) {
        (Format::Pretty, [one]) => pretty::write(out, &title, one, args.all)?,
        (Format::Pretty, _) => comparison::write(out, &title, cases, surveys, args.all)?,
        (Format::Html, [one]) => out.extend(html::page(&title, one, args.all).bytes()),
        (Format::Html, _) => out.extend(curves::page(&title, cases, surveys, args.all).bytes()),
        (Format::Json, _) => write_json(out, surveys)?,
        (Format::Csv, _) => csv::write(out, cases, surveys),
    }
    Ok(())
}

fn write_until(out: &mut Vec<u8>, format: Format, cases: &[Case], seed: &Seed, all: &[Until]) -> io::Result<()> {
    let described =
        |(case, until): (&Case, &Until)| serde_json::json!({ "seed": seed, "context": case.title(), "until": until });
    match format {
        Format::Json => write_json(out, &cases.iter().zip(all).map(described).collect::<Vec<_>>())?,
        Format::Csv => until::write_csv(out, cases, all),
        _ => until::write(out, cases, all)?,
    }
    Ok(())
}

fn write_json(out: &mut Vec<u8>, each: &[impl serde::Serialize]) -> io::Result<()> {
    match each {
        [one] => serde_json::to_writer(&mut *out, one)?,
        _ => serde_json::to_writer(&mut *out, &BTreeMap::from([("contexts", each)]))?,
    }
    writeln!(out)
}

fn print(mut out: impl Write, bytes: &[u8]) -> io::Result<()> {
    out.write_all(bytes)?;
    out.flush()
}
