//! The compiled form of a pack: every name is an id, and nothing depends on a context yet.
//!
//! Named things are numbered in the order of their names, so that the order of files and of
//! declarations can't reach a sample.

mod artwork;
mod descriptions;
pub mod drawing;
pub mod expr;
mod ids;
mod inputs;
mod odds;
mod once;
mod rows;
mod rules;
mod shaping;
mod spellings;
pub mod text;

pub use artwork::{Artwork, Layer};
pub use descriptions::*;
pub use ids::*;
pub use inputs::{Input, InputKind, Inputs};
pub use odds::{Computed, Count, Guard, Reads, Weight};
pub use once::{Once, Target, Within};
pub use rows::Rows;
pub use rules::*;
pub use rulesmith_base::operators::Fold;
pub use shaping::*;
pub use spellings::{Spelling, Spelt};

use crate::expr::{Expr, Pool, Type, Val};
use crate::text::Inflections;
use rulesmith_base::binary;
use rulesmith_base::source::Span;
use serde::{Deserialize, Serialize};

#[derive(Debug, Default, Serialize, Deserialize)]
pub struct Model {
    /// Declared, or the one rule that no other uses.
    pub start: Option<RuleId>,
    /// A rule that only descriptions reach, but that could also have been meant as the start.
    pub described_start: Option<Named>,
    pub rules: Table<RuleId, Rule>,
    pub alternatives: Table<AltId, Alternative>,
    /// Forms and symbols.
    pub kinds: Table<KindId, Kind>,
    pub joins: Table<JoinId, Join>,
    pub slots: Table<SlotId, Slot>,
    pub variables: Table<VariableId, Named>,
    pub counts: Table<CountId, Count>,
    pub onces: Table<OnceId, Once>,
    /// Each `*=` that matches nothing in its rule.
    pub unmatched_factors: Vec<(RuleId, Span)>,

    pub tags: Table<TagId, Named>,
    /// Named in full, as `block.attribute`.
    pub attributes: Table<AttributeId, Named>,
    pub inputs: Table<InputId, Input>,
    pub cultures: Table<CultureId, Culture>,
    pub patterns: Table<PatternId, Pattern>,
    pub budget: Option<Budget>,

    pub facts: Table<FactId, Fact>,
    /// Each fact after those that it reads.
    pub fact_order: Vec<FactId>,
    pub rejects: Vec<Reject>,
    pub classes: Table<ClassId, Named>,
    pub intents: Vec<Named>,
    pub readings: Vec<Reading>,
    pub expectations: Vec<Expectation>,
    /// Whether any expression reads the sample's `text`.
    pub reads_text: bool,

    pub spellings: Vec<Spelling>,
    pub inflections: Inflections,
    pub descriptions: Descriptions,
    pub artwork: Artwork,
    #[serde(serialize_with = "binary::sorted")]
    pub drawings: drawing::Drawings,
    /// The labels and constant lists that values refer to.
    pub pool: Pool,
    /// A hash of every declaration that can change a sample.
    pub fingerprint: u64,
    /// Whether some expression nests so deep that walking it could overflow a small stack.
    pub is_deep: bool,
}

impl Model {
    /// Runs `work`, on a larger stack if the pack's expressions nest deeply.
    #[inline(always)]
    pub fn with_room<T: Send>(&self, work: impl FnOnce() -> T + Send) -> T {
        if self.is_deep { rulesmith_base::stack::with_large_stack(work) } else { work() }
    }

