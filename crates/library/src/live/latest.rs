//! The latest outcome of a reload, which the watcher thread publishes and other threads read.

use crate::reload::{Compiled, Outcome, Reload};
use arc_swap::{ArcSwap, ArcSwapOption};
use rulesmith_base::Error;
use std::sync::mpsc::{self, Receiver, Sender};
use std::sync::{Mutex, PoisonError};

#[derive(Default)]
pub(super) struct Latest {
    latest: ArcSwap<Outcome>,
    pub trouble: ArcSwapOption<Error>,
    /// Held while posting, so that a new subscriber gets each outcome exactly once.
    subscribers: Mutex<Vec<Sender<Reload>>>,
}

impl Latest {
    pub fn latest(&self) -> Reload {
        Reload(self.latest.load_full())
    }

    pub fn subscribe(&self) -> Receiver<Reload> {
        let (sender, receiver) = mpsc::channel();
        let mut subscribers = self.subscribers.lock().unwrap_or_else(PoisonError::into_inner);
        _ = sender.send(self.latest());
        subscribers.push(sender);
        receiver
    }

    pub fn tell(&self, trouble: Option<&Error>) {
        self.trouble.store(trouble.cloned().map(Into::into));
    }

    pub fn post(&self, compiled: Compiled) {
        // Declared before the lock, so that the old rules are freed after it is released.
        let previous = self.latest.load_full();
        let mut subscribers = self.subscribers.lock().unwrap_or_else(PoisonError::into_inner);
        self.latest.store(previous.followed_by(compiled).into());
        subscribers.retain(|subscriber| subscriber.send(self.latest()).is_ok());
    }
}
