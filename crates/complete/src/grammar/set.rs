//! Sets of terminals, as ranges. Terminals are numbered in the order met, so a rule's reach is only a few ranges.

use super::TermId;
use rustc_hash::FxHashMap;
use std::ops::Index;

/// Half-open ranges, ascending and apart.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct Set(Vec<(u32, u32)>);

impl Set {
    fn merged(mut ranges: Vec<(u32, u32)>) -> Set {
        ranges.sort_unstable();
        ranges.dedup_by(|next, kept| {
            let touches = next.0 <= kept.1;
            kept.1 = if touches { kept.1.max(next.1) } else { kept.1 };
            touches
        });
        Set(ranges)
    }

    pub fn of(terms: impl IntoIterator<Item = TermId>) -> Set {
        Set::merged(terms.into_iter().map(|term| (term.0, term.0 + 1)).collect())
    }

    pub fn ranges(&self) -> &[(u32, u32)] {
        &self.0
    }

    pub fn terms(&self) -> impl Iterator<Item = TermId> {
        self.0.iter().flat_map(|&(start, end)| start..end).map(TermId)
    }

    fn meets(&self, start: u32, end: u32) -> bool {
        self.0.get(self.0.partition_point(|range| range.1 <= start)).is_some_and(|range| range.0 < end)
    }

    pub fn contains(&self, term: TermId) -> bool {
        self.meets(term.0, term.0 + 1)
    }

    pub fn overlaps(&self, other: &Set) -> bool {
        let (small, large) = if self.0.len() < other.0.len() { (self, other) } else { (other, self) };
        small.0.iter().any(|&(start, end)| large.meets(start, end))
    }
}

/// Equal sets have equal ids.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct SetId(u32);

impl SetId {
    pub const EMPTY: SetId = SetId(0);
}

pub struct Sets {
    sets: Vec<Set>,
    ids: FxHashMap<Set, SetId>,
}

impl Sets {
    pub fn new() -> Self {
        Sets { sets: vec![Set::default()], ids: [(Set::default(), SetId::EMPTY)].into_iter().collect() }
    }

    pub fn intern(&mut self, set: Set) -> SetId {
        *self.ids.entry(set).or_insert_with_key(|set| {
            self.sets.push(set.clone());
            SetId(self.sets.len() as u32 - 1)
        })
    }

    pub fn union(&mut self, ids: impl IntoIterator<Item = SetId>) -> SetId {
        let mut ids: Vec<SetId> = ids.into_iter().filter(|&id| id != SetId::EMPTY).collect();
        ids.sort_unstable();
        ids.dedup();
        match ids[..] {
            [only] => only,
            _ => self.intern(Set::merged(ids.iter().flat_map(|&id| self[id].0.iter().copied()).collect())),
        }
    }
}

impl Index<SetId> for Sets {
    type Output = Set;

    fn index(&self, id: SetId) -> &Set {
        &self.sets[id.0 as usize]
    }
}
