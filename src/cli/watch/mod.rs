//! `rulesmith watch`

mod events;
mod preview;
mod rejections;
mod round;

use super::generate;
use super::outcome::Outcome;
use super::output::Format;
use super::style::{WARNING, note, paint};
use round::Round;
use rulesmith_base::Error;
use rulesmith_library::{LivePack, Reload, Watching, inner};
use rulesmith_runtime::Generator;

#[derive(clap::Args)]
#[group(skip)]
pub(super) struct Args {
    /// Read the files a few times a second instead of waiting to be told, as on a network drive
    #[arg(long)]
    poll: bool,
    #[command(flatten)]
    generate: generate::Args,
}

pub(super) fn run(Args { poll, generate: args }: &Args) -> Outcome {
    let indices = args.samples.indices(1)?;
    let watching = if *poll { Watching::Polling } else { Watching::Notified };
    let watched = args.pack.watched()?;
    let is_editable = watched.manifest.is_some() || !watched.paths.is_empty();
    let live = LivePack::start(watched, &args.context.context(), watching)?;
    let reloads = live.subscribe();
    let first = reloads.recv().expect("a subscription starts with the latest outcome");
    // At the start this is a mistake on the command line, which no save will fix.
    if let Some(error) = first.error().filter(|_| is_wrong_context(&first)) {
        return Err(error.clone().with_diagnostics(Vec::new()).into());
    }
    first.generator().map(inner::generator).map_or(Ok(()), |generator| args.describe.check(generator))?;
    let seed = args.samples.seed();
    preview::greet(is_editable);

    let mut shown: Option<Generator> = None;
    let mut unwatched = false;
    let mut warned = preview::Warned::default();
    for reload in std::iter::once(first).chain(&reloads) {
        warn_once(live.watch_error(), &mut unwatched);
        let Some(generator) = reload.generator().map(inner::generator).filter(|_| reload.error().is_none()) else {
            if args.format() == Format::Jsonl {
                events::rejected(&reload)?;
            } else {
                preview::rejected(&reload);
            }
            continue;
        };
        let previous = shown.replace(generator.clone());
        let revision = reload.revision();
        let round = Round { revision, generator, previous: previous.as_ref(), seed: &seed, indices, args };
        if args.format() == Format::Jsonl {
            events::loaded(&round)?;
        } else {
            preview::loaded(&round)?;
            // These take longer, and say nothing of use once there is a newer save.
            if live.latest().revision() == revision {
                preview::advise(&round);
                warned.warn(&round);
            }
        }
    }
    Ok(())
}

/// Tells of a folder that can't be watched, unless that has been told and still lasts.
pub(super) fn warn_once(watch_error: Option<Error>, is_told: &mut bool) {
    let was_told = std::mem::replace(is_told, watch_error.is_some());
    if let Some(error) = watch_error.filter(|_| !was_told) {
        note(format_args!("{} {error}; {}", paint(WARNING, "warning:"), error.help().unwrap_or_default()));
    }
}

fn is_wrong_context(reload: &Reload) -> bool {
    reload.diagnostics().iter().any(|report| report.code() == "wrong-context")
}
