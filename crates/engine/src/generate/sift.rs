//! Judges guards and weights on arrival, to find the hand that a pick is made from.

use super::failure::Stop;
use super::machine::Machine;
use crate::eval::Fault;
use crate::expr::{Heap, Pool, Val};
use crate::model::{AltId, Reads, RuleId};
use crate::tables::{Hand, Hands, Reweighing, Scale};
use rulesmith_syntax::random;

/// Not 0, which hashes to itself.
const SEEN: u64 = random::text("seen");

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
        let seen = self.see(reads);
        if let Some(hand) = kept.get(seen) {
            return Ok(work(self, hand));
        }
        let mut hand = Hand::default();
        self.sift_aside(rule, &mut hand)?;
        let has_room = !tables.allowance.is_used_up();
        if has_room || tables.rules[rule].is_spendable {
            hand.plant(&tables.spending, self.deck(rule).is_some());
        }
        if !has_room {
            return Ok(work(self, &hand));
        }
        tables.allowance.take(&hand);
        Ok(work(self, kept.add(seen, hand)))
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

    /// A hash of the present values of what a rule reads.
    fn see(&mut self, reads: &Reads) -> u64 {
        let (model, mut seen) = (self.model, SEEN);
        for &(kind, place) in &reads.values {
            let mut steps = 0;
            let value = self.body.latest(kind, place, &mut steps);
            seen = random::child(seen, content(&model.pool, self.heap, value, &mut steps));
            self.heap.visits += steps;
        }
        for &variable in &reads.variables {
            let text = self.memory.recall(variable, 0);
            self.heap.visits += text.map_or(0, |text| text.len() as u64 / 64);
            seen = random::child(seen, text.map_or(Val::ABSENT.bits(), random::bytes));
        }
        for &input in &reads.inputs {
            let text = || random::text(self.inputs.text(input));
            seen = random::child(seen, self.inputs.value(model, input).map_or_else(text, Val::bits));
        }
        seen
    }

    /// Fills `hand` with what guards let through, and what `unique` hasn't dealt.
    fn sift(&mut self, rule: RuleId, wanted: impl Fn(AltId) -> bool, hand: &mut Hand) -> Result<(), Stop> {
        let (model, table) = (self.model, &self.tables.rules[rule]);
        let reweighing = table.dealing.as_ref().map_or(Reweighing::Never, |dealing| dealing.reweighing);
        let mut scale = Scale::of(model, std::iter::empty());
        self.scratch.sifted.clear();
        self.scratch.weighed.clear();
        // A description leaves out what `once` has spent, where a sample picks again until it finds something else.
        let leaves_out_spent = table.is_spendable && self.tables.purpose.describes();
        for choice in self.tables.choices_of(rule) {
            let id = AltId(choice.target);
            let is_spent = leaves_out_spent && self.scratch.ledger.shuts(&self.tables.spending, id);
            let is_open = wanted(id) && !is_spent && self.is_open(id)?;
            if reweighing == Reweighing::Never {
                self.scratch.sifted.extend(is_open.then_some(*choice));
            } else if (is_open || reweighing == Reweighing::OfAll)
                && let Some(weight) = self.weight_now(id)?
            {
                scale = scale.with(model, id, weight);
                self.scratch.weighed.extend(is_open.then_some((id, weight)));
            }
            if is_open && model.alternatives[id].guard.as_ref().is_some_and(|guard| guard.is_exclusive) {
                break;
            }
        }
        let (scratch, mut whole) = (&mut *self.scratch, table.whole);
        if reweighing != Reweighing::Never {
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
            // A description starts the whole rule afresh, and a sample only what is open.
            let is_whole = tables.purpose.describes() && !scratch.sifted.is_empty();
            let refilled = if is_whole { tables.choices_of(rule) } else { &scratch.sifted };
            refilled.iter().for_each(|choice| scratch.spent.set(tables, rule, choice, false));
        } else {
            scratch.sifted.retain(|choice| !scratch.spent.holds(choice));
        }
    }

    pub fn is_open(&mut self, alternative: AltId) -> Result<bool, Stop> {
        match &self.model.alternatives[alternative].guard {
            Some(guard) if self.tables.judges(guard) => self.holds(&guard.condition),
            _ => Ok(true),
        }
    }

    /// `None` if it shuts the alternative.
    pub fn weight_now(&mut self, alternative: AltId) -> Result<Option<f64>, Stop> {
        let (model, lowered) = (self.model, self.lowered);
        let weight = &model.alternatives[alternative].weight;
        let Some(computed) = weight.computed.as_ref().filter(|it| self.tables.leaves_open(model, &it.reads)) else {
            return Ok(Some(self.tabled.weights.weight[alternative]));
        };
        let base = self.evaluate(&computed.expr)?.as_number().unwrap_or(0.0);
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
