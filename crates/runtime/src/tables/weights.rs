//! Each alternative's weight in a context, and whether it can be drawn there.

use super::{Finishing, Setting, Settled, Totals};
use crate::drawn::{Body, Memory};
use crate::eval::Evaluator;
use rulesmith_base::diagnostic::Diagnostic;
use rulesmith_model::expr::{Expr, Fault, Heap, Val};
use rulesmith_model::{
    AltId, Alternative, AttributeId, Count, Guard, Item, Model, Role, RuleId, Table, TagId, Times, Weight,
};

/// One step from a weight's base to its result.
#[derive(Clone, Copy)]
pub enum Term {
    Affinity {
        tag: TagId,
        modifier: f64,
        adds: f64,
    },
    Multiplier {
        attribute: AttributeId,
        multiplier: f64,
        factor: f64,
    },
    Floor {
        from: f64,
    },
    /// A `*=`.
    Factor(f64),
}

impl Setting {
    /// Applies the culture and the factors to a base weight; 0 means shut. `note` is called with each step.
    pub fn weigh(&self, of: &Weight, base: f64, mut note: impl FnMut(Term)) -> f64 {
        let is_exact = of.is_share || of.computed.is_some();
        if of.base.is_none() || (is_exact && base <= 0.0) {
            return 0.0;
        }
        let mut weight = base;
        for &(tag, modifier) in &of.modifiers {
            let adds = self.affinities[tag] * modifier + 0.0;
            weight += adds;
            note(Term::Affinity { tag, modifier, adds });
        }
        for &(attribute, multiplier) in &of.multipliers {
            let factor = 1.0 + (multiplier - 1.0) * self.attributes[attribute];
            weight *= factor;
            note(Term::Multiplier { attribute, multiplier, factor });
        }
        if weight < Weight::FLOOR && !(is_exact && of.modifiers.is_empty() && of.multipliers.is_empty()) {
            note(Term::Floor { from: weight });
            weight = Weight::FLOOR;
        }
        for &factor in &of.factors {
            weight *= factor;
            note(Term::Factor(factor));
        }
        // Below this there is no power of two to scale by.
        if of.factors.contains(&0.0) {
            0.0
        } else if weight < f64::MIN_POSITIVE {
            f64::MIN_POSITIVE
        } else {
            weight
        }
    }
}

#[derive(Clone)]
pub struct Weights {
    /// As stated or computed; 0 for `never`, and 1 for one that reads what has been drawn.
    pub base: Table<AltId, f64>,
    /// In per cent for a share.
    pub weight: Table<AltId, f64>,
    /// Whether its guard, its computed base and its factors let it through, as far as the context can tell.
    pub open: Table<AltId, bool>,
    /// What can be drawn: open, not `never`, and sure of a way to finish.
    pub drawable: Finishing,
    pub counts: Settled,
}

/// Evaluates the guards, weights and counts that read nothing but the context.
struct Settling<'a>(Evaluator<'a>);

impl Settling<'_> {
    fn value(&mut self, expr: &Expr) -> Result<Val, Fault> {
        self.0.heap.clear();
        let value = self.0.value(expr);
        self.0.fault.take().map_or(Ok(value), Err)
    }

    fn admits(&mut self, guard: &Guard) -> Result<bool, Fault> {
        if guard.is_settled() {
            return Ok(self.value(&guard.condition)? == Val::TRUE);
        }
        // An earlier operand may short-circuit this one, so an error in it is raised only on arrival.
        Ok(guard.settled.iter().all(|operand| self.value(operand).ok().is_none_or(|value| value == Val::TRUE)))
    }

    /// Its base, and whether its guard lets it through.
    fn alternative(&mut self, Alternative { weight, guard, .. }: &Alternative) -> Result<(f64, bool), Fault> {
        let is_admitted = guard.as_ref().map_or(Ok(true), |guard| self.admits(guard))?;
        let base =
            match weight.computed.as_ref().filter(|base| base.reads.is_settled()).map(|base| self.value(&base.expr)) {
                None => weight.base.unwrap_or(0.0),
                Some(Err(fault)) if is_admitted => return Err(fault),
                Some(base) => base.ok().and_then(Val::as_number).unwrap_or(0.0),
            };
        Ok((base, is_admitted))
    }

    /// Its base, its weight, and whether its guard lets it through.
    fn weight(&mut self, model: &Model, setting: &Setting, of: &Alternative) -> Result<(f64, f64, bool), Diagnostic> {
        let (base, is_admitted) = self.alternative(of).map_err(|fault| match model.rules[of.rule].role {
            Role::Rows(_) => fault.diagnostic().at(of.span, "for this row"),
            _ => fault.diagnostic(),
        })?;
        let weight = setting.weigh(&of.weight, base, drop);
        if !weight.is_finite() {
            let message = format!("this weight is too large to compute with {}", setting.title(model));
            return Err(Diagnostic::error("out-of-range", message)
                .at(of.weight.span.unwrap_or(of.span), "not finite")
                .with_help("use smaller numbers: only the ratios between weights matter"));
        }
        Ok((base, weight, is_admitted))
    }

    /// A count with no finite value is an error only if a sample comes to it.
    fn count(&mut self, count: &Count) -> Option<(u32, u32)> {
        count.reads.is_settled().then_some(())?;
        Some(Count::bounds(self.value(&count.low).ok()?, self.value(&count.high).ok()?))
    }
}

