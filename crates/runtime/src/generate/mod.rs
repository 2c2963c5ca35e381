//! The generator: an interpreter that draws samples from the tables. It looks nothing up by name.

mod aim;
mod arrange;
mod attempts;
mod cause;
mod describing;
mod each;
mod event;
mod expand;
mod failure;
mod fallback;
mod filter_open;
mod fold;
mod gap;
mod machine;
mod never_there;
mod once_state;
mod pack;
mod parts;
mod pick_dynamic;
mod read;
mod repeat;
mod reserve;
mod script;
mod shortcuts;
mod start;
mod state;
mod switches;
mod table_cache;
mod text;
mod unique;
mod values;
mod written;

pub use aim::Aim;
pub use cause::Cause;
pub use event::Event;
pub use failure::{Rejection, unfinishable};
pub use gap::Gap;
pub use once_state::{OnceChange, OnceState};
pub use pack::{Pack, Program};
pub use script::{Branch, Choices, Cue, Cues, Direction, Script};
pub use start::{likely_starts, missing_start};
pub use state::{ContextTables, GeneratorState, RunTables};

use crate::eval::Evaluator;
use crate::tables::Setting;
use crate::{Context, Sample, Seed};
use attempts::Terms;
use failure::Stop;
use rulesmith_base::{Error, ErrorKind};
use rulesmith_model::expr::{Expr, Val};
use rulesmith_model::{Inputs, Model};
use std::fmt;
use std::sync::Arc;

/// A pack prepared for one context: an owned snapshot, cheap to clone and to share between threads.
#[derive(Clone)]
pub struct Generator(pub Arc<GeneratorState>);

/// A callback that receives each step as a sample is drawn.
pub type Watcher<'a> = &'a mut dyn FnMut(Event);

impl Pack {
    /// Prepares the pack for one context. Nothing is parsed again, and where only inputs differ from an earlier
    /// context, only what reads them is worked out again.
    pub fn generator(&self, context: &Context) -> Result<Generator, Error> {
        let setting = Setting::resolve(self.model(), context)?;
        let missing = self.awaited.iter().filter(|(name, _)| context.0.texts.iter().all(|(given, _)| given != name));
        let missing: Vec<_> = missing.map(|(_, report)| report.clone()).collect();
        if missing.is_empty() {
            Ok(Generator(Arc::new(GeneratorState::new(self, setting, true)?)))
        } else {
            Err(Error::rules(missing))
        }
    }
}

impl Generator {
    /// The sample at `index` of a seed. Any index costs the same, and needs no earlier one.
    pub fn sample(&self, seed: &Seed, index: u64) -> Result<Sample, Error> {
        let mut sample = self.preallocated_sample();
        self.sample_into(seed, index, &mut sample)?;
        Ok(sample)
    }

    /// Like [`Generator::sample`], but reuses the memory of `sample`, so that a loop stops
    /// allocating once it has seen its largest sample.
    pub fn sample_into(&self, seed: &Seed, index: u64, sample: &mut Sample) -> Result<(), Error> {
        self.model().with_room(|| {
            let mut draw = |context_tables| self.draw::<false>(context_tables, seed, index, sample, Terms::default());
            match self.0.borrow().map(|borrowed| draw(borrowed)) {
                // Shared tables take more steps, and that alone mustn't make a sample exceed a limit.
                Some(Err(error)) if error.kind() == ErrorKind::Limit => draw(&self.0),
                drawn => drawn.unwrap_or_else(|| draw(&self.0)),
            }
        })
    }

    /// The value of an expression on a sample that this generator drew. `own` is what
    /// [`Expr::Own`] reads.
    pub fn evaluate(&self, expr: &Expr, sample: &mut Sample, own: &[Val]) -> Result<Val, Error> {
        let (model, inputs, memory) = (self.model(), sample.run_inputs.or(&self.0.setting.inputs), &sample.memory);
        let mut evaluator =
            Evaluator { model, inputs, body: &sample.body, memory, heap: &mut sample.heap, own, key: 0, fault: None };
        let value = evaluator.value(expr);
        evaluator.fault.map_or(Ok(value), |fault| {
            Err(failure::error(self.pack(), Stop::Fault(fault), &[], &sample.seed, sample.index))
        })
    }

    pub fn has_drawn(&self, sample: &Sample) -> bool {
        self.0.serial == sample.drawn_by
    }

    /// The pack that this was made from.
    pub fn pack(&self) -> &Pack {
        &self.0.pack
    }
}

impl Generator {
    pub fn from_setting(pack: &Pack, setting: Setting) -> Result<Generator, Error> {
        Ok(Generator(Arc::new(GeneratorState::new(pack, setting, false)?)))
    }

    /// The same sample, with each step shown to `watcher`.
    pub fn sample_watched(&self, seed: &Seed, index: u64, sample: &mut Sample, watcher: Watcher) -> Result<(), Error> {
        self.draw::<true>(&self.0, seed, index, sample, Terms { watcher: Some(watcher), ..Terms::default() })
    }

    pub fn setting(&self) -> &Setting {
        &self.0.setting
    }

    /// The inputs that one of its samples was drawn with, which in a run are the run's own.
    pub fn inputs_of<'a>(&'a self, sample: &'a Sample) -> &'a Inputs {
        sample.run_inputs.or(&self.0.setting.inputs)
    }

    pub fn model(&self) -> &Model {
        self.0.pack.model()
    }

    pub fn generator_state(&self) -> &GeneratorState {
        &self.0
    }
}

impl fmt::Debug for Generator {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let context = self.0.setting.title(self.model());
        f.debug_struct("Generator").field("pack", self.pack()).field("context", &context).finish_non_exhaustive()
    }
}
