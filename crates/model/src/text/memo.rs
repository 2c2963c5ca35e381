//! Caches the results of filters on short texts. A pack inflects the same few words again and again, and finding a
//! word's entry costs far more than copying the result.

use super::Filter;
use rustc_hash::FxBuildHasher;
use std::cell::RefCell;
use std::hash::BuildHasher;
use std::sync::atomic::{AtomicU64, Ordering};

const SLOTS: usize = 1024;
/// In bytes, of a text and of its result.
const LONGEST: usize = 64;

/// A unique id for one set of inflections, never reused.
#[derive(Debug)]
pub(super) struct Memo(u64);

#[derive(Clone, Default)]
struct Slot {
    key: Option<(u64, Filter)>,
    text: String,
    result: String,
}

thread_local! {
    static RECENT: RefCell<Vec<Slot>> = RefCell::new(vec![Slot::default(); SLOTS]);
}

impl Default for Memo {
    fn default() -> Self {
        static MADE: AtomicU64 = AtomicU64::new(0);
        Memo(MADE.fetch_add(1, Ordering::Relaxed))
    }
}

impl Memo {
    /// Appends what `work` would. It must depend on nothing but the filter and the text.
    pub fn recall(&self, filter: Filter, text: &str, out: &mut String, work: impl Fn(&mut String)) {
        let (key, start) = (Some((self.0, filter)), out.len());
        let through_slot = |recent: &RefCell<Vec<Slot>>| {
            let slot = &mut recent.borrow_mut()[FxBuildHasher.hash_one((key, text)) as usize % SLOTS];
            if slot.key == key && slot.text == text {
                return out.push_str(&slot.result);
            }
            work(out);
            if out.len() - start <= LONGEST {
                slot.key = key;
                text.clone_into(&mut slot.text);
                out[start..].clone_into(&mut slot.result);
            }
        };
        // A thread that is ending has no slots.
        if text.len() > LONGEST || RECENT.try_with(through_slot).is_err() {
            work(out);
        }
    }
}
