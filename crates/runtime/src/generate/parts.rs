//! Makes parts, and the joins between them.

use super::failure::{Limit, Stop};
use super::machine::{Machine, OpenJoin};
use super::{Event, Rejection};
use crate::drawn::{JoinData, NONE, PartData};
use crate::tables::{PartOp, ValueOp};
use rulesmith_base::{limits, random};
use rulesmith_model::expr::Val;
use rulesmith_model::{Id, JoinId, KindId};
use std::hint::select_unpredictable;

impl<const STEERED: bool> Machine<'_, STEERED> {
    #[inline(always)]
    pub fn make(&mut self, part_op: &PartOp, key: u64, written: u32) -> Result<(), Stop> {
        let (id, own) = (self.body.parts.len(), self.body.values.len());
        if id == limits::PARTS || own > limits::VALUES {
            return Err(Stop::Limit(if id == limits::PARTS { Limit::Parts } else { Limit::Values }));
        }
        if STEERED {
            self.written_row = self.script.and_then(|script| script.row(written));
        }
        match part_op.constant {
            Some(value) => self.body.values.push(value),
            None => self.make_values(part_op, key)?,
        }
        let group = self.group();
        let host = if self.has_open_joins() { self.close_joins(id as u32) } else { NONE };
        self.body.parts.push(PartData {
            kind: part_op.kind,
            values: own as u32,
            group,
            arrangement: NONE,
            consumer: NONE,
            host,
            written,
            key,
        });
        let depth = self.scratch.frames.len();
        self.show(|| Event::Made { part: id, depth });
        Ok(())
    }

    /// The number of the next part's group.
    #[inline(always)]
    pub fn group(&mut self) -> u32 {
        let group = if self.open_groups > 0 { &mut self.group } else { &mut self.loose_group };
        if *group == NONE {
            *group = self.groups;
            self.groups += 1;
        }
        *group
    }

    #[inline(never)]
    fn make_values(&mut self, part_op: &PartOp, key: u64) -> Result<(), Stop> {
        let (value_plan, own) = (&self.tables.value_plans[part_op.kind], self.body.values.len());
        self.body.values.extend_from_slice(&value_plan.template);
        for &(place, value) in &part_op.fixed {
            self.body.values[own + place] = value;
        }
        if part_op.captures > 0 {
            self.fold_captures(part_op, own)?;
        }
        if !value_plan.is_plain {
            return self.finish_values(part_op, own, key);
        }
        for &(place, ref step) in &value_plan.steps {
            if self.body.values[own + place] == Val::ABSENT {
                self.body.values[own + place] = self.value(part_op.kind, place, step, own, key)?;
            }
        }
        Ok(())
    }

    #[inline(always)]
    pub fn value(&mut self, kind: KindId, place: usize, step: &ValueOp, own: usize, key: u64) -> Result<Val, Stop> {
        Ok(match *step {
            ValueOp::Pick { rule, tree, salt } => {
                let option = self.pick(rule, tree, random::child(key, salt))?;
                self.tables.options[option.index()]
            }
            ValueOp::Copy(from) => self.body.values[own + from],
            ValueOp::Look { subject, ref arms } => {
                // No early exit: the subject is random, so that branch would be mispredicted.
                let subject = self.body.values[own + subject];
                arms.iter()
                    .rfold(Val::ABSENT, |found, &(key, value)| select_unpredictable(key == subject, value, found))
            }
            ValueOp::Evaluate => match self.model.kinds[kind].fields[place].source.expr() {
                Some(expr) => self.evaluate_value(expr, own, key)?,
                None => Val::ABSENT,
            },
            ValueOp::Expand => self.value_with_text(kind, place, own, key)?,
        })
    }

    /// Starts a join at the first part of the nearest expansion that has one.
    pub fn open_join(&mut self, kind: JoinId, written: u32) -> Result<(), Stop> {
        let (frames, parts) = (&self.scratch.frames, self.body.parts.len() as u32);
        if let Some(depth) = frames.partition_point(|frame| frame.first_part < parts).checked_sub(1) {
            let (from, serial) = (frames[depth].first_part, frames[depth].serial);
            self.scratch.open_joins.push(OpenJoin { kind, from, depth: depth as u32, serial, written });
        }
        self.check_joins(0)
    }

    #[inline(always)]
    pub fn has_open_joins(&self) -> bool {
        self.scratch.open_joins.len() > self.closed_joins
    }

    pub fn check_joins(&self, more: usize) -> Result<(), Stop> {
        let joins = self.body.joins.len() + self.scratch.open_joins.len() - self.closed_joins + more;
        if joins as u64 > limits::EXPANSIONS { Err(Stop::Limit(Limit::Expansions)) } else { Ok(()) }
    }

    /// Ends the open joins at the part `to`, less those whose expansion is over. Returns its host.
    fn close_joins(&mut self, to: u32) -> u32 {
        let (first, frames) = (self.body.joins.len(), &self.scratch.frames);
        let is_live =
            |join: &&OpenJoin| frames.get(join.depth as usize).is_some_and(|frame| frame.serial == join.serial);
        for join in self.scratch.open_joins[self.closed_joins..].iter().filter(is_live) {
            self.body.joins.push(JoinData { kind: join.kind, from: join.from, to, written: join.written });
        }
        if self.scratch.fallbacks.is_empty() {
            self.scratch.open_joins.clear();
        }
        self.closed_joins = self.scratch.open_joins.len();
        self.body.joins.get(first).map_or(NONE, |join| join.from)
    }

    /// Nothing written may be dropped, so an attempt that drops a join or a row is drawn again.
    pub fn check_written(&self) -> Result<(), Stop> {
        self.check_written_rows()?;
        let Some(script) = self.script.filter(|script| STEERED && !script.written_joins.is_empty()) else {
            return Ok(());
        };
        let mut kept: Vec<u32> = self.body.joins.iter().map(|join| join.written).collect();
        kept.sort_unstable();
        let lost = script.written_joins.iter().find(|(position, _)| kept.binary_search(position).is_err());
        lost.map_or(Ok(()), |&(_, join)| Err(Rejection::LostJoin(join).into()))
    }
}
