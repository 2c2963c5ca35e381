//! Caches the results of placing entries, for reuse by other writings.
//!
//! Whole writings seldom repeat, but their entries for one strand of the grammar do: a weather, say, or two biomes.

use super::derive::{Failure, Thoroughness};
use super::fragment::Fragment;
use super::grammar::{Grammar, NodeId, Route, Symbol, TermId};
use super::list::List;
use super::named::Entries;
use super::verbatim;
use super::vocabulary::{Meaning, modifiers_of};
use rulesmith_base::random;
use rulesmith_model::{KindId, Model, SlotId};
use rustc_hash::{FxHashMap, FxHashSet};
use smallvec::SmallVec;
use std::cell::{Cell, RefCell};
use std::hash::Hash;
use std::sync::{Arc, Mutex, PoisonError};

type Lists<K, T> = RefCell<FxHashMap<K, Arc<[T]>>>;

/// Longer lists are too unlikely to come again.
pub(super) const SHORT_LIST: usize = 12;
/// The limit on a cache's size, in units of about 64 bytes.
const MOST_HELD: usize = 100_000;

pub(super) type Terms = SmallVec<[TermId; SHORT_LIST]>;
pub(super) type Derived = Result<Arc<Fragment>, Failure>;

/// What the first two entries of a writing name.
type Opening = [(Option<Symbol>, Option<u32>); 2];

/// A consumer that can take some modifier.
pub(super) struct Taker {
    pub term: TermId,
    pub is_direct: bool,
    pub is_modifier: bool,
}

#[derive(Default)]
pub(super) struct Memo {
    meanings: RefCell<FxHashMap<Box<str>, Meaning>>,
    routes: Lists<(TermId, Symbol), Route>,
    fits: RefCell<FxHashMap<u64, bool>>,
    fragments: RefCell<FxHashMap<(u64, Thoroughness), Derived>>,
    modifiers: RefCell<FxHashMap<KindId, Arc<FxHashSet<Symbol>>>>,
    takers: RefCell<FxHashMap<Symbol, Arc<[Taker]>>>,
    holders: Lists<(SlotId, u64), TermId>,
    openings: RefCell<FxHashMap<Opening, bool>>,
    held: Cell<usize>,
}

/// One for each thread that is placing at the same time.
#[derive(Default)]
pub(super) struct Memos(Mutex<Vec<Memo>>);

impl Memos {
    pub fn with<T>(&self, work: impl FnOnce(&Memo) -> T) -> T {
        let spare = || self.0.lock().unwrap_or_else(PoisonError::into_inner);
        let memo = spare().pop().unwrap_or_default();
        let outcome = work(&memo);
        spare().extend((memo.held.get() < MOST_HELD).then_some(memo));
        outcome
    }
}

fn key(node: NodeId, terms: &[TermId]) -> u64 {
    terms.iter().fold(random::number(node.0.into()), |key, term| random::child(key, term.0.into()))
}

fn measured<T>(items: impl Iterator<Item = T>) -> (Arc<[T]>, usize) {
    let items: Arc<[T]> = items.collect();
    let size = items.len() / 8;
    (items, size)
}

impl Memo {
    /// `work` also tells how large its result is.
    fn recall<K: Hash + Eq, V: Clone>(
        &self,
        known: &RefCell<FxHashMap<K, V>>,
        key: K,
        work: impl FnOnce() -> (V, usize),
    ) -> V {
        if let Some(value) = known.borrow().get(&key) {
            return value.clone();
        }
        let (value, size) = work();
        self.held.set(self.held.get() + 1 + size);
        if self.held.get() < MOST_HELD {
            known.borrow_mut().insert(key, value.clone());
        }
        value
    }

    pub fn meaning(&self, entry: &str, look_up: impl FnOnce() -> Option<Meaning>) -> Option<Meaning> {
        let known = self.meanings.borrow().get(entry).copied();
        known.or_else(|| {
            let meaning = look_up()?;
            Some(self.recall(&self.meanings, entry.into(), || (meaning, entry.len() / 64)))
        })
    }

    pub fn routes(&self, grammar: &Grammar, consumer: TermId, symbol: Symbol) -> Arc<[Route]> {
        self.recall(&self.routes, (consumer, symbol), || {
            let routes = grammar.routes(consumer, symbol);
            (routes[..].into(), routes.len() / 4)
        })
    }

    pub fn modifiers(&self, model: &Model, consumer: KindId) -> Arc<FxHashSet<Symbol>> {
        self.recall(&self.modifiers, consumer, || {
            let modifiers = modifiers_of(model, consumer);
            let size = modifiers.len() / 4;
            (Arc::new(modifiers), size)
        })
    }

    pub fn takers(&self, grammar: &Grammar, modifier: Symbol) -> Arc<[Taker]> {
        let taker = |term: TermId| {
            let is_direct = grammar.routes(term, modifier).iter().map(|route| route.is_direct).max()?;
            let symbol = grammar.terminals[term].symbol;
            (symbol != modifier).then(|| Taker { term, is_direct, is_modifier: grammar.is_modifier(symbol) })
        };
        self.recall(&self.takers, modifier, || measured(grammar.consumers().filter_map(taker)))
    }

    /// The consumers that have room for this list in that slot.
    pub fn holders(&self, grammar: &Grammar, slot: SlotId, terms: &[TermId]) -> Arc<[TermId]> {
        let holds = |&term: &TermId| {
            let mut slots = grammar.terminals[term].slots.iter();
            slots.any(|&(own, row)| own == slot && List::new(terms.to_vec()).fits(grammar, row))
        };
        self.recall(&self.holders, (slot, key(NodeId(0), terms)), || measured(grammar.consumers().filter(holds)))
    }

    /// False only if no sample begins as these entries do.
    pub fn may_be_verbatim(&self, grammar: &Grammar, entries: Entries) -> bool {
        let judged = || (verbatim::may_go_on(grammar, entries.within(0..2)), 0);
        entries.symbols.len() <= 2
            || self.recall(&self.openings, [0, 1].map(|at| (entries.symbols[at], entries.rows[at])), judged)
    }

    /// Whether a list that fits a row still does with one more terminal, which the row reaches, at `at`.
    pub fn has_room(&self, grammar: &Grammar, row: NodeId, terms: &[TermId], at: usize, term: TermId) -> bool {
        let strands = grammar.strands(row);
        let node = strands.all[strands.of(term)].node;
        let longer = terms[..at].iter().chain([&term]).chain(&terms[at..]).copied();
        let own: Terms = longer.filter(|&other| grammar.reach(node).contains(other)).collect();
        self.recall(&self.fits, key(node, &own), || (List::new(own.to_vec()).fits(grammar, node), 0))
    }

    pub fn fragment(
        &self,
        node: NodeId,
        terms: &[TermId],
        how: Thoroughness,
        derive: impl FnOnce() -> Derived,
    ) -> Derived {
        if terms.len() > SHORT_LIST {
            return derive();
        }
        self.recall(&self.fragments, (key(node, terms), how), || {
            let derived = derive();
            let size = derived.as_ref().map_or(0, |fragment| fragment.size());
            (derived, size)
        })
    }
}
