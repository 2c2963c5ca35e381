//! Tracks what `unique` rules have drawn, and picks among the rest in time proportional to the split tree's depth.

use crate::tables::{Choice, Tables, goes_right, split};
use rulesmith_model::{AltId, RuleId};
use rustc_hash::{FxHashMap, FxHashSet};
use std::ops::Range;

#[derive(Clone, Default)]
pub(super) struct Spent {
    alternatives: FxHashSet<AltId>,
    /// The spent weight on each side of a fork, keyed by the index of the first choice on the fork's right.
    beneath: FxHashMap<usize, [u64; 2]>,
    /// Each change that may have to be taken back, oldest first.
    changes: Vec<(RuleId, Choice, bool)>,
}

impl Spent {
    pub fn clear(&mut self) {
        self.alternatives.clear();
        self.beneath.clear();
        self.commit();
    }

    /// Makes all changes so far final.
    pub fn commit(&mut self) {
        self.changes.clear();
    }

    /// A state that it can go back to.
    #[inline]
    pub fn mark(&self) -> u32 {
        self.changes.len() as u32
    }

    pub fn go_back(&mut self, tables: &Tables, mark: u32) {
        while self.changes.len() > mark as usize
            && let Some((rule, choice, is_spent)) = self.changes.pop()
        {
            self.change(tables, rule, &choice, !is_spent);
        }
    }

    pub fn holds(&self, choice: &Choice) -> bool {
        self.alternatives.contains(&AltId(choice.target))
    }

    /// Marks one of a rule's choices as drawn, or puts it back.
    pub fn set(&mut self, tables: &Tables, rule: RuleId, choice: &Choice, is_spent: bool) {
        if self.holds(choice) != is_spent {
            self.changes.push((rule, *choice, is_spent));
            self.change(tables, rule, choice, is_spent);
        }
    }

    fn change(&mut self, tables: &Tables, rule: RuleId, choice: &Choice, is_spent: bool) {
        let id = AltId(choice.target);
        _ = if is_spent { self.alternatives.insert(id) } else { self.alternatives.remove(&id) };
        let mut places = places(tables, rule);
        // Other rules are filtered at each pick instead, since their weights may be evaluated on arrival.
        while tables.rules[rule].is_only_unique
            && let Some((_, sides)) = sides(tables, &places)
        {
            let middle = sides[1].start;
            let side = usize::from(choice.address >= tables.choices[middle].address);
            let weight = &mut self.beneath.entry(middle).or_default()[side];
            *weight = if is_spent { *weight + choice.weight } else { *weight - choice.weight };
            places = sides[side].clone();
        }
    }

    /// Picks as the tree of the unspent choices alone would, starting afresh if there are none.
    /// Returns the pick and its chance.
    pub fn pick(&mut self, tables: &Tables, rule: RuleId, key: u64) -> (AltId, f64) {
        let (mut places, mut chance) = (places(tables, rule), 1.0);
        while let Some((position, sides)) = sides(tables, &places) {
            let spent = self.beneath.get(&sides[1].start).copied().unwrap_or_default();
            let weights = [0, 1].map(|side| tables.weight_of(&sides[side]) - spent[side]);
            let side = match weights {
                [0, 0] => {
                    tables.choices[places.clone()].iter().for_each(|choice| self.set(tables, rule, choice, false));
                    continue;
                }
                [0, _] => 1,
                [_, 0] => 0,
                _ => usize::from(goes_right(position, weights, key)),
            };
            chance *= weights[side] as f64 / (weights[0] + weights[1]) as f64;
            places = sides[side].clone();
        }
        (AltId(tables.choices[places.start].target), chance)
    }
}

fn places(tables: &Tables, rule: RuleId) -> Range<usize> {
    tables.rules[rule].choices.start as usize..tables.rules[rule].choices.end as usize
}

/// The bit at which these choices fork, and the places of those on each side.
fn sides(tables: &Tables, places: &Range<usize>) -> Option<(u64, [Range<usize>; 2])> {
    let (position, zeros) = split(&tables.choices[places.clone()])?;
    Some((position, [places.start..places.start + zeros, places.start + zeros..places.end]))
}
