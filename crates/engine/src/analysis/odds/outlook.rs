//! What is known of each choice before a sample begins.

use crate::drawn::{Body, Memory};
use crate::eval::Evaluator;
use crate::expr::Heap;
use crate::model::{AltId, Guard, Model, RuleId, Table};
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
            guard.variables.iter().all(|&variable| memory.holds(variable)).then_some(())?;
            let (inputs, memory) = (&setting.inputs, &memory);
            let mut evaluator = Evaluator { model, inputs, body, memory, heap, own: &[], key: 0, fault: None };
            Some(evaluator.holds(&guard.condition)).filter(|_| evaluator.fault.is_none())
        };
        let varies = model.rules.map(|rule| {
            let (mut left, mut has_shut, mut is_unsure) = (0, false, false);
            for id in rule.alts() {
                let guard = model.alternatives[id].guard.as_deref().filter(|guard| !guard.variables.is_empty());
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
