//! `rulesmith show`

use super::outcome::Outcome;
use super::output::completion::{Format, pretty};
use super::style::{DIM, paint};
use std::io::Write;
use std::path::PathBuf;

#[derive(clap::Args)]
pub(super) struct Args {
    /// A file written by `complete --freeze`
    file: PathBuf,
    /// How to write the result
    #[arg(long, value_enum, default_value_t)]
    format: Format,
    /// Show just this one of the descriptions that were frozen with it; may be repeated
    #[arg(long, value_name = "NAME")]
    describe: Vec<String>,
}

pub(super) fn run(args: &Args) -> Outcome {
    let frozen = rulesmith_project::read_frozen(&args.file)?;
    let frozen = if args.describe.is_empty() { frozen } else { frozen.with_descriptions(&args.describe)? };
    let text = match args.format {
        Format::Text => {
            let mut text = Vec::new();
            args.format.write(frozen.completion(), &mut text);
            return Ok(args.format.stdout().write_all(&text)?);
        }
        Format::Jsonl => frozen.to_json(),
        Format::Pretty => {
            pretty(frozen.completion())
                + &paint(DIM, format_args!("  frozen from rules with the fingerprint {}", frozen.fingerprint()))
        }
    };
    Ok(writeln!(args.format.stdout(), "{text}")?)
}
