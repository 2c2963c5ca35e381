//! Reads a finished shape: its facts, the rejections, and the readings.

use super::Rejection;
use super::failure::Stop;
use super::machine::Machine;
use crate::expr::{Fault, Val};
use crate::model::Id;

impl<const STEERED: bool> Machine<'_, STEERED> {
    pub fn read(&mut self) -> Result<(), Stop> {
        let model = self.model;
        self.body.facts.resize(model.facts.len(), Val::ABSENT);
        for &fact in &model.fact_order {
            self.body.facts[fact.index()] = self.evaluate(&model.facts[fact].value.expr, 0, 0)?;
        }
        for (place, reject) in model.rejects.iter().enumerate() {
            if self.evaluate(&reject.condition.expr, 0, 0)? == Val::TRUE {
                return Err(Rejection::Reject(place).into());
            }
        }
        self.body.scores.resize(model.classes.len(), Val::ABSENT);
        for (place, reading) in model.readings.iter().enumerate() {
            if self.evaluate(&reading.condition.expr, 0, 0)? != Val::TRUE {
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
}
