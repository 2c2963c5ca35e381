//! The syntax tree. Names and text are in NFC, escapes are decoded, and everything has a span.

mod declarations;
mod expressions;
mod items;
mod rules;
mod tables;

pub use declarations::{
    Alias, Amount, Cell, Culture, Draw, Expect, Field, FieldKind, Fold, Input, InputKind, Leanings, Marker, NameList,
    OnceTarget, Part, Phase, Policy, Share, Stroke, Tier, Within,
};
pub use expressions::{Aggregate, Arithmetic, Arm, Comparison, Computed, Expr, ExprKind, Quantity};
pub use items::{Arranged, Dotted, Each, Item, ItemKind, Items, Piece, Pieces, Print, Reference, Suffix};
pub use rules::{Alternative, Base, Definer, Key, Odds, Rule, Term, Weight};
pub use tables::{Column, ColumnKind, Layout, Rolled, RowKey, Table, TableChange};

use rulesmith_base::source::Span;

/// A file that compilations can share.
pub type Tree = std::sync::Arc<File>;

#[derive(Clone, Debug, Default)]
pub struct File {
    pub declarations: Vec<Declaration>,
    /// Each from its `#` to the end of its line, in source order.
    pub comments: Vec<Span>,
    /// Words in text that could not be parsed. Any of them may have been declared there.
    pub lost_words: Vec<String>,
    /// Whether [`File::abridge`] has left anything out. It then serves to find names, but not to compile.
    pub is_abridged: bool,
}

impl File {
    /// Drops all but the first of the plain words of each very long list, which would outweigh the rest of a pack.
    pub fn abridge(&mut self) {
        const LONG_LIST: usize = 10_000;
        for declaration in &mut self.declarations {
            if let DeclarationKind::Rule(Rule { alternatives, .. }) = &mut declaration.kind
                && alternatives.iter().filter(|alternative| alternative.is_word()).count() > LONG_LIST
            {
                let mut is_first = true;
                alternatives.retain(|alternative| !alternative.is_word() || std::mem::take(&mut is_first));
                alternatives.shrink_to_fit();
                self.is_abridged = true;
            }
        }
    }
}

#[derive(Clone, Debug)]
pub struct Declaration {
    pub kind: DeclarationKind,
    pub span: Span,
    /// A hash of its words and signs, which layout and comments don't change.
    pub hash: u64,
}

#[derive(Clone, Debug)]
pub enum DeclarationKind {
    Rule(Rule),
    /// `form <name> { … }` or `symbol Name { … }`.
    Part(Part),
    Names(NameList, Vec<Name>),
    Marker(Marker, Vec<Name>),
    Attributes {
        block: Name,
        names: Vec<Name>,
    },
    Input(Input),
    Culture(Culture),
    Repeat(Policy),
    Pattern {
        name: Name,
        counts: Vec<Bounds>,
    },
    Budget {
        attribute: Name,
        tiers: Vec<Tier>,
    },
    Fact {
        name: Name,
        mechanical: bool,
        value: Expr,
    },
    /// `reject "why" when …`, or `unsupported "why" when …`.
    Reject {
        reason: Name,
        unsupported: bool,
        condition: Expr,
    },
    Reading {
        name: Name,
        condition: Expr,
        awards: Vec<Amount>,
    },
    Expect(Expect),
    Unsupported {
        name: Name,
        reason: Name,
    },
    Slots {
        names: Vec<Name>,
        fold: Fold,
        adopted_by: Option<Name>,
    },
    Inflect {
        filter: Name,
        entries: Vec<(Name, Name)>,
    },
    Word {
        name: Name,
        cells: Vec<Cell>,
    },
    Poem {
        symbol: Name,
        words: Vec<Name>,
    },
    Draw(Draw),
    Table(Table),
    TableChange {
        table: Name,
        change: TableChange,
    },
    Once {
        targets: Vec<OnceTarget>,
        within: Within,
    },
    Next {
        input: Name,
        value: Expr,
    },
    /// `language fr`
    Language(Name),
    /// `written in fr`
    WrittenIn(Name),
    Alias(Alias),
}

/// A name, without any `< >` or `$` in its span; or a quoted label, with its quotes in the span.
#[derive(Clone, Debug)]
pub struct Name {
    pub text: String,
    pub span: Span,
}

#[derive(Clone, Copy, Debug)]
pub struct Number {
    pub value: f64,
    pub span: Span,
}

/// `3` or `3..12`.
#[derive(Clone, Copy, Debug)]
pub struct Bounds {
    pub low: Number,
    pub high: Option<Number>,
    pub span: Span,
}

#[derive(Clone, Debug)]
pub enum Literal {
    Word(Name),
    Quoted(Name),
    Number(Number),
}

impl Literal {
    pub fn span(&self) -> Span {
        match self {
            Literal::Word(name) | Literal::Quoted(name) => name.span,
            Literal::Number(number) => number.span,
        }
    }
}
