//! A run in progress with one pack. Unlike the saved state, it refers to things by id.

use super::state::{self, MOST_SPENT, MOST_TEXT, State};
use crate::generate::{OnceChange, OnceState, RunTables, Watcher};
use crate::tables::Mark;
use crate::{Generator, Sample, Seed};
use rulesmith_base::{Error, ErrorKind, random};
use rulesmith_model::expr::{Heap, Val};
use rulesmith_model::{InputId, InputKind, Inputs, Model, OnceId, Target, Within};
use serde_json::Value;
use std::sync::Arc;

#[derive(Clone)]
pub(super) struct ActiveRun {
    /// The generator that the caller last gave, and the tables for the run's own inputs in that context.
    given: Generator,
    tables: RunTables,
    inputs: Inputs,
    spare_inputs: Inputs,
    /// The inputs that have a `next`, each with whether the run has its own value yet.
    carried: Vec<(InputId, bool)>,
    /// Whether a sample has been drawn since the state was read.
    has_stepped: bool,
    once_state: OnceState,
    /// The values spent since then.
    values: Vec<(OnceId, String)>,
    /// As [`State::size`] gives it.
    size: (usize, usize),
}

fn within_run(model: &Model) -> impl Iterator<Item = (OnceId, Target)> {
    model.onces.entries().filter(|(_, once)| once.within == Within::Run).map(|(id, once)| (id, once.target))
}

impl ActiveRun {
    pub fn new(generator: &Generator, state: &State) -> ActiveRun {
        let model = generator.model();
        let spent = within_run(model).flat_map(|(once, target)| {
            let entries = state.spent.get(&model.target_title(target)).into_iter().flatten();
            entries.filter_map(move |entry| match target {
                Target::Rule(_) => Some(Mark { once, token: state::token(entry)? }),
                Target::Value(..) => Some(Mark { once, token: random::text(entry) }),
            })
        });
        let once_state = OnceState::carrying(model, spent);
        let mut inputs = generator.setting().inputs.clone();
        let carried = model.inputs.entries().filter(|(_, input)| input.next.is_some()).map(|(id, input)| {
            (id, state.inputs.get(&input.name).is_some_and(|saved| restore(model, &mut inputs, id, saved)))
        });
        ActiveRun {
            carried: carried.collect(),
            given: generator.clone(),
            tables: RunTables::default(),
            inputs,
            spare_inputs: Inputs::default(),
            has_stepped: false,
            once_state,
            values: Vec::new(),
            size: state.size(),
        }
    }

    /// Brings up to date the state that it was made from.
    pub fn write_into(&self, state: &mut State) {
        let model = self.given.model();
        if !self.has_stepped {
            return;
        }
        for &(id, _) in &self.carried {
            state.inputs.insert(model.inputs[id].name.clone(), self.inputs.json(model, id));
        }
        for (once, target) in within_run(model).filter(|(_, target)| matches!(target, Target::Rule(_))) {
            let tokens = self.once_state.tokens(once).map(|token| format!("{token:016x}"));
            // Collecting them would link another copy of the standard sort.
            let spent = state.spent.entry(model.target_title(target)).or_default();
            spent.clear();
            spent.extend(tokens);
        }
        for (once, value) in &self.values {
            state.spent.entry(model.target_title(model.onces[*once].target)).or_default().insert(value.clone());
        }
        state.spent.retain(|_, spent| !spent.is_empty());
    }

    pub fn has_rules_of(&self, generator: &Generator) -> bool {
        std::ptr::eq(self.given.model(), generator.model())
    }

    fn change_context(&mut self, generator: &Generator) {
        let own = std::mem::replace(&mut self.inputs, generator.setting().inputs.clone());
        for &(id, _) in self.carried.iter().filter(|(_, is_own)| *is_own) {
            self.inputs[id] = own[id];
            self.inputs.set_text(id, own.text(id));
        }
        self.given = generator.clone();
    }

