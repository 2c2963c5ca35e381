//! Draws samples from tables. Nothing here sees syntax, or looks anything up by name.

mod aim;
mod arrange;
mod attempts;
mod deal;
mod describing;
mod each;
mod event;
mod expand;
mod failure;
mod fallback;
mod fold;
mod gap;
mod ledger;
mod lowered;
mod machine;
mod never_there;
mod parts;
mod read;
mod repeat;
mod reserve;
mod script;
mod shelf;
mod shortcuts;
mod sift;
mod start;
mod switches;
mod text;
mod unique;
mod values;
mod written;

pub use aim::Aim;
pub use describing::GeneratorDescribingExt;
pub use event::Event;
pub use failure::{Rejection, unfinishable};
pub use gap::Gap;
pub use ledger::{Change, Ledger};
pub use lowered::{Lowered, RunTables, Tabled};
pub use script::{Branch, Choices, Cue, Cues, Direction, Script};
pub use start::missing_start;

use crate::error::ErrorExt;
use crate::eval::Evaluator;
use crate::expr::{Expr, Val};
use crate::model::{Inputs, Model};
use crate::pack::PackExt;
use crate::tables::Setting;
use crate::{Context, Error, ErrorKind, Pack, Sample, Seed};
use attempts::Terms;
use easy_ext::ext;
use failure::Stop;
use std::fmt;
use std::sync::Arc;

/// A pack lowered to tables for one context: an owned snapshot, cheap to clone and to share
/// between threads.
#[derive(Clone)]
pub struct Generator(pub(crate) Arc<Lowered>);

/// Sees what happens as a sample is drawn.
pub type Watcher<'a> = &'a mut dyn FnMut(Event);

impl Pack {
    /// Lowers the pack to tables for one context. Nothing is parsed again, and where only inputs differ from
    /// an earlier context, only what reads them is worked out again.
    ///
    /// # Errors
    /// If the context names something that the pack lacks, no sample can be finished in it, or a rule reads
    /// a value that can never be there from its start.
    pub fn generator(&self, context: &Context) -> Result<Generator, Error> {
        let setting = Setting::resolve(self.model(), context)?;
        let missing = self.awaited().iter().filter(|(name, _)| context.0.texts.iter().all(|(given, _)| given != name));
        let missing: Vec<_> = missing.map(|(_, report)| report.clone()).collect();
        if missing.is_empty() {
            Ok(Generator(Arc::new(Lowered::new(self, setting, true)?)))
        } else {
            Err(Error::rules(missing))
        }
    }
}

impl Generator {
    /// The sample at `index` of a seed. Any index costs the same, and needs no earlier one.
    ///
    /// # Errors
    /// If 100 attempts in a row are rejected, a limit is passed, or an expression has no value.
    pub fn sample(&self, seed: &Seed, index: u64) -> Result<Sample, Error> {
        let mut sample = self.roomy_sample();
        self.sample_into(seed, index, &mut sample)?;
        Ok(sample)
    }

    /// Like [`Generator::sample`], but reuses the memory of `sample`, so that a loop stops
    /// allocating once it has seen its largest sample.
    ///
    /// # Errors
    /// As for [`Generator::sample`]. `sample` is then empty.
    pub fn sample_into(&self, seed: &Seed, index: u64, sample: &mut Sample) -> Result<(), Error> {
        self.model().with_room(|| {
            let mut draw = |tabled| self.draw::<false>(tabled, seed, index, sample, Terms::default());
            match self.0.borrow().map(|borrowed| draw(borrowed)) {
                // Loose tables take more steps, which mustn't be what passes a limit.
                Some(Err(error)) if error.kind() == ErrorKind::Limit => draw(&self.0),
                drawn => drawn.unwrap_or_else(|| draw(&self.0)),
            }
        })
    }

    /// The value of an expression on a sample that this generator drew. `own` is what
    /// [`Expr::Own`] reads.
    pub(crate) fn evaluate(&self, expr: &Expr, sample: &mut Sample, own: &[Val]) -> Result<Val, Error> {
        let (model, inputs, memory) = (self.model(), sample.run_inputs.or(&self.0.setting.inputs), &sample.memory);
        let mut evaluator =
            Evaluator { model, inputs, body: &sample.body, memory, heap: &mut sample.heap, own, key: 0, fault: None };
        let value = evaluator.value(expr);
        evaluator.fault.map_or(Ok(value), |fault| {
            Err(failure::error(self.pack(), Stop::Fault(fault), &[], &sample.seed, sample.index))
        })
    }

    pub(crate) fn has_drawn(&self, sample: &Sample) -> bool {
        self.0.serial == sample.drawn_by
    }

    /// The pack that this was made from.
    pub fn pack(&self) -> &Pack {
        &self.0.pack
    }
}

/// For the project's own tools.
#[ext(GeneratorExt)]
pub impl Generator {
    fn from_setting(pack: &Pack, setting: Setting) -> Result<Generator, Error> {
        Ok(Generator(Arc::new(Lowered::new(pack, setting, false)?)))
    }

    /// The same sample, with each step shown to `watcher`.
    fn sample_watched(&self, seed: &Seed, index: u64, sample: &mut Sample, watcher: Watcher) -> Result<(), Error> {
        self.draw::<true>(&self.0, seed, index, sample, Terms { watcher: Some(watcher), ..Terms::default() })
    }

    fn setting(&self) -> &Setting {
        &self.0.setting
    }

    /// The inputs that one of its samples was drawn with, which in a run are the run's own.
    fn inputs_of<'a>(&'a self, sample: &'a Sample) -> &'a Inputs {
        sample.run_inputs.or(&self.0.setting.inputs)
    }

    fn model(&self) -> &Model {
        self.0.pack.model()
    }

    fn lowered(&self) -> &Lowered {
        &self.0
    }
}

impl fmt::Debug for Generator {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let context = self.0.setting.title(self.model());
        f.debug_struct("Generator").field("pack", self.pack()).field("context", &context).finish_non_exhaustive()
    }
}
