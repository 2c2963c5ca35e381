//! The state of one description: a stack of what is under way, and the ways back from what is shut.

use super::Describer;
use super::choose::{Candidate, Dealt};
use super::failure::{Limit, Stop};
use super::gap::{Gap, Missing};
use super::repeat::Repeating;
use super::visit::Visiting;
use crate::drawn::Memory;
use crate::eval::Evaluator;
use crate::expr::{Expr, Heap, Val};
use crate::model::{PassageId, Step, VariableId};
use crate::sample::Sample;
use crate::text::Filtering;
use rulesmith_syntax::limits;
use rustc_hash::{FxHashMap, FxHashSet};
use std::borrow::Cow;
use std::ops::Range;

#[derive(Clone, Copy)]
pub(super) enum Frame<'a> {
    Expanding(Expanding<'a>),
    Repeating(Repeating<'a>),
    Visiting(Visiting<'a>),
}

#[derive(Clone, Copy)]
pub(super) struct Expanding<'a> {
    pub passage: PassageId,
    /// The alternative in hand, and what is left of it.
    pub phrasing: u32,
    pub steps: &'a [Step],
    pub key: u64,
    /// Where the values that its expressions read begin among the locals.
    pub base: u32,
    /// How many of its picks have been shut.
    pub shut: u32,
    /// Tells it from other expansions of the passage.
    pub serial: u32,
    /// Where its open alternatives begin among the candidates.
    pub candidates: u32,
    /// How many locals its caller has.
    pub outer_locals: u32,
    pub start: Checkpoint,
    /// Whether a translation that is shut inside it stays shut, since one around it has yet to try its alternatives.
    pub is_strict: bool,
}

/// The length of each stack that an attempt may add to.
#[derive(Clone, Copy)]
pub(super) struct Checkpoint {
    text: u32,
    changes: u32,
    marks: u32,
    locals: u32,
    set_aside: u32,
}

/// Something that must be taken back if the alternative that did it is shut.
pub(super) enum Change {
    Remembered(VariableId, Range<usize>),
    Dealt(Dealt),
    Reshuffled(PassageId),
    FellBack(Box<Gap>),
}

pub(super) struct Writer<'a> {
    pub describer: Describer<'a>,
    pub sample: &'a Sample,
    pub text: String,
    pub heap: Heap,
    /// The sample's, until the description remembers something itself.
    pub memory: Cow<'a, Memory>,
    pub frames: Vec<Frame<'a>>,
    /// Arguments, and what `each` and `pick` are visiting.
    pub locals: Vec<Val>,
    /// Places in the text.
    pub marks: Vec<usize>,
    /// What `local` has hidden.
    pub set_aside: Vec<Range<usize>>,
    pub candidates: Vec<Candidate>,
    /// What the open visits go over, each with its key.
    pub members: Vec<(Val, u64)>,
    pub changes: Vec<Change>,
    pub dealt: FxHashSet<Dealt>,
    pub reshuffles: FxHashMap<PassageId, u32>,
    pub filterings: Vec<Filtering>,
    pub spare: String,
    pub expansions: u32,
    /// Whether it notes why things are shut, which takes time.
    pub explains: bool,
    /// The latest thing that was shut on its own account.
    pub gap: Option<Gap>,
    /// Why the latest argument with no value has none.
    pub missing_argument: Option<Missing>,
}

impl<'a> Writer<'a> {
    pub fn new(describer: Describer<'a>, sample: &'a Sample, explains: bool) -> Self {
        let mut heap = sample.heap.clone();
        heap.visits = 0;
        heap.keep_sample_text(sample.text.bytes());
        Writer {
            describer,
            sample,
            text: String::with_capacity(500),
            heap,
            memory: Cow::Borrowed(&sample.memory),
            frames: Vec::with_capacity(12),
            locals: Vec::with_capacity(16),
            marks: Vec::with_capacity(16),
            set_aside: Vec::new(),
            candidates: Vec::with_capacity(16),
            members: Vec::with_capacity(16),
            changes: Vec::new(),
            dealt: FxHashSet::default(),
            reshuffles: FxHashMap::default(),
            filterings: Vec::new(),
            spare: String::with_capacity(250),
            expansions: 0,
            explains,
            gap: None,
            missing_argument: None,
        }
    }

