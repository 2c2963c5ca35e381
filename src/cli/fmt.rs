//! `rulesmith fmt`

use super::options::{Origin, PackOptions};
use super::outcome::{Failure, Outcome};
use super::style::note;
use super::{built_in, report};
use rulesmith_base::source::{Source, path_name};
use rulesmith_base::wording::{counted, printable};
use rulesmith_base::{Error, ErrorKind};
use rulesmith_compiler::Compilation;
use rulesmith_project as files;
use rulesmith_project::{Existing, Manifest};
use std::io::{self, Read, Write};
use std::path::{Path, PathBuf};

#[derive(clap::Args)]
#[command(after_help = "The path `-` formats standard input to standard output.")]
pub(super) struct Args {
    #[command(flatten)]
    pack: PackOptions,
    /// Change nothing; list the files that would change, and exit with 1 if there are any
    #[arg(long)]
    check: bool,
}

pub(super) fn run(args: &Args) -> Outcome {
    if args.pack.paths == [Path::new("-")] {
        return filter(args.check);
    }
    let (paths, manifest, shipped) = wanted(&args.pack)?;
    if paths.is_empty() && !args.check {
        let error = Error::usage("there is nothing to format but the built-in packs, which can't be changed");
        return Err(error.with_help("name your files or their folder, as in `rulesmith fmt .`").into());
    }
    let on_disk = files::rules_files(&paths, manifest.as_deref())?;
    if on_disk.is_empty() && !paths.is_empty() {
        // Reading them words the error.
        rulesmith_project::Location::of_paths(&paths).bundle()?;
    }
    let mut outcomes: Vec<Result<bool, Error>> = on_disk.iter().map(|path| tidy(path, args.check)).collect();
    let mut names = on_disk;
    for pack in shipped.iter().filter(|_| paths.is_empty()) {
        for (path, bytes) in built_in::files(pack)?.into_iter().filter(|(path, _)| files::is_rules_file(path)) {
            outcomes.push(formatted(&path, bytes).map(|text| text.as_bytes() != bytes));
            names.push(path);
        }
    }
    conclude(&names, &outcomes, args.check)
}

/// The paths on disk, the manifest that lists any of them, and the names of the built-in packs.
type Wanted = (Vec<PathBuf>, Option<PathBuf>, Vec<String>);

fn wanted(options: &PackOptions) -> Result<Wanted, Error> {
    let (mut paths, mut project, mut shipped) = (options.paths.clone(), None, Vec::new());
    for origin in options.origins()? {
        match origin {
            Origin::Paths(_) => {}
            Origin::Manifest { manifest, name, .. } => {
                let listed = Manifest::read(&manifest)?;
                paths.extend(listed.paths(Some(&name))?.iter().filter(|path| !files::is_whole_pack(path)).cloned());
                project = Some(manifest);
            }
            Origin::BuiltIn { name, .. } => shipped.push(name),
        }
    }
    Ok((paths, project, shipped))
}

fn formatted(path: &Path, bytes: &[u8]) -> Result<String, Error> {
    let name = path_name(path);
    if rulesmith_runtime::compiled::is_compiled(bytes) {
        return Err(Error::usage(format!("`{name}` is a compiled pack, which has no layout"))
            .with_help("format the rules that it was compiled from"));
    }
    let result = match str::from_utf8(bytes) {
        Ok(text) => rulesmith_syntax::format::format(&name, text),
        Err(_) => Err(Compilation::new(vec![Source::from_bytes(name, bytes)], &[]).diagnostics),
    };
    result.map_err(Error::rules)
}

/// Whether the file was out of layout. One that is in layout is never written.
fn tidy(path: &Path, only_check: bool) -> Result<bool, Error> {
    let bytes = files::read_bytes(path)?;
    let text = formatted(path, &bytes)?;
    let differs = text.as_bytes() != bytes;
    if differs && !only_check {
        files::write_atomically(path, text.as_bytes(), Existing::Replace)?;
    }
    Ok(differs)
}

fn filter(only_check: bool) -> Outcome {
    let (name, mut bytes) = (Path::new("stdin"), Vec::new());
    io::stdin().read_to_end(&mut bytes).map_err(|cause| Error::io("read", name, cause))?;
    let text = formatted(name, &bytes)?;
    if only_check {
        return conclude(&[name.to_owned()], &[Ok(text.as_bytes() != bytes)], true);
    }
    Ok(io::stdout().write_all(text.as_bytes())?)
}

/// Lists the files that differ on stdout, and all else on stderr.
fn conclude(paths: &[PathBuf], outcomes: &[Result<bool, Error>], only_check: bool) -> Outcome {
    let changed: Vec<&PathBuf> =
        paths.iter().zip(outcomes).filter(|(_, outcome)| matches!(outcome, Ok(true))).map(|(path, _)| path).collect();
    let mut errors: Vec<&Error> = outcomes.iter().filter_map(|outcome| outcome.as_ref().err()).collect();
    let skipped = errors.len();
    // The error that is handed back decides the exit code.
    let unreachable = errors.iter().rposition(|error| error.kind() == ErrorKind::Io).map(|place| errors.remove(place));
    errors.into_iter().for_each(report::error);

    let listing = changed.iter().try_for_each(|path| writeln!(io::stdout(), "{}", printable(&path_name(path))));
    let mut counts = vec![format!("{} already in layout", counted(paths.len() - changed.len() - skipped, "file"))];
    if !changed.is_empty() {
        counts.push(format!("{} {}", changed.len(), if only_check { "to format" } else { "formatted" }));
    }
    counts.extend((skipped > 0).then(|| format!("{skipped} left untouched")));
    note(counts.join(", "));
    match unreachable {
        Some(error) => Err(error.clone().into()),
        None if skipped > 0 || (only_check && !changed.is_empty()) => Err(Failure::Reported),
        None => Ok(listing?),
    }
}
