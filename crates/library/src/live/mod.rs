//! Hot reload: a thread that follows a pack's files, and swaps in each version that compiles.

mod change;
mod latest;
mod notifications;
mod places;
#[cfg(test)]
mod tests;
mod watcher;
mod watches;

use crate::{Generator, Reload};
use latest::Latest;
use notifications::{Message, Notifications};
use rulesmith_base::{Error, ErrorKind};
use rulesmith_project::Location;
use rulesmith_runtime::Context;
use std::fmt;
use std::path::Path;
use std::sync::Arc;
use std::sync::mpsc::{self, Receiver, Sender};
use std::thread::JoinHandle;
use watcher::PackWatcher;

/// Rules may nest to the language's limit whatever the platform gives a thread by default.
const STACK_BYTES: usize = 16 << 20;

/// How a [`LivePack`] learns of a change.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Watching {
    /// The operating system reports it at once.
    #[default]
    Notified,
    /// The files are read a few times a second. This also works on a network drive.
    Polling,
}

/// A pack that follows its files while they are edited.
///
/// A save that compiles replaces the generator whole. One that doesn't leaves the last good
/// rules in force. Dropping the `LivePack` stops the watching.
///
/// ```no_run
/// # use rulesmith_library as rulesmith;
/// use rulesmith::{Context, LivePack, Seed, Watching};
///
/// let live = LivePack::open(["rules/loot"], &Context::new(), Watching::Notified)?;
/// let reloads = live.subscribe();
/// // Once a frame:
/// for error in reloads.try_iter().filter_map(|reload| reload.error().cloned()) {
///     eprintln!("{error}");
/// }
/// if let Some(generator) = live.generator() {
///     println!("{}", generator.sample(&Seed::new("chest"), 0)?.text());
/// }
/// # Ok::<(), rulesmith::Error>(())
/// ```
pub struct LivePack {
    latest_reload: Arc<Latest>,
    messages: Sender<Message>,
    pack_watcher: Option<JoinHandle<()>>,
}

impl LivePack {
    /// Compiles these files and folders as one pack, and follows them from then on.
    ///
    /// Mistakes in the rules are no error here: the pack is watched until they are mended.
    ///
    /// # Errors
    /// If a path doesn't exist, or the system can't watch any more files.
    pub fn open(
        paths: impl IntoIterator<Item = impl AsRef<Path>>,
        context: &Context,
        watching: Watching,
    ) -> Result<LivePack, Error> {
        LivePack::start(Location::of_paths(paths), context, watching)
    }

    /// Like [`LivePack::open`], for a pack that a `rulesmith.toml` names. The manifest is followed too.
    ///
    /// # Errors
    /// If the manifest doesn't exist, or the system can't watch any more files.
    pub fn from_manifest(
        manifest: impl AsRef<Path>,
        name: &str,
        context: &Context,
        watching: Watching,
    ) -> Result<LivePack, Error> {
        LivePack::start(Location::in_manifest(manifest, name), context, watching)
    }

    /// The rules in force, or `None` if no version has compiled yet. This never blocks.
    ///
    /// The generator is a snapshot: a later reload doesn't change it.
    pub fn generator(&self) -> Option<Generator> {
        self.latest_reload.latest().generator().cloned()
    }

    /// The outcome of the most recent save. This never blocks.
    pub fn latest(&self) -> Reload {
        self.latest_reload.latest()
    }

    /// The latest outcome, and then that of every save which changes the pack, in order.
    ///
    /// Each holds its rules in memory until it is received, so drain the receiver or drop it.
    pub fn subscribe(&self) -> Receiver<Reload> {
        self.latest_reload.subscribe()
    }

    /// Why the system won't report changes in one of the pack's folders, as when it has no watches
    /// left. For as long as that lasts the files are polled, so saves still arrive, if later.
    pub fn watch_error(&self) -> Option<Error> {
        self.latest_reload.trouble.load().as_deref().cloned()
    }
}

/// For the inner crates, and no part of the API.
#[doc(hidden)]
impl LivePack {
    pub fn start(location: Location, context: &Context, watching: Watching) -> Result<LivePack, Error> {
        let location = location.anchored()?;
        let (messages, inbox) = mpsc::channel();
        let notifications = Notifications::new(watching, messages.clone(), inbox).map_err(|cause| {
            Error::new(ErrorKind::Io, format!("can't watch files: {cause}"))
                .with_help("close other programs that watch files, or poll instead (`--poll`, `Watching::Polling`)")
        })?;
        let pack_watcher = PackWatcher::new(location, context.clone(), notifications);
        let latest_reload = pack_watcher.latest_reload();
        let thread = std::thread::Builder::new().name("rulesmith-live".to_owned()).stack_size(STACK_BYTES);
        let pack_watcher = thread
            .spawn(move || pack_watcher.run())
            .map_err(|cause| Error::new(ErrorKind::Io, format!("can't start the thread that watches: {cause}")))?;
        Ok(LivePack { latest_reload, messages, pack_watcher: Some(pack_watcher) })
    }
}

impl Drop for LivePack {
    fn drop(&mut self) {
        _ = self.messages.send(Message::Stop);
        _ = self.pack_watcher.take().map(JoinHandle::join);
    }
}

impl fmt::Debug for LivePack {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("LivePack").field("latest", &self.latest()).finish_non_exhaustive()
    }
}
