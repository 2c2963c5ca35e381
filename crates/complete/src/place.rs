//! Assigns each entry of a writing to a consumer's slot or the top level, from last to first. It uses no randomness.

use super::adopt::{Orphan, adopt};
use super::grammar::Symbol;
use super::hosts::{Full, Hosts, SlotConflict};
use super::vocabulary::Vocabulary;
use rulesmith_model::{KindId, Model};
use rustc_hash::{FxHashMap, FxHashSet};
use smallvec::SmallVec;
use std::ops::Range;
use std::sync::Arc;

/// Bounds the work of changing variants, in entries visited. Past this, each symbol keeps its present variant.
const MOST_VARIANT_WORK: usize = 200_000;

/// Why an entry takes no effect.
#[derive(Clone, Copy)]
pub(super) enum Fate {
    Unknown,
    Unsupported,
    /// It would have had to pass the entry at this position.
    Blocked(u32),
    /// Others hold its place; which, if that can be told.
    Crowded(Option<SlotConflict>),
    NoTaker,
    /// Its place needs another symbol, which is only ever written.
    Incomplete,
    /// Guards shut every route to it, or it is a join with nothing to link. With the position of the entry that causes
    /// that, if one does.
    Stuck(Option<u32>),
    /// `once` has nothing left for it beside the entry at this position.
    Spent(u32),
}

/// A later entry, which a modifier may attach to or be blocked by.
#[derive(Clone, Copy)]
enum Later {
    Consumer(usize),
    Unknown(u32),
    Ineffective(u32, KindId),
}

/// The cached progress of one symbol's search among the later entries.
#[derive(Default)]
struct Search {
    /// The places of those that may yet take it or stop it, nearest last.
    open: SmallVec<[Range<usize>; 1]>,
    seen: usize,
    /// The nearest place that was full, and its host.
    full: Option<(usize, Full)>,
}

pub(super) struct Placer<'a> {
    model: &'a Model,
    vocabulary: &'a Vocabulary,
    hosts: Hosts<'a>,
    later: Vec<Later>,
    /// Those of them that take nothing, which are all that matter to a symbol that is no modifier.
    barriers: Vec<Later>,
    searches: FxHashMap<(Symbol, Option<u32>), Search>,
    would_take: FxHashMap<KindId, Arc<FxHashSet<Symbol>>>,
    crowds: FxHashMap<Full, Option<SlotConflict>>,
    variant_work_left: usize,
}

/// `barred` has one item for each entry. Those that are barred get that fate.
pub(super) fn place<'a>(
    model: &'a Model,
    vocabulary: &'a Vocabulary,
    hosts: Hosts<'a>,
    barred: &[Option<Fate>],
) -> (Hosts<'a>, Vec<Option<Fate>>) {
    let symbols = hosts.entries.symbols;
    let (searches, would_take, crowds) = Default::default();
    let mut placer = Placer {
        model,
        vocabulary,
        hosts,
        later: Vec::new(),
        barriers: Vec::new(),
        searches,
        would_take,
        crowds,
        variant_work_left: MOST_VARIANT_WORK,
    };
    let mut fates = vec![None; symbols.len()];
    let mut orphans = Vec::new();
    for (position, &symbol) in (0..symbols.len() as u32).zip(symbols).rev() {
        let Some(symbol) = symbol else {
            fates[position as usize] = Some(Fate::Unknown);
            placer.pass(Later::Unknown(position));
            continue;
        };
        let placed = barred[position as usize].map_or_else(|| placer.entry(symbol, position), Err);
        fates[position as usize] = placed.err();
        if let (Err(Fate::NoTaker | Fate::Crowded(_)), None) = (placed, barred[position as usize]) {
            orphans.push(Orphan { symbol, position });
        }
        if let Symbol::Kind(kind) = symbol
            && model.kinds[kind].consumes
        {
            placer.pass(placed.map_or(Later::Ineffective(position, kind), Later::Consumer));
        }
    }
    for position in adopt(model, &mut placer.hosts, symbols, &orphans) {
        fates[position as usize] = None;
    }
    (placer.hosts, fates)
}

