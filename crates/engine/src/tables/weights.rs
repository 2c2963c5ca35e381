//! Each alternative's weight in a context, and whether it can be drawn there.

use super::Setting;
use crate::drawn::Body;
use crate::drawn::Memory;
use crate::eval::Evaluator;
use crate::expr::Heap;
use crate::graph::Successors;
use crate::model::{
    AltId, Alternative, AttributeId, FieldSource, Id, Item, ItemKind, Model, RuleId, Table, TagId, Weight,
};
use rulesmith_syntax::diagnostic::Diagnostic;
use rulesmith_syntax::diagnostic::DiagnosticExt;

/// One step from a weight's base to its result.
#[derive(Clone, Copy)]
pub enum Term {
    Affinity { tag: TagId, modifier: f64, adds: f64 },
    Multiplier { attribute: AttributeId, multiplier: f64, factor: f64 },
    Floor { from: f64 },
}

impl Weight {
    /// No culture makes anything impossible.
    pub const FLOOR: f64 = 0.01;

    /// The formula's result; 0 for `never`. `note` is shown each step.
    pub fn within(&self, setting: &Setting, mut note: impl FnMut(Term)) -> f64 {
        let Some(mut weight) = self.base else { return 0.0 };
        for &(tag, modifier) in &self.modifiers {
            let adds = setting.affinities[tag] * modifier + 0.0;
            weight += adds;
            note(Term::Affinity { tag, modifier, adds });
        }
        for &(attribute, multiplier) in &self.multipliers {
            let factor = 1.0 + (multiplier - 1.0) * setting.attributes[attribute];
            weight *= factor;
            note(Term::Multiplier { attribute, multiplier, factor });
        }
        if weight < Weight::FLOOR {
            note(Term::Floor { from: weight });
            return Weight::FLOOR;
        }
        weight
    }
}

#[derive(Clone)]
pub struct Weights {
    pub weight: Table<AltId, f64>,
    /// Whether its guard lets it through. A guard on remembered text counts as open.
    pub open: Table<AltId, bool>,
    /// What can be drawn: open, not `never`, and sure of a way to finish.
    pub drawable: Finishing,
}

impl Weights {
    /// Fails if a weight or a guard has no finite value in this context.
    pub fn new(model: &Model, setting: &Setting) -> Result<Self, Diagnostic> {
        let weight = model.alternatives.map(|alternative| alternative.weight.within(setting, drop));
        if let Some(overflowing) = weight.find(|weight| !weight.is_finite()).map(|id| &model.alternatives[id]) {
            return Err(Diagnostic::error(
                "out-of-range",
                format!("this weight is too large to compute with {}", setting.title(model)),
            )
            .at(overflowing.weight.span.unwrap_or(overflowing.span), "not finite")
            .with_help("use smaller numbers: only the ratios between weights matter"));
        }
        let (body, memory, mut heap) = (Body::default(), Memory::default(), Heap::default());
        let mut evaluator = Evaluator {
            model,
            inputs: &setting.inputs,
            body: &body,
            memory: &memory,
            heap: &mut heap,
            own: &[],
            key: 0,
            fault: None,
        };
        let open = model.alternatives.map(|alternative| {
            alternative
                .guard
                .as_ref()
                .is_none_or(|guard| !guard.variables.is_empty() || evaluator.holds(&guard.condition))
        });
        if let Some(fault) = evaluator.fault {
            return Err(fault.diagnostic());
        }
        let drawable = Finishing::new(model, setting.tier, true, |id| open[id] && weight[id] > 0.0);
        Ok(Weights { weight, open, drawable })
    }

    /// The chance of each alternative when its rule is expanded, leaving aside guards on
    /// remembered text and `unique`.
    pub fn chances(&self, model: &Model) -> Table<AltId, f64> {
        let mut chances = model.alternatives.map(|_| 0.0);
        for rule in model.rules.iter() {
            let drawable = || rule.alts().filter(|&id| self.drawable.alternatives[id]);
            // Dividing by the largest first keeps the sum finite.
            let largest = drawable().map(|id| self.weight[id]).fold(0.0, f64::max);
            let scale = if largest > 1e290 { largest } else { 1.0 };
            let total: f64 = drawable().map(|id| self.weight[id] / scale).sum();
            drawable().for_each(|id| chances[id] = self.weight[id] / scale / total);
        }
        chances
    }
}

/// What has a way to finish.
#[derive(Clone)]
pub struct Finishing {
    pub alternatives: Table<AltId, bool>,
    pub rules: Table<RuleId, bool>,
}

impl Finishing {
    /// Using only the alternatives that `admits`, and no unsupported symbol if `heeds_unsupported`.
    pub fn new(model: &Model, tier: Option<usize>, heeds_unsupported: bool, admits: impl Fn(AltId) -> bool) -> Self {
        let mut finishing =
            Finishing { alternatives: model.alternatives.map(|_| false), rules: model.rules.map(|_| false) };
        let mut waiting_on = model.alternatives.map(|_| 0);
        let (mut waits, mut ready, mut needs) = (Vec::new(), Vec::new(), Vec::new());
        for (id, alternative) in model.alternatives.entries().filter(|&(id, _)| admits(id)) {
            needs.clear();
            let leaves = alternative.leaves();
            if !leaves
                .iter()
                .all(|leaf| Finishing::needs(model, tier, heeds_unsupported, alternative, leaf.item, &mut needs))
            {
                continue;
            }
            waiting_on[id] = needs.len() as u32;
            ready.extend(needs.is_empty().then_some((id, alternative.rule)));
            waits.extend(needs.iter().map(|needed| (needed.index(), (id, alternative.rule))));
        }
        let waiters = Successors::new(model.rules.len(), &waits);
        while let Some((id, rule)) = ready.pop() {
            finishing.alternatives[id] = true;
            if std::mem::replace(&mut finishing.rules[rule], true) {
                continue;
            }
            for &(waiter, owner) in waiters.of(rule.index()) {
                waiting_on[waiter] -= 1;
                ready.extend((waiting_on[waiter] == 0).then_some((waiter, owner)));
            }
        }
        finishing
    }

    /// Adds the rules that must finish for one leaf of `alternative` to. False if it never can.
    pub fn needs(
        model: &Model,
        tier: Option<usize>,
        heeds_unsupported: bool,
        alternative: &Alternative,
        item: &Item,
        needs: &mut Vec<RuleId>,
    ) -> bool {
        match &item.kind {
            ItemKind::Rule(rule) => needs.push(*rule),
            ItemKind::Repeat { body, times } => {
                let (fewest, _) = model.policy(alternative.rule, tier).bounds(*times, u32::MAX);
                needs.extend((fewest > 0).then_some(*body));
            }
            ItemKind::Arrange { body, patterns, count } => {
                needs.push(*body);
                return !model.layouts(patterns.iter().copied(), *count, tier).is_empty();
            }
            ItemKind::Part { kind, fixed } => {
                for (place, field) in model.kinds[*kind].fields.iter().enumerate() {
                    if let FieldSource::Options(rule) = field.source {
                        needs.extend(fixed.iter().all(|&(other, _)| other != place).then_some(rule));
                    }
                }
                return !heeds_unsupported || model.kinds[*kind].unsupported.is_none();
            }
            ItemKind::Join(join) => return !heeds_unsupported || model.joins[*join].unsupported.is_none(),
            _ => {}
        }
        true
    }
}
