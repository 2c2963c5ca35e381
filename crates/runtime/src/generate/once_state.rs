//! Tracks what `once` has spent in a sample or a run, and which rules that has exhausted.

use crate::tables::{Mark, Spending};
use rulesmith_model::expr::Val;
use rulesmith_model::{AltId, Id, Model, OnceId, Within};
use rustc_hash::FxHashSet;

#[derive(Clone, Default)]
pub struct OnceState {
    spent_sets: Vec<SpentSet>,
    exhaustibles: Vec<ExhaustibleState>,
    /// Those whose spent sets have changed since the last `update_exhausted`.
    touched: Vec<OnceId>,
    /// Whether what is spent `within run` outlasts the sample.
    is_carried: bool,
    /// The undo log of this attempt, oldest first.
    changes: Vec<OnceChange>,
}

#[derive(Clone, Default)]
struct SpentSet {
    spent: FxHashSet<u64>,
    /// How many expansions of its `within` rule are open.
    depth: u32,
    is_touched: bool,
}

#[derive(Clone, Copy, Default)]
struct ExhaustibleState {
    /// The index of the leaf alternative that was last seen unspent, where the next search begins.
    leaf: usize,
    has_no_leaf: bool,
    is_empty: bool,
}

#[derive(Clone, Copy)]
pub enum OnceChange {
    /// With the value, where the target is one.
    Spent(Mark, Val),
    Refilled(Mark),
    Entered(OnceId),
    Left(OnceId),
}

impl OnceState {
    /// The state for a run, with these things spent already.
    pub fn carrying(model: &Model, spent: impl Iterator<Item = Mark>) -> OnceState {
        let mut spent_sets = vec![SpentSet::default(); model.onces.len()];
        spent.for_each(|mark| _ = spent_sets[mark.once.index()].spent.insert(mark.token));
        OnceState { spent_sets, is_carried: true, ..OnceState::default() }
    }

    /// Resets which rules are exhausted, for use with other tables of the same pack.
    pub fn turn_to(&mut self, spending: &Spending) {
        self.exhaustibles.clear();
        let exhaustibles = spending.exhaustibles.iter();
        self.exhaustibles.extend(
            exhaustibles.map(|exhaustible| ExhaustibleState {
                has_no_leaf: exhaustible.leaves.is_empty(),
                ..Default::default()
            }),
        );
        self.touched.clear();
        for (index, spent_set) in self.spent_sets.iter_mut().enumerate() {
            spent_set.is_touched = !spent_set.spent.is_empty();
            self.touched.extend(spent_set.is_touched.then(|| OnceId::new(index)));
        }
    }

    /// Takes back all that the last attempt spent.
    pub(super) fn begin(&mut self, model: &Model, spending: &Spending) {
        if self.is_carried {
            return self.roll_back(model);
        }
        self.changes.clear();
        self.spent_sets.resize_with(model.onces.len(), SpentSet::default);
        for spent_set in &mut self.spent_sets {
            spent_set.spent.clear();
            spent_set.depth = 0;
        }
        self.turn_to(spending);
    }

    /// Leaves only what earlier samples of the run have spent.
    pub fn roll_back(&mut self, model: &Model) {
        self.go_back(0);
        for (id, _) in model.onces.entries().filter(|(_, once)| once.within != Within::Run) {
            if !self.spent_sets[id.index()].spent.is_empty() {
                self.touch(id).spent.clear();
            }
        }
    }

    /// A state that it can go back to.
    #[inline]
    pub(super) fn mark(&self) -> u32 {
        self.changes.len() as u32
    }

    pub(super) fn go_back(&mut self, mark: u32) {
        while self.changes.len() > mark as usize
            && let Some(change) = self.changes.pop()
        {
            match change {
                OnceChange::Spent(mark, _) => _ = self.touch(mark.once).spent.remove(&mark.token),
                OnceChange::Refilled(mark) => _ = self.touch(mark.once).spent.insert(mark.token),
                OnceChange::Entered(once) => self.spent_sets[once.index()].depth -= 1,
                OnceChange::Left(once) => self.spent_sets[once.index()].depth += 1,
            }
        }
    }

    /// Whether nothing at all is spent.
    pub(super) fn is_blank(&self) -> bool {
        self.spent_sets.iter().all(|spent_set| spent_set.spent.is_empty())
    }

