//! The syntax tree. Names and text are in NFC, escapes are decoded, and everything has a span.

use crate::source::Span;

/// A file that compilations can share.
pub type Tree = std::sync::Arc<File>;

#[derive(Clone, Debug, Default)]
pub struct File {
    pub declarations: Vec<Declaration>,
    /// Each from its `#` to the end of its line, in source order.
    pub comments: Vec<Span>,
    /// Words in text that could not be parsed. Any of them may have been declared there.
    pub lost_words: Vec<String>,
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

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum NameList {
    Tags,
    Joins,
    Symbols,
    Classes,
    Intents,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Marker {
    Start,
    Group,
    Unique,
}

#[derive(Clone, Debug)]
pub struct Rule {
    pub name: Name,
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
}

#[derive(Clone, Debug)]
pub struct Alternative {
    pub items: Vec<Item>,
    pub odds: Odds,
    /// The items alone.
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

#[derive(Clone, Debug)]
pub struct Weight {
    pub base: Option<Base>,
    pub terms: Vec<Term>,
    /// From the `@`.
    pub span: Span,
}

#[derive(Clone, Copy, Debug)]
pub enum Base {
    Number(Number),
    Rank(Number),
    Never,
}

/// `tag +0.5`, with the sign in `amount`, or `block.attribute *1.5`.
#[derive(Clone, Debug)]
pub struct Term {
    pub name: Name,
    pub multiplies: bool,
    pub amount: Number,
}

#[derive(Clone, Debug)]
pub struct Item {
    pub kind: ItemKind,
    pub span: Span,
}

#[derive(Clone, Debug)]
pub enum ItemKind {
    Reference(Reference),
    /// A bare symbol or join.
    Bare(Name),
    Text(Vec<Piece>),
    /// `( a | b )`; `()` has no alternatives.
    Parens(Vec<Alternative>),
    Brackets(Vec<Alternative>),
    Suffixed {
        item: Box<Item>,
        suffix: Suffix,
        arranged: Option<Arranged>,
    },
    Capture {
        slot: Name,
        item: Box<Item>,
    },
    /// `$name = ITEM`, or with several items `$name = any(ITEM, ITEM)`.
    Remember {
        variable: Name,
        local: bool,
        items: Vec<Item>,
    },
}

/// `<name.step.step field=value>` or `<$name.step>`. A step is a filter or a part's value.
#[derive(Clone, Debug)]
pub struct Reference {
    pub name: Name,
    pub recalls: bool,
    pub steps: Vec<Name>,
    pub fixed: Vec<(Name, Literal)>,
    pub span: Span,
}

#[derive(Clone, Debug)]
pub enum Piece {
    Text(String),
    Reference(Reference),
}

#[derive(Clone, Copy, Debug)]
pub enum Suffix {
    Optional,
    Star,
    Plus,
    Count(Bounds),
}

/// `as radial`; `as any` has no patterns.
#[derive(Clone, Debug)]
pub struct Arranged {
    pub patterns: Vec<Name>,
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
    pub whole: bool,
    pub low: Number,
    pub high: Number,
    pub default: Option<Number>,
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
    pub condition: Expr,
    pub share: Share,
}

#[derive(Clone, Copy, Debug)]
pub enum Share {
    Always,
    Never,
    /// In per cent.
    Between(Number, Number),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Fold {
    Mean,
    Arc,
    List,
    One,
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

#[derive(Clone, Debug)]
pub struct Expr {
    pub kind: ExprKind,
    pub span: Span,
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
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Arithmetic {
    Add,
    Subtract,
    Multiply,
    Divide,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Comparison {
    Equal,
    Unequal,
    Less,
    AtMost,
    Greater,
    AtLeast,
    In,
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
