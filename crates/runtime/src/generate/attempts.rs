//! Draws one sample, retrying rejected attempts, with an optional script, aim, watcher or run.

use super::failure::{self, Stop};
use super::machine::{Machine, Scratch};
use super::{Aim, Cause, ContextTables, Event, Generator, OnceState, RunTables, Script, Watcher};
use crate::tables::Purpose;
use crate::{Sample, Seed};
use rulesmith_base::{Error, ErrorKind, limits, random};
use rulesmith_model::Inputs;

#[derive(Default)]
pub(super) struct Terms<'a, 'w> {
    pub script: Option<&'a Script>,
    pub aim: Option<&'a Aim<'a>>,
    pub watcher: Option<Watcher<'w>>,
    /// A run's inputs, and what it has spent.
    pub run: Option<(&'a Inputs, &'a mut OnceState)>,
    /// The steps left for guards, filters and expressions. With none left, a rejection is final.
    pub visits_left: Option<&'a mut u64>,
    /// Gets what [`Event::Caused`] refers to.
    pub causes: Option<&'a mut Vec<Cause>>,
}

impl Generator {
    /// An empty sample, with as much room as the last one that this thread drew here needed.
    pub fn preallocated_sample(&self) -> Sample {
        let (mut sample, scratch) = (Sample::default(), Scratch::take());
        if scratch.last.0 == self.pack().0.model.fingerprint {
            sample.reserve(scratch.last.1);
        }
        scratch.put_back();
        sample
    }

    pub fn sample_scripted(&self, seed: &Seed, index: u64, sample: &mut Sample, script: &Script) -> Result<(), Error> {
        self.draw::<true>(&self.0, seed, index, sample, Terms { script: Some(script), ..Terms::default() })
    }

    /// A watched sample whose steps are deducted from `visits_left`. It isn't retried once they run out.
    pub fn sample_within(
        &self,
        visits_left: &mut u64,
        (seed, index): (&Seed, u64),
        sample: &mut Sample,
        aim: Option<&Aim>,
        causes: Option<&mut Vec<Cause>>,
        watcher: Watcher,
    ) -> Result<(), Error> {
        let (watcher, visits_left) = (Some(watcher), Some(visits_left));
        let terms = Terms { aim, watcher, visits_left, causes, ..Terms::default() };
        self.draw::<true>(&self.0, seed, index, sample, terms)
    }

    /// A sample that uses a run's inputs, and records what it spends in the run's state. `WATCHED` says whether
    /// there is a watcher, so that a game that never traces links only the plain machine.
    pub fn sample_in_run<const WATCHED: bool>(
        &self,
        (seed, index): (&Seed, u64),
        sample: &mut Sample,
        (inputs, once_state, tables): (&Inputs, &mut OnceState, &mut RunTables),
        watcher: Option<Watcher>,
    ) -> Result<(), Error> {
        let (context_tables, is_other) = tables.follow(&self.0, inputs, !WATCHED)?;
        if is_other {
            once_state.turn_to(&context_tables.tables.spending);
        }
        let terms = Terms { watcher, run: Some((inputs, once_state)), ..Terms::default() };
        if WATCHED {
            return self.draw::<true>(context_tables, seed, index, sample, terms);
        }
        match self.draw::<false>(context_tables, seed, index, sample, terms) {
            // Shared tables take more steps, so retry with the generator's own. Building them ends the borrowing.
            Err(error)
                if error.kind() == ErrorKind::Limit && context_tables.tables.purpose == Purpose::SharedDrawing =>
            {
                self.0.own();
                self.sample_in_run::<false>((seed, index), sample, (inputs, once_state, tables), None)
            }
            drawn => drawn,
        }
    }

    /// Leaves the first attempt at a sample in `sample`, even if it is rejected. Returns whether it
    /// is kept and roughly how many steps it took, or `None` if it ends in an error.
    pub fn first_attempt(&self, seed: &Seed, index: u64, sample: &mut Sample, watcher: Watcher) -> Option<(bool, u64)> {
        sample.begin(&self.0.legend, self.0.serial, seed, index);
        let mut scratch = Scratch::take();
        let mut machine = Machine::<true>::new(&self.0, &self.0, sample, &mut scratch, None, Some(watcher));

        let outcome = machine.attempt(random::child(random::root(seed.key, index, 0), self.0.start_salt));
        let steps = machine.expansions + machine.body.parts.len() as u64 + machine.heap.visits / 8;
        scratch.put_back();
        matches!(outcome, Ok(()) | Err(Stop::Rejected(_))).then_some((outcome.is_ok(), steps))
    }

    pub(super) fn draw<const STEERED: bool>(
        &self,
        context_tables: &ContextTables,
        seed: &Seed,
        index: u64,
        sample: &mut Sample,
        Terms { script, aim, watcher, mut run, mut visits_left, causes }: Terms,
    ) -> Result<(), Error> {
        let generator_state = &*self.0;
        sample.begin(&context_tables.legend, generator_state.serial, seed, index);
        let mut scratch = Scratch::take();
        scratch.rejections.clear();
        if let Some((inputs, once_state)) = &mut run {
            sample.note_run(inputs);
            std::mem::swap(&mut scratch.once_state, once_state);
        }
        let watcher = watcher.map(|watcher| watcher as Watcher);
        let mut machine =
            Machine::<STEERED>::new(generator_state, context_tables, sample, &mut scratch, script, watcher);
        if STEERED && causes.is_some() {
            machine.causes = Some(Vec::new());
        }
        let outcome = loop {
            let attempt = machine.scratch.rejections.len() as u32;
            if STEERED {
                machine.aim = aim.cloned();
            }
            let outcome =
                machine.attempt(random::child(random::root(seed.key, index, attempt), context_tables.start_salt));
            if STEERED && let Some(left) = &mut visits_left {
                **left = left.saturating_sub(machine.heap.visits + machine.expansions);
            }
            let Err(Stop::Rejected(rejection)) = outcome else { break outcome.map(|()| attempt + 1) };
            machine.show_cause(rejection);
            machine.show(|| Event::Rejected(rejection));
            machine.scratch.rejections.push(rejection);
            if attempt + 1 == limits::ATTEMPTS || visits_left.as_deref() == Some(&0) {
                break Err(Stop::Rejected(rejection));
            }
        };
        if STEERED && let Some(causes) = causes {
            *causes = machine.causes.take().unwrap_or_default();
        }
        if let Some((_, once_state)) = run {
            std::mem::swap(&mut scratch.once_state, once_state);
        }
        match outcome {
            Ok(attempts) => {
                sample.attempts = attempts;
                scratch.last = (generator_state.pack.0.model.fingerprint, sample.size());
                scratch.put_back();
                Ok(())
            }
            Err(stop) => {
                sample.clear();
                Err(failure::error(&generator_state.pack, stop, &scratch.rejections, seed, index))
            }
        }
    }
}
