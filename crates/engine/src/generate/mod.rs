//! Draws samples from tables. Nothing here sees syntax, or looks anything up by name.

mod arrange;
mod deal;
mod describing;
mod event;
mod expand;
mod failure;
mod fold;
mod ledger;
mod machine;
mod parts;
mod read;
mod repeat;
mod reserve;
mod script;
mod shortcuts;
mod sift;
mod start;
mod text;
mod unique;
mod values;
mod variants;
mod written;

pub use describing::GeneratorDescribingExt;
pub use event::Event;
pub use failure::{Rejection, unfinishable};
pub use ledger::{Change, Ledger};
pub use script::{Branch, Cue, Direction, Script};
pub use start::missing_start;
pub use variants::Variant;

use crate::describe::Planted;
use crate::error::ErrorExt;
use crate::eval::Evaluator;
use crate::expr::{Expr, Val};
use crate::model::Inputs;
use crate::model::{AltId, Model, RuleId, Table};
use crate::pack::PackExt;
use crate::sample::Legend;
use crate::tables::{Setting, Tables, Weights};
use crate::{Context, Error, Pack, Sample, Seed};
use easy_ext::ext;
use failure::Stop;
use machine::{Machine, Scratch};
use rulesmith_syntax::diagnostic::DiagnosticExt;
use rulesmith_syntax::{limits, random};
use std::any::Any;
use std::fmt;
use std::panic::{RefUnwindSafe, UnwindSafe};
use std::sync::{Arc, OnceLock};

/// A pack lowered to tables for one context: an owned snapshot, cheap to clone and to share
/// between threads.
#[derive(Clone)]
pub struct Generator(pub(crate) Arc<Lowered>);

pub struct Lowered {
    pub pack: Pack,
    pub setting: Setting,
    pub weights: Weights,
    pub tables: Tables,
    pub start: RuleId,
    start_salt: u64,
    legend: Arc<Legend>,
    /// What completion, a later stage, works out once for each generator.
    pub for_completion: OnceLock<Box<dyn Cache>>,
    chances: OnceLock<Table<AltId, f64>>,
    planted: OnceLock<Planted>,
    variants: OnceLock<variants::Variants>,
}

/// Keeps a generator as safe to share, and to hold across a panic, as its own fields do.
pub trait Cache: Any + Send + Sync + UnwindSafe + RefUnwindSafe {}

impl Lowered {
    /// The chance that its rule picks this alternative or a twin of it.
    pub fn chance(&self, alternative: AltId) -> f64 {
        let merged = || {
            let apart = self.weights.chances(self.pack.model());
            let mut merged = apart.clone();
            for rule in self.tables.rules.ids() {
                for twins in self.tables.choices_of(rule).chunk_by(|a, b| a.address == b.address) {
                    let chance = twins.iter().map(|twin| apart[AltId(twin.target)]).sum();
                    twins.iter().for_each(|twin| merged[AltId(twin.target)] = chance);
                }
            }
            merged
        };
        self.chances.get_or_init(merged)[alternative]
    }
}

/// Sees what happens as a sample is drawn.
pub type Watcher<'a> = &'a mut dyn FnMut(Event);

impl Pack {
    /// Lowers the pack to tables for one context. Nothing is parsed again.
    ///
    /// # Errors
    /// If the context names something that the pack lacks, or no sample can be finished in it.
    pub fn generator(&self, context: &Context) -> Result<Generator, Error> {
        let setting = Setting::resolve(self.model(), context)?;
        let missing = self.awaited().iter().filter(|(name, _)| context.0.texts.iter().all(|(given, _)| given != name));
        let missing: Vec<_> = missing.map(|(_, report)| report.clone()).collect();
        if missing.is_empty() { Generator::from_setting(self, setting) } else { Err(Error::rules(missing)) }
    }
}

impl Generator {
    /// The sample at `index` of a seed. Any index costs the same, and needs no earlier one.
    ///
    /// # Errors
    /// If 100 attempts in a row are rejected, a limit is passed, or an expression has no value.
    pub fn sample(&self, seed: &Seed, index: u64) -> Result<Sample, Error> {
        let mut sample = Sample::default();
        self.sample_into(seed, index, &mut sample)?;
        Ok(sample)
    }

    /// Like [`Generator::sample`], but reuses the memory of `sample`, so that a loop stops
    /// allocating once it has seen its largest sample.
    ///
    /// # Errors
    /// As for [`Generator::sample`]. `sample` is then empty.
    pub fn sample_into(&self, seed: &Seed, index: u64, sample: &mut Sample) -> Result<(), Error> {
        self.model().with_room(|| self.draw::<false>(seed, index, sample, None, None, None))
    }

    pub(crate) fn sample_scripted(
        &self,
        seed: &Seed,
        index: u64,
        sample: &mut Sample,
        script: &Script,
    ) -> Result<(), Error> {
        self.draw::<true>(seed, index, sample, Some(script), None, None)
    }

