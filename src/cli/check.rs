//! `rulesmith check`

use super::columns::print_json;
use super::options::{Origin, PackOptions};
use super::outcome::{Failure, Outcome};
use super::report::{self, sarif};
use super::style::{BAD, GOOD, WARNING, note, paint};
use rulesmith_base::Error;
use rulesmith_base::diagnostic::Diagnostic;
use rulesmith_base::wording::{counted, joined, printable};
use rulesmith_compiler::Compilation;
use rulesmith_runtime::Context;
use rustc_hash::FxHashSet;

#[derive(clap::Args)]
pub(super) struct Args {
    #[command(flatten)]
    pack: PackOptions,
    /// How to write the reports
    #[arg(long, value_enum, default_value_t)]
    format: Format,
    /// Exit with 1 on a warning too
    #[arg(long)]
    deny_warnings: bool,
    /// Take $NAME as given from outside, as `generate --let` gives it; may be repeated
    #[arg(long = "let", value_name = "NAME[=TEXT]")]
    texts: Vec<String>,
}

#[derive(Clone, Copy, Default, clap::ValueEnum)]
enum Format {
    /// With the source and help, on stderr
    #[default]
    Human,
    /// One object, on stdout
    Json,
    /// SARIF 2.1.0, on stdout
    Sarif,
}

#[derive(serde::Serialize)]
struct Json<'a> {
    diagnostics: &'a [Diagnostic],
    #[serde(skip_serializing_if = "<[_]>::is_empty")]
    notes: &'a [String],
}

pub(super) fn run(args: &Args) -> Outcome {
    let context = args.texts.iter().fold(Context::new(), |context, text| {
        let (name, text) = text.split_once('=').unwrap_or((text, text));
        context.remember(name.trim(), text)
    });
    if args.deny_warnings {
        args.pack.refuse_unread_rules()?;
    }
    let origins = args.pack.origins()?;
    let (diagnostics, notes, files) = check_all(&origins, &context)?;
    let errors = diagnostics.iter().filter(|diagnostic| diagnostic.is_error()).count();
    let fails = errors > 0 || (args.deny_warnings && !diagnostics.is_empty());

    let written = match args.format {
        Format::Human => {
            report::diagnostics(&diagnostics);
            notes.iter().for_each(|text| note(format!("note: {text}")));
            note(summary(&diagnostics, errors, fails, &origins, files));
            Ok(())
        }
        Format::Json => print_json(&Json { diagnostics: &diagnostics, notes: &notes }),
        Format::Sarif => print_json(&sarif::log(&diagnostics, &notes)),
    };
    // The verdict stands even if nobody is left to read the reports.
    if fails { Err(Failure::Reported) } else { Ok(written?) }
}

/// The reports of all packs, each once, the notes of trials cut short, and the number of files.
fn check_all(origins: &[Origin], context: &Context) -> Result<(Vec<Diagnostic>, Vec<String>, usize), Error> {
    let given: Vec<String> = context.data().texts.iter().map(|(name, _)| name.clone()).collect();
    let (mut diagnostics, mut files, mut seen) = (Vec::new(), FxHashSet::default(), FxHashSet::default());
    let (mut compilation, mut notes) = (None, Vec::new());
    for origin in origins {
        let sources = origin.sources()?;
        files.extend(sources.iter().map(|source| source.name.clone()));
        drop(compilation.take());
        let compiled = compilation.insert(Compilation::new(sources, &given));
        let checked = (!compiled.has_errors()).then(|| compiled.check_given(&context.data().texts));
        let (found, cut_short) = checked
            .map_or_else(|| (compiled.diagnostics.clone(), None), |checked| (checked.diagnostics, checked.cut_short));
        notes.extend(
            cut_short
                .map(|cut| format!("`{}` is costly, so its trials were cut short: {cut}", printable(&origin.title()))),
        );
        diagnostics.extend(found.into_iter().filter(|found| {
            let place = (found.file().map(str::to_owned), found.span().map(|span| span.range()));
            seen.insert((found.code(), place, found.message().to_owned()))
        }));
    }
    // The program is about to end, and freeing a large pack piece by piece takes a tenth of its time.
    std::mem::forget(compilation);
    Ok((diagnostics, notes, files.len()))
}

fn summary(diagnostics: &[Diagnostic], errors: usize, fails: bool, origins: &[Origin], files: usize) -> String {
    let is_built_in = origins.iter().all(|origin| matches!(origin, Origin::BuiltIn { .. }));
    let packs = counted(origins.len(), if is_built_in { "built-in pack" } else { "pack" });
    let scope = format!("in {} of {packs}", counted(files, "file"));
    let Some(first) = diagnostics.iter().min_by_key(|diagnostic| !diagnostic.is_error()) else {
        return format!("{} {scope}", paint(GOOD, "no problems"));
    };
    let counts = [(errors, "error"), (diagnostics.len() - errors, "warning")];
    let counts: Vec<String> = counts.iter().filter(|(n, _)| *n > 0).map(|&(n, noun)| counted(n, noun)).collect();
    let counts = paint(if fails { BAD } else { WARNING }, joined(&counts, "and"));
    let denied = if fails && errors == 0 { ", which `--deny-warnings` refuses" } else { "" };
    format!("\n{counts} {scope}{denied}; `rulesmith explain {}` says more", first.code())
}
