//! Rules, their alternatives, and the odds of each.

use super::{Computed, Expr, Item, Name, Number, Quantity};
use crate::source::Span;

#[derive(Clone, Debug)]
pub struct Rule {
    pub name: Name,
    pub parameters: Vec<Name>,
    pub definer: Definer,
    pub alternatives: Vec<Alternative>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Definer {
    /// `::=`
    Define,
    /// `|=`
    Add,
    /// `-=`
    Remove,
    /// `*=`
    Scale,
}

#[derive(Clone, Debug)]
pub struct Alternative {
    pub key: Option<Key>,
    pub items: Vec<Item>,
    pub odds: Odds,
    /// The items alone.
    pub span: Span,
}

/// What stands left of `=>`. It is never expanded, so its names needn't be declared.
#[derive(Clone, Debug)]
pub struct Key {
    pub items: Vec<Item>,
    pub span: Span,
}

/// What follows an alternative: `@ …` and `if …`.
#[derive(Clone, Debug, Default)]
pub struct Odds {
    pub weight: Option<Box<Weight>>,
    pub guard: Option<Box<Expr>>,
    /// A hash of the words and signs of both.
    pub hash: u64,
}

impl Odds {
    /// A computed weight, and the guard.
    pub fn expressions(&self) -> impl Iterator<Item = &Expr> {
        let computed = match self.weight.as_ref().and_then(|weight| weight.base.as_ref()) {
            Some(Base::Computed(computed)) => Some(&computed.expr),
            Some(Base::Share(share)) => share.expr(),
            _ => None,
        };
        computed.into_iter().chain(self.guard.as_deref())
    }
}

#[derive(Clone, Debug)]
pub struct Weight {
    pub base: Option<Base>,
    pub terms: Vec<Term>,
    /// From the `@`.
    pub span: Span,
}

#[derive(Clone, Debug)]
pub enum Base {
    Number(Number),
    Rank(Number),
    Never,
    Computed(Box<Computed>),
    /// In per cent. No terms follow it.
    Share(Quantity),
}

/// `tag +0.5`, with the sign in `amount`, or `block.attribute *1.5`.
#[derive(Clone, Debug)]
pub struct Term {
    pub name: Name,
    pub multiplies: bool,
    pub amount: Number,
}
