//! The tree of symbols that a writing has placed: each is in a slot of another, or at the top level.
//!
//! Every node is a *host*, and the hosts in its slots are its *guests*. A *place* is one slot of one host.

use super::grammar::{Grammar, NodeId, Shape, Symbol, TermId};
use super::list::List;
use super::memo::{Memo, SHORT_LIST, Terms};
use super::named::Entries;
use rulesmith_base::limits;
use rulesmith_model::{AltId, SlotId};
use smallvec::SmallVec;

/// An entry that doesn't fit before all the others tries this many places among them.
const REORDERINGS: usize = 32;

/// A placed symbol: written, or generated to take something written.
pub(super) struct Host {
    pub term: TermId,
    /// Its position in the writing.
    pub written: Option<u32>,
    pub parent: usize,
    /// One for each slot of its terminal.
    pub places: Vec<Occupancy>,
    /// For an adopter: each alternative that may be drawn, its row, and the host that it yields.
    pub candidates: Vec<(AltId, NodeId, usize)>,
}

#[derive(Default)]
pub(super) struct Occupancy {
    /// The terminals in the slot, in reverse order of writing.
    pub terms: Terms,
    /// The host of each.
    pub guests: SmallVec<[usize; 6]>,
    /// A place only fills up, so a refusal is final.
    refused: Vec<TermId>,
    /// For a long list, the parser's state, kept so that one more terminal costs little.
    long: Option<Box<List>>,
}

impl Occupancy {
    /// With these hosts, as these terminals.
    pub fn holding(entries: Vec<(usize, TermId)>) -> Occupancy {
        let (guests, terms) = entries.into_iter().unzip();
        Occupancy { terms, guests, ..Occupancy::default() }
    }

    fn has_refused(&self, term: TermId) -> bool {
        self.refused.binary_search(&term).is_ok()
    }

    fn admit(&mut self, (grammar, memo): (&Grammar, &Memo), row: NodeId, term: TermId, guest: usize) -> bool {
        if self.has_refused(term) || !grammar.reach(row).contains(term) {
            return false;
        }
        let (terms, long) = (&self.terms[..], &mut self.long);
        let has_room = |&at: &usize| {
            if terms.len() < SHORT_LIST {
                memo.has_room(grammar, row, terms, at, term)
            } else if at == terms.len() {
                long.get_or_insert_with(|| Box::new(List::new(terms.to_vec()))).try_push(grammar, row, term)
            } else {
                let mut reordered = List::new([&terms[..at], &[term], &terms[at..]].concat());
                reordered.fits(grammar, row).then(|| *long = Some(Box::new(reordered))).is_some()
            }
        };
        // Entries of different categories may be written in any order, even where the grammar interleaves them.
        let borders = (1..terms.len()).rev().filter(|&at| terms[at] != terms[at - 1] && terms[at] != term);
        let Some(at) = [terms.len()].into_iter().chain(borders.take(REORDERINGS)).chain([0]).find(has_room) else {
            self.refused.insert(self.refused.partition_point(|&other| other < term), term);
            return false;
        };
        self.terms.insert(at, term);
        self.guests.insert(at, guest);
        true
    }
}

/// A place that has no room for a terminal.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) struct Full {
    host: usize,
    slot: usize,
    term: TermId,
}

/// Why a full slot refused an entry, for the finding's message.
#[derive(Clone, Copy)]
pub(super) struct SlotConflict {
    /// The position of the entry that holds the place: one of the same symbol, or else the nearest.
    pub cause: u32,
    /// Whose slot it is.
    pub consumer: TermId,
    pub slot: SlotId,
    /// The terminal that holds the place, and the one that was refused.
    pub terms: [TermId; 2],
    /// How many hold it.
    pub room: usize,
    /// The smallest part of the grammar in which they compete.
    pub among: NodeId,
}

/// The new host; or else the first full place, if there was any route at all.
pub(super) type Attached = Result<usize, Option<Full>>;

pub(super) struct Hosts<'a> {
    pub grammar: &'a Grammar,
    pub memo: &'a Memo,
    pub entries: Entries<'a>,
    /// Includes abandoned trials: only those reachable from [`Hosts::WHOLE`] count.
    pub all: Vec<Host>,
}

impl<'a> Hosts<'a> {
    pub const WHOLE: usize = 0;

    pub fn new(grammar: &'a Grammar, memo: &'a Memo, entries: Entries<'a>) -> Self {
        let mut hosts = Hosts { grammar, memo, entries, all: Vec::with_capacity(entries.symbols.len() + 2) };
        hosts.add(grammar.whole, None, Hosts::WHOLE);
        hosts
    }

