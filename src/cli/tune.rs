//! `rulesmith tune`

use super::columns::{Cell, Format, print_json, write_rows};
use super::options::{ContextOptions, Origin, PackOptions};
use super::outcome::{Failure, Outcome};
use super::stream::thread_count;
use super::style::{BAD, BOLD, DIM, GOOD, note, paint};
use indicatif::{ProgressBar, ProgressFinish};
use rulesmith_analysis::figures::{grouped, one_line, percent};
use rulesmith_analysis::tune::{Claim, Obstacle, Tuner, Tuning, TuningReport, new_report};
use rulesmith_base::source::Source;
use rulesmith_base::wording::{counted, printable};
use rulesmith_base::{Error, ErrorKind};
use rulesmith_compiler::Compilation;
use rulesmith_project::{Existing, Manifest, is_rules_file, write_atomically};
use rulesmith_runtime::Pack;
use std::io::{self, Write};
use std::num::NonZeroUsize;
use std::path::Path;

#[derive(clap::Args)]
pub(super) struct Args {
    #[command(flatten)]
    pack: PackOptions,
    /// A rule whose weights may change, a drawn value as FORM.VALUE, or a culture whose affinities may; may be repeated
    #[arg(long, value_name = "NAME", required = true, value_delimiter = ',')]
    vary: Vec<String>,
    /// Put the new numbers in the files, instead of only printing the patch
    #[arg(long)]
    write: bool,
    /// How to write the result
    #[arg(long, value_enum, default_value_t)]
    format: Format,
    /// How many threads draw samples; the answer is the same [default: one a core]
    #[arg(long, value_name = "T", value_parser = crate::cli::options::threads)]
    threads: Option<NonZeroUsize>,
    #[command(flatten)]
    context: ContextOptions,
}

pub(super) fn run(args: &Args) -> Outcome {
    args.pack.refuse_unread_rules()?;
    if let (true, Origin::BuiltIn { name, overlays }) = (args.write, args.pack.origin()?)
        && overlays.is_empty()
    {
        let help = format!("copy it into a project of your own with `rulesmith init --pack {name}`");
        return Err(Error::usage("a built-in pack can't be changed").with_help(help).into());
    }
    let context = args.context.context();
    let pack = args.pack.load(&context)?;
    let spinner = ProgressBar::new_spinner().with_finish(ProgressFinish::AndClear);
    let progress = |trial: u64, met, all| {
        let words = format!("trial {trial}: {met} of {} met", counted(all, "claim"));
        // A log gets a line now and then.
        if spinner.is_hidden() && trial.is_power_of_two() && trial.ilog2().is_multiple_of(2) {
            note(paint(DIM, &words));
        }
        spinner.set_message(words);
    };
    let tuning =
        Tuner { vary: &args.vary, context, threads: thread_count(args.threads), progress: &progress }.run(&pack)?;
    drop(spinner);

    let edits = edits(&pack, &tuning);
    if args.write {
        refuse_new_reports(&edits)?;
        save(&edits)?;
    }
    let printed = match args.format {
        Format::Json => print_json(&tuning),
        Format::Pretty => print(&edits, tuning.report(), args.write),
    };
    if tuning.is_met() { Ok(printed?) } else { Err(Failure::Reported) }
}

struct Edit<'a> {
    path: &'a str,
    before: String,
    after: String,
    /// Whether it is a file of rules that still holds what was tuned.
    is_on_disk: bool,
}

fn edits<'a>(pack: &'a Pack, tuning: &'a Tuning) -> Vec<Edit<'a>> {
    let pairs = pack.sources().0.iter().zip(tuning.pack().sources().0.iter());
    let edit = |(before, after): (&'a Source, &Source)| {
        let stored = std::fs::read_to_string(&before.name).ok().filter(|_| is_rules_file(Path::new(&before.name)));
        let mark = stored
            .as_deref()
            .and_then(|text| text.strip_suffix(&before.text))
            .filter(|mark| ["", "\u{feff}"].contains(mark));
        let [old, new] = [&before.text, &after.text].map(|text| mark.unwrap_or_default().to_owned() + text);
        Edit { path: &before.name, before: old, after: new, is_on_disk: mark.is_some() }
    };
    pairs.filter(|(before, after)| before.text != after.text).map(edit).collect()
}

/// The tuned pack has been checked, but a file of it may serve the project's other packs too.
fn refuse_new_reports(edits: &[Edit]) -> Result<(), Error> {
    let real = |path: &str| Path::new(path).canonicalize().ok();
    let edited = |source: &Source| {
        let edit = edits.iter().find(|edit| edit.is_on_disk && real(edit.path) == real(&source.name))?;
        Some(source.with_text(edit.after.trim_start_matches('\u{feff}').to_owned()))
    };
    let reports = |sources: Vec<Source>| Compilation::for_any_context(sources, &[]).check();
    let project = Manifest::find(Path::new("")).and_then(|_| PackOptions::default().origins().ok());
    for origin in project.into_iter().flatten() {
        let before = origin.sources().unwrap_or_default();
        if before.iter().all(|source| edited(source).is_none()) {
            continue;
        }
        let after = before.iter().map(|source| edited(source).unwrap_or_else(|| source.clone())).collect();
        if let Some(report) = new_report(&reports(before), reports(after)) {
            let (pack, code) = (origin.title(), report.code());
            let message =
                format!("the new numbers would give the pack `{pack}` a report, `{code}`: {}", report.message());
            return Err(Error::new(ErrorKind::Rules, message)
                .with_help("nothing was written; vary something that the packs don't share, or widen the claims"));
        }
    }
    Ok(())
}

