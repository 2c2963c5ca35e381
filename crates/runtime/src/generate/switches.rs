//! Finds which inputs can share tables.
//!
//! A *switch* is a guard, computed weight or count that inputs decide without anything drawn. Two sets of inputs can
//! share tables if every switch has the same outcome for both: open or shut, zero or not, an error or not.

use crate::drawn::{Body, Memory};
use crate::eval::Evaluator;
use rulesmith_base::random::{self, child};
use rulesmith_model::expr::{Expr, Heap, Val};
use rulesmith_model::{Computed, Count, CountId, Guard, InputId, Inputs, Model, Reads};
use rustc_hash::{FxHashMap, FxHashSet};
use std::sync::{Arc, PoisonError, RwLock};

enum Switch {
    Guard(Arc<Guard>),
    Weight(Arc<Computed>),
    Count(CountId),
}

/// The switches that read exactly the same inputs.
#[derive(Default)]
struct SwitchGroup {
    inputs: Vec<InputId>,
    follows_run: bool,
    switches: Vec<Switch>,
    /// The switches' outcomes, cached by a hash of those inputs, so that a changed input re-evaluates only its groups.
    known: RwLock<FxHashMap<u64, u64>>,
}

pub(super) struct Switches(Vec<SwitchGroup>);

/// Not 0, which hashes to itself.
const FIRST: u64 = random::text("switches");

impl Switches {
    pub fn new(model: &Model) -> Switches {
        let (mut switch_groups, mut places, mut seen) =
            (Vec::<SwitchGroup>::new(), FxHashMap::default(), FxHashSet::default());
        let mut add = |reads: &Reads, switch: Switch| {
            // A table's rows share one guard and one weight, so each is added once.
            if !reads.inputs.is_empty() && seen.insert(std::ptr::from_ref(reads)) {
                let place = *places.entry(reads.inputs.clone()).or_insert_with_key(|inputs| {
                    switch_groups.push(SwitchGroup {
                        inputs: inputs.clone(),
                        follows_run: reads.follows_run(model),
                        ..SwitchGroup::default()
                    });
                    switch_groups.len() - 1
                });
                switch_groups[place].switches.push(switch);
            }
        };
        for alternative in model.alternatives.iter() {
            for guard in alternative.guard.iter().filter(|guard| guard.is_settled() || !guard.settled.is_empty()) {
                add(&guard.reads, Switch::Guard(Arc::clone(guard)));
            }
            for base in alternative.weight.computed.iter().filter(|base| base.reads.is_settled()) {
                add(&base.reads, Switch::Weight(Arc::clone(base)));
            }
        }
        let counts = model.counts.entries().filter(|(_, count)| count.reads.is_settled());
        counts.for_each(|(id, count)| add(&count.reads, Switch::Count(id)));
        Switches(switch_groups)
    }

    /// A hash of the outcomes of all switches.
    pub fn all(&self, model: &Model, inputs: &Inputs) -> u64 {
        self.0.iter().map(|switch_group| switch_group.stands(model, inputs)).fold(FIRST, child)
    }

    /// The same, of those that read an input which a run changes.
    pub fn of_run(&self, model: &Model, inputs: &Inputs) -> u64 {
        self.0
            .iter()
            .filter(|switch_group| switch_group.follows_run)
            .map(|switch_group| switch_group.stands(model, inputs))
            .fold(FIRST, child)
    }
}

pub(super) fn hash_of(inputs: &Inputs, read: impl Iterator<Item = InputId>) -> u64 {
    read.map(|id| inputs[id].to_bits() ^ random::text(inputs.text(id))).fold(FIRST, child)
}

impl SwitchGroup {
    fn stands(&self, model: &Model, inputs: &Inputs) -> u64 {
        const MOST_KNOWN: usize = 1024;
        if self.switches.len() == 1 {
            return self.read(model, inputs);
        }
        let hash = hash_of(inputs, self.inputs.iter().copied());
        let found = self.known.read().unwrap_or_else(PoisonError::into_inner).get(&hash).copied();
        found.unwrap_or_else(|| {
            let stands = self.read(model, inputs);
            let mut known = self.known.write().unwrap_or_else(PoisonError::into_inner);
            if known.len() == MOST_KNOWN {
                known.clear();
            }
            *known.entry(hash).or_insert(stands)
        })
    }

    fn read(&self, model: &Model, inputs: &Inputs) -> u64 {
        const NO_VALUE: u64 = u64::MAX;
        /// From here up, a culture's factors might leave a weight with no finite value.
        const HUGE: f64 = 1e100;
        let (body, memory, heap) = (&Body::default(), &Memory::default(), &mut Heap::default());
        let mut evaluator = Evaluator::new(model, inputs, body, memory, heap);
        let mut value = |expr: &Expr| {
            evaluator.heap.clear();
            Some(evaluator.value(expr)).filter(|_| evaluator.fault.take().is_none())
        };
        self.switches.iter().fold(FIRST, |stands, switch| match switch {
            Switch::Guard(guard) => {
                let tests = if guard.is_settled() { std::slice::from_ref(&guard.condition) } else { &guard.settled };
                tests.iter().map(|test| value(test).map_or(NO_VALUE, |it| (it == Val::TRUE).into())).fold(stands, child)
            }
            Switch::Weight(base) => match value(&base.expr).map(|base| base.as_number().unwrap_or(0.0)) {
                Some(base) if base >= HUGE => child(stands, base.to_bits()),
                base => child(stands, base.map_or(NO_VALUE, |base| (base > 0.0).into())),
            },
            Switch::Count(count) => {
                let count = &model.counts[*count];
                match value(&count.low).zip(value(&count.high)).map(|(low, high)| Count::bounds(low, high)) {
                    Some((least, most)) if count.is_arranged => child(stands, u64::from(least) << 32 | u64::from(most)),
                    bounds => child(stands, bounds.map_or(NO_VALUE, |(least, _)| (least > 0).into())),
                }
            }
        })
    }
}
