//! Evaluates guards and weights on arrival, to find the choices that are open for a pick.

use super::failure::Stop;
use super::machine::Machine;
use crate::eval::Fault;
use crate::tables::{ChoiceSource, OpenChoices, Reweighing, Scale};
use rulesmith_base::random;
use rulesmith_model::expr::{Heap, Pool, Val};
use rulesmith_model::{AltId, Reads, RuleId};

/// Not 0, which hashes to itself.
const SEEN: u64 = random::text("seen");

impl<const STEERED: bool> Machine<'_, STEERED> {
    /// Calls `work` with the rule's open choices. Neither the sample nor its count of steps depends on a cache hit.
    pub fn with_open_choices<T>(
        &mut self,
        rule: RuleId,
        work: impl FnOnce(&mut Self, &OpenChoices) -> T,
    ) -> Result<T, Stop> {
        let tables = self.tables;
        let (reads, choice_cache) =
            match tables.rules[rule].dynamic_pick.as_ref().map(|dynamic_pick| &dynamic_pick.choice_source) {
                Some(ChoiceSource::Fixed(open_choices)) => return Ok(work(self, open_choices)),
                Some(ChoiceSource::ChoiceCache(reads, choice_cache)) => (reads, choice_cache),
                Some(ChoiceSource::Fresh) | None => return self.with_fresh_choices(rule, |_| true, work),
            };
        self.spend(1 + tables.choices_of(rule).len() / 64)?;
        let seen = self.hash_reads(reads);
        if let Some(open_choices) = choice_cache.get(seen) {
            return Ok(work(self, open_choices));
        }
        let mut open_choices = OpenChoices::default();
        self.filter_open_aside(rule, &mut open_choices)?;
        let has_room = !tables.cache_budget.is_used_up();
        if has_room || tables.rules[rule].is_spendable {
            open_choices.build(&tables.spending, self.refilling_once(rule).is_some());
        }
        if !has_room {
            return Ok(work(self, &open_choices));
        }
        tables.cache_budget.take(&open_choices);
        Ok(work(self, choice_cache.add(seen, open_choices)))
    }

    /// The same, among only the alternatives that are `wanted`.
    pub fn with_fresh_choices<T>(
        &mut self,
        rule: RuleId,
        wanted: impl Fn(AltId) -> bool,
        work: impl FnOnce(&mut Self, &OpenChoices) -> T,
    ) -> Result<T, Stop> {
        self.spend(self.tables.choices_of(rule).len())?;
        let mut open_choices = self.scratch.open_choices.take().unwrap_or_default();
        let outcome = self.filter_open(rule, wanted, &mut open_choices).map(|()| work(self, &open_choices));
        self.scratch.open_choices = Some(open_choices);
        outcome
    }

    /// Filters, and then undoes what that added to the sample's heap and its count of steps.
    fn filter_open_aside(&mut self, rule: RuleId, open_choices: &mut OpenChoices) -> Result<(), Stop> {
        let before = self.heap.extent();
        let outcome = self.filter_open(rule, |_| true, open_choices);
        self.heap.shrink_to(before);
        outcome
    }

    /// A hash of the present values of what a rule reads.
    fn hash_reads(&mut self, reads: &Reads) -> u64 {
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

    /// Fills `open_choices` with the alternatives whose guards hold, less those that `unique` has already drawn.
    fn filter_open(
        &mut self,
        rule: RuleId,
        wanted: impl Fn(AltId) -> bool,
        open_choices: &mut OpenChoices,
    ) -> Result<(), Stop> {
        let (model, table) = (self.model, &self.tables.rules[rule]);
        let reweighing = table.dynamic_pick.as_ref().map_or(Reweighing::Never, |dynamic_pick| dynamic_pick.reweighing);
        let mut scale = Scale::of(model, std::iter::empty());
        self.scratch.left_open.clear();
        self.scratch.weighed.clear();
        // A description leaves out what `once` has spent, where a sample picks again until it finds something else.
        let leaves_out_spent = table.is_spendable && self.tables.purpose.describes();
        for choice in self.tables.choices_of(rule) {
            let id = AltId(choice.target);
            let is_spent = leaves_out_spent && self.scratch.once_state.shuts(&self.tables.spending, id);
            let is_open = wanted(id) && !is_spent && self.is_open(id)?;
            if reweighing == Reweighing::Never {
                self.scratch.left_open.extend(is_open.then_some(*choice));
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
            scratch.left_open.extend(scratch.weighed.iter().map(|&(id, weight)| scale.choice(model, id, weight)));
            whole = scale.whole();
        }
        if model.rules[rule].is_unique {
            self.leave_out_drawn(rule);
        }
        open_choices.fill(model, whole, self.scratch.left_open.iter().copied());
        Ok(())
    }

    fn leave_out_drawn(&mut self, rule: RuleId) {
        let (tables, scratch) = (self.tables, &mut *self.scratch);
        if tables.rules[rule].is_spendable {
            scratch.once_state.update_exhausted(&tables.spending);
        }
        let is_gone =
            |choice| scratch.spent.holds(choice) || scratch.once_state.shuts(&tables.spending, AltId(choice.target));
        if scratch.left_open.iter().all(is_gone) {
            // When `unique` runs out, a description refills the whole rule, and a sample only the open alternatives.
            let is_whole = tables.purpose.describes() && !scratch.left_open.is_empty();
            let refilled = if is_whole { tables.choices_of(rule) } else { &scratch.left_open };
            refilled.iter().for_each(|choice| scratch.spent.set(tables, rule, choice, false));
        } else {
            scratch.left_open.retain(|choice| !scratch.spent.holds(choice));
        }
    }

    #[inline(always)]
    pub fn is_open(&mut self, alternative: AltId) -> Result<bool, Stop> {
        match &self.model.alternatives[alternative].guard {
            Some(guard) if self.tables.judges(guard) => self.holds(&guard.condition),
            _ => Ok(true),
        }
    }

    /// The alternative's weight at this moment; `None` if that shuts it.
    pub fn weight_now(&mut self, alternative: AltId) -> Result<Option<f64>, Stop> {
        let (model, generator_state) = (self.model, self.generator_state);
        let weight = &model.alternatives[alternative].weight;
        let Some(computed) = weight.computed.as_ref().filter(|it| self.tables.leaves_open(model, &it.reads)) else {
            return Ok(Some(self.context_tables.weights.weight[alternative]));
        };
        let base = self.evaluate(&computed.expr)?.as_number().unwrap_or(0.0);
        let result = generator_state.setting.weigh(weight, base, drop);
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