/// Writes all the files or none.
fn save(edits: &[Edit]) -> Result<(), Error> {
    if let Some(edit) = edits.iter().find(|edit| !edit.is_on_disk) {
        let message = format!(
            "`{}` has changed since it was read, or is built in or part of a bundle or a compiled pack",
            edit.path
        );
        return Err(Error::new(ErrorKind::Io, message)
            .with_help("nothing was written; run `tune` again on the pack's own files"));
    }
    let write = |path: &str, text: &str| write_atomically(Path::new(path), text.as_bytes(), Existing::Replace);
    for (place, edit) in edits.iter().enumerate() {
        if let Err(error) = write(edit.path, &edit.after) {
            edits[..place].iter().try_for_each(|written| write(written.path, &written.before))?;
            return Err(error);
        }
    }
    Ok(())
}

/// The patch alone goes to stdout, so that it can be piped to `patch` or `git apply`.
fn print(edits: &[Edit], report: &TuningReport, is_written: bool) -> io::Result<()> {
    let mut out = super::terminal::data_stdout();
    for Edit { path, before, after, .. } in edits {
        let here = std::env::current_dir().unwrap_or_default();
        let path = Path::new(path).strip_prefix(here).unwrap_or(Path::new(path)).display().to_string();
        let path = printable(path.trim_start_matches("./").trim_start_matches('/'));
        let diff = similar::TextDiff::from_lines(before, after);
        write!(out, "{}", diff.unified_diff().header(&format!("a/{path}"), &format!("b/{path}")))?;
    }
    out.flush()?;

    let mut summary = Vec::new();
    writeln!(summary, "\n{}", paint(BOLD, "Claims"))?;
    write_rows(&mut summary, &report.claims.iter().map(row).collect::<Vec<_>>())?;
    writeln!(summary, "\n{}", conclusion(report, is_written))?;
    for (label, count) in report.claims.iter().filter_map(|claim| Some((&claim.label, claim.test_samples?))) {
        writeln!(summary, "`test` needs `-n {count}` to confirm \"{}\".", printable(label))?;
    }
    anstream::stderr().write_all(&summary)
}

fn row(claim: &Claim) -> Vec<Cell> {
    let verdict = &claim.verdict;
    vec![
        if claim.holds { Cell::left("ok").styled(GOOD) } else { Cell::left("FAILED").styled(BAD) },
        Cell::right(verdict.shown(claim.before)),
        Cell::left("→").dim(),
        Cell::right(verdict.shown(claim.after)),
        Cell::left(verdict.claim()).dim(),
        Cell::left(one_line(&claim.label)),
        Cell::left(verdict.context()).dim(),
        Cell::left(if claim.exact { "exact" } else { "sampled" }).dim(),
    ]
}

fn conclusion(report: &TuningReport, is_written: bool) -> String {
    let Some(changed) = report.changed else {
        return if report.met { "Every claim holds already.".to_owned() } else { obstacles(report) };
    };
    let (numbers, [moved, all]) = (counted(report.changes.len(), "number"), [changed.hits, changed.of].map(grouped));
    let moves = format!("{} of samples ({moved} of {all})", percent(changed.value()));
    match is_written {
        true => format!("Changed {numbers}, which moves {moves}."),
        false => format!("Changing {numbers} meets every claim, and moves {moves}. `--write` saves the change."),
    }
}

fn obstacles(TuningReport { claims, refused, .. }: &TuningReport) -> String {
    let mut lines = vec![paint(BAD, "No numbers were found with which every claim holds, and no file was changed.")];
    for obstacle in [Obstacle::Conflict, Obstacle::Unmoved, Obstacle::Undecided] {
        let named: Vec<&Claim> = claims.iter().filter(|claim| claim.obstacle == Some(obstacle)).collect();
        lines.extend(match (obstacle, named.len()) {
            (_, 0) => None,
            (Obstacle::Conflict, 1) => {
                Some("This is out of reach of what was varied; widen it, or vary more:".to_owned())
            }
            (Obstacle::Conflict, _) => Some("These pull against each other; widen one, or vary more:".to_owned()),
            (Obstacle::Undecided, _) => Some(
                "These seem to hold, but are too rare or too narrow for samples to confirm; widen them:".to_owned(),
            ),
            (Obstacle::Unmoved, _) => {
                Some("Nothing that was varied can make these hold; vary another rule, or use a guard:".to_owned())
            }
        });
        let place =
            |claim: &Claim| paint(DIM, format_args!("{}:{}", printable(&claim.verdict.file), claim.verdict.line));
        lines.extend(named.iter().map(|claim| format!("  {}  {}", printable(&claim.label), place(claim))));
    }
    lines.extend(refused.iter().map(|why| format!("Some numbers were passed over, because {}.", printable(why))));
    lines.join("\n")
}
