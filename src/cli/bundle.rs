//! `rulesmith bundle`

use super::options::PackOptions;
use super::outcome::Outcome;
use super::overwriting::{self, Kind};
use super::style::{DIM, GOOD, note, paint};
use rulesmith_base::Error;
use rulesmith_base::wording::{counted, printable};
use rulesmith_compiler::Bundle;
use rulesmith_project::{Existing, read_text, write_atomically};
use rulesmith_runtime::Pack;
use std::io::Write;
use std::path::{Path, PathBuf};

#[derive(clap::Args)]
pub(super) struct Args {
    #[command(flatten)]
    pack: PackOptions,
    /// Write the bundle to this file rather than to stdout
    #[arg(short, long, value_name = "FILE.json")]
    output: Option<PathBuf>,
    /// Replace the output file even if it isn't a bundle; never a saved run, a frozen result or a pack's file
    #[arg(long, requires = "output")]
    force: bool,
    /// Take $NAME as given by every context, as `generate --let` gives it; may be repeated
    #[arg(long = "let", value_name = "NAME")]
    given: Vec<String>,
}

pub(super) fn run(args: &Args) -> Outcome {
    let bundle = read(&args.pack, &args.given, args.output.as_deref(), Kind::Bundle)?;
    let pack = bundle.compile()?;
    let json = bundle.to_json()? + "\n";
    match &args.output {
        None => super::terminal::data_stdout().write_all(json.as_bytes())?,
        Some(path) => save(path, &json, args.force)?,
    }
    announce(&pack, args.output.as_deref());
    Ok(())
}

/// The sources to ship, once it is known that a file of this `kind` may be written to `output`.
pub(super) fn read(pack: &PackOptions, given: &[String], output: Option<&Path>, kind: Kind) -> Result<Bundle, Error> {
    pack.refuse_unread_rules()?;
    let location = pack.origin()?.location()?;
    if let Some(path) = output {
        overwriting::check_sources(path, &location)?;
        overwriting::check(path, Some(kind))?;
    }
    Ok(location.bundle()?.given(given.iter().map(|given| given.split('=').next().unwrap_or_default().trim())))
}

/// Says where the pack went, and which names its contexts must give.
pub(super) fn announce(pack: &Pack, output: Option<&Path>) {
    if let Some(path) = output {
        let (path, files) = (path.display().to_string(), counted(pack.sources.0.len(), "file"));
        note(format_args!("{} {} from {files}", paint(GOOD, "wrote"), printable(&path)));
    }
    for (_, report) in &pack.awaited {
        note(paint(DIM, format_args!("{report}; every context must give it")));
    }
}

/// A bundle is made again at every build, so an old one needs no `--force`.
fn save(path: &Path, json: &str, force: bool) -> Result<(), Error> {
    let is_precious = || read_text(path).map_or(true, |old| !old.is_empty() && Bundle::from_json(&old).is_err());
    if !force && path.is_file() && is_precious() {
        return Err(Error::usage(format!("`{}` already exists, and isn't a bundle", path.display()))
            .with_help("name another file, or pass `--force` to replace it"));
    }
    write_atomically(path, json.as_bytes(), Existing::Replace)
}
