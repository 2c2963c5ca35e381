//! Tests whether a slot's grammar can yield a list of terminals, with generated symbols allowed between them.
//!
//! Any sublist of a list that fits also fits, so each item can match greedily and a loop has a closed form. That keeps
//! the cost of the test from growing with the length of the list.

use super::grammar::{Grammar, NodeId, SetId, Shape, Symbol, TermId};
use rustc_hash::FxHashMap;
use std::ops::Range;

/// Past every entry, those still to come included.
pub(super) const END: u32 = u32::MAX;

/// How many of some ascending entries come before `from`. Their gaps bound the search.
pub(super) fn rank(entries: &[u32], from: u32) -> usize {
    let (Some(&first), Some(&last)) = (entries.first(), entries.last()) else { return 0 };
    let least = entries.len().saturating_sub((last + 1).saturating_sub(from) as usize);
    let most = entries.len().min(from.saturating_sub(first) as usize);
    least + entries[least..most].partition_point(|&entry| entry < from)
}

/// The first of a range for which a test holds, by halving; or else its end.
pub(super) fn first_where(mut range: Range<usize>, mut holds: impl FnMut(usize) -> bool) -> usize {
    while !range.is_empty() {
        let middle = range.start.midpoint(range.end);
        if holds(middle) { range.end = middle } else { range.start = middle + 1 }
    }
    range.end
}

/// Entries are numbered as they are placed: 0 is the last written, and the rightmost.
#[derive(Default)]
pub(super) struct List {
    terms: Vec<TermId>,
    /// For each set: the entries that are in it, and how many entries have been scanned so far.
    by_set: FxHashMap<SetId, (Vec<u32>, usize)>,
    /// The same for each terminal, from which a small set's entries are found without looking at all.
    by_term: (FxHashMap<TermId, Vec<u32>>, usize),
    /// For a node that begins at an entry, the first entry in its reach that it can't take.
    stops: FxHashMap<(NodeId, u32), u32>,
    unsolved: Vec<(NodeId, u32)>,
}

impl List {
    pub fn new(terms: Vec<TermId>) -> Self {
        List { terms, ..List::default() }
    }

    pub fn terms(&self) -> &[TermId] {
        &self.terms
    }

    pub fn fits(&mut self, grammar: &Grammar, node: NodeId) -> bool {
        self.terms.iter().all(|&term| grammar.reach(node).contains(term))
            && self.stop(grammar, node, grammar.nodes[node].reach, 0) == END
    }

    /// Adds a terminal that `row` reaches, if the list then still fits.
    pub fn try_push(&mut self, grammar: &Grammar, row: NodeId, term: TermId) -> bool {
        let place = self.terms.len() as u32;
        let forget = |stops: &mut FxHashMap<(NodeId, u32), u32>| {
            stops.retain(|&(node, _), stop| *stop < place || !grammar.reach(node).contains(term));
        };
        self.terms.push(term);
        forget(&mut self.stops);
        if self.stop(grammar, row, grammar.nodes[row].reach, 0) == END {
            return true;
        }
        self.terms.pop();
        forget(&mut self.stops);
        for (entries, seen) in self.by_set.values_mut() {
            entries.pop_if(|entry| *entry == place);
            *seen = self.terms.len().min(*seen);
        }
        if self.by_term.1 > self.terms.len() {
            self.by_term.0.entry(term).or_default().pop();
            self.by_term.1 -= 1;
        }
        false
    }

    pub fn entries(&mut self, grammar: &Grammar, set: SetId) -> &[u32] {
        const FEW: usize = 32;
        let ((entries, seen), set, end) = (self.by_set.entry(set).or_default(), &grammar.sets[set], self.terms.len());
        let unseen = std::mem::replace(seen, end)..end;
        if unseen.len() <= FEW || set.terms().nth(unseen.len() / 4).is_some() {
            entries.extend(unseen.filter(|&entry| set.contains(self.terms[entry])).map(|entry| entry as u32));
            return entries;
        }
        let ((by_term, indexed), known) = (&mut self.by_term, entries.len());
        for entry in std::mem::replace(indexed, end)..end {
            by_term.entry(self.terms[entry]).or_default().push(entry as u32);
        }
        for own in set.terms().filter_map(|term| by_term.get(&term)) {
            entries.extend(&own[rank(own, unseen.start as u32)..]);
        }
        entries[known..].sort_unstable();
        entries
    }

    /// The entry in a set which comes after `skipped` others, counting from `from`.
    fn next_in(&mut self, grammar: &Grammar, set: SetId, from: u32, skipped: u32) -> u32 {
        if from as usize >= self.terms.len() {
            return END;
        }
        let entries = self.entries(grammar, set);
        entries.get(rank(entries, from) + skipped as usize).copied().unwrap_or(END)
    }

