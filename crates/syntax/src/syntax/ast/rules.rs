//! Rules, their alternatives, and the odds of each.

use super::{Computed, Expr, ItemKind, Items, Name, Number, Piece, Quantity};
use rulesmith_base::source::Span;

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
    pub key: Option<Box<Key>>,
    pub items: Items,
    pub odds: Odds,
    /// The items alone.
    pub span: Span,
}

impl Alternative {
    /// Whether it is one stretch of literal text, with no key, weight or guard.
    pub fn is_word(&self) -> bool {
        let is_literal =
            |kind: &ItemKind| matches!(kind, ItemKind::Text(pieces) if matches!(pieces[..], [Piece::Text(_)]));
        let is_bare = self.key.is_none() && self.odds.weight.is_none() && self.odds.guard.is_none();
        is_bare && matches!(&self.items[..], [only] if is_literal(&only.kind))
    }
}

/// What stands left of `=>`. It is never expanded, so its names needn't be declared.
#[derive(Clone, Debug)]
pub struct Key {
    pub items: Items,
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
