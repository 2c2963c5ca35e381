//! Works out, for one context, which alternatives `once` can spend and which rules it can exhaust.

use super::{Finishing, Purpose, Setting, Weights};
use rulesmith_base::graph::{self, Successors};
use rulesmith_model::expr::{Heap, Val};
use rulesmith_model::{AltId, Alternative, Id, ItemKind, KindId, Model, OnceId, Role, RuleId, Table, Target, Within};
use rustc_hash::{FxHashMap, FxHashSet};

/// Something that a `once` can spend. The token is a hash that identifies an alternative or a value.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Mark {
    pub once: OnceId,
    pub token: u64,
}

/// A rule that `once` can leave with nothing.
pub struct ExhaustibleRule {
    /// Its alternatives that depend on no exhaustible rule: one for each distinct set of marks.
    pub leaves: Vec<AltId>,
    /// Its alternatives that do depend on one.
    pub branches: Vec<AltId>,
}

/// Empty for a pack with no `once`.
#[derive(Default)]
pub struct Spending {
    by_target: FxHashMap<Target, Vec<OnceId>>,
    by_scope: FxHashMap<RuleId, Vec<OnceId>>,
    /// By alternative: the marks that shut it once spent, and the indices of the exhaustible rules that it needs.
    marks: Successors<Mark>,
    needs: Successors<u32>,
    /// Each after those that it needs, as far as recursion allows.
    pub exhaustibles: Vec<ExhaustibleRule>,
    /// For each `once`, the indices of the exhaustible rules whose alternatives have its marks.
    pub exhaustibles_of: Table<OnceId, Vec<u32>>,
}

impl Spending {
    pub fn new(model: &Model, setting: &Setting, weights: &Weights, purpose: Purpose) -> Spending {
        let mut spending = Spending { exhaustibles_of: model.onces.map(|_| Vec::new()), ..Spending::default() };
        for (id, once) in model.onces.entries() {
            spending.by_target.entry(once.target).or_default().push(id);
            if let Within::Rule(scope) = once.within {
                spending.by_scope.entry(scope).or_default().push(id);
            }
        }
        if model.onces.iter().any(|once| !once.refills) {
            let mut marks = Vec::new();
            for (id, alternative) in model.alternatives.entries().filter(|&(id, _)| weights.drawable.alternatives[id]) {
                spending.each_mark(model, alternative, |mark| marks.push((id.index(), mark)));
            }
            spending.marks = Successors::new(model.alternatives.len(), &marks);
            // A description finds out that a rule has nothing left by trying it.
            if !purpose.describes() {
                spending.find_exhaustibles(model, setting, weights);
            }
        }
        spending
    }

    fn each_mark(&self, model: &Model, alternative: &Alternative, mut add: impl FnMut(Mark)) {
        let picked = self.of(model.target_of(alternative.rule)).iter().filter(|&&once| !model.onces[once].refills);
        picked.for_each(|&once| add(Mark { once, token: alternative.token() }));
        let mut given = |kind: KindId, place: usize, value: Val| {
            for &once in self.of(Target::Value(kind, place)).iter().filter(|_| value != Val::ABSENT) {
                add(Mark { once, token: model.token(&Heap::default(), value, &mut String::new()) });
            }
        };
        match (model.rules[alternative.rule].role, alternative.option()) {
            (Role::Options(kind, place), Some(value)) => given(kind, place, value),
            (Role::Rows(kind), Some(row)) => {
                let cells = model.kinds[kind].table.iter().flat_map(|rows| rows.row(row.as_row()));
                cells.enumerate().for_each(|(place, &cell)| given(kind, place, cell));
            }
            _ => {
                for leaf in alternative.leaves() {
                    let ItemKind::Part { kind, ref fixed } = leaf.item.kind else { continue };
                    let width = model.kinds[kind].table.as_ref().map_or(0, |rows| rows.width);
                    let drawn = fixed.iter().filter(|(place, _)| *place >= width);
                    drawn.for_each(|&(place, value)| given(kind, place, value));
                }
            }
        }
    }

    fn find_exhaustibles(&mut self, model: &Model, setting: &Setting, weights: &Weights) {
        let is_drawable = |id: AltId| weights.drawable.alternatives[id];
        let lasting = Finishing::counted(model, setting.tier, true, &weights.counts, |id| {
            is_drawable(id) && self.marks(id).is_empty()
        });
        let runs_out = |rule: RuleId| weights.drawable.rules[rule] && !lasting.rules[rule];
        let (mut needs, mut needed) = (Vec::new(), Vec::new());
        for (id, alternative) in model.alternatives.entries().filter(|&(id, _)| is_drawable(id)) {
            for leaf in alternative.leaves() {
                weights.needs(model, setting, alternative, leaf.item, &mut needed);
            }
            needs.extend(needed.drain(..).filter(|&rule| runs_out(rule)).map(|rule| (id, rule)));
        }
        let edges = needs.iter().map(|&(id, needed)| (model.alternatives[id].rule.index(), needed.index()));
        let order = graph::components(model.rules.len(), edges).members.concat();
        let rules: Vec<RuleId> = order.into_iter().map(RuleId::new).filter(|&rule| runs_out(rule)).collect();
        let places: FxHashMap<RuleId, u32> = rules.iter().copied().zip(0..).collect();
        let needs: Vec<_> = needs.iter().map(|(id, rule)| (id.index(), places[rule])).collect();
        self.needs = Successors::new(model.alternatives.len(), &needs);

        for (place, rule) in (0..).zip(rules) {
            let drawable = model.rules[rule].alts().filter(|&id| is_drawable(id)).map(|id| (id, 0));
            let distinct: Vec<AltId> = self.distinct(drawable).into_iter().map(|(id, _)| id).collect();
            let onces: FxHashSet<OnceId> =
                distinct.iter().flat_map(|&id| self.marks(id)).map(|mark| mark.once).collect();
            onces.into_iter().for_each(|once| self.exhaustibles_of[once].push(place));
            let (leaves, branches) = distinct.into_iter().partition(|&id| self.needs(id).is_empty());
            self.exhaustibles.push(ExhaustibleRule { leaves, branches });
        }
    }

    /// One of each set of alternatives that are always shut together, with the sum of their weights.
    pub fn distinct(&self, alternatives: impl Iterator<Item = (AltId, u64)>) -> Vec<(AltId, u64)> {
        let (mut sets, mut places) = (Vec::new(), FxHashMap::default());
        for (id, weight) in alternatives {
            let place = *places.entry((self.marks(id), self.needs(id))).or_insert_with(|| {
                sets.push((id, 0));
                sets.len() - 1
            });
            sets[place].1 += weight;
        }
        sets
    }

    pub fn of(&self, target: Target) -> &[OnceId] {
        self.by_target.get(&target).map_or(&[], Vec::as_slice)
    }

    /// Those that are `within` this rule.
    pub fn within(&self, rule: RuleId) -> &[OnceId] {
        self.by_scope.get(&rule).map_or(&[], Vec::as_slice)
    }

    #[inline]
    pub fn marks(&self, alternative: AltId) -> &[Mark] {
        self.marks.of(alternative.index())
    }

    #[inline]
    pub fn needs(&self, alternative: AltId) -> &[u32] {
        self.needs.of(alternative.index())
    }
}
