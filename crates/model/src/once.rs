//! `once` and `unique … within run`: what mustn't repeat, and the hashes (*tokens*) that identify what is spent.

use super::{Alternative, KindId, Model, Role, RuleId};
use crate::expr::{Heap, Unpacked, Val};
use rulesmith_base::random;
use rulesmith_base::source::Span;
use serde::{Deserialize, Serialize};
use std::fmt::Write;

/// A `once`, or a `unique … within run`.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct Once {
    pub target: Target,
    pub within: Within,
    /// Whether it is `unique`, and so starts afresh when nothing is left.
    pub refills: bool,
    pub span: Span,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord, Serialize, Deserialize)]
pub enum Target {
    /// Its alternatives. The rule for all of a table's rows stands for the table's other rules too.
    Rule(RuleId),
    /// A place in the kind's fields.
    Value(KindId, usize),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub enum Within {
    Sample,
    /// Each outermost expansion of this rule.
    Rule(RuleId),
    Run,
}

impl Alternative {
    /// What is spent when it is picked. Weights inside its brackets play no part.
    pub fn token(&self) -> u64 {
        self.hash[1]
    }
}

impl Model {
    /// Those that count while a sample is drawn. The others count within one description.
    pub fn drawing_onces(&self) -> impl Iterator<Item = &Once> {
        self.onces.iter().filter(|once| !matches!(once.target, Target::Rule(rule) if self.rules[rule].describes()))
    }

    /// `<rule>`, `Table` or `Name.value`. A run's state is filed under this, so it may never change.
    pub fn target_title(&self, target: Target) -> String {
        match target {
            Target::Rule(rule) => self.rule_title(rule),
            Target::Value(kind, place) => {
                let kind = &self.kinds[kind];
                let name = if kind.is_form { format!("<{}>", kind.name) } else { kind.name.clone() };
                format!("{name}.{}", kind.fields[place].name)
            }
        }
    }

    /// The target that a pick from this rule counts against.
    pub fn target_of(&self, rule: RuleId) -> Target {
        match self.rules[rule].role {
            Role::Rows(kind) => Target::Rule(self.kinds[kind].rows_for(&[]).unwrap_or(rule)),
            _ => Target::Rule(rule),
        }
    }

    /// What is spent when a part takes this value: a hash of its spelling. `spare` is room to write in.
    pub fn token(&self, heap: &Heap, value: Val, spare: &mut String) -> u64 {
        if let Some(label) = value.as_label() {
            return random::text(&self.pool.labels[label]);
        }
        spare.clear();
        self.spell(heap, value, spare);
        random::text(spare)
    }

    /// A constant as it is spelt.
    pub fn shown(&self, value: Val) -> String {
        let mut spelling = String::new();
        self.spell(&Heap::default(), value, &mut spelling);
        spelling
    }

    /// Appends a value as `<Name.value>` prints it in English.
    pub fn spell(&self, heap: &Heap, value: Val, out: &mut String) {
        match value.unpack() {
            Unpacked::Number(number) => _ = write!(out, "{number}"),
            Unpacked::Truth(truth) => _ = write!(out, "{truth}"),
            Unpacked::Label(label) => out.push_str(&self.pool.labels[label]),
            Unpacked::Made => out.push_str(heap.text(value).unwrap_or_default()),
            Unpacked::Record => out.push_str(&self.kinds[heap.record(&self.pool, value).0].name),
            Unpacked::List => {
                for (place, &item) in heap.items(&self.pool, value).iter().enumerate() {
                    out.push_str(if place > 0 { ", " } else { "" });
                    self.spell(heap, item, out);
                }
            }
            _ => {}
        }
    }
}