    /// What this attempt has spent and refilled `within run`.
    pub fn lasting_changes(&self, model: &Model) -> impl Iterator<Item = OnceChange> {
        self.changes.iter().copied().filter(|change| {
            matches!(change, OnceChange::Spent(mark, _) | OnceChange::Refilled(mark) if model.onces[mark.once].within == Within::Run)
        })
    }

    /// Makes the sample's changes the run's.
    pub fn commit(&mut self) {
        self.changes.clear();
    }

    pub fn tokens(&self, once: OnceId) -> impl Iterator<Item = u64> {
        self.spent_sets[once.index()].spent.iter().copied()
    }

    fn touch(&mut self, once: OnceId) -> &mut SpentSet {
        let spent_set = &mut self.spent_sets[once.index()];
        if !std::mem::replace(&mut spent_set.is_touched, true) {
            self.touched.push(once);
        }
        spent_set
    }

    pub(super) fn enter(&mut self, once: OnceId) {
        self.spent_sets[once.index()].depth += 1;
        self.changes.push(OnceChange::Entered(once));
    }

    pub(super) fn leave(&mut self, once: OnceId) {
        self.spent_sets[once.index()].depth -= 1;
        self.changes.push(OnceChange::Left(once));
        if !self.is_inside(once) && !self.spent_sets[once.index()].spent.is_empty() {
            self.touch(once);
            let spent = self.spent_sets[once.index()].spent.drain();
            self.changes.extend(spent.map(|token| OnceChange::Refilled(Mark { once, token })));
        }
    }

    /// Whether an expansion of its `within` rule is open.
    pub(super) fn is_inside(&self, once: OnceId) -> bool {
        self.spent_sets[once.index()].depth > 0
    }

    #[inline]
    pub(super) fn holds(&self, mark: Mark) -> bool {
        self.spent_sets[mark.once.index()].spent.contains(&mark.token)
    }

    pub(super) fn spend(&mut self, mark: Mark, value: Val) {
        if self.touch(mark.once).spent.insert(mark.token) {
            self.changes.push(OnceChange::Spent(mark, value));
        }
    }

    /// Makes one spent thing available again.
    pub(super) fn refill(&mut self, mark: Mark) {
        if self.spent_sets[mark.once.index()].spent.remove(&mark.token) {
            self.changes.push(OnceChange::Refilled(mark));
        }
    }

    /// Whether the alternative is spent, or needs an exhausted rule. Call [`OnceState::update_exhausted`] first.
    #[inline]
    pub(super) fn shuts(&self, spending: &Spending, alternative: AltId) -> bool {
        spending.marks(alternative).iter().any(|&mark| self.holds(mark))
            || spending.needs(alternative).iter().any(|&exhaustible| self.is_empty(exhaustible))
    }

    /// Call [`OnceState::update_exhausted`] first.
    fn is_empty(&self, exhaustible: u32) -> bool {
        self.exhaustibles[exhaustible as usize].is_empty
    }

    /// Works out which rules are exhausted. Usually each still has the same unspent leaf, which costs one look-up.
    pub(super) fn update_exhausted(&mut self, spending: &Spending) {
        let mut may_differ = false;
        while let Some(once) = self.touched.pop() {
            self.spent_sets[once.index()].is_touched = false;
            for &place in &spending.exhaustibles_of[once] {
                let (leaves, before) =
                    (&spending.exhaustibles[place as usize].leaves, self.exhaustibles[place as usize]);
                let mut round = (before.leaf..leaves.len()).chain(0..before.leaf);
                let left = round.find(|&leaf| !self.shuts(spending, leaves[leaf]));
                may_differ |= before.has_no_leaf || left.is_none();
                let state = &mut self.exhaustibles[place as usize];
                (state.leaf, state.has_no_leaf) = (left.unwrap_or(0), left.is_none());
            }
        }
        if may_differ {
            self.exhaustibles.iter_mut().for_each(|state| state.is_empty = state.has_no_leaf);
        }
        while std::mem::take(&mut may_differ) {
            for (place, exhaustible) in spending.exhaustibles.iter().enumerate() {
                if self.exhaustibles[place].is_empty
                    && exhaustible.branches.iter().any(|&branch| !self.shuts(spending, branch))
                {
                    (self.exhaustibles[place].is_empty, may_differ) = (false, true);
                }
            }
        }
    }
}