    /// Leaves the first attempt at a sample in `sample`, even if it is rejected. Returns whether it
    /// is kept and roughly how many steps it took, or `None` if it ends in an error.
    pub(crate) fn first_attempt(
        &self,
        seed: &Seed,
        index: u64,
        sample: &mut Sample,
        watcher: Watcher,
    ) -> Option<(bool, u64)> {
        sample.begin(&self.0.legend, seed, index);
        let mut scratch = Scratch::take();
        let mut machine = Machine::<true>::new(&self.0, sample, &mut scratch, None, Some(watcher));

        let outcome = machine.attempt(random::child(random::root(seed.key, index, 0), self.0.start_salt));
        let steps = machine.expansions + machine.body.parts.len() as u64 + machine.heap.visits / 8;
        scratch.put_back();
        matches!(outcome, Ok(()) | Err(Stop::Rejected(_))).then_some((outcome.is_ok(), steps))
    }

    fn draw<'a, const STEERED: bool>(
        &'a self,
        seed: &Seed,
        index: u64,
        sample: &'a mut Sample,
        script: Option<&'a Script>,
        watcher: Option<Watcher<'_>>,
        mut run: Option<(&Inputs, &mut Ledger)>,
    ) -> Result<(), Error> {
        let lowered = &*self.0;
        sample.begin(&lowered.legend, seed, index);
        let mut scratch = Scratch::take();
        scratch.rejections.clear();
        if let Some((inputs, ledger)) = &mut run {
            sample.note_run(inputs);
            std::mem::swap(&mut scratch.ledger, ledger);
        }
        let mut machine =
            Machine::<STEERED>::new(lowered, sample, &mut scratch, script, watcher.map(|watcher| watcher as Watcher));
        let outcome = loop {
            let attempt = machine.scratch.rejections.len() as u32;
            match machine.attempt(random::child(random::root(seed.key, index, attempt), lowered.start_salt)) {
                Ok(()) => break Ok(attempt + 1),
                Err(Stop::Rejected(rejection)) => {
                    machine.show(|| Event::Rejected(rejection));
                    machine.scratch.rejections.push(rejection);
                    if attempt + 1 == limits::ATTEMPTS {
                        break Err(Stop::Rejected(rejection));
                    }
                }
                Err(stop) => break Err(stop),
            }
        };
        if let Some((_, ledger)) = run {
            std::mem::swap(&mut scratch.ledger, ledger);
        }
        match outcome {
            Ok(attempts) => {
                sample.attempts = attempts;
                scratch.put_back();
                Ok(())
            }
            Err(stop) => {
                sample.clear();
                Err(failure::error(&lowered.pack, stop, &scratch.rejections, seed, index))
            }
        }
    }

    /// A sample with a run's inputs, which spends from its ledger. These tables must be for those inputs.
    pub(crate) fn sample_in_run(
        &self,
        seed: &Seed,
        index: u64,
        sample: &mut Sample,
        run: (&Inputs, &mut Ledger),
        watcher: Option<Watcher>,
    ) -> Result<(), Error> {
        match watcher {
            None => self.draw::<false>(seed, index, sample, None, None, Some(run)),
            watcher => self.draw::<true>(seed, index, sample, None, watcher, Some(run)),
        }
    }

    /// `legend` is that of a generator whose samples these are to pass for.
    fn lower(pack: &Pack, setting: Setting, legend: Option<&Arc<Legend>>) -> Result<Generator, Error> {
        let model = pack.model();
        let Some(start) = setting.start else {
            return Err(Error::rules(
                missing_start(model).into_iter().map(|report| report.within(pack.sources())).collect(),
            ));
        };
        let weights = Weights::new(model, &setting).map_err(|report| pack.fault(report))?;
        if !weights.drawable.rules[start] {
            return Err(pack.fault(failure::unfinishable(model, &setting, &weights, start)));
        }
        let tables = Tables::new(model, &setting, &weights);
        let legend = legend.cloned().unwrap_or_else(|| Arc::new(Legend::new(model, &setting)));
        let start_salt = random::salt("rule", &model.rules[start].name, 0);
        Ok(Generator(Arc::new(Lowered {
            pack: pack.clone(),
            setting,
            weights,
            tables,
            start,
            start_salt,
            legend,
            for_completion: OnceLock::new(),
            chances: OnceLock::new(),
            planted: OnceLock::new(),
            variants: OnceLock::new(),
        })))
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
        Arc::ptr_eq(&self.0.legend, &sample.legend)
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
        pack.model().with_room(|| Generator::lower(pack, setting, None))
    }

    /// The same sample, with each step shown to `watcher`.
    fn sample_watched(&self, seed: &Seed, index: u64, sample: &mut Sample, watcher: Watcher) -> Result<(), Error> {
        self.draw::<true>(seed, index, sample, None, Some(watcher), None)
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
