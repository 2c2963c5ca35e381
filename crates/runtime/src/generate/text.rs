//! Writes a sample's text: literals, filters, remembered text and printed values.

use super::Rejection;
use super::failure::{Limit, Stop};
use super::machine::Machine;
use crate::eval::Evaluator;
use crate::tables::Literal;
use rulesmith_base::limits;
use rulesmith_base::source::Span;
use rulesmith_model::expr::{Fault, Val};
use rulesmith_model::text::Language;
use rulesmith_model::{Applied, Computed, KindId, RuleId, VariableId};
use std::sync::Arc;

const TOO_LONG: Stop = Stop::Limit(Limit::Text);

impl<const STEERED: bool> Machine<'_, STEERED> {
    #[inline(always)]
    pub fn write_literal(&mut self, Literal { start, length }: Literal) -> Result<(), Stop> {
        self.text.push_padded(&self.tables.literals[start as usize..], length as usize).ok_or(TOO_LONG)
    }

    pub fn repeat_text(&mut self, from: usize, copies: usize) -> Result<(), Stop> {
        let original = from..self.text.len();
        (0..copies)
            .take_while(|_| !original.is_empty())
            .try_for_each(|_| self.text.push_within(original.clone()).ok_or(TOO_LONG))
    }

    #[inline(never)]
    pub fn filter(&mut self, (filters, rule): &(Vec<Applied>, RuleId)) -> Result<(), Stop> {
        self.scratch.filterings.clear();
        for Applied { filter, argument } in filters {
            let argument = argument
                .as_ref()
                .map(|argument| self.evaluate(&argument.expr)?.as_number().ok_or(self.no_value(argument.span)));
            let argument = argument.transpose()?;
            self.scratch.filterings.push((*filter, argument));
        }
        let (start, mut left) = (self.scratch.marks.pop().unwrap_or(0) as usize, filters.len());
        while left > 0 {
            self.spend(1 + (self.text.len() - start) / 2)?;
            let (steps, filtered) = (&self.scratch.filterings[filters.len() - left..], &mut self.scratch.filtered);
            filtered.clear();
            left = self.model.inflections_for(*rule).apply_next(steps, self.text.tail(start), filtered).len();
            self.text.end_at(start);
            self.text.push(self.scratch.filtered.as_bytes()).ok_or(TOO_LONG)?;
        }
        Ok(())
    }

    /// Applies an edition's contractions to the text since the last mark.
    #[inline(never)]
    pub fn contract(&mut self, edition: usize) -> Result<(), Stop> {
        let start = self.scratch.marks.pop().unwrap_or(0) as usize;
        let contractions = &self.model.descriptions.editions[edition].inflections.contractions;
        if contractions.is_empty() {
            return Ok(());
        }
        self.scratch.filtered.clear();
        contractions.apply(self.text.tail(start), &mut self.scratch.filtered);
        self.text.end_at(start);
        self.text.push(self.scratch.filtered.as_bytes()).ok_or(TOO_LONG)
    }

    /// Moves the last `texts` marked stretches of text into memory.
    #[inline(never)]
    pub fn remember(&mut self, variable: VariableId, texts: usize) -> Result<(), Stop> {
        let (scratch, text) = (&mut *self.scratch, &mut *self.text);
        let first = scratch.marks.len() - texts;
        scratch.marks.push(text.len() as u32);
        let stretches = scratch.marks[first..].windows(2).map(|ends| &text.bytes()[ends[0] as usize..ends[1] as usize]);
        self.memory.remember(variable, stretches);
        text.end_at(scratch.marks[first] as usize);
        scratch.marks.truncate(first);
        if self.memory.count() as u64 > limits::EXPANSIONS {
            return Err(Stop::Limit(Limit::Expansions));
        }
        if self.memory.bytes() > limits::TEXT_BYTES { Err(TOO_LONG) } else { self.spend(texts) }
    }

    #[inline(never)]
    pub fn recall(&mut self, variable: VariableId, key: u64) -> Result<(), Stop> {
        let text = self.memory.recall(variable, key).ok_or(match self.tables.purpose.describes() {
            true => Rejection::NotRemembered(variable).into(),
            false => Stop::NotRemembered(variable),
        })?;
        self.text.push(text).ok_or(TOO_LONG)?;
        self.spend(1)
    }

    #[inline(never)]
    pub fn print(&mut self, kind: KindId, field: usize) -> Result<(), Stop> {
        let value = self.body.latest(kind, field, &mut self.heap.visits);
        self.write_value(value, &self.model.inflections.language, Stop::NothingToPrint(kind, field))
    }

    #[inline(never)]
    pub fn print_expression(&mut self, (printed, rule): &(Arc<Computed>, RuleId)) -> Result<(), Stop> {
        let value = self.evaluate(&printed.expr)?;
        self.write_value(value, &self.model.inflections_for(*rule).language, self.no_value(printed.span))
    }

    /// A missing value shuts an alternative of a description, and is an error while a sample is drawn.
    pub fn no_value(&self, span: Span) -> Stop {
        if self.tables.purpose.describes() {
            Rejection::NoValue(span).into()
        } else {
            Stop::Fault(Fault::NoValue(span))
        }
    }

    fn write_value(&mut self, value: Val, language: &Language, missing: Stop) -> Result<(), Stop> {
        self.spend(1)?;
        self.scratch.filtered.clear();
        let evaluator = Evaluator::new(self.model, self.inputs, self.body, self.memory, self.heap);
        evaluator.print(value, language, &mut self.scratch.filtered).ok_or(missing)?;
        self.text.push(self.scratch.filtered.as_bytes()).ok_or(TOO_LONG)
    }
}