impl Placer<'_> {
    fn pass(&mut self, later: Later) {
        self.later.push(later);
        self.barriers.extend((!matches!(later, Later::Consumer(_))).then_some(later));
    }

    fn entry(&mut self, symbol: Symbol, position: u32) -> Result<usize, Fate> {
        if symbol.refusal(self.model).is_some() || self.vocabulary.unfinishable.contains(&symbol) {
            return Err(Fate::Unsupported);
        }
        let (taken, passed) = self.search(symbol, position);
        let barrier = match taken {
            Ok(host) => return Ok(host),
            Err(barrier) => barrier,
        };
        let is_cut_off = self.vocabulary.cut_off.contains(&symbol);
        let at_top = self.hosts.attach(Hosts::WHOLE, symbol, Some(position), &|_| true);
        let full = match (at_top.or_else(|full| self.place_by_changing_variants(symbol, position).ok_or(full)), barrier)
        {
            (Ok(host), _) => return Ok(host),
            (Err(Some(full)), _) => full,
            (_, Some(Later::Ineffective(at, _))) => return Err(Fate::Blocked(at)),
            _ if is_cut_off => return Err(Fate::Unsupported),
            (_, Some(Later::Unknown(at))) => return Err(Fate::Blocked(at)),
            _ => passed.ok_or(Fate::NoTaker)?,
        };
        Err(Fate::Crowded(*self.crowds.entry(full).or_insert_with(|| self.hosts.slot_conflict(full))))
    }

    fn place_by_changing_variants(&mut self, symbol: Symbol, position: u32) -> Option<usize> {
        (self.hosts.grammar.has_variants && self.variant_work_left > 0).then_some(())?;
        let mut takers = Vec::new();
        for &later in self.later.clone().iter().rev() {
            match later {
                Later::Consumer(host) => takers.push(host),
                _ if self.stops(later, symbol) => break,
                _ => {}
            }
        }
        takers.push(Hosts::WHOLE);
        let host = self.hosts.place_by_changing_variants(&takers, symbol, position, &mut self.variant_work_left)?;
        // What was full may have room now.
        (self.searches, self.crowds) = Default::default();
        Some(host)
    }

    /// Whether an entry that took no effect might have been meant to take the symbol.
    fn stops(&mut self, later: Later, symbol: Symbol) -> bool {
        let Later::Ineffective(_, kind) = later else { return true };
        self.would_take.entry(kind).or_insert_with(|| self.hosts.memo.modifiers(self.model, kind)).contains(&symbol)
    }

    /// The host that takes the symbol, or else the entry that stopped it, if one did; and the nearest full place.
    fn search(&mut self, symbol: Symbol, position: u32) -> (Result<usize, Option<Later>>, Option<Full>) {
        let is_modifier = self.hosts.grammar.is_modifier(symbol);
        let count = if is_modifier { self.later.len() } else { self.barriers.len() };
        if count == 0 {
            return (Err(None), None);
        }
        let entry = (symbol, self.hosts.entries.rows[position as usize]);
        let mut search = self.searches.remove(&entry).unwrap_or_default();
        search.open.push(std::mem::replace(&mut search.seen, count)..count);
        let taken = loop {
            let Some(open) = search.open.last_mut() else { break Err(None) };
            let Some(nearest) = open.clone().next_back() else {
                search.open.pop();
                continue;
            };
            match if is_modifier { self.later[nearest] } else { self.barriers[nearest] } {
                Later::Consumer(host) => match self.hosts.offer(host, symbol, position) {
                    Ok(placed) => break Ok(placed),
                    Err(Some(full)) if search.full.is_none_or(|(other, _)| other < host) => {
                        search.full = Some((host, full))
                    }
                    Err(_) => {}
                },
                later if self.stops(later, symbol) => break Err(Some(later)),
                _ => {}
            }
            open.end = nearest;
        };
        let passed = search.full.map(|(_, full)| full);
        self.searches.insert(entry, search);
        (taken, passed)
    }
}
