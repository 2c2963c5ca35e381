//! File-system notifications. They say only when to look: the files' content decides what changed.

use super::Watching;
use super::places::Places;
use super::watches::Watches;
use notify::event::{AccessKind, ModifyKind};
use notify::{Config, Event, EventKind, EventKindMask, RecommendedWatcher, Watcher, WatcherKind};
use rulesmith_base::Error;
use rustc_hash::{FxHashMap, FxHashSet};
use std::ops::ControlFlow;
use std::path::{Path, PathBuf};
use std::sync::mpsc::{Receiver, Sender};
use std::time::{Duration, Instant};

/// One save makes several reports, which are taken together.
const GATHERING: Duration = Duration::from_millis(3);
/// How long a program may keep a file open after its last write before it counts as done.
const WRITER_PATIENCE: Duration = Duration::from_secs(2);

pub(super) enum Message {
    Report(notify::Result<Event>),
    Stop,
}

pub(super) struct Notifications {
    inbox: Receiver<Message>,
    /// `None` when polling.
    watches: Option<Watches>,
    places: Places,
    armed: FxHashSet<PathBuf>,
    /// A folder may have been replaced, which ends its watch without a word.
    must_rearm: bool,
    /// The files that have been written to and not yet closed, with the time of the last write.
    writing: FxHashMap<PathBuf, Instant>,
}

impl Notifications {
    pub fn new(watching: Watching, sender: Sender<Message>, inbox: Receiver<Message>) -> notify::Result<Notifications> {
        // Without the mask, each of our own reads would be reported.
        let config = Config::default().with_event_kinds(EventKindMask::CORE | EventKindMask::ACCESS_CLOSE);
        let start = || RecommendedWatcher::new(move |report| _ = sender.send(Message::Report(report)), config);
        let covers_trees =
            matches!(RecommendedWatcher::kind(), WatcherKind::Fsevent | WatcherKind::ReadDirectoryChangesWatcher);
        let watcher = (watching == Watching::Notified).then(start).transpose()?;
        Ok(Notifications {
            inbox,
            watches: watcher.map(|watcher| Watches::new(Box::new(watcher), covers_trees)),
            places: Places::default(),
            armed: FxHashSet::default(),
            must_rearm: false,
            writing: FxHashMap::default(),
        })
    }

    pub fn is_polling(&self) -> bool {
        self.watches.is_none() || self.trouble().is_some()
    }

    /// Whether we are told when a writer closes its file, and so can tell a slow write from a finished one.
    pub fn sees_writers(&self) -> bool {
        !self.is_polling() && RecommendedWatcher::kind() == WatcherKind::Inotify
    }

    /// Why the system won't report on some folder.
    pub fn trouble(&self) -> Option<&Error> {
        self.watches.as_ref()?.trouble.as_ref()
    }

    /// Watches the folders that matter now, and says whether any is new.
    pub fn arm<'a>(&mut self, roots: impl IntoIterator<Item = &'a PathBuf>, manifest: Option<&Path>) -> bool {
        let Some(watches) = &mut self.watches else { return false };
        self.places = Places::of(roots, manifest);
        let others = self.places.parents();
        watches.arm(&self.places.folders, &others, std::mem::take(&mut self.must_rearm));
        let wanted = &self.places.folders | &others;
        let has_grown = !wanted.is_subset(&self.armed);
        self.armed = wanted;
        has_grown
    }

    /// Has the next [`Notifications::arm`] renew every watch.
    pub fn distrust_watches(&mut self) {
        self.must_rearm = true;
    }

    /// Returns at `until`, or soon after a hint, but not while a file is being written. Says
    /// whether there was a hint, or breaks if told to stop.
    pub fn wait(&mut self, mut until: Instant) -> ControlFlow<(), bool> {
        let mut is_hinted = false;
        loop {
            let now = Instant::now();
            self.writing.retain(|_, written| now < *written + WRITER_PATIENCE);
            let end = self.writing.values().map(|written| *written + WRITER_PATIENCE).fold(until, Instant::max);
            match self.inbox.recv_timeout(end.saturating_duration_since(now)) {
                Ok(Message::Stop) => return ControlFlow::Break(()),
                Ok(Message::Report(report)) => {
                    if self.note(report) && !is_hinted {
                        (is_hinted, until) = (true, until.min(Instant::now() + GATHERING));
                    }
                }
                Err(_) => return ControlFlow::Continue(is_hinted),
            }
        }
    }

    /// Whether the report may concern the pack.
    fn note(&mut self, report: notify::Result<Event>) -> bool {
        let Some(event) = report.ok().filter(|event| !event.need_rescan()) else {
            // Reports were lost, so anything may have happened.
            self.must_rearm = true;
            return true;
        };
        let mut is_relevant = false;
        for path in event.paths {
            match event.kind {
                EventKind::Modify(ModifyKind::Data(_)) if !self.places.reads(&path) => continue,
                EventKind::Modify(ModifyKind::Data(_)) if self.sees_writers() => {
                    self.writing.insert(path, Instant::now());
                }
                EventKind::Access(AccessKind::Close(_)) => {
                    self.writing.remove(&path);
                    if !self.places.reads(&path) {
                        continue;
                    }
                }
                EventKind::Create(_) | EventKind::Remove(_) | EventKind::Modify(ModifyKind::Name(_)) => {
                    self.writing.remove(&path);
                    self.must_rearm |= self.armed.contains(&path);
                    if !self.places.lists(&path) && !self.armed.contains(&path) {
                        continue;
                    }
                }
                _ if !self.places.lists(&path) => continue,
                _ => {}
            }
            is_relevant = true;
        }
        is_relevant
    }
}