    /// Whether the model that has just been read from a compiled pack refers only to what it has.
    pub fn is_consistent(&self) -> bool {
        let covered = [
            self.rules.covers_ids_read(),
            self.alternatives.covers_ids_read(),
            self.kinds.covers_ids_read(),
            self.joins.covers_ids_read(),
            self.slots.covers_ids_read(),
            self.variables.covers_ids_read(),
            self.counts.covers_ids_read(),
            self.onces.covers_ids_read(),
            self.tags.covers_ids_read(),
            self.attributes.covers_ids_read(),
            self.inputs.covers_ids_read(),
            self.cultures.covers_ids_read(),
            self.patterns.covers_ids_read(),
            self.facts.covers_ids_read(),
            self.classes.covers_ids_read(),
            self.pool.labels.covers_ids_read(),
        ];
        let has_alternatives = |Rule { alternatives, .. }: &Rule| {
            alternatives.start <= alternatives.end && alternatives.end as usize <= self.alternatives.len()
        };
        !covered.contains(&false) && self.rules.iter().all(has_alternatives)
    }
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Named {
    pub name: String,
    /// The name where it is declared.
    pub span: Span,
}

/// A form or a symbol.
#[derive(Debug, Serialize, Deserialize)]
pub struct Kind {
    pub name: String,
    pub span: Span,
    /// The name as a value.
    pub label: LabelId,
    pub is_form: bool,
    pub table: Option<Rows>,
    /// A table's columns, then those declared, then the slots that it consumes without declaring them.
    pub fields: Vec<Field>,
    /// Places in `fields`, each after those that it reads.
    pub field_order: Vec<usize>,
    /// Whether some alternative gives it a capture.
    pub consumes: bool,
    /// Why the game can't show it.
    pub unsupported: Option<Named>,
    /// For a form, the rule that yields just it, for use as a start.
    pub entry: Option<RuleId>,
}

impl Kind {
    pub fn field(&self, name: &str) -> Option<usize> {
        self.fields.iter().position(|field| field.name == name)
    }
}

#[derive(Debug, Serialize, Deserialize)]
pub struct Field {
    pub name: String,
    pub span: Span,
    pub source: FieldSource,
    pub ty: Type,
    /// What each [`Expr::Made`] in its expression expands, and the salt of that expansion.
    pub texts: Vec<(RuleId, u64)>,
}

#[derive(Debug, Serialize, Deserialize)]
pub enum FieldSource {
    /// `a | b`: a rule whose alternatives each hold one [`ItemKind::Option`].
    Options(RuleId),
    /// `0..1`
    Drawn(Expr),
    Computed(Expr),
    /// A cell of the table's row.
    Column,
    /// Folded from modifiers, or else the default.
    Slot(SlotId, Option<Expr>),
}

impl FieldSource {
    /// The expression that gives the value when nothing else has.
    pub fn expr(&self) -> Option<&Expr> {
        match self {
            FieldSource::Drawn(expr) | FieldSource::Computed(expr) | FieldSource::Slot(_, Some(expr)) => Some(expr),
            FieldSource::Options(_) | FieldSource::Column | FieldSource::Slot(_, None) => None,
        }
    }
}

#[derive(Debug, Serialize, Deserialize)]
pub struct Join {
    pub name: String,
    pub span: Span,
    pub label: LabelId,
    pub unsupported: Option<Named>,
}

#[derive(Debug, Serialize, Deserialize)]
pub struct Slot {
    pub name: String,
    pub span: Span,
    pub fold: Fold,
    pub adopted_by: Option<RuleId>,
}

#[derive(Debug, Serialize, Deserialize)]
pub struct Culture {
    pub name: String,
    pub span: Span,
    pub leanings: Leanings,
    /// In source order; the first is the default.
    pub phases: Vec<Phase>,
}

#[derive(Debug, Serialize, Deserialize)]
pub struct Phase {
    pub name: String,
    pub span: Span,
    /// A place in the culture's phases.
    pub extends: Option<usize>,
    pub leanings: Leanings,
}

/// The affinities and attribute values that one culture or phase declares, without those it inherits.
#[derive(Debug, Default, Serialize, Deserialize)]
pub struct Leanings {
    pub affinities: Vec<(TagId, f64)>,
    pub attributes: Vec<(AttributeId, f64)>,
}

impl Culture {
    /// The culture's own values, then those of each phase that `phase` extends, then its own. Later ones win.
    pub fn layers(&self, phase: Option<usize>) -> impl Iterator<Item = &Leanings> {
        let chain: Vec<usize> = std::iter::successors(phase, |&phase| self.phases[phase].extends).collect();
        std::iter::once(&self.leanings).chain(chain.into_iter().rev().map(|phase| &self.phases[phase].leanings))
    }
}

#[derive(Debug, Serialize, Deserialize)]
pub struct Fact {
    pub name: String,
    pub span: Span,
    pub mechanical: bool,
    pub value: Formula,
    pub ty: Type,
}

/// An expression over a finished sample.
#[derive(Debug, Serialize, Deserialize)]
pub struct Formula {
    pub expr: Expr,
    /// The facts that it names, and where.
    pub reads: Vec<(FactId, Span)>,
}

#[derive(Debug, Serialize, Deserialize)]
pub struct Reject {
    pub reason: Named,
    /// Declared with `unsupported` rather than `reject`.
    pub unsupported: bool,
    pub condition: Formula,
}

#[derive(Debug, Serialize, Deserialize)]
pub struct Reading {
    pub name: String,
    pub span: Span,
    pub condition: Formula,
    pub awards: Vec<(ClassId, f64)>,
}

#[derive(Debug, Serialize, Deserialize)]
pub struct Expectation {
    pub label: Named,
    pub culture: Option<CultureId>,
    /// A place in the culture's phases.
    pub phase: Option<usize>,
    /// After `with`: each name, and its value as `--set` takes it.
    pub settings: Vec<(String, Named)>,
    pub condition: Formula,
    /// Whether `condition` is a number, and `share` the range of its mean.
    pub is_mean: bool,
    /// The least and the greatest share, in 0..=1. `never` is (0, 0) and `always` is (1, 1).
    pub share: (f64, f64),
}

/// A drawn value that a use fixes: its place in the kind's fields, and the value.
pub type Fixed = (usize, Val);