    pub fn step<const WATCHED: bool>(
        &mut self,
        generator: &Generator,
        seed: &Seed,
        index: u64,
        sample: &mut Sample,
        watcher: Option<Watcher>,
    ) -> Result<(), Error> {
        if index == u64::MAX {
            return Err(
                Error::new(ErrorKind::Limit, "this run has come to the last index").with_help("start a new run")
            );
        }
        if !Arc::ptr_eq(&self.given.0, &generator.0) {
            self.change_context(generator);
        }
        let run = (&self.inputs, &mut self.once_state, &mut self.tables);
        let drawn = generator.sample_in_run::<WATCHED>((seed, index), sample, run, watcher);
        drawn.and_then(|()| self.keep(generator, sample)).inspect_err(|_| self.once_state.roll_back(generator.model()))
    }

    /// Commits what a sample has spent, and advances the inputs that have a `next`. On an error, nothing changes.
    fn keep(&mut self, generator: &Generator, sample: &mut Sample) -> Result<(), Error> {
        let (model, mut input_text) = (generator.model(), 0);
        if !self.carried.is_empty() {
            self.spare_inputs.copy_from(&self.inputs);
        }
        for &(id, _) in &self.carried {
            let Some(next) = &model.inputs[id].next else { continue };
            let value = generator.evaluate(&next.expr, sample, &[])?;
            advance(model, &mut self.spare_inputs, id, &sample.heap, value);
            input_text += self.spare_inputs.text(id).len();
        }
        let ((mut count, mut text), values) = (self.size, self.values.len());
        for change in self.once_state.lasting_changes(model) {
            let OnceChange::Spent(mark, value) = change else {
                count -= 1;
                continue;
            };
            count += 1;
            if value != Val::ABSENT {
                let mut spelling = String::new();
                model.spell(&sample.heap, value, &mut spelling);
                text += spelling.len();
                self.values.push((mark.once, spelling));
            }
        }
        if count > MOST_SPENT || text + input_text > MOST_TEXT {
            self.values.truncate(values);
            let message = "this run goes past the limit of 1,000,000 spent things or 16 MiB of text in its state";
            return Err(
                Error::new(ErrorKind::Limit, message).with_help("keep fewer things `within run`, or start a new run")
            );
        }
        if !self.carried.is_empty() {
            std::mem::swap(&mut self.inputs, &mut self.spare_inputs);
            self.carried.iter_mut().for_each(|(_, is_own)| *is_own = true);
        }
        self.once_state.commit();
        (self.size, self.has_stepped) = ((count, text), true);
        Ok(())
    }
}

/// Gives an input the value that its `next` computed, unless that isn't a value that the input can take.
fn advance(model: &Model, inputs: &mut Inputs, id: InputId, heap: &Heap, value: Val) {
    if let (InputKind::Number, Some(number)) = (&model.inputs[id].kind, value.as_number()) {
        inputs[id] = kept_in_range(model, id, number);
    } else if value != Val::ABSENT {
        let mut spelling = String::new();
        model.spell(heap, value, &mut spelling);
        restore(model, inputs, id, &Value::String(spelling));
    }
}

/// Gives an input its saved value, if an edit to the rules hasn't made that impossible.
fn restore(model: &Model, inputs: &mut Inputs, id: InputId, saved: &Value) -> bool {
    let spelling = || saved.as_str().map_or_else(|| saved.to_string(), str::to_owned);
    let number = match &model.inputs[id].kind {
        InputKind::Number => saved.as_f64().map(|number| kept_in_range(model, id, number)),
        InputKind::Options(options) => {
            let spelling = saved.as_f64().map_or_else(spelling, |number| number.to_string());
            options.iter().position(|&option| model.shown(option) == spelling).map(|place| place as f64)
        }
        InputKind::Text(_) => {
            inputs.set_text(id, &spelling());
            Some(0.0)
        }
    };
    number.map(|number| inputs[id] = number).is_some()
}

fn kept_in_range(model: &Model, id: InputId, number: f64) -> f64 {
    let input = &model.inputs[id];
    (if input.whole { number.floor() } else { number }).clamp(input.low, input.high) + 0.0
}
