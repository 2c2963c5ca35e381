//! What decides how often an alternative is picked, or an item repeated: weights, guards and counts.

use super::{AttributeId, InputId, KindId, Model, TagId, VariableId};
use crate::expr::{Expr, Val};
use rulesmith_base::binary::shared;
use rulesmith_base::limits;
use rulesmith_base::source::Span;
use serde::{Deserialize, Serialize};
use std::sync::Arc;

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Weight {
    /// With ranks resolved; `None` is `never`. It is 1 where `computed` gives the base.
    pub base: Option<f64>,
    #[serde(with = "shared::optional")]
    pub computed: Option<Arc<Computed>>,
    /// Whether the base is a fixed share of the rule's picks, in per cent.
    pub is_share: bool,
    pub rank: Option<u32>,
    pub modifiers: Vec<(TagId, f64)>,
    pub multipliers: Vec<(AttributeId, f64)>,
    /// Those of `*=`, ascending.
    pub factors: Vec<f64>,
    /// From the `@`, if there is one.
    pub span: Option<Span>,
}

impl Weight {
    /// The least weight that a culture can reduce an alternative to, so that it never makes one impossible.
    pub const FLOOR: f64 = 0.01;
}

/// That of an alternative that states none.
impl Default for Weight {
    fn default() -> Self {
        let (modifiers, multipliers, factors) = Default::default();
        Weight {
            base: Some(1.0),
            computed: None,
            is_share: false,
            rank: None,
            modifiers,
            multipliers,
            factors,
            span: None,
        }
    }
}

#[derive(Debug, Serialize, Deserialize)]
pub struct Computed {
    pub expr: Expr,
    pub reads: Reads,
    pub span: Span,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Guard {
    pub condition: Expr,
    pub reads: Reads,
    /// If it reads drawn values: the operands of its `and` that don't. If one is false, the context alone shuts it.
    pub settled: Vec<Expr>,
    /// Whether it is known never to hold along with the guard of another alternative of its rule.
    pub is_exclusive: bool,
    pub span: Span,
}

impl Guard {
    /// Whether the context alone decides it.
    pub fn is_settled(&self) -> bool {
        self.reads.is_settled()
    }
}

/// A `{ }` with a computed end.
#[derive(Debug, Serialize, Deserialize)]
pub struct Count {
    pub low: Expr,
    pub high: Expr,
    pub reads: Reads,
    /// Whether an `as` follows it.
    pub is_arranged: bool,
    pub span: Span,
}

impl Count {
    /// The fewest and the most, from the values of its ends. Where they cross, the upper one wins.
    pub fn bounds(low: Val, high: Val) -> (u32, u32) {
        // One past the limit, so that drawing it is an error rather than quietly too few.
        let whole = |end: Val| end.as_number().unwrap_or(0.0).clamp(0.0, limits::EXPANSIONS as f64 + 1.0) as u32;
        (whole(low).min(whole(high)), whole(high))
    }
}

/// What an expression reads while a sample is drawn. Each list is sorted, and holds nothing twice.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Reads {
    pub variables: Vec<VariableId>,
    /// Each `Name.value`, as a place in the kind's fields.
    pub values: Vec<(KindId, usize)>,
    pub inputs: Vec<InputId>,
    /// Whether it reads any more of the sample than that, or a parameter or a member.
    pub sample: bool,
}

impl Reads {
    pub fn of<'a>(all: impl IntoIterator<Item = &'a Reads>) -> Reads {
        let mut merged = Reads::default();
        for reads in all {
            merged.variables.extend(&reads.variables);
            merged.values.extend(&reads.values);
            merged.inputs.extend(&reads.inputs);
            merged.sample |= reads.sample;
        }
        merged.tidied()
    }

    pub fn tidied(mut self) -> Reads {
        fn tidy<T: Ord>(list: &mut Vec<T>) {
            rulesmith_base::order::sort_by(list, Ord::cmp);
            list.dedup();
            list.shrink_to_fit();
        }
        tidy(&mut self.variables);
        tidy(&mut self.values);
        tidy(&mut self.inputs);
        self
    }

    /// Whether it reads nothing but the context.
    pub fn is_settled(&self) -> bool {
        self.variables.is_empty() && self.values.is_empty() && !self.sample
    }

    /// Whether it reads an input that a run changes from one sample to the next.
    pub fn follows_run(&self, model: &Model) -> bool {
        self.inputs.iter().any(|&input| model.inputs[input].next.is_some())
    }

    /// Whether it can change within one context, and so must be evaluated each time that a sample reaches it.
    pub fn varies(&self, model: &Model) -> bool {
        !self.is_settled() || self.follows_run(model)
    }
}
