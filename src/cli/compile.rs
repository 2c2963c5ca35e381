//! `rulesmith compile`

use super::bundle;
use super::options::PackOptions;
use super::outcome::Outcome;
use super::overwriting::{self, Kind};
use rulesmith_base::Error;
use rulesmith_project::{Existing, write_atomically};
use std::path::PathBuf;

#[derive(clap::Args)]
pub(super) struct Args {
    #[command(flatten)]
    pack: PackOptions,
    /// Write the compiled pack to this file
    #[arg(short, long, value_name = "FILE")]
    output: PathBuf,
    /// Replace the output file even if it isn't a compiled pack; never a saved run, a frozen result or a pack's file
    #[arg(long)]
    force: bool,
    /// Take $NAME as given by every context, as `generate --let` gives it; may be repeated
    #[arg(long = "let", value_name = "NAME")]
    given: Vec<String>,
}

pub(super) fn run(args: &Args) -> Outcome {
    let path = &args.output;
    let sources = bundle::read(&args.pack, &args.given, Some(path), Kind::Compiled)?;
    // A compiled pack is made again at every build, so an old one needs no `--force`.
    let has_content = path.metadata().is_ok_and(|old| old.is_file() && old.len() > 0);
    if !args.force && has_content && overwriting::stored_kind(path) != Some(Kind::Compiled) {
        let error = Error::usage(format!("`{}` already exists, and isn't a compiled pack", path.display()));
        return Err(error.with_help("name another file, or pass `--force` to replace it").into());
    }
    let pack = sources.compile()?;
    write_atomically(path, &rulesmith_compiler::to_compiled(&pack), Existing::Replace)?;
    bundle::announce(&pack, Some(path));
    Ok(())
}
