//! What the model's types need from serde to be written to a compiled pack, and to be read back safely.
//!
//! serde hands no context down, so a thread keeps that of the one pack that it is writing or reading.

pub mod shared;

use crate::limits;
use crate::source::{Sources, Span};
use rustc_hash::FxHashMap;
use serde::{Deserialize, Deserializer, Serialize, Serializer, de};
use std::any::{Any, TypeId};
use std::cell::RefCell;
use std::collections::BTreeMap;

/// One level of brackets in the source can compile to an expression for each level of precedence.
const DEEPEST: usize = 12 * limits::NESTING;

/// How many times over the sources may be copied. Each edition has its own copy of a rule.
const MOST_COPIES: usize = 256;

#[derive(Default)]
struct State {
    sources: Sources,
    /// The bytes that may still be copied from them.
    allowance: usize,
    depth: usize,
    greatest_ids: FxHashMap<TypeId, u32>,
    /// The number of each shared value that has been written, by its type and address.
    written: FxHashMap<(TypeId, usize), u32>,
    /// The shared values that have been read, by number.
    read: Vec<Box<dyn Any>>,
}

thread_local! {
    static STATE: RefCell<State> = RefCell::default();
}

/// Runs `work`, which writes or reads one model whose spans point into `sources`.
pub fn with_sources<T>(sources: &Sources, work: impl FnOnce() -> T) -> T {
    let allowance = sources.0.iter().map(|source| source.text.len()).sum::<usize>().saturating_mul(MOST_COPIES);
    STATE.set(State { sources: sources.clone(), allowance, ..State::default() });
    let done = work();
    STATE.take();
    done
}

/// Copies from the text of a span. `None` once too much has been, so that a small file can't ask for much memory.
pub fn copy_text<T>(span: Span, copy: impl FnOnce(&str) -> Option<T>) -> Option<T> {
    STATE.with_borrow_mut(|state| {
        let text = state.sources.0.get(span.file as usize)?.text.get(span.range())?;
        state.allowance = state.allowance.checked_sub(text.len())?;
        copy(text)
    })
}

/// Records an id that has been read, to be checked once its table has been too.
pub fn note_id<I: 'static>(id: u32) {
    note(TypeId::of::<I>(), id)
}

fn note(kind: TypeId, id: u32) {
    STATE.with_borrow_mut(|state| {
        let greatest = state.greatest_ids.entry(kind).or_default();
        *greatest = id.max(*greatest);
    })
}

pub fn greatest_id<I: 'static>() -> Option<u32> {
    STATE.with_borrow(|state| state.greatest_ids.get(&TypeId::of::<I>()).copied())
}

/// For `serialize_with`: writes a hash map in the order of its keys, so that a pack always gives the same bytes.
pub fn sorted<K: Ord + Serialize, V: Serialize, S: Serializer>(
    map: &FxHashMap<K, V>,
    serializer: S,
) -> Result<S::Ok, S::Error> {
    BTreeMap::from_iter(map).serialize(serializer)
}

/// Reads one level of a type that holds itself, unless that is deeper than any rules can be.
pub fn nested<T, E: de::Error>(read: impl FnOnce() -> Result<T, E>) -> Result<T, E> {
    let depth = STATE.with_borrow(|state| state.depth);
    if depth == DEEPEST {
        return Err(E::custom("nested too deep"));
    }
    STATE.with_borrow_mut(|state| state.depth = depth + 1);
    let value = read();
    STATE.with_borrow_mut(|state| state.depth = depth);
    value
}

/// Implements serde's traits by way of [`nested`], for types that derive them with `#[serde(remote = "Self")]`.
#[macro_export]
macro_rules! nests {
    ($($type:ty),+) => {$(
        impl serde::Serialize for $type {
            fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
                <$type>::serialize(self, serializer)
            }
        }

        impl<'de> serde::Deserialize<'de> for $type {
            fn deserialize<D: serde::Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
                $crate::binary::nested(|| <$type>::deserialize(deserializer))
            }
        }
    )+};
}
pub use nests;

/// A length takes fewer bytes than an end.
impl Serialize for Span {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        [self.file, self.start, self.end.wrapping_sub(self.start)].serialize(serializer)
    }
}

impl<'de> Deserialize<'de> for Span {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let [file, start, length] = <[u32; 3]>::deserialize(deserializer)?;
        let span = Span { file, start, end: start.wrapping_add(length) };
        if is_in_sources(span) { Ok(span) } else { Err(de::Error::custom("not a place in the sources")) }
    }
}

fn is_in_sources(Span { file, start, end }: Span) -> bool {
    STATE.with_borrow(|state| {
        let source = state.sources.0.get(file as usize);
        source.is_some_and(|source| [start, end].iter().all(|&at| source.text.is_char_boundary(at as usize)))
    })
}
