//! `rulesmith completions`

use super::built_in;
use super::lint_page::LintPage;
use super::outcome::Outcome;
use clap::builder::PossibleValuesParser;
use clap::{Arg, ValueHint};
use std::io::Write;

#[derive(clap::Args)]
pub(super) struct Args {
    /// The shell that will read the script
    shell: clap_complete::Shell,
}

pub(super) fn run(args: &Args, program: clap::Command) -> Outcome {
    let packs: Vec<&'static str> = built_in::manifest()?.names().map(|name| &*name.to_owned().leak()).collect();
    let mut command = program.mut_subcommands(|command| command.mut_args(|arg| hinted(arg, &packs)));
    // The generator panics if a write fails, as one to a closed pipe does.
    let mut script = Vec::new();
    clap_complete::generate(args.shell, &mut command, "rulesmith", &mut script);
    Ok(std::io::stdout().write_all(&script)?)
}

/// Shells offer file names for any value that they are told nothing about.
fn hinted(arg: Arg, packs: &[&'static str]) -> Arg {
    let is_open = arg.get_action().takes_values() && arg.get_possible_values().is_empty();
    match arg.get_id().as_str() {
        "pack" | "to_pack" => arg.value_parser(PossibleValuesParser::new(packs.iter().copied())),
        "code" => arg.value_parser(PossibleValuesParser::new(LintPage::all().map(|page| page.code))),
        _ if is_open && arg.get_value_hint() == ValueHint::Unknown => arg.value_hint(ValueHint::Other),
        _ => arg,
    }
}
