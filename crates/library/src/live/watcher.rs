//! Decides when an edit is over. New content is compiled at once, but posted only after it has
//! stood still for a while, and the more it looks like half an edit the longer that is.

use super::change::Difference;
use super::latest::Latest;
use super::notifications::Notifications;
use crate::reload::{Compiled, Snapshot};
use rulesmith_project::Location;
use rulesmith_runtime::Context;
use std::ops::ControlFlow;
use std::path::PathBuf;
use std::sync::Arc;
use std::time::{Duration, Instant};

/// How long content must stand still: after an ordinary save; when more is likely to come; when
/// something is missing.
const BRIEF: Duration = Duration::from_millis(20);
const WARY: Duration = Duration::from_millis(200);
const PATIENT: Duration = Duration::from_millis(600);

/// How often the files are read when nothing has been reported.
struct Pace {
    usual: Duration,
    /// A pack that is slow to read rests this many times as long as it took, up to `slowest`.
    rest: u32,
    slowest: Duration,
}

const POLLING: Pace = Pace { usual: Duration::from_millis(200), rest: 50, slowest: Duration::from_secs(5) };
/// For what the system doesn't report, such as a folder far above being swapped for another.
const BACKSTOP: Pace = Pace { usual: Duration::from_secs(2), rest: 500, slowest: Duration::from_secs(30) };

pub(super) struct PackWatcher {
    location: Location,
    /// The files that tables named at the last look.
    tables: Vec<PathBuf>,
    context: Context,
    notifications: Notifications,
    latest_reload: Arc<Latest>,
    /// The content of the last outcome, good or bad.
    posted: Snapshot,
    pending: Option<Pending>,
}

/// Content that has yet to stand still for long enough.
struct Pending {
    snapshot: Snapshot,
    compiled: Compiled,
    due: Instant,
    /// This or an earlier state of the same edit looked unfinished.
    is_doubtful: bool,
}

impl PackWatcher {
    /// Posts the first outcome before it returns.
    pub fn new(location: Location, context: Context, notifications: Notifications) -> PackWatcher {
        let (latest_reload, posted) = (Arc::default(), Snapshot(Ok(Default::default())));
        let mut pack_watcher =
            PackWatcher { location, tables: Vec::new(), context, notifications, latest_reload, posted, pending: None };
        pack_watcher.posted = pack_watcher.look().0;
        pack_watcher.latest_reload.post(Compiled::new(&pack_watcher.posted.0, Some(&pack_watcher.context)));
        pack_watcher
    }

    /// Renews the watches and only then reads, so that no change falls between the two. Also says
    /// whether a folder is watched that wasn't.
    fn look(&mut self) -> (Snapshot, bool) {
        let (roots, manifest) = (self.location.roots(), self.location.manifest.as_deref());
        let places = || roots.iter().flatten().chain(&self.location.manifest);
        let mut has_new_folders = self.notifications.arm(places().chain(&self.tables), manifest);
        let reading = roots.clone().and_then(|roots| self.location.read(&roots));
        // Only the rules say where their tables are. New content is always read again, now with these watched.
        if let Some(reading) = reading.as_ref().ok().filter(|reading| reading.tables != self.tables) {
            has_new_folders |= self.notifications.arm(places().chain(&reading.tables), manifest);
            self.tables.clone_from(&reading.tables);
        }
        self.latest_reload.tell(self.notifications.trouble());
        (Snapshot(reading.map(|reading| crate::Bundle(reading.bundle))), has_new_folders)
    }

    pub fn latest_reload(&self) -> Arc<Latest> {
        Arc::clone(&self.latest_reload)
    }

    pub fn run(mut self) {
        let (mut next_look, mut last_cost) = (Instant::now() + BRIEF, Duration::ZERO);
        while let ControlFlow::Continue(is_hinted) = self.notifications.wait(next_look) {
            let started = Instant::now();
            let (snapshot, has_new_folders) = self.look();
            let pace = if self.notifications.is_polling() { POLLING } else { BACKSTOP };
            // The lesser of two, so that one stall of the machine doesn't slow us down.
            let cost = started.elapsed();
            let rest = (cost.min(std::mem::replace(&mut last_cost, cost)) * pace.rest).clamp(pace.usual, pace.slowest);
            self.consider(snapshot, started, is_hinted, has_new_folders);
            next_look = match &self.pending {
                Some(pending) => pending.due,
                // Something may have been put in a new folder just before its watch began.
                None if has_new_folders => Instant::now() + BRIEF,
                None => Instant::now() + rest,
            };
        }
    }

    pub fn consider(&mut self, snapshot: Snapshot, seen: Instant, is_hinted: bool, has_new_folders: bool) {
        match self.pending.take() {
            _ if snapshot == self.posted => {}
            // After a hint, the same content may be a second save that has got as far as the first.
            Some(pending) if pending.snapshot == snapshot && seen >= pending.due && !is_hinted => {
                self.posted = snapshot;
                self.latest_reload.post(pending.compiled);
            }
            Some(pending) if pending.snapshot == snapshot => self.pending = Some(pending),
            earlier => {
                if !is_hinted {
                    self.notifications.distrust_watches();
                }
                let change = snapshot.change_since(&self.posted);
                let is_doubtful = has_new_folders
                    || earlier.is_some_and(|earlier| earlier.is_doubtful)
                    || matches!(change, Difference::SeveralFiles | Difference::Loss);
                let compiled = Compiled::new(&snapshot.0, Some(&self.context));
                let calm = match change {
                    Difference::Loss => PATIENT,
                    Difference::CutShort if !self.notifications.sees_writers() => PATIENT,
                    _ if is_doubtful || compiled.generator.is_err() || !is_hinted => WARY,
                    _ => BRIEF,
                };
                self.pending = Some(Pending { snapshot, compiled, due: seen + calm, is_doubtful });
            }
        }
    }
}