    /// The first entry from `from` on that is in a set, but not in a subset of that.
    fn next_but(&mut self, grammar: &Grammar, (set, subset): (SetId, SetId), from: u32) -> u32 {
        if set == subset || from as usize >= self.terms.len() {
            return END;
        }
        [set, subset].into_iter().for_each(|set| _ = self.entries(grammar, set));
        let [all, some] = [set, subset].map(|set| &self.by_set[&set].0).map(|entries| &entries[rank(entries, from)..]);
        // They agree up to the one that is sought, and never after.
        all.get(first_where(0..some.len(), |place| all[place] != some[place])).copied().unwrap_or(END)
    }

    /// Of the entries in `within`, from `from` on, the first that `node` can't take.
    pub fn stop(&mut self, grammar: &Grammar, node: NodeId, within: SetId, from: u32) -> u32 {
        loop {
            if let Some(stop) = self.known_stop(grammar, node, within, from) {
                return stop;
            }
            while let Some(&(node, from)) = self.unsolved.last() {
                let known = self.stops.get(&(node, from)).copied();
                if let Some(stop) = known.or_else(|| self.solve(grammar, node, from)) {
                    self.stops.insert((node, from), stop);
                    self.unsolved.pop();
                }
            }
        }
    }

    /// `None` means that it isn't known yet, and has been pushed on `unsolved`.
    fn known_stop(&mut self, grammar: &Grammar, node: NodeId, within: SetId, from: u32) -> Option<u32> {
        let reach = grammar.nodes[node].reach;
        let foreign = self.next_but(grammar, (within, reach), from);
        let first = self.next_in(grammar, reach, from, 0);
        if first >= foreign {
            return Some(foreign);
        }
        let known = self.stops.get(&(node, first)).map(|&stop| stop.min(foreign));
        self.unsolved.extend(known.is_none().then_some((node, first)));
        known
    }

    /// The entry at `from` is in the node's reach.
    fn solve(&mut self, grammar: &Grammar, node: NodeId, from: u32) -> Option<u32> {
        let reach = grammar.nodes[node].reach;
        if let Some(cycle) = grammar.nodes[node].cycle.map(|cycle| &grammar.loops[cycle]) {
            let exit = self.next_but(grammar, (reach, cycle.after), from);
            let before = self.furthest(grammar, &cycle.exits, reach, exit)?;
            return Some(self.next_but(grammar, (reach, cycle.before), before));
        }
        match grammar.nodes[node].shape {
            Shape::Term(_) => Some(self.next_in(grammar, reach, from, 1)),
            Shape::Choice { ref options, .. } => self.furthest(grammar, options, reach, from),
            Shape::Row(ref row) => row.tree.map_or(Some(from), |tree| self.known_stop(grammar, tree, reach, from)),
            Shape::Pair { left, right, is_ordered: false } => {
                let [left, right] =
                    [left, right].map(|side| self.known_stop(grammar, side, grammar.nodes[side].reach, from));
                Some(left?.min(right?))
            }
            Shape::Pair { left, right, .. } | Shape::Repeat { rest: Some(left), body: right } => {
                let middle = self.known_stop(grammar, right, reach, from)?;
                self.known_stop(grammar, left, reach, middle)
            }
            Shape::Repeat { rest: None, body } => self.known_stop(grammar, body, reach, from),
            Shape::Arrange { body, .. } => {
                Some(self.known_stop(grammar, body, reach, from)?.max(self.stop_of_copies(grammar, node, from)))
            }
        }
    }

    fn furthest(&mut self, grammar: &Grammar, options: &[NodeId], within: SetId, from: u32) -> Option<u32> {
        let Some(&first) = self.terms.get(from as usize) else { return Some(END) };
        let able = options.iter().filter(|&&option| grammar.reach(option).contains(first));
        // All are asked, even after one is unknown, so that this node is tried only twice.
        let stops: Vec<Option<u32>> = able.map(|&option| self.known_stop(grammar, option, within, from)).collect();
        stops.into_iter().try_fold(from, |furthest, stop| Some(furthest.max(stop?)))
    }

    /// How far an arrangement gets if each copy stands for one more entry of the same plain part.
    pub fn stop_of_copies(&mut self, grammar: &Grammar, node: NodeId, from: u32) -> u32 {
        let terminal = &grammar.terminals[self.terms[from as usize]];
        let (Shape::Arrange { counts, .. }, Symbol::Kind(_), []) =
            (&grammar.nodes[node].shape, terminal.symbol, terminal.slots.as_slice())
        else {
            return from;
        };
        let (same, most) = (grammar.nodes[terminal.node].reach, counts.iter().next_back().unwrap_or(0));
        let other = self.next_but(grammar, (grammar.nodes[node].reach, same), from);
        other.min(self.next_in(grammar, same, from, most))
    }
}
