//! `rulesmith test`

use super::columns::{Cell, Format, print_json, styled_stdout, write_rows};
use super::options::{ContextOptions, Origin, PackOptions, at_least_one};
use super::outcome::{Failure, Outcome};
use super::report;
use super::stream::thread_count;
use super::style::{ACCENT, BAD, BOLD, DIM, GOOD, WARNING, paint};
use rulesmith_analysis::figures::{grouped, one_line};
use rulesmith_analysis::{Testing, VerdictReport, Workers};
use rulesmith_base::shell::option;
use rulesmith_base::wording::{counted, printable};
use rulesmith_base::{Error, ErrorKind};
use rulesmith_runtime::Seed;
use serde::Serialize;
use std::io::{self, Write};
use std::num::{NonZeroU64, NonZeroUsize};

#[derive(clap::Args)]
pub(super) struct Args {
    #[command(flatten)]
    pack: PackOptions,
    /// Any text; the same seed gives the same verdicts
    #[arg(long, default_value = Testing::SEED, allow_hyphen_values = true)]
    seed: String,
    /// The most samples that one claim gets; most are decided with far fewer
    #[arg(short = 'n', long, value_name = "N", default_value_t = NonZeroU64::new(Testing::MOST).unwrap(), value_parser = at_least_one)]
    count: NonZeroU64,
    /// How to write the verdicts
    #[arg(long, value_enum, default_value_t)]
    format: Format,
    /// How many threads draw samples; the output is the same [default: one a core]
    #[arg(long, value_name = "T", value_parser = crate::cli::options::threads)]
    threads: Option<NonZeroUsize>,
    #[command(flatten)]
    context: ContextOptions,
}

#[derive(Serialize)]
struct Report {
    passed: bool,
    seed: Seed,
    packs: Vec<Tested>,
}

#[derive(Serialize)]
struct Tested {
    pack: String,
    /// Why it couldn't be tested.
    #[serde(skip_serializing_if = "Option::is_none")]
    error: Option<String>,
    expectations: Vec<VerdictReport>,
}

pub(super) fn run(args: &Args) -> Outcome {
    let workers = Workers { threads: thread_count(args.threads), ..Workers::ALONE };
    let testing =
        Testing { seed: Seed::new(&args.seed), most: args.count.get(), context: args.context.context(), workers };
    let test = |origin: &Origin| testing.run(&origin.load(&testing.context)?);
    let (mut out, mut packs, mut written) = (styled_stdout(), Vec::new(), Ok(()));
    args.pack.refuse_unread_rules()?;
    for origin in args.pack.origins()? {
        let verdicts: Result<_, Error> = match test(&origin) {
            Err(error) if matches!(error.kind(), ErrorKind::Usage | ErrorKind::Io) => return Err(error.into()),
            other => other,
        };
        match &verdicts {
            // A pack at fault doesn't keep the others from being tested.
            Err(error) => report::error(error),
            Ok(verdicts) if args.format == Format::Pretty => {
                written = written.and_then(|()| write_pack(&mut out, &origin, verdicts, args));
            }
            Ok(_) => {}
        }
        let error = verdicts.as_ref().err().map(Error::to_string);
        packs.push(Tested { pack: origin.title(), error, expectations: verdicts.unwrap_or_default() });
    }
    let passed =
        packs.iter().all(|pack| pack.error.is_none() && pack.expectations.iter().all(|verdict| verdict.passed));
    let written = written.and_then(|()| match args.format {
        Format::Pretty => writeln!(out, "{}", summary(&packs)).and_then(|()| out.flush()),
        Format::Json => print_json(&Report { passed, seed: testing.seed.clone(), packs }),
    });
    // A closed pipe mustn't turn a failure into a success.
    if passed { Ok(written?) } else { Err(Failure::Reported) }
}

fn write_pack(out: &mut impl Write, origin: &Origin, verdicts: &[VerdictReport], args: &Args) -> io::Result<()> {
    writeln!(out, "{}", paint(BOLD, origin.title()))?;
    if verdicts.is_empty() {
        let example =
            "no expectations; state one as in: expect \"most are small\" when count(p in parts) < 5 => 60%..90%";
        writeln!(out, "  {}", paint(DIM, example))?;
    }
    let row = |verdict: &VerdictReport| {
        let mark = match (verdict.passed, verdict.decided) {
            (true, _) => Cell::left("ok").styled(GOOD),
            (_, true) => Cell::left("FAILED").styled(BAD),
            _ => Cell::left("UNDECIDED").styled(WARNING),
        };
        let figures = [Cell::right(verdict.shown(verdict.figure())), Cell::left(verdict.claim()).dim()];
        let basis = if verdict.exact { "exact".to_owned() } else { format!("{} drawn", grouped(verdict.samples)) };
        let rest = [Cell::left(one_line(&verdict.label)), Cell::left(verdict.context()).dim(), Cell::left(basis).dim()];
        std::iter::once(mark).chain(figures).chain(rest).collect()
    };
    write_rows(out, &verdicts.iter().map(row).collect::<Vec<_>>())?;
    for verdict in verdicts.iter().filter(|verdict| !verdict.passed) {
        let place = paint(DIM, format_args!("{}:{}", verdict.file, verdict.line));
        let heading = if verdict.decided { paint(BAD, "failed:") } else { paint(WARNING, "undecided:") };
        writeln!(out, "\n{heading} {}  {place}", printable(&verdict.label))?;
        writeln!(out, "  expected  {}\n  measured  {}", verdict.claim(), verdict.measured())?;
        verdict.notes.iter().try_for_each(|note| writeln!(out, "  {}", printable(note)))?;
        if let Some(index) = verdict.example {
            let options = options_for(index, origin, verdict, args);
            let side = if verdict.figure() > verdict.expected[1] { "holds" } else { "doesn't hold" };
            writeln!(out, "  for a sample where it {side}, generate with {}", paint(ACCENT, options))?;
        }
    }
    writeln!(out)?;
    out.flush()
}

/// All that `generate` needs to draw a claim's sample again, but for the paths.
fn options_for(index: u64, origin: &Origin, verdict: &VerdictReport, args: &Args) -> String {
    let pack = (!matches!(origin, Origin::Paths(_))).then(|| origin.title());
    let (seed, from, context) = (Some(args.seed.clone()), Some(index.to_string()), &args.context);
    let named = [
        ("--pack", &pack),
        ("--seed", &seed),
        ("--from", &from),
        ("--culture", &verdict.culture),
        ("--phase", &verdict.phase),
        ("--start", &context.start),
    ];
    let all = (named.into_iter().filter_map(|(flag, value)| Some(option(flag, value.as_ref()?))))
        .chain(verdict.overrides.settings().map(|setting| option("--set", &setting)))
        .chain(context.texts.iter().map(|(name, text)| option("--let", &format!("{name}={text}"))));
    all.collect::<Vec<_>>().join(" ")
}

fn summary(packs: &[Tested]) -> String {
    let verdicts = || packs.iter().flat_map(|pack| &pack.expectations);
    let (passed, broken) =
        (verdicts().filter(|verdict| verdict.passed).count(), packs.iter().filter(|pack| pack.error.is_some()).count());
    let undecided = verdicts().filter(|verdict| !verdict.decided).count();
    let failed = verdicts().count() - passed - undecided;
    let mut summary = format!("{passed} passed, {failed} failed");
    if undecided > 0 {
        summary += &format!(", {undecided} undecided");
    }
    if broken > 0 {
        summary += &format!(", {} not tested", counted(broken, "pack"));
    }
    paint(if failed + undecided + broken > 0 { BAD } else { GOOD }, summary)
}
