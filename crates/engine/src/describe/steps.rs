//! The steps of an alternative: text, printing, filters and remembering.

use super::failure::{Limit, Stop};
use super::writer::{Change, Frame, Writer};
use crate::expr::{Expr, Unpacked, Val};
use crate::model::{Applied, Step, VariableId};
use rulesmith_syntax::{limits, random};

impl<'a> Writer<'a> {
    /// Goes on with the innermost expansion, until it ends or opens another frame.
    pub fn take_steps(&mut self) -> Result<(), Stop> {
        let depth = self.frames.len();
        let Some(Frame::Expanding(expanding)) = self.frames.last() else { return Ok(()) };
        let (mut steps, key, base) = (expanding.steps, expanding.key, expanding.base);
        let (outer_locals, candidates) = (expanding.outer_locals, expanding.candidates);
        self.heap.visits += 1;
        while let Some((step, later)) = steps.split_first() {
            steps = later;
            self.take(step, key, base)?;
            self.check_length()?;
            if self.frames.len() > depth {
                if let Frame::Expanding(expanding) = &mut self.frames[depth - 1] {
                    expanding.steps = steps;
                }
                return Ok(());
            }
        }
        self.frames.pop();
        self.locals.truncate(outer_locals as usize);
        self.candidates.truncate(candidates as usize);
        Ok(())
    }

    #[inline(always)]
    fn take(&mut self, step: &'a Step, key: u64, base: u32) -> Result<(), Stop> {
        match step {
            Step::Text(text) => self.write_text(text)?,
            Step::Call { passage, arguments, salt } => {
                let own = self.locals.len() as u32;
                for argument in arguments {
                    let value = self.argument(argument, base)?;
                    self.locals.push(value);
                }
                self.expand(*passage, random::child(key, *salt), own, own)?;
            }
            Step::Choose { passage, salt } => self.expand_inner(*passage, random::child(key, *salt), base)?,
            Step::Repeat(repetition) => self.begin_repeating(repetition, random::child(key, repetition.salt), base)?,
            Step::Visit(visit) => self.begin_visiting(visit, random::child(key, visit.salt), base)?,
            Step::Print(expr) => self.print(expr, base)?,
            Step::Recall { variable, salt } => {
                let Some(text) = self.memory.recall(*variable, random::child(key, *salt)) else {
                    return Err(self.shut("it recalls text that isn't remembered", None));
                };
                self.text.push_str(&String::from_utf8_lossy(text));
                self.heap.visits += text.len() as u64 / 8;
                self.spend(1)?;
            }
            Step::Mark => self.marks.push(self.text.len()),
            Step::Filter(filters) => self.filter(filters, base)?,
            Step::Remember { variable, texts, local } => self.remember(*variable, *texts, *local)?,
            Step::Restore(variable) => {
                self.changes.push(Change::Remembered(*variable, self.memory.place_of(*variable)));
                self.memory.to_mut().put_back(*variable, self.set_aside.pop().unwrap_or_default());
            }
        }
        Ok(())
    }

    /// Text that is written and taken back again is work too.
    #[inline(always)]
    pub fn write_text(&mut self, text: &str) -> Result<(), Stop> {
        self.text.push_str(text);
        self.spend(1 + text.len() / 8)
    }

    /// Remembered text is passed as it is now, whatever is remembered later.
    #[inline]
    fn argument(&mut self, argument: &Expr, base: u32) -> Result<Val, Stop> {
        let value = self.value(argument, base)?;
        if self.explains && value == Val::ABSENT {
            self.missing_argument = self.missing(argument, base);
        }
        let Unpacked::Text(variable) = value.unpack() else { return Ok(value) };
        let text = String::from_utf8_lossy(self.memory.recall(variable, 0).unwrap_or_default());
        self.heap.new_text(&text).ok_or(Stop::Limit(Limit::Text))
    }

    fn print(&mut self, expr: &Expr, base: u32) -> Result<(), Stop> {
        let (value, language) = (self.value(expr, base)?, self.describer.edition.language());
        let mut text = std::mem::take(&mut self.text);
        let start = text.len();
        let printed = self.evaluator(base).print(value, language, &mut text);
        self.text = text;
        self.spend(1 + (self.text.len() - start) / 8)?;
        printed.ok_or_else(|| self.shut("what it prints has no value", Some((expr, base))))
    }

    fn filter(&mut self, filters: &[Applied], base: u32) -> Result<(), Stop> {
        self.filterings.clear();
        for applied in filters {
            let argument = applied.argument.as_ref().map(|argument| self.number(&argument.expr, base)).transpose()?;
            self.filterings.push((applied.filter, argument));
        }
        let (start, mut done) = (self.marks.pop().unwrap_or(0), 0);
        while done < filters.len() {
            self.spend(1 + (self.text.len() - start) / 2)?;
            self.spare.clear();
            let inflections = &self.describer.edition.inflections;
            done = filters.len()
                - inflections.apply_next(&self.filterings[done..], &self.text[start..], &mut self.spare).len();
            self.text.truncate(start);
            self.text.push_str(&self.spare);
            self.check_length()?;
        }
        Ok(())
    }

    /// Moves the last `texts` marked stretches of text into memory.
    fn remember(&mut self, variable: VariableId, texts: usize, local: bool) -> Result<(), Stop> {
        let (first, earlier) = (self.marks.len() - texts, self.memory.place_of(variable));
        self.set_aside.extend(local.then(|| earlier.clone()));
        self.changes.push(Change::Remembered(variable, earlier));
        self.marks.push(self.text.len());
        let stretches = self.marks[first..].windows(2).map(|ends| &self.text.as_bytes()[ends[0]..ends[1]]);
        self.memory.to_mut().remember(variable, stretches);
        self.text.truncate(self.marks[first]);
        self.marks.truncate(first);
        if self.memory.count() as u64 > limits::EXPANSIONS {
            return Err(Stop::Limit(Limit::Expansions));
        }
        if self.memory.bytes() > limits::TEXT_BYTES { Err(Stop::Limit(Limit::Text)) } else { self.spend(texts) }
    }
}
