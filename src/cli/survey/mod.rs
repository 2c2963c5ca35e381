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
use super::contexts::{Case, ContextsOptions, write_json};
use super::destination::{check_output, format_for, to_file};
use super::matches::WhereOptions;
use super::options::{PackOptions, SampleOptions};
use super::outcome::{Failure, Outcome};
use super::stream::{Indices, Progress, thread_count};
use comparison::Comparison;
use rulesmith_analysis::Workers;
use rulesmith_analysis::question::{Condition, Waiting};
use rulesmith_analysis::survey::{Drawing, Measure, SurveyReport, Surveying};
use rulesmith_base::Error;
use rulesmith_runtime::{Generator, Seed};
use std::io::{self, IsTerminal, Write};
use std::num::{NonZeroU64, NonZeroUsize};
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
    check_output(args.output.as_deref(), &args.pack)?;
    let format = args
        .output
        .as_deref()
        .map_or(Ok(args.format.unwrap_or(Format::Pretty)), |path| format_for(path, args.format, &ENDINGS))?;
    let pack = args.pack.load(&args.contexts.shared())?;
    let cases = args.contexts.cases(&pack, args.contexts.contexts()?)?;
    if args.until.is_some() && format == Format::Html {
        return Err(Error::usage("`--until` has no HTML report").with_help("choose `pretty`, `json` or `csv`").into());
    }
    let (first, mut failure) = (cases[0].generator(&pack)?, None);
    let sweep = Sweep { args, format, seed: &args.samples.seed(), indices, cases: &cases, first };
    let mut write = |mut out: &mut dyn Write| -> Outcome {
        match &args.until {
            Some(condition) => sweep.write_until(&mut out, condition)?,
            None => failure = sweep.write_surveys(&mut out)?,
        }
        Ok(out.flush()?)
    };
    match (&args.output, format) {
        (Some(path), _) => to_file(path, format == Format::Pretty, write),
        (None, Format::Pretty) => write(&mut styled_stdout()),
        (None, _) => write(&mut super::terminal::data_stdout()),
    }?;
    failure.map_or(Ok(()), |failure| Err(failure.into()))
}

/// The same work in each context, of which it holds one at a time.
struct Sweep<'a> {
    args: &'a Args,
    format: Format,
    seed: &'a Seed,
    indices: Indices,
    cases: &'a [Case],
    /// That of the first case.
    first: Generator,
}

impl Sweep<'_> {
    /// Hands `take` the place and the result of each context, as it becomes known.
    fn each<T>(
        &self,
        work: impl Fn(&Generator, Workers) -> Result<T, Error>,
        mut take: impl FnMut(usize, T) -> io::Result<()>,
    ) -> Outcome {
        let (each, contexts) = (self.indices.count, self.cases.len());
        let writes_meanwhile = contexts > 1 && matches!(self.format, Format::Json | Format::Csv);
        let would_be_overwritten = writes_meanwhile && self.args.output.is_none() && io::stdout().is_terminal();
        let progress = Progress::new(each.saturating_mul(contexts as u64), !would_be_overwritten);
        let result_at = |place: usize| {
            let generator =
                if place == 0 { self.first.clone() } else { self.cases[place].generator(self.first.pack())? };
            let reach = |done: u64| progress.reach(done.saturating_add(each.saturating_mul(place as u64)));
            work(&generator, Workers { threads: thread_count(self.args.threads), progress: &reach })
        };
        for place in 0..contexts - 1 {
            take(place, result_at(place)?)?;
        }
        let last = result_at(contexts - 1)?;
        drop(progress);
        Ok(take(contexts - 1, last)?)
    }

    /// Returns the error of the first sample whose every attempt was rejected.
    fn write_surveys(&self, out: &mut impl Write) -> Result<Option<Error>, Failure> {
        let Sweep { args, format, seed, indices, cases, ref first } = *self;
        let axis = |name: &Option<String>| name.as_ref().map(|name| Measure::named(first.model(), name)).transpose();
        let axes = [axis(&args.x)?, axis(&args.y)?];
        let condition = args.only.condition.as_ref().map(|text| Condition::new(first, text)).transpose()?;
        let survey = |generator: &Generator, workers: Workers| {
            let search =
                |condition: &Condition| args.only.search(&condition.beside(generator)?, seed, indices, workers.threads);
            let matches = condition.as_ref().map(search).transpose()?;
            let (drawing, count) = match &matches {
                Some(matches) => (Drawing::Only(matches), matches.len() as u64),
                None => (if args.run { Drawing::Run } else { Drawing::Plain }, indices.count),
            };
            let survey = Surveying { seed, from: indices.from, count, drawing, axes, workers }.run(generator)?;
            Ok(SurveyReport { condition: args.only.condition.clone(), ..survey })
        };
        let most = if format == Format::Html { curves::CARDS } else { comparison::ROWS };
        let mut comparison = Comparison::new(cases.len(), if args.all { usize::MAX } else { most });
        let (title, mut failure) = (args.pack.origin()?.title(), None);
        self.each(survey, |place, survey| {
            match (format, cases.len()) {
                (Format::Json, count) => write_json(&mut *out, "contexts", (place, count), &survey)?,
                (Format::Csv, _) => out.write_all(&csv::rows(cases, place, &survey))?,
                (Format::Pretty, 1) => pretty::write(out, &title, &survey, args.all)?,
                (Format::Html, 1) => html::write(out, &title, &survey, args.all)?,
                (Format::Pretty | Format::Html, _) => comparison.add(&survey),
            }
            failure = failure.take().or(survey.failure);
            Ok(())
        })?;
        match (format, cases.len()) {
            (Format::Pretty, 2..) => comparison::write(out, &title, cases, comparison, args.all)?,
            (Format::Html, 2..) => curves::write(out, &title, cases, comparison)?,
            _ => {}
        }
        Ok(failure)
    }

    fn write_until(&self, out: &mut impl Write, text: &str) -> Outcome {
        let (compiled, cases, mut all) = (Condition::new(&self.first, text)?, self.cases, Vec::new());
        let wait = |generator: &Generator, workers: Workers| {
            let condition = &compiled.beside(generator)?;
            let most = self.args.only.most_draws.map_or_else(|| Waiting::usual_most(condition), NonZeroU64::get);
            Waiting { condition, seed: self.seed, runs: self.indices.count, most }.run(workers)
        };
        self.each(wait, |_, until| {
            all.push(until);
            Ok(())
        })?;
        Ok(match self.format {
            Format::Json => all.iter().enumerate().try_for_each(|(place, until)| {
                let described =
                    serde_json::json!({ "seed": self.seed, "context": cases[place].title(), "until": until });
                write_json(&mut *out, "contexts", (place, cases.len()), &described)
            }),
            Format::Csv => out.write_all(&until::csv(cases, &all)),
            _ => until::write(out, cases, &all),
        }?)
    }
}
