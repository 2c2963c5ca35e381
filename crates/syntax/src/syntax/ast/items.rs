//! What an alternative yields.
//!
//! A list may hold millions of words, so a word needs no allocation, and whatever is larger is boxed.

use super::{Alternative, Bounds, Computed, Expr, Literal, Name, Quantity};
use rulesmith_base::source::Span;
use smallvec::SmallVec;
use smol_str::SmolStr;

pub type Items = SmallVec<[Item; 1]>;
pub type Pieces = SmallVec<[Piece; 1]>;

#[derive(Clone, Debug)]
pub struct Item {
    pub kind: ItemKind,
    pub span: Span,
}

impl Item {
    /// The items directly inside this one, but not those in the alternatives of a bracket.
    pub fn children(&self) -> Vec<&Item> {
        match &self.kind {
            ItemKind::Suffixed { item, .. } | ItemKind::Capture { item, .. } => vec![item],
            ItemKind::Remember { items, .. } => items.iter().collect(),
            ItemKind::Each(each) => [&each.item].into_iter().chain(&each.between).chain(&each.before_last).collect(),
            _ => Vec::new(),
        }
    }

    /// The outermost expressions of this item itself, those in its text too.
    pub fn expressions(&self) -> Vec<&Expr> {
        match &self.kind {
            ItemKind::Reference(reference) => reference.expressions().collect(),
            ItemKind::Print(print) => print.expressions().collect(),
            ItemKind::Text(pieces) => {
                let mut found = Vec::new();
                for piece in pieces {
                    match piece {
                        Piece::Text(_) => {}
                        Piece::Reference(reference) => found.extend(reference.expressions()),
                        Piece::Print(print) => found.extend(print.expressions()),
                    }
                }
                found
            }
            ItemKind::Suffixed { suffix, .. } => match &**suffix {
                Suffix::ComputedCount { low, high } => {
                    [low].into_iter().chain(high).filter_map(Quantity::expr).collect()
                }
                _ => Vec::new(),
            },
            ItemKind::Each(each) => each.filter.iter().chain(&each.order).map(|clause| &clause.expr).collect(),
            _ => Vec::new(),
        }
    }
}

#[derive(Clone, Debug)]
pub enum ItemKind {
    Reference(Box<Reference>),
    /// A bare symbol or join.
    Bare(Name),
    Text(Pieces),
    /// `( a | b )`; `()` has no alternatives.
    Parens(Vec<Alternative>),
    Brackets(Vec<Alternative>),
    Suffixed {
        item: Box<Item>,
        suffix: Box<Suffix>,
        arranged: Option<Box<Arranged>>,
    },
    Capture {
        slot: Box<Name>,
        item: Box<Item>,
    },
    /// `$name = ITEM`, or with several items `$name = any(ITEM, ITEM)`.
    Remember {
        variable: Box<Name>,
        local: bool,
        items: Box<[Item]>,
    },
    Print(Box<Print>),
    Each(Box<Each>),
}

/// `each(v in S where c by x: ITEM, BETWEEN, BEFORE_LAST)` or `pick(v in S where c: ITEM)`.
#[derive(Clone, Debug)]
pub struct Each {
    /// A `pick` has no order and no separators.
    pub picks: bool,
    pub binding: Name,
    pub source: Name,
    /// Whether the source is written `<name>`.
    pub bracketed: bool,
    pub filter: Option<Computed>,
    pub order: Option<Computed>,
    pub item: Item,
    pub between: Option<Item>,
    pub before_last: Option<Item>,
}

/// `<(expression).filter.filter>`
#[derive(Clone, Debug)]
pub struct Print {
    pub value: Box<Computed>,
    pub filters: Vec<Dotted>,
    pub span: Span,
}

impl Print {
    pub fn expressions(&self) -> impl Iterator<Item = &Expr> {
        [&self.value.expr].into_iter().chain(self.filters.iter().filter_map(Dotted::expr))
    }
}

/// `.name` or `.name(argument)`: a filter, or a part's value.
#[derive(Clone, Debug)]
pub struct Dotted {
    pub name: Name,
    pub argument: Option<Box<Computed>>,
}

impl Dotted {
    fn expr(&self) -> Option<&Expr> {
        self.argument.as_ref().map(|argument| &argument.expr)
    }
}

/// `<name(argument).step.step field=value>` or `<$name.step>`.
#[derive(Clone, Debug)]
pub struct Reference {
    pub name: Name,
    pub recalls: bool,
    pub arguments: Vec<Computed>,
    pub steps: Vec<Dotted>,
    pub fixed: Vec<(Name, Literal)>,
    pub span: Span,
}

impl Reference {
    pub fn expressions(&self) -> impl Iterator<Item = &Expr> {
        self.arguments.iter().map(|argument| &argument.expr).chain(self.steps.iter().filter_map(Dotted::expr))
    }
}

#[derive(Clone, Debug)]
pub enum Piece {
    Text(SmolStr),
    Reference(Box<Reference>),
    Print(Box<Print>),
}

#[derive(Clone, Debug)]
pub enum Suffix {
    Optional,
    Star,
    Plus,
    Count(Bounds),
    /// A count of which at least one end is computed.
    ComputedCount {
        low: Quantity,
        high: Option<Quantity>,
    },
}

/// `as radial`; `as any` has no patterns.
#[derive(Clone, Debug)]
pub struct Arranged {
    pub patterns: Vec<Name>,
}