impl Weights {
    /// Fails if a weight or a guard has no finite value in this context.
    pub fn new(model: &Model, setting: &Setting) -> Result<Self, Diagnostic> {
        let (body, memory, mut heap) = (Body::default(), Memory::default(), Heap::default());
        let mut settling = Settling(Evaluator::new(model, &setting.inputs, &body, &memory, &mut heap));
        let (mut base, mut weight, mut open) = (Table::default(), Table::default(), Table::default());
        for alternative in model.alternatives.iter() {
            let (own, result, is_admitted) = match settling.weight(model, setting, alternative) {
                // That is an error only once a description comes to it.
                Err(_) if model.rules[alternative.rule].describes() => (1.0, 1.0, true),
                settled => settled?,
            };
            let is_only_written = alternative.weight.base.is_none() && !alternative.weight.factors.contains(&0.0);
            base.add(own);
            weight.add(result);
            open.add(is_admitted && (result > 0.0 || is_only_written));
        }
        let counts = model.counts.map(|count| settling.count(count));
        let drawable = Finishing::counted(model, setting.tier, true, &counts, |id| open[id] && weight[id] > 0.0);
        Ok(Weights { base, weight, open, drawable, counts })
    }

    /// For descriptions, which judge every guard, weight and count on arrival, and pick an alternative before they
    /// know whether it can be finished.
    pub fn unsettled(model: &Model, setting: &Setting) -> Self {
        let base = model.alternatives.map(|alternative| alternative.weight.base.unwrap_or(0.0));
        let weighed = |(id, of): (AltId, &Alternative)| setting.weigh(&of.weight, base[id], drop).min(f64::MAX);
        let weight: Table<AltId, f64> = model.alternatives.entries().map(weighed).collect();
        let open = weight.map(|&weight| weight > 0.0);
        let drawable = Finishing { alternatives: open.clone(), rules: model.rules.map(|_| true) };
        Weights { base, weight, open, drawable, counts: model.counts.map(|_| None) }
    }

    /// [`Finishing::needs`] in this context.
    pub fn needs(
        &self,
        model: &Model,
        setting: &Setting,
        of: &Alternative,
        item: &Item,
        needs: &mut Vec<RuleId>,
    ) -> bool {
        Finishing::needs_counted(model, setting.tier, true, &self.counts, of, item, needs)
    }

    /// A computed count as a plain one, if the context settles it.
    pub fn times(&self, times: Times) -> Times {
        let Times::Computed(count) = times else { return times };
        self.counts[count].map_or(times, |(least, most)| Times::Between(least, most))
    }

    /// The totals of those of `alternatives` that can be drawn.
    pub fn totals(&self, model: &Model, alternatives: impl Iterator<Item = AltId>) -> Totals {
        alternatives
            .filter(|&id| self.drawable.alternatives[id])
            .fold(Totals::default(), |totals, id| totals.with(self.weight[id], model.alternatives[id].weight.is_share))
    }

    /// The chance of each alternative when its rule is expanded, leaving aside all that is judged on arrival.
    pub fn chances(&self, model: &Model) -> Table<AltId, f64> {
        let mut chances = model.alternatives.map(|_| 0.0);
        for rule in model.rules.iter() {
            let Totals { shares, plain } = self.totals(model, rule.alts());
            // A sum that overflows is taken again in a larger unit.
            let [of_shares, of_plain] = [shares, plain].map(|sum| if sum.is_finite() { 1.0 } else { 1e20 });
            let weighed = rule.alts().filter(|&id| self.drawable.alternatives[id]).map(|id| {
                let is_share = model.alternatives[id].weight.is_share;
                (id, self.weight[id] / if is_share { of_shares } else { of_plain }, is_share)
            });
            let totals = weighed.clone().fold(Totals::default(), |sum, (_, own, is_share)| sum.with(own, is_share));
            weighed.for_each(|(id, own, is_share)| chances[id] = totals.chance(own, is_share));
        }
        chances
    }
}
