//! Judges guards and weights on arrival, to find the hand that a pick is made from.

use super::failure::Stop;
use super::machine::Machine;
use crate::eval::Fault;
use crate::expr::{Heap, Pool, Val};
use crate::model::{AltId, Reads, RuleId};
use crate::tables::{Hand, Hands, Scale};
use rulesmith_syntax::random;
use std::sync::atomic::Ordering;
use std::sync::{Arc, PoisonError};

/// How many choices one generator's kept hands may hold, at about 100 bytes each.
const MOST_KEPT: usize = 400_000;

impl<const STEERED: bool> Machine<'_, STEERED> {
    /// Gives `work` the rule's hand. No sample, and no count of steps, depends on whether it was kept.
    pub fn with_hand<T>(&mut self, rule: RuleId, work: impl FnOnce(&mut Self, &Hand) -> T) -> Result<T, Stop> {
        let tables = self.tables;
        let (reads, kept) = match tables.rules[rule].dealing.as_ref().map(|dealing| &dealing.hands) {
            Some(Hands::Fixed(hand)) => return Ok(work(self, hand)),
            Some(Hands::Kept(reads, kept)) => (reads, kept),
            Some(Hands::Fresh) | None => return self.with_fresh_hand(rule, |_| true, work),
        };
        self.spend(1 + tables.choices_of(rule).len() / 64)?;
        self.see(reads);
        let known = kept.read().unwrap_or_else(PoisonError::into_inner).get(&self.scratch.seen[..]).cloned();
        if let Some(hand) = known {
            return Ok(work(self, &hand));
        }
        let mut hand = Hand::default();
        self.sift_aside(rule, &mut hand)?;
        let has_room = tables.kept.load(Ordering::Relaxed) < MOST_KEPT;
        if has_room || tables.rules[rule].is_spendable {
            hand.plant(&tables.spending, self.deck(rule).is_some());
        }
        let hand = Arc::new(hand);
        if has_room {
            tables.kept.fetch_add(hand.size() + 8, Ordering::Relaxed);
            let seen = self.scratch.seen[..].into();
            kept.write().unwrap_or_else(PoisonError::into_inner).insert(seen, Arc::clone(&hand));
        }
        Ok(work(self, &hand))
    }

    /// The same, among only the alternatives that are `wanted`.
    pub fn with_fresh_hand<T>(
        &mut self,
        rule: RuleId,
        wanted: impl Fn(AltId) -> bool,
        work: impl FnOnce(&mut Self, &Hand) -> T,
    ) -> Result<T, Stop> {
        self.spend(self.tables.choices_of(rule).len())?;
        let mut hand = self.scratch.hand.take().unwrap_or_default();
        let outcome = self.sift(rule, wanted, &mut hand).map(|()| work(self, &hand));
        self.scratch.hand = Some(hand);
        outcome
    }

    /// Sifts without leaving a trace in the sample's heap.
    fn sift_aside(&mut self, rule: RuleId, hand: &mut Hand) -> Result<(), Stop> {
        let before = self.heap.extent();
        let outcome = self.sift(rule, |_| true, hand);
        self.heap.shrink_to(before);
        outcome
    }

    /// Notes the present values of what a rule reads.
    fn see(&mut self, reads: &Reads) {
        let (model, scratch) = (self.model, &mut *self.scratch);
        scratch.seen.clear();
        for &(kind, place) in &reads.values {
            let mut steps = 0;
            let value = self.body.latest(kind, place, &mut steps);
            scratch.seen.push(content(&model.pool, self.heap, value, &mut steps));
            self.heap.visits += steps;
        }
        for &variable in &reads.variables {
            let text = self.memory.recall(variable, 0).and_then(|text| str::from_utf8(text).ok());
            self.heap.visits += text.map_or(0, |text| text.len() as u64 / 64);
            scratch.seen.push(text.map_or(Val::ABSENT.bits(), random::text));
        }
        for &input in &reads.inputs {
            let text = || random::text(self.inputs.text(input));
            scratch.seen.push(self.inputs.value(model, input).map_or_else(text, Val::bits));
        }
    }

    /// Fills `hand` with what guards let through, and what `unique` hasn't dealt.
    fn sift(&mut self, rule: RuleId, wanted: impl Fn(AltId) -> bool, hand: &mut Hand) -> Result<(), Stop> {
        let (model, table) = (self.model, &self.tables.rules[rule]);
        let reweighs = table.dealing.as_ref().is_some_and(|dealing| dealing.reweighs);
        self.scratch.sifted.clear();
        self.scratch.weighed.clear();
        for choice in self.tables.choices_of(rule) {
            let id = AltId(choice.target);
            if !wanted(id) || !self.is_open(id)? {
                continue;
            }
            if !reweighs {
                self.scratch.sifted.push(*choice);
            } else if let Some(weight) = self.weight_now(id)? {
                self.scratch.weighed.push((id, weight));
            }
        }
        let (scratch, mut whole) = (&mut *self.scratch, table.whole);
        if reweighs {
            let scale = Scale::of(model, scratch.weighed.iter().copied());
            scratch.sifted.extend(scratch.weighed.iter().map(|&(id, weight)| scale.choice(model, id, weight)));
            whole = scale.whole();
        }
        if model.rules[rule].is_unique {
            self.leave_out_dealt(rule);
        }
        hand.fill(model, whole, self.scratch.sifted.iter().copied());
        Ok(())
    }

    fn leave_out_dealt(&mut self, rule: RuleId) {
        let (tables, scratch) = (self.tables, &mut *self.scratch);
        if tables.rules[rule].is_spendable {
            scratch.ledger.take_stock(&tables.spending);
        }
        let is_gone =
            |choice| scratch.spent.holds(choice) || scratch.ledger.shuts(&tables.spending, AltId(choice.target));
        if scratch.sifted.iter().all(is_gone) {
            scratch.sifted.iter().for_each(|choice| scratch.spent.set(tables, rule, choice, false));
        } else {
            scratch.sifted.retain(|choice| !scratch.spent.holds(choice));
        }
    }

    pub fn is_open(&mut self, alternative: AltId) -> Result<bool, Stop> {
        match &self.model.alternatives[alternative].guard {
            Some(guard) if !guard.is_settled() => Ok(self.evaluate(&guard.condition, 0, 0)? == Val::TRUE),
            _ => Ok(true),
        }
    }

    /// `None` if it shuts the alternative.
    pub fn weight_now(&mut self, alternative: AltId) -> Result<Option<f64>, Stop> {
        let (model, lowered) = (self.model, self.lowered);
        let weight = &model.alternatives[alternative].weight;
        let Some(computed) = weight.computed.as_ref().filter(|computed| computed.reads.varies(model)) else {
            return Ok(Some(lowered.weights.weight[alternative]));
        };
        let base = self.evaluate(&computed.expr, 0, 0)?.as_number().unwrap_or(0.0);
        let result = weight.with_base(base, &lowered.setting, drop);
        if result.is_finite() {
            Ok((result > 0.0).then_some(result))
        } else {
            Err(Stop::Fault(Fault::NotFinite(computed.span)))
        }
    }
}

/// A value's bits, or a hash of its content where those don't tell. Lists nest no deeper than the limit.
fn content(pool: &Pool, heap: &Heap, value: Val, steps: &mut u64) -> u64 {
    if !value.is_indirect() {
        return value.bits();
    }
    let (text, items) = (heap.text(value), heap.items(pool, value));
    *steps += (text.map_or(0, str::len) / 64 + items.len()) as u64;
    text.map_or_else(
        || random::sequence("list", items.iter().map(|&item| content(pool, heap, item, steps))),
        random::text,
    )
}
