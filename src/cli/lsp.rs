//! `rulesmith lsp`

use super::outcome::{Failure, Outcome};
use std::io;

#[derive(clap::Args)]
pub(super) struct Args {
    /// Many editors pass this. There is no other transport.
    #[arg(long, hide = true)]
    stdio: bool,
}

pub(super) fn run(_: &Args) -> Outcome {
    let was_orderly = rulesmith_lsp::serve(io::stdin(), io::stdout().lock())?;
    if was_orderly { Ok(()) } else { Err(Failure::Reported) }
}
