//! `rulesmith show`

use super::outcome::Outcome;
use super::output::completion::{Format, pretty};
use super::style::{DIM, paint};
use rulesmith_engine::Frozen;
use std::io::Write;
use std::path::PathBuf;

#[derive(clap::Args)]
pub(super) struct Args {
    /// A file written by `complete --freeze`
    file: PathBuf,
    /// How to write the result
    #[arg(long, value_enum, default_value_t)]
    format: Format,
}

pub(super) fn run(args: &Args) -> Outcome {
    let frozen = Frozen::open(&args.file)?;
    let text = match args.format {
        Format::Jsonl => frozen.to_json(),
        Format::Pretty => {
            pretty(frozen.completion())
                + &paint(DIM, format_args!("  frozen from rules with the fingerprint {}", frozen.fingerprint()))
        }
    };
    Ok(writeln!(args.format.stdout(), "{text}")?)
}
