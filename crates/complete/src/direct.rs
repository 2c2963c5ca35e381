//! Turns the tree of placed entries into the script that steers the generator, by joining one fragment for each strand
//! of each slot.

use super::derive::{Derivation, Failure, Thoroughness};
use super::fragment::{Fragment, Unwritten};
use super::grammar::{Level, NodeId, Strand, Strands, Symbol, TermId};
use super::hosts::Hosts;
use super::list::List;
use super::memo::{Derived, SHORT_LIST, Terms};
use super::vocabulary::SideEffects;
use super::writer::Writer;
use rulesmith_base::random;
use rulesmith_runtime::drawn::NONE;
use rulesmith_runtime::generate::{Branch, Choices, Cue, Cues, Direction, Script};
use rulesmith_runtime::tables::Choice;
use rustc_hash::FxHashMap;
use smallvec::{SmallVec, smallvec};
use std::sync::Arc;

pub(super) enum Undirected {
    /// The positions of entries that need another symbol beside them, one that is `never` drawn and wasn't written.
    Incomplete(Vec<u32>),
    TooManyWays,
}

/// A capture that the script skips, though the sample may turn out to need it: a direction's index, and a leaf's.
pub(super) type SkippedCapture = (usize, usize);

struct ScriptBuilder<'a> {
    traces: &'a SideEffects,
    hosts: &'a Hosts<'a>,
    writer: Writer<'a>,
    /// For each host, slot by slot, what leads to the cues of its captures; [`Cue::FREE`] where nothing is written.
    slots: Vec<SmallVec<[Cue; 4]>>,
    /// For each adopting symbol, the alternatives that its rule may pick.
    adoptions: FxHashMap<usize, Choices>,
    spared: Vec<SkippedCapture>,
}

pub(super) fn direct(hosts: &Hosts, traces: &SideEffects) -> Result<(Script, Vec<SkippedCapture>), Undirected> {
    /// Roughly how many directions one entry needs.
    const DIRECTIONS: usize = 8;
    let (mut writer, (adoptions, spared)) = (Writer::new(hosts.entries, hosts.grammar), Default::default());
    writer.script.directions.reserve(DIRECTIONS * hosts.all.len());
    writer.script.branches.reserve(DIRECTIONS / 2 * hosts.all.len());
    let slots = hosts.all.iter().map(|_| SmallVec::new()).collect();
    let mut director = ScriptBuilder { traces, hosts, writer, slots, adoptions, spared };
    for id in hosts.below(Hosts::WHOLE).into_iter().rev() {
        let host = &hosts.all[id];
        for (slot, place) in host.places.iter().enumerate() {
            let cue = (!place.guests.is_empty()).then(|| director.row(hosts.slot(id, slot).1, &place.guests));
            director.slots[id].push(cue.transpose()?.unwrap_or(Cue::FREE));
        }
        director.adoption(id)?;
        if let (Some(position), Symbol::Join(join)) = (host.written, hosts.grammar.terminals[host.term].symbol) {
            director.writer.script.written_joins.push((position, join));
        }
    }
    director.writer.script.start = director.written_in(Hosts::WHOLE, 0, 0).unwrap_or(Cue::FREE);
    Ok((director.writer.script, director.spared))
}

