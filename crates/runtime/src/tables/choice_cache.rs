//! A cache of one rule's open choices, keyed by a hash of the values that its guards and weights read.
//!
//! Threads read it without a lock.

use super::OpenChoices;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::{Arc, OnceLock};

/// A tree that only grows. Each level branches on two more bits of a hash.
#[derive(Default)]
pub struct ChoiceCache(OnceLock<Box<Node>>);

struct Node {
    seen: u64,
    open_choices: OpenChoices,
    others: [ChoiceCache; 4],
}

impl ChoiceCache {
    #[inline]
    pub fn get(&self, seen: u64) -> Option<&OpenChoices> {
        let (mut node, mut bits) = (self.0.get()?, seen);
        while node.seen != seen {
            (node, bits) = (node.others[bits as usize % 4].0.get()?, bits / 4);
        }
        Some(&node.open_choices)
    }

    /// Returns the stored entry, which is an equal one if another thread added it first.
    pub fn add(&self, seen: u64, mut open_choices: OpenChoices) -> &OpenChoices {
        let (mut place, mut bits) = (self, seen);
        loop {
            let new =
                || Box::new(Node { seen, open_choices: std::mem::take(&mut open_choices), others: Default::default() });
            match place.0.get_or_init(new) {
                node if node.seen == seen => return &node.open_choices,
                node => (place, bits) = (&node.others[bits as usize % 4], bits / 4),
            }
        }
    }
}

/// A memory limit on cached choices, shared by all the tables that hold a clone of it.
#[derive(Clone, Default)]
pub struct CacheBudget(Arc<AtomicUsize>);

impl CacheBudget {
    /// At about 100 bytes each.
    const CHOICES: usize = 400_000;

    pub fn is_used_up(&self) -> bool {
        self.0.load(Ordering::Relaxed) >= CacheBudget::CHOICES
    }

    pub fn take(&self, open_choices: &OpenChoices) {
        // The fixed overhead of an entry, counted in choices.
        self.0.fetch_add(open_choices.size() + 16, Ordering::Relaxed);
    }
}
