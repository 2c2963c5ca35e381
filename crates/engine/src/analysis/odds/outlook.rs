//! What is known of each choice before a sample begins.

use crate::drawn::{Body, Memory};
use crate::eval::Evaluator;
use crate::expr::Heap;
use crate::model::{AltId, Guard, Model, RuleId, Table};
use crate::model::{Item, ItemKind, Role, Times};
use crate::tables::Spending;
use crate::tables::{Setting, Weights};

/// Text that is fixed from outside decides the guards that read only it. The generator still judges
/// those on arrival, so nothing above them looks ahead, and a rule that they shut whole is a rejection.
pub struct Outlook {
    pub weights: Weights,
    /// Whether a rule's chances change as a sample grows.
    pub varies: Table<RuleId, bool>,
}

impl Outlook {
    pub fn new(model: &Model, setting: &Setting, mut weights: Weights) -> Outlook {
        let (body, mut memory, heap) = (&Body::default(), Memory::default(), &mut Heap::default());
        memory.reset(model.variables.len(), &setting.given);
        let mut verdict = |guard: &Guard| {
            (guard.reads.values.is_empty() && guard.reads.variables.iter().all(|&variable| memory.holds(variable)))
                .then_some(())?;
            let (inputs, memory) = (&setting.inputs, &memory);
            let mut evaluator = Evaluator { model, inputs, body, memory, heap, own: &[], key: 0, fault: None };
            Some(evaluator.holds(&guard.condition)).filter(|_| evaluator.fault.is_none())
        };
        let mut varies = model.rules.map(|rule| {
            let (mut left, mut has_shut, mut is_unsure) = (0, false, false);
            for id in rule.alts() {
                let guard = model.alternatives[id].guard.as_deref().filter(|guard| !guard.is_settled());
                match guard.map_or(Some(true), &mut verdict) {
                    _ if !weights.drawable.alternatives[id] => {}
                    Some(false) => {
                        (weights.open[id], weights.drawable.alternatives[id], has_shut) = (false, false, true)
                    }
                    sure => (left, is_unsure) = (left + 1, is_unsure || sure.is_none()),
                }
            }
            is_unsure || (has_shut && left == 0) || (rule.is_unique && left > 1)
        });
        let spending = Spending::new(model, setting, &weights);
        for (id, alternative) in model.alternatives.entries().filter(|&(id, _)| weights.drawable.alternatives[id]) {
            varies[alternative.rule] |= !spending.of(model.target_of(alternative.rule)).is_empty()
                || !(spending.marks(id).is_empty() && spending.needs(id).is_empty())
                || alternative.weight.computed.as_ref().is_some_and(|base| !base.reads.is_settled())
                || alternative.leaves().iter().any(|leaf| has_unsure_count(model, &weights, leaf.item))
                || matches!(model.rules[alternative.rule].role, Role::Text(kind, _) if model.kinds[kind].draws(&[]).all(|rule| rule != alternative.rule));
        }
        Outlook { weights, varies }
    }

    pub fn shut(&self, model: &Model, alternative: AltId) -> Option<Shut> {
        match model.alternatives[alternative].weight.base {
            None => Some(Shut::Never),
            _ if !self.weights.open[alternative] => Some(Shut::Guard),
            _ => (!self.weights.drawable.alternatives[alternative]).then_some(Shut::Unfinishable),
        }
    }
}

/// Whether what is drawn before an item, or spent, can change how often it repeats.
fn has_unsure_count(model: &Model, weights: &Weights, item: &Item) -> bool {
    match item.kind {
        ItemKind::Repeat { times, .. } => {
            matches!(weights.times(times), Times::Computed(_)) || model.onces.iter().any(|once| !once.refills)
        }
        ItemKind::Arrange { computed: Some(count), .. } => weights.counts[count].is_none(),
        _ => false,
    }
}

/// Why an alternative isn't drawn.
#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Shut {
    Never,
    Guard,
    Unfinishable,
}

impl Shut {
    pub fn described(self) -> &'static str {
        match self {
            Shut::Never => "never drawn",
            Shut::Guard => "shut by its guard",
            Shut::Unfinishable => "can't be finished here",
        }
    }
}
