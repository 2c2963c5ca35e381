//! `rulesmith check`

use super::options::PackOptions;
use super::outcome::{Failure, Outcome};
use super::report;
use crate::Diagnostic;

#[derive(clap::Args)]
pub(super) struct Args {
    #[command(flatten)]
    pack: PackOptions,
}

pub(super) fn run(args: &Args) -> Outcome {
    let mut diagnostics = Vec::new();
    for origin in args.pack.origins()? {
        diagnostics.extend(
            crate::Pack::compile(origin.sources()?)
                .map_or_else(|error| error.diagnostics().to_vec(), |pack| pack.check()),
        );
    }
    report::diagnostics(&diagnostics);
    if diagnostics.iter().any(Diagnostic::is_error) { Err(Failure::Reported) } else { Ok(()) }
}
