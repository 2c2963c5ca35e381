//! `rulesmith watch`

mod events;
mod preview;
mod rejections;
mod round;

use super::options::{ContextOptions, PackOptions, SampleOptions};
use super::outcome::Outcome;
use super::output::Format;
use super::stream::thread_count;
use crate::{Generator, LivePack, Reload, Watching};
use round::Round;
use std::num::NonZeroUsize;

#[derive(clap::Args)]
pub(super) struct Args {
    #[command(flatten)]
    pack: PackOptions,
    #[command(flatten)]
    samples: SampleOptions,
    /// How to write each sample; jsonl writes one line for each save instead
    #[arg(long, value_enum, default_value_t)]
    format: Format,
    /// How many threads draw samples; the output is the same [default: one a core]
    #[arg(long, value_name = "T")]
    threads: Option<NonZeroUsize>,
    /// Read the files a few times a second instead of waiting to be told, as on a network drive
    #[arg(long)]
    poll: bool,
    #[command(flatten)]
    context: ContextOptions,
}

pub(super) fn run(args: &Args) -> Outcome {
    let indices = args.samples.indices(1)?;
    let watching = if args.poll { Watching::Polling } else { Watching::Notified };
    let watched = args.pack.watched()?;
    let is_editable = watched.manifest.is_some() || !watched.paths.is_empty();
    let live = LivePack::start(watched, &args.context.context(), watching)?;
    let reloads = live.subscribe();
    let first = reloads.recv().expect("a subscription starts with the latest outcome");
    // At the start this is a slip on the command line, which no save will mend.
    if let Some(error) = first.error().filter(|_| is_wrong_context(&first)) {
        return Err(error.clone().with_diagnostics(Vec::new()).into());
    }
    let seed = args.samples.seed();
    preview::greet(is_editable);

    let mut shown: Option<Generator> = None;
    for reload in std::iter::once(first).chain(&reloads) {
        let Some(generator) = reload.generator().filter(|_| reload.error().is_none()) else {
            if args.format == Format::Jsonl {
                events::rejected(&reload)?;
            } else {
                preview::rejected(&reload);
            }
            continue;
        };
        let previous = shown.replace(generator.clone());
        let (revision, threads) = (reload.revision(), thread_count(args.threads));
        let round = Round { revision, generator, previous: previous.as_ref(), seed: &seed, indices, threads };
        if args.format == Format::Jsonl {
            events::loaded(&round)?;
        } else {
            preview::loaded(&round, args.format)?;
            // These take longer, and say nothing of use once there is a newer save.
            if live.latest().revision() == revision {
                preview::advise(&round);
            }
        }
    }
    Ok(())
}

fn is_wrong_context(reload: &Reload) -> bool {
    reload.diagnostics().iter().any(|report| report.code() == "wrong-context")
}
