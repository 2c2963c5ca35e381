//! Folds modifiers into the values of their consumer.

use super::failure::Stop;
use super::machine::Machine;
use crate::drawn::NONE;
use crate::eval::Fault;
use crate::tables::PartOp;
use rulesmith_model::Fold;
use rulesmith_model::expr::{Unpacked, Val};

impl<const STEERED: bool> Machine<'_, STEERED> {
    /// The consumer is the next part, and its values begin at `own`.
    pub fn fold_captures(&mut self, part_op: &PartOp, own: usize) -> Result<(), Stop> {
        let marks = self.scratch.marks.len() - 2 * part_op.captures;
        let consumer = self.body.parts.len() as u32;
        let too_large = Stop::Fault(Fault::TooLarge(part_op.span));
        for folding in &part_op.fold_ops {
            self.scratch.modifiers.clear();
            for &capture in &folding.captures {
                let ends = &self.scratch.marks[marks + 2 * capture..];
                for id in ends[0] as usize..ends[1] as usize {
                    // Those under an inner capture already have their consumer.
                    if self.body.parts[id].consumer == NONE {
                        self.body.parts[id].consumer = consumer;
                        let value = self.modifier(id).ok_or(too_large)?;
                        self.scratch.modifiers.push(value);
                    }
                }
            }
            let modifiers = &self.scratch.modifiers;
            let folded = match folding.fold {
                _ if modifiers.is_empty() => continue,
                Fold::List => Some(self.heap.list(&self.model.pool, modifiers).ok_or(too_large)?),
                Fold::One => (modifiers.len() == 1).then(|| modifiers[0]),
                Fold::Arc => pairwise(modifiers.iter().copied(), arc).map(|angle| Val::number(turned(angle))),
                Fold::Mean => self.mean(),
            };
            self.body.values[own + folding.place] = folded.ok_or(Stop::Unfoldable(folding.slot, part_op.span))?;
        }
        self.scratch.marks.truncate(marks);
        Ok(())
    }

    /// What a part gives to its consumer; `None` if that is too large.
    #[inline]
    fn modifier(&mut self, id: usize) -> Option<Val> {
        let part = &self.body.parts[id];
        let (kind, values) = (&self.model.kinds[part.kind], &self.body.values[part.values as usize..]);
        match self.tables.value_plans[part.kind].gives.map(|place| values[place]) {
            Some(value) if value != Val::ABSENT => Some(value),
            _ if kind.consumes => self.heap.new_record(&self.model.pool, part.kind, &values[..kind.fields.len()]),
            _ => Some(Val::label(kind.label)),
        }
    }

    fn mean(&mut self) -> Option<Val> {
        let (pool, modifiers) = (&self.model.pool, &self.scratch.modifiers);
        // Halving first keeps the sum of two large numbers finite.
        let midpoint = |so_far: f64, next: f64| so_far / 2.0 + next / 2.0;
        if modifiers[0].unpack() != Unpacked::List {
            return pairwise(modifiers.iter().copied(), midpoint).map(Val::number);
        }
        let mean = &mut self.scratch.mean;
        mean.clear();
        mean.extend_from_slice(self.heap.items(pool, modifiers[0]));
        for &modifier in &modifiers[1..] {
            let items = self.heap.items(pool, modifier);
            if items.len() != mean.len() {
                return None;
            }
            for (so_far, next) in mean.iter_mut().zip(items) {
                *so_far = Val::number(midpoint(so_far.as_number()?, next.as_number()?));
            }
        }
        self.heap.list(pool, mean)
    }
}

/// `None` unless all are numbers.
fn pairwise(mut values: impl Iterator<Item = Val>, combine: impl Fn(f64, f64) -> f64) -> Option<f64> {
    let first = values.next()?.as_number()?;
    values.try_fold(first, |so_far, next| Some(combine(so_far, next.as_number()?)))
}

/// The midpoint of the shorter arc. Between opposites, it is a quarter turn on from `so_far`.
fn arc(so_far: f64, next: f64) -> f64 {
    let (so_far, next) = (turned(so_far), turned(next));
    let ahead = if next < so_far { next - so_far + 360.0 } else { next - so_far };
    so_far + if ahead > 180.0 { ahead - 360.0 } else { ahead } / 2.0
}

/// The same direction in [0, 360).
fn turned(angle: f64) -> f64 {
    if (0.0..360.0).contains(&angle) {
        return angle;
    }
    // A tiny negative angle rounds up to a whole turn.
    Some(angle.rem_euclid(360.0)).filter(|&angle| angle < 360.0).unwrap_or(0.0)
}
