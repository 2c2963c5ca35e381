//! `rulesmith import`

use super::outcome::Outcome;
use super::overwriting::{self, Kind};
use super::report;
use super::style::{GOOD, note, paint};
use rulesmith_base::diagnostic::Diagnostic;
use rulesmith_base::wording::{counted, printable};
use rulesmith_base::{Error, ErrorKind};
use rulesmith_project as files;
use rulesmith_project::Existing;
use std::io::Write;
use std::path::{Path, PathBuf};

#[derive(clap::Args)]
pub(super) struct Args {
    /// A Tracery grammar
    #[arg(value_name = "FILE.json")]
    file: PathBuf,
    /// Write the rules to this file rather than to stdout
    #[arg(short, long, value_name = "FILE.rules")]
    output: Option<PathBuf>,
    /// Replace the output file if it exists
    #[arg(long, requires = "output")]
    force: bool,
    /// The symbol to start from [default: origin]
    #[arg(long, value_name = "SYMBOL")]
    start: Option<String>,
}

pub(super) fn run(args: &Args) -> Outcome {
    let import = rulesmith_tracery::tracery(files::read_source(&args.file)?, args.start.as_deref())?;
    show(&import.warnings);
    let rules = import.rules?;
    match &args.output {
        None => std::io::stdout().write_all(rules.as_bytes())?,
        Some(path) => {
            save(args, path, &rules)?;
            let (path, warnings) = (path.display().to_string(), counted(import.warnings.len(), "warning"));
            note(format_args!("{} {} with {warnings}", paint(GOOD, "wrote"), printable(&path)));
        }
    }
    // Rules that break a limit or a law of the language are still written, so that they can be mended.
    let name = args.output.as_ref().map_or("the imported rules".to_owned(), |path| path.display().to_string());
    rulesmith_compiler::Bundle::from_sources([(name, rules)]).compile()?;
    Ok(())
}

/// No other command can list these again, so those that aren't drawn still get a line each.
fn show(warnings: &[Diagnostic]) {
    const DRAWN: usize = 20;
    const LISTED: usize = 2000;
    report::diagnostics(&warnings[..warnings.len().min(DRAWN)]);
    warnings.iter().take(LISTED).skip(DRAWN).for_each(note);
    if warnings.len() > LISTED {
        note(format_args!("… and {} more, each with a `# To check` comment in the rules", warnings.len() - LISTED));
    }
}

fn save(args: &Args, path: &Path, rules: &str) -> Result<(), Error> {
    if files::real(path) == files::real(&args.file) {
        let error = Error::usage(format!("`{}` is the grammar itself", path.display()));
        return Err(error.with_help("name another file, such as one that ends in `.rules`"));
    }
    overwriting::check(path, Some(Kind::Rules))?;
    let existing = if args.force { Existing::Replace } else { Existing::Keep };
    files::write_atomically(path, rules.as_bytes(), existing).map_err(|error| match error.kind() {
        ErrorKind::Usage => error.with_help("name another file, or pass `--force` to replace it"),
        _ => error,
    })
}
