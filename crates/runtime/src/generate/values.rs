//! Makes the values of a part that has a row, text from rules, or values under `once`.

use super::failure::{Limit, Stop};
use super::machine::Machine;
use super::pick_dynamic::again;
use super::{Cue, Rejection};
use crate::tables::{Choice, Mark, PartOp, ValueOp};
use rulesmith_base::limits;
use rulesmith_base::random::{child, salt};
use rulesmith_model::expr::Val;
use rulesmith_model::{AltId, KindId, OnceId, RuleId};

impl<const STEERED: bool> Machine<'_, STEERED> {
    /// The part's values begin at `own`, and hold what is constant, fixed or folded.
    #[inline(never)]
    pub fn finish_values(&mut self, part_op: &PartOp, own: usize, key: u64) -> Result<(), Stop> {
        let (kind, value_plan) = (&self.model.kinds[part_op.kind], &self.tables.value_plans[part_op.kind]);
        if let Some((rule, rows)) = part_op.rows.zip(kind.table.as_ref()) {
            let row = self.pick_row(rule, key)?;
            self.body.values[own..own + rows.width].copy_from_slice(rows.row(row.as_row()));
            self.body.values[own + kind.fields.len()] = row;
        }
        let mut steps = value_plan.steps.iter().peekable();
        for &place in &kind.field_order {
            let step = steps.next_if(|(filled, _)| *filled == place).map(|(_, step)| step);
            let step = step.filter(|_| self.body.values[own + place] == Val::ABSENT);
            if let Some(step) = step {
                self.body.values[own + place] = self.value(part_op.kind, place, step, own, key)?;
            }
            let mut tried = 0;
            while let Some(once) = self.repeats(&value_plan.onces[place], self.body.values[own + place]) {
                let Some(step @ (ValueOp::Evaluate | ValueOp::Expand)) = step.filter(|_| tried < limits::REDRAWS)
                else {
                    return Err(Rejection::Repeated(once).into());
                };
                self.spend(1)?;
                self.body.values[own + place] = self.value(part_op.kind, place, step, own, again(key, tried))?;
                tried += 1;
            }
        }
        Ok(())
    }

    /// The number of a row, as a value.
    fn pick_row(&mut self, rule: RuleId, key: u64) -> Result<Val, Stop> {
        const ROW: u64 = salt("row", "", 0);
        let Some(row) = self.written_row.filter(|_| STEERED) else {
            let picked = self.pick(rule, self.tables.rules[rule].tree, child(key, ROW))?;
            return Ok(self.tables.options[picked.0 as usize]);
        };
        self.scratch.left_open.clear();
        if let Some(id) = self.model.row_in(rule, row).filter(|&id| self.context_tables.weights.open[id])
            && self.may_be_written(id)?
        {
            self.scratch.left_open.push(Choice { address: self.model.alternatives[id].hash, weight: 1, target: id.0 });
        }
        self.pick_written(rule, key, AltId).map(|picked| self.tables.options[picked as usize])
    }

    /// The copies of an arrangement share one row, so they can't stand for entries that name others.
    pub fn check_written_rows(&self) -> Result<(), Stop> {
        let Some(script) = self.script.filter(|script| STEERED && !script.rows.is_empty()) else { return Ok(()) };
        for part in &self.body.parts {
            let kind = &self.model.kinds[part.kind];
            if let Some((row, rule)) = script.row(part.written).zip(kind.rows_for(&[]))
                && self.body.values[part.values as usize + kind.fields.len()].as_row() != row as usize
            {
                return Err(Rejection::Shut(rule).into());
            }
        }
        Ok(())
    }

    /// Spends a value, unless one of `onces` has seen it: then that one is returned.
    fn repeats(&mut self, onces: &[OnceId], value: Val) -> Option<OnceId> {
        if onces.is_empty() || value == Val::ABSENT {
            return None;
        }
        let token = self.model.token(self.heap, value, &mut self.scratch.filtered);
        let repeated = onces.iter().copied().find(|&once| self.scratch.once_state.holds(Mark { once, token }));
        for &once in onces {
            if repeated.is_none() && self.counts(once) {
                self.scratch.once_state.spend(Mark { once, token }, value);
            }
        }
        repeated
    }

    /// Computes a value whose expression names rules. An evaluator can't expand one, so it asks for
    /// the first that it meets, and starts again once that text is made.
    #[inline(never)]
    pub fn value_with_text(&mut self, kind: KindId, place: usize, own: usize, key: u64) -> Result<Val, Stop> {
        let field = &self.model.kinds[kind].fields[place];
        let Some(expr) = field.source.expr() else { return Ok(Val::ABSENT) };
        self.heap.rule_texts.clear();
        self.heap.rule_texts.resize(field.texts.len(), Val::ABSENT);
        loop {
            let value = self.evaluate_value(expr, own, key);
            let Some(wanted) = self.heap.wanted.take() else { return value };
            let ((rule, salt), start) = (field.texts[wanted], self.text.len());
            self.body.part_being_made = Some((kind, own));
            let expanded = self.expand_rule(rule, child(key, salt), Cue::FREE);
            self.body.part_being_made = None;
            expanded?;
            self.spend(field.texts.len() + (self.text.len() - start) / 16)?;
            self.heap.rule_texts[wanted] = self.heap.new_text(self.text.tail(start)).ok_or(Stop::Limit(Limit::Text))?;
            self.text.end_at(start);
        }
    }
}
