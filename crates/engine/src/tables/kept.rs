//! The hands of one rule, by what was seen on arrival. Threads read them with no lock.

use super::Hand;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::{Arc, OnceLock};

/// A tree that only grows. Each level branches on two more bits of a hash.
#[derive(Default)]
pub struct Kept(OnceLock<Box<Node>>);

struct Node {
    seen: u64,
    hand: Hand,
    others: [Kept; 4],
}

impl Kept {
    #[inline]
    pub fn get(&self, seen: u64) -> Option<&Hand> {
        let (mut node, mut bits) = (self.0.get()?, seen);
        while node.seen != seen {
            (node, bits) = (node.others[bits as usize % 4].0.get()?, bits / 4);
        }
        Some(&node.hand)
    }

    /// Another thread may have been first, with an equal hand.
    pub fn add(&self, seen: u64, mut hand: Hand) -> &Hand {
        let (mut place, mut bits) = (self, seen);
        loop {
            let new = || Box::new(Node { seen, hand: std::mem::take(&mut hand), others: Default::default() });
            match place.0.get_or_init(new) {
                node if node.seen == seen => return &node.hand,
                node => (place, bits) = (&node.others[bits as usize % 4], bits / 4),
            }
        }
    }
}

/// Counts the choices in the kept hands of all the tables that hold a clone of it.
#[derive(Clone, Default)]
pub struct Allowance(Arc<AtomicUsize>);

impl Allowance {
    /// At about 100 bytes each.
    const CHOICES: usize = 400_000;

    pub fn is_used_up(&self) -> bool {
        self.0.load(Ordering::Relaxed) >= Allowance::CHOICES
    }

    pub fn take(&self, hand: &Hand) {
        // What a hand costs besides its choices.
        self.0.fetch_add(hand.size() + 16, Ordering::Relaxed);
    }
}