    pub fn add(&mut self, term: TermId, written: Option<u32>, parent: usize) -> usize {
        let places = self.grammar.terminals[term].slots.iter().map(|_| Occupancy::default()).collect();
        self.all.push(Host { term, written, parent, places, candidates: Vec::new() });
        self.all.len() - 1
    }

    pub fn slot(&self, host: usize, slot: usize) -> (SlotId, NodeId) {
        self.grammar.terminals[self.all[host].term].slots[slot]
    }

    /// Gives a written symbol to a written host, which may change to other captures to take it.
    pub fn offer(&mut self, host: usize, symbol: Symbol, position: u32) -> Attached {
        let (grammar, term) = (self.grammar, self.all[host].term);
        self.attach(host, symbol, Some(position), &|_| true).or_else(|full| {
            let mut others = grammar.variants_of(grammar.terminals[term].symbol).iter().filter(|&&other| other != term);
            others.find_map(|&other| self.switch(host, other, symbol, position)).ok_or(full)
        })
    }

    /// Puts a symbol under a host, through one of the slots that are `open`.
    pub fn attach(
        &mut self,
        host: usize,
        symbol: Symbol,
        written: Option<u32>,
        open: &dyn Fn(SlotId) -> bool,
    ) -> Attached {
        self.attach_within(host, symbol, written, open, &mut Vec::new())
    }

    /// `between` holds the go-betweens on the way here, and whether each is new.
    fn attach_within(
        &mut self,
        host: usize,
        symbol: Symbol,
        written: Option<u32>,
        open: &dyn Fn(SlotId) -> bool,
        between: &mut Vec<(TermId, bool)>,
    ) -> Attached {
        let mut full = None;
        for route in self.memo.routes(self.grammar, self.all[host].term, symbol).iter() {
            let ((slot, row), term) = (self.slot(host, route.slot), route.term);
            let is_able = match route.is_direct {
                true => self.entries.fits(written, &self.grammar.terminals[term]),
                false => between.len() < limits::NESTING,
            };
            if !open(slot) || !is_able {
                continue;
            }
            let mut descend = |hosts: &mut Self, guest: usize, is_new: bool| {
                if is_new && between.contains(&(term, true)) {
                    return Err(None);
                }
                between.push((term, is_new));
                let attached = hosts.attach_within(guest, symbol, written, &|_| true, between);
                between.pop();
                attached
            };
            if !route.is_direct
                && let Some(latest) = self.latest_generated(host, route.slot, term)
            {
                match descend(self, latest, false) {
                    Ok(placed) => return Ok(placed),
                    Err(inner) => full = full.or(inner),
                }
            }
            if self.only_guest(host, route.slot).is_none() && !self.all[host].places[route.slot].has_refused(term) {
                let guest = self.add(term, written.filter(|_| route.is_direct), host);
                let Ok(placed) = (if route.is_direct { Ok(guest) } else { descend(self, guest, true) }) else {
                    continue;
                };
                if self.all[host].places[route.slot].admit((self.grammar, self.memo), row, term, guest) {
                    return Ok(placed);
                }
            }
            full = full.or(Some(Full { host, slot: route.slot, term }));
        }
        Err(full)
    }

    /// The guest of a slot that takes no second one.
    fn only_guest(&self, host: usize, slot: usize) -> Option<usize> {
        let is_single = || self.grammar.single_slots.contains(&self.slot(host, slot).0);
        self.all[host].places[slot].guests.first().copied().filter(|_| is_single())
    }

    fn latest_generated(&self, host: usize, slot: usize, term: TermId) -> Option<usize> {
        let mut guests = self.all[host].places[slot].guests.iter().rev().copied();
        guests.find(|&guest| self.all[guest].term == term && self.all[guest].written.is_none())
    }

