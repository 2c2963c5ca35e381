//! `rulesmith complete`

use super::options::{ContextOptions, PackOptions, SampleOptions};
use super::outcome::{Failure, Outcome};
use super::output::completion::Format;
use super::output::descriptions::DescribeOptions;
use super::overwriting::{self, Kind};
use super::stream::{Progress, stream, thread_count};
use super::style::{DIM, note, paint};
use rulesmith_base::{Error, ErrorKind};
use rulesmith_complete as complete;
use rulesmith_complete::Completer;
use rulesmith_complete::Completion;
use rulesmith_project as files;
use rulesmith_project::{Existing, write_frozen};
use std::io::{IsTerminal, Write};
use std::num::NonZeroUsize;
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicBool, Ordering};

#[derive(clap::Args)]
#[command(group = clap::ArgGroup::new("entries").required(true))]
pub(super) struct Args {
    #[command(flatten)]
    pack: PackOptions,
    /// The writing: names between spaces or commas, each modifier before the symbol that it changes
    #[arg(long, value_name = "NAMES", group = "entries", allow_hyphen_values = true)]
    write: Option<String>,
    /// A file that holds the writing, with names between spaces, commas or line ends
    #[arg(long, value_name = "FILE", group = "entries")]
    writing: Option<PathBuf>,
    #[command(flatten)]
    samples: SampleOptions,
    /// Store the result in a file that `show` opens without the rules
    #[arg(long, value_name = "FILE")]
    freeze: Option<PathBuf>,
    /// Let `--freeze` replace a file
    #[arg(long, requires = "freeze")]
    force: bool,
    /// How to write each result
    #[arg(long, value_enum, default_value_t)]
    format: Format,
    #[command(flatten)]
    describe: DescribeOptions,
    /// How many threads draw results; the output is the same [default: one a core]
    #[arg(long, value_name = "T", value_parser = crate::cli::options::threads)]
    threads: Option<NonZeroUsize>,
    #[command(flatten)]
    context: ContextOptions,
}

impl Args {
    /// The writing. Names that were taken for paths get a hint.
    fn text(&self) -> Result<String, Error> {
        let is_missing_name =
            |path: &Path| !path.exists() && path.extension().is_none() && path.components().count() == 1;
        if let Some(path) = &self.writing {
            let help = "`--writing` takes a file; to give the names themselves, use `--write`";
            return files::read_text(path)
                .map_err(|error| if is_missing_name(path) { error.with_help(help) } else { error });
        }
        if let Some(path) = self.pack.paths.iter().find(|path| is_missing_name(path)) {
            let help = "if it is part of the writing, put all the names in one pair of quotes: `--write \"A B\"`";
            return Err(Error::usage(format!("there is no file or folder `{}`", path.display())).with_help(help));
        }
        Ok(self.write.clone().unwrap_or_default())
    }
}

pub(super) fn run(args: &Args) -> Outcome {
    let indices = args.samples.indices(1)?;
    if args.freeze.is_some() && indices.count != 1 {
        let help = "leave out `-n`, and choose the result with `--from`";
        return Err(Error::usage("a frozen file holds one result").with_help(help).into());
    }
    let text = args.text()?;
    let context = args.context.context();
    let generator = args.pack.load(&context)?.generator(&context)?;
    args.describe.check(&generator)?;
    let describe = |completion: &mut Completion, names: &[String]| {
        names.iter().try_for_each(|name| {
            completion.add_description(&generator, name).or_else(|error| args.describe.excuse(&generator, error))
        })
    };
    let shown = args.describe.wanted(&generator, args.format == Format::Pretty);
    let placement = Completer::new(&generator).place(complete::entries(&text))?;
    let seed = args.samples.seed();
    if let Some(path) = &args.freeze {
        if args.writing.as_ref().is_some_and(|writing| files::real(writing) == files::real(path)) {
            return Err(overwriting::refusal(path, "holds the writing").into());
        }
        overwriting::check_sources(path, &args.pack.origin()?.location()?)?;
        overwriting::check(path, Some(Kind::Frozen))?;
        let mut completion = placement.complete(&seed, indices.from)?;
        describe(&mut completion, &args.describe.names)?;
        freeze(&completion, path, args.force)?;
    }
    let has_finding = AtomicBool::new(false);
    let progress = Progress::new(indices.count, !std::io::stdout().is_terminal());
    let mut out = args.format.stdout();
    stream(indices, thread_count(args.threads), &progress, &mut out, |completion: &mut Completion, index, bytes| {
        placement.complete_into(&seed, index, completion)?;
        describe(completion, &shown)?;
        if !completion.findings().is_empty() {
            has_finding.store(true, Ordering::Relaxed);
        }
        bytes.extend((args.format == Format::Pretty && index > indices.from).then_some(b'\n'));
        args.format.write(completion, bytes);
        Ok(())
    })?;
    out.flush()?;
    if has_finding.into_inner() { Err(Failure::Reported) } else { Ok(()) }
}

fn freeze(completion: &Completion, path: &Path, force: bool) -> Result<(), Error> {
    let frozen = completion.freeze();
    let existing = if force { Existing::Replace } else { Existing::Keep };
    write_frozen(path, &frozen, existing).map_err(|error| match error.kind() {
        ErrorKind::Usage => error.with_help("choose another name, or replace it with `--force`"),
        _ => error,
    })?;
    note(paint(DIM, format_args!("frozen in {}", path.display())));
    Ok(())
}
