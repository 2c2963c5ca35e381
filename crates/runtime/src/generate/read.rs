//! Evaluates the facts, the `reject` conditions and the readings of a fully expanded sample.

use super::Rejection;
use super::failure::Stop;
use super::machine::Machine;
use crate::eval::Fault;
use rulesmith_model::expr::Val;
use rulesmith_model::{Formula, Id, Reject};

impl<const STEERED: bool> Machine<'_, STEERED> {
    pub fn read(&mut self) -> Result<(), Stop> {
        let model = self.model;
        if model.reads_text {
            self.heap.keep_sample_text(self.text.bytes());
        }
        self.body.facts.resize(model.facts.len(), Val::ABSENT);
        for &fact in &model.fact_order {
            match self.evaluate(&model.facts[fact].value.expr) {
                Ok(value) => self.body.facts[fact.index()] = value,
                Err(stop) => return Err(self.rejection_despite_faults().map_or(stop, Stop::from)),
            }
        }
        for (place, reject) in model.rejects.iter().enumerate() {
            if self.evaluate(&reject.condition.expr)? == Val::TRUE {
                return Err(Rejection::Reject(place).into());
            }
        }
        self.body.scores.resize(model.classes.len(), Val::ABSENT);
        for (place, reading) in model.readings.iter().enumerate() {
            if self.evaluate(&reading.condition.expr)? != Val::TRUE {
                continue;
            }
            self.body.readings.push(place as u32);
            for &(class, award) in &reading.awards {
                let score = &mut self.body.scores[class.index()];
                let sum = Some(score.as_number().unwrap_or(0.0) + award).filter(|sum| sum.is_finite());
                *score = Val::number(sum.ok_or(Stop::Fault(Fault::NotFinite(reading.span)))?);
            }
        }
        Ok(())
    }

    /// A fact with no value is no error in a sample that is rejected without reading it.
    #[cold]
    fn rejection_despite_faults(&mut self) -> Option<Rejection> {
        let model = self.model;
        let mut is_sound = model.facts.map(|_| false);
        let compute = |machine: &mut Self, is_sound: &[bool], formula: &Formula| {
            let can_read = formula.reads.iter().all(|(fact, _)| is_sound[fact.index()]);
            can_read.then(|| machine.evaluate(&formula.expr).ok()).flatten()
        };
        for &fact in &model.fact_order {
            if let Some(value) = compute(self, &is_sound, &model.facts[fact].value) {
                (self.body.facts[fact.index()], is_sound[fact]) = (value, true);
            }
        }
        let holds = |reject: &Reject| compute(self, &is_sound, &reject.condition) == Some(Val::TRUE);
        model.rejects.iter().position(holds).map(Rejection::Reject)
    }
}
