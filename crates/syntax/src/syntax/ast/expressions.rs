//! Expressions.

use super::{Literal, Name, Number, Reference};
pub use rulesmith_base::operators::{Arithmetic, Comparison};
use rulesmith_base::source::Span;

/// An expression, with the hash of its text by which it counts in an alternative's address.
#[derive(Clone, Debug)]
pub struct Computed {
    pub expr: Expr,
    /// A hash of its words and signs.
    pub hash: u64,
}

/// `3` or `(level / 2)`.
#[derive(Clone, Debug)]
pub enum Quantity {
    Number(Number),
    Computed(Box<Computed>),
}

impl Quantity {
    pub fn span(&self) -> Span {
        match self {
            Quantity::Number(number) => number.span,
            Quantity::Computed(computed) => computed.expr.span,
        }
    }

    pub fn expr(&self) -> Option<&Expr> {
        match self {
            Quantity::Number(_) => None,
            Quantity::Computed(computed) => Some(&computed.expr),
        }
    }
}

#[derive(Clone, Debug)]
pub struct Expr {
    pub kind: ExprKind,
    pub span: Span,
}

impl Expr {
    /// The expressions directly inside this one, from left to right.
    pub fn children(&self) -> Vec<&Expr> {
        match &self.kind {
            ExprKind::Number(_) | ExprKind::Label(_) | ExprKind::Truth(_) => Vec::new(),
            ExprKind::Name(_) | ExprKind::Variable(_) => Vec::new(),
            ExprKind::Not(inner) | ExprKind::Negate(inner) | ExprKind::Members(inner, _) | ExprKind::Is(inner, _) => {
                vec![inner]
            }
            ExprKind::List(items)
            | ExprKind::All(items)
            | ExprKind::Any(items)
            | ExprKind::Call { arguments: items, .. } => items.iter().collect(),
            ExprKind::Compare(_, first, second) | ExprKind::Range { low: first, high: second, .. } => {
                vec![first, second]
            }
            ExprKind::Arithmetic(first, steps) => {
                [&**first].into_iter().chain(steps.iter().map(|(_, operand)| operand)).collect()
            }
            ExprKind::If { branches, otherwise } => {
                branches.iter().flat_map(|(condition, value)| [condition, value]).chain([&**otherwise]).collect()
            }
            ExprKind::Match { subject, arms } => {
                [&**subject].into_iter().chain(arms.iter().map(|arm| &arm.value)).collect()
            }
            ExprKind::Aggregate(aggregate) => aggregate.filters.iter().chain(&aggregate.body).collect(),
            ExprKind::Expansion(reference) => reference.expressions().collect(),
        }
    }
}

/// Rows of operators are kept as lists, so a tree is never deeper than the nesting limit allows.
#[derive(Clone, Debug)]
pub enum ExprKind {
    Number(f64),
    Label(String),
    Truth(bool),
    Name(Name),
    Variable(Name),
    List(Vec<Expr>),
    Not(Box<Expr>),
    Negate(Box<Expr>),
    Arithmetic(Box<Expr>, Vec<(Arithmetic, Expr)>),
    Compare(Comparison, Box<Expr>, Box<Expr>),
    All(Vec<Expr>),
    Any(Vec<Expr>),
    Range {
        low: Box<Expr>,
        high: Box<Expr>,
        whole: bool,
    },
    If {
        branches: Vec<(Expr, Expr)>,
        otherwise: Box<Expr>,
    },
    Match {
        subject: Box<Expr>,
        arms: Vec<Arm>,
    },
    /// `p.major`, `j.from.major`.
    Members(Box<Expr>, Vec<Name>),
    Is(Box<Expr>, Name),
    Call {
        function: Name,
        arguments: Vec<Expr>,
    },
    Aggregate(Box<Aggregate>),
    /// `<rule>`: the text that it makes.
    Expansion(Box<Reference>),
}

/// `_` is a key like any other word.
#[derive(Clone, Debug)]
pub struct Arm {
    pub keys: Vec<Literal>,
    pub value: Expr,
}

#[derive(Clone, Debug)]
pub struct Aggregate {
    pub function: Name,
    pub binding: Name,
    pub source: Name,
    /// Whether the source is written `<name>`.
    pub bracketed: bool,
    pub filters: Vec<Expr>,
    pub body: Option<Expr>,
}