    pub fn write(&mut self, start: PassageId, key: u64, base: u32) -> Result<(), Stop> {
        let mut outcome = self.expand(start, key, base, base);
        while let Some(frame) = self.frames.last() {
            outcome = match (outcome, frame) {
                (Ok(()), Frame::Expanding(_)) => self.take_steps(),
                (Ok(()), &Frame::Repeating(repeating)) => self.repeat(repeating),
                (Ok(()), &Frame::Visiting(visiting)) => self.visit_on(visiting),
                (Err(Stop::Shut), &Frame::Expanding(expanding)) => self.pick_again(expanding),
                (Err(Stop::Shut), &Frame::Repeating(repeating)) => self.stop_repeating(repeating),
                (Err(Stop::Shut), &Frame::Visiting(visiting)) => self.visit_another(visiting),
                (stop, _) => return stop,
            };
        }
        outcome
    }

    /// Applies the language's contractions to the text from `start` on.
    pub fn contract(&mut self, start: usize) -> Result<(), Stop> {
        let contractions = &self.describer.edition.inflections.contractions;
        if !contractions.is_empty() {
            self.spare.clear();
            contractions.apply(&self.text[start..], &mut self.spare);
            self.text.replace_range(start.., &self.spare);
        }
        self.check_length()
    }

    #[inline]
    pub fn open(&mut self, frame: Frame<'a>) -> Result<(), Stop> {
        self.frames.push(frame);
        if self.frames.len() > limits::DESCRIBING_DEPTH { Err(Stop::Limit(Limit::Depth)) } else { Ok(()) }
    }

    /// Notes the progress of the innermost frame.
    #[inline]
    pub fn update(&mut self, frame: Frame<'a>) {
        if let Some(innermost) = self.frames.last_mut() {
            *innermost = frame;
        }
    }

    #[inline]
    pub fn checkpoint(&self) -> Checkpoint {
        Checkpoint {
            text: self.text.len() as u32,
            changes: self.changes.len() as u32,
            marks: self.marks.len() as u32,
            locals: self.locals.len() as u32,
            set_aside: self.set_aside.len() as u32,
        }
    }

    pub fn go_back(&mut self, to: Checkpoint) {
        self.text.truncate(to.text as usize);
        self.marks.truncate(to.marks as usize);
        self.locals.truncate(to.locals as usize);
        self.set_aside.truncate(to.set_aside as usize);
        for change in self.changes.drain(to.changes as usize..).rev() {
            match change {
                Change::Remembered(variable, texts) => self.memory.to_mut().put_back(variable, texts),
                Change::Dealt(dealt) => _ = self.dealt.remove(&dealt),
                Change::Reshuffled(passage) => *self.reshuffles.entry(passage).or_insert(1) -= 1,
                Change::FellBack(_) => {}
            }
        }
    }

    #[inline]
    pub fn spend(&mut self, steps: usize) -> Result<(), Stop> {
        self.heap.visits += steps as u64;
        if self.heap.visits > limits::VISITS { Err(Stop::Limit(Limit::Work)) } else { Ok(()) }
    }

    #[inline]
    pub fn check_length(&self) -> Result<(), Stop> {
        if self.text.len() > limits::TEXT_BYTES { Err(Stop::Limit(Limit::Text)) } else { Ok(()) }
    }

    #[inline]
    pub fn evaluator(&mut self, base: u32) -> Evaluator<'_> {
        let Describer { model, inputs, .. } = self.describer;
        let own = &self.locals[base as usize..];
        Evaluator { own, ..Evaluator::new(model, inputs, &self.sample.body, &self.memory, &mut self.heap) }
    }

    #[inline]
    pub fn value(&mut self, expr: &Expr, base: u32) -> Result<Val, Stop> {
        let mut evaluator = self.evaluator(base);
        let value = evaluator.value(expr);
        evaluator.fault.map_or(Ok(value), |fault| Err(Stop::Fault(fault)))
    }

    #[inline]
    pub fn holds(&mut self, condition: Option<&Expr>, base: u32) -> Result<bool, Stop> {
        let Some(condition) = condition else { return Ok(true) };
        let mut evaluator = self.evaluator(base);
        let holds = evaluator.holds(condition);
        evaluator.fault.map_or(Ok(holds), |fault| Err(Stop::Fault(fault)))
    }

    /// A number that is missing shuts the alternative.
    pub fn number(&mut self, expr: &Expr, base: u32) -> Result<f64, Stop> {
        self.value(expr, base)?
            .as_number()
            .ok_or_else(|| self.shut("a number that it needs has no value", Some((expr, base))))
    }
}
