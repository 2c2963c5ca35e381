//! `rulesmith completions`

use super::outcome::Outcome;
use clap::CommandFactory;
use std::io::Write;

#[derive(clap::Args)]
pub(super) struct Args {
    /// The shell that will read the script
    shell: clap_complete::Shell,
}

pub(super) fn run(args: &Args) -> Outcome {
    // The generator panics if a write fails, as one to a closed pipe does.
    let mut script = Vec::new();
    clap_complete::generate(args.shell, &mut super::Command::command(), "rulesmith", &mut script);
    Ok(std::io::stdout().write_all(&script)?)
}
