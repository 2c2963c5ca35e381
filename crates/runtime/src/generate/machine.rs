//! The interpreter's state during one attempt at a sample.

use super::arrange::Copying;
use super::each::Visiting;
use super::failure::{Limit, Stop};
use super::fallback::Fallback;
use super::gap::{Gap, Missing};
use super::repeat::Iterating;
use super::shortcuts::QUICK_DEPTH;
use super::unique::Spent;
use super::{Aim, ContextTables, Cue, Event, GeneratorState, OnceState, Rejection, Script, Watcher};
use crate::Sample;
use crate::drawn::{Body, Memory, NONE, Text};
use crate::eval::Evaluator;
use crate::sample::Size;
use crate::tables::{Choice, OpenChoices, Tables};
use rulesmith_base::limits;
use rulesmith_base::random::Address;
use rulesmith_model::expr::{Expr, Heap, Val};
use rulesmith_model::text::Filtering;
use rulesmith_model::{AltId, Inputs, JoinId, KindId, Model};
use std::cell::Cell;

/// An open expansion, and how to go on once it is done.
#[derive(Clone, Copy)]
pub(super) struct Frame {
    pub caller: ProgramCounter,
    /// How many parts there were when it began.
    pub first_part: u32,
    /// Tells it from other expansions at the same depth.
    pub serial: u32,
}

/// A program counter: the next op, with the key and the cue of the expansion that it belongs to.
#[derive(Clone, Copy)]
pub(super) struct ProgramCounter {
    pub key: u64,
    pub op: u32,
    pub cue: Cue,
}

/// A join that waits for the next part of the expansion at `depth`.
#[derive(Clone, Copy)]
pub(super) struct OpenJoin {
    pub kind: JoinId,
    pub from: u32,
    pub depth: u32,
    pub serial: u32,
    pub written: u32,
}

/// Working memory. Each thread keeps one, so that drawing again allocates nothing.
#[derive(Default)]
pub(super) struct Scratch {
    pub(super) frames: Vec<Frame>,
    pub(super) marks: Vec<u32>,
    pub(super) tokens: [(KindId, Val, u64); QUICK_DEPTH],
    pub(super) callers: [(u64, usize); QUICK_DEPTH],
    pub(super) open_joins: Vec<OpenJoin>,
    pub(super) iterating: Vec<Iterating>,
    pub(super) copying: Vec<Copying>,
    /// For each rule that counts its own depth, how many of its expansions are open; and all of those, outermost first.
    pub(super) nestings: Vec<u32>,
    pub(super) nested: Vec<u32>,
    /// Arguments, and the members that `each` and `pick` are at.
    pub(super) locals: Vec<Val>,
    pub(super) visiting: Vec<Visiting>,
    /// What those go over, each with its key.
    pub(super) members: Vec<(Val, u64)>,
    pub(super) fallbacks: Vec<Fallback>,
    /// For each of those, the alternatives that have turned out to be shut, sorted.
    pub(super) shut: Vec<Address>,
    /// Events held back from the watcher until no backtracking can undo them.
    pub(super) events: Vec<Event>,
    pub(super) spent: Spent,
    pub(super) once_state: OnceState,
    pub(super) reserve: super::reserve::Reserve,
    pub(super) left_open: Vec<Choice>,
    pub(super) weighed: Vec<(AltId, f64)>,
    pub(super) open_choices: Option<Box<OpenChoices>>,
    pub(super) modifiers: Vec<Val>,
    pub(super) mean: Vec<Val>,
    pub(super) sorted: Vec<u128>,
    pub(super) filtered: String,
    pub(super) filterings: Vec<Filtering>,
    /// Why each earlier attempt at this sample was rejected.
    pub rejections: Vec<Rejection>,
    /// The fingerprint of the last sample's pack, and that sample's size.
    pub last: (u64, Size),
}

thread_local! {
    static SPARE: Cell<Option<Box<Scratch>>> = const { Cell::new(None) };
}

impl Scratch {
    /// The thread's own, unless a watcher is drawing with that or the thread is ending.
    #[inline]
    pub fn take() -> Box<Scratch> {
        SPARE.try_with(Cell::take).ok().flatten().unwrap_or_default()
    }

    /// Keeps it for the thread's next sample, unless it has grown very large.
    #[inline]
    pub fn put_back(self: Box<Self>) {
        if self.frames.capacity()
            + self.sorted.capacity()
            + self.filtered.capacity()
            + self.members.capacity()
            + self.events.capacity()
            <= 1 << 16
        {
            _ = SPARE.try_with(|spare| spare.set(Some(self)));
        }
    }
}

/// The interpreter that runs the ops of the tables. `STEERED` compiles in support for scripts, aims and watchers, which
/// plain sampling shouldn't pay for.
pub(super) struct Machine<'a, const STEERED: bool> {
    pub generator_state: &'a GeneratorState,
    pub context_tables: &'a ContextTables,
    pub model: &'a Model,
    pub tables: &'a Tables,
    pub inputs: &'a Inputs,
    pub body: &'a mut Body,
    pub text: &'a mut Text,
    pub heap: &'a mut Heap,
    pub memory: &'a mut Memory,
    pub scratch: &'a mut Scratch,
    pub script: Option<&'a Script>,
    /// The picks that are still to be forced in this attempt.
    pub aim: Option<Aim<'a>>,
    watcher: Option<Watcher<'a>>,
    /// In a completion, the row that the writing names for the part being made.
    pub written_row: Option<u32>,
    pub expansions: u64,
    /// Whether a translation is being tried strictly: no rule inside it may fall back to its original.
    pub is_strict: bool,
    /// The op after the one that last stopped the machine.
    pub stopped_at: u32,
    /// For a watcher: what last shut part of a description, and the last argument that had no value.
    pub gap: Option<Gap>,
    pub missing_argument: Option<Missing>,
    /// Each failure that made a translation fall back.
    pub gaps: Vec<Gap>,
    /// One for each time that guards have shut a drawing rule, if a caller wants them.
    pub causes: Option<Vec<super::Cause>>,
    /// How many of the open joins have been ended. They are kept while a fallback may open them again.
    pub closed_joins: usize,
    /// Whether a text or a list has proved too long for its fast path, which is then not tried at every level.
    pub has_outgrown: bool,
    /// How many expansions of `group` rules are open.
    pub open_groups: u32,
    /// The numbers of the open group and of the parts outside any, once they have a part.
    pub group: u32,
    pub loose_group: u32,
    pub groups: u32,
}

