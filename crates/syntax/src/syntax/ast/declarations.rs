//! The pieces of the other declarations.

use super::{Bounds, Expr, Literal, Name, Number, Odds};
pub use rulesmith_base::operators::Fold;
use rulesmith_base::source::Span;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum NameList {
    Tags,
    Joins,
    Symbols,
    Classes,
    Intents,
    Inert,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Marker {
    Start,
    Group,
    Unique,
    /// `unique <rule> within run`
    UniqueInRun,
    Describe,
}

#[derive(Clone, Debug)]
pub struct Part {
    pub name: Name,
    pub is_form: bool,
    pub fields: Vec<Field>,
}

#[derive(Clone, Debug)]
pub struct Field {
    pub name: Name,
    pub kind: FieldKind,
    pub span: Span,
}

#[derive(Clone, Debug)]
pub enum FieldKind {
    /// `name: a | b`
    Options(Vec<(Literal, Odds)>),
    /// `name: 0..1`
    Drawn(Expr),
    /// `name = …`
    Computed(Expr),
    /// `name else …`
    Default(Expr),
}

#[derive(Clone, Debug)]
pub struct Input {
    pub name: Name,
    pub kind: InputKind,
}

#[derive(Clone, Debug)]
pub enum InputKind {
    Range { whole: bool, low: Number, high: Number, default: Option<Number> },
    Options { options: Vec<Literal>, default: Option<Literal> },
    Text { default: Option<Name> },
}

/// `<rule>`, `Symbol.value` or `<form>.value`.
#[derive(Clone, Debug)]
pub struct OnceTarget {
    pub name: Name,
    pub bracketed: bool,
    pub value: Option<Name>,
}

#[derive(Clone, Debug)]
pub enum Within {
    Sample,
    Run,
    Rule(Name),
}

/// `alias "id" = Symbol` or `alias "id" = Table.row`.
#[derive(Clone, Debug)]
pub struct Alias {
    pub id: Name,
    pub target: Name,
    pub row: Option<Name>,
}

#[derive(Clone, Debug)]
pub struct Amount {
    pub name: Name,
    pub value: Number,
}

#[derive(Clone, Debug, Default)]
pub struct Leanings {
    pub affinities: Vec<Amount>,
    pub attributes: Vec<Amount>,
}

#[derive(Clone, Debug)]
pub struct Culture {
    pub name: Name,
    pub leanings: Leanings,
    pub phases: Vec<Phase>,
}

#[derive(Clone, Debug)]
pub struct Phase {
    pub name: Name,
    pub extends: Option<Name>,
    pub leanings: Leanings,
}

#[derive(Clone, Debug)]
pub struct Policy {
    pub rule: Name,
    pub entries: Vec<(Name, Bounds)>,
    pub span: Span,
}

#[derive(Clone, Debug)]
pub struct Tier {
    pub name: Name,
    pub from: Number,
    pub policies: Vec<Policy>,
    pub patterns: Option<Vec<Name>>,
    pub copies: Vec<Number>,
    pub distinct: bool,
}

#[derive(Clone, Debug)]
pub struct Expect {
    pub label: Name,
    pub culture: Option<Name>,
    pub phase: Option<Name>,
    /// `with level=50, biome=crypt`
    pub settings: Vec<(Name, Literal)>,
    pub condition: Expr,
    pub share: Share,
}

#[derive(Clone, Copy, Debug)]
pub enum Share {
    Always,
    Never,
    /// In per cent.
    Between(Number, Number),
    /// `mean EXPRESSION => low..high`, where the expression stands as the condition.
    Mean(Number, Number),
}

#[derive(Clone, Debug)]
pub struct Cell {
    pub number: Number,
    pub tint: Option<Name>,
}

/// `draw <form> { … }`, `draw Symbol { … }`, or with a category `draw join riveted { … }`.
#[derive(Clone, Debug)]
pub struct Draw {
    pub category: Option<Name>,
    pub name: Name,
    pub strokes: Vec<Stroke>,
}

#[derive(Clone, Debug)]
pub enum Stroke {
    /// `name = …`
    Setting { name: Name, value: Expr },
    /// `verb key: …, key: … when …`
    Mark { verb: Name, arguments: Vec<(Name, Expr)>, condition: Option<Expr> },
}