impl ScriptBuilder<'_> {
    /// The cue of one capture of a slot, if anything is written in that slot.
    fn written_in(&self, host: usize, slot: usize, capture: usize) -> Option<Cue> {
        let Direction::Leaves(cues) = self.writer.script.direction(self.slots[host][slot])? else { return None };
        Some(cues.get(capture).copied().unwrap_or(Cue::FREE))
    }

    fn derive(&self, node: NodeId, guests: impl Iterator<Item = usize>, how: Thoroughness) -> Derived {
        let Hosts { grammar, memo, entries, all } = self.hosts;
        let terms: Terms = guests.map(|guest| all[guest].term).collect();
        memo.fragment(node, &terms, how, || {
            let derivation = Derivation::new(grammar, node, List::new(terms.to_vec()), how)?;
            Ok(Arc::new(Fragment::new(derivation, self.traces, Writer::new(*entries, grammar))))
        })
    }

    /// Adds a direction with a cue for each leaf or capture of a row that is to yield `guests`.
    fn row(&mut self, row: NodeId, guests: &[usize]) -> Result<Cue, Undirected> {
        let (hosts, unsplit) = (self.hosts, (guests.len() > SHORT_LIST).then(|| Strands::whole(row)));
        let strands = unsplit.as_ref().unwrap_or_else(|| hosts.grammar.strands(row));
        let mut sorted: SmallVec<[(usize, usize); SHORT_LIST]> =
            guests.iter().map(|&guest| (strands.of(hosts.all[guest].term), guest)).collect();
        sorted.sort_by_key(|&(strand, _)| strand);
        let by_strand = || sorted.chunk_by(|a, b| a.0 == b.0);
        let derive_all = |how| -> Result<SmallVec<[Arc<Fragment>; 8]>, Failure> {
            by_strand().map(|own| self.derive(strands.all[own[0].0].node, own.iter().map(|it| it.1), how)).collect()
        };
        let fragments = derive_all(Thoroughness::Quick).or_else(|_| derive_all(Thoroughness::Full));
        let fragments = fragments.map_err(|failure| self.blame(failure, row, guests))?;
        let mut levels: SmallVec<[Cue; 8]> = smallvec![Cue::FREE; strands.levels.len()];
        for (fragment, own) in fragments.iter().zip(by_strand()) {
            let (cue, Strand { level, places, .. }) = (self.fill_in(fragment, |at| own[at].1), &strands.all[own[0].0]);
            if levels.is_empty() {
                return Ok(cue);
            }
            let level = self.open(&strands.levels, *level, &mut levels);
            for (item, &place) in places.iter().enumerate() {
                self.cues(level)[place as usize] = self.cues(cue)[item];
            }
        }
        Ok(levels[0])
    }

    fn cues(&mut self, leaves: Cue) -> &mut [Cue] {
        match &mut self.writer.script.directions[leaves.0 as usize] {
            Direction::Leaves(cues) => cues,
            _ => &mut [],
        }
    }

    /// The cue of a level, after adding directions for the levels that lead to it. The recursion is at most a few
    /// hundred deep.
    fn open(&mut self, levels: &[Level], level: usize, opened: &mut [Cue]) -> Cue {
        if opened[level] == Cue::FREE {
            opened[level] = self.writer.add(Direction::Leaves(smallvec![Cue::FREE; levels[level].width]));
            if let Some((outer, place, alternative)) = levels[level].within {
                let only = Choice { address: [0; 3], weight: 1, target: self.writer.script.branches.len() as u32 };
                self.writer.script.branches.push(Branch { alternative, leaves: opened[level] });
                let (pick, outer) =
                    (self.writer.add(Direction::Pick(smallvec![only])), self.open(levels, outer, opened));
                self.cues(outer)[place as usize] = pick;
            }
        }
        opened[level]
    }

    /// Copies a fragment into the script, with `guest` mapping its entries to hosts. Returns its first cue.
    fn fill_in(&mut self, fragment: &Fragment, guest: impl Fn(usize) -> usize) -> Cue {
        let (hosts, script) = (self.hosts, &mut self.writer.script);
        let (first, first_branch) = (script.directions.len(), script.branches.len() as u32);
        let moved =
            |cue: Cue| if (cue.0 as usize) < fragment.directions.len() { Cue(cue.0 + first as u32) } else { cue };
        let all_moved = |cues: &Cues| {
            let mut cues = Cues::from_slice(cues);
            cues.iter_mut().for_each(|cue| *cue = moved(*cue));
            cues
        };
        let position = |entry: u32| hosts.all[guest(entry as usize)].written;
        script.branches.extend(fragment.branches.iter().map(|it| Branch { leaves: moved(it.leaves), ..*it }));
        script.directions.extend(fragment.directions.iter().map(|direction| match direction {
            Direction::Pick(choices) => {
                let mut choices = Choices::from_slice(choices);
                choices.iter_mut().for_each(|choice| choice.target += first_branch);
                Direction::Pick(choices)
            }
            Direction::Leaves(cues) => Direction::Leaves(all_moved(cues)),
            Direction::Iterations(cues) => Direction::Iterations(all_moved(cues)),
            Direction::Written(entry) => Direction::Written(position(*entry).unwrap_or(NONE)),
            Direction::Copies(item, entries) => {
                Direction::Copies(moved(*item), entries.iter().copied().filter_map(position).collect())
            }
            &Direction::WholeCopies { item, count, entries } => {
                Direction::WholeCopies { item: moved(item), count, entries }
            }
        }));
        for &(direction, adopter) in &fragment.adoptions {
            script.directions[first + direction] = Direction::Pick(self.adoptions[&guest(adopter)].clone());
        }
        for capture in &fragment.captures {
            let (consumer, direction) = (guest(capture.consumer), first + capture.direction);
            let cue =
                self.written_in(consumer, capture.slot, capture.place).unwrap_or_else(|| match capture.if_empty {
                    Unwritten::Undrawable => Cue::SKIP,
                    _ if hosts.all[consumer].written.is_none() => Cue::FREE,
                    Unwritten::Drawn => Cue::FREE,
                    Unwritten::Defaulted => Cue::SKIP,
                    Unwritten::SkippedCapture => {
                        self.spared.push((direction, capture.leaf));
                        Cue::SKIP
                    }
                });
            self.cues(Cue(direction as u32))[capture.leaf] = cue;
        }
        Cue(first as u32)
    }

    /// Finds the entries behind a failed derivation: those that fail even alone, or else the earliest.
    fn blame(&self, failure: Failure, row: NodeId, guests: &[usize]) -> Undirected {
        if let Failure::TooManyWays = failure {
            return Undirected::TooManyWays;
        }
        let mut stands = FxHashMap::<TermId, bool>::default();
        let mut falls = |&&guest: &&usize| {
            let is_derived = |how| self.derive(row, [guest].into_iter(), how).is_ok();
            !*stands
                .entry(self.hosts.all[guest].term)
                .or_insert_with(|| is_derived(Thoroughness::Quick) || is_derived(Thoroughness::Full))
        };
        let mut blamed: Vec<&usize> = guests.iter().filter(&mut falls).collect();
        blamed.extend(guests.last().filter(|_| blamed.is_empty()));
        let written = |guest: usize| self.hosts.all[guest].written;
        let positions = blamed.into_iter().flat_map(|&guest| {
            written(guest)
                .map_or_else(|| self.hosts.below(guest).into_iter().filter_map(written).collect(), |own| vec![own])
        });
        Undirected::Incomplete(positions.collect())
    }

    fn adoption(&mut self, adopter: usize) -> Result<(), Undirected> {
        let (hosts, mut branches) = (self.hosts, Vec::new());
        for sharing in hosts.all[adopter].candidates.chunk_by(|a, b| a.0 == b.0) {
            for &(alternative, row, host) in sharing {
                let name = hosts.grammar.terminals[hosts.all[host].term]
                    .symbol
                    .name(hosts.entries.generator_state.pack.model());
                branches.push((alternative, self.row(row, &[host])?, sharing.len(), random::text(name)));
            }
        }
        if !branches.is_empty() {
            let choices = self.writer.choices(branches);
            self.adoptions.insert(adopter, choices);
        }
        Ok(())
    }
}