    /// Makes the host another variant of its symbol, if that holds all it has and the new symbol too.
    fn switch(&mut self, host: usize, variant: TermId, symbol: Symbol, position: u32) -> Option<usize> {
        let (grammar, parent) = (self.grammar, self.all[host].parent);
        self.memo.routes(grammar, variant, symbol).first()?;
        self.entries.fits(self.all[host].written, &grammar.terminals[variant]).then_some(())?;
        let trial = self.add(variant, self.all[host].written, parent);
        for slot in 0..self.all[host].places.len() {
            let (name, _) = self.slot(host, slot);
            let same = grammar.terminals[variant].slots.iter().position(|&(other, _)| other == name);
            for guest in self.all[host].places[slot].guests.clone() {
                let (term, (_, row)) = (self.all[guest].term, self.slot(trial, same?));
                self.all[trial].places[same?].admit((grammar, self.memo), row, term, guest).then_some(())?;
            }
        }
        let choose_variants =
            |(slot, place): (usize, &Occupancy)| Some((slot, place.guests.iter().position(|&guest| guest == host)?));
        let (slot, at) = self.all[parent].places.iter().enumerate().find_map(choose_variants)?;
        let mut terms = self.all[parent].places[slot].terms.clone();
        terms[at] = variant;
        let mut list = List::new(terms.to_vec());
        list.fits(grammar, self.slot(parent, slot).1).then_some(())?;
        let placed = self.attach(trial, symbol, Some(position), &|_| true).ok()?;

        let place = &mut self.all[parent].places[slot];
        place.long = (terms.len() >= SHORT_LIST).then(|| Box::new(list));
        (place.terms, place.refused) = (terms, Vec::new());
        self.all.swap(host, trial);
        let guests: Vec<usize> = self.guests(host).collect();
        guests.into_iter().for_each(|guest| self.all[guest].parent = host);
        Some(placed)
    }

    fn guests(&self, host: usize) -> impl Iterator<Item = usize> {
        let candidates = self.all[host].candidates.iter().map(|&(_, _, candidate)| candidate);
        self.all[host].places.iter().flat_map(|place| place.guests.iter().copied()).chain(candidates)
    }

    /// A host and all below it, each before its guests.
    pub fn below(&self, host: usize) -> Vec<usize> {
        let mut found = Vec::with_capacity(self.all.len().min(32));
        found.push(host);
        for next in 0.. {
            let Some(&host) = found.get(next) else { break };
            found.extend(self.guests(host));
        }
        found
    }

    pub fn slot_conflict(&self, full: Full) -> Option<SlotConflict> {
        // The host may have become another variant since.
        let guests = &self.all[full.host].places.get(full.slot)?.guests;
        let (grammar, (slot, row)) = (self.grammar, self.slot(full.host, full.slot));
        let competitors =
            |node| guests.iter().rev().filter(move |&&guest| grammar.reach(node).contains(self.all[guest].term));
        // Go down to the smallest part of the grammar in which the terminal competes.
        let (mut node, mut among) = (row, row);
        let slot_conflict = |guest: usize, node: NodeId, among: NodeId| {
            let (consumer, terms) = (self.all[full.host].term, [self.all[guest].term, full.term]);
            Some(SlotConflict {
                cause: self.first_written(guest)?,
                consumer,
                slot,
                terms,
                room: competitors(node).count(),
                among,
            })
        };
        if let Some(guest) = self.only_guest(full.host, full.slot) {
            return slot_conflict(guest, row, row);
        }
        while grammar.nodes[node].cycle.is_none() {
            let shape = &grammar.nodes[node].shape;
            let mut ways = shape.children().into_iter().filter(|&child| grammar.reach(child).contains(full.term));
            let (Some(only), None) = (ways.next(), ways.next()) else { break };
            let is_apart = matches!(shape, Shape::Pair { is_ordered: false, .. });
            if !is_apart && competitors(only).count() < competitors(node).count() {
                let outside = |&&guest: &&usize| !grammar.reach(only).contains(self.all[guest].term);
                let is_crowded = !List::new(self.terms_with(full, only)).fits(grammar, only);
                if !is_crowded {
                    return slot_conflict(*competitors(node).find(outside)?, node, node);
                }
            }
            node = only;
            among = if matches!(grammar.nodes[only].shape, Shape::Row(_) | Shape::Term(_)) { among } else { only };
        }
        let symbol = |term: TermId| grammar.terminals[term].symbol;
        let same = competitors(node).find(|&&guest| symbol(self.all[guest].term) == symbol(full.term));
        slot_conflict(*same.or(competitors(node).next())?, node, among)
    }

    /// The terminals of a full place that `node` reaches, and the one that was refused.
    fn terms_with(&self, full: Full, node: NodeId) -> Vec<TermId> {
        let terms = self.all[full.host].places[full.slot].terms.iter().copied();
        terms.filter(|&term| self.grammar.reach(node).contains(term)).chain([full.term]).collect()
    }

    fn first_written(&self, host: usize) -> Option<u32> {
        self.all[host]
            .written
            .or_else(|| self.below(host).into_iter().filter_map(|guest| self.all[guest].written).min())
    }
}
