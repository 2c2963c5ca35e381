//! The tables that a run needs as its inputs change.
//!
//! Weights and counts that read such an input are worked out on arrival, so tables differ only in
//! what is open. A run whose counter never repeats therefore still lowers only a few.

use super::Generator;
use crate::Error;
use crate::drawn::{Body, Memory};
use crate::eval::Evaluator;
use crate::expr::{Expr, Heap, Val};
use crate::generate::GeneratorExt;
use crate::model::{Computed, Count, CountId, Guard, Inputs, Model};
use crate::tables::Setting;
use rulesmith_syntax::random;
use rustc_hash::{FxHashMap, FxHashSet};
use std::sync::{Arc, Mutex, PoisonError};

/// Something that a run's inputs can open or shut.
enum Switch {
    Guard(Arc<Guard>),
    Weight(Arc<Computed>),
    Count(CountId),
}

/// How each switch stands.
pub type Switches = Vec<u64>;

pub struct Variants {
    switches: Vec<Switch>,
    /// As they stand in the generator that holds this.
    own: Switches,
    known: Mutex<Known>,
}

#[derive(Default)]
struct Known {
    by_switches: FxHashMap<Switches, Generator>,
    /// By a hash of the inputs, where switches are too many to try at each step. `None` is the holder.
    by_inputs: FxHashMap<u64, Option<Generator>>,
}

impl Variants {
    fn new(model: &Model, inputs: &Inputs) -> Variants {
        let (mut switches, mut seen) = (Vec::new(), FxHashSet::default());
        for alternative in model.alternatives.iter() {
            let guard = alternative.guard.iter().filter(|guard| guard.reads.follows_run(model));
            let guard = guard.filter(|guard| seen.insert(Arc::as_ptr(guard).addr()));
            switches.extend(guard.cloned().map(Switch::Guard));
            let base = alternative.weight.computed.iter();
            let base = base.filter(|base| base.reads.is_settled() && base.reads.follows_run(model));
            switches.extend(base.filter(|base| seen.insert(Arc::as_ptr(base).addr())).cloned().map(Switch::Weight));
        }
        let counts =
            model.counts.entries().filter(|(_, count)| count.reads.is_settled() && count.reads.follows_run(model));
        switches.extend(counts.map(|(id, _)| Switch::Count(id)));
        let mut variants = Variants { switches, own: Vec::new(), known: Mutex::default() };
        let mut own = Vec::new();
        variants.read(model, inputs, &mut own);
        variants.own = own;
        variants
    }

    fn read(&self, model: &Model, inputs: &Inputs, stands: &mut Switches) {
        const NO_VALUE: u64 = u64::MAX;
        let (body, memory, heap) = (&Body::default(), &Memory::default(), &mut Heap::default());
        let mut evaluator = Evaluator::new(model, inputs, body, memory, heap);
        let mut value = |expr: &Expr| Some(evaluator.value(expr)).filter(|_| evaluator.fault.take().is_none());
        stands.clear();
        for switch in &self.switches {
            match switch {
                Switch::Guard(guard) => {
                    let settled =
                        if guard.is_settled() { std::slice::from_ref(&guard.condition) } else { &guard.settled };
                    stands
                        .extend(settled.iter().map(|test| value(test).map_or(NO_VALUE, |it| (it == Val::TRUE).into())));
                }
                Switch::Weight(base) => {
                    let is_open = |base: Val| base.as_number().is_some_and(|base| base > 0.0);
                    stands.push(value(&base.expr).map_or(NO_VALUE, |base| is_open(base).into()));
                }
                Switch::Count(count) => {
                    let count = &model.counts[*count];
                    stands.push(match value(&count.low).zip(value(&count.high)).map(|(a, b)| Count::bounds(a, b)) {
                        Some((least, most)) if count.is_arranged => u64::from(least) << 32 | u64::from(most),
                        Some((least, _)) => (least > 0).into(),
                        None => NO_VALUE,
                    });
                }
            }
        }
    }
}

/// The tables that a run is using, and how the switches stood when it chose them.
#[derive(Clone)]
pub struct Variant {
    pub generator: Generator,
    stands: Option<Switches>,
    spare: Switches,
}

impl Variant {
    pub fn new(generator: &Generator) -> Variant {
        Variant { generator: generator.clone(), stands: None, spare: Vec::new() }
    }

    /// Turns to the tables for these inputs, in the context of `base`. Returns whether they are other ones.
    pub fn follow(&mut self, base: &Generator, inputs: &Inputs) -> Result<bool, Error> {
        const FEW_SWITCHES: usize = 8;
        const MOST_INPUTS: usize = 4096;
        let model = base.model();
        let variants = base.0.variants.get_or_init(|| Variants::new(model, &base.setting().inputs));
        let known = || variants.known.lock().unwrap_or_else(PoisonError::into_inner);
        if variants.switches.is_empty() {
            return Ok(false);
        }
        let hash = (variants.switches.len() > FEW_SWITCHES).then(|| {
            let words = model.inputs.ids().flat_map(|id| [inputs[id].to_bits(), random::text(inputs.text(id))]);
            words.fold(0, random::child)
        });
        if let Some(found) = hash.and_then(|hash| known().by_inputs.get(&hash).cloned()) {
            return Ok(self.turn_to(found.as_ref().unwrap_or(base), None));
        }
        variants.read(model, inputs, &mut self.spare);
        if hash.is_none() && self.stands.as_ref() == Some(&self.spare) {
            return Ok(false);
        }
        let mut found = known().by_switches.get(&self.spare).cloned();
        if found.is_none() && self.spare != variants.own {
            let setting = Setting { inputs: inputs.clone(), ..base.setting().clone() };
            let lowered = Generator::lower(base.pack(), setting, Some(&base.0.legend))?;
            let mut known = known();
            // About 100 MB of tables at most, but never so few that a pity timer keeps lowering them.
            if known.by_switches.len() >= (400_000 / (1 + model.alternatives.len())).clamp(4, 256) {
                *known = Known::default();
            }
            known.by_switches.insert(self.spare.clone(), lowered.clone());
            found = Some(lowered);
        }
        if let Some(hash) = hash {
            let by_inputs = &mut known().by_inputs;
            if by_inputs.len() >= MOST_INPUTS {
                by_inputs.clear();
            }
            by_inputs.insert(hash, found.clone());
        }
        Ok(self.turn_to(found.as_ref().unwrap_or(base), Some(self.spare.clone())))
    }

    fn turn_to(&mut self, generator: &Generator, stands: Option<Switches>) -> bool {
        self.stands = stands;
        let is_other = !Arc::ptr_eq(&self.generator.0, &generator.0);
        if is_other {
            self.generator = generator.clone();
        }
        is_other
    }
}