impl<'a, const STEERED: bool> Machine<'a, STEERED> {
    pub fn new(
        generator_state: &'a GeneratorState,
        context_tables: &'a ContextTables,
        sample: &'a mut Sample,
        scratch: &'a mut Scratch,
        script: Option<&'a Script>,
        watcher: Option<Watcher<'a>>,
    ) -> Self {
        let Sample { body, text, heap, memory, run_inputs, .. } = sample;
        let (model, tables) = (generator_state.pack.model(), &context_tables.tables);
        Machine {
            generator_state,
            context_tables,
            model,
            tables,
            inputs: run_inputs.or(&generator_state.setting.inputs),
            body,
            text,
            heap,
            memory,
            scratch,
            script,
            aim: None,
            watcher,
            written_row: None,
            expansions: 0,
            is_strict: false,
            stopped_at: 0,
            gap: None,
            missing_argument: None,
            gaps: Vec::new(),
            causes: None,
            closed_joins: 0,
            has_outgrown: false,
            open_groups: 0,
            group: NONE,
            loose_group: NONE,
            groups: 0,
        }
    }

    pub fn attempt(&mut self, key: u64) -> Result<(), Stop> {
        self.reset();
        self.expand(key)?;
        self.check_written()?;
        self.accumulate()?;
        self.read()
    }

    pub fn reset(&mut self) {
        self.body.clear();
        self.heap.clear();
        self.memory.reset(self.model.variables.len(), &self.generator_state.setting.given);
        self.begin();
    }

    /// Begins a text, with the parts and the memory that there are.
    pub fn begin(&mut self) {
        self.text.end_at(0);
        let scratch = &mut *self.scratch;
        scratch.frames.clear();
        scratch.marks.clear();
        scratch.open_joins.clear();
        scratch.iterating.clear();
        scratch.copying.clear();
        scratch.nestings.clear();
        scratch.nestings.resize(self.tables.nestings, 0);
        scratch.nested.clear();
        scratch.locals.clear();
        scratch.visiting.clear();
        scratch.members.clear();
        scratch.spent.clear();
        if !self.model.onces.is_empty() {
            scratch.once_state.begin(self.model, &self.tables.spending);
        }
        self.closed_joins = 0;
        (self.expansions, self.open_groups, self.group, self.loose_group, self.groups) = (0, 0, NONE, NONE, 0);
    }

    #[inline(always)]
    pub fn is_watched(&self) -> bool {
        STEERED && self.watcher.is_some()
    }

    #[inline(always)]
    pub fn show(&mut self, event: impl FnOnce() -> Event) {
        if STEERED && let Some(watcher) = &mut self.watcher {
            if self.scratch.fallbacks.is_empty() { watcher(event()) } else { self.scratch.events.push(event()) }
        }
    }

    /// Shows the events that were held back.
    pub fn show_held(&mut self) {
        if STEERED && let Some(watcher) = &mut self.watcher {
            self.scratch.events.drain(..).for_each(watcher);
        }
    }

    #[inline(always)]
    pub fn count_expansion(&mut self) -> Result<(), Stop> {
        self.expansions += 1;
        if self.expansions > limits::EXPANSIONS { Err(Stop::Limit(Limit::Expansions)) } else { Ok(()) }
    }

    /// Counts work that the other limits don't bound.
    pub fn spend(&mut self, steps: usize) -> Result<(), Stop> {
        self.heap.visits += steps as u64;
        if self.heap.visits > limits::VISITS { Err(Stop::Limit(Limit::Work)) } else { Ok(()) }
    }

    /// Evaluates with the locals, for an expression that stands in no part.
    #[inline(always)]
    pub fn evaluating<T>(&mut self, work: impl FnOnce(&mut Evaluator) -> T) -> Result<T, Stop> {
        let mut evaluator = Evaluator::new(self.model, self.inputs, self.body, self.memory, self.heap);
        evaluator.own = &self.scratch.locals;
        let result = work(&mut evaluator);
        evaluator.fault.map_or(Ok(result), |fault| Err(Stop::Fault(fault)))
    }

    #[inline(always)]
    pub fn evaluate(&mut self, expr: &Expr) -> Result<Val, Stop> {
        self.evaluating(|evaluator| evaluator.value(expr))
    }

    #[inline(always)]
    pub fn holds(&mut self, condition: &Expr) -> Result<bool, Stop> {
        self.evaluating(|evaluator| evaluator.holds(condition))
    }

    /// `own` is where the values of the part being made begin, and `key` is that part's.
    #[inline(always)]
    pub fn evaluate_value(&mut self, expr: &Expr, own: usize, key: u64) -> Result<Val, Stop> {
        let (model, inputs, body, memory) = (self.model, self.inputs, &*self.body, &*self.memory);
        let mut evaluator =
            Evaluator { model, inputs, body, memory, heap: self.heap, own: &body.values[own..], key, fault: None };
        let value = evaluator.value(expr);
        evaluator.fault.map_or(Ok(value), |fault| Err(Stop::Fault(fault)))
    }
}
